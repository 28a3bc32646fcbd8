"""What Attacks and rerolls are likely to do. These are estimates; `odds.py` is exact."""

import math

from coven_rl.envs.core.jit import inlined, kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.aiming import aim, to_hit, toughness, weapon_of
from coven_rl.envs.crucible.attacks import damage_from, scourer
from coven_rl.envs.crucible.death_ground import defiant_model, has_wounded_ally, is_wounded
from coven_rl.envs.crucible.objectives import objectives_held
from coven_rl.envs.crucible.rerolls import is_a_one, worst_die
from coven_rl.envs.crucible.state import (
    FIRST_DEATH_GROUND,
    FIRST_REROLL,
    REROLL_ONES,
    SCOUR,
    Battle,
    Rules,
    Unit,
    Weapon,
)
from coven_rl.envs.crucible.units import (
    ct_left,
    is_enemy,
    is_engaged,
    profile_of,
    standing,
    subject,
    survivors,
)

EVEN_MATCH = 0.4  # twice this is taken off a target by Attacks whose mean is just enough
WORTH_OF_A_KILL = 1.0  # in CT, on top of the CT itself
# To the shaping potential, in units of the reward for a win.
WORTH_OF_A_VP, WORTH_OF_AN_ARMY, WORTH_OF_HOLDING = 0.06, 0.6, 0.5


@inlined
def unit_ct(rules: Rules, unit: Unit) -> int:
    total = 0
    for model in survivors(unit):
        total += ct_left(rules, unit, model)
    return total


@kernel
def points_a_ct(rules: Rules, unit: Unit) -> float:
    total = 0
    for model in range(unit.headcount):
        total += profile_of(rules, unit, model).ct
    return unit.points / max(total, 1)


@kernel
def useful(damage: int, ct: int) -> float:
    """What is left over from a model is lost."""
    return ct / math.ceil(ct / damage)


@kernel
def mean_of_a_die(rules: Rules, weapon: Weapon, needed: int, ct: int) -> float:
    hits, crits = rules.crit - needed, rules.die + 1 - rules.crit
    crit = useful(weapon.damage + rules.crit_damage, ct)
    return (hits * useful(weapon.damage, ct) + crits * crit) / rules.die


@kernel
def mean_against(rules: Rules, weapon: Weapon, tough: int, ct: int, modifier: int) -> float:
    needed = to_hit(rules, weapon.strength, tough, modifier)
    return weapon.attacks * mean_of_a_die(rules, weapon, needed, ct) if weapon.range else 0.0


@kernel
def power(rules: Rules, unit: Unit, melee: bool, tough: int, ct: int) -> float:
    """The mean CT that a whole unit deals to models of a kind, with no modifiers."""
    total = mean = 0.0  # models of a kind stand together, and share a mean
    for model in survivors(unit):
        if model == unit.fallen or unit.models[model].kind != unit.models[model - 1].kind:
            weapon = weapon_of(profile_of(rules, unit, model), melee)
            mean = mean_against(rules, weapon, tough, ct, 0)
        total += mean
    return total


@kernel
def melee_power(rules: Rules, unit: Unit, target: Unit) -> float:
    ct = profile_of(rules, target, target.fallen).ct
    return power(rules, unit, True, toughness(rules, target), ct)


@kernel
def taken(mean: float, ct: float) -> float:
    """Of a unit's CT, by Attacks with this mean."""
    return min(mean, ct, EVEN_MATCH * (mean + ct))


@kernel
def mean_damage(battle: Battle, world: World, unit: Unit, target: Unit, melee: bool) -> float:
    """Of an Attack from where the unit stands, if the target had CT enough."""
    rules, mean = world.rules, 0.0
    ct = profile_of(rules, target, target.fallen).ct
    for model in standing(unit):
        needed = aim(battle, world, unit, model, target, melee)
        weapon = weapon_of(profile_of(rules, unit, model), melee)
        mean += weapon.attacks * mean_of_a_die(rules, weapon, needed, ct) if needed else 0.0
    return mean


@kernel
def damage_now(battle: Battle, world: World, unit: Unit, target: Unit) -> float:
    melee = is_engaged(battle, world.board, world.rules, unit)
    return taken(mean_damage(battle, world, unit, target, melee), unit_ct(world.rules, target))


