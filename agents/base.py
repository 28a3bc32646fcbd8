"""What an agent is."""

import functools
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from coven_rl.agents.explanation import TOP, Explanation, explanation
from coven_rl.envs import Decisions, IllegalAction, Position
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.seeds import checked_seed, derive


class Agent(ABC):
    """Chooses actions. `choose` is all that a subclass must write."""

    stateless = False
    """Whether it remembers nothing between decisions, so that many games at once can share it."""

    @abstractmethod
    def choose(self, position: Position) -> int:
        """One of `position.legal_actions()`."""

    def choose_batch(self, view: Decisions) -> Ints:
        """An action for each row of a batch's view."""
        chosen = (self.choose(view.position(index)) for index in range(len(view)))
        return np.array([view.batch.index_of(action) for action in chosen], np.int64)

    def explain(self, position: Position, top: int | None = TOP) -> Explanation:
        """Choose as `choose` would, and give the `top` alternatives that were weighed."""
        return self._explain(unfinished(position), top)

    def _explain(self, position: Position, top: int | None) -> Explanation:
        return explanation(position, self.choose(position), top)

    def act(self, env: Any) -> int:
        """The action for whoever decides now in an environment."""
        return self.choose(unfinished(env.unwrapped.position()))

    def reset(self, seed: int | None = None) -> None:
        """Get ready for a new game. Without a seed, `rng` carries on."""
        if seed is not None:
            self.rng = np.random.default_rng(derive(checked_seed(seed), "agent"))

    @functools.cached_property
    def rng(self) -> np.random.Generator:
        """The agent's own randomness."""
        return np.random.default_rng()


def unfinished(position: Position) -> Position:
    if position.done:
        raise IllegalAction("there is no action to choose: the game is over.")
    return position


class RandomAgent(Agent):
    """Any legal action, with equal chances."""

    stateless = True

    def choose(self, position: Position) -> int:
        legal = position.legal_actions()
        return legal[int(self.rng.integers(len(legal)))]

    def choose_batch(self, view: Decisions) -> Ints:
        return view.batch.bank.pick_legal(view.live_rows(), self.rng.random(len(view)))

    def _explain(self, position: Position, top: int | None) -> Explanation:
        legal = position.legal_actions()
        chances = dict.fromkeys(legal, 1 / len(legal))
        return explanation(position, self.choose(position), top, chances)
