"""A scene as plain text, in ASCII apart from the names that it is given."""

from collections.abc import Mapping

from coven_rl.envs.core.scene import Marker, Scene, Token, Zone
from coven_rl.envs.core.terrain import COVER, OPEN, WALL
from coven_rl.envs.render.reading import (
    ALTAR,
    CORPSE,
    RELIC,
    is_doomed,
    models_of,
    stacks,
    terrain_of,
)

SIGILS = "@%&$~"  # by seat; each goes before its side's labels
CELL_WIDTHS = (3, 5)  # the least and the most; 3 fits a 24" board in 80 columns
GLYPHS = {CORPSE: "x", ALTAR: "=", RELIC: "*"}
OTHER_GLYPH = "?"
ZONE_GLYPH = ":"

Grid = list[list[str]]
Marks = Mapping[tuple[float, float], str]


def as_text(scene: Scene, marks: Marks | None = None) -> str:
    """`marks` puts a letter in some cells."""
    blocks = [
        [scene.heading],
        board(scene, marks or {}),
        legend(scene),
        *(standing(scene, seat) for seat in range(len(scene.panels))),
        [marker_line(marker, copies) for marker, copies in stacks(scene).items()],
        [scene.prompt],
    ]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks if any(block))


def printable(text: str) -> str:
    """Control codes are spelt out, so that a name can neither drive a terminal nor forge a line."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def board(scene: Scene, marks: Marks) -> list[str]:
    least, most = CELL_WIDTHS
    width = min(most, max([least, *(len(tag(token)) for token in scene.tokens)]))
    grid = ground(scene, width)
    for (x, y), letter in marks.items():  # beside any terrain, and in place of bare ground
        bare = grid[int(y)][int(x) * width + (width - 1) // 2] in (OPEN, ZONE_GLYPH)
        put(grid, int(x) * width + bare * ((width - 1) // 2), int(y), letter)
    for marker, copies in stacks(scene).items():
        put_marker(grid, marker, copies, width)
    for token in scene.tokens:
        put(grid, int(token.x) * width, int(token.y), tag(token)[:width].ljust(width))
    ruler = "".join(f"{column:^{width}}" for column in range(len(grid[0]) // width))
    return [f"   {ruler}", *(f"{row:>2} {''.join(line)}" for row, line in enumerate(grid))]


def ground(scene: Scene, width: int) -> Grid:
    def cell(symbol: str, column: int, row: int) -> str:
        if symbol == OPEN and any(holds(zone, column + 0.5, row + 0.5) for zone in scene.zones):
            symbol = ZONE_GLYPH
        return symbol * width if symbol == WALL else f"{symbol:^{width}}"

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
    terrain = [f"{WALL} wall", f"{COVER} low cover", "1-6 platform height"]
    zones = [f"{ZONE_GLYPH} deployment zone"] if scene.zones else []
    sides = [f"{sigil(seat)} {panel.name}" for seat, panel in enumerate(scene.panels)]
    markers = dict.fromkeys(f"{glyph(marker)} {marker.kind}" for marker in scene.markers)
    return ["   ".join([*terrain, *zones]), "   ".join([*sides, *markers])]


def standing(scene: Scene, seat: int) -> list[str]:
    panel, models = scene.panels[seat], models_of(scene, seat)
    title = f"{sigil(seat)} {panel.name}: score {panel.score}"
    widest_name = max((len(token.name) for token in models), default=0)
    return [
        f"{title} (to decide)" if panel.deciding else title,
        *(f"  {line}" for line in panel.lines),
        *(f"  {zone_line(zone)}" for zone in scene.zones if zone.owner == seat),
        *(model_line(token, widest_name) for token in models),
    ]


def zone_line(zone: Zone) -> str:
    last = point(zone.x + zone.width - 0.5, zone.y + zone.height - 0.5)
    return f"Deployment zone: {point(zone.x, zone.y)} to {last}"


def model_line(token: Token, name_width: int) -> str:
    states = {
        "active": token.active,
        "leader": token.leader,
        "ready": token.ready,
        "carrier": token.carrying,
        "doomed": is_doomed(token),
    }
    flags = ", ".join(state for state, applies in states.items() if applies)
    columns = [
        f"{'>' if token.active else ' '} {tag(token):<3} {token.name:<{name_width}}",
        f"{point(token.x, token.y):<8}",
        f"injuries {token.injuries}/{token.hp}",
        ", ".join(token.equipment),
        flags and f"[{flags}]",
    ]
    return "  ".join(filter(None, columns))


def marker_line(marker: Marker, copies: int) -> str:
    stack = f" ({copies} stacked)" if copies > 1 else ""
    where = "the north-west corner of " if on_corner(marker) else ""
    counters = "" if marker.count is None else f", counters: {marker.count}"
    return f"{glyph(marker)} {marker.name}{stack} at {where}{point(marker.x, marker.y)}{counters}"


def point(x: float, y: float) -> str:
    return f"({int(x)}, {int(y)})"
