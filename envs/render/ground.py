"""The table: its floor, deployment zones and terrain, which stay the same all game."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from coven_rl.envs.core.scene import Zone
from coven_rl.envs.core.terrain import AREA, COVER, PLATFORMS, WALL, Terrain
from coven_rl.envs.render.lettering import CENTRE, Style, write
from coven_rl.envs.render.palette import (
    BLACK,
    FLOOR,
    GRID,
    INK,
    RUIN,
    STEEL,
    STONE,
    TIMBER,
    WHITE,
    Colour,
    mix,
    side_colour,
)
from coven_rl.envs.render.sketch import Sketch

ZONE_TINT, ZONE_EDGE = 26, 130  # opacities
SHADOW_OPACITY = 170
SHADOW_DROP = 0.12  # cells
LIGHT_PER_INCH = 0.06  # higher platforms are paler
BRICK_COURSES = 3
STONES = ((0.18, 0.22, 0.18), (0.62, 0.4, 0.1), (0.4, 0.7, 0.14))  # corners and widths, in cells


def table(terrain: Terrain, zones: tuple[Zone, ...], cell: int) -> Image.Image:
    image = floor(terrain, cell)
    for column, row in cells(terrain, AREA):  # models stand in it, so it is part of the floor
        image.paste(tile(AREA, cell), (column * cell, row * cell))
        draw_edges(image, terrain, column, row, cell)
    for zone in zones:
        draw_zone(image, zone, cell)
    image.paste(BLACK, (0, 0), shadows(terrain, cell))
    for column, row in cells(terrain, WALL + COVER + PLATFORMS):
        sprite = tile(terrain.rows[row][column], cell)
        image.paste(sprite, (column * cell, row * cell), sprite)
    for column, row in cells(terrain, WALL + PLATFORMS):
        draw_edges(image, terrain, column, row, cell)
    return image


def cells(terrain: Terrain, symbols: str) -> Iterator[tuple[int, int]]:
    for row, line in enumerate(terrain.rows):
        yield from ((column, row) for column, symbol in enumerate(line) if symbol in symbols)


def floor(terrain: Terrain, cell: int) -> Image.Image:
    image = Image.new("RGB", (terrain.width * cell, terrain.height * cell), GRID)
    shades = FLOOR, mix(FLOOR, WHITE, 0.015)
    for row in range(terrain.height):
        for column in range(terrain.width):
            x, y = column * cell, row * cell
            image.paste(shades[(column + row) % 2], (x + 1, y + 1, x + cell, y + cell))
    return image


def draw_zone(image: Image.Image, zone: Zone, cell: int) -> None:
    colour = side_colour(zone.owner)
    corners = [cell * v for v in (zone.x, zone.y, zone.x + zone.width, zone.y + zone.height)]
    draw = ImageDraw.Draw(image, "RGBA")
    draw.rectangle(corners, (*colour, ZONE_TINT), (*colour, ZONE_EDGE), width=2)


def shadows(terrain: Terrain, cell: int) -> Image.Image:
    mask, drop = Image.new("L", (terrain.width * cell, terrain.height * cell)), SHADOW_DROP * cell
    for column, row in cells(terrain, WALL + PLATFORMS):
        x, y = round(column * cell + drop), round(row * cell + drop)
        mask.paste(SHADOW_OPACITY, (x, y, x + cell, y + cell))
    return mask.filter(ImageFilter.BoxBlur(drop))


def colour_of(symbol: str) -> Colour:
    if symbol in (WALL, AREA):
        return STONE if symbol == WALL else RUIN
    return mix(STEEL, WHITE, LIGHT_PER_INCH * (int(symbol) - 1))


@lru_cache(maxsize=64)
def tile(symbol: str, cell: int) -> Image.Image:
    if symbol == COVER:
        return crate(cell)
    image = Image.new("RGBA", (cell, cell), colour_of(symbol))
    if symbol == WALL:
        draw_bricks(image)
    elif symbol == AREA:
        draw_rubble(image)
    else:
        draw_deck(image, symbol)
    return image


def draw_bricks(image: Image.Image) -> None:
    draw, cell, mortar = ImageDraw.Draw(image), image.width, mix(STONE, BLACK, 0.3)
    for course in range(BRICK_COURSES):
        top, joint = cell * course // BRICK_COURSES, cell * (1 + 2 * (course % 2)) // 4
        draw.line([(0, top), (cell, top)], mortar)
        draw.line([(joint, top), (joint, top + cell // BRICK_COURSES)], mortar)


def draw_rubble(image: Image.Image) -> None:
    draw, cell = ImageDraw.Draw(image), image.width
    draw.line([(0, cell), (0, 0), (cell, 0)], mix(RUIN, BLACK, 0.2))
    for x, y, size in STONES:
        corners = [round(cell * v) for v in (x, y, x + size, y + 0.7 * size)]
        draw.rectangle(corners, mix(RUIN, WHITE, 0.13))


def draw_deck(image: Image.Image, height: str) -> None:
    cell, colour = image.width, colour_of(height)
    ImageDraw.Draw(image).line([(0, cell), (0, 0), (cell, 0)], mix(colour, BLACK, 0.15))
    style = Style(max(1, round(0.44 * cell)), WHITE)
    write(image, (0.53 * cell, 0.5 * cell), f'{height}"', style, CENTRE)


def crate(cell: int) -> Image.Image:
    sketch, dark, half = Sketch(cell, 1), mix(TIMBER, BLACK, 0.4), 0.36
    sketch.box((-0.3, -0.3), (0.47, 0.47), (*BLACK, 90))
    sketch.box((-half - 0.03, -half - 0.03), (half + 0.03, half + 0.03), INK)
    sketch.box((-half, -half), (half, half), TIMBER)
    sketch.box((-0.26, -0.26), (0.26, 0.26), dark)
    for side in (-1, 1):
        sketch.line([(-0.28 * side, -0.28), (0.28 * side, 0.28)], 0.1, TIMBER)
    return sketch.finish()


def draw_edges(image: Image.Image, terrain: Terrain, column: int, row: int, cell: int) -> None:
    """Bevel the sides that face other terrain, so that like cells join into one structure."""
    symbol = terrain.rows[row][column]
    lit, shaded = mix(colour_of(symbol), WHITE, 0.35), mix(colour_of(symbol), BLACK, 0.45)
    if symbol == AREA:  # it lies flat
        lit = shaded = mix(RUIN, WHITE, 0.45)
    left, top, bevel = column * cell, row * cell, max(1, cell // 14)
    right, bottom = left + cell, top + cell
    for x, y, colour, strip in (
        (column, row - 1, lit, (left, top, right, top + bevel)),
        (column - 1, row, lit, (left, top, left + bevel, bottom)),
        (column + 1, row, shaded, (right - bevel, top, right, bottom)),
        (column, row + 1, shaded, (left, bottom - 2 * bevel, right, bottom)),
    ):
        inside = 0 <= x < terrain.width and 0 <= y < terrain.height
        if not inside or terrain.rows[y][x] != symbol:
            image.paste(colour, strip)
