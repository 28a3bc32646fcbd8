"""The parts of the league: the roster, credit in both seats, the teacher and the optimiser."""

from collections import Counter

import numpy as np
import pytest
import torch
from toy_game import Race

from coven_rl import agents, envs
from coven_rl.train.league.cast import cast_for
from coven_rl.train.league.imitation import advice_of
from coven_rl.train.league.roster import Roster
from coven_rl.train.league.run import Run
from coven_rl.train.league.soap import Soap
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.settings import Settings

ONLY_ITSELF = {"opponent_share": 0, "past_share": 0}


def roster_of(*names, **settings):
    fixed = {name: agents.load("random") for name in names}
    return Roster(agents.load("novice"), fixed, Settings(**settings), seed=0)


def remember(roster, **ratings):
    for name, rating in ratings.items():
        roster.remember(name, roster.learner.policy.state_dict(), rating)


def rollout(tmp_path, **settings):
    """A run that has filled its buffer once, and not yet learnt from it."""
    given = {"n_envs": 16, "n_steps": 200, "imitation": 0, "opponents": "random"} | settings
    cast, chosen = cast_for(Settings(**given), {}, is_new=True)
    run = Run(RunFolder(tmp_path), chosen, cast, lambda status: None)
    run.model.train = lambda: run._stopping.set()
    run._save = lambda: None
    run.learn()
    return run


def test_games_are_shared_out_as_the_settings_say():
    roster = roster_of("script", opponent_share=0.3, past_share=0.2)
    remember(roster, earlier=0)
    roster.invite()
    counts = Counter(rival.name for rival in roster.draw(10_000))
    assert counts == pytest.approx({"script": 3000, "earlier": 2000, "itself": 5000}, abs=150)


def test_those_that_it_loses_to_are_met_most():
    roster, visitors = roster_of("weak", "strong", opponent_share=1, past_share=0), Counter()
    remember(roster, beaten=0, feared=0)
    for _ in range(10):
        for loser, winner in (roster.fixed, roster.past):
            for won in [True] * 40 + [False] * 10:
                roster.record(loser, float(won))
                roster.record(winner, float(not won))
        roster.rate()
    for _ in range(400):
        roster.invite()
        visitors[roster._visitor.name] += 1
    scripts = Counter(rival.name for rival in roster.draw(400))
    assert visitors["feared"] > 8 * visitors["beaten"] > 0
    assert scripts["strong"] > 8 * scripts["weak"] > 0


def test_ratings_settle_where_elo_puts_them():
    roster = roster_of("script")
    for _ in range(60):
        for points in [1.0] * 700 + [0.5] * 100 + [0.0] * 200:
            roster.record(roster.fixed[0], points)
        assert roster.rate() == {"script": 0.75}
    assert roster.ratings() == pytest.approx({"script": 0, "learner": 400 * np.log10(3)}, abs=1)


def test_a_full_pool_loses_its_weakest_and_its_members_are_frozen():
    roster = roster_of("script", pool_size=2)
    remember(roster, middling=0, weak=-50, new=-99)
    assert [rival.name for rival in roster.past] == ["middling", "new"]
    torch.nn.init.zeros_(roster.learner.policy.network.gather.weight)
    assert roster.past[0].agent.policy.network.gather.weight.any()


def test_each_decision_of_a_game_against_itself_is_credited_to_whoever_made_it(
    tmp_path, monkeypatch
):
    players, outcomes, play = [], [], envs.Batch.play

    def spy(batch, rows, actions):
        players.append(batch.bank.players(rows))
        result = play(batch, rows, actions)
        outcomes.append({row: game.outcome for row, game in result.finished.items()})
        return result

    monkeypatch.setattr(envs.Batch, "play", spy)
    buffer = rollout(tmp_path, gae_lambda=1, shaping=0, **ONLY_ITSELF).model.rollout_buffer
    checked, ending = Counter(), {}
    for step in reversed(range(200)):
        ending |= outcomes[step - 201]  # one more step was played after the buffer had filled
        for row, outcome in ending.items():
            expected = outcome[players[step - 201][row]]
            assert buffer.returns[step, row] == pytest.approx(expected, abs=1e-4)
            checked[expected] += 1
    assert min(checked[1], checked[-1]) > 300


def test_a_specialist_always_holds_its_own_list(tmp_path):
    field = ["flagellants", "summoners"]
    games = rollout(tmp_path, own_list="firing-line", opponent_list=field, n_steps=2).games
    lines = [
        envs.load_game("coven", lists=name).new_state(0).scenario()["lists"][0]
        for name in ("firing-line", *field)
    ]
    lists = [games.batch.bank.state(row).scenario()["lists"] for row in range(16)]
    assert {each[seat] for each, seat in zip(lists, games.seats, strict=True)} == {lines[0]}
    assert {each[1 - seat] for each, seat in zip(lists, games.seats, strict=True)} == set(lines[1:])


def test_with_three_players_the_learner_keeps_to_one_seat(tmp_path):
    run = rollout(tmp_path, game=Race.name, n_steps=30, **ONLY_ITSELF)
    assert (run.model.rollout_buffer.signs == 1).all()
    assert np.array_equal(run.games.batch.bank.players(run.games.batch.rows), run.games.seats)


@pytest.mark.parametrize("name", ["tactician", "novice"])
def test_advice_is_a_distribution_that_favours_the_teachers_choice(name):
    batch, teacher = envs.make_batch("coven", 64, seed=0), agents.load(name, seed=0)
    view = batch.reset()
    for _ in range(40):
        advice, actions = advice_of(teacher, view), teacher.choose_batch(view)
        assert np.allclose(advice.sum(axis=1), 1, atol=1e-4)
        assert not advice[view.action_mask == 0].any()
        assert np.array_equal(advice[batch.rows, actions], advice.max(axis=1))
        view = batch.step(actions)


def test_soap_outruns_adam_when_the_features_are_correlated():
    def final_loss(optimiser_class):
        torch.manual_seed(0)
        inputs = torch.randn(256, 8) * torch.logspace(0, -2, 8) @ torch.randn(8, 8)
        targets, layer = inputs @ torch.randn(8, 4), torch.nn.Linear(8, 4)
        optimiser = optimiser_class(layer.parameters(), lr=0.03)
        for step in range(300):
            optimiser.param_groups[0]["lr"] = 0.03 * (1 - step / 300)
            optimiser.zero_grad()
            (loss := (layer(inputs) - targets).square().mean()).backward()
            optimiser.step()
        return loss.item()

    assert final_loss(Soap) < final_loss(torch.optim.Adam) / 10
