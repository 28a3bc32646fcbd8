"""Matches and the league, with three to five players."""

import json
import math
from collections import Counter

import numpy as np
import pytest
from crowd_game import Scramble
from known_game import STEP, Trier

from coven_rl import agents, envs, train
from coven_rl.train.league.cast import cast_for
from coven_rl.train.league.ledger import Ledger
from coven_rl.train.league.run import Run
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.scores import finish_of
from coven_rl.train.settings import Settings


@pytest.mark.parametrize(
    ("outcome", "seat", "finish"),
    [
        ([1, 1 / 3, -1 / 3, -1], 0, (1, 1, 1)),
        ([1, 1 / 3, -1 / 3, -1], 1, (2 / 3, 0, 2)),
        ([1 / 3, 1 / 3, 1 / 3, -1], 2, (2 / 3, 1 / 3, 2)),
        ([1, -0.5, -0.5], 1, (0.25, 0, 2.5)),
        ([0, 0], 1, (0.5, 0.5, 1.5)),
    ],
)
def test_a_finish_has_points_a_share_of_first_and_a_place(outcome, seat, finish):
    assert finish_of(outcome, range(len(outcome)), seat) == pytest.approx(finish)


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("luck", [0, 1])
def test_equals_take_exactly_an_even_share_of_first_places(players, luck):
    result = train.match(Trier(), Trier(), 60, Scramble.name, players=players, luck=luck, edge=luck)
    assert (result.score, result.even) == pytest.approx((1 / players, 1 / players))
    assert result.place == pytest.approx((players + 1) / 2)
    assert result.draws == (0 if luck else 60)
    assert [seat.games for seat in result.by_seat.values()] == [60 // players] * players


def test_a_match_finds_the_true_share_and_what_a_seat_is_worth():
    result = train.match(Trier(2), Trier(0), 4000, Scramble.name)
    odds = math.exp(2 * STEP)
    assert result.low < odds / (odds + 3) < result.high < result.low + 0.05
    assert result.place == pytest.approx(1 + 3 / (1 + odds), abs=0.05)
    first, *others = train.match(Trier(), Trier(), 800, Scramble.name, edge=1).by_seat.values()
    assert first.low < math.e / (math.e + 3) < first.high
    assert all(first.low > other.high and first.place < other.place for other in others)


def test_a_list_follows_its_agent_round_the_table():
    sides = {"own": {"lists": "c;c;c;c"}, "opponents": {"lists": "a;a;a;a"}}
    result = train.match(Trier(), Trier(), 10, Scramble.name, players=5, luck=0, **sides)
    assert (result.wins, result.place, len(result.by_seat)) == (10, 1, 5)


def test_the_command_reports_first_places(coven):
    command = "match", "random", "random", "--game", "scramble", "--games", 30, "--players"
    assert "An even share is 20.0%" in coven(*command, 5)[1]
    document = json.loads(coven(*command, 3, "--json")[1])
    assert 1 < document["by_seat"]["player_2"]["place"] < 3
    assert coven(*command, 6)[0] == 2


def test_an_option_of_another_game_is_named_as_such(coven):
    status, _, errors = coven("match", "random", "random", "--points", 500)
    assert status == 2
    assert "coven takes no points" in errors


def test_the_ledger_follows_each_player_across_rollouts():
    ledger, row = Ledger(games=1, players=3, steps=3, width=1), np.array([0])

    def decide(player, *rewards):
        ledger.enter(row, np.array([player]))
        ledger.pay(row, np.array([rewards], np.float32))

    decide(0, 1, 50, 50)
    decide(0, 2, 50, 50)
    decide(1, 4, 8, 50)
    advantages, ready = ledger.advantages(np.array([0, 0, 0, 10, 20, 30], np.float32), 1, 0.5)
    assert (ready.nonzero()[0].tolist(), advantages[3]) == ([3], 1 + 20 - 10)
    assert ledger.carry_over().tolist() == [4, 5]
    decide(0, 16, 32, 50)
    assert ledger.close(row).all()
    advantages, ready = ledger.advantages(np.array([20, 30, 0, 5, 0, 0], np.float32), 1, 0.5)
    assert ready.nonzero()[0].tolist() == [0, 1, 3]
    assert advantages[ready].tolist() == [2 + 4 + 5 + 0.5 * 11 - 20, 8 + 32 - 30, 16 - 5]
    assert not ledger.close(row).any()


class Slog(Scramble):
    """Turns outlast a rollout."""

    name = "slog"

    def __init__(self, players=4):
        super().__init__(players, picks=5)


envs.register(Slog.name, Slog)


def run_of(tmp_path, **settings):
    given = {"game": Slog.name, "n_envs": 16, "n_steps": 4} | settings
    cast, chosen = cast_for(Settings(**given), {}, is_new=True)
    return Run(RunFolder(tmp_path), chosen, cast, lambda status: None)


@pytest.mark.parametrize("opponent_share", [0, 0.5, 1])
def test_every_decision_is_learnt_from_once_and_a_last_one_earns_its_players_outcome(
    tmp_path, opponent_share
):
    run = run_of(
        tmp_path, steps=3000, shaping=0, margin=0, opponent_share=opponent_share, past_share=0
    )
    buffer, games = run.model.rollout_buffer, run.games
    step, play, taken, earned, learnt = games.step, games.batch.play, {}, [], []

    def spy_on_step(actions):
        view = games.batch.decisions(games._due)
        for row, player, action in zip(view.rows, view.player, actions, strict=True):
            taken.setdefault(row, {})[player] = action
        return step(actions)

    def spy_on_play(rows, actions):
        result = play(rows, actions)
        for row, game in result.finished.items():
            earned.extend((a, round(game.outcome[p], 2), p) for p, a in taken.pop(row, {}).items())
        return result

    def learn():
        last = buffer.ready & (buffer.observations["facts"][..., 0] == 4)
        returns = buffer.returns[last].astype(float).round(2)
        learnt.extend(zip(buffer.actions[last][:, 0], returns, strict=True))
        counts.append((buffer.ready.sum(), len(earned)))

    counts = []
    games.step, games.batch.play, run.model.train = spy_on_step, spy_on_play, learn
    run.learn()
    assert Counter(learnt) == Counter(each[:2] for each in earned[: counts[-1][1]])
    assert {player for *_, player in earned} == {0, 1, 2, 3}
    assert 0 <= 64 * len(counts) - sum(ready for ready, _ in counts) <= 24 * 4  # still open


def test_the_league_learns_and_its_weights_play_at_any_player_count(tmp_path):
    settings = {"n_envs": 64, "n_steps": 4, "batch_size": 128, "width": 16, "row_width": 8}
    result = train.train(
        tmp_path, game=Slog.name, players=5, steps=6000, evaluation_games=100, **settings
    )
    assert result.scores["random"].even == 0.2
    assert result.scores["random"].low > 0.7
    assert result.ratings["learner"] > 0
    agent = agents.load(tmp_path, Slog.name)
    assert train.match(agent, "random", 60, Slog.name, players=3).low > 0.6
