"""A rollout buffer for games in which the learner may hold both seats."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer
from torch import Tensor

from coven_rl.agents.policy import CandidatePolicy
from coven_rl.train.league.games import LeagueGames
from coven_rl.train.league.rerolls import Rerolled
from coven_rl.train.league.shortlist import shortlist


class Minibatch(NamedTuple):
    observations: dict[str, Tensor]
    masks: Tensor
    actions: Tensor
    log_probs: Tensor
    advantages: Tensor
    returns: Tensor
    weights: Tensor  # which make up for the decisions that were left out
    advice: Tensor | None


class LeagueBuffer(MaskableDictRolloutBuffer):
    """It keeps its large arrays between rollouts, and shortlists in place of masks."""

    policy: CandidatePolicy

    def __init__(self, *args: Any, games: LeagueGames, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.games = games
        self.action_masks = np.ones(self.action_masks.shape, bool)
        self.advice = np.zeros(self.action_masks.shape, np.float32)
        self.signs, self.chances = np.ones_like(self.values), np.ones_like(self.values)
        self.rerolled = Rerolled._make(np.zeros_like(self.values) for _ in Rerolled._fields)
        self.ready = np.ones(self.values.shape, bool)  # which decisions have their returns

    def reset(self) -> None:
        if not hasattr(self, "games"):
            super().reset()
        self.pos, self.full = 0, False

    def add(self, *args: Any, action_masks: Any = None, **kwargs: Any) -> None:
        super().add(*args, **kwargs)
        step, advice = self.pos - 1, None
        if self.games.last_advice is not None:
            self.advice[step] = self.games.last_advice
            advice = torch.as_tensor(self.advice[step], device=self.device)
        taken = torch.as_tensor(self.actions[step, :, 0], device=self.device).long()
        listed = shortlist(self.policy.last_choices, taken, advice, self.mask_dims)
        self.action_masks[step], self.log_probs[step], self.chances[step] = map(Tensor.cpu, listed)
        self.signs[step] = self.games.last_signs
        for kept, latest in zip(self.rerolled, self.games.last_rerolled or (), strict=False):
            kept[step] = latest

    def compute_returns_and_advantage(self, last_values: Tensor, dones: NDArray[Any]) -> None:
        """Each game is followed from its own seat, and the results handed to whoever decided."""
        self.values *= self.signs
        last_values = last_values.cpu().flatten() * torch.as_tensor(self.games.signs())
        following = np.vstack([self.values[1:], last_values.numpy()])
        following *= 1 - np.vstack([self.episode_starts[1:], dones])
        self.rewards -= self.rerolled.luck(self.rewards, following, self.gamma)
        super().compute_returns_and_advantage(last_values, dones)
        for each in (self.values, self.advantages, self.returns):
            each *= self.signs

    def minibatches(self, size: int) -> Iterator[Minibatch]:
        """Of about equal sizes. The lots are drawn from the generator that SB3 seeds."""
        kept = np.flatnonzero(np.random.random(self.chances.shape) < self.chances * self.ready)
        parts = np.array_split(np.random.permutation(kept), max(round(len(kept) / size), 1))
        return map(self._minibatch, filter(len, parts))

    def flat(self, array: NDArray[Any]) -> NDArray[Any]:
        """A view of one of its arrays, with a row for each decision."""
        return array.reshape(self.values.size, *array.shape[2:])

    def _minibatch(self, samples: NDArray[np.int64]) -> Minibatch:
        def taken(array: NDArray[Any]) -> Tensor:
            return torch.as_tensor(self.flat(array).take(samples, axis=0), device=self.device)

        weights = 1 / taken(self.chances)
        return Minibatch(
            {name: taken(part) for name, part in self.observations.items()},
            taken(self.action_masks),
            taken(self.actions).flatten().long(),
            taken(self.log_probs),
            taken(self.advantages),
            taken(self.returns),
            weights / weights.mean(),
            None if self.games.last_advice is None else taken(self.advice),
        )
