"""The co-operative map as a floor plan, and where pieces stand within its zones."""

import functools
from collections.abc import Iterator, Sequence

from coven_rl.envs.core.scene import Area, FloorPlan, Passage, Point
from coven_rl.envs.unseen.coop.board import Board, Doors
from coven_rl.envs.unseen.coop.pieces import SINS

# In cells.
GAP, DOOR_WIDTH = 0.4, 1.3
INSET, LABEL_HEIGHT = 0.7, 0.6  # from a zone's sides to the centres of pieces; and below those
PITCH_ACROSS, PITCH_DOWN = 1.0, 1.3  # between pieces, unless they are crowded
DIGITS = 2


@functools.lru_cache(maxsize=64)
def floor_of(board: Board, shut: Doors) -> FloorPlan:
    areas = tuple(area_of(board, zone) for zone in board.zones)
    if (barred := board.doors_into([board.pit])) <= shut:  # nobody is there to walk out
        shut |= {(pit, gate) for gate, pit in barred}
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


def places(floor: FloorPlan, wielders: Sequence[int], others: Sequence[int]) -> list[Point]:
    """Where each piece stands, given its zone. The wielders' places come first."""
    zones, found = [*wielders, *others], dict[int, Point]()
    for zone in set(zones):
        here = [piece for piece, each in enumerate(zones) if each == zone]
        count = wielders.count(zone)
        found.update(arranged(floor.areas[zone], here[count:], here[:count]))
    return [found[piece] for piece in range(len(zones))]


def arranged(area: Area, upper: list[int], lower: list[int]) -> Iterator[tuple[int, Point]]:
    """In two centred rows or, if either would not fit, in as many as are needed."""
    rows, everyone = [upper, lower], upper + lower
    if max(map(len, rows)) > area.width:
        rows = [everyone[at : at + area.width] for at in range(0, len(everyone), area.width)]
    (left, top), (right, bottom) = area.bounds(-INSET)
    for row, y in zip(rows, spread(top, bottom - LABEL_HEIGHT, len(rows), PITCH_DOWN), strict=True):
        for piece, x in zip(row, spread(left, right, len(row), PITCH_ACROSS), strict=True):
            yield piece, (x, y)


def spread(least: float, most: float, count: int, pitch: float) -> list[float]:
    """About the middle of a stretch, and closer than `pitch` if need be."""
    pitch = min(pitch, (most - least) / max(count - 1, 1))
    first = (least + most - pitch * (count - 1)) / 2
    return [round(first + pitch * each, DIGITS) for each in range(count)]
