"""One agent playing in many games at once."""

import copy
from collections.abc import Mapping

import numpy as np

from coven_rl.agents.base import Agent
from coven_rl.envs import Decisions
from coven_rl.envs.batch import whole_numbers
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.seeds import derive


def decides_together(agent: Agent) -> bool:
    """An agent that writes its own `choose_batch` expects many games at once."""
    return type(agent).choose_batch is not Agent.choose_batch


def is_shareable(agent: Agent) -> bool:
    return agent.stateless or decides_together(agent)


class Crew:
    """An agent that may remember things gets a copy for each seat of each game.

    They are reused from game to game, so one game at a time needs only the agent itself.
    """

    def __init__(self, agent: Agent, seed: int) -> None:
        self.agent, self._seed, self._games = agent, seed, 0
        self._members: dict[tuple[int, int], Agent] = {}
        self._idle = [agent]
        if is_shareable(agent):
            agent.reset(seed=seed)

    def forget(self, rows: Ints) -> None:
        """These rows have begun new games."""
        started = set(rows.tolist()) if self._members else ()
        for place in [place for place in self._members if place[0] in started]:
            self._idle.append(self._members.pop(place))

    def choose(self, view: Decisions) -> Ints:
        if is_shareable(self.agent):
            return whole_numbers(self.agent.choose_batch(view), len(view))
        places = zip(view.rows.tolist(), view.player.tolist(), strict=True)
        chosen = [self._member(place).choose(view.position(at)) for at, place in enumerate(places)]
        return np.array([view.batch.index_of(action) for action in chosen])

    def _member(self, place: tuple[int, int]) -> Agent:
        if place not in self._members:
            self._members[place] = self._idle.pop() if self._idle else copy.deepcopy(self.agent)
            self._games += 1
            self._members[place].reset(seed=derive(self._seed, f"game {self._games}"))
        return self._members[place]


def choose_together(view: Decisions, crews: Mapping[int, Crew], assigned: Ints) -> Ints:
    """An action for each row, from the crew whose number `assigned` gives."""
    actions = np.empty(len(view), np.int64)
    for index, crew in crews.items():
        if (theirs := assigned == index).any():
            actions[theirs] = crew.choose(view.batch.decisions(view.rows[theirs]))
    return actions
