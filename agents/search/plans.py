"""The candidates of a guided search: ways to depart from the policy over a few decisions."""

from typing import NamedTuple

import numpy as np

from coven_rl.agents.search.budget import Reals
from coven_rl.agents.search.halving import places
from coven_rl.agents.search.rollouts import Appraisal
from coven_rl.envs.core.bank import Flags, Ints
from coven_rl.envs.core.records import NONE

LEAST_PROBABILITY = 1e-6  # below this, a policy's numbers say nothing more


class Plans(NamedTuple):
    """A row for each plan, of any of the games being searched."""

    games: Ints
    actions: Ints  # for each of the searcher's next decisions; NONE leaves one to the policy
    surprise: Reals  # the log of how much likelier the policy's own choices are

    @classmethod
    def blank(cls, games: int, steps: int) -> "Plans":
        return cls(np.arange(games), np.full((games, steps), NONE), np.zeros(games))

    def pick(self, rows: Ints | Flags | slice) -> "Plans":
        return Plans(self.games[rows], self.actions[rows], self.surprise[rows])

    def plus(self, others: "Plans") -> "Plans":
        return Plans._make(map(np.concatenate, zip(self, others, strict=True)))

    def likeliest(self, counts: Ints) -> "Plans":
        """So many for each game, the likeliest first."""
        ranks = places(self.games, self.surprise)
        (kept,) = np.nonzero(ranks < counts[self.games])
        return self.pick(kept[np.argsort(ranks[kept], kind="stable")])

    def branches(self, step: int, seen: Appraisal, offered: Flags) -> "Plans":
        """A plan for each `offered` action of the decision that each of these has reached."""
        rows, actions = offered.nonzero()
        chances = np.maximum(seen.probabilities[rows, actions], LEAST_PROBABILITY)
        odds = seen.probabilities.max(axis=1)[rows] / chances
        plans = self.pick(rows)
        plans.actions[:, step] = actions
        return plans._replace(surprise=plans.surprise + np.log(odds))
