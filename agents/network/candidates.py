"""The network as a whole: a context for each game, its value, and a score for each action."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from gymnasium import spaces
from torch import Tensor, nn
from torch.compiler import is_exporting

from coven_rl.agents.network.attention import POOLS, ModelEncoder, Models
from coven_rl.agents.network.choices import Choices
from coven_rl.agents.network.geometry import REACHES, grid_of
from coven_rl.agents.network.rows import Blocks, Scale, bounds_of
from coven_rl.envs import InputError

WIDTH, ROW_WIDTH = 160, 48
FIRST_GAIN = 0.01  # so that a new policy is nearly uniform, and its values nearly nothing
CELLS_A_BLOCK, FEW_CELLS_A_BLOCK = 32, 16  # the latter for the shortlists that a league learns from
FIELDS = 8

Observation = Mapping[str, Tensor]


class Reading(NamedTuple):
    """What the network makes of some games before it looks at their actions."""

    context: Tensor
    models: Models | None


class Scorer(nn.Module):
    """Scores one kind of action: its features, plain and mixed, times a query from the context."""

    def __init__(self, features: int, row_width: int, width: int) -> None:
        super().__init__()
        self.mix, self.shift = nn.Linear(features, row_width), nn.Linear(width, row_width)
        self.query = quiet_layer(width, features + row_width)

    def forward(self, context: Tensor, games: Tensor, rows: Tensor) -> Tensor:
        """`rows` are in blocks, and `games` gives each block's."""
        asking, blocks = games.unique_consecutive(return_inverse=True)
        context = context.index_select(0, asking)
        shift, query = (part(context).index_select(0, blocks) for part in (self.shift, self.query))
        mixed = (rows @ self.mix.weight.T).add_((shift + self.mix.bias)[:, None]).relu_()
        plain, deep = query[:, None].split([rows.shape[2], mixed.shape[2]], dim=2)
        scores: Tensor = plain @ rows.mT + deep @ mixed.mT
        return scores[:, 0]


class Fields(nn.Module):
    """Each model casts fields over the cells in its reaches: of danger, say, or of support."""

    def __init__(self, row_width: int, width: int) -> None:
        super().__init__()
        self.own, self.situation = nn.Linear(row_width, row_width), nn.Linear(width, row_width)
        self.cast = nn.Linear(row_width, len(REACHES) * FIELDS)

    def forward(self, context: Tensor, models: Models, games: Tensor, nearness: Tensor) -> Tensor:
        situation = self.situation(context).index_select(0, models.games)
        strengths = self.cast((self.own(models.tokens) + situation).relu_())
        strengths = models.blocks.pack(strengths).index_select(0, games)
        by_reach: Tensor = strengths.unflatten(2, (-1, FIELDS)).flatten(1, 2)
        return (by_reach.mT @ nearness.flatten(1, 2)).mT  # quicker so


