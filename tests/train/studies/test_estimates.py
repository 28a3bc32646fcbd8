import itertools

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from coven_rl.train.studies import sequential
from coven_rl.train.studies.balance.equilibrium import mix_for
from coven_rl.train.studies.estimates import difference_of, mean_of, with_percentiles
from coven_rl.train.studies.ratings import ELO, ratings_of, strengths

TRUTH = np.array([-0.9, -0.1, 0.2, 0.8])
LEADS = np.array([a - b for a, b in itertools.combinations(TRUTH, 2)])


def paired_points(rng, scenarios, shared):
    """Some games take their scenario's lot, which favours one seat or the first-named agent."""
    lots = rng.random((scenarios, len(LEADS), 2))
    common = rng.random((scenarios, 1, 1))
    common = np.concatenate([common, 1 - common if shared == "seat" else common], axis=2)
    lots = np.where(rng.random(lots.shape) < (0.8 if shared else 0), common, lots)
    return (lots < expit(LEADS)[:, None]).mean(axis=2)


@pytest.mark.parametrize("shared", [None, "seat", "agent"])
def test_rating_intervals_cover_known_strengths_92_to_98_times_in_100(shared):
    rng, covered = np.random.default_rng(0), []
    for trial in range(300):
        fitted = ratings_of(paired_points(rng, 100, shared), len(TRUTH), trial, resamples=400)
        ratings = with_percentiles(fitted[0], fitted[1:])
        covered += [r.low <= ELO * truth <= r.high for r, truth in zip(ratings, TRUTH, strict=True)]
    assert 0.92 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize("scenarios", [1, 5, 20])
def test_a_few_games_seldom_part_equals(scenarios):
    rng, covered = np.random.default_rng(0), []
    for trial in range(300):
        fitted = ratings_of(rng.binomial(2, 0.5, (scenarios, 1)) / 2, 2, trial, resamples=400)
        first = with_percentiles(fitted[0], fitted[1:])[0]
        covered.append(first.low <= 0 <= first.high)
    assert np.mean(covered) >= 0.92


def test_exact_scores_give_back_their_strengths():
    assert strengths(expit(LEADS)[None], len(TRUTH))[0] == pytest.approx(TRUTH)
    assert ELO * np.diff(strengths(np.array([[1 / 11]]), 2)) == pytest.approx(400)


def test_clean_sweeps_give_finite_ratings_that_are_in_doubt():
    fitted = ratings_of(np.ones((50, 10)), 5, seed=0)
    assert np.isfinite(fitted).all()
    assert (np.diff(fitted[0]) < 0).all()
    best = with_percentiles(fitted[0], fitted[1:])[0]
    assert best.high - best.low > 400


def test_means_and_differences_agree_with_scipy():
    these, those = np.array([0.5, 0.62, 0.58]), np.array([0.4, 0.41, 0.47, 0.33])
    assert mean_of(these)[1:] == pytest.approx(stats.ttest_1samp(these, 0).confidence_interval())
    welch = stats.ttest_ind(these, those, equal_var=False).confidence_interval()
    assert difference_of(these, those)[1:] == pytest.approx(welch)
    assert mean_of(these[:1]) == (0.5, None, None)


@pytest.mark.parametrize(("truth", "least", "most"), [(0.5, 0, 0.05), (0.56, 0.95, 1)])
def test_watching_seldom_parts_equals_and_soon_parts_others(truth, least, most):
    rng, stopped = np.random.default_rng(0), []
    for _ in range(200):
        points = rng.binomial(2, truth, 2048) / 2
        stopped.append(any(sequential.is_decided(points[:n]) for n in range(64, 2049, 64)))
    assert least <= np.mean(stopped) <= most


def test_the_anytime_interval_is_wider_than_the_usual_one():
    points = np.random.default_rng(0).binomial(2, 0.6, 500) / 2
    anytime, usual = sequential.anytime_estimate(points), mean_of(points)
    assert 0.5 < anytime.low < usual.low < usual.high < anytime.high < 0.7


def test_the_mix_of_an_uneven_rock_paper_scissors():
    # Rock loses to paper by 0.1 and beats scissors by 0.2; paper loses to scissors by 0.3.
    assert mix_for(np.array([0.4, 0.7, 0.2]), 3) == pytest.approx([3 / 6, 2 / 6, 1 / 6])
    assert mix_for(np.array([0.4, 0.7, 0.6]), 3) == pytest.approx([0, 1, 0])
