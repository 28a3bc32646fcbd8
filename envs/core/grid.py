"""Numbering a board's cells, as they lie and as they are seen from each edge."""

import functools
from typing import Any

import numpy as np

from coven_rl.envs.core.board import EDGES
from coven_rl.envs.core.terrain import Terrain


def rule_off(board: Any, terrain: Terrain) -> None:
    """Fill in the fields of a `Grid` record."""
    board.width, board.height = size = terrain.width, terrain.height
    board.row[:], board.column[:], board.from_view[:], board.to_view[:] = numbering(*size)


@functools.cache
def numbering(width: int, height: int) -> tuple[Any, ...]:
    """Only a square board can be viewed from its sides."""
    cells = np.arange(width * height)
    turns = range(EDGES) if width == height else [0, 0, 2, 2]
    views = np.stack([np.rot90(cells.reshape(height, width), turn).ravel() for turn in turns])
    return *np.divmod(cells, width), views, np.argsort(views)
