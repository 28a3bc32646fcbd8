"""Who a learner plays: itself, its past selves and fixed opponents, each with an Elo rating."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from torch import Tensor

from coven_rl.agents import Agent
from coven_rl.agents.trained import TrainedAgent, load_tensors
from coven_rl.agents.versus import LEARNER
from coven_rl.agents.weights import blank_policy
from coven_rl.train.settings import Settings

ELO_SCALE = 400
ELO_A_GAME = 2.0
MOST_ELO_AT_ONCE = 300.0  # so that a flood of results cannot overshoot
LATEST_GAMES = 2000
LEAST_WEIGHT = 1e-3  # even the hopeless are met now and then


@dataclass(eq=False)
class Rival:
    name: str
    agent: Agent | None  # in co-op the only rival is the game itself, which needs none
    rating: float = 0.0
    latest: deque[float] = field(default_factory=lambda: deque(maxlen=LATEST_GAMES))  # our points


class Roster:
    def __init__(
        self,
        learner: TrainedAgent,
        fixed: Mapping[str, Agent | None],
        settings: Settings,
        seed: int,
    ) -> None:
        self.learner, self.rating = learner, 0.0
        self.itself = Rival("itself", TrainedAgent(learner.policy, learner.header, None, False))
        self.fixed = [Rival(name, agent) for name, agent in fixed.items()]
        self.past: list[Rival] = []
        self._settings, self._rng = settings, np.random.default_rng(seed)
        self._visitor = self.itself
        self._owed = self._booked = 0.0  # games: to past selves at large, and to the visitor
        self._points: dict[Rival, list[float]] = defaultdict(list)

    def expected_score(self, rival: Rival) -> float:
        return float(1 / (1 + 10 ** ((rival.rating - self.rating) / ELO_SCALE)))

    def chances(self, rivals: Sequence[Rival]) -> list[float]:
        """Those that the learner loses to have most to teach it."""
        weights = [max((1 - self.expected_score(each)) ** 2, LEAST_WEIGHT) for each in rivals]
        return [weight / sum(weights) for weight in weights]

    def draw(self, games: int) -> list[Rival]:
        """An opponent for each of some new games."""
        share = self._settings.opponent_share
        shares = [*(share * chance for chance in self.chances(self.fixed)), 1 - share]
        self._owed += self._settings.past_share * games
        lots = self._rng.choice(len(shares), games, p=shares)
        return [self.fixed[lot] if lot < len(self.fixed) else self._a_self() for lot in lots]

    def _a_self(self) -> Rival:
        if self._booked < 1:
            return self.itself
        self._booked -= 1
        return self._visitor

    def invite(self) -> None:
        """One past self plays all the games that they are owed, as soon as it can.

        While it is in play it costs its own passes of a network, however few its games.
        """
        if self.past:
            self._visitor = self.past[self._rng.choice(len(self.past), p=self.chances(self.past))]
            self._booked, self._owed = self._booked + self._owed, 0.0

    def remember(self, name: str, weights: Mapping[str, Tensor], rating: float) -> None:
        """A full pool loses its weakest."""
        policy = blank_policy(self.learner.header).to(self.learner.policy.device)
        load_tensors(policy, weights)
        if len(self.past) >= self._settings.pool_size:
            self.past.remove(min(self.past, key=lambda rival: rival.rating))
        agent = TrainedAgent(policy, self.learner.header, deterministic=False)
        self.past.append(Rival(name, agent, rating))

    def record(self, rival: Rival, points: float) -> None:
        if rival is not self.itself:
            self._points[rival].append(points)
            rival.latest.append(points)

    def rate(self) -> dict[str, float]:
        """Take in the games recorded since last time, and give the scores against fixed rivals."""
        scores = {rival: float(np.mean(points)) for rival, points in self._points.items()}
        for rival, score in scores.items():
            stake = min(ELO_A_GAME * len(self._points[rival]), MOST_ELO_AT_ONCE)
            gain = stake * (score - self.expected_score(rival))
            self.rating, rival.rating = self.rating + gain, rival.rating - gain
        self._points.clear()
        return {rival.name: scores[rival] for rival in self.fixed if rival in scores}

    def ratings(self) -> dict[str, float]:
        """The last fixed opponent stands at 0."""
        zero = self.fixed[-1].rating
        ratings = {rival.name: rival.rating - zero for rival in (*self.fixed, *self.past)}
        return ratings | {LEARNER: self.rating - zero}
