"""A card for each side: score, notes and models."""

import math
from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageDraw

from coven_rl.envs.core.scene import Panel, Scene, Token
from coven_rl.envs.render.badges import draw_badges
from coven_rl.envs.render.figures import Look, figure
from coven_rl.envs.render.geometry import Box, Size
from coven_rl.envs.render.lettering import RIGHT, Style, write
from coven_rl.envs.render.palette import (
    CARD,
    MUTED,
    PAGE,
    RULE,
    TEXT,
    WOUND,
    Colour,
    mix,
    side_colour,
)
from coven_rl.envs.render.reading import army_of, title_of
from coven_rl.envs.render.sketch import stamp

GAP, PADDING, CORNER = 12, 16, 10
TITLE_HEIGHT, NOTE_HEIGHT = 48, 20
ROW_HEIGHTS = (25, 54)  # the least and the most
MOST_COLUMNS = 6
NOTE_LETTERS = 60  # that fit on a line
NARROWEST_NAME = 70
NAME_WIDTH, HEALTH_WIDTH, LARGEST_ICON = 112, 46, 34
AWARD, BADGE, MOST_BADGES = 20, 26, 8  # beside a model's name, and a side's
NOTE, NAME, GEAR = Style(16, mix(MUTED, TEXT, 0.5)), Style(16), Style(14, MUTED)
HURT = Style(16, mix(WOUND, TEXT, 0.4), bold=True)


def draw_sidebar(image: Image.Image, scene: Scene, area: Box) -> None:
    pitch = (area.height + GAP) // max(1, len(scene.sides))
    for place, (side, panel) in enumerate(scene.sides.items()):
        card = area._replace(top=area.top + place * pitch, height=pitch - GAP)
        shown = replace(panel, lines=packed(panel.lines)) if len(scene.sides) > 2 else panel
        draw_card(image, card, side, shown, scene)


def packed(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Short notes share a line, to leave room for the models."""
    rows: list[str] = []
    for line in lines:
        if rows and len(joined := f"{rows[-1]}  |  {line}") <= NOTE_LETTERS:
            rows[-1] = joined
        else:
            rows.append(line)
    return tuple(rows)


def as_one(unit: list[Token]) -> Token:
    """A unit has one row, however many models it has."""
    return replace(
        unit[0],
        name=title_of(unit),
        hp=sum(token.hp for token in unit),
        injuries=sum(token.injuries for token in unit),
        equipment=tuple(dict.fromkeys(item for token in unit for item in token.equipment)),
        active=any(token.active for token in unit),
    )


def draw_card(image: Image.Image, card: Box, side: int, panel: Panel, scene: Scene) -> None:
    edge = side_colour(side) if panel.deciding else RULE
    image.paste(blank_card((card.width, card.height), edge), (card.left, card.top))
    left, width = card.left + PADDING, card.width - 2 * PADDING
    draw_title(
        image, Box(left, card.top + 2, width, TITLE_HEIGHT), side, panel, scene.wording.score
    )
    top, bottom = card.top + TITLE_HEIGHT, card.bottom - PADDING // 2
    for line in panel.lines[: max(0, bottom - top - ROW_HEIGHTS[0]) // NOTE_HEIGHT]:
        write(image, (left, top + NOTE_HEIGHT / 2), line, NOTE, room=width)
        top += NOTE_HEIGHT
    if models := list(map(as_one, army_of(scene, side))):
        top += GAP // 2
        image.paste(RULE, (left, top, left + width, top + 1))
        draw_roster(image, Box(left, top + 4, width, bottom - top - 4), models)


@lru_cache(maxsize=16)
def blank_card(size: Size, edge: Colour) -> Image.Image:
    image = Image.new("RGB", (2 * size[0], 2 * size[1]), PAGE)  # halved for smooth corners
    corners = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(corners, 2 * CORNER, CARD, edge, width=3)
    return image.reduce(2)


def draw_title(image: Image.Image, row: Box, side: int, panel: Panel, measure: str) -> None:
    y, icon = row.top + row.height / 2, 22
    stamp(image, figure(Look(side), icon), (row.left + icon / 2, y))
    right = row.right
    if panel.score is not None:
        right -= write(image, (right, y), str(panel.score), Style(30, bold=True), RIGHT)
        right -= write(image, (right - GAP, y), measure.upper(), GEAR, RIGHT) + 2 * GAP
    right -= draw_badges(image, panel.badges[:MOST_BADGES], (right, y), BADGE)
    left = row.left + icon + GAP
    write(image, (left, y), panel.name, Style(22, side_colour(side), bold=True), room=right - left)


def draw_roster(image: Image.Image, area: Box, models: list[Token]) -> None:
    """A row for each model. As they crowd, rows shrink, then split into columns."""
    least, most = ROW_HEIGHTS
    most_rows = max(1, area.height // least)
    columns = min(MOST_COLUMNS, math.ceil(len(models) / most_rows))
    rows = min(most_rows, math.ceil(len(models) / columns))
    width, height = (area.width + GAP) // columns, max(least, min(most, area.height // rows))
    slots = [
        Box(area.left + column * width, area.top + row * height, width - GAP, height)
        for column in range(columns)
        for row in range(rows)
    ]
    if len(models) > len(slots):
        last = slots.pop()
        write(image, (last.left, last.top + height / 2), f"+{len(models) - len(slots)} more", GEAR)
    for token, slot in zip(models, slots, strict=False):
        draw_row(image, slot, token)


def draw_row(image: Image.Image, row: Box, token: Token) -> None:
    if token.active:
        image.paste(RULE, (row.left - GAP // 2, row.top, row.right + GAP // 2, row.bottom))
    y, icon = row.top + row.height / 2, min(LARGEST_ICON, row.height - 3)
    look = replace(Look.of(token), health=None, active=False, conditions=())
    stamp(image, figure(look, icon), (row.left + icon / 2, y))
    health = f"{token.injuries}/{token.hp}" if token.hp else ""
    style, left = HURT if token.injuries else NOTE, row.left + icon + GAP
    if (room := row.right - HEALTH_WIDTH * bool(health) - left) < NARROWEST_NAME:  # only its label
        write(image, (left - GAP // 2, y), health, style)
        return
    write(image, (row.right, y), health, style, RIGHT)
    badges = (*token.conditions, *token.awards)[: (room - NARROWEST_NAME) // AWARD]
    beside = y - NOTE_HEIGHT / 2 * is_two_lines(row, token)
    taken = draw_badges(image, badges, (left + room, beside), AWARD)
    draw_description(image, row._replace(left=left, width=room), token, taken)


def is_two_lines(row: Box, token: Token) -> bool:
    return bool(token.equipment) and row.height >= 2 * NOTE_HEIGHT


def draw_description(image: Image.Image, box: Box, token: Token, taken: int) -> None:
    """Equipment goes under the name, or beside it, or is left out, as badges and space allow."""
    y, gear = box.top + box.height / 2, ", ".join(token.equipment)
    room = box.width - taken
    if is_two_lines(box, token):
        write(image, (box.left, y - NOTE_HEIGHT / 2), token.name, NAME, room=room)
        write(image, (box.left, y + NOTE_HEIGHT / 2), gear, GEAR, room=box.width)
    elif gear and room > 2 * NAME_WIDTH:
        named = write(image, (box.left, y), token.name, NAME, room=room - NAME_WIDTH)
        indent = max(NAME_WIDTH, named + GAP)
        write(image, (box.left + indent, y), gear, GEAR, room=room - indent)
    else:
        write(image, (box.left, y), token.name, NAME, room=room)
