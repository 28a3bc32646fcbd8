"""The format's part of a snapshot. Compiled code checks no bounds, so all is checked here."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from coven_rl.envs.core.names import look_up
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.schema import Schema
from coven_rl.envs.core.snapshots import index_or_none, or_none, require
from coven_rl.envs.multiplayer.deployment import clear
from coven_rl.envs.multiplayer.sheet import FormatRules
from coven_rl.envs.multiplayer.state import Step, join, owner_of, units_of

Total = Annotated[int, Field(ge=0, le=1_000_000)]
LINES = ("picks", "turns", "fighters")
UNIT_MARKS = ("fought", "barred")
SEAT_FIELDS = ("objective_vp", "wound_vp", "settled_vp", "scored")
STEPS = {step.name.lower(): step for step in Step}
SETUP_STEPS = (Step.ZONE, Step.DEPLOY, Step.PLACE, Step.NEXT_DEPLOYMENT)
NEVER_WAITING = (Step.ZONE_ROLL_OFF, Step.START_ROUND, Step.END_ROUND)
ABOUT_A_UNIT = (Step.PLACE, Step.ENTER, Step.INTERVENE)
ACTIVATIONS = (Step.ACTIVATE, Step.NEXT_ACTIVATION)
HAS_A_POSITION = (*ACTIVATIONS, Step.DEPLOY, Step.NEXT_DEPLOYMENT, Step.FIGHTER, Step.NEXT_FIGHTER)

Task = tuple[int, int, int, int]  # its step, player, subject and value


class SavedSeat(Schema):
    zone: str | None = None
    objective_vp: Total = 0
    wound_vp: Total = 0
    settled_vp: Total = 0
    scored: bool = False
    wounds: list[tuple[Total, Annotated[int, Field(ge=0, le=1_000)]]] = []  # a model, and how many


class SavedWar(Schema):
    round: Total
    active: Total | None = None
    fighting: bool = False
    picks: list[Total]
    turns: list[Total] = []
    fighters: list[Total] = []
    fought: list[Total] = []
    barred: list[Total] = []
    seats: list[SavedSeat]


def saved_war(war: Any, sheet: FormatRules, players: int) -> dict[str, Any]:
    return {
        "round": int(war.battle_round),
        "active": index_or_none(war.active),
        "fighting": bool(war.fighting),
        **{name: war[name].players[: war[name].count].tolist() for name in LINES},
        **{name: war.units[name].nonzero()[0].tolist() for name in UNIT_MARKS},
        "seats": [saved_seat(war, sheet, players, player) for player in range(players)],
    }


def saved_seat(war: Any, sheet: FormatRules, players: int, player: int) -> dict[str, Any]:
    seat, wounds = war.seats[player], war.models["wounds"][:, player].tolist()
    return {
        "zone": None if seat.zone == NONE else sheet.zones(players)[seat.zone].name,
        **{name: seat[name].item() for name in SEAT_FIELDS},
        "wounds": [[model, count] for model, count in enumerate(wounds) if count],
    }


def fingerprint_of(war: Any) -> list[Any]:
    """For a replay, beside the game's own. Saved replays depend on it."""
    turns = war.turns.players[: war.turns.count].tolist()
    return [int(war.battle_round), turns, war.seats["vp"].tolist(), war.seats["zone"].tolist()]


def lay_out_war(saved: SavedWar, battle: Any, sheet: FormatRules, players: int) -> None:
    """Leaves the agenda empty. The game takes stock once its own units are laid out."""
    clear(battle)
    war, seats = battle.war, set(range(players))
    require(len(saved.seats) == players, f"it has {len(saved.seats)} seats for {players} players.")
    require(saved.round <= sheet.rounds, f"round {saved.round} is past the last.")
    require(saved.active in (None, *seats), f"there is no player {saved.active}.")
    require(len(saved.picks) == players, "picks must have every player.")
    war.battle_round, war.fighting = saved.round, saved.fighting
    war.active = or_none(saved.active)
    for name in LINES:
        line = getattr(saved, name)
        require(len(seats & set(line)) == len(line), f"{name} may have each player only once.")
        for player in line:
            join(war[name], player)
    for name in UNIT_MARKS:
        for unit in getattr(saved, name):
            require(unit < len(war.units), f"{name} has no unit {unit}.")
            war.units[unit][name] = True
    zones = {zone.name: index for index, zone in enumerate(sheet.zones(players))}
    for player, seat in enumerate(saved.seats):
        lay_out_seat(seat, player, war, zones)


def lay_out_seat(saved: SavedSeat, player: int, war: Any, zones: dict[str, int]) -> None:
    seat = war.seats[player]
    for name in SEAT_FIELDS:
        seat[name] = getattr(saved, name)
    seat.vp = saved.objective_vp + saved.wound_vp
    if saved.zone is not None:
        zone = look_up("zone", saved.zone, zones)
        require(zone not in war.seats["zone"], f"two players have the {saved.zone} zone.")
        seat.zone = zone
    for model, wounds in saved.wounds:
        is_enemy = model < len(war.models) and owner_of(war, model) != player
        require(is_enemy, f"player {player} cannot have wounded model {model}.")
        war.models[model].wounds[player] = wounds


def check_agenda(tasks: Sequence[Task], battle: Any, players: int) -> None:
    """With the pending task first, once stock has been taken. The game checks its own steps."""
    war, steps = battle.war, [task[0] for task in tasks]
    last = Step.END_ROUND if war.battle_round and not battle.done else Step.START_ROUND
    require(len(tasks) <= len(battle.agenda) // 2, "the agenda is too long.")
    require(steps[-1] == last, f"the agenda must end with {last.name.lower()}.")
    require(len(tasks) == 1 or not battle.done, "a battle that is over has nothing left to do.")
    namings = steps.count(Step.NEXT_PLAYER) + steps.count(Step.TURN_ROLL_OFF)
    require(namings <= (war.turns.count < players), "there is no turn left to give.")
    for task in tasks:
        require(task[1] < players, f"there is no player {task[1]}.")
    for step, player, unit, value in tasks[:-1]:
        if step in STEPS.values():
            check_task(Step(step), player, unit, value, war, players)
    in_a_turn = war.active != NONE
    for step in steps:
        require(in_a_turn or step not in ACTIVATIONS, "units activate only in somebody's turn.")
        in_a_turn = step == Step.START_TURN or (in_a_turn and step != Step.SCORE)


def check_task(step: Step, player: int, unit: int, value: int, war: Any, players: int) -> None:
    name = step.name.lower()
    in_season = step not in NEVER_WAITING and (step in SETUP_STEPS) == (war.battle_round == 0)
    require(in_season, f"{name} cannot be on this agenda.")
    if step in ABOUT_A_UNIT or unit != NONE:
        own = unit in units_of(war, player) and war.units[unit].exists
        require(own, f"{name} needs a unit of player {player}.")
        require(war.units[unit].placed == (step == Step.INTERVENE), f"{name}'s unit is misplaced.")
    if step in HAS_A_POSITION:
        require(0 <= value <= players, f"{name}'s value must be from 0 to {players}.")
    elif step == Step.INTERVENE:
        require(0 <= value < 1 << players and not value >> player & 1, f"{name} is for rivals.")
    elif step in ABOUT_A_UNIT and value != NONE:
        follows = value in units_of(war, player) and war.units[value].placed
        require(follows, f"{name}'s unit must follow one on the board.")
