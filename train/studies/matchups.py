"""The ways in which studies seat agents and lists."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from coven_rl import envs
from coven_rl.envs.core.game import DUEL
from coven_rl.envs.core.options import Options, checked_count
from coven_rl.train.matches import MOST_GAMES, seated_games
from coven_rl.train.scenarios import team_numbers
from coven_rl.train.scores import points_for
from coven_rl.train.studies.entrants import Entrant

# Scenarios in a heat. Results depend on these, so they are part of every suite.
QUICK_HEAT, SLOW_HEAT = 64, 8


@dataclass(frozen=True)
class Seating:
    """One way to play a scenario. The `tested` teams are those whose points are counted."""

    game: envs.Game
    entrants: Sequence[Entrant]  # for each team
    tested: Sequence[int]
    forced: Sequence[int] = ()  # actions that the tested side plays in turn, once each is legal

    @functools.cached_property
    def seats(self) -> list[int]:
        return [seat for seat, team in enumerate(team_numbers(self.game)) if team in self.tested]

    @functools.cached_property
    def rival_seats(self) -> list[int]:
        return [seat for seat in range(self.game.players) if seat not in self.seats]

    def points(self, outcome: Sequence[float]) -> float:
        """A win, a draw or a loss against each rival seat, averaged; or against the game."""
        if not self.rival_seats:
            return points_for(outcome[0])
        pairs = itertools.product(self.seats, self.rival_seats)
        points = [points_for(outcome[seat] - outcome[rival]) for seat, rival in pairs]
        return sum(points) / len(points)


class Matchup(NamedTuple):
    name: tuple[str, ...]  # unique in its study
    seatings: Sequence[Seating]
    recorded: int = 0  # how many of the first scenarios are kept as replays
    label: str = ""  # for their files

    @property
    def heat_size(self) -> int:
        entrants = (entrant for seating in self.seatings for entrant in seating.entrants)
        return QUICK_HEAT if all(entrant.badge.quick for entrant in entrants) else SLOW_HEAT


def game_for(game: str | envs.Game, options: Mapping[str, Any]) -> envs.Game:
    """With held-out scenarios, unless the options say otherwise."""
    Options.take(dict(options))
    return seated_games(game, {}, {}, options)[0]


def checked_games(games: object) -> int:
    return checked_count("games", games, MOST_GAMES)


def teams_of(game: envs.Game) -> range:
    return range(int(team_numbers(game).max()) + 1)


def is_a_duel(game: envs.Game) -> bool:
    return len(teams_of(game)) == DUEL


def is_a_crowd(game: envs.Game) -> bool:
    return len(teams_of(game)) > DUEL


def both_ways(game: envs.Game) -> list[list[int]]:
    """The teams that one of two sides takes: each alone and, among more than two, all but each."""
    teams = teams_of(game)
    rest = [[other for other in teams if other != team] for team in teams]
    return [[team] for team in teams] + ([] if is_a_duel(game) else rest)


def alone(game: envs.Game, entrant: Entrant) -> Matchup:
    """In every seat of a co-operative game."""
    return Matchup((entrant.name,), [Seating(game, [entrant], [0])])


def duel(game: envs.Game, first: Entrant, second: Entrant) -> Matchup:
    """`first` takes each team alone. With more than two teams, so does `second`."""
    seatings = [
        Seating(game, [first if team in own else second for team in teams_of(game)], own)
        for own in both_ways(game)
    ]
    return Matchup((first.name, second.name), seatings)
