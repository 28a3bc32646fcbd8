"""Maps as people write them: a character for each one-inch cell."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import read_toml, tidied
from coven_rl.envs.core.names import fold
from coven_rl.envs.core.schema import Schema, Versioned

GENERATED = "generated"
OPEN, WALL, COVER = ".", "#", "+"
AREA = "%"  # large terrain that models may enter, and that blocks sight through it
PLATFORMS = "123456"  # each is its height in inches
# A game reads its maps with the part of this that it has rules for, in its own words if it likes.
MEANINGS = {
    OPEN: "open ground",
    WALL: "a wall",
    COVER: "low cover",
    AREA: "large terrain",
    PLATFORMS: "a platform",
}


class Terrain(NamedTuple):
    name: str
    rows: tuple[str, ...]  # from north to south

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def cells_with(self, symbol: str) -> NDArray[np.bool_]:
        """A flag for each cell, row by row."""
        symbols = np.frombuffer("".join(self.rows).encode(), np.uint8)
        return np.asarray(symbols == ord(symbol))

    def floors(self) -> NDArray[np.uint8]:
        floors = np.zeros(self.width * self.height, np.uint8)
        for symbol in PLATFORMS:
            floors[self.cells_with(symbol)] = int(symbol)
        return floors


class MapFile(Versioned):
    name: str = ""
    terrain: str


class SavedMap(Schema):
    name: str
    terrain: list[str]


def parse_terrain(name: str, text: str, symbols: Mapping[str, str] = MEANINGS) -> Terrain:
    """Spaces between cells and blank lines are ignored. Any symbol not in `symbols` is refused."""
    rows = tuple(filter(None, ("".join(line.split()) for line in text.splitlines())))
    if not rows:
        raise InputError("the map has no rows.")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InputError(f"map row {number} has {len(row)} cells; row 1 has {len(rows[0])}.")
        if strange := sorted(set(row) - set("".join(symbols))):
            raise InputError(f"map row {number} has {refusal(strange[0], symbols)}")
    return Terrain(name, rows)


def refusal(symbol: str, symbols: Mapping[str, str]) -> str:
    known = next((meaning for group, meaning in MEANINGS.items() if symbol in group), None)
    cause = f"{symbol!r}, {known}, which this game has no rules for" if known else repr(symbol)
    *most, last = (
        f"{group[0]} to {group[-1]} for {meaning}" if group[1:] else f"{group} for {meaning}"
        for group, meaning in symbols.items()
    )
    return f"{cause}. Use {', '.join(most)}{' and ' if most else ''}{last}."


def read_terrain(path: Path, symbols: Mapping[str, str] = MEANINGS) -> Terrain:
    data = read_toml(path)
    with located(path):
        file = MapFile.read(data)
        return parse_terrain(file.name or tidied(path.stem), file.terrain, symbols)


def is_connected(terrain: Terrain) -> bool:
    """Whether a model can walk from any cell to any other."""
    from scipy import ndimage  # slow to import, and generated maps never need it

    _, regions = ndimage.label(~terrain.cells_with(WALL).reshape(terrain.height, terrain.width))
    return bool(regions == 1)


def is_generated(source: object) -> bool:
    """Whether the option `map` leaves the map to the game's generator."""
    return source is None or fold(source) in (GENERATED, "random")


def check_size(terrain: Terrain, width: int, height: int) -> None:
    if (terrain.width, terrain.height) != (width, height):
        raise InputError(
            f"the map is {terrain.width} by {terrain.height} and the board {width} by {height}. "
            "Change the map, or board_width and board_height in the rules."
        )
