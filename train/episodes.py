"""Recording games as they are played, and cutting them into an episode for each seat."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from coven_rl import envs
from coven_rl.envs.batch import Finished, Floats, Result
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.game import Mask
from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.core.options import Options


class Step(NamedTuple):
    player: int
    observation: Bytes
    mask: Mask
    action: int
    rewards: Floats  # of every player


class Episode(NamedTuple):
    """One seat's view of one game. There is one more observation and mask than there are steps."""

    observations: Bytes  # flat
    masks: Mask
    actions: Ints
    rewards: Floats
    truncated: bool
    metadata: dict[str, Any]


class Recorder(envs.Batch):
    """A batch of flat observations that keeps each row's steps until they are taken."""

    def __init__(self, game: envs.Game, size: int, shaping: float) -> None:
        options = Options("flat", shaping, forfeit=False, render_mode=None)
        super().__init__(game, options, size, seed=0, threads=1, copy=True)
        self._steps: dict[int, list[Step]] = defaultdict(list)

    def play(self, rows: Ints, actions: ArrayLike) -> Result:
        view = self.decisions(rows)
        seen = view.player.tolist(), view.observed("flat"), view.action_mask
        result = super().play(rows, actions)
        steps = map(Step, *seen, np.asarray(actions).tolist(), result.rewards)
        for row, step in zip(rows.tolist(), steps, strict=True):
            self._steps[row].append(step)
        return result

    def take(self, row: int) -> list[Step]:
        return self._steps.pop(row)


def episode_of(steps: Sequence[Step], game: Finished, seat: int, number: int) -> Episode:
    """A reward covers everything up to the seat's next decision, as in the Gymnasium view."""
    turns = [at for at, step in enumerate(steps) if step.player == seat]
    own = [steps[at] for at in turns]
    return Episode(
        observations=np.stack([*(step.observation for step in own), game.observation(seat)]),
        masks=np.stack([*(step.mask for step in own), np.zeros_like(own[0].mask)]),
        actions=np.array([step.action for step in own], np.int64),
        rewards=np.add.reduceat([step.rewards[seat] for step in steps], [0, *turns[1:]]),
        truncated=game.truncated,
        metadata={
            "game": number,
            "seed": game.deal.seed,
            "seat": seat,
            "outcome": float(game.outcome[seat]),
            "game_actions": np.array([step.action for step in steps], np.int32),
            "scenario": json.dumps(dict(game.scenario), default=str),
            **{f"counters/{name}": totals[seat] for name, totals in game.counters.items()},
        },
    )
