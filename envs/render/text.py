"""A scene as plain text, in ASCII apart from the names that it is given."""

from collections.abc import Iterator, Mapping

from coven_rl.envs.core.scene import FOE, Badge, FloorPlan, Marker, Scene, Token, Zone
from coven_rl.envs.core.terrain import AREA, OPEN, PLATFORMS, WALL
from coven_rl.envs.render.emblems import EMBLEMS, TINT_LETTERS
from coven_rl.envs.render.reading import (
    ALTAR,
    CORPSE,
    OBJECTIVE,
    RELIC,
    army_of,
    is_doomed,
    stacks,
    terrain_key,
    terrain_of,
    title_of,
)
from coven_rl.envs.render.text_rooms import WAY, Grid, on_labels, put, rooms

SIGILS, FOE_SIGIL = "@%&$~", "!"  # by side; each goes before its side's labels
CELL_WIDTHS = (3, 5)  # the least and the most; 3 fits a 24" board in 80 columns
GLYPHS = {CORPSE: "x", ALTAR: "=", RELIC: "*", OBJECTIVE: "!"}
GLYPHS |= {kind: emblem.glyph for kind, emblem in EMBLEMS.items()}
OTHER_GLYPH = "?"
ZONE_GLYPH = ":"
TERRAIN_GLYPHS = {AREA: "^"}  # its own symbol is a side's sigil
COLUMNS = 128  # that a board may fill, before its cells are narrowed
RULER_WIDTH, MODELS_IN_A_LINE = 3, 5
RULER_STEPS = {1: 5, 2: 2}  # by the width of a cell: narrow ones cannot all be numbered

Marks = Mapping[tuple[float, float], str]


def as_text(scene: Scene, marks: Marks | None = None, columns: int = COLUMNS) -> str:
    """`marks` puts a letter in some cells. The board is narrowed to fit `columns`, if it can be."""
    blocks = [
        [scene.heading],
        board(scene, marks or {}, columns),
        legend(scene),
        *(standing(scene, side) for side in scene.sides),
        [marker_line(scene, marker, copies) for marker, copies in stacks(scene).items()],
        [scene.prompt],
    ]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks if any(block))


