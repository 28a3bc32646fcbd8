"""The AEC environment against PettingZoo's own tests and its conventions."""

import warnings

import numpy as np
import pettingzoo
import pytest
from random_play import advance, outcome_of, play_out, random_actions, started

from coven_rl import envs

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # it imports PettingZoo's old env modules
    from pettingzoo.test import api_test, seed_test

OPTIONS = [{}, {"observation": "flat"}, {"shaping": 0.5}, {"setup": "auto", "illegal": "forfeit"}]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_api_test_passes_without_warnings(options):
    env = envs.make("coven", **options)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=1000)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_seed_test_passes_without_warnings(options):
    seed_test(lambda: envs.make("coven", **options))


def test_pettingzoo_makes_the_registered_env_with_options():
    env = pettingzoo.make("aec", "coven_rl/coven-v0", map="foundry")
    env.reset(seed=3)
    assert env.unwrapped.snapshot() == started(3, map="foundry").snapshot()
    assert env.metadata["name"] == "coven-v0"


def test_a_game_goes_by_its_name_or_its_id():
    assert envs.make("Coven").game.id == envs.make("coven-v0").game.id == "coven-v0"
    with pytest.raises(envs.InputError, match="has coven-v0, not coven-v7"):
        envs.make("coven-v7")


def test_structured_flat_and_state_hold_the_same_bytes():
    structured, flat = started(1), started(1, observation="flat")
    for action in random_actions(flat):
        rows = [flat.observe(agent)["observation"] for agent in flat.agents]
        for agent, row in zip(flat.agents, rows, strict=True):
            parts = structured.observe(agent)["observation"]
            joined = [parts[name].ravel() for name in ("facts", "models", "options", "cells")]
            assert np.array_equal(np.concatenate(joined), row)
        assert np.array_equal(structured.state(), np.concatenate(rows))
        assert structured.state() in structured.state_space
        structured.step(action)
        flat.step(action)


def test_an_observation_is_the_callers_to_keep():
    env = started(observation="flat")
    first = env.observe(env.agent_selection)
    kept = {name: array.copy() for name, array in first.items()}
    advance(env, 5).last()
    assert all(np.array_equal(first[name], kept[name]) for name in kept)


def test_each_side_is_paid_once_whoever_moves_last():
    env, endings = envs.make("coven", setup="auto"), set()
    for seed in range(60):
        env.reset(seed=seed)
        returns, last = play_out(env, seed)
        assert returns == outcome_of(env.counters()["vp"])
        assert env.agents == []
        endings.add((last, returns[last]))
    assert endings == {(seat, reward) for seat in (0, 1) for reward in (-1, 0, 1)}


def test_the_final_infos_hold_each_sides_counters():
    env = advance(started(2), 10_000)
    assert any(env.counters()["injuries"])
    for seat, agent in enumerate(env.possible_agents):
        assert env.infos[agent] == {name: each[seat] for name, each in env.counters().items()}
        assert (env.terminations[agent], env.truncations[agent]) == (True, False)
        assert not env.observe(agent)["action_mask"].any()


def test_reset_options_last_one_game_and_set_scenario_lasts():
    env = envs.make("coven", map="foundry")
    env.reset(seed=0, options={"map": "cathedral", "missions": "corpses"})
    assert (env.scenario()["map"], env.scenario()["missions"]) == ("Cathedral", ["Corpses"] * 2)
    env.reset()
    assert env.scenario()["map"] == "Foundry"
    env.set_scenario(map="wasteland")
    assert env.scenario()["map"] == "Foundry"
    for _ in range(2):
        env.reset()
        assert env.scenario()["map"] == "Wasteland"
