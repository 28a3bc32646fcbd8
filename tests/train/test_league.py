"""The parts of the league: the roster, credit in both seats, the teacher and the optimiser."""

from collections import Counter

import numpy as np
import pytest
import torch

from coven_rl import agents, envs
from coven_rl.agents.network import Choices
from coven_rl.train.league.buffer import LeagueBuffer
from coven_rl.train.league.cast import cast_for
from coven_rl.train.league.imitation import advice_of
from coven_rl.train.league.roster import Roster
from coven_rl.train.league.run import Run
from coven_rl.train.league.shortlist import shortlist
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


def test_games_are_shared_out_as_the_settings_say_and_a_past_self_plays_in_a_burst():
    roster, counts = roster_of("script", opponent_share=0.3, past_share=0.2), Counter()
    remember(roster, earlier=0)
    roster.draw(1000)
    for _ in range(10):
        roster.invite()
        names = [rival.name for rival in roster.draw(1000)]
        assert "earlier" not in names[400:]
        counts.update(names)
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
    assert visitors["feared"] > 5 * visitors["beaten"] > 0
    assert scripts["strong"] > 5 * scripts["weak"] > 0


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
    buffer = rollout(
        tmp_path, gae_lambda=1, shaping=0, margin=0, **ONLY_ITSELF
    ).model.rollout_buffer
    checked, ending = Counter(), {}
    for step in reversed(range(200)):
        ending |= outcomes[step - 201]  # one more step was played after the buffer had filled
        for row, outcome in ending.items():
            expected = outcome[players[step - 201][row]]
            assert buffer.returns[step, row] == pytest.approx(expected, abs=1e-4)
            checked[expected] += 1
    assert min(checked[1], checked[-1]) > 300


def test_the_margin_pays_a_finished_games_potential_on_top_of_its_outcome(tmp_path):
    games, paid = rollout(tmp_path, n_steps=2, shaping=0).games, []
    games.margin = 2.0
    while len(paid) < 20:
        _, rewards, episodes = games.step(games.batch.random_actions())
        for row, (game, seat, *_) in episodes.items():
            assert rewards[row] == pytest.approx(game.outcome[seat] + 2 * game.potential[seat])
            paid.append(rewards[row])
    assert max(paid) > 1 > -1 > min(paid)


@pytest.mark.parametrize("league", [{"opponents": "tactician", "opponent_share": 1}, ONLY_ITSELF])
def test_rerolls_take_out_luck_and_nothing_on_average(tmp_path, monkeypatch, league):
    paid, compute = [], LeagueBuffer.compute_returns_and_advantage

    def spy(buffer, **ends):
        paid.append(buffer.rewards.copy())
        compute(buffer, **ends)

    monkeypatch.setattr(LeagueBuffer, "compute_returns_and_advantage", spy)
    settings = {"start_from": "veteran", "n_envs": 48, "n_steps": 100, "gae_lambda": 0, "margin": 0}
    buffer = rollout(tmp_path, rerolls=3, **ONLY_ITSELF | settings | league).model.rollout_buffer
    luck, surprise = paid[0] - buffer.rewards, buffer.advantages * buffer.signs
    assert 0.2 < (luck != 0).mean() < 0.6
    assert abs(luck.mean()) < 3 * luck.std() / luck.size**0.5
    assert surprise.var() < 0.9 * (surprise + luck).var()


def test_rerolls_leave_the_real_games_and_their_rewards_alone(tmp_path):
    plain, rerolled = (
        rollout(tmp_path, n_steps=2, margin=0, **ONLY_ITSELF).games for _ in range(2)
    )
    rerolled.rerolls, ended = 2, set()
    for _ in range(200):
        actions = plain.batch.random_actions()
        (view, rewards, episodes), (other, paid, _) = plain.step(actions), rerolled.step(actions)
        first = ~np.isin(view.rows, list(ended))  # later games draw their seats apart
        assert np.array_equal(view.observed("flat"), other.observed("flat"))
        assert np.array_equal(rewards[first], paid[first])
        ended |= set(episodes)
    assert len(ended) > 8


@pytest.mark.parametrize("game", ["crucible", "unseen_arena", "unseen_coop"])
def test_other_games_of_one_or_two_teams_are_rerolled(tmp_path, game):
    settings = {"game": game, "rerolls": 1, "n_envs": 4, "n_steps": 80, "opponents": None}
    buffer = rollout(tmp_path, **settings, opponent_share=0).model.rollout_buffer
    assert 0 < buffer.rerolled.share.mean() < 0.5
    assert np.isfinite(buffer.returns).all()


def test_a_shortlist_keeps_what_was_taken_and_what_policy_or_teacher_gives_a_chance():
    chances = torch.tensor([0.6, 0.394, 0.002, 0.002, 0.002, 0.999, 0.001])
    games, actions = torch.tensor([[0, 0, 0, 0, 0, 1, 1], [0, 1, 2, 3, 4, 0, 4]])
    choices, taken = Choices(games, actions, chances.log(), 2), torch.tensor([2, 0])
    listed = shortlist(choices, taken, torch.eye(5)[[3, 0]], 5)
    assert listed.masks.tolist() == [[1, 1, 1, 1, 0], [1, 0, 0, 0, 0]]
    assert listed.log_probs.exp().tolist() == pytest.approx([0.002 / 0.998, 1])
    assert listed.chances.tolist() == pytest.approx([1, 0.252])


def test_weights_make_up_for_the_decisions_that_are_left_out(tmp_path):
    buffer = rollout(tmp_path).model.rollout_buffer
    buffer.returns[:], buffer.chances[:] = 0, 1
    buffer.returns[::2], buffer.chances[::2] = 1, 0.25
    (batch,) = buffer.minibatches(10_000)
    assert batch.returns.mean() == pytest.approx(0.2, abs=0.03)
    assert (batch.returns * batch.weights).mean() == pytest.approx(0.5, abs=0.04)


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


def test_soap_finds_the_gradients_axes_and_steps_as_far_along_each():
    torch.manual_seed(0)
    axes, spreads = torch.linalg.qr(torch.randn(3, 3)).Q, torch.tensor([1, 0.1, 0.01])
    weights = torch.zeros(6, 3)
    optimiser = Soap([weights], lr=1.0, weight_decay=0)
    for step in range(1500):
        if step == 1000:
            weights.zero_()
        weights.grad = (0.1 + torch.randn(6, 3)) * spreads @ axes.T
        optimiser.step()
    found = optimiser.state[weights]["right_axes"]
    assert torch.allclose((axes.T @ found).abs(), torch.eye(3), atol=0.05)
    travelled = (weights @ axes).norm(dim=0)
    assert (weights @ axes).sum(dim=0).max() < 0
    assert travelled.max() < 3 * travelled.min()  # plain descent would make it 100
