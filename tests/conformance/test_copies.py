"""Every game's seeds, copies, samples and replays."""

import copy
import pickle

import numpy as np
import pytest
from every_game import at_every_count, in_every_game, with_either_setup
from random_play import advance, in_another_process, play_out, random_actions, rolls, transcript

from coven_rl import envs

COPIERS = {"deepcopy": copy.deepcopy, "pickle": lambda thing: pickle.loads(pickle.dumps(thing))}
each_copier = pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
FINGERPRINT = """
import hashlib
from every_game import VARIANTS
from random_play import transcript

for game in VARIANTS:
    env, digest = game.started(7), hashlib.sha256()
    for _ in range(2):
        digest.update(repr((transcript(env), env.snapshot())).encode())
        env.reset()
    batch = game.batch(4, seed=7)
    batch.reset()
    for _ in range(300):
        digest.update(batch.step(batch.random_actions()).observation.tobytes())
    print(game, digest.hexdigest())
"""


def test_a_seed_gives_the_same_games_in_every_process(capsys):
    exec(FINGERPRINT, {})
    here = capsys.readouterr().out
    assert [in_another_process(FINGERPRINT, PYTHONHASHSEED=seed) for seed in "12"] == [here] * 2


@at_every_count
def test_a_seed_gives_the_same_game_whatever_was_played_before(game):
    used = advance(game.started(1), 100)
    used.supply_dice([6, 6])
    used.reset(seed=2)
    assert transcript(used) == transcript(game.started(2)) != transcript(game.started(3))


@at_every_count
@each_copier
def test_a_copied_env_keeps_the_game_its_dice_and_the_games_to_come(game, copier):
    env = advance(game.started(3, shaping=1), 70)
    twin = copier(env)
    assert (twin.snapshot(), twin.rewards) == (env.snapshot(), env.rewards)
    assert twin.events() == env.events()
    assert play_out(copier(twin)) == play_out(copier(env))
    assert transcript(twin) == transcript(env)
    env.reset()
    twin.reset()
    assert advance(twin, 70).snapshot() == advance(env, 70).snapshot()


@in_every_game
def test_a_pickled_batch_goes_on_alike(game):
    batch = game.batch(4)
    view = batch.reset()
    for _ in range(60):
        batch.step(batch.random_actions())
    twin = COPIERS["pickle"](batch)
    while not view.done.any():
        view, theirs = batch.step(batch.random_actions()), twin.step(twin.random_actions())
        assert np.array_equal(view.observation, theirs.observation)


@at_every_count
def test_playing_out_positions_leaves_the_real_dice_alone(game):
    env, plain = game.started(6), game.started(6)
    for number, action in enumerate(random_actions(env)):
        if number % 10 == 0:
            sample = env.position().sample(1)
            sample.play_out(number)
            assert sample.done
        env.step(action)
        plain.step(action)
        assert env.events() == plain.events()
    assert env.snapshot() == plain.snapshot()


@at_every_count
def test_a_position_holds_no_trace_of_the_dice_and_no_seed_rolls_them(game):
    env, positions = advance(game.started(), 40, actions=game.actions), []
    snapshot = env.snapshot()
    for seed, queued in ((1, [6, 6, 6]), (0, None)):
        env.restore(snapshot, seed=seed)
        env.supply_dice(queued)
        hidden = env.position()._state
        positions.append(hidden.slot.tobytes() if game.is_compiled else pickle.dumps(hidden))
        assert env.snapshot() == snapshot
    assert positions[0] == positions[1]
    real = rolls(copy.deepcopy(env)._state)
    assert len(real) > 5
    samples = [rolls(env.position().sample(seed)) for seed in (0, 1, None)]
    assert real not in [*samples, rolls(env.position()._state)]
    assert samples[0] == rolls(env.position().sample(0)) != samples[1]


@with_either_setup
def test_a_replay_has_every_step_as_it_was_played(game, setup, tmp_path):
    seed = int(setup == "auto")
    env, played, snapshots = game.started(seed, setup=setup), [], {}
    for action in game.actions(env, seed):
        if len(played) % 100 == 0:
            snapshots[len(played)] = env.snapshot()
        decision = env.position().player, action, env.describe(action)
        env.step(np.int32(action))
        played.append((*decision, tuple(env.events())))
    snapshots[len(played)] = env.snapshot()
    env.replay(list("ABCDEF"[: env.game.players])).save(tmp_path / "game.json")
    replay = envs.Replay.load(tmp_path / "game.json")
    assert [(s.player, s.action, s.description, s.events) for s in replay] == played
    assert {step: replay.state_after(step).snapshot() for step in snapshots} == snapshots
    assert (replay.result(), list(replay.outcome)) == (env.prompt(), list(env.rewards.values()))


@at_every_count
def test_a_restored_game_replays(game):
    env = game.started(0)
    env.restore(advance(game.started(4), 100, actions=game.actions).snapshot(), seed=1)
    replay = envs.Replay.from_json(advance(env, 30).replay().to_json())
    assert replay.state_after(len(replay)).snapshot() == env.snapshot()
