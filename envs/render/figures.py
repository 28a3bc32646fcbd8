"""Sprites of models. Lengths are in cells, from the model's centre."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from PIL import Image

from coven_rl.envs.core.scene import Badge, Point, Token
from coven_rl.envs.render.badges import draw_emblem
from coven_rl.envs.render.objectives import draw_gem
from coven_rl.envs.render.outlines import base_of
from coven_rl.envs.render.palette import BLACK, GOLD, INK, WHITE, WOUND, mix, side_colour
from coven_rl.envs.render.reading import is_doomed
from coven_rl.envs.render.sketch import Sketch

SPAN = 1.8  # badges and the active model's brackets reach beyond its cell
RADIUS = 0.47
RIM = 0.075
FOOTPRINT = 0.66
MOST_PIPS = 8  # more HP than this make one continuous bar
CROWN = [(-0.2, -0.34), (-0.25, -0.6), (-0.11, -0.49), (0, -0.66)]  # the left half
PINS, PIN_SIZE = ((-0.46, -0.42), (0.46, -0.42), (-0.56, 0.1), (0.56, 0.1)), 0.62  # for conditions


@dataclass(frozen=True)
class Look:
    """A token without its position, so that a model keeps its cached sprite as it moves."""

    owner: int = 0
    label: str = ""
    health: tuple[int, int] | None = None  # HP and Injuries
    leader: bool = False
    ready: bool = False
    active: bool = False
    carrying: bool = False
    doomed: bool = False
    conditions: tuple[Badge, ...] = ()
    emblem: str = ""
    tint: str = ""

    @classmethod
    def of(cls, token: Token, alone: bool = True) -> "Look":
        return cls(
            token.owner,
            token.label,
            (token.hp, token.injuries) if token.hp else None,
            token.leader,
            token.ready,
            token.active and alone,  # a unit of several is picked out as a whole
            token.carrying,
            is_doomed(token),
            token.conditions,
            token.emblem,
            token.tint,
        )


@lru_cache(maxsize=1024)
def figure(look: Look, cell: int) -> Image.Image:
    sketch = Sketch(cell, SPAN)
    if look.active:
        draw_brackets(sketch)
    if look.doomed:
        draw_cross(sketch)
    if look.emblem:
        draw_emblem(sketch, look.emblem, look.tint, look.label)
    else:
        draw_base(sketch, look)
        lift = -0.04 if look.health else 0
        sketch.text((0, lift), look.label, 0.45, 0.7, WHITE if look.doomed else INK)
    if look.health:
        draw_health(sketch, *look.health)
    if look.leader:
        sketch.outlined([*CROWN, *((-x, y) for x, y in reversed(CROWN))], GOLD, INK, 0.04)
    if look.carrying:
        draw_gem(sketch, (0.45, -0.32), 0.27)
    for condition, pin in zip(look.conditions, PINS, strict=False):
        count = "" if condition.count is None else str(condition.count)
        draw_emblem(sketch, condition.kind, condition.tint, count, pin, PIN_SIZE)
    return sketch.finish()


@lru_cache(maxsize=128)
def footprint(
    links: tuple[tuple[Point, Point], ...], owner: int, active: bool, cell: int
) -> Image.Image:
    """The patch that a unit's models stand on. `links` join them, about the sprite's centre."""
    ends = {end for link in links for end in link}
    sketch = Sketch(cell, 2 * (max(abs(v) for end in ends for v in end) + 1))
    colour = side_colour(owner)
    edge = (*WHITE, 255) if active else (*colour, 150)
    for radius, paint in (
        (FOOTPRINT + (0.1 if active else 0.05), edge),
        (FOOTPRINT, (*colour, 70)),
    ):
        for end in ends:
            sketch.disc(end, radius, paint)
        for link in links:
            sketch.line(link, 2 * radius, paint)
    return sketch.finish()


def draw_base(sketch: Sketch, look: Look) -> None:
    def shape(radius: float, drop: float = 0) -> list[Point]:
        return [(x * radius, y * radius + drop) for x, y in base_of(look.owner)]

    colour = side_colour(look.owner)
    sketch.polygon(shape(RADIUS + 0.03, drop=0.06), (*BLACK, 120))
    sketch.polygon(shape(RADIUS + 0.02), INK)
    sketch.polygon(shape(RADIUS), WHITE if look.ready else mix(colour, BLACK, 0.4))
    sketch.polygon(shape(RADIUS - RIM), colour)
    if look.doomed:
        sketch.polygon(shape(RADIUS - 2 * RIM), mix(colour, BLACK, 0.65))


def draw_cross(sketch: Sketch) -> None:
    """It lies behind the base, so that the side and the label can still be read."""
    for paint, reach, width in ((INK, 0.58, 0.24), (WOUND, 0.55, 0.16)):
        for side in (-1, 1):
            sketch.line([(-reach * side, -reach), (reach * side, reach)], width, paint)


def draw_health(sketch: Sketch, hp: int, injuries: int) -> None:
    """A pip for each HP: white while it lasts, then red."""
    half, top, bottom, gap = min(0.42, 0.11 * hp), 0.3, 0.43, 0.04
    sketch.box((-half - gap, top - gap), (half + gap, bottom + gap), INK)
    sketch.box((-half, top), (half, bottom), mix(WOUND, BLACK, 0.15))
    if injuries < hp:
        sketch.box((-half, top), (half - 2 * half * injuries / hp, bottom), WHITE)
    for pip in range(1, hp if hp <= MOST_PIPS else 0):
        x = 2 * half * pip / hp - half
        sketch.line([(x, top), (x, bottom)], gap, INK)


def draw_brackets(sketch: Sketch) -> None:
    reach, arm = 0.66, 0.3
    sketch.box((-reach, -reach), (reach, reach), (*WHITE, 50))
    for x, y in product((-1, 1), repeat=2):
        corner = [(x * arm, y * reach), (x * reach, y * reach), (x * reach, y * arm)]
        sketch.line(corner, 0.09, WHITE)
