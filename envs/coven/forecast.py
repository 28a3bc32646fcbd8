"""What an action is likely to bring. Observations, scripts and shaping all estimate with these."""

from coven_rl.envs.core.board import CORNERS, UNREACHABLE, cell_under
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import subject
from coven_rl.envs.coven.attacks import (
    bonus_dice,
    can_attack,
    injuries_per_crit,
    roll_needed,
    to_injure,
    weapon_bonus_dice,
)
from coven_rl.envs.coven.missions import (
    counters_held,
    ends_its_unit,
    mission,
    quarter_of,
    relic_is_loose,
    scores,
)
from coven_rl.envs.coven.models import is_doomed, on_board, weapon_in
from coven_rl.envs.coven.movement import has_open_hand_on
from coven_rl.envs.coven.orders import order_of
from coven_rl.envs.coven.state import NO_GEAR, RELIC, RITUAL, Battle, Model, Rules, Step, Weapon

# The shaping potential, in units of the reward for a win.
WORTH_OF_A_VP = 0.1
WORTH_OF_A_HIT_POINT = 0.025


@kernel
def chance(rules: Rules, needed: int) -> float:
    """Of rolling `needed` or more on one die."""
    return min(max(rules.die + 1 - needed, 0), rules.die) / rules.die


@kernel
def hp_left(model: Model) -> int:
    return max(model.traits.hp - model.injuries, 0)


@kernel
def one_move_from(rules: Rules, inches: int) -> int:
    """The longest path, centre to centre, on which a Move could end within `inches` of a base."""
    return rules.move + inches + 1


@kernel
def altar_reach(battle: Battle, rules: Rules) -> int:
    """The same for an Altar, whose paths end at the cells under it."""
    return rules.move + mission(battle, rules, RITUAL).range


@kernel
def share_suffered(battle: Battle, rules: Rules, model: Model) -> float:
    """Of a model's Injuries, after Faith."""
    ignore_on = battle.sides[model.owner].ignore_on
    return 1 - chance(rules, ignore_on) if ignore_on else 1.0


@kernel
def mean_dice(battle: Battle, rules: Rules, attacker: Model, weapon: Weapon) -> float:
    """Over an Attack and its repeats, roughly."""
    dice = mean(weapon.dice) + weapon_bonus_dice(battle, attacker, weapon)
    if weapon.crit_repeats:
        dice /= max(1 - dice * chance(rules, rules.crit), 2 / (rules.most_attacks + 1))
    return dice


@kernel
def injuries_a_die(rules: Rules, attacker: Model, weapon: Weapon, needed: int) -> float:
    return chance(rules, needed) + chance(rules, rules.crit) * injuries_per_crit(attacker, weapon)


@kernel
def injuries_from_afar(
    battle: Battle, rules: Rules, attacker: Model, slot: int, target: Model
) -> tuple[float, float]:
    """Mean Injuries in the open and in cover, wherever the two stand. `slot` may be NONE."""
    if slot == NONE:
        return 0.0, 0.0
    weapon = weapon_in(rules, attacker, slot)
    dice = mean_dice(battle, rules, attacker, weapon) * share_suffered(battle, rules, target)
    bonus = rules.leader_bonus * (attacker.traits.leader and rules.leader_boosts_himself)
    return (
        dice * injuries_a_die(rules, attacker, weapon, to_injure(rules, target, False, bonus)),
        dice * injuries_a_die(rules, attacker, weapon, to_injure(rules, target, True, bonus)),
    )


@kernel
def injuries_now(battle: Battle, world: World, attacker: Model, slot: int, target: Model) -> float:
    """Mean Injuries from where the two stand; 0 if the Attack cannot be made."""
    rules = world.rules
    weapon = weapon_in(rules, attacker, slot)
    if slot == NONE or not can_attack(battle, world, attacker, target, weapon.ranged):
        return 0.0
    each = injuries_a_die(rules, attacker, weapon, roll_needed(battle, world, attacker, target))
    return mean_dice(battle, rules, attacker, weapon) * each * share_suffered(battle, rules, target)


@kernel
def best_injuries_now(battle: Battle, world: World, attacker: Model, target: Model) -> float:
    melee = injuries_now(battle, world, attacker, attacker.melee, target)
    return max(melee, injuries_now(battle, world, attacker, attacker.ranged, target))


@kernel
def marksman_injuries(battle: Battle, world: World, gunner: Model, target: Model) -> float:
    rules, needed = world.rules, roll_needed(battle, world, gunner, target)
    each = injuries_a_die(rules, gunner, rules.gear[NO_GEAR].weapon, needed)
    dice = gunner.traits.marksman_dice + bonus_dice(battle, gunner)
    return dice * each * share_suffered(battle, rules, target)


