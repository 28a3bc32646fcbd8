"""A scene as plain text, in ASCII apart from the names that it is given."""

from collections.abc import Iterator, Mapping

from coven_rl.envs.core.scene import Marker, Scene, Token, Wording, Zone
from coven_rl.envs.core.terrain import AREA, OPEN, PLATFORMS, WALL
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

SIGILS = "@%&$~"  # by seat; each goes before its side's labels
CELL_WIDTHS = (3, 5)  # the least and the most; 3 fits a 24" board in 80 columns
GLYPHS = {CORPSE: "x", ALTAR: "=", RELIC: "*", OBJECTIVE: "!"}
OTHER_GLYPH = "?"
ZONE_GLYPH = ":"
TERRAIN_GLYPHS = {AREA: "^"}  # its own symbol is a side's sigil
COLUMNS = 128  # that a board may fill, before its cells are narrowed
RULER_WIDTH, MODELS_IN_A_LINE = 3, 5
RULER_STEPS = {1: 5, 2: 2}  # by the width of a cell: narrow ones cannot all be numbered

Grid = list[list[str]]
Marks = Mapping[tuple[float, float], str]


def as_text(scene: Scene, marks: Marks | None = None, columns: int = COLUMNS) -> str:
    """`marks` puts a letter in some cells. The board is narrowed to fit `columns`, if it can be."""
    blocks = [
        [scene.heading],
        board(scene, marks or {}, columns),
        legend(scene),
        *(standing(scene, seat) for seat in range(len(scene.panels))),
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
    grid, middle = ground(scene, width), (width - 1) // 2
    for (x, y), letter in marks.items():  # beside any terrain, and in place of bare ground
        bare = grid[int(y)][int(x) * width + middle] in (OPEN, ZONE_GLYPH)
        aside = 0 if middle else width - 1
        put(grid, int(x) * width + (middle if bare else aside), int(y), letter)
    for marker, copies in stacks(scene).items():
        put_marker(grid, marker, copies, width)
    for token in scene.tokens:
        put(grid, int(token.x) * width, int(token.y), tag(token)[:width].ljust(width))
    step, align = (RULER_STEPS[width], "<") if width in RULER_STEPS else (1, "^")
    numbers = range(0, len(grid[0]) // width, step)
    ruler = "".join(f"{column:{align}{step * width}}" for column in numbers)
    return [f"   {ruler}", *(f"{row:>2} {''.join(line)}" for row, line in enumerate(grid))]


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


def put(grid: Grid, left: int, row: int, characters: str) -> None:
    """Whatever falls off the board is dropped."""
    for column, character in enumerate(characters, start=left):
        if 0 <= row < len(grid) and 0 <= column < len(grid[row]):
            grid[row][column] = character


def put_marker(grid: Grid, marker: Marker, copies: int, width: int) -> None:
    left, row = int(marker.x) * width, int(marker.y)
    if on_corner(marker):  # there is no line between rows, so it straddles the four cells
        put(grid, left - 1, row - 1, glyph(marker) * 2)
        put(grid, left - 1, row, glyph(marker) * 2)
    else:
        put(grid, left + (width - 1) // 2, row, glyph(marker) + (str(copies) if copies > 1 else ""))


def on_corner(marker: Marker) -> bool:
    return marker.x % 1 == 0 and marker.y % 1 == 0


def glyph(marker: Marker) -> str:
    return GLYPHS.get(marker.kind, OTHER_GLYPH)


def sigil(seat: int) -> str:
    return SIGILS[seat % len(SIGILS)]


def tag(token: Token) -> str:
    return sigil(token.owner) + token.label


def legend(scene: Scene) -> list[str]:
    terrain = [
        f"1-6 {caption} height"
        if each == PLATFORMS
        else f"{TERRAIN_GLYPHS.get(each, each)} {caption}"
        for each, caption in terrain_key(scene).items()
    ]
    zones = [f"{ZONE_GLYPH} deployment zone"] if scene.zones else []
    sides = [f"{sigil(seat)} {panel.name}" for seat, panel in enumerate(scene.panels)]
    markers = dict.fromkeys(f"{glyph(marker)} {marker.kind}" for marker in scene.markers)
    return ["   ".join([*terrain, *zones]), "   ".join([*sides, *markers])]


def standing(scene: Scene, seat: int) -> list[str]:
    panel, army = scene.panels[seat], army_of(scene, seat)
    title = f"{sigil(seat)} {panel.name}: score {panel.score}"
    widest_name = max((len(title_of(unit)) for unit in army), default=0)
    return [
        f"{title} (to decide)" if panel.deciding else title,
        *(f"  {line}" for line in panel.lines),
        *(f"  {zone_line(zone)}" for zone in scene.zones if zone.owner == seat),
        *(line for unit in army for line in unit_lines(unit, widest_name, scene.wording)),
    ]


def zone_line(zone: Zone) -> str:
    last = point(zone.x + zone.width - 0.5, zone.y + zone.height - 0.5)
    return f"Deployment zone: {point(zone.x, zone.y)} to {last}"


def unit_lines(unit: list[Token], name_width: int, words: Wording) -> Iterator[str]:
    """A line for the unit, and for one of several models, where each stands and its harm."""
    token, active = unit[0], any(each.active for each in unit)
    states = {
        "active": active,
        words.leader: token.leader,
        "ready": token.ready,
        words.carrier or "carrier": token.carrying,
        words.doomed or "doomed": is_doomed(token),
    }
    flags = ", ".join(state.lower() for state, applies in states.items() if applies)
    harm = f"{sum(each.injuries for each in unit)}/{sum(each.hp for each in unit)}"
    columns = [
        f"{'>' if active else ' '} {tag(token):<3} {title_of(unit):<{name_width}}",
        f"{point(token.x, token.y):<8}",
        f"{words.harm.lower()} {harm}",
        ", ".join(dict.fromkeys(item for each in unit for item in each.equipment)),
        flags and f"[{flags}]",
    ]
    yield "  ".join(filter(None, columns))
    models = [
        f"{each.label} {point(each.x, each.y)}"
        + bool(each.injuries) * f" {each.injuries}/{each.hp}"
        for each in unit
    ]
    for first in range(0, len(models) if len(models) > 1 else 0, MODELS_IN_A_LINE):
        yield "      " + "  ".join(models[first : first + MODELS_IN_A_LINE])


def marker_line(scene: Scene, marker: Marker, copies: int) -> str:
    stack = f" ({copies} stacked)" if copies > 1 else ""
    where = "the north-west corner of " if on_corner(marker) else ""
    facts = [f"{glyph(marker)} {marker.name}{stack} at {where}{point(marker.x, marker.y)}"]
    if marker.count is not None:
        facts.append(f"counters: {marker.count}")
    if marker.reach is not None:
        facts.append(f'reach {marker.reach:g}"')
    if marker.holder is not None:
        facts.append(f"held by {scene.panels[marker.holder].name}")
    return ", ".join(facts)


def point(x: float, y: float) -> str:
    return f"({int(x)}, {int(y)})"
