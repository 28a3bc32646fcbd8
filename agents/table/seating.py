"""Who sits where. A saved game is a replay with this under its key `table`."""

import re
import secrets
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StrictInt

from coven_rl.envs.core.schema import Schema, Versioned

COLOURS = ("Blue", "Orange", "Green", "Pink", "Yellow")  # as `palette.SIDES` has them
LONGEST_NAME = 40
ID_BYTES = 6
ID = f"^[0-9a-f]{{{2 * ID_BYTES}}}$"
SEAT_IN_WORDS = re.compile(r"\bPlayer (\d+)\b|\bPlayers (\d+(?:, \d+)* and \d+)\b")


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


def colour_of(seat: int) -> str:
    return COLOURS[seat] if seat < len(COLOURS) else f"Side {seat + 1}"


def names_of(seats: Sequence[Seat]) -> list[str]:
    return distinct([seat.name or seat.agent or "" for seat in seats])


def distinct(names: Sequence[str]) -> list[str]:
    """A side without a name goes by its colour, and namesakes are told apart by theirs."""
    given = [" ".join(name.split()) or colour_of(seat) for seat, name in enumerate(names)]
    return [
        f"{name} ({colour_of(seat)})" if given.count(name) > 1 else name
        for seat, name in enumerate(given)
    ]


def spoken(names: Sequence[str]) -> list[str]:
    """In sentences: among more than two, namesakes go by their colours alone."""
    return [
        colour_of(seat) if len(names) > 2 and name.endswith(f" ({colour_of(seat)})") else name
        for seat, name in enumerate(names)
    ]


def with_names(text: str, names: Sequence[str]) -> str:
    """Games speak of "Player 0", and of "Players 0, 1 and 2"."""

    def named(found: re.Match[str]) -> str:
        seats = found[1] or found[2]
        if any(int(seat) >= len(names) for seat in re.findall(r"\d+", seats)):
            return found[0]
        return re.sub(r"\d+", lambda seat: names[int(seat[0])], seats)

    return SEAT_IN_WORDS.sub(named, text)
