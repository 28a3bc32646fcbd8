"""Going on from a snapshot, and refusing a damaged one."""

import functools
import json

import pytest
from damage import ODD_VALUES, REMOVED, changed, paths
from hypothesis import given, settings
from hypothesis import strategies as st
from random_play import advance, random_actions, started, transcript

from coven_rl import envs


@functools.cache
def snapshots():
    env, taken = started(1, missions=["corpses", "heretech relic"], map="foundry"), []
    for action in random_actions(env):
        taken.append(env.snapshot())
        env.step(action)
    return taken


def mid_battle():
    return next(each for each in snapshots() if each["agenda"][0]["step"] == "move")


def test_the_seed_alone_decides_a_restored_games_dice():
    stories = []
    for history, seed in ((0, 1), (1, 1), (0, 2)):
        env = started(history)
        env.restore(mid_battle(), seed=seed)
        stories.append(transcript(env))
    assert stories[0] == stories[1] != stories[2]


def test_sorting_a_snapshots_keys_changes_no_action():
    stories = []
    for sort_keys in (False, True):
        env = envs.make("coven")
        env.restore(json.loads(json.dumps(snapshots()[0], sort_keys=sort_keys)), seed=0)
        stories.append(transcript(env))
    assert stories[0] == stories[1]


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (("format",), 2, "Upgrade coven-rl"),
        (("env",), "crucible-v0", "it is of crucible-v0"),
        (("models",), REMOVED, "models: this key is required"),
        (("turn",), 5, "past the last"),
        (("rules", "board_width"), 26, "board or number of models differs"),
        (("map", "terrain", 3), "..", "row 4 has 2 cells"),
        (("models", 0, "cell"), [24, 0], "off the board"),
        (("models", 0, "cell"), [9, 2], "is a wall"),
        (("models", 0, "cell"), None, "has no cell"),
        (("models", 0, "index"), 20, "index is too high"),
        (("models", 0, "index"), 1, "used twice"),
        (("models", 0, "type"), "Demagog", "Did you mean 'Demagogue'"),
        (("sides", 0, "order"), "Panic", "unknown Order"),
        (("relic", "carrier"), 9, "no model 9"),
        (("sacrifices", 0), 1, "another Mission's markers"),
        (("agenda",), [], "agenda"),
        (("agenda", -1), REMOVED, "must end with end_turn"),
        (("agenda", 0, "step"), "dance", "unknown step"),
        (("agenda", 0, "model"), None, "no model None"),
        (("agenda", 0, "value"), 999, "value must be from 0"),
    ],
)
def test_a_damaged_snapshot_is_refused_and_the_game_goes_on(path, value, complaint):
    env = advance(started(), 10)
    before = env.snapshot()
    with pytest.raises(envs.InputError, match=f"snapshot: .*{complaint}"):
        env.restore(changed(mid_battle(), path, value))
    assert env.snapshot() == before


def test_two_models_cannot_share_a_cell():
    snapshot = changed(mid_battle(), ("models", 0, "cell"), mid_battle()["models"][1]["cell"])
    with pytest.raises(envs.InputError, match="its cell is taken"):
        envs.make("coven").restore(snapshot)


@pytest.mark.parametrize("snapshot", [None, "{}", [], {}])
def test_what_is_no_snapshot_is_refused(snapshot):
    with pytest.raises(envs.InputError, match="snapshot"):
        envs.make("coven").restore(snapshot)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.data())
def test_a_snapshot_with_any_one_change_is_refused_or_plays_to_the_end(data):
    snapshot = snapshots()[data.draw(st.integers(0, len(snapshots()) - 1))]
    path = data.draw(st.sampled_from(list(paths(snapshot))))
    env = envs.make("coven")
    try:
        env.restore(changed(snapshot, path, data.draw(st.sampled_from(ODD_VALUES))), seed=0)
    except envs.InputError:
        return
    assert advance(env, 2000).snapshot()["done"]
