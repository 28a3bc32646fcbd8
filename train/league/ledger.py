"""Credit among more than two teams, where one player's gain says little of another's loss."""

import numpy as np

from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Flags, Ints
from coven_rl.envs.core.records import NONE


class Ledger:
    """Links each decision to the same player's next one, and holds what it earned until then.

    Decisions are numbered as a flattened rollout buffer holds them. Rivals' turns can outlast a
    rollout, so each player's latest stays open, and is carried to the front of the next rollout.
    A team counts as one player. Arrays end with a spare entry, which NONE indexes.
    """

    def __init__(self, games: int, players: int, steps: int, width: int) -> None:
        self.carried_steps = -(-games * players // width)
        self._width, size = width, (self.carried_steps + steps) * width
        self._open = np.full((games, players), NONE, np.int64)
        self._rewards = np.zeros(size + 1, np.float32)
        self._successors = np.full(size + 1, NONE, np.int64)
        self._closed = np.zeros(size + 1, bool)
        self._next = self.carried_steps * width

    def enter(self, rows: Ints, players: Ints) -> None:
        """A step's decisions, each of which closes its player's last."""
        earlier, numbers = self._open[rows, players], self._next + np.arange(len(rows))
        self._successors[earlier], self._closed[earlier] = numbers, True
        self._open[rows, players] = numbers
        self._next += len(rows)

    def pay(self, rows: Ints, rewards: Floats) -> None:
        self._rewards[self._open[rows]] += rewards

    def close(self, rows: Ints) -> Flags:
        """These games are over. Says which of them the learner had a part in."""
        last = self._open[rows]
        self._closed[last], self._open[rows] = True, NONE
        return np.asarray((last != NONE).any(axis=1))

    def advantages(self, values: Floats, gamma: float, decay: float) -> tuple[Floats, Flags]:
        """GAE along each player's own decisions, and which decisions have one yet."""
        values = np.append(values, np.float32(0))
        advantages = np.zeros_like(values)
        for first in reversed(range(0, self._next, self._width)):
            step = slice(first, first + self._width)
            after = self._successors[step]
            ahead = self._rewards[step] + gamma * (values[after] + decay * advantages[after])
            advantages[step] = np.where(self._closed[step], ahead - values[step], 0)
        return advantages[:-1], self._closed[:-1].copy()

    def carry_over(self) -> Ints:
        """Begin a rollout. The open decisions, whose old numbers these are, now count from 0."""
        is_open = self._open != NONE
        carried = self._open[is_open]
        rewards = self._rewards[carried]
        self._rewards[:], self._successors[:], self._closed[:] = 0, NONE, False
        self._rewards[: len(carried)], self._open[is_open] = rewards, np.arange(len(carried))
        self._next = self.carried_steps * self._width
        return np.asarray(carried)
