"""Attacks: who may make one, how many dice it has, and what it does."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.board import COVER_THERE, in_sight, on_line, within
from coven_rl.envs.core.dice import call_for, roll, total
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.coven.agenda import (
    chosen_model,
    chosen_option,
    offer_model,
    offer_option,
    subject,
)
from coven_rl.envs.coven.missions import can_steal
from coven_rl.envs.coven.models import (
    is_enemy,
    is_engaged,
    leader_bonus,
    on_board,
    successes,
    weapon_in,
)
from coven_rl.envs.coven.state import (
    EACH_ATTACK,
    EACH_CRIT,
    FIRST_WEAPON,
    NO_GEAR,
    PASS,
    SLOTS,
    Battle,
    Happened,
    Model,
    Purpose,
    Rules,
    Step,
    Weapon,
)


@kernel
def in_range(world: World, attacker: Model, target: Model, ranged: bool) -> bool:
    if ranged:
        return in_sight(world.board, attacker.cell, target.cell)
    return within(world.board, attacker.cell, target.cell, world.rules.melee_range)


@kernel
def can_attack(battle: Battle, world: World, attacker: Model, target: Model, ranged: bool) -> bool:
    return (
        is_enemy(battle, attacker.owner, target)
        and in_range(world, attacker, target, ranged)
        and not (ranged and is_engaged(battle, world, attacker))
    )


@kernel
def has_cover(battle: Battle, world: World, attacker: Model, cell: int, target: Model) -> bool:
    """Whether terrain or another model obscures the target from an attacker on `cell`."""
    board = world.board
    if board.links[cell][target.cell] & COVER_THERE:
        return True
    for other in battle.models:
        if (
            on_board(other)
            and other.index != attacker.index
            and other.index != target.index
            and within(board, target.cell, other.cell, world.rules.cover_range)
            and on_line(board, cell, target.cell, other.cell)
        ):
            return True
    return False


@kernel
def roll_needed(battle: Battle, world: World, attacker: Model, target: Model) -> int:
    covered = has_cover(battle, world, attacker, attacker.cell, target)
    return to_injure(world.rules, target, covered, leader_bonus(battle, world, attacker))


@kernel
def to_injure(rules: Rules, target: Model, covered: bool, bonus: int) -> int:
    """The lowest unmodified roll that succeeds. A Crit always does."""
    defense = target.traits.defense + rules.cover_bonus * covered
    return max(min(defense - bonus, rules.crit), 1)


@kernel
def bonus_dice(battle: Battle, attacker: Model) -> int:
    """Fury and Zealous Crusader add to every Attack."""
    zeal = attacker.traits.injured_dice if attacker.injuries > 0 else 0
    return battle.sides[attacker.owner].attack_dice + zeal


@kernel
def weapon_bonus_dice(battle: Battle, attacker: Model, weapon: Weapon) -> int:
    heretech = attacker.traits.ranged_dice if weapon.ranged else attacker.traits.melee_dice
    return bonus_dice(battle, attacker) + heretech


@kernel
def injuries_per_crit(attacker: Model, weapon: Weapon) -> int:
    """Beyond the one that any success inflicts."""
    return weapon.crit_injuries + attacker.traits.crit_injuries


@kernel
def roll_attack(world: World, dice: int, needed: int, backlash_on: int) -> tuple[int, int, int]:
    """How many dice succeed, how many of those are Crits, and how many turn on the attacker."""
    hits = crits = backlash = 0
    call_for(world.dice, world.log, dice, world.rules.die, Purpose.ATTACK)
    for _ in range(dice):
        face = roll(world.dice, world.log, world.rules.die)
        hits += face >= needed
        crits += face >= world.rules.crit
        backlash += face <= backlash_on
    return hits, crits, backlash


@kernel
def injure(battle: Battle, world: World, player: int, model: Model, injuries: int) -> int:
    """Inflict the Injuries that Faith does not ignore, and say how many those are."""
    ignore_on = battle.sides[model.owner].ignore_on
    if ignore_on:
        injuries -= successes(battle, world, model, injuries, ignore_on, Purpose.FAITH)
    if injuries:
        note(world.log, Happened.INJURY, model.index, injuries)
    model.injuries += injuries
    if is_enemy(battle, player, model):
        battle.sides[player].injuries += injuries
    return injuries


@kernel
def strike(
    battle: Battle, world: World, attacker: Model, target: Model, dice: int, weapon: Weapon
) -> int:
    """Roll an Attack's dice and apply its Injuries. Returns its Crits."""
    needed = roll_needed(battle, world, attacker, target)
    backlash_on = attacker.traits.backlash_on if weapon.usable and not weapon.ranged else 0
    hits, crits, backlash = roll_attack(world, dice, needed, backlash_on)
    injuries = hits + crits * injuries_per_crit(attacker, weapon)
    injured = injure(battle, world, attacker.owner, target, injuries)
    injure(battle, world, attacker.owner, attacker, backlash)
    if injured and can_steal(battle, world, attacker, target):
        then(battle, Step.STEAL, attacker.owner, attacker.index, NONE)
    return crits


