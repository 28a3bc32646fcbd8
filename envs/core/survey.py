"""Tabling sight, cover and paths between every two cells of a map.

A line of a given slope crosses the same neighbours wherever it starts. So each slope is traced
from all starting cells at once, in loops over whole rows that LLVM vectorises.
"""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.board import (
    COVER_HERE,
    COVER_THERE,
    EDGES,
    FAR,
    SIGHT,
    UNREACHABLE,
    WALLED,
    Board,
    obscures,
)
from coven_rl.envs.core.jit import byte, entry, kernel, short, widen
from coven_rl.envs.core.terrain import COVER, WALL, Terrain

Shorts = NDArray[np.int16]
TICKS = 64  # to the inch: enough to tell every whole distance from the next longer one
BLOCKED = UNREACHABLE * TICKS  # twice this still fits in 16 bits
EYE_HEIGHT = 1


class Lines(NamedTuple):
    """Lines of one slope, indexed by the cell they start from."""

    walled: Shorts
    hidden: Shorts
    climb: Shorts
    cover: Shorts


def survey(terrain: Terrain, boards: NDArray[Any], cover_range: int) -> None:
    """Fill in one `Board` record. Terrain within `cover_range` of a model can obscure it."""
    board = boards[0]
    board.width, board.height = terrain.width, terrain.height
    board.wall[:], board.cover[:] = terrain.cells_with(WALL), terrain.cells_with(COVER)
    board.floor[:] = terrain.floors()
    board.row[:], board.column[:] = np.divmod(np.arange(len(board.wall)), terrain.width)
    board.from_view[:] = views(terrain.width, terrain.height)
    board.to_view[:] = np.argsort(board.from_view)
    fill_tables(boards, cover_range, waypoints(terrain))


@functools.cache
def views(width: int, height: int) -> NDArray[np.int64]:
    """Only a square board can be viewed from its sides."""
    cells = np.arange(width * height).reshape(height, width)
    turns = range(EDGES) if width == height else [0, 0, 2, 2]
    return np.stack([np.rot90(cells, turn).ravel() for turn in turns])


def waypoints(terrain: Terrain) -> NDArray[np.int64]:
    """Where a shortest path may bend: diagonally off a corner of a wall or platform."""
    wall = terrain.cells_with(WALL)
    level = np.where(wall, UNREACHABLE, terrain.floors()).reshape(terrain.height, terrain.width)
    padded = np.pad(level, 1, mode="edge")
    before, same, after = slice(0, -2), slice(1, -1), slice(2, None)
    corner = np.zeros(level.shape, bool)
    for rows in (before, after):
        for columns in (before, after):
            diagonal = padded[rows, columns]
            corner |= (diagonal != padded[rows, same]) & (diagonal != padded[same, columns])
    return np.flatnonzero(corner.ravel() & ~wall)


@entry
def fill_tables(boards: NDArray[Any], cover_range: int, bends: NDArray[np.int64]) -> None:
    board = boards[0]
    cells = len(board.wall)
    ticks = np.empty((cells, cells), np.int16)
    work = np.empty((4, cells), np.int16)
    lines = Lines(work[0], work[1], work[2], work[3])
    for down in range(board.height):
        for across in range(1 - board.width if down else 0, board.width):
            trace(board, lines, across, down, cover_range)
            record(board, lines, ticks, across, down)
    find_paths(board, ticks, bends)


@kernel
def trace(board: Any, lines: Lines, across: int, down: int, cover_range: int) -> None:
    """Visit the cells that a line touches, in order from its start."""
    first, end = max(-across, 0), len(board.wall) - down * board.width - max(across, 0)
    far = down * board.width + across
    for start in range(len(board.wall)):
        lines.walled[start] = lines.hidden[start] = lines.climb[start] = lines.cover[start] = 0
    length_squared = across * across + down * down
    walked = first
    for y in range(down + 1):
        for run in range(abs(across) + 1):
            x = run if across > 0 else -run
            clearance = 2 * abs(across * y - down * x) - abs(across) - down
            if clearance > 0:
                continue
            crossed = first + y * board.width + x
            add_walls(lines.walled[first:end], board.wall[crossed:])
            here, there = board.floor[first:], board.floor[first + far :]
            along = across * x + down * y
            if clearance < 0:  # through the cell, not just past its corner
                floor = board.floor[crossed:]
                add_climb(lines.climb[first:end], board.floor[walked:], floor)
                add_rise(lines.hidden[first:end], here, there, floor, along, length_squared)
                walked = crossed
            cover, piece, floor = (
                lines.cover[first:end],
                board.cover[crossed:],
                board.floor[crossed:],
            )
            room_there = (cover_range + 1) ** 2 - (across - x) ** 2 - (down - y) ** 2
            if room_there >= 0 and obscures(across, down, x, y):
                add_cover(cover, there, piece, floor, room_there, COVER_THERE)
            room_here = (cover_range + 1) ** 2 - x * x - y * y
            if room_here >= 0 and obscures(across, down, across - x, down - y):
                add_cover(cover, here, piece, floor, room_here, COVER_HERE)


