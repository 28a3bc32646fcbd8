"""What both the text and the picture work out from a scene."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from coven_rl.envs.core.scene import Marker, Scene, Token, units_of
from coven_rl.envs.core.terrain import MEANINGS, OPEN, Terrain

CORPSE, ALTAR, RELIC, OBJECTIVE = "corpse", "altar", "relic", "objective"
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


def terrain_key(scene: Scene) -> dict[str, str]:
    """The game's kinds of terrain or, if it names none, those that its map has."""
    present = set("".join(terrain_of(scene).rows))
    found = {symbols: meaning for symbols, meaning in MEANINGS.items() if present & set(symbols)}
    return captions(scene.wording.terrain or found)


def captions(symbols: Mapping[str, str]) -> dict[str, str]:
    return {each: meaning.removeprefix("a ") for each, meaning in symbols.items() if each != OPEN}


def stacks(scene: Scene) -> Counter[Marker]:
    """How many there are of each marker: corpses can share a cell."""
    return Counter(scene.markers)


def army_of(scene: Scene, seat: int) -> list[list[Token]]:
    return units_of(token for token in scene.tokens if token.owner == seat)


def piece_kinds(scene: Scene) -> list[str]:
    """Of the markers, emblems and conditions on the board."""
    kinds = {marker.kind for marker in scene.markers} | {token.emblem for token in scene.tokens}
    kinds |= {each.kind for token in scene.tokens for each in token.conditions}
    return sorted(kinds - {""})


def takes_harm(scene: Scene) -> bool:
    return not scene.tokens or any(token.hp for token in scene.tokens)


def title_of(unit: Sequence[Token]) -> str:
    name = unit[0].unit_name or unit[0].name
    return f"{name} ({len(unit)} models)" if len(unit) > 1 else name


def ties(unit: Sequence[Token]) -> Iterator[tuple[Token, Token]]:
    """The shortest links that join a unit's models."""
    joined, apart = list(unit[:1]), list(unit[1:])
    while apart:
        pairs = ((a, b) for a in joined for b in apart)
        near, far = min(pairs, key=lambda p: math.hypot(p[0].x - p[1].x, p[0].y - p[1].y))
        yield near, far
        joined.append(far)
        apart.remove(far)


def is_doomed(token: Token) -> bool:
    return token.injuries >= token.hp > 0
