"""Asking a policy about each observation only once."""

from typing import TYPE_CHECKING

import numpy as np

from coven_rl.envs.batch import Floats
from coven_rl.envs.core.game import Mask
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
        self._answers: dict[bytes, tuple[Floats, float]] = {}

    def appraise(self, flat: Bytes, masks: Mask) -> tuple[Floats, Floats]:
        if len(self._answers) > MOST_KEPT:
            self._answers.clear()
        keys = [b"".join(pair) for pair in zip(flat, masks, strict=True)]
        if new := {key: row for row, key in enumerate(keys) if key not in self._answers}:
            rows = list(new.values())
            answers = zip(*self._ask(flat[rows], masks[rows]), strict=True)
            self._answers.update(zip(new, answers, strict=True))
        probabilities, values = zip(*map(self._answers.__getitem__, keys), strict=True)
        return np.array(probabilities), np.array(values)
