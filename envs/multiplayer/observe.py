"""What an observation says of the format. A game embeds these records in its own.

Every feature is one byte. Players come in seat order from the observer, counting five seats.
"""

import math
from typing import Annotated

import numpy as np

from coven_rl.envs.core.jit import kernel, level, widen
from coven_rl.envs.core.layout import Flag
from coven_rl.envs.core.records import NONE, Array, Record, Shape
from coven_rl.envs.multiplayer.choices import chosen_option, chosen_player
from coven_rl.envs.multiplayer.deployment import enters_freely
from coven_rl.envs.multiplayer.roll_call import holder_with
from coven_rl.envs.multiplayer.scoring import (
    held_by,
    objective_vp,
    objective_vp_if,
    scorings_left,
    standing,
    wound_vp,
)
from coven_rl.envs.multiplayer.state import (
    DECISIONS,
    FIRST_CODE,
    FIRST_PLAYER,
    FIRST_ZONE,
    MOST_OBJECTIVES,
    SEATS,
    Area,
    Battle,
    Objective,
    War,
    WarRules,
    is_in,
    models_of,
    units_of,
)

HORIZON = 48  # nearness is this, less a distance in inches
Few = Annotated[int, np.uint8, 5]
MANY = 15
Many = Annotated[int, np.uint8, MANY]
Lead = Annotated[int, np.uint8, 30]
Inches = Annotated[int, np.uint8, 60]
Nearness = Annotated[int, np.uint8, HORIZON]


class Rivalry(Record):
    """A player as the observer must weigh them. Leads count what each is next due to score."""

    ahead: Lead
    behind: Lead
    first: Flag
    to_go: Flag  # in this round


class PlayerFacts(Record):
    present: Flag
    vp: Annotated[int, np.uint8, 125]
    rivalry: Rivalry
    active: Flag
    objectives: Few
    objective_vp: Many  # these two if they scored now
    wound_vp: Many
    units: Many  # on the board
    reserves: Many
    ready: Many
    health: Annotated[int, np.uint8, 60]
    enters_freely: Flag
    zone_x: Inches  # its middle, or 0
    zone_y: Inches


class ObjectiveFacts(Record):
    x: Inches
    y: Inches
    control: Many  # the observer's
    rival_control: Many  # the strongest rival's
    mine: Flag
    theirs: Flag


class WarFacts(Record):
    decision: Annotated[Array[Flag], Shape(DECISIONS)]
    setting_up: Flag
    fighting: Flag
    last_round: Flag
    rounds_left: Few
    scorings_left: Few
    players: Few
    players_to_go: Few
    players_ahead: Few
    lead: Lead  # over the best rival
    deficit: Lead
    objectives: Annotated[Array[ObjectiveFacts], Shape(MOST_OBJECTIVES)]
    seats: Annotated[Array[PlayerFacts], Shape(SEATS)]


class OptionFacts(Record):
    """On legal options only."""

    # One that names a player.
    myself: Flag
    rivalry: Rivalry
    objective_vp: Many
    wound_vp: Many
    reserves: Many
    # One that names a zone.
    near_objectives: Nearness  # on average
    near_objective: Nearness
    near_zone: Nearness  # the nearest other


class Stake(Record):
    """What some more control of an objective does for a player."""

    takes: Flag  # it is theirs, and would not be without
    denies: Flag  # it would be a rival's without, and is not
    vp: Many  # that it adds to their objective VP


@kernel
def observe_war(battle: Battle, rules: WarRules, seat: int, facts: WarFacts) -> None:
    war = battle.war
    if battle.task.step >= FIRST_CODE and not battle.done:
        facts.decision[battle.task.step - FIRST_CODE] = True
    facts.setting_up, facts.fighting = war.battle_round == 0, war.fighting
    facts.last_round = war.battle_round == rules.rounds
    facts.rounds_left = rules.rounds - war.battle_round
    facts.scorings_left = scorings_left(war, rules, seat)
    facts.players, facts.players_to_go = rules.players, rules.players - war.turns.count
    for index in range(war.objective_count):
        observe_objective(war.objectives[index], seat, facts.objectives[index])
    for player in range(rules.players):
        observe_player(war, rules, player, facts.seats[(player - seat) % SEATS])
    observe_standings(war, rules, seat, facts)


