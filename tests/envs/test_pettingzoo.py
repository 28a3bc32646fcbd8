"""The AEC environment and PettingZoo's conventions."""

import numpy as np
import pytest
from random_play import advance, outcome_of, play_out, random_actions, started

from coven_rl import envs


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
