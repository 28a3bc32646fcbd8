import csv
import json
import threading
import zlib

import numpy as np
import pytest
from known_game import STEP, Trier, Wager
from sb3_contrib import MaskablePPO

from coven_rl import agents, envs, train
from coven_rl.envs.core.seeds import Deal
from coven_rl.train.scenarios import scenario_seeds
from coven_rl.train.studies.ratings import ELO
from coven_rl.train.studies.suites import SUITES


def tournament(field, games, game="coven", **options):
    return train.tournament(field, games, game, **{"workers": 1} | options)


class Faulty(agents.Agent):
    """Goes wrong, in one of several ways, whenever it sits second."""

    def __init__(self, fault):
        self.fault = fault

    def choose(self, position):
        if position.player == 0:
            return position.legal_actions()[0]
        if isinstance(self.fault, BaseException):
            raise self.fault
        return self.fault


class SharedFaulty(Faulty):
    stateless = True


def test_ratings_find_known_strengths():
    report = tournament({"weak": Trier(0), "strong": Trier(3), "fair": Trier(1)}, 2000, Wager())
    assert [row["agent"] for row in report["ratings"]] == ["strong", "fair", "weak"]
    for row, effort in zip(report["ratings"], (3, 1, 0), strict=True):
        assert row["low"] < ELO * STEP * (effort - 4 / 3) < row["high"] < row["low"] + 30
    assert [(row["agent"], row["over"]) for row in report["leads"]] == [
        ("strong", "fair"),
        ("fair", "weak"),
    ]
    scores = {(row["agent"], row["opponent"]): row["score"] for row in report["payoffs"]}
    assert scores["strong", "weak"] == pytest.approx(1 - scores["weak", "strong"])


def test_swapping_seats_cancels_a_scenarios_luck():
    report = tournament([Trier(), Trier()], 101, Wager())
    assert [(r["agent"], r["score"], r["games"]) for r in report["payoffs"]] == [
        ("Trier", 0.5, 102),
        ("Trier (2)", 0.5, 102),
    ]
    first, second, *others = (row["score"] for row in report["by_seat"])
    assert first == pytest.approx(1 - second) != 0.5
    assert others == [first, second]


def test_it_plays_the_same_games_as_a_match():
    match, report = train.match("novice", "veteran", 32), tournament(["novice", "veteran"], 32)
    payoff = next(row for row in report["payoffs"] if row["agent"] == "novice")
    assert (payoff["wins"], payoff["draws"]) == (match.wins, match.draws)
    missions = {r["mission"]: r["score"] for r in report["by_mission"] if r["agent"] == "novice"}
    assert missions == {mission: score.score for mission, score in match.by_mission.items()}
    assert all(row["ms_a_decision"] > 0 for row in report["times"])


@pytest.mark.parametrize("kind", [Faulty, SharedFaulty])
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (KeyError("oops"), "It raised KeyError: 'oops'"),
        (SystemExit(3), "It raised SystemExit"),
        (615, "not legal"),
        (-1, "not legal"),
        (None, "not legal"),
    ],
)
def test_a_fault_forfeits_that_game_and_no_other(kind, fault, reason):
    report = tournament({"faulty": kind(fault), "random": "random"}, 6)
    assert [(row["agent"], row["scenario"]) for row in report["forfeits"]] == [
        ("faulty", scenario) for scenario in range(3)
    ]
    assert all(reason in row["reason"] for row in report["forfeits"])
    forfeited = [(game["seat"], game["points"]) for game in report.games() if game["forfeited_by"]]
    assert forfeited == [(1, 0)] * 3
    assert any("faulty forfeited 3" in finding for finding in report.findings)


def test_a_fault_that_does_not_recur_costs_one_game():
    class Once(Trier):
        has_raised = False

        def choose(self, position):
            if not self.has_raised:
                self.has_raised = True
                raise TimeoutError
            return 0

    class OnceTogether(Once):
        def choose_batch(self, view):
            return np.full(len(view), self.choose(None))

    for faulty in (Once(), OnceTogether()):
        assert len(tournament([faulty, Trier()], 16, Wager())["forfeits"]) == 1


def test_a_fault_in_reset_forfeits_too():
    class Unready(Trier):
        def reset(self, seed=None):
            raise OSError

    assert len(tournament([Unready(), Trier()], 4, Wager())["forfeits"]) == 4


def test_an_agent_that_remembers_starts_each_heat_afresh():
    class Learner(agents.Agent):
        games = 0

        def choose(self, position):
            self.games += 1
            assert self.games <= 16
            return 0

    learner = Learner()
    assert tournament([learner, Trier()], 64, Wager())["forfeits"] == []
    assert learner.games == 0


