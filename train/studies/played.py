"""The games of one matchup, gathered from its heats."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from coven_rl.train.scenarios import scenario_seeds
from coven_rl.train.scores import GameResult, Reals, Score, score_of
from coven_rl.train.studies.heats import Heat
from coven_rl.train.studies.jobs import Record
from coven_rl.train.studies.matchups import Matchup


class Played:
    """Heats are added in their order, so that `games[n]` holds the games of scenario n."""

    def __init__(self, matchup: Matchup, seed: int) -> None:
        self.matchup, self.seed = matchup, seed
        self.games: list[list[Record]] = []
        self.clocks: dict[str, Reals] = defaultdict(lambda: np.zeros(2))  # decisions and seconds
        self._seats = [seating.seats[0] for seating in matchup.seatings]

    @property
    def title(self) -> str:
        return " / ".join(self.matchup.name)

    def seed_of(self, scenario: int) -> str:
        """As text, since spreadsheets and JavaScript would round it."""
        return str(scenario_seeds(self.seed, [scenario])[0])

    def add(self, heat: Heat, record: Record) -> None:
        count = len(heat.scenarios)
        self.games += [record["games"][at::count] for at in range(count)]
        for name, clock in record["clocks"].items():
            self.clocks[name] += clock

    def points(self) -> Reals:
        """The tested side's mean in each scenario."""
        return np.asarray(self.points_by_seating().mean(axis=1))

    def points_by_seating(self) -> Reals:
        return np.array([[game["points"] for game in games] for games in self.games])

    def each_game(self) -> Iterator[tuple[int, int, Record]]:
        """With its scenario, and the tested side's first seat."""
        for scenario, games in enumerate(self.games):
            for seat, game in zip(self._seats, games, strict=True):
                yield scenario, seat, game

    def results(self) -> list[GameResult]:
        return [
            GameResult(
                scenario, seat, game["missions"], game["points"], truncated="truncated" in game
            )
            for scenario, seat, game in self.each_game()
        ]

    def results_of_both(self) -> tuple[list[GameResult], list[GameResult]]:
        """Of two teams: the tested side's, and its rival's."""
        rivals = {seating.seats[0]: seating.rival_seats[0] for seating in self.matchup.seatings}
        ours = sorted(self.results(), key=lambda game: self._seats.index(game.seat))
        theirs = [game._replace(seat=rivals[game.seat], points=1 - game.points) for game in ours]
        return ours, theirs

    def score(self) -> Score:
        return score_of(self.results())

    def rows(self) -> Iterator[dict[str, Any]]:
        """For the CSV file of every game."""
        for scenario, seat, game in self.each_game():
            yield {
                "matchup": self.title,
                "scenario": scenario,
                "seed": self.seed_of(scenario),
                "seat": seat,
                "missions": game["missions"],
                "points": game["points"],
                "forfeited_by": game.get("forfeit", [""])[0],
            } | {f"outcome_{at}": value for at, value in enumerate(game.get("outcome", ()))}
