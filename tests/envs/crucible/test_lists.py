"""Armies: the samples, their notation, their legality and random ones."""

import json

import pytest

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal

RED_CHOIR = "cardinal-marshal; dirge choir: autocannon + grenades"
VEILBORN = "nesheph; prognosticators; haruspex; haruspex"


def verdict(army, seed=0, **options):
    return envs.load_game("crucible", lists=[army, "veilborn"], **options).almanac().verdict(seed)


@pytest.mark.parametrize(
    ("name", "line", "points", "models", "ct"),
    [("Red Choir", RED_CHOIR, 470, 8, 28), ("Veilborn", VEILBORN, 490, 13, 33)],
)
def test_the_sample_armies(name, line, points, models, ct):
    assert verdict(name).line == line
    assert verdict(name).facts == {"faction": name, "points": points, "limit": 500}
    env = envs.make("crucible", lists=[name, name], setup="auto")
    env.reset(seed=0)
    assert sum(len(unit["cells"]) for unit in env.snapshot()["sides"][0]["units"]) == models
    column = list(env.game.layout.models.features).index("ct")
    assert env.observe("player_0")["observation"]["models"][:, column].sum() == 2 * ct


@pytest.mark.parametrize(
    ("army", "points"),
    [
        ("marshal", 160),
        ("marshal; cannoneer; cannoneer", 420),
        ("marshal; choir", 330),
        ("marshal; choir; choir", 500),
        ("marshal; choir: lmg", 360),
        ("marshal; choir: flamer", 440),
        ("nesheph", 130),
        ("nesheph; prognosticators", 330),
        ("nesheph; haruspex; haruspex; haruspex; haruspex", 450),
    ],
)
def test_points(army, points):
    assert verdict(army).facts["points"] == points


@pytest.mark.parametrize(
    "typed",
    [
        "Dirge  Choir:Grenades+AUTOCANNON ; Cardinal Marshal;",
        "marshal\r\nchoir: heavy gunner (autocannon), purifier (grenades)\n",
        "choir: grenades & autocannon; marshal",
    ],
)
def test_an_army_has_one_canonical_line_however_it_is_typed(typed):
    assert verdict(typed).line == RED_CHOIR


@pytest.mark.parametrize("units", ['["Haruspex", "Nesheph"]', '"haruspex; nesheph"'])
def test_an_army_can_be_a_file(tmp_path, units):
    (path := tmp_path / "army.toml").write_text(f"units = {units}")
    assert verdict(path).line == "nesheph; haruspex"


@pytest.mark.parametrize(
    ("army", "complaint"),
    [
        (f"{VEILBORN}; haruspex", "at most 500 points; this has 570"),
        ("marshal; choir: lmg; choir", "at most 500 points; this has 530"),
        ("marshal; haruspex", r"one faction.*Cardinal-Marshal \(Red Choir\).*Haruspex \(Veilborn"),
        ("marshal; nesheph", "one faction"),
        ("choir; cannoneer", "exactly one Cardinal-Marshal; this has 0"),
        ("nesheph; nesheph", "exactly one Nesheph; this has 2"),
        (";", "needs a commander"),
        ("marshal; choir: lmg + autocannon", "at most one Heavy Gunner"),
        ("marshal; choir: flamer + flamer", "at most one Purifier"),
        ("marshal: flamer", "Cardinal-Marshal takes no attachments"),
        ("nesheph; prognosticators: purifier", "Prognosticators takes no attachments"),
        ("marshal; purifier", "Purifier is an attachment, not a unit"),
        ("marshal; lmg", 'Heavy Gunner is an attachment, not a unit: write "dirge choir: lmg"'),
        ("marshal; choir: heavy gunner", "by its gun: Autocannon or LMG"),
        ("marshal; choir: haruspex", "unknown attachment of the Dirge Choir 'haruspex'"),
        ("nesheph; haruspx", "Did you mean 'Haruspex'"),
        ("veilbron", "Did you mean 'veilborn'"),
    ],
)
def test_an_illegal_army_is_refused_with_its_cause(army, complaint):
    with pytest.raises(envs.InputError, match=complaint):
        verdict(army)


def test_a_ready_made_army_that_is_too_dear_goes_by_its_name():
    with pytest.raises(envs.InputError, match=r"^list 'veilborn': an army has at most 400 points"):
        envs.make("crucible", lists="veilborn", points=400)


def test_the_limits_of_points_and_units_are_options():
    horde = "nesheph" + "; haruspex" * 6
    assert verdict(horde, points=610, rules={"most_units": 7}).facts["points"] == 610
    with pytest.raises(envs.InputError, match="at most 6 units; this has 7"):
        verdict(horde, points=610)
    with pytest.raises(envs.InputError, match="no faction's commander"):
        verdict("nesheph", points=129)


@pytest.mark.parametrize("points", [150, 500, 1000])
def test_a_random_army_is_legal_and_has_room_for_nothing_more(points):
    game = envs.load_game("crucible", points=points)
    muster = game.rulebook.muster
    armies = {army for seed in range(60) for army in game.set_up(Deal(seed, 0)).lists}
    for army in armies:
        assert muster.parse(str(army)) == army
        cheapest = 80 if army[0].type == "Nesheph" else 130
        assert points - cheapest < muster.points(army) <= points or len(army) == 6
    assert len({army[0] for army in armies}) == 1 + (points >= 160)
    assert len(armies) >= 6 or points < 500


@pytest.mark.parametrize("game", ["crucible", "crucible_multiplayer"])
def test_the_command_prints_the_line_faction_and_points(coven, game):
    command = "check", "--game", game, "haruspex;nesheph"
    expected = {"list": "nesheph; haruspex", "faction": "Veilborn", "points": 210, "limit": 500}
    assert json.loads(coven(*command, "--json")[1]) == expected
    assert coven(*command)[1].startswith("nesheph; haruspex\nA legal Veilborn army, of 210 points")
    status, output, errors = coven(*command, "--points", 200)
    assert (status, output, "at most 200 points" in errors) == (2, "", True)


def test_coven_has_no_points_and_its_multiplayer_game_has_its_lists(coven):
    assert "coven takes no points" in coven("check", "congregation", "--points", 500)[2]
    plain = coven("check", "congregation")
    assert coven("check", "congregation", "--game", "coven_multiplayer") == plain
