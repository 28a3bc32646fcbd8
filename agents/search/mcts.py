"""Monte Carlo tree search with random playouts: for any game, with no network."""

import math
from collections.abc import Sequence

import numpy as np

from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Explanation, explanation
from coven_rl.agents.search.budget import Budget, Meter, Reals
from coven_rl.agents.search.halving import SEEDS, Contest
from coven_rl.agents.search.rollouts import squeezed
from coven_rl.envs import Position, State
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.seeds import draws, pick

SIMULATIONS, SLOW_SIMULATIONS = 1000, 128
EXPLORATION = 1.0  # in units of outcome, which runs from -1 to 1
WIDENING = 2.0  # a decision tries this many actions for each square root of its visits
HORIZON = 32  # decisions of a playout, in a game that random play is slow to finish


class MCTS(Agent):
    """Searches for `simulations` or `seconds` a decision, whichever ends first."""

    stateless = True

    def __init__(self, simulations: int | None = None, seconds: float | None = None) -> None:
        self.budget = Budget(simulations, seconds, SIMULATIONS)
        self._slow_budget = Budget(simulations, seconds, SLOW_SIMULATIONS)

    def choose(self, position: Position) -> int:
        return self._search(position)[0]

    def _explain(self, position: Position, top: int | None) -> Explanation:
        """Probabilities are shares of the simulations, and values are mean outcomes."""
        action, actions, contest = self._search(position)
        shares = (
            contest.visits / contest.visits.sum() if contest.visits.any() else actions == action
        )
        chances = dict(zip(actions.tolist(), map(float, shares), strict=True))
        return explanation(position, action, top, chances, contest.values(actions))

    def _search(self, position: Position) -> tuple[int, Ints, Contest]:
        meter = Meter(self._slow_budget if position.game.is_slow else self.budget)
        actions = self.rng.permutation(position.legal_actions())[: meter.budget.breadth]
        count = len(actions)
        contest = Contest(np.zeros(count, np.int64), np.zeros(count), np.zeros(count, bool))
        tree = Tree(position, actions.tolist(), meter, self.rng)
        (winner,) = contest.run(tree.simulate, meter, int(self.rng.integers(SEEDS)))
        return int(actions[winner]), actions, contest


def played_out(state: State, seed: int) -> Sequence[float]:
    """The outcome of random play or, in a slow game, how well everybody stands after a little."""
    if not state.game.is_slow:
        state.play_out(seed)
        return state.outcome()
    picks = draws(seed, "playout")
    for _ in range(HORIZON):
        if not state.done:
            state.play(pick(picks, state.legal_actions()))
    return state.outcome() if state.done else list(squeezed(np.array(state.potential())))


class Branch:
    """An action, with the total outcome that it has brought to whoever chose it.

    Dice decide what follows, so it leads to a node for each decider and set of legal actions.
    """

    def __init__(self, action: int) -> None:
        self.action, self.visits, self.total = action, 0, 0.0
        self.nodes: dict[tuple[int, ...], Node] = {}


class Node:
    """A decision below the root."""

    def __init__(self) -> None:
        self.branches: list[Branch] = []
        self.visits = 0

    def select(self, legal: Sequence[int], rng: np.random.Generator) -> Branch:
        """UCB1, with progressive widening: a Move has too many cells to try each one first."""
        self.visits += 1
        if len(self.branches) < min(len(legal), WIDENING * math.sqrt(self.visits)):
            tried = {branch.action for branch in self.branches}
            untried = [action for action in legal if action not in tried]
            self.branches.append(Branch(untried[int(rng.random() * len(untried))]))
            return self.branches[-1]
        bonus = EXPLORATION * math.sqrt(math.log(self.visits))
        return max(self.branches, key=lambda b: b.total / b.visits + bonus / math.sqrt(b.visits))


class Tree:
    """What one search has learnt about the play that follows each candidate."""

    def __init__(
        self, position: Position, actions: Sequence[int], meter: Meter, rng: np.random.Generator
    ) -> None:
        self._position, self._meter, self._rng = position, meter, rng
        self._roots = [Branch(action) for action in actions]

    def simulate(self, candidates: Ints, seeds: Ints) -> Reals:
        values = []
        for candidate, seed in zip(candidates.tolist(), seeds.tolist(), strict=True):
            values.append(self._simulate_one(self._roots[candidate], seed))
            if self._meter.is_out_of_time():
                break
        return np.array(values)

    def _simulate_one(self, root: Branch, seed: int) -> float:
        state = self._position.sample(seed)
        path = self._descend(state, root)
        outcome = played_out(state, seed)
        for player, branch in path:
            branch.visits += 1
            branch.total += outcome[player]
        return outcome[self._position.player]

    def _descend(self, state: State, branch: Branch) -> list[tuple[int, Branch]]:
        """Play down to a branch that is new, or the game's end, noting who chose each."""
        path = []
        while True:
            path.append((state.player, branch))
            state.play(branch.action)
            if branch.visits == 0 or state.done:
                return path
            legal = state.legal_actions()
            node = branch.nodes.setdefault((state.player, *legal), Node())
            branch = node.select(legal, self._rng)
