"""Seeds, copies and who can reach the dice."""

import copy
import json
import pickle

import numpy as np
import pytest
from random_play import advance, in_another_process, play_out, random_actions, started, transcript

from coven_rl import envs

COPIERS = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
FINGERPRINT = """
import hashlib
from random_play import started, transcript
from coven_rl import envs

env, digest = started(7), hashlib.sha256()
for _ in range(3):
    digest.update(repr((transcript(env), env.snapshot())).encode())
    env.reset()
batch = envs.make_batch("coven", size=8, seed=7, observation="flat")
batch.reset()
for _ in range(300):
    digest.update(batch.step(batch.random_actions()).observation.tobytes())
print(digest.hexdigest())
"""


def rolls(state, steps=60):
    """The dice that a state rolls when it always takes its first action."""
    faces = []
    while not state.done and (steps := steps - 1):
        state.apply(state.legal_actions()[0])
        faces += [face for event in state.events() for face in event.dice]
    return faces


def real_rolls(env):
    return rolls(copy.deepcopy(env)._state)


def test_a_seed_gives_the_same_games_in_every_process(capsys):
    exec(FINGERPRINT, {})
    here = capsys.readouterr().out
    assert [in_another_process(FINGERPRINT, PYTHONHASHSEED=seed) for seed in "12"] == [here] * 2


def test_a_seed_gives_the_same_game_whatever_was_played_before():
    used = advance(started(1), 50)
    used.supply_dice([6, 6])
    used.reset(seed=2)
    assert transcript(used) == transcript(started(2)) != transcript(started(3))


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
def test_a_copied_env_keeps_the_game_its_dice_and_the_games_to_come(copier):
    env = advance(started(3, shaping=1), 70)
    twin = copier(env)
    assert (twin.snapshot(), twin.rewards) == (env.snapshot(), env.rewards)
    assert play_out(copier(twin)) == play_out(copier(env))
    assert transcript(twin) == transcript(env)
    env.reset()
    twin.reset()
    assert transcript(twin) == transcript(env)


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


def test_playing_out_positions_leaves_the_real_dice_alone():
    env, plain = started(6), started(6)
    for action in random_actions(env):
        rolls(env.position().sample(1), steps=5)
        env.step(action)
        plain.step(action)
        assert env.events() == plain.events()
    assert env.snapshot() == plain.snapshot()


def test_no_seed_makes_a_sample_roll_the_real_dice():
    env = started(0, setup="auto", lists="firing-line", map="wasteland")
    env.restore(env.snapshot(), seed=0)
    real = real_rolls(env)
    assert len(real) > 10
    samples = [rolls(env.position().sample(seed)) for seed in (0, 1, None)]
    assert real not in [*samples, rolls(env.position()._state)]
    assert samples[0] == rolls(env.position().sample(0)) != samples[1]


def test_a_position_holds_no_trace_of_the_dice():
    snapshot, positions = advance(started(), 40).snapshot(), []
    for seed, queued in ((1, [6, 6, 6]), (2, None)):
        env = envs.make("coven")
        env.restore(snapshot, seed=seed)
        env.supply_dice(queued)
        positions.append(env.position()._state.slot.tobytes())
        assert env.snapshot() == snapshot
    assert positions[0] == positions[1]