@kernel
def add_walls(walled: Shorts, wall: Shorts) -> None:
    for start in range(len(walled)):
        walled[start] |= wall[start]


@kernel
def add_climb(climb: Shorts, last_floor: Shorts, floor: Shorts) -> None:
    for start in range(len(climb)):
        climb[start] += abs(short(short(floor[start]) - short(last_floor[start])))


@kernel
def add_rise(
    hidden: Shorts, here: Shorts, there: Shorts, floor: Shorts, along: int, length_squared: int
) -> None:
    """A platform hides what is behind it if it reaches the line between the two models' eyes."""
    for start in range(len(hidden)):
        line = widen(here[start]) * (length_squared - along) + widen(there[start]) * along
        hidden[start] |= short((widen(floor[start]) - EYE_HEIGHT) * length_squared) >= short(line)


@kernel
def add_cover(
    cover: Shorts, own_floor: Shorts, low_cover: Shorts, floor: Shorts, room: int, bit: int
) -> None:
    """Low cover obscures a model, and so does a platform that rises above its floor.

    `room` is the square of how far below the model the low cover can be and still be in range.
    """
    for start in range(len(cover)):
        below = short(own_floor[start])
        beside_cover = (low_cover[start] != 0) & (short(below * below) <= short(room))
        cover[start] |= short(bit) * (beside_cover | (floor[start] > own_floor[start]))


@kernel
def record(board: Board, lines: Lines, ticks: Shorts, across: int, down: int) -> None:
    """Enter the lines of one slope in the tables, in both directions."""
    flat_squared = across * across + down * down
    length = math.ceil(math.sqrt(flat_squared) * TICKS)
    flat_gap = gap_for(flat_squared)
    for y in range(board.height - down):
        for x in range(max(-across, 0), board.width - max(across, 0)):
            here = y * board.width + x
            there = here + down * board.width + across
            up = widen(board.floor[there]) - widen(board.floor[here])
            link = gap_for(flat_squared + up * up) if up else flat_gap
            link |= 0 if lines.hidden[here] else SIGHT
            cost = min(length + widen(lines.climb[here]) * TICKS, BLOCKED)
            cover = widen(lines.cover[here])
            if lines.walled[here]:
                link, cost, cover = WALLED, BLOCKED, 0
            board.links[here][there] = link | cover
            board.links[there][here] = link | (cover << 1 & COVER_HERE) | (cover >> 1 & COVER_THERE)
            ticks[here, there] = ticks[there, here] = cost


@kernel
def gap_for(centres_squared: int) -> int:
    return min(max(math.ceil(math.sqrt(centres_squared)) - 1, 0), FAR)


@kernel
def find_paths(board: Board, ticks: Shorts, bends: NDArray[np.int64]) -> None:
    """Floyd-Warshall over the bends first; then each cell needs one pass over those it sees."""
    for via in bends:
        for bend in bends:
            if bend != via:
                shorten(ticks[bend], ticks[via], widen(ticks[bend, via]))
    for cell in range(len(board.wall)):
        costs, inches = ticks[cell], board.paths[cell]
        for via in bends:
            if via != cell and board.links[cell][via] != WALLED:
                shorten(costs, ticks[via], widen(costs[via]))
        for there in range(len(inches)):
            inches[there] = byte(short(costs[there] + TICKS - 1) // TICKS)


@kernel
def shorten(costs: Shorts, onward: Shorts, so_far: int) -> None:
    for there in range(len(costs)):
        costs[there] = min(costs[there], short(so_far + onward[there]))
