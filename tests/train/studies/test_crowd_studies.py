"""Tournaments and balance studies of three to five players, against known odds."""

import itertools
import math
from collections import Counter

import pytest
from crowd_game import Scramble
from known_game import STEP, Trier, but_for_times
from scipy.special import expit

from coven_rl import envs, train
from coven_rl.train.studies.line_ups import line_ups
from coven_rl.train.studies.ratings import ELO


def tournament(field, games, **options):
    return train.tournament(field, games, Scramble.name, **{"workers": 1} | options)


def balance(games, **options):
    return train.balance(Trier(), games, Scramble.name, workers=1, **options)


def holds(row, truth):
    return row["low"] < truth < row["high"]


@pytest.mark.parametrize("teams", [3, 4, 5])
@pytest.mark.parametrize("entrants", [3, 4, 5, 6, 7, 12])
def test_line_ups_are_fair(entrants, teams):
    tables = list(line_ups(entrants, teams))
    seats = Counter(place for table in tables for place in enumerate(table))
    assert list(seats.values()) == [entrants - 1] * entrants * teams
    assert {len(set(table)) for table in tables} == {min(entrants, teams)}
    ordered_pairs = sorted(itertools.permutations(range(entrants), 2))
    is_prime = entrants in (5, 7)
    for a, b in itertools.combinations(range(teams), 2) if is_prime else [(0, 1)]:
        assert sorted((table[a], table[b]) for table in tables) == ordered_pairs


@pytest.mark.parametrize(
    ("efforts", "players"),
    [((0, 2), 3), ((0, 3, 1), 5), ((2, 0, 3, 1), 4), ((0, 1, 2, 3), 3)],
)
def test_ratings_find_known_strengths_with_any_number_of_entrants(efforts, players):
    report = tournament({str(each): Trier(each) for each in efforts}, 480, players=players)
    ranked = sorted(efforts, reverse=True)
    for row, effort in zip(report["ratings"], ranked, strict=True):
        assert row["rating"] == pytest.approx(
            ELO * STEP * (effort - sum(efforts) / len(efforts)), abs=row["high"] - row["low"]
        )
        assert row["high"] - row["low"] < 120
    assert [row["agent"] for row in report["places"]] == list(map(str, ranked))
    assert sum(row["first"] for row in report["places"]) == pytest.approx(len(efforts) / players)
    assert 480 <= min(row["games"] for row in report["payoffs"]) < 500
    assert len({row["games"] for row in report["by_seat"]}) == 1


def test_it_finds_what_a_seat_is_worth_and_rotation_keeps_that_out_of_the_ratings():
    report = tournament([Trier()] * 3, 1200, edge=1.0)
    first, *others = report["seats"]
    assert holds(first, math.e / (math.e + 3))
    assert first["place"] == pytest.approx(1 + 3 * expit(-1), abs=0.1)
    assert all(row["high"] < first["low"] for row in others)
    assert [row["rating"] for row in report["ratings"]] == pytest.approx([0] * 3, abs=1e-6)
    assert any("player_0 takes" in finding for finding in report.findings)


def test_ties_share_their_places():
    report = tournament({"a": Trier(1), "b": Trier(1), "c": Trier(0)}, 12, players=3, luck=0)
    assert [(row["first"], row["place"]) for row in report["places"]] == [(0.5, 1.5)] * 2 + [(0, 3)]


def test_two_agents_may_stop_early():
    (stop,) = tournament([Trier(3), Trier(0)], 8000, sequential=True)["sequential"]
    assert stop["decided"]
    assert stop["scenarios"] < 100


def test_shards_merge_into_the_same_report_and_replays_name_the_seats(tmp_path):
    field, options = {str(each): Trier(each) for each in range(3)}, {"players": 5, "replays": 1}
    for shard in ("1/2", "2/2"):
        tournament(field, 120, out=tmp_path / "parts", shard=shard, **options)
    whole = tournament(field, 120, out=tmp_path / "whole", **options)
    assert but_for_times(train.merge(tmp_path / "parts")) == but_for_times(whole)
    replay = envs.Replay.load(min(tmp_path.glob("whole/replays/*/*.json")))
    assert replay.actions == tuple(map(int, replay.players)) == (0, 1, 2, 0, 1)
    game = next(iter(whole.games()))
    assert replay.outcome == tuple(game[f"outcome_{seat}"] for seat in range(5))
    page = (tmp_path / "whole" / "report.html").read_text("utf-8")
    assert "What each seat is worth" in page
    assert "A score is the share of its rivals" in page


def test_balance_values_a_choice_and_each_seat_before_and_after_a_change():
    report = balance(600, players=5, edge=0.5, change={"lucky": 0.0})
    worth = (4 * (3 * expit(1) + expit(0.5)) / 4 + expit(1.5)) / 5 - 0.5
    assert holds(report["values"][0], worth)
    measures = {row["measure"]: row for row in report["game"]}
    assert holds(measures["First places of player_0"], math.exp(0.5) / (math.exp(0.5) + 4))
    assert holds(measures["Score of player_0"], expit(0.5))
    assert measures["Share of ties for first"]["mean"] == 0
    assert holds(next(row for row in report["changes"] if row["measure"] == "lucky"), -worth)


def test_lists_meet_with_each_alone_in_turn():
    report = balance(1200, matchups={"strong": "c;c;a;a", "plain": "a;a;a;a"})
    strong, plain = report["matchups"]
    assert holds(strong, expit(1))
    assert (strong["games"], strong["score"] + plain["score"]) == (1200, pytest.approx(1))
    assert report["equilibrium"][0]["share"] == 1


def test_a_search_finds_the_best_answer():
    report = balance(96, players=3, answer="a;a;a;a")
    assert report["searches"][0]["units"] == "c;c;c;c"


@pytest.mark.usefixtures("training_here")
def test_an_experiments_page_says_that_it_scores_first_places(tmp_path):
    settings = {"game": Scramble.name, "steps": 64, "n_envs": 8, "n_steps": 4}
    design = {"seeds": 1, "games": 8, "snapshots": 1, "settings": settings}
    train.experiment(design, out=tmp_path, workers=1)
    assert "A score is the share of first places" in (tmp_path / "report.html").read_text("utf-8")
