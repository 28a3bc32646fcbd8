import json

import pytest
from known_game import Trier
from random_play import DATA
from scipy.special import expit
from toy_game import Race

from coven_rl import agents, envs, train

pytestmark = pytest.mark.filterwarnings("ignore:this policy was trained under other rules")


def balance(agent=None, games=400, game="coven", **options):
    return train.balance(agent, games, game, **{"workers": 1} | options)


def by(column, rows):
    return {row[column]: row for row in rows}


def test_a_choice_is_worth_what_forcing_it_does():
    lucky, plain = balance(Trier(), 2000, "wager")["values"]
    assert lucky["low"] < expit(1) - 0.5 < lucky["high"] < lucky["low"] + 0.04
    assert (lucky["choice"], plain["worth"], plain["score"]) == ("lucky", -lucky["worth"], 0.5)


def test_a_change_is_measured_on_the_same_scenarios():
    report = balance(Trier(), 2000, "wager", change={"lucky": 2.0})
    changes = by("measure", report["changes"])
    assert changes["lucky"]["low"] < expit(2) - expit(1) < changes["lucky"]["high"]
    assert changes["lucky"]["before"] == report["values"][0]["worth"]
    assert [changes["Score of player_0"][key] for key in ("change", "low", "high")] == [0, 0, 0]


def test_the_search_finds_the_best_list_and_confirms_it_on_fresh_games():
    report = balance(Trier(), 640, "wager", search=True, matchups=["b;b;b;b"])
    best = report["searches"][0]
    assert (best["units"], best["games"]) == ("c;c;c;c", 640)
    assert by("units", report["equilibrium"])["c;c;c;c"]["share"] == pytest.approx(1)
    assert by("list", report["equilibrium"])["list 1"]["high"] == 0
    seeds = {}
    for game in report.games():
        if game["matchup"] == "c;c;c;c / random lists":
            seeds.setdefault(game["seed"], []).append(game["seat"])
    assert len(seeds) > 320
    assert all(seats == [0, 1] for seats in seeds.values())


def test_shards_of_a_search_go_round_by_round(tmp_path):
    asked = {"agent": Trier(), "games": 8, "game": "wager", "answer": "a;a;a;a", "value": "all"}
    shards = (balance(**asked, shard=shard, out=tmp_path) for shard in ["1/2", "2/2"] * 8)
    assert next(shards) is None
    assert any(shards)
    assert train.merge(tmp_path).as_json() == balance(**asked).as_json()


def test_a_game_with_no_levers_still_has_seats():
    report = balance("random", 600, Race())
    means = {name: row["mean"] for name, row in by("measure", report["game"]).items()}
    assert means["Score of player_0"] > means["Score of player_2"]
    assert means["Total distance a game"] > 8
    with pytest.raises(envs.InputError, match="toy_race has no lists"):
        balance("random", 2, Race(), search=True)


class Clerk(agents.Agent):
    """Notes the Orders that it is asked for."""

    stateless, asked = True, []

    def choose(self, position):
        if position.prompt().endswith("choose an Order."):
            self.asked.append(position.player)
        return position.legal_actions()[-1]


def test_orders_are_forced_on_one_side_only():
    Clerk.asked.clear()
    report = balance(Clerk(), 2, value="order sequence", rules={"turns": 1})
    assert sorted(by("choice", report["values"])) == ["Faith", "Fury", "Smite", "Zeal"]
    assert sorted(Clerk.asked) == [0] * (1 + 4) + [1] * (1 + 4)


def test_a_piece_made_mighty_is_found_to_be_so(coven):
    arguments = "balance", "greedy", "--games", 256, "--value", "heretech", "--workers", 1
    change = (
        "--change",
        "heretech.auto-chirurgeon.hp=30",
        "--change",
        "heretech.auto-chirurgeon.ranged_dice=9",
    )
    report = json.loads(coven(*arguments, *change, "--mission", "dark ritual", "--json")[1])
    changes = [row for row in report["changes"] if row["kind"] == "Heretech"]
    most = max(changes, key=lambda row: row["change"])
    assert (most["measure"], most["low"] > 0) == ("Auto-chirurgeon", True)


