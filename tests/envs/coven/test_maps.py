"""Named, generated and home-made maps."""

import pytest

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.coven.maps import check_playable, named_maps

OPEN_ROW, WALL_ROW = "." * 24, "#" * 24
OPEN = [OPEN_ROW] * 24


def terrains(count=1, **options):
    game = envs.load_game("coven", **options)
    return [game.set_up(Deal(seed, seed)).terrain for seed in range(count)]


def is_fair(terrain):
    return terrain.rows == tuple(row[::-1] for row in reversed(terrain.rows))


def map_file(folder, rows, **saving):
    path = folder / "yard.toml"
    path.write_text('terrain = """\n' + "\n".join(rows) + '\n"""\n', **saving)
    return path


def with_row(number, row):
    return [*OPEN[:number], row, *OPEN[number + 1 :]]


@pytest.mark.parametrize(("width", "height"), [(24, 24), (12, 12), (16, 20), (48, 30)])
def test_generated_maps_are_fair_and_playable(width, height):
    rules = {"board_width": width, "board_height": height, "deployment_depth": 3}
    core = envs.load_game("coven", rules=rules).rulebook.core
    generated = terrains(100, rules=rules)
    for terrain in generated:
        assert is_fair(terrain)
        check_playable(terrain, core)
    assert {symbol for terrain in generated for symbol in "".join(terrain.rows)} >= set(".#+")


def test_no_map_is_in_both_splits():
    train, test = ({each.rows for each in terrains(300, split=s)} for s in ("train", "test"))
    assert len(train | test) == 600


@pytest.mark.parametrize("name", named_maps())
def test_shipped_maps_are_fair(name):
    assert is_fair(terrains(map=name.upper())[0])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_file_may_be_spaced_out_and_saved_on_windows(tmp_path, encoding):
    rows = with_row(1, "#+16" + "." * 20)
    spaced = ["", *("  " + " ".join(row) + "\t" for row in rows), ""]
    (terrain,) = terrains(map=map_file(tmp_path, spaced, encoding=encoding, newline="\r\n"))
    assert terrain == ("yard", tuple(rows))


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([], "no rows"),
        (OPEN[1:], "the map is 24 by 23 and the board 24 by 24"),
        (with_row(2, OPEN_ROW[1:]), "row 3 has 23 cells; row 1 has 24"),
        (with_row(2, "x" + OPEN_ROW[1:]), "row 3 has 'x'"),
        (with_row(2, "7" + OPEN_ROW[1:]), "row 3 has '7'"),
        (with_row(2, "%" + OPEN_ROW[1:]), "'%', large terrain, which this game has no rules for"),
        (with_row(9, WALL_ROW), "walls cut off part of the map"),
        ([WALL_ROW] * 6 + OPEN[6:], "deployment zone needs room"),
        ([*OPEN[:5], *[".....##" + "." * 17] * 2, *OPEN[7:]], "where an Altar stands"),
        ([WALL_ROW] * 24, "walls"),
    ],
)
def test_a_bad_map_names_the_file_and_the_cause(tmp_path, rows, complaint):
    with pytest.raises(envs.InputError, match=f"yard.toml.*{complaint}"):
        terrains(map=map_file(tmp_path, rows))


def test_a_misspelt_map_gets_a_suggestion():
    with pytest.raises(envs.InputError, match="Did you mean 'foundry'"):
        terrains(map="foundery")
