"""A surveyed map, and the questions that rules ask of it.

Models stand on the centres of one-inch cells, on one-inch bases. Cells are numbered row by row
from the north-west corner. A spot is in half inches, so that it can be a cell's corner too.
"""

from enum import IntEnum
from typing import Annotated

from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE, Array, Byte, Record, Shape, Short

# The bits of a link from one cell to another.
GAP = 0b00011111  # whole inches between the two bases, rounded up
SIGHT = 0b00100000
COVER_THERE = 0b01000000  # terrain obscures the far cell from this one
COVER_HERE = 0b10000000
WALLED = GAP  # the gap when a wall is in the way
FAR = WALLED - 1  # stands for any longer gap
UNREACHABLE = 255
CORNERS = 4


class Edge(IntEnum):
    """In clockwise order."""

    SOUTH = 0
    WEST = 1
    NORTH = 2
    EAST = 3


EDGES = len(Edge)


class Spot(Record):
    x: int
    y: int


class Grid(Record):
    width: int
    height: int
    column: Annotated[Array[Byte], Shape("cells")]  # tabled, because dividing is slow
    row: Annotated[Array[Byte], Shape("cells")]
    # How cells are numbered with the board turned so that a given edge is at the bottom.
    to_view: Annotated[Array[Array[Short]], Shape(EDGES, "cells")]
    from_view: Annotated[Array[Array[Short]], Shape(EDGES, "cells")]


class Board(Grid):
    wall: Annotated[Array[Byte], Shape("cells")]
    cover: Annotated[Array[Byte], Shape("cells")]
    floor: Annotated[Array[Byte], Shape("cells")]  # inches above the table
    links: Annotated[Array[Array[Byte]], Shape("cells", "cells")]
    paths: Annotated[Array[Array[Byte]], Shape("cells", "cells")]  # inches of Move, rounded up


@kernel
def has(link: int, bit: int) -> bool:
    """As a kernel of its own, this stays eight bits wide in a vectorised loop."""
    return link & bit != 0


@kernel
def within(board: Board, here: int, there: int, inches: int) -> bool:
    """Base to base, with no wall between."""
    could_be = abs(here - there) <= (inches + 1) * board.width  # spares most looks at the table
    return could_be and (board.links[here][there] & GAP) <= inches


@kernel
def in_sight(board: Board, here: int, there: int) -> bool:
    return has(board.links[here][there], SIGHT)


@kernel
def column_and_row(board: Grid, cell: int) -> tuple[int, int]:
    return widen(board.column[cell]), widen(board.row[cell])


@kernel
def offset(board: Grid, here: int, there: int) -> tuple[int, int]:
    (x, y), (far_x, far_y) = column_and_row(board, here), column_and_row(board, there)
    return far_x - x, far_y - y


@kernel
def distance_squared(board: Board, here: int, there: int) -> int:
    """Centre to centre, counting height and ignoring walls."""
    across, down = offset(board, here, there)
    up = widen(board.floor[there]) - widen(board.floor[here])
    return across * across + down * down + up * up


@kernel
def on_line(board: Grid, here: int, there: int, piece: int) -> bool:
    """Whether a piece's centre is between two cells, within half an inch of the sight line."""
    line_x, line_y = offset(board, here, there)
    x, y = offset(board, here, piece)
    return obscures(line_x, line_y, x, y)


@kernel
def obscures(line_x: int, line_y: int, x: int, y: int) -> bool:
    length_squared = line_x * line_x + line_y * line_y
    aside = line_x * y - line_y * x
    return 0 < line_x * x + line_y * y <= length_squared and 4 * aside * aside <= length_squared


@kernel
def depth(board: Grid, edge: int, cell: int) -> int:
    """How many rows from an edge the cell is, counting its own."""
    return board.height - widen(board.row[board.to_view[edge][cell]])


@kernel
def centre_of(board: Grid, cell: int) -> tuple[int, int]:
    """As a spot."""
    x, y = column_and_row(board, cell)
    return 2 * x + 1, 2 * y + 1


@kernel
def spot_in_view(board: Grid, edge: int, spot: Spot) -> tuple[int, int]:
    """Where a spot is, with the board turned so that `edge` is at the bottom."""
    x, y = spot.x, spot.y
    if edge % 2:
        x, y = y, 2 * board.width - x
    return (2 * board.width - x, 2 * board.height - y) if edge >= Edge.NORTH else (x, y)


@kernel
def halves_squared(board: Grid, cell: int, spot: Spot) -> int:
    """From a cell's centre to a spot, along the table, in half inches."""
    x, y = centre_of(board, cell)
    return (x - spot.x) ** 2 + (y - spot.y) ** 2


@kernel
def cell_under(board: Board, spot: Spot, corner: int) -> int:
    """The cell under one of the four corners of a marker, or NONE for a wall."""
    cell = (spot.y - corner // 2) // 2 * board.width + (spot.x - corner % 2) // 2
    return NONE if board.wall[cell] else cell


@kernel
def reaches(board: Board, cell: int, spot: Spot, inches: int, sighted: bool) -> bool:
    """Whether a marker is within `inches` with no wall between and, if `sighted`, in sight."""
    room = (2 * (inches + 1)) ** 2 - halves_squared(board, cell, spot)
    for corner in range(CORNERS if room >= 0 else 0):
        under = cell_under(board, spot, corner)
        if under == NONE or not within(board, under, cell, FAR):
            continue
        up = 2 * (widen(board.floor[cell]) - widen(board.floor[under]))
        if up * up <= room and (in_sight(board, under, cell) or not sighted):
            return True
    return False
