"""Spending a budget on the candidates for a decision, by sequential halving.

Each round has an equal share of the budget, and drops the worse half. Unlike a bandit's rule,
this aims only at the final pick, and fixes its simulations ahead, so they can run together.
"""

from collections.abc import Callable

import numpy as np

from coven_rl.agents.search.budget import Meter, Reals
from coven_rl.envs.core.bank import Flags, Ints

Simulate = Callable[[Ints, Ints], Reals]
"""Values for some candidates and their dice seeds. If time runs out, only for the first few."""

WIN = 1.0
LUCK = 0.8  # the chance that a candidate which is merely good wins one more simulation
LONGEST_WAVE = 512  # simulations for one game between looks at the pace
SEEDS = 2**62  # leaves room to count up from any of them


class Contest:
    """The candidates of one or more games. `games` numbers them from 0, leaving none out.

    A candidate's score is its mean value less its handicap. `favourites` cannot be dropped before
    the last round, in which a tie goes to the earlier.
    """

    def __init__(self, games: Ints, handicaps: Reals, favourites: Flags) -> None:
        self.games, self._handicaps, self._favourites = games, handicaps, favourites
        self.visits = np.zeros(len(games), np.int64)
        self._totals = np.zeros(len(games))
        self._running = np.ones(len(games), bool)

    def means(self) -> Reals:
        return self._totals / np.maximum(self.visits, 1)

    def values(self, actions: Ints) -> dict[int, float]:
        """The mean of each action that was tried, from the best of its longest-lived candidates."""
        order = np.lexsort((self._scores(), self._running, self.visits))
        tried = order[self.visits[order] > 0]
        return dict(zip(actions[tried].tolist(), self.means()[tried].tolist(), strict=True))

    def run(self, simulate: Simulate, meter: Meter, seed: int) -> Ints:
        """The winner in each game."""
        places_left = self._by_game(self._running)
        rounds = np.ceil(np.log2(places_left)).clip(min=1)
        for number in range(1, int(rounds.max()) + 1):
            shares, fewest = np.minimum(number / rounds, 1), 1
            while (passes := self._passes(meter, shares, fewest)).any():
                self._play(simulate, passes, seed)
                fewest = 0
            places_left = (places_left + 1) // 2
            self._cut(places_left)
        winners = np.flatnonzero(self._running)
        return winners[np.argsort(self.games[winners])]

    def _by_game(self, counts: Ints | Flags) -> Ints:
        return np.bincount(self.games, counts).astype(np.int64)

    def _passes(self, meter: Meter, shares: Reals, fewest: int) -> Ints:
        """How many simulations each game's remaining candidates get next."""
        runners, spent = self._by_game(self._running), self._by_game(self.visits)
        wanted = np.minimum(meter.room(shares, spent), np.maximum(runners, LONGEST_WAVE))
        allowed = (meter.budget.simulations - spent) // runners
        passes = np.minimum(np.maximum(wanted // runners, fewest), allowed)
        return np.where((runners > 1) & (not meter.is_out_of_time()), passes, 0)

    def _play(self, simulate: Simulate, passes: Ints, seed: int) -> None:
        """Every candidate's nth simulation has the same dice, so luck cancels in comparisons."""
        due = passes[self.games] * self._running
        turns, candidates = np.nonzero(np.arange(due.max())[:, None] < due)
        values = simulate(candidates, seed + self.visits[candidates] + turns)
        np.add.at(self._totals, candidates[: len(values)], values)
        np.add.at(self.visits, candidates[: len(values)], 1)

    def _scores(self) -> Reals:
        """An unbroken run of wins wears a handicap away, so a forced win outweighs any."""
        means = self.means()
        handicaps = self._handicaps * np.where(means >= WIN, LUCK**self.visits, 1)
        return np.where(self.visits > 0, means - handicaps, -np.inf)

    def _cut(self, places_left: Ints) -> None:
        """Until the last round, those tied for the last place all stay: any may hide a win."""
        (runners,) = self._running.nonzero()
        games = self.games[runners]
        kept = places_left[games]
        scores = np.where(self._favourites[runners] & (kept > 1), np.inf, self._scores()[runners])
        last = places(games, -scores) == kept - 1
        pass_marks = np.empty(len(places_left))
        pass_marks[games[last]] = scores[last]
        self._running[runners] = np.where(kept > 1, scores >= pass_marks[games], last)


def places(games: Ints, costs: Reals) -> Ints:
    """Where each entry comes among those of its game, from 0 for the cheapest and earliest."""
    order = np.lexsort((costs, games))
    ranked = np.empty(len(games), np.int64)
    ranked[order] = np.arange(len(games)) - np.searchsorted(games[order], games[order])
    return ranked
