"""Random Coven games over every list, switch and map. The tests run a few; this runs any number.

NUMBA_BOUNDSCHECK=1 python tests/soak.py 1000000

With NUMBA_DISABLE_JIT=1, a few games must give the same digest as they do compiled.
"""

import argparse
import hashlib
import itertools
import json
import random

import numpy as np

from coven_rl import envs
from coven_rl.envs.coven.maps import named_maps
from coven_rl.envs.coven.sheet import REPEATS, CoreRules

SWITCHES = {
    name: (False, True)
    for name, field in CoreRules.model_fields.items()
    if field.annotation is bool
} | {"repeat_attacks": REPEATS}
MAPS = [{"split": "train"}, {"split": "test"}, *({"map": name} for name in named_maps())]
LONGEST_GAME = 2000


def settings():
    """Every combination of the switches and the set-up, shuffled, with each map in turn."""
    every = list(itertools.product(*SWITCHES.values(), ("manual", "auto")))
    random.Random(0).shuffle(every)
    return [
        {"rules": dict(zip(SWITCHES, values, strict=True)), "setup": setup, **board}
        for (*values, setup), board in zip(every, itertools.cycle(MAPS))
    ]


def check_positions(batch, rows):
    states = batch.bank.arrays(rows)[0]["state"]
    placed = (states["models"]["cell"][rows] >= 0).sum(axis=1)
    assert np.array_equal(states["occupied"][rows].sum(axis=1), placed), "models share a cell"
    assert (states["legal_count"][rows] > 1).all()


def play_wave(batch, seed, watched, digest):
    """Every row's game to its end. One in `watched` is observed and checked at each step."""
    rng, live = np.random.default_rng(seed), batch.rows
    batch.start(live)
    for _ in range(LONGEST_GAME):
        seen = batch.decisions(live[live % watched == 0])
        check_positions(batch, seen.rows)
        assert (seen.observation <= batch.game.layout.flat_bounds).all()
        result = batch.play(live, batch.bank.pick_legal(live, rng.random(len(live))))
        assert np.allclose(result.rewards.sum(axis=1), 0, atol=1e-5)
        for array in (seen.observation, seen.action_mask, result.rewards.round(4) + 0):
            digest.update(array.tobytes())
        live = live[~np.isin(live, list(result.finished))]
        yield from result.finished.values()
        if len(live) == 0:
            return
    raise AssertionError(f"a game is still going after {LONGEST_GAME} decisions")


def soak(games, watched=16, waves=None):
    """A wave for each of the settings, while there are games enough. Each has its own lists."""
    lists, chosen = envs.make("coven").game.all_lists(), settings()[: waves or games]
    random.Random(0).shuffle(lists)
    size, digest, fielded, played = -(-games // len(chosen)), hashlib.sha256(), set(), 0
    for seed, options in enumerate(chosen):
        pool = dict.fromkeys(lists[seed :: len(chosen)][: 2 * size], 1)
        options |= {"lists": pool, "observation": "flat", "shaping": 1}
        for game in play_wave(
            envs.make_batch("coven", size, seed, **options), seed, watched, digest
        ):
            fielded.update(game.scenario["lists"])
            played += 1
    counts = {"games": played, "settings": len(chosen), "lists": len(fielded), "of": len(lists)}
    return counts | {"digest": digest.hexdigest()[:16]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--watched", type=int, default=16, help="observe one game in this many")
    parser.add_argument("--waves", type=int, help="how many of the settings to play")
    print(json.dumps(soak(**vars(parser.parse_args()))))
