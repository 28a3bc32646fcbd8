"""Dice that a person rolls."""

import copy
import pickle

import pytest
from positions import Model, Table
from random_play import faces

from coven_rl import envs


@pytest.fixture
def swing():
    """An environment, and the action that makes an Attack of six dice."""
    acolyte, victim = Model("acolyte: brutal weapon", 10, 10), Model("demagogue", 10, 12)
    table = Table([acolyte], [victim])
    table.stand(acolyte)
    table.choose(victim)
    return table.env, table.action("Brutal Weapon")


def test_running_out_rolls_back_and_says_what_is_missing(swing):
    env, action = swing
    before = env.snapshot(), env.events()
    env.supply_dice([5, 6])
    with pytest.raises(envs.DiceNeeded, match="Roll 4 more D6 for an Attack") as needed:
        env.step(action)
    assert (needed.value.count, needed.value.sides) == (4, 6)
    assert str(pickle.loads(pickle.dumps(needed.value))) == str(needed.value)
    assert (env.snapshot(), env.events()) == before
    env.supply_dice([1, 2, 3, 4])
    env.step(action)
    assert faces(env) == [5, 6, 1, 2, 3, 4]


def test_a_rolled_back_step_leaves_the_generator_where_it_was(swing):
    env, action = swing
    untouched = copy.deepcopy(env)
    env.supply_dice([])
    with pytest.raises(envs.DiceNeeded):
        env.step(action)
    for each in (env, untouched):
        each.supply_dice(None)
        each.step(action)
    assert faces(env) == faces(untouched)


def test_an_impossible_face_is_dropped_with_those_after_it(swing):
    env, action = swing
    before = env.snapshot()
    env.supply_dice([1, 2, 7, 4, 5, 6])
    with pytest.raises(envs.InputError, match="a D6 cannot show 7"):
        env.step(action)
    assert env.snapshot() == before
    env.supply_dice([3, 3, 3, 3])
    env.step(action)
    assert faces(env) == [1, 2, 3, 3, 3, 3]


@pytest.mark.parametrize("given", [[0], [-1], [2.5], ["6"], [None], [6, 1000], 6, [1] * 10_000])
def test_what_is_no_roll_is_refused_and_queues_nothing(swing, given):
    env, action = swing
    env.supply_dice([])
    with pytest.raises(envs.InputError, match=r"face|at most"):
        env.supply_dice(given)
    with pytest.raises(envs.DiceNeeded, match="Roll 6 more"):
        env.step(action)


def test_a_reset_asks_for_the_roll_off():
    with pytest.raises(envs.DiceNeeded, match="Roll 2 more D6"):
        envs.make("coven").reset(seed=0, options={"dice": []})
