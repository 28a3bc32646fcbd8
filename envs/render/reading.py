"""What both the text and the picture work out from a scene."""

import math
from collections import Counter

from coven_rl.envs.core.scene import Marker, Scene, Token
from coven_rl.envs.core.terrain import OPEN, Terrain

CORPSE, ALTAR, RELIC = "corpse", "altar", "relic"
FOOT = 12  # inches
SMALLEST_TABLE = 2 * FOOT


def terrain_of(scene: Scene) -> Terrain:
    """Without terrain, an open table that holds everything in the scene."""
    if scene.terrain is not None:
        return scene.terrain
    points = [(zone.x + zone.width, zone.y + zone.height) for zone in scene.zones]
    points += [(marker.x, marker.y) for marker in scene.markers]
    points += [(token.x, token.y) for token in scene.tokens]
    width, height = table_side([x for x, _ in points]), table_side([y for _, y in points])
    return Terrain("", (OPEN * width,) * height)


def table_side(positions: list[float]) -> int:
    """In whole feet, so that the table seldom changes as models move."""
    return FOOT * math.ceil(max([SMALLEST_TABLE, *positions]) / FOOT)


def stacks(scene: Scene) -> Counter[Marker]:
    """How many there are of each marker: corpses can share a cell."""
    return Counter(scene.markers)


def models_of(scene: Scene, seat: int) -> list[Token]:
    return [token for token in scene.tokens if token.owner == seat]


def is_doomed(token: Token) -> bool:
    return token.injuries >= token.hp
