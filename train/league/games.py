"""The league's games between two teams, or of one against the game, as the learner sees them."""

from typing import Any

import numpy as np

from coven_rl import envs
from coven_rl.agents import Agent
from coven_rl.agents.crew import Crew
from coven_rl.agents.vec_env import GameVecEnv
from coven_rl.agents.versus import LEARNER, THE_LEARNER, Episode, Versus
from coven_rl.envs.batch import Finished, Floats
from coven_rl.envs.core.bank import Ints
from coven_rl.train.league.imitation import advice_of
from coven_rl.train.league.rerolls import Playing, Rerolled
from coven_rl.train.league.roster import Rival, Roster
from coven_rl.train.scores import finish_of


class LeagueGames(Versus):
    """The learner decides for its whole team or, against itself, for both, and learns from all.

    Rewards are always those of the row's own seat, and `signs` turns them into the decider's.
    """

    roster: Roster
    last_signs: Floats  # of the decisions just taken, as is the teacher's advice
    last_advice: Floats | None = None
    last_rerolled: Rerolled | None = None

    def __init__(self, game: envs.Game, size: int, rerolls: int = 0, **options: Any) -> None:
        self.teacher: Agent | None = None
        self.rerolls = rerolls
        self.margin = 0.0  # the weight of a finished game's potential, on top of its outcome
        self.truncations: list[bool] = []  # of the games that have ended since it was cleared
        self._numbers: dict[Rival, int] = {}
        self._rivals: dict[int, Rival] = {}  # by row
        super().__init__(game, size, teammate=LEARNER, stagger=True, **options)

    def signs(self, rows: Ints | None = None) -> Floats:
        rows = self.batch.rows if rows is None else rows
        allied = self._are_allies(rows, self.batch.bank.players(rows))
        return np.where(allied, 1, -1).astype(np.float32)

    def step(self, actions: Any) -> tuple[envs.Decisions, Floats, dict[int, Episode]]:
        view, rivals = self.batch.decisions(self.batch.rows), dict(self._rivals)
        self.last_signs = self.signs()
        self.last_advice = advice_of(self.teacher, view) if self.teacher else None
        turns = np.arange(1, 1 + self.rerolls) / (1 + self.rerolls)
        rerolls = [self._reroll(actions, turn) for turn in turns]
        view, rewards, episodes = self._play(actions)
        for row, (game, seat, *_) in episodes.items():
            self._record(game, seat, rivals[row])
        if rerolls:
            done, policy = np.isin(view.rows, list(episodes)), self.roster.learner.policy
            real = Playing(rewards, done, view.observed("flat"), self.signs())
            self.last_rerolled = Rerolled.of(real, rerolls, policy, self.game.layout)
        return view, rewards, episodes

    def _play(self, actions: Any) -> tuple[envs.Decisions, Floats, dict[int, Episode]]:
        view, rewards, episodes = super().step(actions)
        for row, (game, seat, *_) in episodes.items():
            rewards[row] += self.margin * game.potential[seat]
        return view, rewards, episodes

    def _reroll(self, actions: Any, turn: float) -> Playing:
        """Its finished games are not begun again, and have nobody to observe them."""
        other = self._turned(turn)
        _, rewards, episodes = other._play(actions)
        done = np.isin(self.batch.rows, list(episodes))
        view = other.batch.decisions(self.batch.rows[~done])
        flat, signs = self.game.layout.empty(self.size)[0], np.zeros_like(rewards)
        flat[~done], signs[~done] = view.observed("flat"), other.signs(view.rows)
        return Playing(rewards, done, flat, signs)

    def _record(self, game: Finished, seat: int, rival: Rival) -> None:
        self.roster.record(rival, finish_of(game.outcome, self.game.teams, seat).points)
        self.truncations.append(game.truncated)

    def _draw_opponents(self, rows: Ints) -> None:
        self._rivals.update(zip(rows.tolist(), self.roster.draw(len(rows)), strict=True))
        self._opponents[rows] = [self._number_of(self._rivals[row]) for row in rows.tolist()]

    def _number_of(self, rival: Rival) -> int:
        if rival is self.roster.itself or rival.agent is None:
            return THE_LEARNER
        if rival not in self._numbers:
            self._dismiss_the_idle()
            self._numbers[rival] = max(self._crews) + 1
            self._crews[self._numbers[rival]] = Crew(rival.agent, self._new_seed())
        return self._numbers[rival]

    def _dismiss_the_idle(self) -> None:
        for rival in set(self._numbers) - set(self._rivals.values()):
            del self._crews[self._numbers.pop(rival)]


class LeagueEnv(GameVecEnv):
    def _last_info(self, episode: Episode) -> dict[str, Any]:
        """A limit ends a game for good, as in a match. SB3 would add the value of playing on."""
        return super()._last_info(episode) | {"TimeLimit.truncated": False}
