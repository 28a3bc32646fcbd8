"""Taking the luck out of a step, by playing it again under other dice.

A step's luck is its worth less the mean worth of all its playings. That is nothing on average,
whatever the action, so leaving it out of the reward steadies learning and does not mislead it.
In a plain game with secrets that opponents act on it would, since a sample deals those afresh.
"""

from typing import NamedTuple, Self

import numpy as np
import torch
from stable_baselines3.common.utils import obs_as_tensor

from coven_rl import envs
from coven_rl.agents.policy import CandidatePolicy
from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Flags
from coven_rl.envs.core.layout import Bytes


class Playing(NamedTuple):
    """Where a step led in each game. Rewards are those of the row's own seat."""

    rewards: Floats
    done: Flags
    flat: Bytes
    signs: Floats

    def differs_from(self, other: Self) -> Flags:
        return np.asarray(self.done | other.done | (self.flat != other.flat).any(axis=1))

    @torch.no_grad()
    def values(self, rows: Flags, policy: CandidatePolicy, layout: envs.Layout) -> Floats:
        """Of what follows in some games, and 0 in the others."""
        values, going_on = np.zeros_like(self.rewards), rows & ~self.done
        if going_on.any():
            seen = obs_as_tensor(layout.shaped(self.flat[going_on], "structured"), policy.device)
            values[going_on] = policy.predict_values(seen).flatten().cpu().numpy()
        return values * self.signs


class Rerolled(NamedTuple):
    """Sums over the rerolls that led elsewhere than the step did, as shares of all its playings.

    Most steps roll no dice, and then the network need not be asked.
    """

    share: Floats
    rewards: Floats
    values: Floats

    @classmethod
    def of(
        cls, real: Playing, rerolls: list[Playing], policy: CandidatePolicy, layout: envs.Layout
    ) -> Self:
        sums = np.zeros((len(cls._fields), len(real.done)), np.float32)
        for reroll in rerolls:
            elsewhere = reroll.differs_from(real)
            sums += elsewhere, reroll.rewards * elsewhere, reroll.values(elsewhere, policy, layout)
        return cls._make(sums / (1 + len(rerolls)))

    def luck(self, rewards: Floats, values: Floats, gamma: float) -> Floats:
        """Given the real step's rewards, and the values of what followed it."""
        luck = self.share * (rewards + gamma * values) - (self.rewards + gamma * self.values)
        return np.asarray(luck, np.float32)
