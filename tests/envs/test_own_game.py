"""A user's plain-Python game for three gets every adapter."""

import copy
import pickle

import numpy as np
import pettingzoo
import pytest
from random_play import advance, play_out, started
from toy_game import DASH, WAIT, Race

from coven_rl import envs


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_it_is_registered_and_passes_pettingzoos_tests():
    from pettingzoo.test import api_test, seed_test

    assert "toy_race" in envs.names()
    env = pettingzoo.make("aec", "coven_rl/toy_race-v0", goal=5)
    assert (env.possible_agents, env.game.goal) == (["player_0", "player_1", "player_2"], 5)
    api_test(env)
    seed_test(lambda: envs.make("toy_race"))


def test_all_three_are_paid_once():
    winners = set()
    for seed in range(20):
        returns, last = play_out(started(seed, "toy_race"), seed)
        assert returns == [1 if seat == last else -0.5 for seat in range(3)]
        winners.add(last)
    assert winners == {0, 1, 2}


def test_the_batch_plays_the_envs_games():
    batch = envs.make_batch("toy_race", size=1, seed=2, observation="flat")
    env, view, games = started(2, "toy_race", observation="flat"), batch.reset(), 0
    while games < 5:
        observed = env.observe(f"player_{view.player[0]}")
        assert np.array_equal(observed["observation"], view.observation[0])
        assert np.array_equal(observed["action_mask"], view.action_mask[0])
        actions = batch.random_actions()
        view = batch.step(actions)
        env.step(actions[0])
        assert view.rewards[0].tolist() == list(env.rewards.values())
        assert view.counters["distance"][0].tolist() == env.counters()["distance"]
        if view.done[0]:
            games += 1
            env.reset()


def test_a_limit_outside_the_rules_truncates():
    env = advance(started(0, "toy_race", most_moves=2), 2)
    assert all(env.truncations.values())
    assert not any(env.terminations.values())
    batch = envs.make_batch("toy_race", size=4, seed=0, most_moves=2)
    batch.reset()
    assert not batch.step([DASH] * 4).done.any()
    view = batch.step([DASH] * 4)
    assert view.done.all()
    assert view.truncated.all()


def test_an_illegal_action_raises_or_forfeits():
    with pytest.raises(envs.IllegalAction, match="action 2 is not legal"):
        started(0, "toy_race").step(WAIT)
    batch = envs.make_batch("toy_race", size=2, seed=0, illegal="forfeit")
    batch.reset()
    assert batch.step([DASH, WAIT]).rewards.tolist() == [[0, 0, 0], [-1, 0.5, 0.5]]


def test_copies_keep_its_dice():
    env = advance(started(1, "toy_race", goal=30), 5)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    assert len({advance(twin, 30).state().tobytes() for twin in twins}) == 1


def test_an_instance_needs_no_registering():
    assert envs.make(Race(goal=3)).game.goal == 3


def test_mistakes_are_named():
    with pytest.raises(envs.InputError, match="already registered"):
        envs.register("Toy Race", Race)
    with pytest.raises(envs.InputError, match="takes a subclass"):
        envs.register("nothing", object)
    with pytest.raises(envs.InputError, match="Did you mean 'goal'"):
        envs.make("toy_race", gaol=3)
