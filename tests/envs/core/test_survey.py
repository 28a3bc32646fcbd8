"""The tables of gaps, sight, cover and paths, against plain geometry."""

import functools
import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from positions import SIDE, disc, map_rows
from scipy import ndimage
from scipy.sparse.csgraph import dijkstra

from coven_rl.envs.core.board import COVER_HERE, COVER_THERE, FAR, GAP, SIGHT, UNREACHABLE, WALLED
from coven_rl.envs.core.terrain import Terrain, read_terrain
from coven_rl.envs.coven import maps
from coven_rl.envs.coven.battlefield import battlefield

CELLS = [(x, y) for y in range(SIDE) for x in range(SIDE)]
ROUNDING = 0.1  # inches: each leg of a path is rounded up to a 64th


def jumble(seed):
    """Far more crowded than any real map, so that pieces of every kind meet."""
    rng = random.Random(seed)
    symbols = rng.choices(".#+123", weights=[40, 3, 6, 4, 2, 1], k=SIDE * SIDE)
    altars = {cell for site in maps.altar_sites(SIDE, SIDE) for cell in site}
    symbols = [
        "." if cell in altars else symbol for cell, symbol in zip(CELLS, symbols, strict=True)
    ]
    return Terrain(
        f"jumble {seed}", tuple(map("".join, np.reshape(symbols, (SIDE, SIDE)).tolist()))
    )


def symmetric(terrain):
    """Only half of such a map is surveyed."""
    north = terrain.rows[: SIDE // 2]
    return Terrain(f"symmetric {terrain.name}", (*north, *(row[::-1] for row in north[::-1])))


MAPS = [
    *map(read_terrain, maps.named_maps().values()),
    *(maps.generate(seed, "train", SIDE, SIDE) for seed in range(2)),
    jumble(0),
    symmetric(jumble(1)),
]
each_map = pytest.mark.parametrize("terrain", MAPS, ids=lambda terrain: terrain.name)


class Tables:
    def __init__(self, terrain, cover_range=1):
        if isinstance(terrain, dict):
            terrain = Terrain("test", tuple(map_rows(terrain)))
        board = battlefield(terrain, cover_range)[0]
        self.links, self.paths = board.links, board.paths

    def link(self, here, there):
        return int(self.links[index(here), index(there)])

    def sees(self, here, there):
        return bool(self.link(here, there) & SIGHT)

    def path(self, here, there):
        return int(self.paths[index(here), index(there)])


def index(cell):
    return cell[1] * SIDE + cell[0]


# The oracle


@functools.cache
def touched(across, down):
    """The offsets that a line touches, in order, and whether it passes through their insides."""
    found = []
    for x, y in itertools.product(span(across), span(down)):
        (x_in, x_out), (y_in, y_out) = slab(x, across), slab(y, down)
        enters, leaves = max(x_in, y_in), min(x_out, y_out)
        if enters <= leaves:
            found.append((enters, x, y, enters < leaves))
    return [entry[1:] for entry in sorted(found)]


def span(length):
    return range(min(length, 0), max(length, 0) + 1)


def slab(offset, length):
    """When a line enters and leaves a row or column. Equal ratios divide to equal floats."""
    return sorted([(offset - 0.5) / length, (offset + 0.5) / length]) if length else (0, 1)


def floor(terrain, cell):
    symbol = terrain.rows[cell[1]][cell[0]]
    return int(symbol) if symbol.isdigit() else 0


def share_of_line(here, there, piece):
    """How far along the line a piece's centre is, from 0 to 1, and the square of how far aside."""
    (x, y), (to_x, to_y) = np.subtract(piece, here).tolist(), np.subtract(there, here).tolist()
    share = Fraction(x * to_x + y * to_y, to_x**2 + to_y**2)
    return share, (x - share * to_x) ** 2 + (y - share * to_y) ** 2


def is_hidden(terrain, here, there, crossed):
    eye, far_eye = floor(terrain, here) + 1, floor(terrain, there) + 1
    return any(
        floor(terrain, cell) >= eye + (far_eye - eye) * share_of_line(here, there, cell)[0]
        for cell in crossed
        if floor(terrain, cell)
    )


def is_covered(terrain, here, there, cover_range):
    reach, height = cover_range + 1, floor(terrain, there)
    for x, y in itertools.product(range(-reach, reach + 1), repeat=2):
        piece = there[0] + x, there[1] + y
        if not (0 <= piece[0] < SIDE and 0 <= piece[1] < SIDE):
            continue
        low = terrain.rows[piece[1]][piece[0]] == "+" and math.hypot(x, y, height) <= reach
        if low or (floor(terrain, piece) > height and math.hypot(x, y) <= reach):
            share, aside_squared = share_of_line(here, there, piece)
            if 0 < share <= 1 and aside_squared <= Fraction(1, 4):
                return True
    return False


def expected_link(terrain, here, there, cover_range):
    across, down = there[0] - here[0], there[1] - here[1]
    line = [((here[0] + x, here[1] + y), inside) for x, y, inside in touched(across, down)]
    if any(terrain.rows[y][x] == "#" for (x, y), _ in line):
        return WALLED
    centres = math.sqrt(across**2 + down**2 + (floor(terrain, here) - floor(terrain, there)) ** 2)
    hidden = is_hidden(terrain, here, there, [cell for cell, inside in line if inside])
    return (
        min(math.ceil(centres - 1), FAR)
        | SIGHT * (not hidden)
        | COVER_THERE * is_covered(terrain, here, there, cover_range)
        | COVER_HERE * is_covered(terrain, there, here, cover_range)
    )


def straight_moves(terrain):
    """The length and climb of every straight line, or 0 where a wall is in its way."""
    walls, floors = terrain.cells_with("#"), terrain.floors().astype(int)
    columns, rows = np.array(CELLS).T
    costs = np.zeros((len(CELLS), len(CELLS)))
    for across, down in itertools.product(range(1 - SIDE, SIDE), repeat=2):
        ends = np.array([columns + across, rows + down])
        starts = np.flatnonzero(((ends >= 0) & (ends < SIDE)).all(axis=0))
        x, y, inside = np.array(touched(across, down)).T
        line = starts[:, None] + y * SIDE + x
        climb = np.abs(np.diff(floors[line[:, inside == 1]])).sum(axis=1)
        clear = ~walls[line].any(axis=1)
        costs[starts, starts + down * SIDE + across] = (math.hypot(across, down) + climb) * clear
    return costs


def touches_another_level(terrain, x, y):
    def level(column, row):
        return terrain.rows[row][column].replace("+", ".")

    return any(
        level(column, row) != level(x, y)
        for column, row in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1))
        if 0 <= column < SIDE and 0 <= row < SIDE
    )


