"""Anti-aliased sprites. Pillow's shapes have jagged edges, so they are drawn large and shrunk."""

import math
from collections.abc import Iterable

from PIL import Image, ImageDraw

from coven_rl.envs.core.scene import Point
from coven_rl.envs.render.lettering import BOLD_STROKE, drawable, font
from coven_rl.envs.render.palette import Colour

OVERSAMPLING = 4

Paint = Colour | tuple[int, int, int, int]


class Sketch:
    """A transparent square `span` units wide, with (0, 0) in the middle and y pointing down."""

    def __init__(self, pixels_per_unit: float, span: float) -> None:
        self._scale = pixels_per_unit * OVERSAMPLING
        self._middle = math.ceil(pixels_per_unit * span / 2) * OVERSAMPLING
        self._image = Image.new("RGBA", (2 * self._middle, 2 * self._middle))
        self._draw = ImageDraw.Draw(self._image)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        x, y = centre
        self._draw.ellipse(
            self._pixels([(x - radius, y - radius), (x + radius, y + radius)]), paint
        )

    def box(self, corner: Point, opposite: Point, paint: Paint) -> None:
        self._draw.rectangle(self._pixels([corner, opposite]), paint)

    def polygon(self, points: Iterable[Point], paint: Paint) -> None:
        self._draw.polygon(self._pixels(points), paint)

    def line(self, points: Iterable[Point], width: float, paint: Paint) -> None:
        self._draw.line(self._pixels(points), paint, round(width * self._scale), joint="curve")

    def outlined(self, points: list[Point], paint: Paint, edge: Paint, width: float) -> None:
        self.line([*points, *points[:2]], 2 * width, edge)
        self.polygon(points, paint)

    def text(self, centre: Point, text: str, size: float, room: float, paint: Paint) -> None:
        """Bold, and made smaller if it is wider than `room`."""
        text, pixels = drawable(text), round(size * self._scale)
        width = font(pixels).getlength(text) / self._scale
        if width > room:
            pixels = int(pixels * room / width)
        (at,) = self._pixels([centre])
        self._draw.text(
            at, text, paint, font(pixels), "mm", stroke_width=round(pixels * BOLD_STROKE)
        )

    def finish(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        return [(self._middle + x * self._scale, self._middle + y * self._scale) for x, y in points]


def stamp(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    image.paste(sprite, corner, sprite)
