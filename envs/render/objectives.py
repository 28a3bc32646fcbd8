"""Sprites of markers. Lengths are in cells, from the marker's centre."""

from functools import lru_cache

from PIL import Image

from coven_rl.envs.core.scene import Point
from coven_rl.envs.render.badges import draw_emblem
from coven_rl.envs.render.emblems import EMBLEMS
from coven_rl.envs.render.outlines import base_of, ring_of
from coven_rl.envs.render.palette import (
    ARCANE,
    BLOOD,
    BONE,
    GEM,
    INK,
    TEXT,
    WHITE,
    Colour,
    mix,
    side_colour,
)
from coven_rl.envs.render.reading import ALTAR, CORPSE, OBJECTIVE, RELIC
from coven_rl.envs.render.sketch import Sketch

SPAN = 2
ALTAR_RADIUS = 0.9
FLAG = [(-0.2, -0.32), (0.32, -0.13), (-0.2, 0.06)]
REACH_TINT, REACH_EDGE, DASHES = 24, 190, 48


@lru_cache(maxsize=128)
def emblem(kind: str, cell: int, holder: int | None = None, tint: str = "") -> Image.Image:
    sketch = Sketch(cell, SPAN)
    if kind == CORPSE:
        draw_skull(sketch)
    elif kind == ALTAR:
        draw_altar(sketch)
    elif kind == OBJECTIVE:
        draw_flag(sketch, holder)
    elif kind == RELIC:
        sketch.disc((0, 0), 0.56, (*GEM, 50))
        draw_gem(sketch, (0, 0), 0.42)
    elif kind in EMBLEMS:
        draw_emblem(sketch, kind, tint, holder=holder)
    else:
        sketch.outlined(ring_of(8, 0.4), INK, TEXT, 0.06)
        sketch.text((0, 0), kind[:1].upper(), 0.48, 0.6, TEXT)
    return sketch.finish()


@lru_cache(maxsize=128)
def counter(text: str, colour: Colour, cell: int) -> Image.Image:
    sketch = Sketch(cell, 1)
    sketch.disc((0, 0), 0.33, colour)
    sketch.disc((0, 0), 0.28, INK)
    sketch.text((0, 0), text, 0.42, 0.44, WHITE)
    return sketch.finish()


@lru_cache(maxsize=32)
def halo(reach: float, holder: int | None, cell: int) -> Image.Image:
    """The ground that counts for an objective. Its edge is dashed until somebody holds it."""
    sketch, colour = Sketch(cell, 2 * reach + 1), colour_of(holder)
    sketch.disc((0, 0), reach, (*colour, REACH_TINT // 2 if holder is None else REACH_TINT))
    ring = ring_of(2 * DASHES, reach)
    for index in range(0, len(ring), 2 if holder is None else 1):
        sketch.line([ring[index - 1], ring[index]], 0.07, (*colour, REACH_EDGE))
    return sketch.finish()


def colour_of(holder: int | None) -> Colour:
    return BONE if holder is None else side_colour(holder)


def draw_flag(sketch: Sketch, holder: int | None) -> None:
    """On a plate of its holder's shape."""
    colour = colour_of(holder)
    plate = ring_of(8, 1.05) if holder is None else base_of(holder)
    sketch.outlined([(0.54 * x, 0.54 * y) for x, y in plate], INK, colour, 0.08)
    sketch.line([FLAG[0], (-0.2, 0.34)], 0.08, colour)
    sketch.polygon(FLAG, colour)


def draw_skull(sketch: Sketch) -> None:
    sketch.disc((0, 0), 0.44, BLOOD)
    sketch.disc((0, -0.06), 0.26, BONE)
    sketch.box((-0.15, 0.1), (0.15, 0.3), BONE)
    sketch.polygon(ring_of(3, 0.055, (0, 0.1)), INK)
    for side in (-1, 1):
        sketch.disc((0.11 * side, -0.04), 0.075, INK)
        sketch.line([(0.05 * side, 0.2), (0.05 * side, 0.3)], 0.03, INK)


def draw_altar(sketch: Sketch) -> None:
    sketch.disc((0, 0), ALTAR_RADIUS, ARCANE)
    sketch.disc((0, 0), ALTAR_RADIUS - 0.06, (*mix(ARCANE, INK, 0.7), 150))
    points = ring_of(5, ALTAR_RADIUS - 0.06)
    sketch.line([points[2 * step % 5] for step in range(6)], 0.05, ARCANE)


def draw_gem(sketch: Sketch, centre: Point, radius: float) -> None:
    x, y = centre
    top, bottom = (x, y - radius), (x, y + radius)
    left, right = (x - 0.7 * radius, y), (x + 0.7 * radius, y)
    sketch.outlined([top, right, bottom, left], GEM, INK, 0.05)
    sketch.polygon([top, centre, left], WHITE)
    sketch.polygon([bottom, centre, right], mix(GEM, INK, 0.4))
