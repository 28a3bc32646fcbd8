"""Models: raising, equipping and placing them, and how they stand to each other."""

from coven_rl.envs.core.board import distance_squared, within
from coven_rl.envs.core.dice import call_for, mean, roll
from coven_rl.envs.core.jit import kernel, level
from coven_rl.envs.core.memory import prefetch
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.coven.agenda import first_model, own_models
from coven_rl.envs.coven.sheet import MOST_ITEMS
from coven_rl.envs.coven.state import (
    FIRST_ITEM_SLOT,
    HERETECH_SLOT,
    NO_GEAR,
    PROFILE_SLOT,
    RELIC_SLOT,
    SLOTS,
    Battle,
    Happened,
    Model,
    Purpose,
    Rules,
    Traits,
    Weapon,
)


@kernel
def on_board(model: Model) -> bool:
    return model.cell != NONE


@kernel
def is_doomed(model: Model) -> bool:
    """It fights on until the end of the turn."""
    return model.injuries >= model.traits.hp


@kernel
def is_enemy(battle: Battle, player: int, model: Model) -> bool:
    """Only models on the board count."""
    return on_board(model) and model.team != battle.sides[player].team


@kernel
def is_friend(player: int, model: Model) -> bool:
    return on_board(model) and model.owner == player


@kernel
def in_unit_with(model: Model, other: Model) -> bool:
    return other.alive and other.owner == model.owner and other.unit == model.unit


@kernel
def is_coherent(world: World, here: int, there: int) -> bool:
    centres: int = world.rules.coherency + 1
    return distance_squared(world.board, here, there) <= centres * centres


@kernel
def is_engaged(battle: Battle, world: World, model: Model) -> bool:
    for other in battle.models:
        if is_enemy(battle, model.owner, other) and within(
            world.board, model.cell, other.cell, world.rules.engagement_range
        ):
            return True
    return False


@kernel
def leader_bonus(battle: Battle, world: World, model: Model) -> int:
    rules = world.rules
    for index in own_models(battle, model.owner):
        leader = battle.models[index]
        if (
            leader.traits.leader
            and on_board(leader)
            and (leader.index != model.index or rules.leader_boosts_himself)
            and within(world.board, leader.cell, model.cell, rules.leader_range)
        ):
            return int(rules.leader_bonus)
    return 0


@kernel
def successes(
    battle: Battle, world: World, model: Model, dice: int, needed: int, purpose: Purpose
) -> int:
    """Roll for something other than an Attack."""
    bonus = leader_bonus(battle, world, model) if world.rules.leader_boosts_every_roll else 0
    call_for(world.dice, world.log, dice, world.rules.die, purpose)
    passed = 0
    for _ in range(dice):
        passed += roll(world.dice, world.log, world.rules.die) + bonus >= needed
    return passed


@kernel
def is_free(battle: Battle, world: World, cell: int) -> bool:
    return not (battle.occupied[cell] | world.board.wall[cell])


@kernel
def put(battle: Battle, world: World, model: Model, cell: int) -> None:
    """Stand a model on a cell. This alone is not a Move, and draws no reactions."""
    note(world.log, Happened.MOVE if on_board(model) else Happened.PLACE, model.index, cell)
    if on_board(model):
        battle.occupied[model.cell] = False
    battle.occupied[cell] = True
    model.cell = cell
    # Its next Attack and Move will look here.
    prefetch(world.board.links[cell], 0, len(battle.occupied))
    prefetch(world.board.paths[cell], 0, len(battle.occupied))


@kernel
def vacancy(battle: Battle, rules: Rules, player: int) -> int:
    """Where a side's next model goes, or NONE if it has as many as it may."""
    first = first_model(battle, player)
    for index in range(first, first + rules.most_models):
        if not battle.models[index].alive:
            return index
    return NONE


@kernel
def new_unit(battle: Battle, player: int) -> int:
    battle.sides[player].units += 1
    return battle.sides[player].units - 1


