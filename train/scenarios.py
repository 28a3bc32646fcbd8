"""Numbered scenarios, and playing some of them to their ends."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from coven_rl import envs
from coven_rl.envs.batch import Finished
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.seeds import derive


def scenario_seeds(seed: int, scenarios: Iterable[int]) -> list[int]:
    """What `env.reset` takes to set each one up."""
    return [derive(seed, f"scenario {scenario}") for scenario in scenarios]


def team_numbers(game: envs.Game) -> Ints:
    """Each seat's team, counted from 0."""
    return np.unique(game.teams, return_inverse=True)[1]


def first_seats(game: envs.Game) -> Ints:
    """A seat to stand for each team, whose seats all share one reward."""
    return np.unique(game.teams, return_index=True)[1]


def play_out(
    batch: envs.Batch, seeds: Sequence[int], choose: Callable[[envs.Decisions], Ints]
) -> Iterator[tuple[int, Finished]]:
    """A game for each seed, in the batch's first rows. Each comes, with its row, as it ends."""
    rows = batch.rows[: len(seeds)]
    batch.start(rows, seeds)
    while len(rows):
        finished = batch.play(rows, choose(batch.decisions(rows))).finished
        yield from finished.items()
        rows = np.setdiff1d(rows, list(finished)) if finished else rows
