"""Distance, sight and cover."""

import functools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from coven_rl.envs.core.board import column_and_row, offset, on_line
from coven_rl.envs.core.grid import rule_off
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.records import NONE, blank, dtype_of
from coven_rl.envs.core.terrain import COVER, Terrain
from coven_rl.envs.crucible.maps import MAPS_REMEMBERED, large_pieces
from coven_rl.envs.crucible.state import Ground


@functools.lru_cache(MAPS_REMEMBERED)
def ground_of(terrain: Terrain, cover_range: int) -> Records:
    records = blank(1, dtype_of(Ground, cells=terrain.width * terrain.height))
    ground, shape = records[0], (terrain.height, terrain.width)
    rule_off(ground, terrain)
    for number, box in enumerate(large_pieces(terrain), start=1):
        ground.pieces[number - 1], ground.piece_count = box, number
        ground.piece.reshape(shape)[box.top : box.bottom, box.left : box.right] = number
    ground.scatter[:] = terrain.cells_with(COVER)
    span = cover_range + 1
    padded = np.pad(ground.scatter.reshape(shape), span)
    for axis in (0, 1):
        padded = sliding_window_view(padded, 2 * span + 1, axis).max(axis=-1)
    ground.by_scatter[:] = padded.ravel()
    (cells,) = (ground.piece | ground.scatter).nonzero()
    ground.terrain_count, ground.terrain[: len(cells)] = len(cells), cells
    return records


@kernel
def cell_at(ground: Ground, x: int, y: int) -> int:
    """NONE if it is off the board."""
    return y * ground.width + x if 0 <= x < ground.width and 0 <= y < ground.height else NONE


@kernel
def apart(ground: Ground, here: int, there: int) -> int:
    """The square of the distance between two cells' centres."""
    across, down = offset(ground, here, there)
    return across * across + down * down


@kernel
def is_within(squared: int, inches: int) -> bool:
    """Whether models that far `apart` are within `inches`, base edge to base edge."""
    return squared <= (inches + 1) * (inches + 1)


@kernel
def in_sight(ground: Ground, here: int, there: int) -> bool:
    """Large terrain blocks sight through it, but not into it or out of it."""
    x, y = column_and_row(ground, here)
    across, down = offset(ground, here, there)
    for index in range(ground.piece_count):
        inside = ground.piece[here] == index + 1 or ground.piece[there] == index + 1
        if not inside and crosses(box_from(ground, index, x, y), float(across), float(down)):
            return False
    return True


@kernel
def box_from(ground: Ground, piece: int, x: int, y: int) -> tuple[float, float, float, float]:
    """The way from a cell's centre to a piece's, in half inches; and the piece's sides."""
    box = ground.pieces[piece]
    left, top, right, bottom = float(box[0]), float(box[1]), float(box[2]), float(box[3])
    return left + right - (2 * x + 1), top + bottom - (2 * y + 1), right - left, bottom - top


@kernel
def crosses(box: tuple[float, float, float, float], across: float, down: float) -> bool:
    """Whether a line from that cell passes through the piece, and not just by its corner.

    They miss if they lie apart across, down, or square to the line.
    """
    to_x, to_y, width, height = box
    return (
        (abs(to_x - across) < width + abs(across))
        & (abs(to_y - down) < height + abs(down))
        & (abs(across * to_y - down * to_x) < width * abs(down) + height * abs(across))
    )


@kernel
def in_terrain(ground: Ground, cell: int) -> bool:
    return ground.piece[cell] != 0 or ground.scatter[cell] != 0


@kernel
def behind_scatter(ground: Ground, shooter: int, cell: int, inches: int) -> bool:
    """Whether scatter within `inches` of a model is on the line to it."""
    x, y = column_and_row(ground, cell)
    span = inches + 1
    for down in range(-span, span + 1 if ground.by_scatter[cell] else -span):
        for across in range(-span, span + 1):
            near = cell_at(ground, x + across, y + down)
            close = near != NONE and is_within(across * across + down * down, inches)
            if close and ground.scatter[near] and on_line(ground, shooter, cell, widen(near)):
                return True
    return False
