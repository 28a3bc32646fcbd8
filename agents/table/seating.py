"""Who sits where. A saved game is a replay with this under its key `table`."""

import re
import secrets
from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self, TypeVar

from pydantic import Field, StrictInt

from coven_rl.envs import Game, State
from coven_rl.envs.core.schema import Schema, Versioned

T = TypeVar("T")
COLOURS = ("Blue", "Orange", "Green", "Pink", "Yellow")  # as `palette.SIDES` has them
LONE_TEAM = "The team"
LONGEST_NAME = 40
ID_BYTES = 6
ID = f"^[0-9a-f]{{{2 * ID_BYTES}}}$"
SEAT_IN_WORDS = re.compile(r"\bPlayer (\d+)\b|\bPlayers (\d+(?:, \d+)* and \d+)\b")
TEAM_IN_WORDS = re.compile(r"\bTeam (\d)\b")


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


class Seat(Schema):
    name: Annotated[str, Field(max_length=LONGEST_NAME)] = ""
    agent: str | None = None  # one of the table's opponents; None is a person


class Waiting(Schema):
    """An action that has been chosen, and the real dice that have been rolled for it so far."""

    action: StrictInt
    faces: list[StrictInt] = []


class Seating(Versioned):
    seats: list[Seat] | None = None  # None for a replay that is only looked at
    real_dice: bool = False
    waiting: Waiting | None = None
    counts: bool = True  # for the record; a game taken over in mid-play does not
    ticket: str = Field(default_factory=new_id, pattern=ID)  # copies share it, so count once
    assisted: bool = False  # by undo or a hint
    version: int = 0  # rises with every change, so that a stale click can be told
    heading: str = ""  # lets the list of games say how each stands without playing it
    title: str = ""  # and who plays whom, if they are in teams


def colour_of(seat: int) -> str:
    return COLOURS[seat] if seat < len(COLOURS) else f"Side {seat + 1}"


class Sides(NamedTuple):
    """How a game's seats make up the sides of its scenes."""

    of_seats: Sequence[int]
    roles: Sequence[str]  # of each seat; there are none if each is a side of its own

    @classmethod
    def of(cls, game: Game, state: State | None = None) -> Self:
        roles = list(game.guide().roles(state))
        return cls(list(game.teams if roles else range(game.players)), roles)

    @property
    def members(self) -> list[list[int]]:
        """The seats of each side."""
        seats = list(enumerate(self.of_seats))
        return [[seat for seat, own in seats if own == side] for side in sorted({*self.of_seats})]

    @property
    def titles(self) -> Sequence[str]:
        """What each seat goes by, whoever sits in it."""
        return self.roles or list(map(colour_of, self.of_seats))

    @property
    def colours(self) -> list[str]:
        """Likewise of each side."""
        if self.roles and len(self.members) == 1:
            return [LONE_TEAM]
        return [colour_of(side) + " team" * bool(self.roles) for side in range(len(self.members))]

    def shared(self, values: Sequence[T]) -> list[T]:
        """For each side, from something that is alike for all of its seats."""
        return [values[first] for first, *_ in self.members]

    def distinct(self, names: Sequence[str]) -> list[str]:
        """A seat without a name goes by its title, and namesakes are told apart by theirs."""
        titled = list(zip(names, self.titles, strict=False))
        given = [" ".join(name.split()) or title for name, title in titled]
        return [
            f"{name} ({title})" if given.count(name) > 1 else name
            for name, (_, title) in zip(given, titled, strict=True)
        ]

    def line_up(self, seats: Sequence[Seat]) -> str:
        """As in "Ann & tactician v champion"."""
        sides = (
            dict.fromkeys(seats[seat].name or seats[seat].agent or colour for seat in members)
            for members, colour in zip(self.members, self.colours, strict=True)
        )
        return " v ".join(map(" & ".join, sides))


def spoken(names: Sequence[str]) -> list[str]:
    """In sentences: among more than two, namesakes go by their colours alone."""
    return [
        colour_of(seat) if len(names) > 2 and name.endswith(f" ({colour_of(seat)})") else name
        for seat, name in enumerate(names)
    ]


def with_teams(text: str) -> str:
    """Games speak of "Team 0"."""
    return TEAM_IN_WORDS.sub(lambda found: f"{colour_of(int(found[1]))} team", text)


def with_names(text: str, names: Sequence[str]) -> str:
    """Games speak of "Player 0", and of "Players 0, 1 and 2"."""

    def named(found: re.Match[str]) -> str:
        seats = found[1] or found[2]
        if any(int(seat) >= len(names) for seat in re.findall(r"\d+", seats)):
            return found[0]
        return re.sub(r"\d+", lambda seat: names[int(seat[0])], seats)

    return SEAT_IN_WORDS.sub(named, text)
