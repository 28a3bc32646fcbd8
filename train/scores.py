"""Scores and their intervals."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from coven_rl.envs.core.game import DUEL

Reals = NDArray[np.float64]
CONFIDENCE = 0.95
DRAW = 0.5  # its points


class GameResult(NamedTuple):
    """One game, for the agent under test."""

    scenario: int
    seat: int
    mission: str
    points: float  # 1 for a win, a half for a draw
    list_kind: str = ""
    place: float = 0.0  # with more than two teams, when `points` are its share of first place
    truncated: bool = False


Key = Callable[[GameResult], str]


@dataclass(frozen=True)
class Score:
    score: float
    low: float
    high: float
    games: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class PlacedScore(Score):
    """Among more than two teams. The score is the share of first places; a draw is a shared one."""

    place: float  # the mean


class Finish(NamedTuple):
    """How one team ended a game. With two teams, `points` and `first` are the same."""

    points: float  # a win, a draw or a loss against each rival, averaged
    first: float  # its share of first place
    place: float  # from 1; those that tie have the mean of their places


def is_cooperative(teams: Sequence[int]) -> bool:
    return len(set(teams)) == 1


def side_name(teams: Sequence[int], seat: int) -> str:
    """A seat stands for its team, if it has team-mates."""
    return f"team_{teams[seat]}" if teams.count(teams[seat]) > 1 else f"player_{seat}"


def finish_of(outcome: Sequence[float], teams: Sequence[int], seat: int) -> Finish:
    by_team = dict(zip(teams, outcome, strict=True))
    own = by_team.pop(teams[seat])
    if len(by_team) < DUEL:
        points = points_for(outcome[seat])
        return Finish(points, points, DUEL - points)
    each = [points_for(own - other) for other in by_team.values()]
    first = 0.0 if min(each) < DRAW else 1 / (1 + each.count(DRAW))
    return Finish(sum(each) / len(each), first, 1 + len(each) - sum(each))


def even_score(teams: Sequence[int]) -> float:
    """What a match gives an agent that is as good as its opponents."""
    return 1 / max(len(set(teams)), DUEL)


def points_for(outcome: float) -> float:
    return 1.0 if outcome > 0 else 0.0 if outcome < 0 else DRAW


def score_of(results: Sequence[GameResult]) -> Score:
    points = [result.points for result in results]
    mean = sum(points) / len(points)
    if results[0].place:
        wins, losses = points.count(1), points.count(0)
        counts = len(points), wins, len(points) - wins - losses, losses
        place = sum(result.place for result in results) / len(results)
        return PlacedScore(mean, *interval(results, mean), *counts, place)
    wins, losses = sum(each > DRAW for each in points), sum(each < DRAW for each in points)
    return Score(mean, *interval(results, mean), len(points), wins, points.count(DRAW), losses)


def truncated_share(results: Sequence[GameResult]) -> float:
    return sum(result.truncated for result in results) / len(results)


def grouped(results: Iterable[GameResult], key: Key) -> dict[str, list[GameResult]]:
    """Games whose key is blank are left out."""
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return {name: groups[name] for name in sorted(filter(None, groups))}


def scores_by(results: Iterable[GameResult], key: Key) -> dict[str, Score]:
    return {name: score_of(group) for name, group in grouped(results, key).items()}


def interval(results: Sequence[GameResult], mean: float) -> tuple[float, float]:
    """Wilson's interval, for as many independent games as the scenarios' spread is worth.

    The games of one scenario are not independent, so the spread is taken between scenarios.
    """
    excess: dict[int, float] = defaultdict(float)
    for result in results:
        excess[result.scenario] += result.points - mean
    scenarios = len(excess)
    if scenarios < 2:
        return 0.0, 1.0
    variance = sum(each**2 for each in excess.values()) / len(results) ** 2
    variance *= scenarios / (scenarios - 1)
    worth = mean * (1 - mean) / variance if variance else scenarios
    spread = float(stdtrit(scenarios - 1, (1 + CONFIDENCE) / 2)) ** 2 / worth
    centre = (mean + spread / 2) / (1 + spread)
    radius = math.sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return max(min(centre - radius, mean), 0.0), min(max(centre + radius, mean), 1.0)
