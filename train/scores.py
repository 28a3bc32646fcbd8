"""Scores and their intervals."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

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


@dataclass(frozen=True)
class Score:
    score: float
    low: float
    high: float
    games: int
    wins: int
    draws: int
    losses: int


def points_for(outcome: float) -> float:
    return 1.0 if outcome > 0 else 0.0 if outcome < 0 else DRAW


def score_of(results: Sequence[GameResult]) -> Score:
    points = [result.points for result in results]
    mean = sum(points) / len(points)
    wins, losses = sum(each > DRAW for each in points), sum(each < DRAW for each in points)
    return Score(mean, *interval(results, mean), len(points), wins, points.count(DRAW), losses)


def scores_by(results: Iterable[GameResult], key: Callable[[GameResult], str]) -> dict[str, Score]:
    """Games whose key is blank are left out."""
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return {name: score_of(groups[name]) for name in sorted(filter(None, groups))}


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
