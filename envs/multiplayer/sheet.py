"""The format's numbers as data, and packing them into the record that compiled rules read."""

import functools
import itertools
import numbers
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import read_toml
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.schema import Schema
from coven_rl.envs.multiplayer.state import FEWEST_PLAYERS, MOST_OBJECTIVES, OPTIONS, SEATS

USUAL_PLAYERS = 4
PLAYER_COUNTS = range(FEWEST_PLAYERS, SEATS + 1)
MOST_ROUNDS = 20
# How far across and down the board a zone is pushed, in halves of the room that it leaves.
ANCHORS = {
    "north-west": (0, 0),
    "north": (1, 0),
    "north-east": (2, 0),
    "east": (2, 1),
    "south-east": (2, 2),
    "south": (1, 2),
    "south-west": (0, 2),
    "west": (0, 1),
}

Count = Annotated[int, Field(ge=0, le=40)]
Positive = Annotated[int, Field(ge=1, le=40)]
Anchor = Annotated[str, BeforeValidator(lambda name: spelling("zone", name, ANCHORS))]


class ZonePlan(NamedTuple):
    name: str
    x: int
    y: int
    width: int
    height: int

    def overlaps(self, other: "ZonePlan") -> bool:
        return abs(self.x - other.x) < self.width and abs(self.y - other.y) < self.height


class FormatRules(Schema):
    """A game's own schema of core numbers inherits this too, so one house-rule file sets both."""

    board_width: int
    board_height: int
    die: int
    zone_width: Positive
    zone_depth: Positive
    choose_fight_order: bool  # or it is the active player and then by seat, each in list order

    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    command_points: Count
    objective_vp: Annotated[tuple[Count, ...], Field(max_length=MOST_OBJECTIVES)]
    most_objectives_vp: Count
    wounds_per_vp: Positive
    most_wound_vp: Count
    entry_depth: Positive
    entry_clearance: Count
    entry_limit: Count
    free_entry_rounds: Count
    zones_for_3: tuple[Anchor, ...]
    zones_for_4: tuple[Anchor, ...]
    zones_for_5: tuple[Anchor, ...]
    whole_army_turns: bool
    fight_step: bool

    def zones(self, players: int) -> list[ZonePlan]:
        width, depth = self.zone_width, self.zone_depth
        across, down = self.board_width - width, self.board_height - depth
        return [
            ZonePlan(
                name, across * ANCHORS[name][0] // 2, down * ANCHORS[name][1] // 2, width, depth
            )
            for name in getattr(self, f"zones_for_{players}")
        ]

    @model_validator(mode="after")
    def _zones_fit(self) -> Self:
        if self.zone_width > self.board_width or self.zone_depth > self.board_height:
            raise InputError("zone_width and zone_depth make a zone larger than the board.")
        for players in PLAYER_COUNTS:
            zones = self.zones(players)
            if len(zones) not in (players - 1, players):
                raise InputError(f"zones_for_{players} needs {players - 1} or {players} zones.")
            for one, other in itertools.combinations(zones, 2):
                if one.overlaps(other):
                    raise InputError(f"in zones_for_{players}, {one.name} overlaps {other.name}.")
        return self


@functools.cache
def printed_format() -> Mapping[str, Any]:
    """What every game shares. Each adds the rest of `FormatRules`."""
    return read_toml(Path(__file__).parent / "data" / "rules.toml")


def checked_players(players: object) -> int:
    if not isinstance(players, numbers.Integral) or int(players) not in PLAYER_COUNTS:
        raise InputError(
            f"Multiplayer Battles are for {FEWEST_PLAYERS} to {SEATS} players, not {players!r}."
        )
    return int(players)


def checked_picks(picks: Any, players: int) -> tuple[int, ...] | None:
    """The option `pick_order`, which stands in for the result of the roll-off for zones."""
    if picks is None:
        return None
    whole = isinstance(picks, Sequence) and all(isinstance(s, numbers.Integral) for s in picks)
    if not whole or sorted(picks) != list(range(players)):
        raise InputError(f"pick_order has each seat from 0 to {players - 1} once, not {picks!r}.")
    return tuple(map(int, picks))


def pack(
    record: Any, rules: FormatRules, players: int, actions: int, picks: Sequence[int] | None = None
) -> None:
    """Fill in a `WarRules` record, for a game with so many actions in all."""
    for name in set(record.dtype.names) & set(FormatRules.model_fields):
        record[name] = getattr(rules, name)
    record.players, record.first_option = players, actions - OPTIONS
    record.holding_vp = [sum(rules.objective_vp[:held]) for held in range(MOST_OBJECTIVES + 1)]
    zones = rules.zones(players)
    record.zone_count, record.zones[: len(zones)] = len(zones), [zone[1:] for zone in zones]
    if picks:
        record.picks.count, record.picks.players[:players] = players, picks
