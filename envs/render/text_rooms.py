"""A floor plan as rows of characters, several to a cell."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from coven_rl.envs.core.scene import Area, FloorPlan, Passage, Point
from coven_rl.envs.core.terrain import OPEN, WALL, Terrain

Grid = list[list[str]]
WAY = ":"
ARROWS = {(1, 0): ">", (-1, 0): "<", (0, 1): "v", (0, -1): "^"}


def put(grid: Grid, left: int, row: int, characters: str) -> None:
    """Whatever falls off the board is dropped."""
    for column, character in enumerate(characters, start=left):
        if 0 <= row < len(grid) and 0 <= column < len(grid[row]):
            grid[row][column] = character


def rooms(plan: FloorPlan, terrain: Terrain, width: int, marks: Iterable[Point]) -> Grid:
    """An area that is to be marked has no room for its label."""
    marked = {plan.area_at(*point) for point in marks}
    areas = [replace(area, label="") if area in marked else area for area in plan.areas]
    spare = not plan.spots  # for the last borders
    grid = [[" "] * (terrain.width * width + spare) for _ in range(terrain.height + spare)]
    for area in areas:
        (put_spots if plan.spots else put_border)(grid, area, width)
    for column, row in itertools.chain(*itertools.starmap(cells_along, plan.walls)):
        put(grid, column * width, row, WALL * width)
    for area in areas:
        room = area.width * width - spare
        label = area.label[:room]
        put(grid, area.x * width + spare + (room - len(label)) // 2, last_row(area), label)
    for passage in plan.passages:
        put_passage(grid, passage, width, plan.spots)
    return grid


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


def put_passage(grid: Grid, passage: Passage, width: int, spots: bool) -> None:
    (x, y), (to_x, to_y) = passage.start, passage.end
    across = abs(to_x - x) > abs(to_y - y)
    heading = (1 if to_x > x else -1, 0) if across else (0, 1 if to_y > y else -1)
    glyph = ARROWS[heading] if passage.one_way else WAY if spots else " "
    x, y = (x + to_x) / 2, (y + to_y) / 2
    if spots:
        put(grid, int(x) * width, int(y), f"{glyph:^{width}}")
    elif across:
        put(grid, round(x * width), int(y), glyph)
    else:
        put(grid, round((x - 0.5) * width) + 1, round(y), glyph * width)
