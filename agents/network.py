"""A network that scores each legal action from that action's own features."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn

from coven_rl.envs import InputError

POSITION_GAIN = 4.0
FIRST_QUERY_GAIN = 0.01  # so that a new policy is nearly uniform


class Choices(NamedTuple):
    """The legal actions of some games, end to end. Most actions are illegal most of the time."""

    games: Tensor
    actions: Tensor
    log_probs: Tensor
    size: int  # how many games

    def sum_by_game(self, values: Tensor) -> Tensor:
        return values.new_zeros(self.size).index_add(0, self.games, values)

    def log_prob_of(self, actions: Tensor) -> Tensor:
        return self.sum_by_game(self.log_probs * (self.actions == actions[self.games]))

    def entropy(self) -> Tensor:
        return self.sum_by_game(-self.log_probs.exp() * self.log_probs)

    def pick(self, noise: Tensor | float = 0.0) -> Tensor:
        """Each game's likeliest action; with Gumbel noise, a sample."""
        scores = self.log_probs.detach() + noise
        best = scores == max_by_game(scores, self.games, self.size)[self.games]
        return max_by_game(torch.where(best, self.actions, 0), self.games, self.size)

    def sample(self) -> Tensor:
        return self.pick(-torch.empty_like(self.log_probs).exponential_().log())


def max_by_game(values: Tensor, games: Tensor, count: int) -> Tensor:
    return values.new_zeros(count).scatter_reduce(0, games, values, "amax", include_self=False)


class Scale(nn.Module):
    """Bytes as floats. Dividing by the bound's root keeps both flags and fine steps audible."""

    factors: Tensor

    def __init__(self, space: spaces.Space[object]) -> None:
        super().__init__()
        assert isinstance(space, spaces.Box)
        bounds = space.high.reshape(-1, space.shape[-1])[0]
        factors = torch.tensor(np.maximum(bounds, 1).astype(np.float32) ** -0.5)
        self.register_buffer("factors", factors, persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        scaled: Tensor = features.float() * self.factors
        return scaled


class Scorer(nn.Module):
    """Scores one kind of action: its features, plain and mixed, times a query from the state."""

    def __init__(self, features: int, row_width: int, width: int) -> None:
        super().__init__()
        self.mix = nn.Linear(features, row_width)
        self.query = nn.Linear(width, features + row_width)
        nn.init.orthogonal_(self.query.weight, FIRST_QUERY_GAIN)
        nn.init.zeros_(self.query.bias)

    def forward(self, context: Tensor, games: Tensor, rows: Tensor) -> Tensor:
        keys = torch.cat([rows, self.mix(rows).relu()], dim=1)
        queries: Tensor = self.query(context)
        return (keys * queries.index_select(0, games)).sum(dim=1)


class CandidateNetwork(nn.Module):
    """Facts and pooled models make a context, which gives the value and the scorers' queries."""

    def __init__(self, space: spaces.Dict, actions: int, width: int, row_width: int) -> None:
        super().__init__()
        self.scales = nn.ModuleDict({name: Scale(part) for name, part in space.items()})
        sizes = {name: (part.shape or (0,))[-1] for name, part in space.items()}
        self.spans = action_spans(space, actions)
        self.model_encoder = nn.Linear(sizes["models"], row_width) if "models" in sizes else None
        pooled = 2 * row_width if self.model_encoder else 0
        self.trunk = nn.Sequential(
            nn.Linear(sizes["facts"] + pooled, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.value_head = nn.Linear(width, 1)
        # Options mean different things, so each also has a feature of its own.
        self.options = len(self.spans.get("options", ()))
        sizes["options"] = sizes.get("options", 0) + self.options
        sizes["cells"] = sizes.get("cells", 0) + 1  # and a cell has how far down the view it is
        self.scorers = nn.ModuleDict(
            {name: Scorer(sizes[name], row_width, width) for name in self.spans}
        )

    def context(self, observation: Mapping[str, Tensor]) -> Tensor:
        parts = [self.scales["facts"](observation["facts"])]
        if self.model_encoder:
            models = self.model_encoder(self.scales["models"](observation["models"])).relu()
            parts += [models.mean(dim=1), models.max(dim=1).values]
        context: Tensor = self.trunk(torch.cat(parts, dim=1))
        return context

    def choices(self, observation: Mapping[str, Tensor], context: Tensor, masks: Tensor) -> Choices:
        legal_games, legal_actions = masks.nonzero(as_tuple=True)
        found = []
        for name, span in self.spans.items():
            of_kind = ((legal_actions >= span.start) & (legal_actions < span.stop)).nonzero()[:, 0]
            if len(of_kind) == 0:
                continue
            games, actions = legal_games[of_kind], legal_actions[of_kind]
            rows = self._features(observation, name, games, actions - span.start)
            found.append((games, actions, self.scorers[name](context, games, rows)))
        if not found:
            raise InputError("the action mask allows nothing.")
        games, actions, logits = map(torch.cat, zip(*found, strict=True))
        logits = logits - max_by_game(logits.detach(), games, len(masks))[games]
        totals = logits.new_zeros(len(masks)).index_add(0, games, logits.exp())
        return Choices(games, actions, logits - totals.log().index_select(0, games), len(masks))

    def _features(
        self, observation: Mapping[str, Tensor], name: str, games: Tensor, rows: Tensor
    ) -> Tensor:
        parts = [self.scales[name](observation[name][games, rows])] if name in observation else []
        if name == "cells":
            parts.append(rows[:, None] / len(self.spans[name]) * POSITION_GAIN)
        if name == "options":
            parts.append(nn.functional.one_hot(rows, self.options).float())
        return torch.cat(parts, dim=1) if len(parts) > 1 else parts[0]


def action_spans(space: spaces.Dict, actions: int) -> dict[str, range]:
    """Which action indexes are cells, models and options."""
    spans, start = {}, 0
    for name in ("cells", "models"):
        if name in space.spaces:
            spans[name] = range(start, start + (space[name].shape or (0,))[0])
            start = spans[name].stop
    return spans | ({"options": range(start, actions)} if start < actions else {})
