"""How many cells see many others, for people to look at. It is too much to ask in Python."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.guide import CLEAR, COVERED, HIDDEN
from coven_rl.envs.core.jit import entry
from coven_rl.envs.core.loops import Records
from coven_rl.envs.crucible.ground import behind_scatter, in_sight, in_terrain

VIEWS = (HIDDEN, COVERED, CLEAR)  # from the worst to the best
Cells = NDArray[np.int64]


def best_views(
    boards: Records, cover_range: int, viewers: Sequence[int], cells: Sequence[int]
) -> list[str]:
    """For each cell, the best view that any of the viewers has of a model on it."""
    best = np.zeros(len(cells), np.int64)
    rank_views(boards, cover_range, np.array(viewers, np.int64), np.array(cells, np.int64), best)
    return [VIEWS[rank] for rank in best.tolist()]


@entry
def rank_views(boards: Records, inches: int, viewers: Cells, cells: Cells, best: Cells) -> None:
    ground = boards[0]
    for index, cell in enumerate(cells):
        for viewer in viewers:
            if in_sight(ground, viewer, cell):
                covered = in_terrain(ground, cell) or behind_scatter(ground, viewer, cell, inches)
                best[index] = max(best[index], 1 if covered else 2)
