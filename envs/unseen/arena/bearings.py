"""How far everything is from some zones, worked out once and remembered."""

from typing import NamedTuple

import numpy as np

from coven_rl.envs.unseen.arena.board import SPOTS, Board
from coven_rl.envs.unseen.arena.features import FAR, FEW, MANY

MOST_REMEMBERED = 20_000


class Bearing(NamedTuple):
    nearest: bytes  # from each zone
    jump_saves: bytes
    from_chambers: int  # on average
    nearest_spots: bytes  # from each spot
    mean_spots: bytes
    inside_spots: bytes


class Bearings(dict[tuple[int, ...], Bearing]):
    """By the zones to be reached. With none, everywhere is far."""

    def __init__(self, board: Board) -> None:
        self.distances = np.minimum(board.distance, FAR)
        self.chambers = list(board.colours)

    def __missing__(self, zones: tuple[int, ...]) -> Bearing:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        rows = self.distances[list(zones)] if zones else np.full_like(self.distances[:1], FAR)
        nearest = rows.min(axis=0)
        saved = (nearest[:, None] - nearest[self.chambers]).clip(0).sum(axis=1).clip(0, MANY)
        by_zone = (each.astype(np.uint8).tobytes() for each in (nearest, saved))
        planes = nearest, rows.mean(axis=0).round(), nearest == 0
        by_spot = (each.astype(np.uint8).repeat(SPOTS).tobytes() for each in planes)
        fields = [*by_zone, round(nearest[self.chambers].mean()), *by_spot]
        bearing = self[zones] = Bearing._make(fields)
        return bearing


def fields_of_fire(board: Board) -> list[list[int]]:
    """For each reach and spot, the spots that no wall hides: one byte each, as one number.

    Adding such numbers counts for every spot at once, and costs less than adding arrays.
    """
    apart = np.array(board.distance).repeat(SPOTS, axis=0).repeat(SPOTS, axis=1)
    tables = ((apart == 0) | (apart <= reach) & board.unwalled for reach in range(FEW + 1))
    return [[int.from_bytes(row.tobytes()) for row in table] for table in tables]
