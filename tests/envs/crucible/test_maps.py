"""Generated maps, and map files."""

import itertools
import math

import numpy as np
import pytest
from crucible_positions import block, map_rows
from random_play import started
from scipy import ndimage

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.crucible.maps import generate, large_pieces


def generated(count, game="crucible", **options):
    loaded = envs.load_game(game, **options)
    return [loaded.set_up(Deal(0, seed)).terrain for seed in range(count)]


def pieces(terrain, symbol):
    """The rows and columns of each, which must be a rectangle."""
    cells = np.array([list(row) for row in terrain.rows]) == symbol
    found = ndimage.find_objects(ndimage.label(cells)[0])
    assert all(cells[piece].all() for piece in found)
    return found


def gap(one, other):
    spans = zip(one, other, strict=True)
    return math.hypot(*(max(a.start - b.stop, b.start - a.stop, 0) for a, b in spans))


@pytest.mark.parametrize(
    ("game", "size"), [("crucible", (48, 36)), ("crucible_multiplayer", (60, 44))]
)
def test_a_generated_map_has_the_sheets_counts_sizes_and_spacing(game, size):
    counts, gaps = set(), []
    for terrain in generated(200, game):
        large, scatter = pieces(terrain, "%"), pieces(terrain, "+")
        assert (terrain.width, terrain.height) == size
        assert all(side.stop - side.start >= 6 for piece in large for side in piece)
        counts.add((len(large), len(scatter)))
        gaps += itertools.starmap(gap, itertools.combinations(large + scatter, 2))
    assert counts == set(itertools.product((2, 3), (3, 4, 5)))
    assert min(gaps) == 3


def test_the_generator_finds_room_for_the_most_and_largest_printed_pieces():
    most = {"large_pieces": [3, 3], "large_sides": [9, 9]}
    most |= {"scatter_pieces": [5, 5], "scatter_lengths": [4, 4]}
    assert len({terrain.rows for terrain in generated(1000, rules=most)}) == 1000


def test_terrain_that_cannot_fit_is_refused():
    with pytest.raises(envs.InputError, match="does not fit"):
        generated(1, rules={"large_pieces": [8, 8], "large_sides": [20, 20]})


def test_the_test_split_shares_no_map_with_training_and_a_seed_fixes_a_map():
    train, test = ({each.rows for each in generated(100, split=name)} for name in ("train", "test"))
    assert len(train | test) == 200
    assert generated(3) == generated(3)


def map_file(folder, rows):
    (path := folder / "yard.toml").write_text("terrain = '''\n{}\n'''".format("\n".join(rows)))
    return path


def test_a_map_file_is_played_on_as_it_is_written(tmp_path):
    rows = map_rows({"%": block(0, 0, 3, 9) + block(3, 9, 8, 6), "+": [(40, 30), (41, 31)]})
    env = started(0, "crucible", map=map_file(tmp_path, [" ".join(row) for row in rows]))
    assert (env.scenario()["map"], env.scene().terrain.rows) == ("yard", tuple(rows))


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (map_rows({}, 36, 48), "the map is 36 by 48 and the board 48 by 36"),
        (map_rows({"#": [(3, 4)]}), "row 5 has '#', a wall, which this game has no rules for"),
        (map_rows({"%": block(3, 3, 6, 6) + block(3, 9, 2, 2)}), "row 10 is not a rectangle"),
        (map_rows({"%": set(block(3, 3, 6, 6)) - {(5, 5)}}), "row 6 is not a rectangle"),
        (map_rows({"%": [(3, 3), (5, 3), *block(3, 4, 3, 1)]}), "row 5 is not a rectangle"),
        (map_rows({"%": [(2 * x, 3) for x in range(17)]}), "at most 16 large pieces"),
        ([*map_rows({})[:-1], "..."], "row 36 has 3 cells"),
    ],
)
def test_a_map_that_cannot_be_played_on_is_refused(tmp_path, rows, complaint):
    with pytest.raises(envs.InputError, match=f"yard.toml: .*{complaint}"):
        envs.make("crucible", map=map_file(tmp_path, rows))


def test_a_crowded_board_always_gets_its_terrain():
    game = envs.load_game("crucible", rules={"board_width": 24, "board_height": 24})
    for seed in range(200):
        assert len(large_pieces(generate(seed, "train", game.rulebook.plan))) in (2, 3)


def test_terrain_that_cannot_fit_is_refused_before_any_game():
    with pytest.raises(envs.InputError, match="the terrain does not fit"):
        envs.make("crucible", rules={"large_pieces": [8, 8], "large_sides": [20, 20]})


def test_covens_maps_are_not_the_crucibles():
    with pytest.raises(envs.InputError, match="unknown map 'foundry'"):
        envs.make("crucible", map="foundry")
