"""Rows of features: scaling them, and arranging each game's into blocks."""

from typing import NamedTuple, Self

import numpy as np
import torch
from gymnasium import spaces
from torch import Tensor, nn


def bounds_of(space: spaces.Space[object]) -> list[int]:
    """Of each feature of a row."""
    assert isinstance(space, spaces.Box)
    return [int(bound) for bound in space.high.reshape(-1, space.shape[-1])[0]]


class Scale(nn.Module):
    """Bytes as floats. Dividing by the bound's root keeps both flags and fine steps audible."""

    factors: Tensor

    def __init__(self, space: spaces.Space[object]) -> None:
        super().__init__()
        factors = torch.tensor(np.maximum(bounds_of(space), 1).astype(np.float32) ** -0.5)
        self.register_buffer("factors", factors, persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        return features.float().mul_(self.factors)


class Blocks(NamedTuple):
    """Games have few or many rows. In blocks of one size, a product can take them all at once."""

    games: Tensor  # of each block
    slots: Tensor  # of each row, counting through the blocks
    size: int

    @classmethod
    def of_size(cls, games: Tensor, count: int, size: int) -> Self:
        """As many blocks as each game needs. `games` gives each row's, in ascending order."""
        rows = rows_by_game(games, count)
        slots = slots_of(games, gaps=-rows % size)
        return cls(games[slots % size == 0], slots, size)

    @classmethod
    def one_each(cls, games: Tensor, count: int, size: int | None = None) -> Self:
        """Without a `size`, blocks are as large as the fullest game needs."""
        rows = rows_by_game(games, count)
        size = size or max(int(rows.max()), 1)
        return cls(torch.arange(count, device=games.device), slots_of(games, size - rows), size)

    def pack(self, rows: Tensor) -> Tensor:
        """The gaps are zeros."""
        blocks = rows.new_zeros(self.games.shape[0] * self.size, *rows.shape[1:])
        return blocks.index_copy_(0, self.slots, rows).view(-1, self.size, *rows.shape[1:])

    def unpack(self, blocks: Tensor) -> Tensor:
        return blocks.flatten(0, 1).index_select(0, self.slots)


def rows_by_game(games: Tensor, count: int) -> Tensor:
    return games.new_zeros(count).scatter_add_(0, games, torch.ones_like(games))


def slots_of(games: Tensor, gaps: Tensor) -> Tensor:
    """Where each row goes, when each game's are followed by its gap."""
    gaps_before = (gaps.cumsum(0) - gaps).index_select(0, games)
    return torch.arange(games.shape[0], device=games.device) + gaps_before
