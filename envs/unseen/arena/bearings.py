"""How far everything is from some zones, in the forms that observations use."""

from typing import NamedTuple

import numpy as np

from coven_rl.envs.unseen.arena.board import SPOTS, Board
from coven_rl.envs.unseen.arena.features import FAR, FEW, MANY


class Bearing(NamedTuple):
    nearest: bytes  # from each zone
    jump_saves: bytes
    from_chambers: int  # on average
    nearest_spots: bytes  # from each spot
    mean_spots: bytes
    inside_spots: bytes


def bearing(board: Board, *zones: int) -> Bearing:
    """Of the nearest of these. With none, everywhere is far."""
    rows = np.minimum([board.distance[zone] for zone in zones] or [[FAR] * len(board.zones)], FAR)
    nearest = rows.min(axis=0)
    from_chambers = nearest[list(board.colours)]
    saved = (nearest[:, None] - from_chambers).clip(0).sum(axis=1).clip(0, MANY)
    by_zone = (each.astype(np.uint8).tobytes() for each in (nearest, saved))
    planes = nearest, rows.mean(axis=0).round(), nearest == 0
    by_spot = (each.astype(np.uint8).repeat(SPOTS).tobytes() for each in planes)
    return Bearing._make([*by_zone, round(from_chambers.mean()), *by_spot])


def fields_of_fire(board: Board) -> list[list[int]]:
    """For each reach and spot, the spots that no wall hides: one byte each, as one number.

    Adding such numbers counts for every spot at once, and costs less than adding arrays.
    """
    apart = np.array(board.distance).repeat(SPOTS, axis=0).repeat(SPOTS, axis=1)
    tables = ((apart == 0) | (apart <= reach) & board.unwalled for reach in range(FEW + 1))
    return [[int.from_bytes(row.tobytes()) for row in table] for table in tables]
