"""A batch as one learner sees it, with every other seat played by agents.

The Gymnasium and SB3 views are thin layers over this. A learner's reward covers everything up
to its next decision, so a game lost on the opponent's move pays its -1 exactly once.
"""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from coven_rl import envs
from coven_rl.agents.crew import Crew, choose_together
from coven_rl.agents.loading import AgentSource, load
from coven_rl.envs.batch import Finished, Floats, Result
from coven_rl.envs.core.bank import Flags, Ints
from coven_rl.envs.core.layout import Observation
from coven_rl.envs.core.names import fold
from coven_rl.envs.core.options import for_one_game
from coven_rl.envs.core.seeds import checked_seed, derive

Opponents = AgentSource | Sequence[AgentSource]
TEAMMATE, THE_LEARNER = 0, -1  # in place of an opponent's number
LEARNER = "learner"  # as `teammate`: the learner decides for every seat of its team
LONGEST_HEAD_START = 512  # decisions; random play can wander for thousands


class Episode(NamedTuple):
    """A finished game, from the learner's seat."""

    game: Finished
    seat: int
    last_reward: float
    total_reward: float
    length: int

    def observation(self) -> Observation:
        return self.game.observation(self.seat)

    def info(self) -> dict[str, Any]:
        counters = {name: totals[self.seat] for name, totals in self.game.counters.items()}
        return {"outcome": self.game.outcome[self.seat], "seat": self.seat, **counters}


