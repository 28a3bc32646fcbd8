"""Bradley-Terry ratings, on the Elo scale, from paired scenarios."""

import itertools
import math

import numpy as np
from scipy.special import expit

from coven_rl.train.scores import Reals
from coven_rl.train.studies.estimates import (
    RESAMPLES,
    resampled_means,
    tempered_means,
)

ELO = 400 / math.log(10)  # to a unit of log odds
MOST_STEPS, LONGEST_STEP, SETTLED = 200, 1.0, 1e-9


def ratings_of(points: Reals, players: int, seed: int, resamples: int = RESAMPLES) -> Reals:
    """A row of ratings that average zero, and then such a row for each resample.

    `points` has a row for each scenario, and a column for each of `itertools.combinations`' pairs.
    """
    scores = np.vstack([tempered_means(points), resampled_means(points, seed, resamples)])
    return ELO * strengths(scores, players)


def strengths(scores: Reals, players: int) -> Reals:
    """The likeliest for each row of scores, by Newton's method on all the rows at once."""
    first, second = np.array(list(itertools.combinations(range(players), 2))).T
    leads = np.eye(players)[first] - np.eye(players)[second]
    fitted = np.zeros((len(scores), players))
    for _ in range(MOST_STEPS):
        expected = expit(fitted @ leads.T)
        curvature = np.ones((len(scores), players, players))  # the ones hold the mean at zero
        for at, (a, b) in enumerate(zip(first, second, strict=True)):
            variance = expected[:, at] * (1 - expected[:, at])
            curvature[:, [a, b], [a, b]] += variance[:, None]
            curvature[:, [a, b], [b, a]] -= variance[:, None]
        step = np.linalg.solve(curvature, ((scores - expected) @ leads)[..., None])[..., 0]
        length = np.abs(step).max(axis=1, keepdims=True)
        fitted += step * LONGEST_STEP / np.maximum(length, LONGEST_STEP)
        if length.max() < SETTLED:
            break
    return fitted
