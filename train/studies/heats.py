"""A heat is a study's unit of play: one matchup, over some consecutive scenarios.

Its result depends on nothing else, which is why any worker may play it, at any time.
"""

import itertools
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from coven_rl import envs
from coven_rl.agents.threads import one_torch_thread
from coven_rl.envs.core.seeds import derive
from coven_rl.train.scenarios import play_out, scenario_seeds
from coven_rl.train.studies.boards import REPLAY, Boards
from coven_rl.train.studies.jobs import FILES, Job, Record, key_of
from coven_rl.train.studies.matchups import Matchup, Seating
from coven_rl.train.studies.referee import Contestant


@dataclass(frozen=True)
class Heat(Job):
    matchup: Matchup
    scenarios: range
    seed: int
    options: Mapping[str, Any]  # of the batch

    @property
    def key(self) -> str:
        return key_of(self.matchup.name, self.scenarios.start, self.scenarios.stop, self.seed)

    @property
    def size(self) -> int:
        return len(self.scenarios) * len(self.matchup.seatings)

    @property
    def is_light(self) -> bool:
        return all(each.badge.quick for seat in self.matchup.seatings for each in seat.entrants)

    def run(self) -> Record:
        """`games` go seating by seating, and within that scenario by scenario."""
        seatings = self.matchup.seatings
        entrants = {each.name: each for seating in seatings for each in seating.entrants}
        contestants = {
            name: Contestant(
                entrant, seatings[0].game, derive(self.seed, f"{self.scenarios[0]} {at}")
            )
            for at, (name, entrant) in enumerate(entrants.items())
        }
        games: list[Record] = []
        with one_torch_thread():
            for game, alike in itertools.groupby(seatings, key=lambda seating: seating.game):
                games += self._play(
                    game, list(itertools.product(alike, self.scenarios)), contestants
                )
        clocks = {name: [each.decisions, each.seconds] for name, each in contestants.items()}
        fixtures = itertools.product(range(len(seatings)), self.scenarios)
        replays = {
            f"replays/{self.matchup.label}/{scenario}-{seating}.json": game.pop(REPLAY)
            for (seating, scenario), game in zip(fixtures, games, strict=True)
            if REPLAY in game
        }
        return {"games": games, "clocks": clocks, FILES: replays}

    def _play(
        self, game: envs.Game, fixtures: list[tuple[Seating, int]], field: dict[str, Contestant]
    ) -> Iterator[Record]:
        size = len(fixtures) if all(each.is_shareable for each in field.values()) else 1
        batch = LAST_BATCH.fitted(game, size, self.options)
        for first in range(0, len(fixtures), size):
            seatings, scenarios = zip(*fixtures[first : first + size], strict=True)
            recorded = [row for row in range(size) if scenarios[row] < self.matchup.recorded]
            boards = Boards(batch, seatings, field, recorded)
            ended = dict(play_out(batch, scenario_seeds(self.seed, scenarios), boards.choose))
            yield from (boards.result(row, ended[row]) for row in range(size))


class LastBatch(threading.local):
    """Heats in a row often play on the same maps, which a batch that is kept still holds."""

    batch: envs.Batch
    shape: object = None

    def fitted(self, game: envs.Game, size: int, options: Mapping[str, Any]) -> envs.Batch:
        shape = game.id, game.rules_digest, game.layout, game.players, options
        if shape != self.shape or size > self.batch.size:
            self.batch = envs.make_batch(game, size, **{**options, "illegal": "forfeit"})
            self.shape = shape
        self.batch.use(game)
        return self.batch


LAST_BATCH = LastBatch()
