"""What the network knows of a board: where cells lie, and what is near what."""

import torch
from gymnasium import spaces
from torch import Tensor, nn

from coven_rl.agents.network.rows import bounds_of

# In cells: touching, a move and a blow away, two moves away, and anywhere. Nearness is 1 up to
# the first distance, and falls to 0 at the second.
REACHES = ((2.0, 2.2), (8.0, 8.3), (0.0, 14.0), (0.0, 36.0))
OFF_THE_BOARD = 1000.0


class Grid(nn.Module):
    """Places are cells, or -1 for a model that is not on the board."""

    features: Tensor
    x: Tensor
    y: Tensor
    slopes: Tensor
    peaks: Tensor

    def __init__(self, columns: int, rows: int) -> None:
        super().__init__()
        self.columns = columns
        cells = torch.arange(columns * rows)
        x, y = cells % columns, cells // columns
        full, none = torch.tensor(REACHES).T[..., None]
        tables = {
            "features": nn.functional.pad(place_features(x, y, columns, rows), (0, 0, 0, 1)),
            "x": nn.functional.pad(x.float(), (0, 1), value=OFF_THE_BOARD),
            "y": nn.functional.pad(y.float(), (0, 1), value=OFF_THE_BOARD),
            "slopes": 1 / (full - none),
            "peaks": none / (none - full),
        }
        for name, table in tables.items():
            self.register_buffer(name, table, persistent=False)

    def places_of(self, models: Tensor) -> Tensor:
        x, y = models[:, 0].long() - 1, models[:, 1].long() - 1
        return (y * self.columns + x).clamp(min=-1)

    def nearness(self, these: Tensor, those: Tensor) -> Tensor:
        """For blocks of places, shaped (blocks, these, reaches, those)."""
        across = self.x[these][:, :, None, None] - self.x[those][:, None, None, :]
        down = self.y[these][:, :, None, None] - self.y[those][:, None, None, :]
        distance = across.square_().addcmul_(down, down).sqrt_()
        return (distance * self.slopes).add_(self.peaks).clamp_(0, 1)


def place_features(x: Tensor, y: Tensor, columns: int, rows: int) -> Tensor:
    """Where each cell is, in which quarter, and how near to the middles of both."""
    across, down = (2 * x + 1) / columns - 1, (2 * y + 1) / rows - 1
    quarters = nn.functional.one_hot(2 * (down > 0) + (across > 0), 4)
    to_quarter = torch.hypot((2 * across.abs() - 1) * columns, (2 * down.abs() - 1) * rows) / 4
    nearness = 1 - to_quarter / to_quarter.max()
    touching = to_quarter <= REACHES[0][0]
    return torch.column_stack([across, down, across.hypot(down), quarters, nearness, touching])


def grid_of(space: spaces.Dict) -> Grid | None:
    """On a board, a model's row begins with its column and its row, bounded by the board's size."""
    if not {"cells", "models"} <= set(space.spaces):
        return None
    columns, rows, *_ = *bounds_of(space["models"]), 0
    return Grid(columns, rows) if columns * rows == (space["cells"].shape or (0,))[0] else None
