"""Who a learner plays in self-play: itself as it is and as it was, and a script."""

from collections.abc import Mapping

import numpy as np
from torch import Tensor

from coven_rl.agents import Agent
from coven_rl.agents.trained import TrainedAgent
from coven_rl.agents.weights import blank_policy
from coven_rl.train.settings import Settings

SHARES = 100
SHARE_AGAINST_ITSELF = 0.5
Weights = Mapping[str, Tensor]


class OpponentPool:
    """The learner itself for half the updates, and a past self for the others.

    Each opponent costs a pass through a network whenever any game waits for it, so they take
    turns, an update each, rather than all playing at once.
    """

    def __init__(self, learner: TrainedAgent, script: Agent, settings: Settings, seed: int) -> None:
        self.past: list[Weights] = []
        self._policy, self._size = learner.policy, settings.pool_size
        self._script, self._script_shares = script, round(settings.script_share * SHARES)
        self._rng = np.random.default_rng(seed)
        stand_in = blank_policy(learner.header).to(learner.policy.device)
        self._present = TrainedAgent(learner.policy, learner.header, deterministic=False)
        self._earlier = TrainedAgent(stand_in, learner.header, deterministic=False)

    def remember(self) -> None:
        weights = {name: tensor.clone() for name, tensor in self._policy.state_dict().items()}
        self.past = [*self.past, weights][-self._size :]

    def draw(self) -> list[Agent]:
        """Each game takes one of these."""
        return [self._script] * self._script_shares + [self._draw_self()] * (
            SHARES - self._script_shares
        )

    def _draw_self(self) -> Agent:
        if not self.past or self._rng.random() < SHARE_AGAINST_ITSELF:
            return self._present
        self._earlier.policy.load_state_dict(self.past[self._rng.integers(len(self.past))])
        return self._earlier
