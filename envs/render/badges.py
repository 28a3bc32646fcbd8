"""Sprites of emblems. Lengths are in cells, from the emblem's centre."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from coven_rl.envs.core.scene import Badge, Point
from coven_rl.envs.render.emblems import TINT_LETTERS, emblem_of
from coven_rl.envs.render.palette import INK, LIGHT_TINTS, TEXT, TINTS, WHITE, side_colour
from coven_rl.envs.render.sketch import Sketch, stamp

SPAN, OUTLINE, LETTER = 1.5, 0.04, 0.44


def draw_emblem(
    sketch: Sketch,
    kind: str,
    tint: str,
    label: str = "",
    at: Point = (0, 0),
    size: float = 1,
    holder: int | None = None,
) -> None:
    """Its tint's letter follows the label."""
    emblem = emblem_of(kind)
    shade = tint if tint in TINTS else emblem.tint
    edge = TEXT if shade == "black" else INK
    paint = TINTS[shade] if holder is None else side_colour(holder)
    for layer in emblem.layers:
        points = [(at[0] + size * x, at[1] + size * y) for x, y in layer]
        sketch.outlined(points, paint, edge, OUTLINE)
    label += TINT_LETTERS.get(tint, "")
    sketch.text(at, label, size * LETTER, size * 0.6, INK if shade in LIGHT_TINTS else WHITE)


@lru_cache(maxsize=256)
def badge(kind: str, tint: str, cell: int, count: int | None = None) -> Image.Image:
    sketch = Sketch(cell, SPAN)
    draw_emblem(sketch, kind, tint, "" if count is None else str(count))
    return sketch.finish()


def draw_badges(image: Image.Image, badges: Sequence[Badge], right: Point, size: int) -> int:
    """In a row that ends at `right`. Returns its width."""
    for place, each in enumerate(reversed(badges)):
        sprite = badge(each.kind, each.tint, size, each.count)
        stamp(image, sprite, (right[0] - (place + 0.5) * size, right[1]))
    return len(badges) * size
