"""Taking the luck out of a step, by playing it again under other dice.

A step's luck is its worth less the mean worth of all its playings. That is nothing on average,
whatever the action, so leaving it out of the reward steadies learning and does not mislead it.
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
    def worths(self, rows: Flags, policy: CandidatePolicy, layout: envs.Layout) -> Floats:
        """The reward and the value of what follows, in some games, and 0 in the others."""
        worths, going_on = self.rewards * rows, rows & ~self.done
        if going_on.any():
            seen = obs_as_tensor(layout.shaped(self.flat[going_on], "structured"), policy.device)
            values = policy.predict_values(seen).flatten().cpu().numpy()
            worths[going_on] += values * self.signs[going_on]
        return worths


class Rerolled(NamedTuple):
    """Sums over the rerolls that led elsewhere than the step did, as shares of all its playings.

    Most steps roll no dice, and then the network need not be asked.
    """

    share: Floats
    worth: Floats

    @classmethod
    def of(
        cls, real: Playing, rerolls: list[Playing], policy: CandidatePolicy, layout: envs.Layout
    ) -> Self:
        share, worth = np.zeros_like(real.rewards), np.zeros_like(real.rewards)
        for reroll in rerolls:
            elsewhere = reroll.differs_from(real)
            share += elsewhere
            worth += reroll.worths(elsewhere, policy, layout)
        playings = np.float32(1 + len(rerolls))
        return cls(share / playings, worth / playings)

    def luck(self, real_worth: Floats) -> Floats:
        return self.share * real_worth - self.worth
