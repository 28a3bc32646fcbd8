"""Going on from a snapshot, and refusing a damaged one."""

import functools
import json
import random

import pytest
from crucible_play import CLOSE_QUARTERS, by_kind, played
from damage import ODD_VALUES, REMOVED, changed, paths
from random_play import advance, is_over, started, transcript

from coven_rl import envs
from coven_rl.envs.crucible.snapshot import STEPS

GAMES = {
    "crucible": {"lists": ["red choir", "veilborn"], "rules": CLOSE_QUARTERS},
    "crucible_multiplayer": {"players": 3, "rules": {"rounds": 2, "entry_limit": 2}},
}
CHOIR = "sides", 0, "units", 1


@functools.cache
def snapshots(game="crucible"):
    """The first of each kind of decision."""
    env, firsts = envs.make(game, **GAMES[game]), {}
    for seed in range(3):
        for _ in played(env, seed, by_kind):
            snapshot = env.snapshot()
            firsts.setdefault(snapshot["agenda"][0]["step"], snapshot)
    return firsts


def test_the_seed_alone_decides_a_restored_games_dice_and_key_order_decides_nothing():
    stories = []
    for history, seed, sort_keys in ((0, 1, False), (1, 1, True), (0, 2, False)):
        env = started(history, "crucible")
        env.restore(json.loads(json.dumps(snapshots()["reroll"], sort_keys=sort_keys)), seed=seed)
        stories.append(transcript(env))
    assert stories[0] == stories[1] != stories[2]


@pytest.mark.parametrize(
    ("step", "path", "value", "complaint"),
    [
        ("action", ("format",), 2, "Upgrade coven-rl"),
        ("action", ("env",), "coven-v0", "it is of coven-v0"),
        ("action", ("sides",), REMOVED, "sides: this key is required"),
        ("action", ("sides", 1), REMOVED, "1 sides for 2 players"),
        ("action", ("round",), 6, "past the last"),
        ("action", ("recipe", "rules", "most_units"), 7, "number of units differ"),
        ("action", ("recipe", "lists", 0), "marshal", "list has 1 units"),
        ("action", ("recipe", "lists", 0), "red choir", "unknown unit"),
        ("action", ("recipe", "map", "terrain", 3), "..", "row 4 has 2 cells"),
        ("action", ("objectives", 0), [48, 0], "off the board"),
        ("action", ("sides", 0, "momentum"), 9, "too much Momentum"),
        ("action", ("sides", 0, "edge"), "west", "unknown edge"),
        ("action", ("sides", 0, "triggered"), ["Veil Surge"], "faction has no Veil Surge"),
        ("action", (*CHOIR, "damage"), 3, "at most 2 damage"),
        ("action", (*CHOIR, "cells", 0), [0, 17], "coherency"),
        ("action", (*CHOIR, "cells"), [[5, 17], [5, 17]], "two models stand on"),
        ("action", (*CHOIR, "destroyed"), True, "destroyed, yet has models"),
        ("action", ("activation",), None, "needs an activation"),
        ("action", ("activation", "actions"), 3, "too many actions"),
        ("action", ("agenda",), [], "agenda"),
        ("action", ("agenda", -1), REMOVED, "must end with end_round"),
        ("action", ("agenda", 1), REMOVED, "order: action, next_activation"),
        ("edge", ("sides", 0, "edge"), "north", "then opposite"),
        ("action", ("agenda", 0, "step"), "dance", "unknown step"),
        ("action", ("agenda", 0, "step"), "place", "order: place, end_activation"),
        ("action", ("agenda", 0, "step"), "fight", "order: fight, end_activation"),
        ("action", ("agenda", 0, "player"), 2, "no player 2"),
        ("action", ("agenda", 0, "unit"), 5, "needs a unit of player"),
        ("reroll", ("attack",), None, "does not match the Attack"),
        ("reroll", ("attack", "faces", 0), 9, "a D8 cannot show 9"),
        ("reroll", ("attack", "faces", 0), REMOVED, "the Attack rolls"),
        ("deploy", (*CHOIR, "cells"), [[0, 0]], "deployed or waiting"),
    ],
)
def test_a_damaged_snapshot_is_refused_and_the_game_goes_on(step, path, value, complaint):
    env = advance(started(0, "crucible"), 10)
    before = env.snapshot()
    with pytest.raises(envs.InputError, match=f"snapshot: .*{complaint}"):
        env.restore(changed(snapshots()[step], path, value))
    assert env.snapshot() == before


def damaged(snapshot, rng):
    """With one odd value, or with a step of its agenda renamed, copied or moved."""
    if rng.random() < 0.5:
        return changed(snapshot, rng.choice(list(paths(snapshot))), rng.choice(ODD_VALUES))
    agenda = list(snapshot["agenda"])
    task = agenda[at := rng.randrange(len(agenda))]
    if rng.random() < 0.5:
        del agenda[at]
    task = task | rng.choice([{}, {"step": rng.choice(list(STEPS))}])
    agenda.insert(rng.randrange(len(agenda) + 1), task)
    return snapshot | {"agenda": agenda}


def plays_on_unless_refused(env, snapshot):
    try:
        env.restore(snapshot, seed=0)
    except envs.InputError:
        return False
    rng = random.Random(0)
    for _ in range(5000):
        if is_over(env):
            return True
        env.step(by_kind(env, rng))
    raise AssertionError("the battle never ends")


@pytest.mark.parametrize("game", GAMES)
def test_a_snapshot_with_any_one_change_is_refused_or_plays_to_the_end(game):
    env, rng, starts = envs.make(game, **GAMES[game]), random.Random(0), snapshots(game)
    trials = (damaged(start, rng) for start in starts.values() for _ in range(8))
    assert {plays_on_unless_refused(env, snapshot) for snapshot in trials} == {True, False}
