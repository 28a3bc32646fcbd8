"""Mistakes in actions and options are named, and change nothing."""

import copy

import numpy as np
import pytest
from random_play import advance, legal, play_out, started, transcript

from coven_rl import envs


def an_illegal_action(env):
    return min(set(range(env.game.layout.actions)) - set(legal(env)))


@pytest.mark.parametrize("steps", [0, 3, 30, 45, 60])
def test_every_action_is_refused_or_accepted_as_the_mask_says(steps):
    env = advance(started(4), steps)
    allowed, untouched = legal(env), copy.deepcopy(env)
    for action in range(env.game.layout.actions):
        if action in allowed:
            env.position().sample(0).apply(action)
        else:
            with pytest.raises(envs.IllegalAction, match=f"action {action} is not legal"):
                env.step(action)
    assert transcript(env) == transcript(untouched)


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        (-1, "action -1 is out of range"),
        (10**30, f"action {10**30} is out of range"),
        (np.int64(9999), "action 9999 is out of range"),
        (None, "None is not a whole number"),
        (1.5, "1.5 is not a whole number"),
        (True, "True is not a whole number"),
        ("3", "'3' is not a whole number"),
        (np.array([1, 2]), "not a whole number"),
    ],
)
def test_what_is_no_action_is_named_and_changes_nothing(action, complaint):
    env = advance(started(), 30)
    untouched = copy.deepcopy(env)
    for use in (env.step, env.describe, env.place, env.position().describe):
        with pytest.raises(envs.IllegalAction, match=complaint):
            use(action)
    assert transcript(env) == transcript(untouched)


@pytest.mark.parametrize("kind", [np.int32, np.int64, np.uint16, np.array])
def test_numpy_integers_are_actions(kind):
    env, plain = started(), started()
    env.step(kind(legal(env)[0]))
    plain.step(legal(plain)[0])
    assert env.snapshot() == plain.snapshot()


@pytest.mark.parametrize("shaping", [0, 1])
def test_in_forfeit_mode_an_illegal_action_loses(shaping):
    env = started(illegal="forfeit", shaping=shaping)
    returns = np.zeros(2)
    for _ in range(80):
        returns += list(advance(env, 1).rewards.values())
    offender = env.possible_agents.index(env.agent_selection)
    env.step(an_illegal_action(env))
    returns += list(env.rewards.values())
    assert [returns[offender], returns[1 - offender]] == pytest.approx([-1, 1])
    assert all(env.terminations.values())
    assert not any(env.truncations.values())
    assert legal(env) == []
    assert f"Player {offender} forfeits" in env.prompt()


def test_a_finished_game_takes_no_more_actions():
    env = advance(started(), 10_000)
    with pytest.raises(envs.IllegalAction, match="Pass None"):
        env.step(0)
    play_out(env)
    with pytest.raises(envs.IllegalAction, match="Call reset"):
        env.step(None)


@pytest.mark.parametrize(
    "use",
    [
        lambda env: env.step(0),
        lambda env: env.observe("player_0"),
        lambda env: env.snapshot(),
        lambda env: env.state(),
    ],
)
def test_an_env_asks_for_a_reset_first(use):
    with pytest.raises(envs.InputError, match="call reset"):
        use(envs.make("coven"))


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"game": "covn"}, "Did you mean 'coven'"),
        ({"mission": "corpses"}, "Did you mean 'missions'"),
        ({"shapping": 1}, "Did you mean 'shaping'"),
        ({"shaping": -1}, "shaping is a weight"),
        ({"shaping": float("nan")}, "shaping is a weight"),
        ({"observation": "flatt"}, "Did you mean 'flat'"),
        ({"illegal": "ignore"}, "raise, forfeit"),
        ({"render_mode": "rgb"}, "Did you mean 'rgb_array'"),
        ({"split": "validation"}, "train, test"),
        ({"setup": "automatic"}, "auto"),
        ({"missions": "dark rital"}, "Did you mean 'Dark Ritual'"),
        ({"missions": ["corpses"] * 3}, "one for each of the 2 seats"),
    ],
    ids=str,
)
@pytest.mark.parametrize("make", [envs.make, envs.make_batch])
def test_a_bad_option_is_named(make, options, complaint):
    with pytest.raises(envs.InputError, match=complaint):
        make(**options)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"seed": -1}, "a seed is a whole number"),
        ({"seed": 1.5}, "a seed is a whole number"),
        ({"options": {"mission": "corpses"}}, "Did you mean 'missions'"),
        ({"options": {"rules": {"move": 4}}}, "unknown reset option 'rules'"),
        ({"options": {"map": "nowhere"}}, "unknown map"),
    ],
    ids=str,
)
def test_a_bad_reset_leaves_the_game_in_progress(arguments, complaint):
    env = advance(started(), 30)
    before = env.snapshot()
    with pytest.raises(envs.InputError, match=complaint):
        env.reset(**arguments)
    assert env.snapshot() == before
