"""The battle round: who goes next, a player's turn, and its Fight step."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.multiplayer.choices import offer_players, offer_unit
from coven_rl.envs.multiplayer.roll_offs import ranked, roll_off
from coven_rl.envs.multiplayer.state import (
    FOR_A_TURN,
    SEATS,
    Battle,
    Happened,
    Line,
    Step,
    War,
    WarRules,
    is_in,
    join,
    units_of,
)


@kernel
def start_round(war: War, world: World) -> None:
    war.battle_round += 1
    war.turns.count = 0
    for seat in war.seats:
        seat.scored = False
    note(world.log, Happened.ROUND, NONE, war.battle_round)


@kernel
def yet_to_go(war: War, rules: WarRules) -> int:
    """A bit for each player."""
    players = 0
    for player in range(rules.players):
        if not is_in(war.turns, player):
            players |= 1 << player
    return players


@kernel
def roll_for_turn(war: War, world: World) -> int:
    """The winner, among those yet to go."""
    roll_off(war, world, yet_to_go(war, world.rules.war), 1, FOR_A_TURN)
    return ranked(war, 0)


@kernel
def name_next_player(battle: Battle, rules: WarRules, player: int) -> None:
    turns = battle.war.turns
    join(turns, player)
    then(battle, Step.START_TURN, player, NONE, NONE)
    if rules.whole_army_turns:
        play_turns(battle, turns.count - 1)
    if turns.count < rules.players:
        then(battle, Step.TURN_ROLL_OFF, player, NONE, NONE)
    elif not rules.whole_army_turns:
        play_turns(battle, 0)


@kernel
def play_turns(battle: Battle, first: int) -> None:
    """Of the players from a position on: one army, or every army with their units alternating."""
    turns = battle.war.turns
    then(battle, Step.NEXT_ACTIVATION, turns.players[first], NONE, first)
    then(battle, Step.START_FIGHT, turns.players[first], NONE, NONE)
    for position in range(first, turns.count):
        then(battle, Step.SCORE, turns.players[position], NONE, NONE)


@kernel
def start_turn(war: War, world: World, player: int) -> None:
    war.active = player
    for unit in war.units:
        unit.fought = unit.barred = False
    note(world.log, Happened.TURN, player, NONE)


@kernel
def next_activation(battle: Battle, rules: WarRules, position: int) -> None:
    war = battle.war
    if not rules.whole_army_turns:
        alternate(battle, Step.ACTIVATE, war.turns, position)
    elif has_unit_for(war, Step.ACTIVATE, war.active):
        then(battle, Step.ACTIVATE, war.active, NONE, war.turns.count - 1)


@kernel
def alternate(battle: Battle, step: Step, line: Line, first: int) -> None:
    """Give the step to the first player, from a position on, who has a unit left for it."""
    for later in range(line.count):
        position = (first + later) % line.count
        if has_unit_for(battle.war, step, line.players[position]):
            then(battle, step, line.players[position], NONE, position)
            return


@kernel
def has_unit_for(war: War, step: Step, player: int) -> bool:
    found = False
    for unit in units_of(war, player):
        found |= may_fight(war, unit) if step == Step.FIGHTER else war.units[unit].ready
    return found


@kernel
def may_fight(war: War, index: int) -> bool:
    unit = war.units[index]
    return unit.engaged and not unit.fought


@kernel
def start_fight(battle: Battle, rules: WarRules, player: int) -> None:
    war = battle.war
    if rules.fight_step:
        war.active, war.fighting, war.fighters.count = player, True, 0
        then(battle, Step.FIGHT_ORDER, player, NONE, NONE)
        then(battle, Step.NEXT_FIGHTER, player, NONE, 0)


@kernel
def offer_fight_order(battle: Battle, rules: WarRules) -> None:
    """The players who have a unit to fight with, and no place in the order yet."""
    for later in range(SEATS):
        player = (battle.player + later) % SEATS
        if has_unit_for(battle.war, Step.FIGHTER, player) and not is_in(
            battle.war.fighters, player
        ):
            offer_players(battle, rules, 1 << player)
            if not rules.choose_fight_order:
                return


@kernel
def offer_fighters(battle: Battle, rules: WarRules) -> None:
    for unit in units_of(battle.war, battle.player):
        if may_fight(battle.war, unit):
            offer_unit(battle, unit)
            if not rules.choose_fight_order:
                return
