"""The league's games and rollouts, when there are more than two teams."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from coven_rl import envs
from coven_rl.agents.crew import choose_together
from coven_rl.agents.versus import THE_LEARNER, Episode
from coven_rl.envs.batch import Floats, Result
from coven_rl.envs.core.bank import Flags, Ints
from coven_rl.train.league.buffer import LeagueBuffer
from coven_rl.train.league.games import LeagueGames
from coven_rl.train.league.imitation import advice_of
from coven_rl.train.league.ledger import Ledger
from coven_rl.train.scenarios import first_seats, team_numbers

SPARE_GAMES = 0.5  # for each that the learner decides in at once


class CrowdGames(LeagueGames):
    """Against itself the learner holds every seat. Otherwise it has one team, drawn by lot.

    Waiting for several rivals' whole turns would leave a step playing a few games for a long time.
    So there are spare games, and each step takes `size` of those in which the learner is due.
    Rewards go to the ledger, since a row of one step need not be the same game in the next.
    """

    def __init__(self, game: envs.Game, size: int, steps: int, **options: Any) -> None:
        super().__init__(game, size + int(size * SPARE_GAMES), **options)
        self.size, self._due = size, self.batch.rows[:size]
        self._team_numbers, self._captains = team_numbers(game), first_seats(game)
        self.ledger = Ledger(self.batch.size, len(self._captains), steps, size)
        self.last_signs = np.ones(size, np.float32)

    def reset(self, options: Mapping[str, Any] | None = None) -> envs.Decisions:
        super().reset(options)
        return self.batch.decisions(self._due)

    def step(self, actions: Any) -> tuple[envs.Decisions, Floats, dict[int, Episode]]:
        view = self.batch.decisions(self._due)
        self.last_advice = advice_of(self.teacher, view) if self.teacher else None
        self.ledger.enter(view.rows, self._team_numbers[view.player])
        self._settle(view.rows, self.batch.play(view.rows, actions), {}, restart=True)
        self._let_others_play({}, restart=True)
        return self.batch.decisions(self._due), np.zeros(self.size, np.float32), {}

    def _let_others_play(self, episodes: dict[int, Episode], restart: bool) -> None:
        """Once in every game that waits for them, and again until the learner has enough to do."""
        ours = self._are_ours()
        while len(rows := self.batch.rows[~ours]):
            view = self.batch.decisions(rows)
            actions = choose_together(view, self._crews, self._opponents[rows])
            self._settle(rows, self.batch.play(rows, actions), episodes, restart)
            if (ours := self._are_ours()).sum() >= self.size:
                break
        # Games against itself can always wait. The others go on, to keep their turns in one piece.
        rows = self.batch.rows[ours]
        order = np.lexsort((~np.isin(rows, self._due), self._opponents[rows] == THE_LEARNER))
        self._due = np.sort(rows[order[: self.size]])

    def _are_ours(self) -> Flags:
        return self._are_the_learners(self.batch.rows, self.batch.bank.players(self.batch.rows))

    def _settle(
        self, rows: Ints, result: Result, episodes: dict[int, Episode], restart: bool
    ) -> None:
        self.ledger.pay(rows, result.rewards[:, self._captains])
        if not result.finished:
            return
        ended = np.array(list(result.finished))
        potentials = np.array([game.potential for game in result.finished.values()], np.float32)
        self.ledger.pay(ended, self.margin * potentials[:, self._captains])
        for (row, game), counts in zip(
            result.finished.items(), self.ledger.close(ended), strict=True
        ):
            if counts:
                self._record(game, self.seats[row], self._rivals[row])
        self._start(ended)


class CrowdBuffer(LeagueBuffer):
    """Its first steps hold the decisions that the last rollout left open."""

    games: CrowdGames

    def __init__(self, steps: int, *args: Any, games: CrowdGames, **kwargs: Any) -> None:
        super().__init__(games.ledger.carried_steps + steps, *args, games=games, **kwargs)

    def reset(self) -> None:
        super().reset()
        if not hasattr(self, "games"):
            return
        carried, self.pos = self.games.ledger.carry_over(), self.games.ledger.carried_steps
        kept = self.action_masks, self.actions, self.log_probs, self.values, self.chances
        for array in map(self.flat, (*self.observations.values(), *kept, self.advice)):
            array[: len(carried)] = array[carried]

    def compute_returns_and_advantage(self, last_values: Tensor, dones: NDArray[Any]) -> None:
        found = self.games.ledger.advantages(self.flat(self.values), self.gamma, self.gae_lambda)
        self.advantages, self.ready = (each.reshape(self.values.shape) for each in found)
        self.returns = self.advantages + self.values
