"""Stopping as soon as one of two agents is clearly better, without fooling oneself.

For each score that might be the truth, gamblers bet at fair odds that it is too low or too high.
If it is the truth, their joint wealth reaches 20 in at most one study in 20, however long they
are watched (Ville's inequality). So a score is ruled out once they get there.
"""

import math

import numpy as np
from scipy.special import logsumexp

from coven_rl.envs.core.bank import Flags
from coven_rl.train.scores import CONFIDENCE, DRAW, Reals
from coven_rl.train.studies.estimates import Estimate

STAKES = 0.9 / 2.0 ** np.arange(6)  # the share of its wealth that each gambler risks
SCORES = np.arange(1, 1000) / 1000
RICH = -math.log(1 - CONFIDENCE)


def is_ruled_out(scores: Reals, points: Reals) -> Flags:
    """`points` are each scenario's mean, from 0 to 1."""
    seen, counts = np.unique(points, return_counts=True)
    truth = scores[:, None, None]
    bets = np.concatenate([STAKES[:, None] / truth, -STAKES[:, None] / (1 - truth)], axis=1)
    wealth = np.log1p(bets * (seen - truth)) @ counts
    return np.asarray(logsumexp(wealth, axis=1) - math.log(bets.shape[1]) >= RICH)


def is_decided(points: Reals) -> bool:
    return bool(is_ruled_out(np.array([DRAW]), points)[0])


def anytime_estimate(points: Reals) -> Estimate:
    """Its interval holds whenever the games were stopped, and is wider than the usual one."""
    mean, out = float(points.mean()), SCORES[is_ruled_out(SCORES, points)]
    return Estimate(
        mean, float(out[out < mean].max(initial=0)), float(out[out > mean].min(initial=1))
    )
