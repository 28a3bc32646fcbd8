"""The picture's colours. None carries a meaning alone: shapes and lightness repeat it."""

from coven_rl.envs.core.scene import FOE

Colour = tuple[int, int, int]

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
SIDES = ((86, 180, 233), (230, 159, 0), (0, 158, 115), (204, 121, 167), (240, 228, 66))

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
PAGE, CARD, RULE = (16, 18, 23), (27, 30, 38), (50, 55, 67)
TEXT, MUTED, INK = (236, 238, 242), (156, 164, 179), (12, 13, 17)
FLOOR, GRID = (45, 49, 56), (35, 38, 45)
STONE, TIMBER, STEEL = (184, 180, 168), (143, 112, 76), (74, 86, 104)
RUIN = (66, 74, 62)
BONE, BLOOD, WOUND = (232, 225, 205), (104, 32, 36), (226, 62, 48)
GOLD, ARCANE, GEM = (255, 222, 110), (183, 148, 255), (150, 255, 226)
NIGHT, PAVING, DUST = (10, 12, 24), (47, 52, 68), (62, 68, 90)
TINTS = {
    "blue": (52, 104, 235),
    "yellow": (244, 216, 72),
    "red": (214, 56, 52),
    "green": (84, 200, 104),
    "purple": (142, 78, 214),
    "black": (34, 32, 42),
    "white": (240, 238, 230),
    "gold": GOLD,
    "ice": (178, 236, 255),
    "grey": (122, 126, 142),
    "ember": (255, 122, 61),
}
LIGHT_TINTS = ("yellow", "green", "white", "gold", "ice")  # which take dark letters


def side_colour(side: int) -> Colour:
    return ARCANE if side == FOE else SIDES[side % len(SIDES)]


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
