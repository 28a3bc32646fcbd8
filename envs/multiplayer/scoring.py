"""Victory points for objectives and wounds, and how the players stand."""

import math

from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.multiplayer.state import SEATS, Battle, Happened, War, WarRules

WORTH_OF_A_VP = 0.04  # to the shaping potential, in units of the reward for first place
TYPICAL_HIT = 0.5  # the chance that one die wounds


@kernel
def held_by(war: War, player: int, changed: int, holder: int) -> int:
    """How many objectives, supposing that one of them (or NONE) had another holder."""
    held = 0
    for index in range(war.objective_count):
        held += (holder if index == changed else war.objectives[index].holder) == player
    return held


@kernel
def objective_vp_if(war: War, rules: WarRules, player: int, changed: int, holder: int) -> int:
    held, rivals = held_by(war, player, changed, holder), 0
    for rival in range(rules.players):
        if rival != player:
            rivals = max(rivals, held_by(war, rival, changed, holder))
    return rules.holding_vp[held] + (rules.most_objectives_vp if held > rivals else 0)


@kernel
def objective_vp(war: War, rules: WarRules, player: int) -> int:
    """If the player scored now."""
    return objective_vp_if(war, rules, player, NONE, NONE)


@kernel
def vp_for(rules: WarRules, wounds: int) -> int:
    """On one model."""
    return (wounds + rules.wounds_per_vp - 1) // rules.wounds_per_vp


@kernel
def wound_vp(war: War, rules: WarRules, player: int) -> int:
    """If the player scored now."""
    vp = war.seats[player].settled_vp
    for model in war.models:
        if model.wounds[player]:
            vp += vp_for(rules, widen(model.wounds[player]))
    return min(vp, rules.most_wound_vp)


@kernel
def settle(war: War, rules: WarRules, model: int) -> None:
    """For a model that has fallen. If it returns, its wounds are rounded anew."""
    wounds = war.models[model].wounds
    for player in range(SEATS):
        war.seats[player].settled_vp += vp_for(rules, widen(wounds[player]))
        wounds[player] = 0


@kernel
def score(war: War, world: World, player: int) -> None:
    seat, rules = war.seats[player], world.rules.war
    holding, wounding = objective_vp(war, rules, player), wound_vp(war, rules, player)
    seat.objective_vp += holding
    seat.wound_vp += wounding
    seat.vp += holding + wounding
    seat.settled_vp, seat.scored = 0, True
    for model in war.models:
        model.wounds[player] = 0
    war.active, war.fighting = NONE, False
    note(world.log, Happened.OBJECTIVE_VP, player, holding)
    note(world.log, Happened.WOUND_VP, player, wounding)


@kernel
def scorings_left(war: War, rules: WarRules, player: int) -> int:
    return (
        rules.rounds
        - war.battle_round
        + (1 if war.battle_round and not war.seats[player].scored else 0)
    )


@kernel
def wound_vp_left(war: War, rules: WarRules, player: int) -> int:
    """What more wounds could still earn at the player's next scoring."""
    if scorings_left(war, rules, player) == 0:
        return 0
    return rules.most_wound_vp - wound_vp(war, rules, player)


@kernel
def likely_wound_vp(
    war: War, rules: WarRules, player: int, model: int, mean: float, most: int
) -> float:
    """What an attack of so many mean wounds adds, roughly, if it can earn at `most` so much."""
    before, health = widen(war.models[model].wounds[player]), widen(war.models[model].health)
    dice = math.ceil(mean / TYPICAL_HIT)
    hit, vp = mean / max(dice, 1), 0.0
    chance = (1 - hit) ** dice
    for wounds in range(1, dice + 1):
        chance *= (dice + 1 - wounds) / wounds * hit / (1 - hit)
        vp += chance * min(
            vp_for(rules, before + min(wounds, health)) - vp_for(rules, before), most
        )
    return vp


@kernel
def standing(war: War, rules: WarRules, player: int) -> int:
    """A player's VP, and what their next scoring would bring as things stand."""
    vp = war.seats[player].vp
    if war.battle_round and scorings_left(war, rules, player):
        vp += objective_vp(war, rules, player) + wound_vp(war, rules, player)
    return vp


@kernel
def potential(battle: Battle, world: World, player: int) -> float:
    """The lead over the mean rival, so the players' potentials add up to zero."""
    rules, lead = world.rules.war, 0.0
    for seat in range(rules.players):
        vp = standing(battle.war, rules, seat)
        lead += vp if seat == player else -vp / (rules.players - 1)
    return WORTH_OF_A_VP * lead


@kernel
def leading_rival(war: War, rules: WarRules, player: int) -> int:
    """The one with most VP, and of equals the next by seat."""
    leader = (player + 1) % rules.players
    for later in range(2, rules.players):
        rival = (player + later) % rules.players
        if war.seats[rival].vp > war.seats[leader].vp:
            leader = rival
    return leader
