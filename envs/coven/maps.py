"""Coven's battlefields: named, from a file, or generated to be fair to both sides."""

import functools
from pathlib import Path

import numpy as np

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import shipped_files
from coven_rl.envs.core.seeds import Draws, draws, pick
from coven_rl.envs.core.terrain import (
    AREA,
    COVER,
    MEANINGS,
    OPEN,
    WALL,
    Terrain,
    check_size,
    is_connected,
)
from coven_rl.envs.coven.house_rules import DATA
from coven_rl.envs.coven.sheet import CoreRules

SYMBOLS = {symbol: meaning for symbol, meaning in MEANINGS.items() if symbol != AREA}
MAPS_REMEMBERED = 64
STANDARD_AREA = 24 * 24
PLACING_TRIES = 30
# How many of each piece half a standard board has, and their sizes in inches.
WALLS, WALL_LENGTHS, WALL_RETURNS = (2, 3), (3, 4, 5), (0, 0, 1, 2)
PLATFORMS, PLATFORM_SIDES, PLATFORM_HEIGHTS = (0, 1, 1, 2), (2, 3, 3, 4), "112"
COVERS, COVER_LENGTHS = (3, 4, 5), (2, 3)

Cells = set[tuple[int, int]]


def named_maps() -> dict[str, Path]:
    return shipped_files(DATA / "maps")


def check_board(terrain: Terrain, rules: CoreRules) -> None:
    check_size(terrain, rules.board_width, rules.board_height)
    if not is_connected(terrain):
        raise InputError("walls cut off part of the map. Fill it in, or leave a way through.")


def check_playable(terrain: Terrain, rules: CoreRules) -> None:
    check_board(terrain, rules)
    width, height, depth = rules.board_width, rules.board_height, rules.deployment_depth
    ground = ~terrain.cells_with(WALL).reshape(height, width)
    for turned in (ground, ground.T) if width == height else (ground,):
        middle = len(turned) // 2
        if min(turned[:depth].sum(), turned[-depth:].sum()) < rules.most_models:
            raise InputError(f"each deployment zone needs room for {rules.most_models} models.")
        if not turned[middle - 1 : middle + 1].any():
            raise InputError("walls fill a centreline, so the Relic has nowhere to stand.")
    if not all(any(ground[y, x] for x, y in cells) for cells in altar_sites(width, height)):
        raise InputError("a wall covers the centre of a quarter, where an Altar stands.")


def altar_spots(width: int, height: int) -> list[tuple[int, int]]:
    """The centre of each quarter, in half inches, row by row."""
    return [(x * width // 2, y * height // 2) for y in (1, 3) for x in (1, 3)]


def altar_sites(width: int, height: int) -> list[Cells]:
    return list(map(site_of, altar_spots(width, height)))


def site_of(spot: tuple[int, int]) -> Cells:
    """The cells under a marker."""
    return {((spot[0] - left) // 2, (spot[1] - up) // 2) for left in (0, 1) for up in (0, 1)}


@functools.lru_cache(MAPS_REMEMBERED)
def generate(
    seed: int, split: str, width: int, height: int, markers: tuple[tuple[int, int], ...] = ()
) -> Terrain:
    """Pieces come in pairs, half a turn apart. None touch, so none can wall anything off.

    They keep off the `markers`, or else off the Altars.
    """
    rng = draws(seed, f"{split} map")
    symbols = np.full((height, width), OPEN)
    taken = set().union(*map(site_of, markers or altar_spots(width, height)))
    for symbol, shape in draw_pieces(rng, width * height / STANDARD_AREA):
        for _ in range(PLACING_TRIES):
            left, top = pick(rng, range(width)), pick(rng, range(height))
            piece = {(left + x, top + y) for x, y in shape}
            twin = {(width - 1 - x, height - 1 - y) for x, y in piece}
            inside = all(0 < x < width - 1 and 0 < y < height - 1 for x, y in piece)
            if inside and not piece & taken and not surroundings(piece) & twin:
                for x, y in piece | twin:
                    symbols[y, x] = symbol
                taken |= surroundings(piece | twin)
                break
    return Terrain(f"{split} {seed}", tuple(map("".join, symbols.tolist())))


def draw_pieces(rng: Draws, scale: float) -> list[tuple[str, Cells]]:
    pieces = []
    for _ in range(round(pick(rng, PLATFORMS) * scale)):
        shape = block(pick(rng, PLATFORM_SIDES), pick(rng, PLATFORM_SIDES))
        pieces.append((pick(rng, PLATFORM_HEIGHTS), shape))
    for _ in range(round(pick(rng, WALLS) * scale)):
        shape = block(pick(rng, WALL_LENGTHS), 1) | block(1, 1 + pick(rng, WALL_RETURNS))
        pieces.append((WALL, turned_at_random(rng, shape)))
    for _ in range(round(pick(rng, COVERS) * scale)):
        pieces.append((COVER, turned_at_random(rng, block(pick(rng, COVER_LENGTHS), 1))))
    return pieces


def block(width: int, height: int) -> Cells:
    return {(x, y) for x in range(width) for y in range(height)}


def turned_at_random(rng: Draws, shape: Cells) -> Cells:
    for _ in range(pick(rng, range(4))):
        shape = {(-y, x) for x, y in shape}
    return shape


def surroundings(cells: Cells) -> Cells:
    return {
        (x + across, y + down) for x, y in cells for across in (-1, 0, 1) for down in (-1, 0, 1)
    }