def printable(text: str) -> str:
    """Control codes are spelt out, so that a name can neither drive a terminal nor forge a line."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def board(scene: Scene, marks: Marks, columns: int) -> list[str]:
    least, most = CELL_WIDTHS
    width = min(most, max([least, *(len(tag(token)) for token in scene.tokens)]))
    width = max(1, min(width, (columns - RULER_WIDTH) // terrain_of(scene).width))
    grid = furnished(scene, scene.floor, width, marks) if scene.floor else ground(scene, width)
    middle = (width - 1) // 2
    for (x, y), letter in marks.items():  # beside any terrain, and in place of bare ground
        bare = grid[int(y)][int(x) * width + middle] in (OPEN, ZONE_GLYPH)
        aside = 0 if middle else width - 1
        put(grid, int(x) * width + (middle if bare else aside), int(y), letter)
    for marker, copies in () if scene.floor else stacks(scene).items():
        put_marker(grid, marker, copies, width)
    for token in scene.tokens:
        put(grid, int(token.x) * width, int(token.y), tag(token)[:width].ljust(width))
    if scene.floor and not scene.floor.spots:  # its areas go by name
        return list(map("".join, grid))
    return ruled(grid, width)


def ruled(grid: Grid, width: int) -> list[str]:
    step, align = (RULER_STEPS[width], "<") if width in RULER_STEPS else (1, "^")
    numbers = range(0, len(grid[0]) // width, step)
    ruler = "".join(f"{column:{align}{step * width}}" for column in numbers)
    return [f"   {ruler}", *(f"{row:>2} {''.join(line)}" for row, line in enumerate(grid))]


def furnished(scene: Scene, floor: FloorPlan, width: int, marks: Marks) -> Grid:
    """A floor plan with its markers."""
    hiding = on_labels(floor, ((token.x, token.y) for token in scene.tokens))
    grid = rooms(floor, terrain_of(scene), width, [*marks, *hiding])
    for marker in scene.markers:
        put_emblem(grid, scene, marker, width)
    return grid


def ground(scene: Scene, width: int) -> Grid:
    def cell(symbol: str, column: int, row: int) -> str:
        if symbol == OPEN and any(holds(zone, column + 0.5, row + 0.5) for zone in scene.zones):
            symbol = ZONE_GLYPH
        return (
            symbol * width if symbol == WALL else f"{TERRAIN_GLYPHS.get(symbol, symbol):^{width}}"
        )

    return [
        list("".join(cell(symbol, column, row) for column, symbol in enumerate(symbols)))
        for row, symbols in enumerate(terrain_of(scene).rows)
    ]


def holds(zone: Zone, x: float, y: float) -> bool:
    return zone.x <= x < zone.x + zone.width and zone.y <= y < zone.y + zone.height


def put_marker(grid: Grid, marker: Marker, copies: int, width: int) -> None:
    left, row = int(marker.x) * width, int(marker.y)
    if on_corner(marker):  # there is no line between rows, so it straddles the four cells
        put(grid, left - 1, row - 1, glyph(marker) * 2)
        put(grid, left - 1, row, glyph(marker) * 2)
    else:
        put(grid, left + (width - 1) // 2, row, glyph(marker) + (str(copies) if copies > 1 else ""))


def put_emblem(grid: Grid, scene: Scene, marker: Marker, width: int) -> None:
    """A marker lies between an area's spots, if it has any, so it takes one that is bare."""
    cells = [(int(marker.x), int(marker.y))]
    if scene.floor and scene.floor.spots and (area := scene.floor.area_at(marker.x, marker.y)):
        rows, columns = range(area.y, area.y + area.height), range(area.x, area.x + area.width)
        taken = {(int(token.x), int(token.y)) for token in scene.tokens}
        cells = [(x, y) for y in rows for x in reversed(columns) if (x, y) not in taken]
        cells.sort(key=lambda cell: OPEN not in grid[cell[1]][cell[0] * width :][:width])
    for column, row in cells[:1]:
        letters = glyph(marker) + TINT_LETTERS.get(marker.tint, "")
        put(grid, column * width, row, letters[:width].rjust(width))


def on_corner(marker: Marker) -> bool:
    return marker.x % 1 == 0 and marker.y % 1 == 0


def glyph(marker: Marker) -> str:
    return GLYPHS.get(marker.kind, OTHER_GLYPH)


def sigil(side: int) -> str:
    return FOE_SIGIL if side == FOE else SIGILS[side % len(SIGILS)]


def tag(token: Token) -> str:
    if token.emblem:
        letter = TINT_LETTERS.get(token.tint, "")
        return GLYPHS.get(token.emblem, OTHER_GLYPH) + token.label + letter
    return sigil(token.owner) + token.label


def legend(scene: Scene) -> list[str]:
    terrain = [
        f"1-6 {caption} height"
        if each == PLATFORMS
        else f"{TERRAIN_GLYPHS.get(each, each)} {caption}"
        for each, caption in terrain_key(scene).items()
    ]
    zones = [f"{ZONE_GLYPH} deployment zone"] if scene.zones else []
    sides = [f"{sigil(side)} {panel.name}" for side, panel in enumerate(scene.panels)]
    kinds = [marker.kind for marker in scene.markers] + [token.emblem for token in scene.tokens]
    pieces = [f"{GLYPHS.get(kind, OTHER_GLYPH)} {kind}" for kind in dict.fromkeys(kinds) if kind]
    return ["   ".join([*terrain, *zones, *floor_key(scene)]), "   ".join([*sides, *pieces])]


