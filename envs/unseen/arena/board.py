"""A map surveyed: zones, spots, distances and lines of sight.

Lengths are in sixths of a zone, so that every spot and the end of every wall is a whole number.
"""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.unseen.arena.maps import STARTS, STREET, WELL, ArenaMap, Square, beside
from coven_rl.envs.unseen.dice import COLOURS

Point = tuple[int, int]
SIDE = 6
SPOT_OFFSETS = tuple((x, y) for y in (1, 3, 5) for x in (1, 3, 5))
SPOTS = len(SPOT_OFFSETS)  # in a zone
MIDDLE = SPOTS // 2  # the spot that stands for its whole zone
DOOR = (2, 4)
TOKEN_RADIUS = SIDE / 8
SPOT_NAMES = (
    *("north-west", "north", "north-east"),
    *("west", "middle", "east"),
    *("south-west", "south", "south-east"),
)


class Board:
    def __init__(self, plan: ArenaMap) -> None:
        self.map, self.squares = plan, list(plan.squares)
        self.zones = range(len(self.squares))
        zone_of = {word: zone for zone, word in enumerate(plan.squares.values())}
        self.well = zone_of[WELL]
        self.starts = [zone_of[word] for word in STARTS if word in zone_of]
        self.chambers = {colour: zone_of[colour] for colour in COLOURS}
        self.colours = {zone: colour for colour, zone in self.chambers.items()}
        self.neighbours = [list(map(self.squares.index, plan.exits(at))) for at in self.squares]
        paths = map(plan.distances_from, self.squares)
        self.distance = [[moves[square] for square in self.squares] for moves in paths]
        self.points = [
            (SIDE * x + a, SIDE * y + b) for x, y in self.squares for a, b in SPOT_OFFSETS
        ]
        self._zone_names = list(map(self._name, self.zones))
        self.unwalled = unwalled_lines(np.array(self.points, np.int32), set(walls_of(plan)))

    def __reduce__(self) -> tuple[Any, ...]:
        return surveyed, (self.map.model_dump_json(),)

    def zone_name(self, zone: int) -> str:
        return self._zone_names[zone]

    def _name(self, zone: int) -> str:
        square = self.squares[zone]
        word = self.map.squares[square]
        if word in COLOURS:
            return f"the {word} chamber"
        return {WELL: "the Light Well", STREET: f"street {square}"}.get(word, f"start {word[1:]}")

    def spot_name(self, spot: int) -> str:
        return f"{self.zone_name(spot // SPOTS)}, {SPOT_NAMES[spot % SPOTS]}"

    def stands_between(self, spot: int, start: int, end: int) -> bool:
        """Whether a token on the spot blocks the line between two others."""
        (x, y), (left, top), (right, bottom) = (self.points[each] for each in (spot, start, end))
        across, down = right - left, bottom - top
        length_squared = across**2 + down**2
        along = (x - left) * across + (y - top) * down
        aside = (x - left) * down - (y - top) * across
        return 0 < along < length_squared and aside**2 <= TOKEN_RADIUS**2 * length_squared


@functools.lru_cache(maxsize=8)
def surveyed(map_json: str) -> Board:
    return Board(ArenaMap.model_validate_json(map_json))


def spots_of(zone: int) -> range:
    return range(zone * SPOTS, (zone + 1) * SPOTS)


def middle_of(zone: int) -> int:
    return zone * SPOTS + MIDDLE


def walls_of(plan: ArenaMap) -> Iterator[tuple[Point, Point]]:
    for square in plan.squares:
        for other in beside(square):
            if not plan.connects(square, other):
                yield border(square, other, 0, SIDE)
            elif plan.has_door(square, other):
                yield border(square, other, 0, DOOR[0])
                yield border(square, other, DOOR[1], SIDE)


def border(one: Square, other: Square, start: int, end: int) -> tuple[Point, Point]:
    """A stretch of the side that two squares share."""
    x, y = SIDE * max(one[0], other[0]), SIDE * max(one[1], other[1])
    if one[0] == other[0]:
        return (x + start, y), (x + end, y)
    return (x, y + start), (x, y + end)


def unwalled_lines(points: NDArray[np.int32], walls: set[tuple[Point, Point]]) -> NDArray[np.bool_]:
    """For each pair of spots, whether the line between them touches no wall."""
    clear = np.ones((len(points), len(points)), bool)
    for first, last in walls:
        to_first, to_last = first - points, last - points
        side = np.sign(to_first[:, 0] * to_last[:, 1] - to_first[:, 1] * to_last[:, 0])
        near, far = np.flatnonzero(side > 0), np.flatnonzero(side < 0)  # no spot is in line with it
        touches = turn(to_first[near], to_first[far]) * turn(to_last[near], to_last[far]) <= 0
        clear[np.ix_(near, far)] &= ~touches
    return clear & clear.T


def turn(these: NDArray[np.int32], those: NDArray[np.int32]) -> Any:
    """Given the steps from spots to one point: on which side of each pair's line the point is."""
    return np.sign(np.outer(these[:, 0], those[:, 1]) - np.outer(these[:, 1], those[:, 0]))
