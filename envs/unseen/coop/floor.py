"""The co-operative map as a floor plan, and where pieces stand within its zones."""

import functools
import itertools
from collections.abc import Iterator

from coven_rl.envs.core.scene import Area, FloorPlan, Passage, Point
from coven_rl.envs.unseen.coop.board import Board, Doors
from coven_rl.envs.unseen.coop.pieces import SINS

GAP, DOOR_WIDTH = 0.4, 1.3  # cells


@functools.lru_cache(maxsize=64)
def floor_of(board: Board, shut: Doors) -> FloorPlan:
    areas = tuple(area_of(board, zone) for zone in board.zones)
    passages, bars = [], []
    for one, other in sorted(board.doors):
        ends, is_open = crossing(areas[one], areas[other]), (one, other) not in shut
        if is_open and (other, one) in shut:
            passages.append(Passage(*ends, DOOR_WIDTH, one_way=True))
        elif one < other and is_open == ((other, one) not in shut):
            passages.append(Passage(*ends, DOOR_WIDTH))
            bars += [] if is_open else [bar_across(*ends)]
    return FloorPlan(areas, tuple(passages), tuple(bars), spots=False, margin=-GAP / 2)


def area_of(board: Board, zone: int) -> Area:
    name = board.names[zone]
    plot = board.file.zones[name]
    if colour := board.colour_of.get(zone):
        label = f"{colour.capitalize()}: {SINS[colour]}"
        return Area(name, *plot.at, *plot.size, label, colour, dark=True)
    building = board.building_of.get(zone)
    tint = building.colour if building else ""
    return Area(name, *plot.at, *plot.size, name, tint, dark=zone == board.pit)


def crossing(one: Area, other: Area) -> tuple[Point, Point]:
    """Straight across the middle of the sides that face each other, if any do."""
    (left, top), (right, bottom) = one.bounds(0)
    (far_left, far_top), (far_right, far_bottom) = other.bounds(0)
    xs, ys = span((left, right), (far_left, far_right)), span((top, bottom), (far_top, far_bottom))
    return (xs[0], ys[0]), (xs[1], ys[1])


def span(one: tuple[float, float], other: tuple[float, float]) -> tuple[float, float]:
    """Along one axis: from just inside one stretch to just inside the other."""
    if one[1] <= other[0]:
        return one[1] - GAP, other[0] + GAP
    if other[1] <= one[0]:
        return one[0] + GAP, other[1] - GAP
    middle = (max(one[0], other[0]) + min(one[1], other[1])) / 2
    return middle, middle


def bar_across(start: Point, end: Point) -> tuple[Point, Point]:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    across, down = (0.0, DOOR_WIDTH / 2) if start[1] == end[1] else (DOOR_WIDTH / 2, 0.0)
    return (x - across, y - down), (x + across, y + down)


class Standing:
    """Hands out cells: to wielders from the middle of a zone down, and to the rest upwards."""

    def __init__(self, floor: FloorPlan) -> None:
        self.areas, self.taken = floor.areas, set[Point]()

    def room_in(self, zone: int, is_wielder: bool = False) -> Point:
        """In a zone that is full, pieces share its last cell."""
        cells = list(cells_of(self.areas[zone], is_wielder))
        point = next((cell for cell in cells if cell not in self.taken), cells[-1])
        self.taken.add(point)
        return point


def cells_of(area: Area, is_wielder: bool) -> Iterator[Point]:
    """The first column comes last, for in text it bears the border."""
    middle = area.height // 2
    below, above = range(middle, area.height), range(middle - 1, -1, -1)
    rows = [*below, *above] if is_wielder else [*above, *reversed(below)]
    for row, column in itertools.product(rows, [*range(1, area.width), 0]):
        yield area.x + column + 0.5, area.y + row + 0.5
