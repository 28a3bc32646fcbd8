"""What a teacher would do, and how firmly the learner is held to it."""

from typing import Protocol, runtime_checkable

import numpy as np
from scipy.special import softmax

from coven_rl.agents import Agent
from coven_rl.envs import Decisions
from coven_rl.envs.batch import Floats

SOFTNESS = 0.1  # in standard deviations of a decision's values, whose units vary
TIE = 1e-6
FADE_POWER = 4  # even a light anchor outweighs PPO's faint signal, so the tail is long and low


@runtime_checkable
class Valuer(Protocol):
    def values(self, view: Decisions) -> Floats:
        """What it makes of every action, in its own units. An illegal one is minus infinity."""


def advice_of(teacher: Agent, view: Decisions) -> Floats:
    """A probability for every action. A script's values also teach which are nearly as good."""
    advice = np.zeros((len(view), view.game.layout.actions), np.float32)
    if not isinstance(teacher, Valuer):
        advice[np.arange(len(view)), teacher.choose_batch(view)] = 1
        return advice
    values = teacher.values(view)
    spread = values.std(axis=1, where=np.isfinite(values), keepdims=True)
    advice[:] = softmax(values / (SOFTNESS * spread + TIE), axis=1)
    return advice


def anchor(weight: float, faded: float) -> float:
    return float(weight * (1 - faded) ** FADE_POWER)
