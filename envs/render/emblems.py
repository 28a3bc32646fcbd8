"""The shapes of markers and badges, which text, pictures and the browser table all draw.

Lengths are in cells. Each leaves its middle clear for a letter or a number.
"""

from typing import NamedTuple

from coven_rl.envs.core.scene import Point
from coven_rl.envs.render.outlines import box_of, mirrored, ring_of, star_of

# No tint carries its meaning alone. K is black, as printers have it.
TINT_LETTERS = {tint: tint[0].upper() for tint in ("blue", "yellow", "red", "green", "purple")}
TINT_LETTERS |= {"black": "K", "white": "W"}


class Emblem(NamedTuple):
    glyph: str  # in text
    tint: str  # unless its piece has one
    layers: list[list[Point]]  # from the back, each filled and outlined


def disc(radius: float, x: float = 0, y: float = 0) -> list[Point]:
    return ring_of(24, radius, (x, y))


SHEET = [(-0.3, -0.4), (0.12, -0.4), (0.3, -0.22), (0.3, 0.4), (-0.3, 0.4)]
DOG_EAR = [(0.12, -0.4), (0.12, -0.22), (0.3, -0.22)]
SHIELD = mirrored((0, -0.46), (0.38, -0.34), (0.36, 0.08), (0.22, 0.32), (0, 0.48))
ANVIL = mirrored((0.5, -0.34), (0.4, -0.1), (0.22, -0.02), (0.22, 0.18), (0.38, 0.26), (0.38, 0.38))
BRICKS = [box_of(x, y, x + 0.44, y + 0.2) for x in (-0.44, 0) for y in (-0.4, 0.2)]
WINGS = mirrored((0, -0.1), (0.2, -0.3), (0.54, -0.44), (0.46, -0.02), (0.3, 0.18), (0, 0.2))
ROBE = mirrored((0.12, -0.2), (0.24, 0.44))
LAMP = mirrored((0.08, -0.46), (0.26, -0.24), (0.3, 0.28), (0.16, 0.42))
TOWER = mirrored(
    *((0.09, -0.46), (0.09, -0.32), (0.22, -0.32), (0.22, -0.46), (0.4, -0.46)),
    *((0.4, -0.18), (0.29, -0.1), (0.36, 0.46)),
)
CROWN = mirrored((0, -0.56), (0.2, -0.2), (0.52, -0.44), (0.4, 0.3), (0.4, 0.44))
SMALL_CROWN = [(0.5 * x - 0.03, 0.5 * y + 0.04) for x, y in CROWN]
HORNS = mirrored(
    *((0, -0.26), (0.24, -0.24), (0.38, -0.36), (0.34, -0.64), (0.54, -0.34), (0.38, -0.02)),
    *((0.34, 0.28), (0.16, 0.5), (0, 0.5)),
)
EYES = [[(0.07 * side, 0.1), (0.25 * side, -0.02), (0.2 * side, 0.12)] for side in (-1, 1)]
SHOULDERS = mirrored((0.16, -0.14), (0.34, 0), (0.36, 0.44))
DROP = mirrored((0, -0.48), (0.3, 0), (0.33, 0.2), (0.2, 0.39), (0, 0.45))
PADLOCK = [disc(0.27, 0, -0.18), disc(0.12, 0, -0.18), box_of(-0.36, -0.1, 0.36, 0.44)]
CARDS = [box_of(-0.24, -0.46, 0.42, 0.32), box_of(-0.38, -0.36, 0.32, 0.44)]

EMBLEMS = {
    "page": Emblem("p", "white", [SHEET, DOG_EAR]),
    "seal": Emblem("s", "gold", [star_of(12, 0.48, 0.39), disc(0.26)]),
    "armor": Emblem("a", "white", [SHIELD]),
    "forge": Emblem("f", "white", [ANVIL]),
    "wall": Emblem("w", "white", [*BRICKS, box_of(-0.44, -0.2, 0.44, 0.2)]),
    "angel": Emblem("v", "gold", [WINGS, ROBE, disc(0.13, 0, -0.3)]),
    "portal": Emblem("O", "gold", [star_of(8, 0.5, 0.22), disc(0.16)]),
    "level": Emblem("l", "white", [ring_of(6, 0.48)]),
    "lantern": Emblem("i", "gold", [LAMP, box_of(-0.14, -0.16, 0.14, 0.24)]),
    "darkness": Emblem("d", "black", CARDS),
    "breach": Emblem("b", "black", [star_of(7, 0.54, 0.32)]),
    "stronghold": Emblem("t", "black", [TOWER]),
    "monarch": Emblem("m", "black", [CROWN]),
    "monarch card": Emblem("n", "white", [CARDS[1], SMALL_CROWN]),
    "hits": Emblem("h", "gold", [disc(0.44)]),
    "beast": Emblem("B", "ember", [HORNS, *EYES]),
    "captive": Emblem("c", "white", [SHOULDERS, disc(0.18, 0, -0.28)]),
    "mist": Emblem("~", "grey", [disc(0.24, -0.24, 0.1), disc(0.24, 0.24, 0.1), disc(0.3)]),
    "frozen": Emblem("*", "ice", [star_of(6, 0.54, 0.2)]),
    "protected": Emblem("+", "gold", [SHIELD]),
    "webbed": Emblem("x", "white", [star_of(8, 0.52, 0.36), star_of(8, 0.28, 0.18)]),
    "bound": Emblem("8", "white", PADLOCK),
    "shackled": Emblem("8", "white", PADLOCK),
    "sick": Emblem(",", "green", [DROP]),
}
PLAIN = Emblem("?", "white", [ring_of(8, 0.42)])


def emblem_of(kind: str) -> Emblem:
    return EMBLEMS.get(kind, PLAIN)
