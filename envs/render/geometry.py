"""Where the parts of a picture go, in pixels."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from coven_rl.envs.core.scene import Scene
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.render.reading import terrain_of

MARGIN = 24
BOARD_LEFT, BOARD_TOP = 40, 92  # after the heading and the rulers
FOOTER = 52
SIDEBAR = 488
AROUND_BOARD = (BOARD_LEFT + MARGIN + SIDEBAR + MARGIN, BOARD_TOP + FOOTER)
USUAL_BOARD = 816  # the longer side
SMALLEST_CELL = 26  # at which labels can still be read; large boards get a larger frame
VIDEO_BLOCK = 16  # video encoders rescale frames whose sides are not multiples of this

Size = tuple[int, int]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height


@dataclass(frozen=True)
class Plan:
    cell: int
    board: Box
    sidebar: Box

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a point in inches is drawn."""
        return self.board.left + x * self.cell, self.board.top + y * self.cell


def frame_size(scene: Scene) -> Size:
    terrain = terrain_of(scene)
    cell = max(SMALLEST_CELL, USUAL_BOARD // max(terrain.width, terrain.height))
    width = max(USUAL_BOARD, terrain.width * cell) + AROUND_BOARD[0]
    height = max(USUAL_BOARD, terrain.height * cell) + AROUND_BOARD[1]
    return whole_blocks(width), whole_blocks(height)


def whole_blocks(pixels: int) -> int:
    return VIDEO_BLOCK * math.ceil(pixels / VIDEO_BLOCK)


def plan_for(terrain: Terrain, size: Size) -> Plan:
    """The board is as large as the frame allows, and centred in its space."""
    room = Box(BOARD_LEFT, BOARD_TOP, size[0] - AROUND_BOARD[0], size[1] - AROUND_BOARD[1])
    cell = min(room.width // terrain.width, room.height // terrain.height)
    width, height = cell * terrain.width, cell * terrain.height
    left, top = room.left + (room.width - width) // 2, room.top + (room.height - height) // 2
    sidebar = Box(room.right + MARGIN, room.top, SIDEBAR, room.height)
    return Plan(cell, Box(left, top, width, height), sidebar)
