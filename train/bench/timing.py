"""Timing our games and their peers in turn."""

import importlib.metadata
import os
import platform
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from coven_rl import envs
from coven_rl.envs.batch import MOST_GAMES
from coven_rl.envs.core.compiled import CompiledGame
from coven_rl.envs.core.options import checked_count
from coven_rl.train.bench import ours
from coven_rl.train.bench.ours import Stepper
from coven_rl.train.bench.peers import (
    BACKGAMMON,
    BACKGAMMON_CLONES,
    CONNECT_FOUR,
    GO,
    PGX,
    STOCK_PPO,
    peers,
)
from coven_rl.train.status import Status

MOST_ROUNDS = 1000
SIZE, SLOW_SIZE = 1024, 64  # of the batch
LARGER = 10  # times, for the large batch
PEERS = "peers"  # in place of a game's name
COMPARED_WITH = {
    "AEC": [CONNECT_FOUR],
    "AEC, new map each game": [CONNECT_FOUR],
    "batch": [BACKGAMMON, GO, PGX],
    "batch, threads": ["batch"],
    "batch, ten times larger": ["batch"],
    "playouts": [BACKGAMMON],
    "clones": [BACKGAMMON_CLONES],
    "training": [STOCK_PPO],
}


def bench(
    games: Sequence[str],
    seconds: float = 0.5,
    rounds: int = 7,
    size: int | None = None,
    threads: int = 2,
    training: float = 20.0,
    with_peers: bool = True,
    seed: int = 0,
    progress: Callable[[Status], None] = lambda status: None,
    **options: Any,
) -> dict[str, Any]:
    """Steps a second. Each is timed once a round, so that a busy spell slows all alike.

    Figures are medians, but for `training`, which is one run of that many seconds.
    """
    checked_count("rounds", rounds, MOST_ROUNDS)
    played = {game.name: game for game in (envs.make(name, **options).game for name in games)}
    steppers = {name: steppers_of(game, size, threads, seed) for name, game in played.items()}
    steppers[PEERS] = peers(seed) | training_peers(training, seed) if with_peers else {}
    for name, game in played.items():
        progress(Status(f"Preparing {game.id}", 0))
        for stepper in steppers[name].values():
            next(stepper)
    missing = [name for name, stepper in steppers[PEERS].items() if not is_installed(stepper)]
    steppers[PEERS] = {name: each for name, each in steppers[PEERS].items() if name not in missing}
    rates = median_rates(steppers, seconds, rounds, progress)
    for done, name in enumerate(played if training else ()):
        progress(Status("Training", done / len(played)))
        rates[name]["training"] = ours.training_rate(name, training, seed, **options)
    return {
        "games": {
            name: {"env": game.id, "players": game.players, "batch_size": size_for(game, size)}
            | {"steps_per_second": rates[name], "ratios": ratios(rates[name], rates[PEERS])}
            for name, game in played.items()
        },
        "peers": rates[PEERS],
        "missing_peers": missing,
        "threads": threads,
        "machine": machine(),
    }


def size_for(game: envs.Game, size: int | None) -> int:
    return (SLOW_SIZE if game.is_slow else SIZE) if size is None else size


def steppers_of(game: envs.Game, size: int | None, threads: int, seed: int) -> dict[str, Stepper]:
    def batch(times: int = 1, threads: int = 1) -> Stepper:
        rows = times * size_for(game, size)
        return ours.batch_steps(envs.make_batch(game, rows, seed, threads, copy=False))

    steppers = {
        "AEC": ours.aec_steps(envs.make(game), seed),
        "AEC, new map each game": ours.aec_steps(envs.make(game), seed, seed_each_game=True),
        "batch": batch(),
    }
    if isinstance(game, CompiledGame):  # plain Python runs on one thread, and gains nothing by size
        steppers |= {"batch, threads": batch(threads=threads)} if threads != 1 else {}
        if LARGER * size_for(game, size) <= MOST_GAMES:
            steppers["batch, ten times larger"] = batch(LARGER)
    steppers["playouts"] = ours.playout_steps(game, seed)
    return steppers | {"clones": ours.clones(game, seed)}


def training_peers(training: float, seed: int) -> dict[str, Stepper]:
    if not training:
        return {}
    from coven_rl.train.bench.stock import stock_ppo_steps  # it imports torch

    return {STOCK_PPO: stock_ppo_steps(seed)}


def is_installed(peer: Stepper) -> bool:
    try:
        next(peer)
    except ImportError:
        return False
    return True


def median_rates(
    groups: Mapping[str, Mapping[str, Stepper]],
    seconds: float,
    rounds: int,
    progress: Callable[[Status], None],
) -> dict[str, dict[str, float]]:
    rates: dict[str, dict[str, list[float]]] = {group: {} for group in groups}
    for done in range(rounds):
        progress(Status("Timing", done / rounds))
        for group, steppers in groups.items():
            for name, stepper in steppers.items():
                rates[group].setdefault(name, []).append(rate(stepper, seconds))
    return {
        group: {name: statistics.median(each) for name, each in measured.items()}
        for group, measured in rates.items()
    }


def rate(stepper: Stepper, seconds: float) -> float:
    start, steps = time.perf_counter(), 0
    while True:
        steps += next(stepper)
        if (elapsed := time.perf_counter() - start) >= seconds:
            return steps / elapsed


def ratios(own: Mapping[str, float], others: Mapping[str, float]) -> dict[str, dict[str, float]]:
    known = {**own, **others}
    return {
        name: {other: rate / known[other] for other in COMPARED_WITH[name] if other in known}
        for name, rate in own.items()
    }


def machine() -> dict[str, Any]:
    return {
        "system": platform.platform(terse=True),
        "processor": platform.processor() or platform.machine(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "numpy": np.__version__,
        "numba": importlib.metadata.version("numba"),
    }
