"""Surveying a map for Coven."""

import functools

import numpy as np

from coven_rl.envs.core.board import UNREACHABLE
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.records import blank, dtype_of
from coven_rl.envs.core.survey import survey
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.coven.features import COVER_HEIGHT, WALL_HEIGHT
from coven_rl.envs.coven.maps import MAPS_REMEMBERED, altar_sites, altar_spots
from coven_rl.envs.coven.state import Battlefield


@functools.lru_cache(MAPS_REMEMBERED)
def battlefield(terrain: Terrain, cover_range: int) -> Records:
    records = blank(1, dtype_of(Battlefield, cells=terrain.width * terrain.height))
    board = records[0]
    survey(terrain, records, cover_range)
    board.altars[:] = altar_spots(terrain.width, terrain.height)
    walls, paths = board.wall, board.paths
    for quarter, site in enumerate(altar_sites(terrain.width, terrain.height)):
        under = np.array([y * terrain.width + x for x, y in site])
        board.to_altar[quarter] = paths[under[walls[under] == 0]].min(axis=0, initial=UNREACHABLE)
    heights = WALL_HEIGHT * board.wall + COVER_HEIGHT * board.cover + 2 * board.floor
    (pieces,) = heights.nonzero()
    board.terrain_count = len(pieces)
    board.terrain[:, : len(pieces)] = board.to_view[:, pieces]
    board.terrain_heights[: len(pieces)] = heights[pieces]
    return records
