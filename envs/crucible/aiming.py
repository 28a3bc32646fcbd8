"""Which models can take part in an Attack, and what each needs to hit."""

from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.ground import apart, behind_scatter, in_sight, in_terrain, is_within
from coven_rl.envs.crucible.state import GEOMETRY, HYMN, Battle, Profile, Rules, Unit, Weapon
from coven_rl.envs.crucible.units import (
    FAR_APART,
    cell_of,
    near_commander,
    nearest,
    profile_of,
    standing,
    survivors,
)

ALWAYS_MISSES = 1
NO_PART = 0  # as the face that a model needs


@kernel
def weapon_of(profile: Profile, melee: bool) -> Weapon:
    return profile.melee if melee else profile.gun


@kernel
def toughness(rules: Rules, unit: Unit) -> int:
    """That of most of its models; the highest, on a tie."""
    majority, most = 0, 0
    for model in survivors(unit):
        own, count = profile_of(rules, unit, model).toughness, 0
        for other in survivors(unit):
            count += profile_of(rules, unit, other).toughness == own
        if count > most or (count == most and own > majority):
            majority, most = own, count
        if 2 * count > len(survivors(unit)):
            break
    return majority


@kernel
def to_hit(rules: Rules, strength: int, toughness: int, modifier: int) -> int:
    """The lowest face that hits."""
    needed = rules.hit_if_equal
    if strength != toughness:
        needed = rules.hit_if_stronger if strength > toughness else rules.hit_if_weaker
    return min(max(needed - modifier, ALWAYS_MISSES + 1), rules.crit)


@kernel
def damage_of(rules: Rules, weapon: Weapon, needed: int, face: int) -> int:
    if face < needed:
        return 0
    return weapon.damage + (rules.crit_damage if face >= rules.crit else 0)


@kernel
def ignores_cover(profile: Profile, moved: bool) -> bool:
    return profile.gun.ignores_cover or (profile.braced and not moved)


@kernel
def range_penalty(rules: Rules, squared: int, geometry: bool, shrouded: bool) -> int:
    """From Shrouded Geometry and Veil Shroud, for a target so far `apart`."""
    penalty = 0
    if geometry and not is_within(squared, rules.geometry_range):
        penalty += rules.geometry_penalty
    if shrouded and not is_within(squared, rules.shroud_range):
        penalty += rules.shroud_penalty
    return penalty


@kernel
def is_shrouded(rules: Rules, unit: Unit) -> bool:
    return profile_of(rules, unit, unit.fallen).veil_shroud


@kernel
def nearest_in_sight(world: World, cell: int, target: Unit, inches: int) -> int:
    """How far `apart` the nearest visible model is, if any is within `inches`."""
    least = FAR_APART
    for model in standing(target):
        there = cell_of(target, model)
        squared = apart(world.board, cell, there)
        if squared < least and is_within(squared, inches) and in_sight(world.board, cell, there):
            least = squared
    return least


@kernel
def has_cover(world: World, shooter: int, target: Unit) -> bool:
    sheltered = 0
    for model in standing(target):
        cell = cell_of(target, model)
        sheltered += in_terrain(world.board, cell) or behind_scatter(
            world.board, shooter, cell, world.rules.cover_range
        )
    return 2 * sheltered >= len(standing(target))


@kernel
def hymn_bonus(battle: Battle, world: World, player: int, cell: int) -> int:
    rules: Rules = world.rules
    sung = battle.sides[player].triggered[HYMN]
    heard = sung and near_commander(battle, world.board, player, cell, rules.hymn_range)
    return rules.hymn_bonus if heard else 0


@kernel
def range_to(world: World, unit: Unit, model: int, target: Unit, melee: bool) -> int:
    """How far `apart` a model is from its target; FAR_APART if it cannot attack it."""
    cell = cell_of(unit, model)
    inches = weapon_of(profile_of(world.rules, unit, model), melee).range
    if melee:
        squared = nearest(world.board, cell, target)
        return squared if is_within(squared, inches) else FAR_APART
    return nearest_in_sight(world, cell, target, inches) if inches else FAR_APART


@kernel
def can_attack(world: World, unit: Unit, target: Unit, melee: bool) -> bool:
    for model in standing(unit):
        if range_to(world, unit, model, target, melee) != FAR_APART:
            return True
    return False


@kernel
def aim(battle: Battle, world: World, unit: Unit, model: int, target: Unit, melee: bool) -> int:
    """The face that a model needs, or NO_PART."""
    squared = range_to(world, unit, model, target, melee)
    if squared == FAR_APART:
        return NO_PART
    rules, cell = world.rules, cell_of(unit, model)
    profile = profile_of(rules, unit, model)
    strength = weapon_of(profile, melee).strength
    modifier = hymn_bonus(battle, world, unit.owner, cell)
    if melee and battle.activation.zealous and battle.activation.unit == unit.index:
        strength += rules.zeal_strength
    if not melee:
        geometry = bool(battle.sides[target.owner].triggered[GEOMETRY])
        modifier -= range_penalty(rules, squared, geometry, is_shrouded(rules, target))
        if not ignores_cover(profile, unit.models[model].moved) and has_cover(world, cell, target):
            modifier -= rules.cover_penalty
    return to_hit(rules, strength, toughness(rules, target), modifier)