@kernel
def best_damage_now(battle: Battle, world: World, unit: Unit) -> float:
    melee, best = is_engaged(battle, world.board, world.rules, unit), 0.0
    for target in battle.units:
        if is_enemy(unit.owner, target):
            mean = mean_damage(battle, world, unit, target, melee)
            best = max(best, taken(mean, unit_ct(world.rules, target)))
    return best


@kernel
def harm_if(battle: Battle, rules: Rules, changed: int, face: int) -> float:
    """The CT and kills of the Attack as rolled, if one die (or NONE) showed another face."""
    attack, target = battle.attack, battle.units[battle.attack.target]
    model, suffered, harm = target.fallen, target.damage, 0.0
    for index in range(attack.count):
        if model == target.headcount:
            break
        die, ct = attack.dice[index], profile_of(rules, target, model).ct
        damage = damage_from(battle, rules, die, face if index == changed else widen(die.face))
        harm += min(damage, ct - suffered)
        suffered += damage
        if suffered >= ct:
            model, suffered, harm = model + 1, 0, harm + WORTH_OF_A_KILL
    return harm


@kernel
def reroll_gain(battle: Battle, rules: Rules, index: int) -> float:
    needed = widen(battle.attack.needs[battle.attack.dice[index].model])
    misses, hits, crits = needed - 1, rules.crit - needed, rules.die + 1 - rules.crit
    total = misses * harm_if(battle, rules, index, 1) + hits * harm_if(battle, rules, index, needed)
    total += crits * harm_if(battle, rules, index, rules.crit)
    return total / rules.die - harm_if(battle, rules, NONE, NONE)


@kernel
def ones_gain(battle: Battle, rules: Rules) -> float:
    gain = 0.0
    for index in range(battle.attack.count):
        if is_a_one(battle.attack.dice[index]):
            gain += reroll_gain(battle, rules, index)
    return gain


@kernel
def scour_gain(battle: Battle, world: World) -> float:
    attack, rules, model = battle.attack, world.rules, scourer(battle, world.rules)
    unit, target = battle.units[attack.unit], battle.units[attack.target]
    weapon, ct = weapon_of(profile_of(rules, unit, model), attack.melee), unit_ct(rules, target)
    first_ct = profile_of(rules, target, target.fallen).ct
    extra = rules.scour_dice * mean_of_a_die(rules, weapon, widen(attack.needs[model]), first_ct)
    mean = mean_damage(battle, world, unit, target, attack.melee)
    return taken(mean + extra, ct) - taken(mean, ct)


@kernel
def healing_gain(battle: Battle, world: World, kind: int) -> float:
    rules, unit = world.rules, subject(battle)
    model = defiant_model(battle, world, unit, kind)
    per_face: float = profile_of(rules, unit, model).toughness / rules.die
    heals: float = per_face * (rules.die + 1 - rules.death_ground_heals_on)
    gain = taken(heals, unit.damage) if is_wounded(unit, model) else 0.0
    for friend in battle.units:
        if has_wounded_ally(world, unit, model, friend):
            return gain + per_face
    return gain


@kernel
def option_gain(battle: Battle, world: World, option: int) -> float:
    """In CT dealt or healed, of a legal option that rolls dice."""
    if option == SCOUR:
        return scour_gain(battle, world)
    if option == REROLL_ONES:
        return ones_gain(battle, world.rules)
    if FIRST_REROLL <= option < FIRST_DEATH_GROUND:
        die = worst_die(battle, world.rules, option - FIRST_REROLL)
        return reroll_gain(battle, world.rules, die)
    if option >= FIRST_DEATH_GROUND:
        return healing_gain(battle, world, option - FIRST_DEATH_GROUND)
    return 0.0


@kernel
def potential(battle: Battle, world: World, player: int) -> float:
    """The lead in VP, in objectives now held and in points destroyed."""
    rules, lead = world.rules, 0.0
    for seat in range(len(battle.sides)):
        holding = 0 if battle.done else objectives_held(battle, world, seat) * rules.control_vp
        vp = battle.sides[seat].vp + WORTH_OF_HOLDING * holding
        lead += WORTH_OF_A_VP * (vp if seat == player else -vp)
    for unit in battle.units:
        lost = (unit.points - points_a_ct(rules, unit) * unit_ct(rules, unit)) / rules.points
        unhurt = unit.fallen == 0 and unit.damage == 0  # exactly nothing, whatever the rounding
        lead += 0.0 if unhurt else WORTH_OF_AN_ARMY * (-lost if unit.owner == player else lost)
    return lead
