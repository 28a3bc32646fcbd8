"""Who sits where in a tournament of more than two teams, and how each of them finished."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from coven_rl import envs
from coven_rl.train.scenarios import first_seats, team_numbers
from coven_rl.train.scores import GameResult, Reals, finish_of, points_for
from coven_rl.train.studies.entrants import Entrant
from coven_rl.train.studies.matchups import Matchup, Seating, duel, teams_of
from coven_rl.train.studies.played import Played


def line_ups(entrants: int, teams: int) -> Iterator[list[int]]:
    """As many as there are ordered pairs: every entrant has every team equally often.

    Each counts round the entrants in strides of one length, and passes over those already seated
    until all are. With a prime number, every pair has every two teams equally often too.
    """
    for stride in range(1, entrants):
        offsets = [0]
        while len(offsets) < teams:
            seated = offsets[len(offsets) // entrants * entrants :]
            onward = ((offsets[-1] + stride + skip) % entrants for skip in range(entrants))
            offsets.append(next(each for each in onward if each not in seated))
        for first in range(entrants):
            yield [(first + offset) % entrants for offset in offsets]


def rotation(game: envs.Game, entrants: Sequence[Entrant]) -> list[Matchup]:
    """Of two agents, each takes each team alone, as in a match."""
    if len(entrants) == 2:
        return [duel(game, *entrants)]
    numbers = line_ups(len(entrants), len(teams_of(game)))
    tables = ([entrants[at] for at in each] for each in numbers)
    return [Matchup(tuple(e.name for e in each), [Seating(game, each, [0])]) for each in tables]


def names_by_seat(seating: Seating) -> list[str]:
    return [seating.entrants[team].name for team in team_numbers(seating.game)]


def fewest_meetings(matchups: Sequence[Matchup]) -> int:
    """The games of one scenario that hold both of a pair, for the pair that has fewest."""
    tables = (set(names_by_seat(seating)) for each in matchups for seating in each.seatings)
    pairs = (frozenset(pair) for names in tables for pair in itertools.combinations(names, 2))
    return min(Counter(pairs).values())


def each_table(played: Sequence[Played]) -> Iterator[tuple[Seating, Reals]]:
    """With its outcomes: a row for each scenario, and a column for each seat."""
    for each in played:
        for at, seating in enumerate(each.matchup.seatings):
            yield seating, np.array([games[at]["outcome"] for games in each.games])


def meetings(played: Sequence[Played]) -> dict[tuple[str, str], Reals]:
    """An agent's points against another: a row for each scenario, and a column for each game."""
    columns, points = defaultdict(list), np.vectorize(points_for)
    for seating, outcomes in each_table(played):
        names = np.array(names_by_seat(seating))
        for ours, theirs in itertools.permutations(set(names.tolist()), 2):
            leads = outcomes[:, names == ours, None] - outcomes[:, None, names == theirs]
            columns[ours, theirs].append(points(leads).mean(axis=(1, 2)))
    return {pair: np.column_stack(each) for pair, each in columns.items()}


def finishes(played: Sequence[Played]) -> dict[str, list[GameResult]]:
    """Each agent's shares of first place, once for every team that it had."""
    results = defaultdict(list)
    for seating, outcomes in each_table(played):
        for entrant, seat in zip(seating.entrants, first_seats(seating.game).tolist(), strict=True):
            for scenario, outcome in enumerate(outcomes.tolist()):
                _, first, place = finish_of(outcome, seating.game.teams, seat)
                results[entrant.name].append(GameResult(scenario, seat, "", first, place=place))
    return results