class Versus:
    def __init__(
        self,
        game: str | envs.Game,
        size: int,
        opponent: Opponents = "random",
        seat: int | None = None,
        teammate: AgentSource = "random",
        seed: int | None = None,
        stagger: bool = False,
        restarts: bool = True,
        **options: Any,
    ) -> None:
        """`seat=None` draws a seat for each game, as a sequence of opponents draws one of them."""
        self.batch = envs.make_batch(game, size, **options)
        self.game, self.size, self._restarts = self.batch.game, self.batch.size, restarts
        if seat is not None and seat not in range(self.game.players):
            raise envs.InputError(f"seat is 0 to {self.game.players - 1} or None, not {seat!r}.")
        self.observation_space = self.batch.observation_space
        self.action_space = spaces.Discrete(self.game.layout.actions)
        self.seats = np.zeros(size, np.int64)
        self._stagger = stagger
        self._fixed_seat, self._teams = seat, np.array(self.game.teams)
        self._opponents = np.ones(size, np.int64)  # the number of each game's
        self._earned = np.zeros(size, np.float32)  # since the learner last heard
        self._returns, self._lengths = np.zeros(size), np.zeros(size, np.int64)
        self._holds_its_team = isinstance(teammate, str) and fold(teammate) == LEARNER
        self._agents = [load("random" if self._holds_its_team else teammate, self.game)]
        self._rng = np.random.default_rng()
        self.set_opponent(opponent)
        self.seed(seed)

    def set_opponent(self, opponent: Opponents) -> None:
        """Takes effect at once, in games under way too."""
        pool: Any = opponent if isinstance(opponent, list | tuple) else [opponent]
        if not pool:
            raise envs.InputError("the pool of opponents is empty.")
        places = {id(each): each for each in pool}  # one that is listed twice plays twice as often
        self._agents[1:] = [load(each, self.game) for each in places.values()]
        self._pool = np.array([1 + list(places).index(id(each)) for each in pool])
        self._muster_crews()
        self._opponents = self._rng.choice(self._pool, self.batch.size)

    def _muster_crews(self) -> None:
        self._crews = {at: Crew(agent, self._new_seed()) for at, agent in enumerate(self._agents)}

    def _new_seed(self) -> int:
        return int(self._rng.integers(2**62))

    def _draw_opponents(self, rows: Ints) -> None:
        self._opponents[rows] = self._rng.choice(self._pool, len(rows))

    def set_scenario(self, **options: Any) -> None:
        self.batch.set_scenario(**options)
        self.game = self.batch.game

    def seed(self, seed: int | None) -> None:
        seed = checked_seed(seed)
        self.batch.seed(seed)
        self._rng = np.random.default_rng(derive(seed, "seats"))
        self._muster_crews()

    def reset(self, options: Mapping[str, Any] | None = None) -> envs.Decisions:
        """`options` change the scenario of these first games only."""
        if options and "dice" in options:
            raise envs.InputError("only the PettingZoo environment takes supplied dice.")
        self.batch.use(for_one_game(self.game, options or {}))
        try:
            self._start(self.batch.rows)
            if self._stagger:
                self._spread_out()
            self._let_others_play({}, restart=True)
        finally:
            self.batch.use(self.game)
        return self.batch.decisions(self.batch.rows)

    def step(self, actions: ArrayLike) -> tuple[envs.Decisions, Floats, dict[int, Episode]]:
        """The next decisions, the rewards, and the games that ended, by row."""
        episodes: dict[int, Episode] = {}
        result = self.batch.play(self.batch.rows, actions)
        self._lengths += 1
        self._settle(self.batch.rows, result, episodes, self._restarts)
        self._let_others_play(episodes, self._restarts)
        rewards, self._earned = self._earned, np.zeros_like(self._earned)
        for row, episode in episodes.items():
            # What the row has earned since belongs to its next game.
            self._earned[row], rewards[row] = rewards[row], episode.last_reward
        return self.batch.decisions(self.batch.rows), rewards, episodes

    def _turned(self, turn: float) -> Self:
        """The same games under other dice, for one step. Its agents are shared, and not copied."""
        other = copy.copy(self)
        other.batch = self.batch.turned(turn)
        other._earned, other._returns = self._earned.copy(), self._returns.copy()
        other._lengths, other._restarts = self._lengths.copy(), False
        return other

    def _start(self, rows: Ints) -> None:
        self.batch.start(rows)
        drawn = self._rng.integers(self.game.players, size=len(rows))
        self.seats[rows] = drawn if self._fixed_seat is None else self._fixed_seat
        self._draw_opponents(rows)
        self._earned[rows] = self._returns[rows] = self._lengths[rows] = 0
        for crew in self._crews.values():
            crew.forget(rows)

    def _spread_out(self) -> None:
        """Play each game some way in at random, so that a short rollout sees every stage."""
        state, length = self.batch.bank.state(0), 0
        while not state.done and length < LONGEST_HEAD_START:
            state.play(int(self._rng.choice(state.legal_actions())))
            length += 1
        skipped = self._rng.integers(length, size=self.batch.size)
        for step in range(skipped.max()):
            rows = self.batch.rows[skipped > step]
            actions = self.batch.bank.pick_legal(rows, self._rng.random(len(rows)))
            self._settle(rows, self.batch.play(rows, actions), {}, restart=True)

    def _let_others_play(self, episodes: dict[int, Episode], restart: bool) -> None:
        rows = self.batch.rows
        while True:
            if not restart:
                rows = np.setdiff1d(rows, list(episodes))
            players = self.batch.bank.players(rows)
            waiting = ~self._are_the_learners(rows, players)
            rows, players = rows[waiting], players[waiting]
            if len(rows) == 0:
                return
            assigned = np.where(self._are_allies(rows, players), TEAMMATE, self._opponents[rows])
            actions = choose_together(self.batch.decisions(rows), self._crews, assigned)
            self._settle(rows, self.batch.play(rows, actions), episodes, restart)

    def _are_allies(self, rows: Ints, players: Ints) -> Flags:
        return np.asarray(self._teams[players] == self._teams[self.seats[rows]])

    def _are_the_learners(self, rows: Ints, players: Ints) -> Flags:
        own = (
            self._are_allies(rows, players) if self._holds_its_team else players == self.seats[rows]
        )
        return np.asarray(own | (self._opponents[rows] == THE_LEARNER))

    def _settle(
        self, rows: Ints, result: Result, episodes: dict[int, Episode], restart: bool
    ) -> None:
        """A game that ends before the learner's first decision is not an episode."""
        rewards = result.rewards[np.arange(len(rows)), self.seats[rows]]
        self._earned[rows] += rewards
        self._returns[rows] += rewards
        for row, game in result.finished.items():
            if length := int(self._lengths[row]):
                seat, earned = int(self.seats[row]), float(self._earned[row])
                episodes[row] = Episode(game, seat, earned, float(self._returns[row]), length)
        if restart and result.finished:
            self._start(np.array(list(result.finished)))
