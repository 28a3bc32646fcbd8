"""Other libraries' games, each run in the quickest plain way."""

import os
import random
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from coven_rl.train.bench.ours import Stepper, aec_steps, spread_over

CONNECT_FOUR = "PettingZoo connect four"
BACKGAMMON, BACKGAMMON_CLONES = "OpenSpiel backgammon", "OpenSpiel backgammon, clones"
GO, PGX, STOCK_PPO = "OpenSpiel 9x9 Go", "Pgx backgammon", "MaskablePPO on a free env"
PGX_BATCH = 1024


def peers(seed: int) -> dict[str, Stepper]:
    """One that is not installed raises `ImportError` when it is first stepped."""
    return {
        CONNECT_FOUR: connect_four_steps(seed),
        BACKGAMMON: openspiel_steps("backgammon", seed, own_mask=False),
        BACKGAMMON_CLONES: openspiel_clones("backgammon", seed),
        GO: openspiel_steps("go(board_size=9)", seed, own_mask=True),
        PGX: pgx_steps("backgammon", seed),
    }


def connect_four_steps(seed: int) -> Stepper:
    """As `pettingzoo.make` gives it, with its standard wrappers."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pettingzoo
    import pygame  # noqa: F401 - it needs this, and would fail less clearly without

    with warnings.catch_warnings(action="ignore"):
        env = pettingzoo.make("aec", "classic/connect_four-v3")
    yield from aec_steps(env, seed)


def openspiel_decisions(game: Any, rng: random.Random) -> Iterator[tuple[Any, list[int]]]:
    """One random game's states, with their legal actions. Dice rolls are not counted, as ours."""
    from pyspiel import sample_action

    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(sample_action(state.chance_outcomes(), rng.random())[0])
        else:
            yield state, (legal := state.legal_actions())
            state.apply_action(rng.choice(legal))


def openspiel_steps(name: str, seed: int, own_mask: bool) -> Stepper:
    """Its `own_mask` lists the actions again: the quicker way in Go, but not in backgammon."""
    import pyspiel

    game, rng = pyspiel.load_game(name), random.Random(seed)
    actions = game.num_distinct_actions()
    while True:
        steps = 0
        for state, legal in openspiel_decisions(game, rng):
            state.observation_tensor()
            if own_mask:
                state.legal_actions_mask()
            else:
                np.zeros(actions, np.int8)[legal] = 1
            steps += 1
        yield steps


def openspiel_clones(name: str, seed: int) -> Stepper:
    import pyspiel

    decisions = openspiel_decisions(pyspiel.load_game(name), random.Random(seed))
    cloned = spread_over([state.clone() for state, _ in decisions])
    while True:
        for position in cloned:
            position.clone()
        yield len(cloned)


def pgx_steps(name: str, seed: int) -> Stepper:
    """A batch under one `jit`, on as many cores as XLA likes. States hold their observations."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env = pgx.make(name)

    @jax.jit
    def step(states: Any, key: Any) -> tuple[Any, Any]:
        key, for_actions, for_dice = jax.random.split(key, 3)
        actions = act_randomly(for_actions, states.legal_action_mask)
        keys = jax.random.split(for_dice, PGX_BATCH)
        return jax.vmap(auto_reset(env.step, env.init))(states, actions, keys), key

    key = jax.device_put(jax.random.PRNGKey(seed), jax.devices("cpu")[0])
    states = jax.jit(jax.vmap(env.init))(jax.random.split(key, PGX_BATCH))
    while True:
        states, key = jax.block_until_ready(step(states, key))
        yield PGX_BATCH
