"""A distribution over legal actions only. Most actions are illegal most of the time."""

from typing import NamedTuple, Self

import torch
from torch import Tensor


class Choices(NamedTuple):
    """The legal actions of some games, end to end."""

    games: Tensor
    actions: Tensor
    log_probs: Tensor
    size: int  # how many games

    @classmethod
    def from_logits(cls, games: Tensor, actions: Tensor, logits: Tensor, size: int) -> Self:
        logits = logits - max_by_game(logits.detach(), games, size).index_select(0, games)
        totals = logits.new_zeros(size).scatter_add(0, games, logits.exp())
        return cls(games, actions, logits - totals.log().index_select(0, games), size)

    def sum_by_game(self, values: Tensor) -> Tensor:
        return values.new_zeros(self.size).index_add(0, self.games, values)

    def log_prob_of(self, actions: Tensor) -> Tensor:
        taken = self.actions == actions.index_select(0, self.games)
        return self.sum_by_game(self.log_probs * taken)

    def entropy(self) -> Tensor:
        return self.sum_by_game(-self.log_probs.exp() * self.log_probs)

    def cross_entropy(self, wanted: Tensor) -> Tensor:
        """From a probability for every action of every game."""
        return self.sum_by_game(-wanted[self.games, self.actions] * self.log_probs)

    def spread(self, values: Tensor, actions: int, illegal: float = 0.0) -> Tensor:
        """A row for each game, with a column for every action."""
        rows = values.new_full((self.size, actions), illegal)
        return rows.index_put((self.games, self.actions), values)

    def pick(self, noise: Tensor | float = 0.0) -> Tensor:
        """Each game's likeliest action; with Gumbel noise, a sample."""
        scores = self.log_probs.detach() + noise
        best = scores == max_by_game(scores, self.games, self.size).index_select(0, self.games)
        return -max_by_game(-self.actions[best], self.games[best], self.size)  # the first of equals

    def sample(self) -> Tensor:
        return self.pick(gumbel(torch.rand_like(self.log_probs)))


def gumbel(uniform: Tensor) -> Tensor:
    return -(-uniform.clamp(min=torch.finfo(uniform.dtype).tiny).log()).log()


def max_by_game(values: Tensor, games: Tensor, count: int) -> Tensor:
    return values.new_zeros(count).scatter_reduce(0, games, values, "amax", include_self=False)