@kernel
def attack(battle: Battle, world: World, attacker: Model, target: Model, slot: int) -> None:
    weapon = weapon_in(world.rules, attacker, slot)
    note(world.log, Happened.ATTACK, attacker.index, target.index)
    dice = total(world.dice, world.log, weapon.dice, Purpose.ATTACK_DICE)
    dice += weapon_bonus_dice(battle, attacker, weapon)
    crits = strike(battle, world, attacker, target, dice, weapon)
    if weapon.crit_summons != NO_GEAR:
        for _ in range(min(crits, world.rules.most_models)):
            then(battle, Step.SUMMON, attacker.owner, attacker.index, slot)
    if weapon.crit_repeats:
        battle.attacks_made += 1
        battle.attacks_owed += repeats_earned(world.rules, crits, battle.attacks_made)
        if battle.attacks_owed and battle.attacks_made < world.rules.most_attacks:
            battle.attacks_owed -= 1
            then(battle, Step.ATTACK_AGAIN, attacker.owner, attacker.index, slot)


@kernel
def repeats_earned(rules: Rules, crits: int, attacks_made: int) -> int:
    if rules.repeat_attacks == EACH_CRIT:
        return crits
    return 1 if crits and (rules.repeat_attacks == EACH_ATTACK or attacks_made == 1) else 0


@kernel
def offer_targets(battle: Battle, world: World) -> None:
    attacker = subject(battle)
    shoots = attacker.ranged != NONE and not is_engaged(battle, world, attacker)
    for target in battle.models:
        if is_enemy(battle, attacker.owner, target) and (
            in_range(world, attacker, target, False)
            or (shoots and in_range(world, attacker, target, True))
        ):
            offer_model(battle, target)
    offer_option(battle, PASS)


@kernel
def choose_target(battle: Battle, action: int) -> None:
    target = chosen_model(battle, action)
    if target != NONE:
        battle.attacks_made = battle.attacks_owed = 0
        then(battle, Step.WEAPON, battle.player, battle.task.subject, target)


@kernel
def offer_weapons(battle: Battle, world: World) -> None:
    attacker, target = subject(battle), battle.models[battle.task.value]
    for slot in range(SLOTS):
        weapon = weapon_in(world.rules, attacker, slot)
        if weapon.usable and can_attack(battle, world, attacker, target, weapon.ranged):
            offer_option(battle, FIRST_WEAPON + slot)


@kernel
def offer_repeat(battle: Battle, world: World) -> None:
    attacker = subject(battle)
    ranged = weapon_in(world.rules, attacker, battle.task.value).ranged
    for target in battle.models:
        if can_attack(battle, world, attacker, target, ranged):
            offer_model(battle, target)
    offer_option(battle, PASS)


@kernel
def declared_attack(battle: Battle, action: int) -> tuple[int, int]:
    """The target (NONE to stop) and the weapon's slot, whichever of them is chosen last."""
    if battle.task.step == Step.WEAPON:
        return battle.task.value, chosen_option(battle, action) - FIRST_WEAPON
    return chosen_model(battle, action), battle.task.value