def sampled_pairs(count):
    """Half of them are close, because cover and ranges matter most there."""
    rng = random.Random(0)
    for _ in range(count // 2):
        here, there = rng.sample(CELLS, 2)
        yield here, there
        near = (here[0] + rng.randint(-3, 3), here[1] + rng.randint(-3, 3))
        if near != here and 0 <= min(near) <= max(near) < SIDE:
            yield here, near


@each_map
@pytest.mark.parametrize("cover_range", [1, 3])
def test_gaps_sight_and_cover_match_the_geometry(terrain, cover_range):
    tables = Tables(terrain, cover_range)
    for here, there in sampled_pairs(1500):
        expected = expected_link(terrain, here, there, cover_range)
        assert tables.link(here, there) == expected, (here, there)


@each_map
def test_paths_are_the_shortest_that_bend_only_beside_terrain(terrain):
    moves, paths = straight_moves(terrain), Tables(terrain).paths
    bends = np.array([touches_another_level(terrain, *cell) for cell in CELLS])
    for start in random.Random(0).sample(np.flatnonzero(~terrain.cells_with("#")).tolist(), 8):
        may_leave = bends | (np.arange(len(CELLS)) == start)
        shortest = np.minimum(dijkstra(moves * may_leave[:, None], indices=start), UNREACHABLE)
        assert (paths[start] >= np.ceil(shortest - 1e-9)).all()
        assert (paths[start] <= np.ceil(shortest + ROUNDING)).all()


@each_map
def test_bending_only_beside_terrain_still_reaches_every_cell_that_can_be_walked_to(terrain):
    regions, _ = ndimage.label(~terrain.cells_with("#").reshape(SIDE, SIDE))
    ground = np.flatnonzero(regions)
    region = regions.ravel()[ground]
    reached = Tables(terrain).paths[np.ix_(ground, ground)] != UNREACHABLE
    assert (reached == np.equal.outer(region, region)).all()


@each_map
def test_the_tables_read_the_same_from_both_ends(terrain):
    tables = Tables(terrain)
    links = tables.links
    assert (links & (GAP | SIGHT) == links.T & (GAP | SIGHT)).all()
    assert ((links & COVER_THERE != 0) == (links.T & COVER_HERE != 0)).all()
    assert (tables.paths == tables.paths.T).all()


@each_map
@pytest.mark.parametrize("turn", [np.rot90, np.fliplr], ids=["quarter turn", "mirror"])
def test_turning_the_map_turns_the_tables(terrain, turn):
    symbols = turn(np.array([list(row) for row in terrain.rows]))
    turned = Tables(Terrain("turned", tuple(map("".join, symbols.tolist()))))
    came_from = turn(np.arange(len(CELLS)).reshape(SIDE, SIDE)).ravel()
    tables, pairs = Tables(terrain), np.ix_(came_from, came_from)
    assert (turned.links == tables.links[pairs]).all()
    assert (turned.paths == tables.paths[pairs]).all()


def test_on_open_ground_six_inches_reach_a_disc_of_113_cells():
    tables = Tables({})
    reached = {cell for cell in CELLS if tables.path((12, 12), cell) <= 6}
    assert (reached, len(reached)) == (disc(12, 12, 6), 113)


def test_on_open_ground_a_path_is_the_distance_rounded_up():
    tables = Tables({})
    assert all(tables.path((0, 0), cell) == math.ceil(math.hypot(*cell)) for cell in CELLS)


def test_within_an_inch_is_a_centre_distance_of_two():
    tables = Tables({})
    assert {cell for cell in CELLS if tables.link((12, 12), cell) & GAP <= 1} == disc(12, 12, 2)


def test_nothing_passes_between_two_walls_that_meet_at_a_corner():
    tables = Tables({"#": [(11, 10), (10, 11)]})
    assert tables.link((10, 10), (11, 11)) == WALLED
    assert tables.path((10, 10), (11, 11)) == 1 + 2 + 2 + 1  # round either wall


def test_a_line_that_grazes_a_walls_corner_is_blocked():
    tables = Tables({"#": [(11, 10)]})
    assert not tables.sees((10, 10), (11, 11))
    assert tables.path((10, 10), (11, 11)) == 2


def test_a_path_pays_for_each_climb_and_each_descent():
    tables = Tables({"2": [(x, 10) for x in range(SIDE)], "3": [(x, 11) for x in range(SIDE)]})
    assert [tables.path((9, 9), (9, y)) for y in (10, 11, 12)] == [1 + 2, 2 + 3, 3 + 6]


def test_a_path_goes_round_a_platform_when_that_is_shorter():
    assert Tables({"3": [(10, 10)]}).path((10, 8), (10, 12)) == 5


def test_height_counts_in_a_gap():
    assert Tables({"4": [(10, 10)]}).link((10, 10), (10, 13)) & GAP == 4


@pytest.mark.parametrize(
    ("platforms", "seen"),
    [
        ({"1": [(10, 12)]}, False),
        ({"1": [(10, 10), (10, 12)]}, True),
        ({"1": [(10, 10), (10, 19)]}, True),
        ({"1": [(10, 10), (10, 20)], "2": [(10, 15)]}, False),
        ({"3": [(10, 10)], "2": [(10, 16)]}, True),
        ({"3": [(10, 10)], "2": [(10, 17)]}, False),
        ({"2": [(10, y) for y in range(10, 15)]}, True),
        ({"2": [(10, y) for y in range(10, 16)]}, False),
    ],
)
def test_a_platform_hides_what_is_behind_it_if_it_reaches_the_line_between_eyes(platforms, seen):
    assert Tables(platforms).sees((10, 10), (10, 20)) == seen


def test_a_platform_covers_only_a_model_that_stands_lower():
    shooter = {"3": [(10, 20)]}
    assert Tables(shooter | {"1": [(10, 11)]}).link((10, 20), (10, 10)) & COVER_THERE
    assert not Tables(shooter | {"1": [(10, 10), (10, 11)]}).link((10, 20), (10, 10)) & COVER_THERE
