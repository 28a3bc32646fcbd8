"""Tabling sight, cover and paths between every two cells of a map.

A line of a given slope crosses the same neighbours wherever it starts. So each slope is traced
once, and every piece of terrain then marks the lines of that slope which would meet it.
"""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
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
from coven_rl.envs.core.jit import byte, entry, kernel, short, unsigned, widen
from coven_rl.envs.core.terrain import COVER, WALL, Terrain

Shorts = NDArray[np.int16]
Cells = NDArray[np.int64]
TICKS = 64  # to the inch: enough to tell every whole distance from the next longer one
BLOCKED = UNREACHABLE * TICKS  # twice this still fits in 16 bits
EYE_HEIGHT = 1


class Pieces(NamedTuple):
    walls: Cells
    platforms: Cells
    covers: Cells


class Lines(NamedTuple):
    """The lines of one slope, indexed by the cell they start from."""

    across: int
    down: int
    walled: Shorts
    hidden: Shorts
    ascent: Shorts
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
    pieces = Pieces(*map(np.flatnonzero, (board.wall, board.floor, board.cover)))
    fill_tables(boards, pieces, cover_range, waypoints(terrain))


@functools.cache
def views(width: int, height: int) -> NDArray[np.int64]:
    """Only a square board can be viewed from its sides."""
    cells = np.arange(width * height).reshape(height, width)
    turns = range(EDGES) if width == height else [0, 0, 2, 2]
    return np.stack([np.rot90(cells, turn).ravel() for turn in turns])


def waypoints(terrain: Terrain) -> Cells:
    """Where a path may bend: on cells that touch a wall, or a floor of another height."""
    wall = terrain.cells_with(WALL)
    level = np.where(wall, UNREACHABLE, terrain.floors()).reshape(terrain.height, terrain.width)
    around = sliding_window_view(np.pad(level, 1, mode="edge"), (3, 3))
    return np.flatnonzero((around != level[..., None, None]).any(axis=(2, 3)).ravel() & ~wall)


@entry
def fill_tables(boards: NDArray[Any], pieces: Pieces, cover_range: int, bends: Cells) -> None:
    board = boards[0]
    cells = len(board.wall)
    ticks = np.empty((cells, cells), np.int16)
    # Lines that start north of the board mark the spare half of a row, by a negative index.
    marks = np.empty((4, 2 * cells + board.width), np.int16)
    for down in range(board.height):
        for across in range(1 - board.width if down else 0, board.width):
            marks[:] = 0
            lines = Lines(across, down, marks[0], marks[1], marks[2], marks[3])
            trace(board, pieces, lines, cover_range)
            record(board, lines, ticks)
    find_paths(board, ticks, bends)


@kernel
def trace(board: Board, pieces: Pieces, lines: Lines, cover_range: int) -> None:
    """Visit the cells that a line touches, in order from its start."""
    across, down, last_step = lines.across, lines.down, 0
    for y in range(down + 1):
        for run in runs_touched(abs(across), down, y):
            x = run if across > 0 else -run
            clearance = 2 * abs(across * y - down * x) - abs(across) - down
            step = y * board.width + x
            for wall in pieces.walls:
                lines.walled[wall - step] = True
            if clearance < 0:  # through the cell, not just past its corner
                mark_platforms(board, pieces, lines, step, last_step, across * x + down * y)
                last_step = step
            if obscures(across, down, x, y):
                room = (cover_range + 1) ** 2 - (across - x) ** 2 - (down - y) ** 2
                mark_cover(board, pieces, lines, step, room, COVER_THERE)
            if obscures(across, down, across - x, down - y):
                room = (cover_range + 1) ** 2 - x * x - y * y
                mark_cover(board, pieces, lines, step, room, COVER_HERE)


@kernel
def runs_touched(across: int, down: int, y: int) -> range:
    """How far across a line is in one row: wherever its clearance is not above zero."""
    if down == 0:
        return range(across + 1)
    middle, reach = 2 * across * y, across + down
    first, last = -((reach - middle) // (2 * down)), (middle + reach) // (2 * down)
    return range(max(first, 0), min(last, across) + 1)


@kernel
def mark_platforms(
    board: Board, pieces: Pieces, lines: Lines, step: int, last_step: int, along: int
) -> None:
    """A platform hides what is behind it if it reaches the line between the two models' eyes."""
    far, length_squared = lines.down * board.width + lines.across, lines.across**2 + lines.down**2
    floor, hidden, ascent = board.floor, lines.hidden, lines.ascent
    for platform in pieces.platforms:
        start = platform - step
        if start >= 0 and start + far < len(floor):
            top, before = floor[unsigned(platform)], floor[unsigned(start + last_step)]
            here, there = widen(floor[unsigned(start)]), widen(floor[unsigned(start + far)])
            eyes = (here + EYE_HEIGHT) * length_squared + (there - here) * along
            hidden[unsigned(start)] |= widen(top) * length_squared >= eyes
            ascent[unsigned(start)] += max(widen(top) - widen(before), 0)


@kernel
def mark_cover(board: Board, pieces: Pieces, lines: Lines, step: int, room: int, end: int) -> None:
    """Low cover obscures the model at one `end`, and so does a platform above its floor.

    `room` is the square of how far below the model low cover can be, and still be in range.
    """
    if room < 0:
        return
    to_model = (lines.down * board.width + lines.across if end == COVER_THERE else 0) - step
    for piece in pieces.covers:
        if 0 <= piece + to_model < len(board.floor):
            in_range = widen(board.floor[piece + to_model]) ** 2 <= room
            lines.cover[piece - step] |= end * in_range
    for piece in pieces.platforms:
        if 0 <= piece + to_model < len(board.floor):
            lines.cover[piece - step] |= end * (board.floor[piece] > board.floor[piece + to_model])


@kernel
def record(board: Board, lines: Lines, ticks: Shorts) -> None:
    """Enter the lines of one slope in the tables, in both directions."""
    across, down, width = lines.across, lines.down, board.width
    flat_squared = across * across + down * down
    length, flat_gap = math.ceil(math.sqrt(flat_squared) * TICKS), gap_for(flat_squared)
    floor, links = board.floor, board.links
    for y in range(board.height - down):
        for start in range(y * width + max(-across, 0), (y + 1) * width - max(across, 0)):
            here, there = unsigned(start), unsigned(start + down * width + across)
            up = widen(floor[there]) - widen(floor[here])
            climb = 2 * widen(lines.ascent[here]) - up
            link = gap_for(flat_squared + up * up) if up else flat_gap
            link |= 0 if lines.hidden[here] else SIGHT
            cost, cover = min(length + climb * TICKS, BLOCKED), widen(lines.cover[here])
            if lines.walled[here]:
                link, cost, cover = WALLED, BLOCKED, 0
            links[here][there] = link | cover
            links[there][here] = link | (cover << 1 & COVER_HERE) | (cover >> 1 & COVER_THERE)
            ticks[here, there] = ticks[there, here] = cost


@kernel
def gap_for(centres_squared: int) -> int:
    return min(max(math.ceil(math.sqrt(centres_squared)) - 1, 0), FAR)


@kernel
def find_paths(board: Board, ticks: Shorts, bends: Cells) -> None:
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