def test_a_sequential_stop_ends_early_only_if_there_is_a_difference():
    (early,) = tournament([Trier(2), Trier(0)], 2000, Wager(), sequential=True)["sequential"]
    assert early["decided"]
    assert early["scenarios"] < 100
    assert 0.5 < early["low"] < 1 / (1 + np.exp(-2 * STEP)) < early["high"]
    (level,) = tournament([Trier(), Trier()], 400, Wager(), sequential=True)["sequential"]
    assert (level["decided"], level["scenarios"]) == (False, 200)


def test_a_stock_sb3_model_reaches_the_workers():
    model = MaskablePPO("MlpPolicy", agents.make_vec_env("wager", 2, observation="flat"), seed=0)
    field = {"ppo": agents.from_sb3(model), "random": "random"}
    reports = [tournament(field, 256, "wager", workers=workers) for workers in (1, 2)]
    assert reports[0]["payoffs"] == reports[1]["payoffs"]
    assert reports[1]["forfeits"] == []


def test_replays_are_of_the_games_that_were_counted(tmp_path):
    field = {"faulty": SharedFaulty(615), "greedy": "greedy"}
    report = tournament(field, 6, replays=1, out=tmp_path)
    whole, cut = map(envs.Replay.load, sorted(tmp_path.glob("replays/*/*.json")))
    assert (whole.players, cut.players) == (("faulty", "greedy"), ("greedy", "faulty"))
    assert (whole.outcome[0] + 1) / 2 == next(iter(report.games()))["points"]
    assert "not legal" in cut.forfeit


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"agents": ["random"]}, "2 to 100 agents"),
        ({"agents": "random"}, "as a list"),
        ({"agents": ["random", "gredy"]}, "greedy"),
        ({"agents": ["random"] * 3, "sequential": True}, "two agents"),
        ({"games": 0}, "games"),
        ({"seed": -1}, "seed"),
        ({"workers": 0}, "workers"),
        ({"shard": "0/2"}, "from 1/N"),
        ({"shard": "1/2", "out": None}, "--out"),
        ({"ray": "local"}, "HOST:PORT"),
        ({"ray": "auto", "workers": 2}, "not both"),
        ({"mision": "corpses"}, "missions"),
    ],
)
def test_a_mistake_is_named_and_leaves_nothing(arguments, cause, tmp_path):
    with pytest.raises(envs.InputError, match=cause):
        train.tournament(**{"agents": ["random", "random"], "out": tmp_path / "out"} | arguments)
    assert not (tmp_path / "out").exists()


def test_an_agent_that_cannot_travel_is_named():
    locked = Trier()
    locked.lock = threading.Lock()
    with pytest.raises(envs.InputError, match="locked cannot be copied"):
        tournament({"locked": locked, "other": Trier()}, 64, Wager(), workers=2)


def test_the_command_prints_one_document_and_writes_its_files(coven, tmp_path):
    chatty = "from known_game import Trier\nclass Chatty(Trier):\n    def choose(self, position):\n"
    (tmp_path / "chatty.py").write_text(f"{chatty}        print('hm')\n        return 0\n")
    arguments = "tournament", "chatty:Chatty", "random", "--game", "wager", "--games", 32
    status, out, errors = coven(*arguments, "--workers", 2, "--json")
    document, folder = json.loads(out), tmp_path / "studies" / "1"
    assert (status, document["format"], document["env"]) == (0, 1, "wager-v0")
    assert "Playing 100%" in errors
    assert json.loads((folder / "results.json").read_text()).items() <= document.items()
    with (folder / "games.csv").open(encoding="utf-8-sig") as games:
        assert len(list(csv.DictReader(games))) == 32
    assert (folder / "report.html").exists()


def test_the_first_suite_never_changes():
    """If this fails, published scores no longer compare. Add a new suite instead."""
    suite, game = SUITES["coven-1"], envs.load_game("coven", split="test")
    setups = [game.set_up(Deal(s, s)) for s in scenario_seeds(suite.seed, range(1024))]
    said = [[*map(str, each.lists), *each.missions, *each.terrain.rows] for each in setups]
    assert (suite.scenarios, zlib.crc32(json.dumps(said).encode())) == (1024, 2525385277)
    report = train.suite(["greedy"], "Coven 1 short", workers=1)
    assert [(row["wins"], row["draws"], row["losses"]) for row in report["by_opponent"]] == [
        (50, 11, 67),
        (12, 6, 110),
    ]


def test_a_suite_takes_no_options():
    with pytest.raises(envs.InputError, match="takes no rules"):
        train.suite(["greedy"], rules={"move": 5})


def test_a_game_without_a_suite_says_so(coven):
    status, _, errors = coven("suite", "random", "--game", "wager")
    assert status == 2
    assert "wager has no suite" in errors
