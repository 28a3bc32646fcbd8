"""The rows of the spots, which are filled in only when one of them can be chosen."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.unseen.arena.board import SPOTS, Board
from coven_rl.envs.unseen.arena.features import CELL, FAR, FEW
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder

MOST_REMEMBERED = 20_000


class Planes:
    """A feature for every spot at once. Each is worked out once, and then remembered."""

    def __init__(self, board: Board) -> None:
        self.zone_distances = np.minimum(np.array(board.distance, np.uint8), FAR)
        self.distances = np.repeat(self.zone_distances, SPOTS, axis=1)
        zones = np.arange(len(board.points)) // SPOTS
        apart = self.distances[zones]
        in_reach = [(apart == 0) | (apart <= reach) & board.unwalled for reach in range(FEW + 1)]
        self.in_reach: Any = [
            list(table.astype(np.uint8)) for table in in_reach
        ]  # walls alone block
        self.inside = list((self.distances == 0).astype(np.uint8))
        self.nothing = np.zeros(len(zones), np.uint8)
        self._towards: dict[tuple[int, ...], tuple[Bytes, Bytes, Bytes]] = {}

    def towards(self, zones: tuple[int, ...]) -> tuple[Bytes, Bytes, Bytes]:
        """The distance to the nearest, the mean distance, and whether the spot is in one."""
        if zones not in self._towards:
            if len(self._towards) > MOST_REMEMBERED:
                self._towards.clear()
            rows = self.distances[list(zones)] if zones else self.nothing[None] + FAR
            nearest, mean = rows.min(axis=0), rows.mean(axis=0).round().astype(np.uint8)
            self._towards[zones] = nearest, mean, (nearest == 0).astype(np.uint8)
        return self._towards[zones]

    def total(self, planes: list[Bytes]) -> Bytes:
        return sum(planes[1:], planes[0]) if planes else self.nothing

    def rows(
        self,
        arena: Arena,
        subject: Wielder,
        goals: Sequence[tuple[int, ...]],
        reaches: Sequence[int],
    ) -> bytes:
        """`goals` and `reaches` are by seat. The unarmed have a reach of NOWHERE."""
        allies, opponents = arena.allies(subject), arena.opponents(subject)
        to_goal, goals_around, at_goal = self.towards(goals[subject.seat])
        to_theirs, _, at_theirs = self.towards(goals[opponents[0].seat] if opponents else ())
        own_reach, start = reaches[subject.seat], arena.teams[subject.team].start
        armed = [each for each in opponents if reaches[each.seat] != NOWHERE]
        planes = (
            *(to_goal, goals_around, to_theirs),
            self.towards((subject.zone,) if subject.in_play else ())[0],
            self.towards(tuple([each.zone for each in allies]))[0],
            self.towards(tuple([each.zone for each in opponents]))[0],
            self.towards((arena.board.well,))[0],
            self.towards(() if start == NOWHERE else (start,))[0],
            *(at_goal, at_theirs),
            self.total([self.inside[each.zone] for each in allies]),
            self.total([self.inside[each.zone] for each in opponents if not each.frozen]),
            self.total(
                [self.in_reach[own_reach][e.spot] for e in opponents if own_reach != NOWHERE]
            ),
            self.total([self.in_reach[reaches[each.seat]][each.spot] for each in armed]),
        )
        return np.concatenate(planes).reshape(len(CELL), -1).T.tobytes()
