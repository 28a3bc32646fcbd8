"""Seeds and copies, beyond what every game must pass."""

import copy
import json
import pickle

import numpy as np
import pytest
from random_play import started

from coven_rl import envs

COPIERS = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def test_resets_without_a_seed_go_on_to_new_games():
    env, scenarios = started(0), set()
    for _ in range(20):
        scenarios.add(json.dumps(env.scenario()))
        env.reset()
    assert len(scenarios) == 20
    assert started(None).scenario() != started(None).scenario()


def test_fixing_one_choice_of_the_scenario_leaves_the_others():
    free, fixed = started(5).scenario(), started(5, missions="corpses", map="foundry").scenario()
    assert fixed["lists"] == free["lists"]
    fixed = started(5, lists=["summoners", "random"]).scenario()
    assert fixed | {"lists": fixed["lists"][1]} == free | {"lists": free["lists"][1]}


def test_no_two_games_of_batches_with_neighbouring_seeds_share_a_seed():
    seeds, scenarios = [], []
    for seed in (0, 1):
        batch = envs.make_batch("coven", size=32, seed=seed, setup="auto")
        batch.reset()
        for _ in range(300):
            for game in batch.step(batch.random_actions()).finished.values():
                seeds.append(game.deal.seed)
                scenarios.append(json.dumps(game.scenario))
    assert len(seeds) == len(set(seeds)) == len(set(scenarios)) > 100


def test_games_of_one_scenario_roll_different_dice():
    options = {"lists": "summoners", "missions": "dark ritual", "map": "foundry", "setup": "auto"}
    view = envs.make_batch("coven", size=16, seed=0, observation="flat", **options).reset()
    assert len({row.tobytes() for row in view.observation}) == 16


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copied_env_remembers_the_last_step(copier):
    env = started(3)
    assert copier(env).events() == env.events() != []


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("fresh_arrays", [True, False])
def test_a_copied_batch_goes_on_alike(copier, fresh_arrays):
    batch = envs.make_batch("coven", 64, 0, threads=2, copy=fresh_arrays, observation="flat")
    batch.reset()
    for _ in range(60):
        batch.step(batch.random_actions())
    twin, finished = copier(batch), 0
    for _ in range(120):
        ours, theirs = batch.step(batch.random_actions()), twin.step(twin.random_actions())
        assert np.array_equal(ours.observation, theirs.observation)
        finished += ours.done.sum()
    assert finished
    batch.close()
    twin.close()
