"""The agents that a table offers. Pages and saved games can only pick from these, by name."""

import contextlib
import copy
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from coven_rl.agents import shipped
from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Explanation
from coven_rl.agents.loading import AgentSource, load
from coven_rl.agents.search import GuidedSearch
from coven_rl.envs import Game, InputError, Position
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.names import spelling

if TYPE_CHECKING:
    from coven_rl.agents.trained import TrainedAgent

BLURBS = {
    "random": "Plays anything legal.",
    "greedy": "A script that takes what is in front of it.",
    "tactician": "The best script. It plays for the objectives.",
    "mcts": "Searches with random playouts.",
    "novice": "A network that has barely begun to learn.",
    "veteran": "A network that knows the game.",
    "champion": "The strongest network.",
    "grandmaster": "The champion, searching ahead.",
}
LOADING = threading.Lock()  # building a network borrows torch's one generator
NOT_OURS = threading.Lock()  # a user's agent may not bear thinking on two threads at once


def reasons_of(agent: Agent, position: Position) -> Explanation:
    is_ours = type(agent).__module__.startswith("coven_rl.")
    with contextlib.nullcontext() if is_ours else NOT_OURS:
        return agent.explain(position, top=None)


class Opponents:
    def __init__(self, game: Game, own: Mapping[str, AgentSource]) -> None:
        """`own` are the user's, for this game. They are loaded now, so that mistakes show now."""
        self.game, self._asked_for = game, list(own)
        self._own = {
            name: load(source, game)
            for name, source in own.items()
            if not (source == name and name in shipped.names(game))
        }
        self._shipped: dict[tuple[str, int, str], Agent] = {}
        for name in own:
            self.check(name, game)

    def own(self, game: Game) -> Mapping[str, Agent]:
        return self._own if game.id == self.game.id else {}

    def names(self, game: Game) -> list[str]:
        return list(dict.fromkeys([*shipped.names(game), *self.own(game)]))

    def usual(self, game: Game) -> str:
        asked_for = self._asked_for if game.id == self.game.id else []
        return next(iter(asked_for), self.for_newcomers(game))

    def for_newcomers(self, game: Game) -> str:
        """The second level, or else the best script: it knows the game, and can be beaten."""
        scripts = [name for name in shipped.scripts(game) if name not in shipped.RANDOM]
        return next(iter([*list(shipped.levels(game))[1:2], *scripts[-1:], *shipped.SEARCH]))

    def blurb(self, name: str, game: Game) -> str:
        return "Your own agent." if name in self.own(game) else BLURBS.get(name, "")

    def spelling(self, name: str, game: Game) -> str:
        known = self.names(game)
        return name if name in known else spelling("opponent", name, known)

    def shipped(self, name: str, game: Game) -> Agent:
        """One instance serves every game, for none of ours remembers anything."""
        with LOADING:
            if (key := (game.id, game.players, name)) not in self._shipped:
                self._shipped[key] = load(name, game)
            return self._shipped[key]

    def load(self, name: str, game: Game, seed: int) -> Agent:
        """For one seat of one game, with a generator of its own."""
        name = self.spelling(name, game)
        agent = self.own(game).get(name) or self.shipped(name, game)
        agent = copy.copy(agent) if agent.stateless else copy.deepcopy(agent)
        agent.reset(seed=seed)
        return agent

    def check(self, name: str, game: Game) -> None:
        """Refuse a policy that was trained on another board."""
        agent = self.load(name, game, seed=0)
        policy = agent.policy if isinstance(agent, GuidedSearch) else agent
        if hasattr(policy, "check_env"):
            with located(name):
                cast("TrainedAgent", policy).check(game)

    def warm_up(self) -> None:
        """Load and compile everything now, so that no click waits for it."""
        position = Position(self.game.new_state(0))
        for name in shipped.names(self.game):
            with contextlib.suppress(InputError):  # it will say why if it is chosen
                self.load(name, self.game, seed=0).choose(position)
