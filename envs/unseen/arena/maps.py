"""The arena's map as people write it: a grid of square zones."""

import functools
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.schema import Versioned
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.sheet import Name

Square = tuple[int, int]  # a column and a row
SOLID, STREET, WELL = "#", ".", "W"
STARTS = ("S1", "S2", "S3")
NEEDED = (WELL, *STARTS[:2], *COLOURS)
MOST_ZONES, LONGEST_SIDE = 64, 16
SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))


class ArenaMap(Versioned):
    name: Name = "Arena"
    zones: str
    walls: Annotated[tuple[tuple[Square, Square], ...], Field(max_length=4 * MOST_ZONES)] = ()

    @field_validator("zones")
    @classmethod
    def _tidy(cls, text: str) -> str:
        rows = [[word_for(typed) for typed in line.split()] for line in text.splitlines()]
        rows = [row for row in rows if row]
        for number, row in enumerate(rows, start=1):
            if len(row) != len(rows[0]):
                raise InputError(f"row {number} has {len(row)} words; row 1 has {len(rows[0])}.")
        words = [word for row in rows for word in row if word != SOLID]
        for word in (*NEEDED, STARTS[-1]):
            if words.count(word) > 1 or (word in NEEDED and word not in words):
                raise InputError(f"the map needs one {word}, and has {words.count(word)}.")
        if len(words) > MOST_ZONES or max(len(rows), len(rows[0])) > LONGEST_SIDE:
            raise InputError(f"a map has at most {MOST_ZONES} zones, and {LONGEST_SIDE} a side.")
        return "\n".join(" ".join(row) for row in rows)

    @model_validator(mode="after")
    def _is_connected(self) -> Self:
        for index, (one, other) in enumerate(self.walls):
            if not {one, other} <= set(self.squares) or other not in beside(one):
                raise InputError(f"walls.{index}: {one} and {other} are not neighbouring zones.")
        well = self.square_of(WELL)
        if cut_off := sorted(set(self.squares) - set(self.distances_from(well))):
            with located("zones"):
                raise InputError(f"the map is not connected: no path leads from W to {cut_off[0]}.")
        return self

    @functools.cached_property
    def rows(self) -> list[list[str]]:
        return [line.split() for line in self.zones.splitlines()]

    @functools.cached_property
    def squares(self) -> dict[Square, str]:
        """The word for each zone, row by row."""
        words = {(x, y): word for y, row in enumerate(self.rows) for x, word in enumerate(row)}
        return {square: word for square, word in words.items() if word != SOLID}

    def square_of(self, word: str) -> Square:
        return next(square for square, own in self.squares.items() if own == word)

    def connects(self, one: Square, other: Square) -> bool:
        """Of neighbouring squares."""
        is_walled = (one, other) in self.walls or (other, one) in self.walls
        return one in self.squares and other in self.squares and not is_walled

    def has_door(self, one: Square, other: Square) -> bool:
        """Of squares that connect. Otherwise there is only star dust between them."""
        return self.squares[one] in COLOURS or self.squares[other] in COLOURS

    def exits(self, square: Square) -> Iterator[Square]:
        return (other for other in beside(square) if self.connects(square, other))

    def distances_from(self, start: Square) -> dict[Square, int]:
        """In moves."""
        distances, queue = {start: 0}, [start]
        for square in queue:
            for other in self.exits(square):
                if other not in distances:
                    distances[other] = distances[square] + 1
                    queue.append(other)
        return distances


def word_for(typed: str) -> str:
    return typed if typed in (SOLID, STREET) else spelling("zone", typed, (*NEEDED, STARTS[-1]))


def beside(square: Square) -> list[Square]:
    return [(square[0] + across, square[1] + down) for across, down in SIDES]
