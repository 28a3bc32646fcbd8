"""Hand-written agents for The Unseen, which value each choice of the pending question."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic

import numpy as np

from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Explanation, explanation
from coven_rl.envs import Decisions, InputError, Position, State
from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.unseen.game import UnseenGame
from coven_rl.envs.unseen.referee import Question
from coven_rl.envs.unseen.state import UnseenState, W


class UnseenScript(Agent, Generic[W]):
    """It is shown the world and the question, neither of which knows a die or a card to come."""

    stateless = True
    game_type: ClassVar[type[UnseenGame[Any]]]

    @abstractmethod
    def worths(self, world: W, question: Question) -> Sequence[float]:
        """One for each of the question's choices. It must leave the world as it is."""

    def choose(self, position: Position) -> int:
        return self._best(self._values_in(position.sample(0)))

    def choose_batch(self, view: Decisions) -> Ints:
        return np.array([self._best(values) for values in self._values_by_row(view)], np.int64)

    def values(self, view: Decisions) -> Floats:
        """What it makes of every action, in its own units. An illegal one is minus infinity."""
        table = np.full((len(view), view.game.layout.actions), -np.inf, np.float32)
        for row, values in zip(table, self._values_by_row(view), strict=True):
            row[list(values)] = list(values.values())
        return table

    def _explain(self, position: Position, top: int | None) -> Explanation:
        values = self._values_in(position.sample(0))
        return explanation(position, self._best(values), top, values=values)

    def _values_by_row(self, view: Decisions) -> list[dict[int, float]]:
        return [self._values_in(view.batch.bank.state(row)) for row in view.live_rows().tolist()]

    def _values_in(self, state: State) -> dict[int, float]:
        if not isinstance(state.game, self.game_type):
            raise InputError(f"this script plays {self.game_type.name}, not {state.game.name}.")
        assert isinstance(state, UnseenState)
        assert state.question
        actions = map(state.game.action_of.__getitem__, state.question.choices)
        return dict(zip(actions, self.worths(state.world, state.question), strict=True))

    def _best(self, values: dict[int, float]) -> int:
        """Ties are broken by chance."""
        most = max(values.values())
        best = [action for action, value in values.items() if value == most]
        return best[int(self.rng.random() * len(best))] if best[1:] else best[0]