@kernel
def observe_objective(objective: Objective, seat: int, facts: ObjectiveFacts) -> None:
    facts.x, facts.y = objective.spot.x // 2, objective.spot.y // 2
    facts.control, facts.mine = level(objective.control[seat]), objective.holder == seat
    facts.theirs = objective.holder != seat and objective.holder != NONE
    for rival in range(SEATS):
        if rival != seat:
            facts.rival_control = max(widen(facts.rival_control), level(objective.control[rival]))


@kernel
def observe_player(war: War, rules: WarRules, player: int, facts: PlayerFacts) -> None:
    facts.present, facts.vp, facts.active = True, level(war.seats[player].vp), war.active == player
    facts.objectives = held_by(war, player, NONE, NONE)
    facts.objective_vp = level(objective_vp(war, rules, player))
    facts.wound_vp = wound_vp(war, rules, player)
    for index in units_of(war, player):
        unit = war.units[index]
        facts.units += unit.placed
        facts.reserves += unit.exists and not unit.placed
        facts.ready += unit.ready
    health = 0
    for index in models_of(war, player):
        health += war.models[index].health
    facts.health, facts.enters_freely = level(health), enters_freely(war, rules, player)
    if war.seats[player].zone != NONE:
        x, y = middle_of(rules.zones[war.seats[player].zone])
        facts.zone_x, facts.zone_y = x // 2, y // 2


@kernel
def observe_standings(war: War, rules: WarRules, seat: int, facts: WarFacts) -> None:
    own, best_rival = standing(war, rules, seat), 0
    for player in range(rules.players):
        vp, rivalry = standing(war, rules, player), facts.seats[(player - seat) % SEATS].rivalry
        rivalry.ahead, rivalry.behind = level(max(vp - own, 0)), level(max(own - vp, 0))
        rivalry.to_go = not is_in(war.turns, player)
        facts.players_ahead += vp > own
        best_rival = max(best_rival, 0 if player == seat else vp)
    facts.lead, facts.deficit = level(max(own - best_rival, 0)), level(max(best_rival - own, 0))
    for each in facts.seats:
        level_or_ahead = each.present and each.rivalry.behind == 0
        each.rivalry.first = level_or_ahead and each.rivalry.ahead == facts.deficit


@kernel
def observe_option(
    battle: Battle, rules: WarRules, action: int, known: WarFacts, facts: OptionFacts
) -> None:
    """Of any legal action, once the deciding player's facts are `known`."""
    option = chosen_option(rules, action)
    if option >= FIRST_PLAYER:
        named = known.seats[option - FIRST_PLAYER]
        facts.myself = chosen_player(battle, rules, action) == battle.player
        facts.rivalry, facts.reserves = named.rivalry, named.reserves
        facts.objective_vp, facts.wound_vp = named.objective_vp, named.wound_vp
    elif option >= FIRST_ZONE:
        observe_zone(battle.war, rules, option - FIRST_ZONE, facts)


@kernel
def observe_zone(war: War, rules: WarRules, zone: int, facts: OptionFacts) -> None:
    middle, total = middle_of(rules.zones[zone]), 0
    for index in range(war.objective_count):
        near = nearness(middle, (war.objectives[index].spot.x, war.objectives[index].spot.y))
        facts.near_objective, total = max(widen(facts.near_objective), near), total + near
    facts.near_objectives = total // max(war.objective_count, 1)
    for other in range(rules.zone_count):
        if other != zone:
            near = nearness(middle, middle_of(rules.zones[other]))
            facts.near_zone = max(widen(facts.near_zone), near)


@kernel
def middle_of(area: Area) -> tuple[int, int]:
    """As a spot."""
    return 2 * area.x + area.width, 2 * area.y + area.height


@kernel
def nearness(here: tuple[int, int], there: tuple[int, int]) -> int:
    return level(max(HORIZON - math.hypot(here[0] - there[0], here[1] - there[1]) / 2, 0.0))


@kernel
def observe_stake(
    war: War, rules: WarRules, player: int, index: int, present: int, control: int, stake: Stake
) -> None:
    """Of a unit's `control` at an objective, where it has `present` of it now."""
    without = holder_with(war.objectives[index], player, -present)
    holder = holder_with(war.objectives[index], player, control - present)
    stake.takes = holder == player and without != player
    stake.denies = without != NONE and holder != without
    gain = objective_vp_if(war, rules, player, index, holder)
    stake.vp = level(gain - objective_vp_if(war, rules, player, index, without))
