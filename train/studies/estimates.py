"""Means with their intervals, and resampling scenarios."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from coven_rl.envs.core.seeds import derive
from coven_rl.train.scores import CONFIDENCE, Reals

RESAMPLES = 1000
PRIOR = 0.5  # scenarios won, and as many lost, before any is played: Jeffreys' prior
TAILS = ((1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2)


class Estimate(NamedTuple):
    """One sample gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None

    def named(self, name: str) -> dict[str, Any]:
        return {name: self.value, "low": self.low, "high": self.high}

    def within(self, least: float, most: float) -> "Estimate":
        if self.low is None or self.high is None:
            return self
        return Estimate(self.value, max(self.low, float(least)), min(self.high, float(most)))


def mean_of(samples: Reals) -> Estimate:
    """With Student's interval. For a paired comparison, the samples are the differences."""
    if len(samples) < 2:
        return Estimate(float(samples.mean()))
    return around(samples.mean(), samples.var(ddof=1) / len(samples), len(samples) - 1)


def lead_of(differences: Reals) -> Estimate:
    """In paired games. The interval counts one more each way: a clean sweep is no certainty."""
    tempered = mean_of(np.append(differences, (1, -1))).within(-1, 1)
    return tempered._replace(value=float(differences.mean()))


def difference_of(these: Reals, those: Reals) -> Estimate:
    """Of two independent means, with Welch's interval."""
    difference, counts = these.mean() - those.mean(), np.array([len(these), len(those)])
    if counts.min() < 2:
        return Estimate(float(difference))
    variances = np.array([these.var(ddof=1), those.var(ddof=1)]) / counts
    spread = (variances**2 / (counts - 1)).sum()
    return around(difference, variances.sum(), variances.sum() ** 2 / spread if spread else 1)


def around(value: float, variance: float, freedom: float) -> Estimate:
    radius = stdtrit(freedom, TAILS[1]) * np.sqrt(variance)
    return Estimate(float(value), float(value - radius), float(value + radius))


def tempered_means(points: Reals) -> Reals:
    """Of each column, with a little more won and lost: a clean sweep is no certainty."""
    return np.asarray((points.sum(axis=0) + PRIOR) / (len(points) + 2 * PRIOR))


def resampled_means(points: Reals, seed: int, resamples: int = RESAMPLES) -> Reals:
    """`tempered_means` under Rubin's Bayesian bootstrap, which weights each scenario at random.

    A scenario is a row, and has one weight for all its columns, since they share its luck.
    """
    rng = np.random.default_rng(derive(seed, "bootstrap"))
    won, lost = rng.standard_gamma(PRIOR, (2, resamples, points.shape[1]))
    for resample in range(resamples):
        weights = rng.standard_exponential(len(points))
        won[resample] += (weighted := weights @ points)
        lost[resample] += weights.sum() - weighted
    return np.asarray(won / (won + lost))


def with_percentiles(values: Reals, resampled: Reals) -> list[Estimate]:
    lows, highs = np.quantile(resampled, TAILS, axis=0)
    bounds = values, np.minimum(lows, values), np.maximum(highs, values)
    return [Estimate(*each) for each in np.column_stack(bounds).tolist()]
