"""A floor plan: lit areas and passages in the dark, with thin walls. Lengths are in cells."""

import math
import random

from PIL import Image, ImageDraw

from coven_rl.envs.core.scene import Area, FloorPlan, Passage, Point
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.render.lettering import CENTRE, Style, write
from coven_rl.envs.render.palette import (
    DUST,
    GOLD,
    MUTED,
    NIGHT,
    PAVING,
    STONE,
    TEXT,
    TINTS,
    Colour,
    mix,
    side_colour,
)

SMOOTHING = 3
CORNER, EDGE, WALL = 0.2, 0.05, 0.22
SPOT, ARROW, LABEL = 0.05, 0.3, 0.44
LETTER_WIDTH = 0.52  # of a label's size
LABEL_RISE = 0.26  # from an area's lower edge
TINT_SHARE, DARKNESS = 0.3, 0.8
PALE_EDGE, PALE_SPOT, PALE_LABEL = 0.2, 0.25, 0.65  # shares of the colour of text
STAR_RADII, CELLS_TO_A_STAR = (0.015, 0.05), 4


class Floor:
    """It is drawn large and shrunk, for smooth edges."""

    def __init__(self, terrain: Terrain, cell: int) -> None:
        self.scale = cell * SMOOTHING
        size = terrain.width * self.scale, terrain.height * self.scale
        self.image = Image.new("RGB", size, NIGHT)
        self.draw = ImageDraw.Draw(self.image)

    def pixels(self, *points: Point) -> list[Point]:
        return [(x * self.scale, y * self.scale) for x, y in points]

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        (x, y) = centre
        self.draw.ellipse(self.pixels((x - radius, y - radius), (x + radius, y + radius)), colour)

    def line(self, ends: tuple[Point, Point], width: float, colour: Colour) -> None:
        self.draw.line(self.pixels(*ends), colour, round(width * self.scale))


def rooms(plan: FloorPlan, terrain: Terrain, cell: int) -> Image.Image:
    floor = Floor(terrain, cell)
    draw_stars(floor, terrain)
    for passage in plan.passages:
        floor.line((passage.start, passage.end), passage.width, DUST)
    for area in plan.areas:
        draw_area(floor, area, plan)
    for passage in plan.passages:
        if passage.one_way:
            draw_arrow(floor, passage)
    for wall in plan.walls:
        floor.line(wall, WALL, STONE)
        for end in wall:
            floor.dot(end, WALL / 2, STONE)
    image = floor.image.reduce(SMOOTHING)
    for area in plan.areas:
        write_label(image, area, plan, cell)
    return image


def write_label(image: Image.Image, area: Area, plan: FloorPlan, cell: int) -> None:
    (left, _), (right, bottom) = area.bounds(plan.margin - EDGE)
    size = min(LABEL, (right - left) / (LETTER_WIDTH * len(area.label) or 1))
    style = Style(round(size * cell), mix(edge_of(area), TEXT, PALE_LABEL))
    at = (left + right) / 2 * cell, (bottom - LABEL_RISE) * cell
    write(image, at, area.label, style, CENTRE, room=(right - left) * cell)


def draw_stars(floor: Floor, terrain: Terrain) -> None:
    rng = random.Random(0)
    for _ in range(terrain.width * terrain.height // CELLS_TO_A_STAR):
        centre = rng.uniform(0, terrain.width), rng.uniform(0, terrain.height)
        floor.dot(centre, rng.uniform(*STAR_RADII), mix(NIGHT, MUTED, rng.random()))


def hue_of(area: Area) -> Colour | None:
    return TINTS.get(area.tint) if area.owner is None else side_colour(area.owner)


def edge_of(area: Area) -> Colour:
    return mix(hue_of(area) or PAVING, TEXT, PALE_EDGE)


def draw_area(floor: Floor, area: Area, plan: FloorPlan) -> None:
    paint = mix(PAVING, hue_of(area) or PAVING, TINT_SHARE)
    if area.dark or area.tint == "black":  # a little black would not show on the paving
        paint = mix(paint, NIGHT, DARKNESS if area.dark else DARKNESS / 2)
    corners = floor.pixels(*area.bounds(plan.margin))
    corner, edge = CORNER * floor.scale, round(EDGE * floor.scale)
    floor.draw.rounded_rectangle(corners, corner, paint, edge_of(area), edge)
    spot = mix(paint, TEXT, PALE_SPOT)
    for column in range(area.width * plan.spots):
        for row in range(area.height):
            floor.dot((area.x + column + 0.5, area.y + row + 0.5), SPOT, spot)


def draw_arrow(floor: Floor, passage: Passage) -> None:
    (x, y), (to_x, to_y) = passage.start, passage.end
    heading, middle = math.atan2(to_y - y, to_x - x), ((x + to_x) / 2, (y + to_y) / 2)
    tips = (heading + math.tau * corner / 3 for corner in range(3))
    arrow = ((middle[0] + ARROW * math.cos(a), middle[1] + ARROW * math.sin(a)) for a in tips)
    floor.draw.polygon(floor.pixels(*arrow), GOLD)
