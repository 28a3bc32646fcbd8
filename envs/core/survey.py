"""Tabling sight, cover and paths between every two cells of a map.

A line of a given slope crosses the same neighbours wherever it starts. So each slope is traced
once, and every piece of terrain then marks the lines of that slope which would meet it.

A map that half a turn leaves as it was, like every generated one, is `halved`: the second half of
each table is the first in reverse, so only the first is worked out.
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
    FAR,
    SIGHT,
    UNREACHABLE,
    WALLED,
    Board,
    obscures,
)
from coven_rl.envs.core.grid import rule_off
from coven_rl.envs.core.jit import byte, entry, inlined, kernel, short, unsigned, widen
from coven_rl.envs.core.terrain import COVER, WALL, Terrain

Shorts = NDArray[np.int16]
Cells = NDArray[np.int64]
TICKS = 64  # to the inch: enough to tell every whole distance from the next longer one
BLOCKED = UNREACHABLE * TICKS  # twice this still fits in 16 bits
EYE_HEIGHT = 1


class Kind(NamedTuple):
    """The cells with one kind of piece."""

    cells: Cells
    before: Cells  # how many of them come before each cell of the board, and before its end


class Pieces(NamedTuple):
    walls: Kind
    platforms: Kind
    covers: Kind


class Lines(NamedTuple):
    """The lines of one slope, indexed by the cell they start from."""

    across: int
    down: int
    first: int  # the starts that are wanted lie from here to `end`
    end: int
    walled: Shorts
    hidden: Shorts
    ascent: Shorts
    cover: Shorts


def survey(terrain: Terrain, boards: NDArray[Any], cover_range: int) -> None:
    """Fill in one `Board` record. Terrain within `cover_range` of a model can obscure it."""
    board = boards[0]
    rule_off(board, terrain)
    board.wall[:], board.cover[:] = terrain.cells_with(WALL), terrain.cells_with(COVER)
    board.floor[:] = terrain.floors()
    pieces = Pieces(*map(kind_of, (board.wall, board.floor, board.cover)))
    symbols = "".join(terrain.rows)
    halved = len(symbols) % 2 == 0 and symbols == symbols[::-1]
    fill_tables(boards, pieces, cover_range, waypoints(board), halved)


def kind_of(present: NDArray[np.uint8]) -> Kind:
    (cells,) = present.nonzero()
    return Kind(cells, cells.searchsorted(np.arange(len(present) + 1)))


def waypoints(board: Any) -> Cells:
    """Where a path may bend: on cells that touch a wall, or a floor of another height."""
    level = np.where(board.wall, UNREACHABLE, board.floor)
    uneven = (level[surroundings(board.width, board.height)] != level).any(axis=0)
    return np.flatnonzero(uneven & (board.wall == 0))


@functools.cache
def surroundings(width: int, height: int) -> Cells:
    """A column for each cell, of the nine round it. Those off the board give way to the edge's."""
    cells = np.pad(np.arange(width * height).reshape(height, width), 1, mode="edge")
    return sliding_window_view(cells, (height, width)).reshape(-1, width * height)


@entry
def fill_tables(
    boards: NDArray[Any], pieces: Pieces, cover_range: int, bends: Cells, halved: bool
) -> None:
    board = boards[0]
    cells = len(board.wall)
    rows = cells // 2 if halved else cells
    ticks, marks = np.empty((cells, cells), np.int16), np.empty((4, cells), np.int16)
    for down in range(board.height):
        for across in range(1 - board.width if down else 0, board.width):
            marks[:] = 0
            first, starts = max(-across, 0), cells - down * board.width - across
            end = (starts + 1) // 2 if halved else starts - first
            lines = Lines(across, down, first, end, marks[0], marks[1], marks[2], marks[3])
            trace(board, pieces, lines, cover_range)
            record(board, lines, ticks, rows)
    mirror(ticks, rows)
    find_paths(board, ticks, bends, rows)
    mirror(board.links, rows)
    mirror(board.paths, rows)


@kernel
def trace(board: Board, pieces: Pieces, lines: Lines, cover_range: int) -> None:
    """Visit the cells that a line touches, in order from its start."""
    across, down, last_step = lines.across, lines.down, 0
    for y in range(down + 1):
        for run in runs_touched(abs(across), down, y):
            x = run if across > 0 else -run
            clearance = 2 * abs(across * y - down * x) - abs(across) - down
            step = y * board.width + x
            for wall in met(pieces.walls, lines, step):
                lines.walled[unsigned(pieces.walls.cells[unsigned(wall)] - step)] = True
            if clearance < 0:  # through the cell, not just past its corner
                mark_platforms(board, pieces, lines, step, last_step, across * x + down * y)
                last_step = step
            if obscures(across, down, x, y):
                room = (cover_range + 1) ** 2 - (across - x) ** 2 - (down - y) ** 2
                mark_cover(board, pieces, lines, step, room, COVER_THERE)
            if obscures(across, down, across - x, down - y):
                room = (cover_range + 1) ** 2 - x * x - y * y
                mark_cover(board, pieces, lines, step, room, COVER_HERE)