class CandidateNetwork(nn.Module):
    """For any game's structured observation. `forward` gives the choices and the values."""

    def __init__(
        self, space: spaces.Space[Any], actions: int, width: int = WIDTH, row_width: int = ROW_WIDTH
    ) -> None:
        super().__init__()
        if not (isinstance(space, spaces.Dict) and "facts" in space.spaces):
            raise InputError('this network needs a game\'s observation="structured".')
        sizes = {name: len(bounds_of(part)) for name, part in space.items()}
        self.width, self.row_width = width, row_width
        self.spans, self.grid = action_spans(space, actions), grid_of(space)
        self.scales = nn.ModuleDict({name: Scale(part) for name, part in space.items()})
        self.facts = nn.Sequential(nn.Linear(sizes["facts"], width), nn.ReLU(True))
        self.encoder = None
        if "models" in sizes:
            self.encoder = ModelEncoder(space["models"], self.grid, width, row_width)
        self.gather = nn.Linear(width + (POOLS * row_width if self.encoder else 0), width)
        self.ponder = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(True))
        self.norm = nn.LayerNorm(width)
        self.value_head = nn.Sequential(
            nn.Linear(width, row_width), nn.ReLU(True), quiet_layer(row_width, 1)
        )
        sizes["models"] = row_width
        # Options mean different things, so each also has a feature of its own.
        sizes["options"] = sizes.get("options", 0) + len(self.spans.get("options", ()))
        if self.grid:
            self.fields = Fields(row_width, width)
            sizes["cells"] += self.grid.features.shape[1] + FIELDS
        self.scorers = nn.ModuleDict(
            {name: Scorer(sizes[name], row_width, width) for name in self.spans}
        )

    def forward(self, observation: Observation, masks: Tensor) -> tuple[Choices, Tensor]:
        reading = self.read(observation)
        return self.choices(observation, reading, masks), self.value_head(reading.context)[:, 0]

    def read(self, observation: Observation) -> Reading:
        known, models = self.facts(self.scales["facts"](observation["facts"])), None
        if self.encoder:
            models = self.encoder(observation["models"], known)
            known = torch.cat([known, self.encoder.pool(models)], dim=1)
        gathered = self.gather(known)
        return Reading(self.norm(gathered + self.ponder(gathered)), models)

    def choices(self, observation: Observation, reading: Reading, masks: Tensor) -> Choices:
        score = {"cells": self._cells, "models": self._models, "options": self._options}
        found = []
        for name, span in self.spans.items():
            games, rows = masks[:, span.start : span.stop].contiguous().nonzero().T.contiguous()
            if is_exporting() or len(games):
                logits = score[name](observation, reading, games, rows)
                found.append((games, rows + span.start, logits))
        if not found:
            raise InputError("the action mask allows nothing.")
        games, actions, logits = map(torch.cat, zip(*found, strict=True))
        return Choices.from_logits(games, actions, logits, masks.shape[0])

    def _cells(self, seen: Observation, reading: Reading, games: Tensor, rows: Tensor) -> Tensor:
        context, models = reading
        few = not is_exporting() and len(rows) < FEW_CELLS_A_BLOCK * len(context)
        size = FEW_CELLS_A_BLOCK if few else CELLS_A_BLOCK
        blocks = Blocks.of_size(games, context.shape[0], size)
        cells = blocks.pack(rows)
        parts = [self.scales["cells"](seen["cells"][blocks.games[:, None], cells])]
        if self.grid and models and models.places is not None:
            nearness = self.grid.nearness(models.places.index_select(0, blocks.games), cells)
            parts.append(nn.functional.embedding(cells, self.grid.features))
            parts.append(self.fields(context, models, blocks.games, nearness))
        return blocks.unpack(self.scorers["cells"](context, blocks.games, torch.cat(parts, dim=2)))

    def _models(self, seen: Observation, reading: Reading, games: Tensor, rows: Tensor) -> Tensor:
        context, models = reading
        assert models is not None
        # A legal model whose row is empty has no token, and takes one of zeros.
        tokens = nn.functional.pad(models.tokens, (0, 0, 0, 1))
        present = models.tokens.shape[0]
        index = games.new_full(seen["models"].shape[:2], present)
        index[models.games, models.rows] = torch.arange(present, device=games.device)
        chosen = tokens.index_select(0, index[games, rows])
        scores: Tensor = self.scorers["models"](context, games, chosen[:, None])
        return scores[:, 0]

    def _options(self, seen: Observation, reading: Reading, games: Tensor, rows: Tensor) -> Tensor:
        features = nn.functional.one_hot(rows, len(self.spans["options"])).float()
        if "options" in seen:
            features = torch.cat(
                [self.scales["options"](seen["options"][games, rows]), features], 1
            )
        scores: Tensor = self.scorers["options"](reading.context, games, features[:, None])
        return scores[:, 0]


def quiet_layer(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, FIRST_GAIN)
    nn.init.zeros_(layer.bias)
    return layer


def action_spans(space: spaces.Dict, actions: int) -> dict[str, range]:
    """Which action indexes are cells, models and options."""
    spans, start = {}, 0
    for name in ("cells", "models"):
        if name in space.spaces:
            spans[name] = range(start, start + (space[name].shape or (0,))[0])
            start = spans[name].stop
    return spans | ({"options": range(start, actions)} if start < actions else {})
