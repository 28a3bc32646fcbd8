"""A floor plan as rows of characters, several to a cell."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from coven_rl.envs.core.scene import Area, FloorPlan, Passage, Point
from coven_rl.envs.core.terrain import OPEN, WALL, Terrain

Grid = list[list[str]]
WAY = ":"
DIGITS = 6  # to which points are compared


def put(grid: Grid, left: int, row: int, characters: str) -> None:
    """Whatever falls off the board is dropped."""
    for column, character in enumerate(characters, start=left):
        if 0 <= row < len(grid) and 0 <= column < len(grid[row]):
            grid[row][column] = character


def rooms(plan: FloorPlan, terrain: Terrain, width: int, crowded: Iterable[Point]) -> Grid:
    """The areas that hold a `crowded` point have no room for their labels."""
    full = {plan.area_at(*point) for point in crowded}
    areas = [replace(area, label="") if area in full else area for area in plan.areas]
    spare = not plan.spots  # for the last borders
    grid = [[" "] * (terrain.width * width + spare) for _ in range(terrain.height + spare)]
    for area in areas:
        (put_spots if plan.spots else put_border)(grid, area, width)
        room = area.width * width - spare
        label = fitted(area.label, room)
        put(grid, area.x * width + spare + (room - len(label)) // 2, last_row(area), label)
    (put_ways if plan.spots else put_doors)(grid, plan, width)
    return grid


def fitted(label: str, room: int) -> str:
    """What stands before a colon is dropped first, and a closing number last."""
    if len(label) <= room:
        return label
    name, _, number = label.rpartition(" ")
    if number.isdigit():
        return f"{name[: max(room - len(number) - 1, 0)]} {number}"
    return label.rpartition(": ")[2][:room]


def on_labels(plan: FloorPlan, points: Iterable[Point]) -> Iterator[Point]:
    return (at for at in points if (area := plan.area_at(*at)) and int(at[1]) == last_row(area))


def last_row(area: Area) -> int:
    return area.y + area.height - 1


def put_spots(grid: Grid, area: Area, width: int) -> None:
    for row in range(area.y, area.y + area.height - bool(area.label)):
        put(grid, area.x * width, row, f"{OPEN:^{width}}" * area.width)


def put_border(grid: Grid, area: Area, width: int) -> None:
    left, right = area.x * width, (area.x + area.width) * width
    for row in range(area.y, area.y + area.height + 1):
        is_rule = row in (area.y, area.y + area.height)
        for column in range(left, right + 1) if is_rule else (left, right):
            line = "+" if is_rule and column in (left, right) else "-" if is_rule else "|"
            grid[row][column] = line if grid[row][column] in (" ", line) else "+"


def cells_along(start: Point, end: Point) -> Iterator[tuple[int, int]]:
    """Those whose centres lie on a wall."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    return itertools.product(centres_in(left, right), centres_in(top, bottom))


def centres_in(least: float, most: float) -> range:
    return range(math.ceil(least - 0.5), math.floor(most - 0.5) + 1)


def put_ways(grid: Grid, plan: FloorPlan, width: int) -> None:
    """Between areas of spots, walls and passages have cells of their own."""
    for column, row in itertools.chain(*itertools.starmap(cells_along, plan.walls)):
        put(grid, column * width, row, WALL * width)
    for passage in plan.passages:
        x, y = middle_of(passage.start, passage.end)
        put(grid, int(x) * width, int(y), f"{arrow_of(passage) or WAY:^{width}}")


def put_doors(grid: Grid, plan: FloorPlan, width: int) -> None:
    """Between areas that share a border, a passage is a gap in it, unless a wall bars it."""
    barred = {middle_of(*wall) for wall in plan.walls}
    for passage in plan.passages:
        x, y = middle_of(passage.start, passage.end)
        glyph = WALL if (x, y) in barred else arrow_of(passage) or " "
        if is_across(passage):
            put(grid, round(x * width), int(y), glyph)
        else:
            put(grid, round((x - 0.5) * width) + 1, round(y), glyph * width)


def middle_of(start: Point, end: Point) -> Point:
    return round((start[0] + end[0]) / 2, DIGITS), round((start[1] + end[1]) / 2, DIGITS)


def is_across(passage: Passage) -> bool:
    (x, y), (to_x, to_y) = passage.start, passage.end
    return abs(to_x - x) > abs(to_y - y)


def arrow_of(passage: Passage) -> str:
    """Empty if it goes both ways."""
    (x, y), (to_x, to_y) = passage.start, passage.end
    arrow = (">" if to_x > x else "<") if is_across(passage) else ("v" if to_y > y else "^")
    return arrow * passage.one_way