def floor_key(scene: Scene) -> Iterator[str]:
    if not scene.floor:
        return
    if scene.floor.spots:
        yield f"{WALL} wall   {WAY} way through"
    elif scene.floor.walls:
        yield f"{WALL} shut"
    if any(passage.one_way for passage in scene.floor.passages):
        yield "< > ^ v one way"
    yield "colours go by their initials, and K is black"


def standing(scene: Scene, side: int) -> list[str]:
    panel, army = scene.sides[side], army_of(scene, side)
    title = f"{sigil(side)} {panel.name}"
    if panel.score is not None:
        measure = scene.wording.score
        title += f": {measure if measure.isupper() else measure.lower()} {panel.score}"
    widest_name = max((len(title_of(unit)) for unit in army), default=0)
    return [
        f"{title} (to decide)" if panel.deciding else title,
        *(f"  {line}" for line in [*panel.lines, listed(panel.badges)] if line),
        *(f"  {zone_line(zone)}" for zone in scene.zones if zone.owner == side),
        *(line for unit in army for line in unit_lines(unit, widest_name, scene)),
    ]


def listed(badges: tuple[Badge, ...]) -> str:
    return ", ".join(badge.name for badge in badges)


def zone_line(zone: Zone) -> str:
    last = point(zone.x + zone.width - 0.5, zone.y + zone.height - 0.5)
    return f"Deployment zone: {point(zone.x, zone.y)} to {last}"


def unit_lines(unit: list[Token], name_width: int, scene: Scene) -> Iterator[str]:
    """A line for the unit, and for one of several models, where each stands and its harm."""
    token, active, words = unit[0], any(each.active for each in unit), scene.wording
    states = {
        "active": active,
        words.leader: token.leader,
        "ready": token.ready,
        words.carrier or "carrier": token.carrying,
        words.doomed or "doomed": is_doomed(token),
        listed(token.conditions): bool(token.conditions),
    }
    flags = ", ".join(state.lower() for state, applies in states.items() if applies)
    harm = f"{sum(each.injuries for each in unit)}/{sum(each.hp for each in unit)}"
    columns = [
        f"{'>' if active else ' '} {tag(token):<3} {title_of(unit):<{name_width}}",
        f"{where(scene, token.x, token.y):<8}",
        f"{words.harm.lower()} {harm}" * bool(token.hp),
        ", ".join(dict.fromkeys(item for each in unit for item in each.equipment)),
        flags and f"[{flags}]",
    ]
    yield "  ".join(filter(None, columns))
    if token.awards:
        yield f"      {listed(token.awards)}"
    models = [
        f"{each.label} {point(each.x, each.y)}"
        + bool(each.injuries) * f" {each.injuries}/{each.hp}"
        for each in unit
    ]
    for first in range(0, len(models) if len(models) > 1 else 0, MODELS_IN_A_LINE):
        yield "      " + "  ".join(models[first : first + MODELS_IN_A_LINE])


def marker_line(scene: Scene, marker: Marker, copies: int) -> str:
    stack = f" ({copies} stacked)" if copies > 1 else ""
    corner = "the north-west corner of " if on_corner(marker) else ""
    area = scene.floor and scene.floor.area_at(marker.x, marker.y)
    place = f"in {area.name}" if area else f"at {corner}{point(marker.x, marker.y)}"
    facts = [f"{glyph(marker)} {marker.name}{stack} {place}"]
    if marker.count is not None:
        facts.append(f"{'number' if marker.kind in EMBLEMS else 'counters'}: {marker.count}")
    if marker.reach is not None:
        facts.append(f'reach {marker.reach:g}"')
    if marker.holder is not None:
        facts.append(f"held by {scene.panels[marker.holder].name}")
    return ", ".join(facts)


def where(scene: Scene, x: float, y: float) -> str:
    if not scene.floor or not (area := scene.floor.area_at(x, y)):
        return point(x, y)
    return f"{point(x, y)} in {area.name}" if scene.floor.spots else f"in {area.name}"


def point(x: float, y: float) -> str:
    return f"({int(x)}, {int(y)})"
