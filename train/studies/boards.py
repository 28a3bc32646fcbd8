"""The games of one batch: who decides in each, what is forced, and what is recorded."""

from collections.abc import Sequence

import numpy as np

from coven_rl import envs
from coven_rl.envs.batch import Finished
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.records import NONE
from coven_rl.train.matches import missions_of
from coven_rl.train.scenarios import team_numbers
from coven_rl.train.studies.jobs import Record
from coven_rl.train.studies.matchups import Seating, is_a_crowd
from coven_rl.train.studies.referee import Contestant

REPLAY = "replay"


class Boards:
    """Each row has its own seating."""

    def __init__(
        self,
        batch: envs.Batch,
        seatings: Sequence[Seating],
        field: dict[str, Contestant],
        recorded: Sequence[int],
    ) -> None:
        self.batch, self.seatings, self.contestants = batch, seatings, list(field.values())
        teams, names = team_numbers(batch.game), list(field)
        sitting = [[names.index(entrant.name) for entrant in each.entrants] for each in seatings]
        self.sitting = np.array(sitting)[:, teams]
        self.tested = np.array([[team in each.tested for team in teams] for each in seatings])
        self.forced = np.array([[*each.forced, NONE] for each in seatings])
        self.obeyed = np.zeros(len(seatings), np.int64)
        self._is_crowd = is_a_crowd(batch.game)
        self.histories: dict[int, list[int]] = {row: [] for row in recorded}
        for contestant in self.contestants:
            contestant.forget(batch.rows)

    def choose(self, view: envs.Decisions) -> Ints:
        rows, actions = view.rows, self.forced[view.rows, self.obeyed[view.rows]]
        obeys = self.tested[rows, view.player] & self.batch.bank.are_legal(rows, actions)
        self.obeyed[rows] += obeys
        deciding = self.sitting[rows, view.player]
        for number, contestant in enumerate(self.contestants):
            if (theirs := (deciding == number) & ~obeys).any():
                actions[theirs] = contestant.choose(self.batch, rows[theirs])
        for at in np.flatnonzero(np.isin(rows, list(self.histories))) if self.histories else ():
            self.histories[int(rows[at])].append(int(actions[at]))
        return np.asarray(actions)

    def result(self, row: int, game: Finished) -> Record:
        result: Record = {
            "points": self.seatings[row].points(game.outcome),
            "missions": missions_of(game.scenario),
            "counters": self.batch.game.totals(game.counters),
        }
        if game.truncated:
            result["truncated"] = True
        if self._is_crowd:
            result["outcome"] = list(map(float, game.outcome))
        for contestant in self.contestants:
            if row in contestant.faults:
                result["forfeit"] = [contestant.name, contestant.faults[row]]
        if row in self.histories:
            result[REPLAY] = self._replay(row, game, result.get("forfeit", [None])[-1])
        return result

    def _replay(self, row: int, game: Finished, fault: str | None) -> bytes:
        actions = self.histories[row][:-1] if fault else self.histories[row]
        names = [self.contestants[number].name for number in self.sitting[row]]
        replay = envs.Replay.record(self.batch.game, game.deal, actions, names, fault)
        return replay.to_json().encode()
