"""Asking a policy about each observation only once."""

import functools
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.game import Mask
from coven_rl.envs.core.jit import entry, widen
from coven_rl.envs.core.layout import Bytes

if TYPE_CHECKING:
    from coven_rl.agents.trained import TrainedAgent

MOST_KEPT = 2048  # answers from earlier calls, which bounds memory


class Memo:
    """Rollouts of one plan are alike until their dice differ, so most of their rows are repeats.

    It lasts for one search, because a policy may be learning.
    """

    def __init__(self, policy: "TrainedAgent") -> None:
        self._ask = policy.appraiser() if hasattr(policy, "appraiser") else policy.appraise
        self.shaping = policy.header.shaping
        self._answers: dict[tuple[int, int], tuple[Floats, float]] = {}

    def appraise(self, flat: Bytes, masks: Mask) -> tuple[Floats, Floats]:
        if len(self._answers) > MOST_KEPT:
            self._answers.clear()
        sums = np.zeros((2, len(flat)), np.int64)
        add_checksums(flat, factors(flat.shape[1]), sums)
        add_checksums(masks.view(np.uint8), factors(masks.shape[1], stream=1), sums)
        keys = list(zip(*sums.tolist(), strict=True))
        if new := {key: row for row, key in enumerate(keys) if key not in self._answers}:
            rows = list(new.values())
            answers = zip(*self._ask(flat[rows], masks[rows]), strict=True)
            self._answers.update(zip(new, answers, strict=True))
        probabilities, values = zip(*map(self._answers.__getitem__, keys), strict=True)
        return np.array(probabilities), np.array(values)


@functools.cache
def factors(count: int, stream: int = 0) -> NDArray[np.uint32]:
    return np.random.default_rng(stream).integers(2**32, size=(2, count), dtype=np.uint32)


@entry
def add_checksums(rows: Bytes, weights: NDArray[np.uint32], sums: Ints) -> None:
    """Two different rows share both random sums once in 2**64. Python's hash is far slower."""
    for row in range(len(rows)):
        first = second = 0
        for at in range(rows.shape[1]):
            first += widen(rows[row, at]) * widen(weights[0, at])
            second += widen(rows[row, at]) * widen(weights[1, at])
        sums[0, row] += first
        sums[1, row] += second