@kernel
def raise_model(battle: Battle, rules: Rules, player: int, profile: int, unit: int) -> Model:
    """A new model with what its profile always carries. The side must have a vacancy."""
    model = battle.models[vacancy(battle, rules, player)]
    model.number = 1
    for other in battle.models:
        if other.alive and other.owner == player and other.gear[PROFILE_SLOT] == profile:
            model.number = max(model.number, other.number + 1)
    model.alive, model.ready, model.acting, model.companion = True, True, False, False
    model.unit, model.injuries = unit, 0
    model.gear[PROFILE_SLOT] = profile
    for item in range(MOST_ITEMS):
        model.gear[FIRST_ITEM_SLOT + item] = rules.gear[profile].carries[item]
    model.gear[HERETECH_SLOT] = model.gear[RELIC_SLOT] = NO_GEAR
    equip(rules, model)
    return model


@kernel
def weapon_in(rules: Rules, model: Model, slot: int) -> Weapon:
    return rules.gear[model.gear[slot]].weapon


@kernel
def equip(rules: Rules, model: Model) -> None:
    """Work out what follows from a model's gear."""
    model.traits = rules.gear[NO_GEAR].traits
    model.melee, model.ranged, model.reaction = PROFILE_SLOT, NONE, NONE
    model.summary.repeats = model.summary.summons = False
    for slot in range(SLOTS):
        add_traits(model.traits, rules.gear[model.gear[slot]].traits)
        weapon = weapon_in(rules, model, slot)
        if weapon.usable and weapon.ranged:
            model.ranged = stronger(rules, model, model.ranged, slot)
        elif weapon.usable:
            model.melee = stronger(rules, model, model.melee, slot)
        model.summary.repeats |= weapon.crit_repeats
        model.summary.summons |= weapon.crit_summons != NO_GEAR
        if weapon.reaction:
            model.reaction = stronger(rules, model, model.reaction, slot)
    summarise(rules, model)


@kernel
def summarise(rules: Rules, model: Model) -> None:
    summary, traits, melee = model.summary, model.traits, weapon_in(rules, model, model.melee)
    summary.melee_dice, summary.ranged_dice = level(2 * (mean(melee.dice) + traits.melee_dice)), 0
    if model.ranged != NONE:
        dice = mean(weapon_in(rules, model, model.ranged).dice) + traits.ranged_dice
        summary.ranged_dice = level(2 * dice)
    summary.defense, summary.injured_dice = traits.defense, traits.injured_dice
    summary.crit_injuries = level(traits.crit_injuries + melee.crit_injuries)
    summary.leader, summary.open_hand = traits.leader, model.reaction != NONE
    summary.marksman, summary.heals = traits.marksman_dice > 0, traits.heal > 0
    summary.backlash, summary.teleports = traits.backlash_on > 0, traits.teleport_on > 0
    summary.pushes = mean(traits.push) > 0


@kernel
def stronger(rules: Rules, model: Model, slot: int, other: int) -> int:
    """By dice, and then by whether Crits do anything."""
    if slot == NONE:
        return other
    held, rival = weapon_in(rules, model, slot), weapon_in(rules, model, other)
    return other if strength(rival) > strength(held) else slot


@kernel
def strength(weapon: Weapon) -> tuple[float, bool]:
    special = weapon.crit_repeats or weapon.crit_injuries > 0 or weapon.crit_summons != NO_GEAR
    return mean(weapon.dice), special


@kernel
def add_traits(traits: Traits, extra: Traits) -> None:
    traits.defense += extra.defense
    traits.hp += extra.hp
    traits.leader |= extra.leader
    traits.injured_dice += extra.injured_dice
    traits.melee_dice += extra.melee_dice
    traits.ranged_dice += extra.ranged_dice
    traits.crit_injuries += extra.crit_injuries
    traits.marksman_dice += extra.marksman_dice
    traits.heal += extra.heal
    traits.backlash_on = max(traits.backlash_on, extra.backlash_on)
    if extra.teleport_on:
        traits.teleport_on = min(traits.teleport_on or extra.teleport_on, extra.teleport_on)
    if mean(extra.push) > mean(traits.push):
        traits.push = extra.push
