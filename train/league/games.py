"""The league's games between two teams, as the learner sees them."""

from typing import Any

import numpy as np

from coven_rl import envs
from coven_rl.agents import Agent
from coven_rl.agents.crew import Crew
from coven_rl.agents.versus import THE_LEARNER, Episode, Versus
from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Ints
from coven_rl.train.league.imitation import advice_of
from coven_rl.train.league.roster import Rival, Roster
from coven_rl.train.scores import points_for


class LeagueGames(Versus):
    """Against itself, the learner decides for both sides, and learns from both.

    Rewards are always those of the row's own seat, and `signs` turns them into the decider's.
    """

    roster: Roster
    last_signs: Floats  # of the decisions just taken, as is the teacher's advice
    last_advice: Floats | None = None

    def __init__(self, game: envs.Game, size: int, **options: Any) -> None:
        self.teacher: Agent | None = None
        self.margin = 0.0  # the weight of a finished game's potential, on top of its outcome
        self._numbers: dict[Rival, int] = {}
        self._rivals: dict[int, Rival] = {}  # by row
        super().__init__(game, size, stagger=True, **options)

    def signs(self) -> Floats:
        teams = self._teams[self.batch.bank.players(self.batch.rows)]
        return np.where(teams == self._teams[self.seats], 1, -1).astype(np.float32)

    def step(self, actions: Any) -> tuple[envs.Decisions, Floats, dict[int, Episode]]:
        view, rivals = self.batch.decisions(self.batch.rows), dict(self._rivals)
        self.last_signs = self.signs()
        self.last_advice = advice_of(self.teacher, view) if self.teacher else None
        view, rewards, episodes = super().step(actions)
        for row, episode in episodes.items():
            self.roster.record(rivals[row], points_for(episode.game.outcome[episode.seat]))
            rewards[row] += self.margin * episode.game.potential[episode.seat]
        return view, rewards, episodes

    def _draw_opponents(self, rows: Ints) -> None:
        self._rivals.update(zip(rows.tolist(), self.roster.draw(len(rows)), strict=True))
        self._opponents[rows] = [self._number_of(self._rivals[row]) for row in rows.tolist()]

    def _number_of(self, rival: Rival) -> int:
        if rival is self.roster.itself:
            return THE_LEARNER
        if rival not in self._numbers:
            self._dismiss_the_idle()
            self._numbers[rival] = max(self._crews) + 1
            self._crews[self._numbers[rival]] = Crew(rival.agent, self._new_seed())
        return self._numbers[rival]

    def _dismiss_the_idle(self) -> None:
        for rival in set(self._numbers) - set(self._rivals.values()):
            del self._crews[self._numbers.pop(rival)]
