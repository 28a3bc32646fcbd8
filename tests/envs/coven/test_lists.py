"""Army lists: notation, limits, files, random draws and pools."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_play import started
from scipy import stats

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.coven.pools import SHELF

LEADER = "demagogue: brutal weapon + demon sword"
LINE = f"{LEADER}; acolyte: archaic pistol + open hand; gunner; gunner; heretic"
FILE = "units = [\n" + "".join(f'    "{unit}",\n' for unit in LINE.split("; ")) + "]\n"


@pytest.fixture(scope="module")
def muster():
    return envs.load_game("coven").rulebook.musters[0]


@pytest.fixture(scope="module")
def every_list():
    return envs.load_game("coven").all_lists()


def drawn(count, seat=0, **options):
    game = envs.load_game("coven", map="wasteland", **options)
    return [game.set_up(Deal(seed, 0)).lists[seat] for seed in range(count)]


def canonical(source):
    return str(drawn(1, lists=source)[0])


def test_there_are_exactly_137136_lists(every_list):
    unordered = {tuple(sorted(map(str, army))) for army in every_list}
    assert len(every_list) == len(unordered) == 137_136


def test_a_canonical_line_parses_to_itself_in_any_order(muster, every_list):
    for army in every_list[::199]:
        assert muster.parse(str(army)) == army
        assert muster.parse(";".join(map(str, reversed(army)))) == army


def test_no_list_is_in_both_splits(every_list):
    train, test = set(drawn(3000)), set(drawn(3000, split="test"))
    assert {army.split for army in train} == {"train"}
    assert {army.split for army in test} == {"test"}
    assert not train & test
    assert train | test <= set(every_list)
    assert min(len(train), len(test)) > 1000


def test_random_lists_spread_evenly_over_mixes_and_heretech():
    armies = drawn(4500)
    mixes = Counter(tuple(unit.type for unit in army) for army in armies)
    pieces = Counter(unit.heretech for army in armies for unit in army if unit.heretech)
    assert (len(mixes), len(pieces)) == (9, 6)
    assert stats.chisquare(list(mixes.values())).pvalue > 0.001
    assert stats.chisquare(list(pieces.values())).pvalue > 0.001


def test_the_seats_draw_independently():
    assert sum(ours == theirs for ours, theirs in zip(drawn(200), drawn(200, 1), strict=True)) < 3


def test_a_pool_follows_its_weights():
    counts = Counter(map(str, drawn(2000, lists={"flagellants": 0, LINE: 3, "summoners": 1})))
    assert set(counts) == {LINE, canonical("summoners")}
    assert counts[LINE] / 2000 == pytest.approx(0.75, abs=0.03)


def test_each_seat_has_its_own_pool():
    pools = [["summoners", "flagellants"], {LINE: 1, "random": 1}]
    assert set(map(str, drawn(50, lists=pools))) == set(map(canonical, pools[0]))
    assert 70 < Counter(map(str, drawn(200, seat=1, lists=pools)))[LINE] < 130


def test_a_curriculum_changes_the_pool_between_games():
    env = started(lists="summoners")
    env.set_scenario(lists=[LINE, {"summoners": 0, "flagellants": 1}])
    assert env.scenario()["lists"] == [canonical("summoners")] * 2
    env.reset()
    assert env.scenario()["lists"] == [LINE, canonical("flagellants")]


def test_the_shipped_lists_are_distinct_and_not_held_out():
    armies = {drawn(1, lists=name)[0] for name in SHELF.named()}
    assert len(armies) == len(SHELF.named()) > 2
    assert {army.split for army in armies} == {"train"}


@pytest.mark.parametrize(
    "typed",
    [
        LINE.upper(),
        LINE.replace(" ", ""),
        LINE.replace(" ", " \t\u00a0"),
        LINE.replace("; ", "\r\n") + "\r\n",
        LINE.replace(" +", ","),
        "\ufeff" + LINE + ";",
        LINE.replace("brutal weapon + demon sword", "Demon-Sword & brutal_weapons"),
        LINE.replace("gunner;", "gunner: blaster;"),
    ],
)
def test_case_spacing_and_order_do_not_matter(typed):
    assert canonical(typed) == LINE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_list_file_is_read_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "My List.TOML"
    path.write_text(f'name = "Révolte"\n{FILE}', encoding=encoding, newline=line_end)
    assert canonical(path) == canonical(str(path)) == LINE


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("; heretic", "", "exactly 5 units; this has 4"),
        ("heretic", "heretic; heretic", "exactly 5 units; this has 6"),
        ("heretic", "gunner", "at most 2 of the Gunner; this has 3"),
        ("gunner", "heretic", "at most 2 of the Heretic; this has 3"),
        ("demagogue", "acolyte", "exactly 1 of the Demagogue; this has 0"),
        ("acolyte", "demagogue", "exactly 1 of the Demagogue; this has 2"),
        ("heretic", "familiar", "0 of the Familiar; this has 1"),
        (" + demon sword", "", "exactly one piece of Heretech; this has 0"),
        ("heretic", "heretic: cursed tome", "exactly one piece of Heretech; this has 2"),
        ("demon sword", "demon sword + cursed tome", "one piece of Heretech; this Demagogue has 2"),
        (" + open hand", "", "Acolyte must fill exactly 2 hands"),
        ("open hand", "brutal weapon", "Acolyte must fill exactly 2 hands"),
        ("open hand", "archaic pistol", "with different items"),
        ("open hand", "open hand + blaster", "Acolyte must fill exactly 2 hands"),
        ("heretic", "heretic: open hand", "Heretic has no choice of equipment"),
        ("acolyte", "acolite", "unknown unit 'acolite'. Did you mean 'Acolyte'"),
        ("demon sword", "daemon sword", "Did you mean 'Demon Sword'"),
        ("archaic pistol", "bazooka", "unknown equipment 'bazooka'. Choose from: Brutal Weapon"),
        (LINE, "sumoners", "Did you mean 'summoners'"),
    ],
)
def test_an_illegal_list_names_its_rule(old, new, complaint):
    with pytest.raises(envs.InputError, match=complaint):
        canonical(LINE.replace(old, new))


@pytest.mark.parametrize("weights", [{LINE: 0}, {}, {LINE: -1}, {LINE: "2"}, {LINE: float("nan")}])
def test_bad_weights_are_refused(weights):
    with pytest.raises(envs.InputError, match="weight"):
        canonical(weights)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "units: this key is required"),
        (LINE, "not valid TOML"),
        (FILE.replace("units", "unit"), "Did you mean 'units'"),
        (FILE.replace("heretic", "gunner"), "at most 2 of the Gunner"),
        (f"format = 2\n{FILE}", "Upgrade coven-rl"),
        (f"format = '1'\n{FILE}", "without quotes"),
    ],
)
def test_a_bad_list_file_is_named(tmp_path, text, complaint):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(envs.InputError, match=f"mine.toml.*{complaint}"):
        canonical(tmp_path / "mine.toml")


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(LINE)), st.integers(0, 12), st.text(max_size=4))
def test_a_mistyped_line_is_a_legal_list_or_an_input_error(muster, start, length, typed):
    try:
        army = muster.parse(LINE[:start] + typed + LINE[start + length :])
    except envs.InputError:
        return
    assert muster.parse(str(army)) == army