def test_given_lists_meet_from_both_seats(coven):
    line = "demagogue: brutal weapon + demon sword; gunner; gunner; heretic; heretic"
    arguments = "--list", "Flagellants", "--list", line, "--games", 8, "--workers", 1
    status, out, _ = coven("balance", "greedy", *arguments)
    assert (status, f"list 2 = {line}" in out, "Heretech" in out) == (0, True, False)


def test_two_lists_of_one_name_are_both_kept(tmp_path):
    for version, line in {"old": "a;a;a;a", "new": "c;c;c;c"}.items():
        (tmp_path / version).mkdir()
        (tmp_path / version / "mine").write_text(line)
    report = balance(
        Trier(), 2, "wager", matchups=[tmp_path / "old" / "mine"], answer=tmp_path / "new" / "mine"
    )
    units = {row["list"]: row["units"] for row in report["equilibrium"]}
    assert (units["mine"], units["list 2"]) == ("a;a;a;a", "c;c;c;c")


def test_a_change_is_measured_between_two_designations_and_then_may_not_differ(tmp_path):
    house = tmp_path / "house"
    asked = {
        "designations": [DATA / "rust-choir.toml", None],
        "change": house,
        "out": tmp_path / "o",
    }
    house.write_text("turns = 1")
    assert (
        by("measure", balance("random", 20, **asked)["changes"])["Total injuries a game"]["high"]
        < 0
    )
    house.write_text("turns = 2")
    with pytest.raises(envs.InputError, match="differs in change"):
        balance("random", 20, **asked, resume=True)


def test_a_handful_of_games_gives_no_interval_and_lost_choices_are_named():
    report = balance("random", 2, value="order timing", rules={"turns": 2}, change={"turns": 1})
    assert {row["low"] for row in report["changes"] + report["values"] + report["game"]} == {None}
    assert report.findings[0].startswith('The change is {"turns": 1}.')
    assert any("not compared, of: Order timing" in finding for finding in report.findings)


@pytest.mark.usefixtures("training_here")
def test_both_rule_sets_get_the_same_fine_tuning(tmp_path):
    asked = {"value": "first turn", "change": {"move": 4}, "adapt": 17_000, "out": tmp_path}
    report = balance("novice", 16, **asked)
    assert {row["agent"] for row in report["changes"]} == {"frozen", "adapted"}
    before, after = (
        (tmp_path / "runs" / when / "settings.toml").read_text() for when in ("before", "after")
    )
    assert "move = 4" in after
    assert 'split = "test"' not in after
    assert set(before.splitlines()) < set(after.splitlines())
    policies = [(tmp_path / "runs" / when / "policy.safetensors") for when in ("before", "after")]
    weights = [
        agents.load(policy).policy.parameters_to_vector() for policy in [*policies, "novice"]
    ]
    assert len({each.tobytes() for each in weights}) == 3
    assert train.merge(tmp_path).as_json() == report.as_json()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"value": "heretic"}, "Heretech"),
        ({"matchups": ["summoners"]}, "two different lists"),
        ({"matchups": ["summoners", "random"]}, "name a list"),
        ({"answer": "gunner; gunner"}, "exactly 5 units"),
        ({"change": {"move": 6}}, "the same as before"),
        ({"change": {"mvoe": 5}}, "move"),
        ({"change": "missing.toml"}, "cannot read"),
        ({"change": {"units.gunner.most": 1}, "matchups": ["firing-line", "summoners"]}, "after"),
        ({"adapt": 100}, "needs a change"),
        ({"agent": "novice", "adapt": 100, "change": {"move": 5}}, "first rollout"),
        ({"adapt": 100, "change": {"move": 5}}, "adapt: "),
    ],
)
def test_a_mistake_is_named_before_any_game(arguments, cause, tmp_path):
    with pytest.raises(envs.InputError, match=cause):
        balance(**arguments, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
