"""Scores and their intervals."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scipy.special import stdtrit

CONFIDENCE = 0.95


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
    return 1.0 if outcome > 0 else 0.0 if outcome < 0 else 0.5


def score_of(results: Sequence[GameResult]) -> Score:
    points = [result.points for result in results]
    mean = sum(points) / len(points)
    counts = points.count(1.0), points.count(0.5), points.count(0.0)
    return Score(mean, *interval(results, mean), len(points), *counts)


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
