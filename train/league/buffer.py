"""A rollout buffer for games in which the learner may hold both seats."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer
from torch import Tensor

from coven_rl.train.league.games import LeagueGames


class Minibatch(NamedTuple):
    observations: dict[str, Tensor]
    masks: Tensor
    actions: Tensor
    log_probs: Tensor
    advantages: Tensor
    returns: Tensor
    advice: Tensor | None


class LeagueBuffer(MaskableDictRolloutBuffer):
    """Unlike the stock one, it keeps its large arrays between rollouts, and masks as flags."""

    def __init__(self, *args: Any, games: LeagueGames, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.games = games
        self.action_masks = np.ones(self.action_masks.shape, bool)
        self.advice = np.zeros(self.action_masks.shape, np.float32)
        self.signs = np.ones_like(self.values)

    def reset(self) -> None:
        if not hasattr(self, "games"):
            super().reset()
        self.pos, self.full = 0, False

    def add(self, *args: Any, **kwargs: Any) -> None:
        self.signs[self.pos] = self.games.last_signs
        if self.games.last_advice is not None:
            self.advice[self.pos] = self.games.last_advice
        super().add(*args, **kwargs)

    def compute_returns_and_advantage(self, last_values: Tensor, dones: NDArray[Any]) -> None:
        """Each game is followed from its own seat, and the results handed to whoever decided."""
        self.values *= self.signs
        last_signs = torch.as_tensor(self.games.signs())
        super().compute_returns_and_advantage(last_values.cpu().flatten() * last_signs, dones)
        for each in (self.values, self.advantages, self.returns):
            each *= self.signs

    def minibatches(self, size: int) -> Iterator[Minibatch]:
        order = np.random.permutation(self.values.size)  # SB3 seeds NumPy's own generator
        for start in range(0, len(order), size):
            yield self._minibatch(order[start : start + size])

    def _minibatch(self, samples: NDArray[np.int64]) -> Minibatch:
        def taken(array: NDArray[Any]) -> Tensor:
            rows = array.reshape(self.values.size, *array.shape[2:]).take(samples, axis=0)
            return torch.as_tensor(rows, device=self.device)

        return Minibatch(
            {name: taken(part) for name, part in self.observations.items()},
            taken(self.action_masks),
            taken(self.actions).flatten().long(),
            taken(self.log_probs),
            taken(self.advantages),
            taken(self.returns),
            None if self.games.last_advice is None else taken(self.advice),
        )
