"""A scene as a picture: cached sprites on a cached backdrop."""

from functools import lru_cache

from PIL import Image

from coven_rl.envs.core.scene import FloorPlan, Marker, Scene, Token, Zone, units_of
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.render.figures import Look, figure, footprint
from coven_rl.envs.render.geometry import BOARD_LEFT, MARGIN, SIDEBAR, Plan, Size, plan_for
from coven_rl.envs.render.ground import table
from coven_rl.envs.render.legend import draw_legend
from coven_rl.envs.render.lettering import CENTRE, RIGHT, Style, write
from coven_rl.envs.render.objectives import counter, emblem, halo
from coven_rl.envs.render.palette import ARCANE, BONE, MUTED, PAGE, TEXT, side_colour
from coven_rl.envs.render.reading import ALTAR, RELIC, stacks, terrain_of, ties
from coven_rl.envs.render.rooms import rooms
from coven_rl.envs.render.sidebar import draw_sidebar
from coven_rl.envs.render.sketch import stamp

HEADER_Y = 38
HEADING, MAP_NAME, RULER = Style(26, bold=True), Style(16, MUTED), Style(12, MUTED)
PROMPT_SIZE = 20
RULER_GAP = 10
NUMBER_WIDTH = 18  # in narrower cells, the rulers skip numbers
BADGE_SCALE, BADGE_OFFSET = 0.62, 0.44  # of a cell


def as_picture(scene: Scene, size: Size) -> Image.Image:
    terrain = terrain_of(scene)
    plan = plan_for(terrain, size)
    image = backdrop(terrain, scene.zones, scene.floor, size).copy()
    draw_legend(image, scene)
    draw_header(image, scene, terrain.name)
    draw_pieces(image, scene, plan)
    draw_sidebar(image, scene, plan.sidebar)
    return image


@lru_cache(maxsize=4)
def backdrop(
    terrain: Terrain, zones: tuple[Zone, ...], floor: FloorPlan | None, size: Size
) -> Image.Image:
    image, plan = Image.new("RGB", size, PAGE), plan_for(terrain, size)
    ground = rooms(floor, terrain, plan.cell) if floor else table(terrain, zones, plan.cell)
    image.paste(ground, (plan.board.left, plan.board.top))
    if not floor:
        draw_rulers(image, terrain, plan)
    return image


def draw_rulers(image: Image.Image, terrain: Terrain, plan: Plan) -> None:
    step = 1 + NUMBER_WIDTH // plan.cell
    for column in range(0, terrain.width, step):
        x, y = plan.pixel(column + 0.5, 0)
        write(image, (x, y - RULER_GAP), str(column), RULER, CENTRE)
    for row in range(0, terrain.height, step):
        x, y = plan.pixel(0, row + 0.5)
        write(image, (x - RULER_GAP, y), str(row), RULER, RIGHT)


def draw_header(image: Image.Image, scene: Scene, map_name: str) -> None:
    left, right = BOARD_LEFT, image.width - MARGIN
    room = max(SIDEBAR, image.width - 2 * SIDEBAR)
    left += write(image, (left, HEADER_Y), scene.heading, HEADING, room=room) + MARGIN
    deciders = (side_colour(seat) for seat, panel in enumerate(scene.panels) if panel.deciding)
    style = Style(PROMPT_SIZE, next(deciders, TEXT))
    right -= write(image, (right, HEADER_Y), scene.prompt, style, RIGHT, right - left) + MARGIN
    write(image, (left, HEADER_Y + 2), map_name, MAP_NAME, room=right - left)


def draw_pieces(image: Image.Image, scene: Scene, plan: Plan) -> None:
    """Markers lie under the models, and whatever a model would hide is drawn again on top."""
    markers, units = stacks(scene), [unit for unit in units_of(scene.tokens) if len(unit) > 1]
    draw_ground_held(image, scene, plan, units)
    for marker in markers:
        if marker.kind != RELIC:
            sprite = emblem(marker.kind, plan.cell, marker.holder, marker.tint)
            stamp(image, sprite, plan.pixel(marker.x, marker.y))
    grouped = {token.id for unit in units for token in unit}
    for token in sorted(scene.tokens, key=lambda token: (token.active, token.y)):
        look = Look.of(token, alone=token.id not in grouped)
        stamp(image, figure(look, plan.cell), plan.pixel(token.x, token.y))
    for marker, copies in markers.items():
        keep_visible(image, scene, plan, marker)
        draw_number(image, plan, marker, copies)


def draw_ground_held(
    image: Image.Image, scene: Scene, plan: Plan, units: list[list[Token]]
) -> None:
    """The reach of objectives and the footprints of units, cut off at the board's edge."""
    reaching, cell = [marker for marker in scene.markers if marker.reach], plan.cell
    if not reaching and not units:
        return
    board = image.crop((plan.board.left, plan.board.top, plan.board.right, plan.board.bottom))
    for marker in reaching:
        stamp(board, halo(marker.reach, marker.holder, cell), (marker.x * cell, marker.y * cell))
    for unit in units:
        x, y, active = unit[0].x, unit[0].y, any(token.active for token in unit)
        links = tuple(((a.x - x, a.y - y), (b.x - x, b.y - y)) for a, b in ties(unit))
        stamp(board, footprint(links, unit[0].owner, active, cell), (x * cell, y * cell))
    image.paste(board, (plan.board.left, plan.board.top))


def keep_visible(image: Image.Image, scene: Scene, plan: Plan, marker: Marker) -> None:
    x, y = marker.x, marker.y
    if any((token.x, token.y) == (x, y) for token in scene.tokens):
        badge = emblem(marker.kind, round(BADGE_SCALE * plan.cell), marker.holder, marker.tint)
        stamp(image, badge, plan.pixel(x - BADGE_OFFSET, y - BADGE_OFFSET))
    elif marker.kind == RELIC:
        on_altar = any((m.kind, m.x, m.y) == (ALTAR, x, y) for m in scene.markers)
        lift = 2 * BADGE_OFFSET if on_altar else 0  # clear of the altar's counters
        stamp(image, emblem(RELIC, plan.cell), plan.pixel(x, y - lift))


def draw_number(image: Image.Image, plan: Plan, marker: Marker, copies: int) -> None:
    """Its counters, or else the height of its stack."""
    if marker.count is None and copies == 1:
        return
    number = str(copies if marker.count is None else marker.count)
    colour, offset = (ARCANE, 0.0) if marker.kind == ALTAR else (BONE, BADGE_OFFSET)
    stamp(
        image, counter(number, colour, plan.cell), plan.pixel(marker.x + offset, marker.y - offset)
    )
