"""Setting units up: zones, alternating deployment, and entering from reserve."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.board import Edge, Grid, column_and_row
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.multiplayer.choices import offer_option, offer_unit
from coven_rl.envs.multiplayer.roll_offs import ranked, roll_off
from coven_rl.envs.multiplayer.state import (
    CLEAR,
    CLOSED,
    FIRST_ZONE,
    FOR_ZONES,
    NEAR,
    RESERVE,
    SEATS,
    Battle,
    Happened,
    Step,
    War,
    WarRules,
    join,
    models_of,
    owner_of,
    units_of,
)


@kernel
def start(battle: Battle) -> None:
    """Once the game has mustered its armies. It replaces whatever the game had scheduled."""
    clear(battle)
    then(battle, Step.ZONE_ROLL_OFF, 0, NONE, NONE)


@kernel
def clear(battle: Battle) -> None:
    war = battle.war
    battle.agenda_count = war.battle_round = war.objective_count = 0
    war.active, war.fighting = NONE, False
    war.picks.count = war.turns.count = war.fighters.count = 0
    for player in range(SEATS):
        seat = war.seats[player]
        seat.vp = seat.objective_vp = seat.wound_vp = seat.settled_vp = 0
        seat.zone, seat.scored = NONE, False
        battle.sides[player].edge = Edge.SOUTH  # everyone numbers the cells alike
    for unit in war.units:
        unit.fought = unit.barred = False
    for model in war.models:
        model.health = 0
        for player in range(SEATS):
            model.wounds[player] = 0


@kernel
def roll_for_zones(war: War, world: World) -> None:
    """The dice are rolled even if the result is given, so paired games meet the same later dice."""
    rules = world.rules.war
    roll_off(war, world, (1 << rules.players) - 1, rules.players, FOR_ZONES)
    for rank in range(rules.players):
        join(war.picks, rules.picks.players[rank] if rules.picks.count else ranked(war, rank))


@kernel
def call_for_deployment(battle: Battle, rules: WarRules) -> None:
    picks = battle.war.picks
    for position in range(rules.zone_count):
        then(battle, Step.ZONE, picks.players[position], NONE, NONE)
    then(battle, Step.NEXT_DEPLOYMENT, picks.players[0], NONE, 0)
    then(battle, Step.START_ROUND, picks.players[0], NONE, NONE)


@kernel
def offer_zones(battle: Battle, rules: WarRules) -> None:
    for zone in range(rules.zone_count):
        taken = False
        for seat in battle.war.seats:
            taken |= seat.zone == zone
        if not taken:
            offer_option(battle, rules, FIRST_ZONE + zone)


@kernel
def choose_zone(battle: Battle, world: World, zone: int) -> None:
    battle.war.seats[battle.player].zone = zone
    note(world.log, Happened.ZONE, battle.player, zone)


@kernel
def offer_ready_units(battle: Battle) -> None:
    """To deploy or to activate. With no zone, it cannot matter which goes into reserve first."""
    war = battle.war
    for unit in units_of(war, battle.player):
        if war.units[unit].ready:
            offer_unit(battle, unit)
            if battle.task.step == Step.DEPLOY and war.seats[battle.player].zone == NONE:
                return


@kernel
def enters_freely(war: War, rules: WarRules, player: int) -> bool:
    """The player left without a zone must come on at first, and ignores the entry limit."""
    return war.seats[player].zone == NONE and war.battle_round <= rules.free_entry_rounds


@kernel
def offer_reserve(battle: Battle, rules: WarRules) -> None:
    """After the cells. A unit with no room stays in reserve, even if it ought to come on."""
    must_come = battle.task.value != NONE or enters_freely(battle.war, rules, battle.player)
    if battle.legal_count == 0 or not must_come:
        offer_option(battle, rules, RESERVE)


@kernel
def chart_ground(battle: Battle, world: World) -> None:
    """Mark where the models of the unit being set up may stand. Terrain is the game's affair."""
    war, rules, board = battle.war, world.rules.war, world.board
    zone, depth = war.seats[battle.player].zone, rules.entry_depth
    if battle.task.step == Step.PLACE:
        paint(war, board, 0, 0, board.width, board.height, CLOSED)
        if zone != NONE:
            area = rules.zones[zone]
            paint(war, board, area.x, area.y, area.width, area.height, CLEAR)
        return
    paint(war, board, 0, 0, board.width, board.height, CLEAR)
    paint(war, board, depth, depth, board.width - 2 * depth, board.height - 2 * depth, CLOSED)
    for index in range(len(war.models)):
        cell = widen(war.models[index].cell)
        if cell != NONE and owner_of(war, index) != battle.player:
            keep_away(war, board, cell, rules.entry_clearance, CLOSED)
            if not enters_freely(war, rules, battle.player):
                keep_away(war, board, cell, rules.entry_limit, NEAR)


@kernel
def paint(war: War, board: Grid, x: int, y: int, width: int, height: int, mark: int) -> None:
    for row in range(y, y + height):
        for cell in range(row * board.width + x, row * board.width + x + width):
            war.ground[cell] = mark


@kernel
def keep_away(war: War, board: Grid, enemy: int, inches: int, mark: int) -> None:
    """From base to base along the table, whatever terrain is between."""
    (x, y), centres = column_and_row(board, enemy), inches + 1
    for row in range(max(y - centres, 0), min(y + centres + 1, board.height)):
        for column in range(max(x - centres, 0), min(x + centres + 1, board.width)):
            cell = row * board.width + column
            if war.ground[cell] > mark and (column - x) ** 2 + (row - y) ** 2 <= centres**2:
                war.ground[cell] = mark


@kernel
def bar_if_near(battle: Battle, world: World, unit: int) -> None:
    """A unit that has entered within the limit may not shoot or charge in this player turn."""
    war = battle.war
    for index in models_of(war, battle.player):
        model = war.models[index]
        if model.unit == unit and model.cell != NONE and war.ground[model.cell] == NEAR:
            war.units[unit].barred = True
    if war.units[unit].barred:
        note(world.log, Happened.BARRED, unit, NONE)
