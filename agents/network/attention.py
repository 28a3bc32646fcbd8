"""Models attend to one another, and are then pooled."""

from typing import NamedTuple

import torch
from gymnasium import spaces
from torch import Tensor, nn
from torch.compiler import is_exporting

from coven_rl.agents.network.geometry import REACHES, Grid
from coven_rl.agents.network.rows import Blocks, Scale, bounds_of

HEADS = len(REACHES)
KEY_WIDTH, MESSAGE_WIDTH = 8, 16
POOLS = 3


class Models(NamedTuple):
    """The models of some games, end to end. Empty rows, which are most, are left out."""

    games: Tensor
    rows: Tensor
    tokens: Tensor
    blocks: Blocks
    places: Tensor | None  # in blocks


class ModelEncoder(nn.Module):
    """On a board, each head looks only as far as one of the reaches.

    Weights are sigmoids, not a softmax, so that two threats count for more than one. Heads share
    their keys and messages, which on a CPU makes a game one small product instead of four.
    """

    def __init__(
        self, space: spaces.Space[object], grid: Grid | None, facts: int, width: int
    ) -> None:
        super().__init__()
        self.scale, self.grid = Scale(space), grid
        features = len(bounds_of(space)) + (grid.features.shape[1] if grid else 0)
        self.own, self.situation = nn.Linear(features, width), nn.Linear(facts, width, bias=False)
        self.speak = nn.Linear(width, HEADS * KEY_WIDTH + KEY_WIDTH + MESSAGE_WIDTH)
        self.reflect = nn.Sequential(
            nn.Linear(width + HEADS * MESSAGE_WIDTH, width), nn.ReLU(True), nn.Linear(width, width)
        )
        self.gates = nn.Linear(width, POOLS)

    def forward(self, observed: Tensor, facts: Tensor) -> Models:
        games, rows = observed.amax(dim=2).nonzero(as_tuple=True)
        size = observed.shape[1] if is_exporting() else None
        blocks = Blocks.one_each(games, facts.shape[0], size)
        present, places = observed[games, rows], None
        features = self.scale(present)
        if self.grid:
            cells = self.grid.places_of(present)
            features = torch.cat([features, self.grid.features[cells]], dim=1)
            places = blocks.pack(cells)
        tokens = (self.own(features) + self.situation(facts).index_select(0, games)).relu_()
        heard = self._attend(tokens, blocks, places)
        tokens = tokens + self.reflect(torch.cat([tokens, heard], dim=1))
        return Models(games, rows, tokens, blocks, places)

    def _attend(self, tokens: Tensor, blocks: Blocks, places: Tensor | None) -> Tensor:
        """A gap in a block has an empty message, so it needs no mask."""
        spoken = blocks.pack(self.speak(tokens))
        queries, keys, messages = spoken.split([HEADS * KEY_WIDTH, KEY_WIDTH, MESSAGE_WIDTH], 2)
        queries = queries.reshape(spoken.shape[0], -1, KEY_WIDTH)
        weights = (queries @ (keys * KEY_WIDTH**-0.5).mT).sigmoid()
        if self.grid and places is not None:
            weights = weights * self.grid.nearness(places, places).flatten(1, 2)
        return blocks.unpack((weights @ messages).view(spoken.shape[0], blocks.size, -1))

    def pool(self, models: Models) -> Tensor:
        gates = models.blocks.pack(self.gates(models.tokens).sigmoid())
        return (gates.mT @ models.blocks.pack(models.tokens)).flatten(1)