@kernel
def smite_injuries(battle: Battle, rules: Rules, player: int, target: Model) -> float:
    dice = mean(order_of(battle, rules, player).smite_dice) + battle.sides[player].attack_dice
    each = chance(rules, to_injure(rules, target, False, 0))
    return dice * each * share_suffered(battle, rules, target)


@kernel
def attack_on_offer(battle: Battle, world: World, chosen: Model) -> tuple[float, int]:
    """The mean Injuries of the Attack that choosing a model leads to, and who would suffer them."""
    step, actor = battle.task.step, subject(battle)
    if step == Step.TARGET:
        return best_injuries_now(battle, world, actor, chosen), chosen.index
    if step == Step.ATTACK_AGAIN:
        return injuries_now(battle, world, actor, battle.task.value, chosen), chosen.index
    if step == Step.SMITE:
        return smite_injuries(battle, world.rules, battle.player, chosen), chosen.index
    if step == Step.MARKSMAN:
        return marksman_injuries(battle, world, chosen, actor), actor.index
    if step == Step.MARKSMAN_TARGET:
        return marksman_injuries(battle, world, actor, chosen), chosen.index
    return 0.0, chosen.index


@kernel
def backlash(battle: Battle, rules: Rules, attacker: Model, weapon: Weapon) -> float:
    """The mean Injuries that an Attack does to the attacker."""
    if weapon.ranged:
        return 0.0
    dice = mean_dice(battle, rules, attacker, weapon) * share_suffered(battle, rules, attacker)
    return dice * (1 - chance(rules, attacker.traits.backlash_on + 1))


@kernel
def open_hand_risk(battle: Battle, world: World, mover: Model) -> float:
    """The mean Injuries that a model takes for moving at all."""
    risk = 0.0
    for enemy in battle.models:
        if has_open_hand_on(battle, world, enemy, mover):
            risk += injuries_now(battle, world, enemy, enemy.reaction, mover)
    return risk


@kernel
def sacrifices_due(battle: Battle, world: World, quarter: int) -> int:
    """The counters on an Altar, and those that the doomed will add if they stay where they are."""
    due = battle.sacrifices[quarter]
    for model in battle.models:
        if (
            on_board(model) & is_doomed(model)  # one rare branch, where "and" would make two
            and quarter_of(world.board, model.cell) == quarter
            and ends_its_unit(battle, model)
        ):
            due += mission(battle, world.rules, RITUAL).sacrifices
    return due


@kernel
def relic_cell(battle: Battle, world: World, corner: int) -> int:
    """One of the cells that the Relic is on, carried or loose, or NONE."""
    if relic_is_loose(battle):
        return cell_under(world.board, battle.relic.spot, corner)
    if battle.relic.carrier != NONE and corner == 0:
        return battle.models[battle.relic.carrier].cell
    return NONE


@kernel
def path_to_relic(battle: Battle, world: World, cell: int) -> int:
    inches = UNREACHABLE
    for corner in range(CORNERS):
        under = relic_cell(battle, world, corner)
        if under != NONE:
            inches = min(inches, widen(world.board.paths[under][cell]))
    return inches


@kernel
def vp_in_hand(battle: Battle, world: World, player: int) -> float:
    """The mean VP that the Altars and the Relic would bring if the battle ended now."""
    rules, carrier, vp = world.rules, battle.models[battle.relic.carrier], 0.0
    if scores(battle, rules, player, RITUAL):
        vp += counters_held(battle, world, player) * mean(mission(battle, rules, RITUAL).vp)
    carries = battle.relic.carrier != NONE and carrier.owner == player and not is_doomed(carrier)
    if carries and scores(battle, rules, player, RELIC):
        vp += mean(mission(battle, rules, RELIC).vp)
    return vp


@kernel
def potential(battle: Battle, world: World, player: int) -> float:
    """The lead in VP and in hit points. Healing takes back what an Injury added."""
    lead = 0.0
    for seat in range(len(battle.sides)):
        side = battle.sides[seat]
        lost = side.lost_hp
        for model in battle.models:
            if model.alive and model.owner == seat:
                lost += min(model.injuries, model.traits.hp)
        vp = side.vp + (0.0 if battle.done else vp_in_hand(battle, world, seat))
        standing = WORTH_OF_A_VP * vp - WORTH_OF_A_HIT_POINT * lost
        lead += standing if seat == player else -standing / (len(battle.sides) - 1)
    return lead
