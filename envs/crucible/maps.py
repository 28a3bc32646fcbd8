"""The Crucible's battlefields: from a file, or generated."""

import functools
import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import locate, names_a_file
from coven_rl.envs.core.seeds import Draws, draws, pick
from coven_rl.envs.core.terrain import (
    AREA,
    COVER,
    GENERATED,
    OPEN,
    Terrain,
    check_size,
    is_generated,
    parse_terrain,
    read_terrain,
)
from coven_rl.envs.crucible.sheet import Sheet

SYMBOLS = {OPEN: "open ground", AREA: "large terrain", COVER: "scatter"}
MAPS_REMEMBERED = 64
MOST_PIECES = 16  # of large terrain
PLACING_TRIES = 200
LAYOUT_TRIES = 200
Span = tuple[int, int]


class Box(NamedTuple):
    """The last column and row are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    def is_apart(self, other: "Box", inches: int) -> bool:
        across = max(self.left - other.right, other.left - self.right, 0)
        down = max(self.top - other.bottom, other.top - self.bottom, 0)
        return across * across + down * down >= inches * inches


class Plan(NamedTuple):
    """The numbers of a sheet that maps are generated from."""

    board_width: int
    board_height: int
    large_pieces: Span
    large_sides: Span
    scatter_pieces: Span
    scatter_lengths: Span
    terrain_spacing: int


def plan_of(sheet: Sheet) -> Plan:
    return Plan(*(getattr(sheet, name) for name in Plan._fields))


def load_map(source: object, sheet: Sheet) -> Terrain | None:
    """`None` stands for generated maps."""
    if is_generated(source):
        generate(0, "train", plan_of(sheet))  # terrain that cannot fit is refused before any game
        return None
    if not names_a_file(source):
        raise InputError(f'unknown map {source!r}. Give a TOML file, or "{GENERATED}".')
    path = locate("map", source, {})
    terrain = read_terrain(path, SYMBOLS)
    with located(path):
        return playable(terrain, sheet)


def map_of(name: str, rows: list[str], sheet: Sheet) -> Terrain:
    return playable(parse_terrain(name, "\n".join(rows), SYMBOLS), sheet)


def playable(terrain: Terrain, sheet: Sheet) -> Terrain:
    check_size(terrain, sheet.board_width, sheet.board_height)
    if (count := len(large_pieces(terrain))) > MOST_PIECES:
        raise InputError(f"a map has at most {MOST_PIECES} large pieces; this has {count}.")
    return terrain


def large_pieces(terrain: Terrain) -> list[Box]:
    """Each is a rectangle, which makes sight quick to work out with no table."""
    pieces: list[Box] = []
    for y, row in enumerate(terrain.rows):
        for run in re.finditer(f"{AREA}+", row):
            left, right = run.span()
            above = [p for p in pieces if p.bottom >= y and p.left < right and left < p.right]
            if not above:
                pieces.append(Box(left, y, right, y + 1))
            elif (above[0].left, above[0].right) == (left, right):
                pieces[pieces.index(above[0])] = above[0]._replace(bottom=y + 1)
            else:
                raise InputError(f"the large terrain in map row {y + 1} is not a rectangle.")
    return pieces


@functools.lru_cache(MAPS_REMEMBERED)
def generate(seed: int, split: str, plan: Plan) -> Terrain:
    """It need not be symmetrical: the roll-off trades the choice of edge for an objective."""
    rng = draws(seed, f"{split} map")
    symbols = np.full((plan.board_height, plan.board_width), ord(OPEN), np.uint8)
    for symbol, box in lay_out(rng, plan):
        symbols[box.top : box.bottom, box.left : box.right] = ord(symbol)
    return Terrain(f"{split} {seed}", tuple(row.tobytes().decode() for row in symbols))


def lay_out(rng: Draws, plan: Plan) -> list[tuple[str, Box]]:
    """On a crowded board, a piece that finds no room has all of them drawn again."""
    for _ in range(LAYOUT_TRIES):
        placed: dict[Box, str] = {}
        for symbol, width, height in draw_pieces(rng, plan):
            if not (box := room_for(rng, plan, width, height, placed)):
                break
            placed[box] = symbol
        else:
            return [(symbol, box) for box, symbol in placed.items()]
    raise InputError("the terrain does not fit on the board: ask for fewer or smaller pieces.")


def draw_pieces(rng: Draws, plan: Plan) -> list[tuple[str, int, int]]:
    def between(span: Span) -> int:
        return pick(rng, range(span[0], span[1] + 1))

    pieces = [
        (AREA, between(plan.large_sides), between(plan.large_sides))
        for _ in range(between(plan.large_pieces))
    ]
    for _ in range(between(plan.scatter_pieces)):
        length = between(plan.scatter_lengths)
        pieces.append((COVER, *pick(rng, [(length, 1), (1, length)])))
    return pieces


def room_for(
    rng: Draws, plan: Plan, width: int, height: int, placed: Collection[Box]
) -> Box | None:
    for _ in range(PLACING_TRIES):
        left = pick(rng, range(1, plan.board_width - width))
        top = pick(rng, range(1, plan.board_height - height))
        box = Box(left, top, left + width, top + height)
        if all(box.is_apart(other, plan.terrain_spacing) for other in placed):
            return box
    return None
