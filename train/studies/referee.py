"""Asking agents for their actions, against the clock, and noting who forfeits."""

import time

import numpy as np

from coven_rl import envs
from coven_rl.agents.crew import Crew, decides_together, is_shareable
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.records import NONE
from coven_rl.train.studies.entrants import Entrant

LONGEST_REASON = 200


class Contestant:
    """One entrant in one heat. Whatever it does wrong costs it that game, and no more."""

    def __init__(self, entrant: Entrant, game: envs.Game, seed: int) -> None:
        self.name, self._agent, self._seed = entrant.name, entrant.agent(game), seed
        self.decisions, self.seconds = 0, 0.0
        self.faults: dict[int, str] = {}  # by row
        self._crew: Crew | None = None
        self._has_begun = False

    @property
    def is_shareable(self) -> bool:
        return is_shareable(self._agent)

    def forget(self, rows: Ints) -> None:
        self.faults.clear()
        if self._crew:
            self._crew.forget(rows)

    def choose(self, batch: envs.Batch, rows: Ints) -> Ints:
        """A row's action is illegal exactly if it has a fault."""
        began = time.perf_counter()
        parts = [rows] if decides_together(self._agent) else rows[:, None]
        actions = np.concatenate([self._attempt(batch, part) for part in parts])
        if self._has_begun:  # the first call may load or compile
            self.decisions += len(rows)
            self.seconds += time.perf_counter() - began
        self._has_begun = True
        return actions

    def _attempt(self, batch: envs.Batch, rows: Ints) -> Ints:
        try:
            self._crew = self._crew or Crew(self._agent, self._seed)
            actions = self._crew.choose(batch.decisions(rows)).astype(np.int64)
        except (Exception, SystemExit) as error:
            return self._blame(batch, rows, f"It raised {type(error).__name__}: {error}")
        for at in np.flatnonzero(~batch.bank.are_legal(rows, actions)):
            prompt = batch.bank.state(int(rows[at])).prompt()
            self.faults[int(rows[at])] = f"Its action was not legal. {prompt}"
        return actions

    def _blame(self, batch: envs.Batch, rows: Ints, reason: str) -> Ints:
        """Ask again in each game alone, to find which are at fault. If none is, the first pays."""
        actions = np.full(1, NONE)
        if len(rows) > 1:
            actions = np.concatenate([self._attempt(batch, row) for row in rows[:, None]])
        if self.faults.keys().isdisjoint(rows.tolist()):
            self.faults[int(rows[0])], actions[0] = reason[:LONGEST_REASON], NONE
        return actions
