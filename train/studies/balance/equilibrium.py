"""The mix of lists that no list among them can beat."""

import itertools

import numpy as np
from scipy.optimize import linprog

from coven_rl.train.scores import DRAW, Reals
from coven_rl.train.studies.estimates import Estimate, resampled_means, with_percentiles

RESAMPLES = 400  # each is a linear programme


def shares_of(points: Reals, lists: int, seed: int) -> list[Estimate]:
    """`points` has a row for each scenario, and a column for each pair of lists."""
    resampled = [mix_for(scores, lists) for scores in resampled_means(points, seed, RESAMPLES)]
    return with_percentiles(mix_for(points.mean(axis=0), lists), np.array(resampled))


def mix_for(scores: Reals, lists: int) -> Reals:
    """Both sides choose from the same lists, so the game is fair: no list may lead the mix."""
    leads = np.zeros((lists, lists))
    for (first, second), score in zip(itertools.combinations(range(lists), 2), scores, strict=True):
        leads[first, second], leads[second, first] = score - DRAW, DRAW - score
    zeros, ones = np.zeros(lists), np.ones((1, lists))
    mix = linprog(zeros, A_ub=leads, b_ub=zeros, A_eq=ones, b_eq=[1]).x
    return np.asarray(mix.clip(0) + 0.0)
