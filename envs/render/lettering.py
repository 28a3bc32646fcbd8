"""Text in the font that Pillow bundles, which is the same on every machine."""

import unicodedata
from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from coven_rl.envs.render.palette import TEXT, Colour

ELLIPSIS = "…"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
CAPITAL_HEIGHT = 0.72  # of the font's size
BOLD_STROKE = 0.02  # of the font's size; the font has only one weight
OVERSAMPLING = 3  # at their own size, small letters are spaced unevenly
OVERHANG = 2  # pixels that a glyph may reach beyond its width


@dataclass(frozen=True)
class Style:
    size: int
    colour: Colour = TEXT
    bold: bool = False


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    style: Style,
    align: float = LEFT,
    room: float | None = None,
) -> int:
    """Write one line, centred on `at` vertically and cut to fit `room`. Returns its width."""
    mask = stencil(text, style.size, style.bold, room)
    width = mask.width - 2 * OVERHANG
    corner = round(at[0] - align * width) - OVERHANG, round(at[1] - mask.height / 2)
    image.paste(style.colour, corner, mask)
    return width


@lru_cache(maxsize=1024)
def stencil(text: str, size: int, bold: bool, room: float | None) -> Image.Image:
    text, size, margin = drawable(text), size * OVERSAMPLING, OVERHANG * OVERSAMPLING
    if room is not None:
        text = shortened(text, size, room * OVERSAMPLING)
    mask = Image.new("L", (round(font(size).getlength(text)) + 2 * margin, 2 * size))
    baseline = OVERSAMPLING * round(size * (1 + CAPITAL_HEIGHT / 2) / OVERSAMPLING)
    stroke = round(size * BOLD_STROKE) if bold else 0
    ImageDraw.Draw(mask).text((margin, baseline), text, 255, font(size), "ls", stroke_width=stroke)
    return mask.reduce(OVERSAMPLING)


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, size))


def drawable(text: str) -> str:
    """One line without accents: the font would draw a box for an accented letter."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def shortened(text: str, size: int, room: float) -> str:
    if font(size).getlength(text) <= room:
        return text
    kept = bisect(
        range(1, len(text)), room, key=lambda n: font(size).getlength(text[:n] + ELLIPSIS)
    )
    return text[:kept].rstrip(", ") + ELLIPSIS if kept else ""
