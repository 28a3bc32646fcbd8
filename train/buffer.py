"""A rollout buffer for large masks and observations."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer


class CompactBuffer(MaskableDictRolloutBuffer):
    """Stock buffers keep masks as floats, and allocate and transpose every rollout anew."""

    _kept: dict[str, NDArray[Any]] | None = None

    def reset(self) -> None:
        super().reset()
        self._kept = self._kept or self.observations
        self.observations = dict(self._kept)
        self.action_masks = np.ones(self.action_masks.shape, bool)

    @staticmethod
    def swap_and_flatten(arr: NDArray[Any]) -> NDArray[Any]:
        """Samples are shuffled next, so their order does not matter."""
        return arr.reshape(-1, *(arr.shape[2:] or (1,)))