@inlined
def met(kind: Kind, lines: Lines, step: int) -> range:
    """Which of the pieces are `step` cells on from a wanted start."""
    return range(kind.before[unsigned(lines.first + step)], kind.before[unsigned(lines.end + step)])


@kernel
def runs_touched(across: int, down: int, y: int) -> range:
    """How far across a line is in one row: wherever its clearance is not above zero."""
    if down == 0:
        return range(across + 1)
    middle, reach = 2 * across * y, across + down
    first, last = -((reach - middle) // (2 * down)), (middle + reach) // (2 * down)
    return range(max(first, 0), min(last, across) + 1)


@inlined
def mark_platforms(
    board: Board, pieces: Pieces, lines: Lines, step: int, last_step: int, along: int
) -> None:
    """A platform hides what is behind it if it reaches the line between the two models' eyes."""
    far, length_squared = lines.down * board.width + lines.across, lines.across**2 + lines.down**2
    floor, hidden, ascent = board.floor, lines.hidden, lines.ascent
    for number in met(pieces.platforms, lines, step):
        platform = pieces.platforms.cells[unsigned(number)]
        start = platform - step
        top, before = floor[unsigned(platform)], floor[unsigned(start + last_step)]
        here, there = widen(floor[unsigned(start)]), widen(floor[unsigned(start + far)])
        eyes = (here + EYE_HEIGHT) * length_squared + (there - here) * along
        hidden[unsigned(start)] |= widen(top) * length_squared >= eyes
        ascent[unsigned(start)] += max(widen(top) - widen(before), 0)


@inlined
def mark_cover(board: Board, pieces: Pieces, lines: Lines, step: int, room: int, end: int) -> None:
    """Low cover obscures the model at one `end`, and so does a platform above its floor.

    `room` is the square of how far below the model low cover can be, and still be in range.
    """
    if room < 0:
        return
    to_model = (lines.down * board.width + lines.across if end == COVER_THERE else 0) - step
    for number in met(pieces.covers, lines, step):
        piece = pieces.covers.cells[number]
        in_range = widen(board.floor[piece + to_model]) ** 2 <= room
        lines.cover[piece - step] |= end * in_range
    for number in met(pieces.platforms, lines, step):
        piece = pieces.platforms.cells[number]
        lines.cover[piece - step] |= end * (board.floor[piece] > board.floor[piece + to_model])


@kernel
def record(board: Board, lines: Lines, ticks: Shorts, rows: int) -> None:
    """Enter the lines of one slope in the tables' first `rows`, in both directions."""
    across, down, width = lines.across, lines.down, board.width
    flat_squared = across * across + down * down
    length, flat_gap = math.ceil(math.sqrt(flat_squared) * TICKS), gap_for(flat_squared)
    floor, links, last = board.floor, board.links, unsigned(len(board.floor) - 1)
    for first in range(lines.first, lines.end, width):
        for start in range(first, min(first + width - abs(across), lines.end)):
            here, there = unsigned(start), unsigned(start + down * width + across)
            up = widen(floor[there]) - widen(floor[here])
            climb = 2 * widen(lines.ascent[here]) - up
            link = gap_for(flat_squared + up * up) if up else flat_gap
            link |= 0 if lines.hidden[here] else SIGHT
            cost, cover = min(length + climb * TICKS, BLOCKED), widen(lines.cover[here])
            if lines.walled[here]:
                link, cost, cover = WALLED, BLOCKED, 0
            links[here][there], ticks[here, there] = link | cover, cost
            if there >= unsigned(rows):
                here, there = last - here, last - there
            links[there][here] = link | (cover << 1 & COVER_HERE) | (cover >> 1 & COVER_THERE)
            ticks[there, here] = cost


@kernel
def mirror(table: Any, rows: int) -> None:
    """Fill in what follows the first `rows` with those, in reverse."""
    last = len(table) - 1
    for row in range(rows, len(table)):
        source, target = table[last - row], table[row]
        for column in range(len(target)):
            target[column] = source[unsigned(last - column)]


@kernel
def gap_for(centres_squared: int) -> int:
    return min(max(math.ceil(math.sqrt(centres_squared)) - 1, 0), FAR)


@kernel
def find_paths(board: Board, ticks: Shorts, bends: Cells, rows: int) -> None:
    """Floyd-Warshall over the bends first; then each cell needs one pass over those it sees."""
    for via in bends:
        for bend in bends:
            if bend != via and ticks[bend, via] < BLOCKED:
                shorten(ticks[bend], ticks[via], widen(ticks[bend, via]))
    passed = 0  # how many bends, whose own costs are already the least
    for cell in range(rows):
        costs, inches = ticks[cell], board.paths[cell]
        is_bend = passed < len(bends) and bends[passed] == cell
        passed += is_bend
        for via in bends[: 0 if is_bend else len(bends)]:
            if board.links[cell][via] != WALLED:
                shorten(costs, ticks[via], widen(costs[via]))
        for there in range(len(inches)):
            inches[there] = byte(short(costs[there] + TICKS - 1) // TICKS)


@kernel
def shorten(costs: Shorts, onward: Shorts, so_far: int) -> None:
    for there in range(len(costs)):
        costs[there] = min(costs[there], short(so_far + onward[there]))
