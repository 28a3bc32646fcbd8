"""Speed, measured beside other libraries' games in one run.

A step is one decision: its observation, its mask and a random legal action. Resets are included.
"""

import importlib.metadata
import itertools
import os
import platform
import random
import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from coven_rl import envs
from coven_rl.agents.versus import LONGEST_HEAD_START
from coven_rl.envs.core.compiled import CompiledGame
from coven_rl.envs.core.options import checked_count

Stepper = Iterator[int]  # plays a little, and yields how many steps that was
CONNECT_FOUR, BACKGAMMON = "pettingzoo connect four", "openspiel backgammon"
PEERS = {"aec": CONNECT_FOUR, "aec, new map each game": CONNECT_FOUR, "batch": BACKGAMMON}
MOST_ROUNDS = 1000
SIZE, SLOW_SIZE = 1024, 64  # of the batch


def aec_steps(env: Any, seed: int, seed_each_game: bool = False) -> Stepper:
    rng = random.Random(seed)
    for game in itertools.count():
        env.reset(seed=seed + game if seed_each_game or game == 0 else None)
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
        yield steps


def batch_steps(batch: envs.Batch) -> Stepper:
    """Games that began together would be timed at one stage, so their starts are spread out."""
    batch.reset()
    length = min(next(aec_steps(envs.make(batch.game), seed=0)), LONGEST_HEAD_START)
    for step in range(length):
        batch.start(batch.rows[batch.rows * length // batch.size == step])
        batch.step(batch.random_actions())
    while True:
        batch.step(batch.random_actions())
        yield batch.size


def connect_four_steps(seed: int) -> Stepper:
    """As `pettingzoo.make` gives it, with its standard wrappers."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pettingzoo
    import pygame  # noqa: F401 - it needs this, and would fail less clearly without

    with warnings.catch_warnings(action="ignore"):
        env = pettingzoo.make("aec", "classic/connect_four-v3")
    yield from aec_steps(env, seed)


def backgammon_steps(seed: int) -> Stepper:
    """Dice rolls are played but not counted, as ours are."""
    import pyspiel

    game, rng = pyspiel.load_game("backgammon"), random.Random(seed)
    while True:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(pyspiel.sample_action(state.chance_outcomes(), rng.random())[0])
            else:
                state.observation_tensor()
                state.legal_actions_mask()
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
        yield steps


def rate(stepper: Stepper, seconds: float) -> float:
    start, steps = time.perf_counter(), 0
    while True:
        steps += next(stepper)
        if (elapsed := time.perf_counter() - start) >= seconds:
            return steps / elapsed


def bench(
    game: str = "coven",
    seconds: float = 1.0,
    rounds: int = 7,
    size: int | None = None,
    threads: int = 2,
    seed: int = 0,
    progress: Callable[[int], None] = lambda rounds_done: None,
    **options: Any,
) -> dict[str, Any]:
    """Each is timed once a round, so that a busy spell slows all alike. Figures are medians."""
    checked_count("rounds", rounds, MOST_ROUNDS)
    played = envs.make(game, **options).game
    if size is None:
        size = SLOW_SIZE if played.is_slow else SIZE
    steppers = {
        "aec": aec_steps(envs.make(game, **options), seed),
        "aec, new map each game": aec_steps(envs.make(game, **options), seed, seed_each_game=True),
        CONNECT_FOUR: connect_four_steps(seed),
        "batch": batch_steps(envs.make_batch(game, size, seed, copy=False, **options)),
        BACKGAMMON: backgammon_steps(seed),
    }
    if threads != 1 and isinstance(played, CompiledGame):  # plain Python runs on one
        batch = envs.make_batch(game, size, seed, threads, copy=False, **options)
        steppers[f"batch, {threads} threads"] = batch_steps(batch)
    missing = [name for name, stepper in steppers.items() if not warms_up(stepper)]
    rates: dict[str, list[float]] = {name: [] for name in steppers if name not in missing}
    for done in range(1, rounds + 1):
        for name, measured in rates.items():
            measured.append(rate(steppers[name], seconds))
        progress(done)
    medians = {name: statistics.median(measured) for name, measured in rates.items()}
    return {
        "env": played.id,
        "players": played.players,
        "steps_per_second": medians,
        "ratios": {
            name: {"peer": peer, "ratio": medians[name] / medians[peer]}
            for name, peer in PEERS.items()
            if peer in medians
        },
        "missing_peers": missing,
        "batch_size": size,
        "machine": machine(),
    }


def warms_up(stepper: Stepper) -> bool:
    """False for a peer that is not installed."""
    try:
        next(stepper)
    except ImportError:
        return False
    return True


def machine() -> dict[str, Any]:
    return {
        "system": platform.platform(terse=True),
        "processor": platform.processor() or platform.machine(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "numpy": np.__version__,
        "numba": importlib.metadata.version("numba"),
    }
