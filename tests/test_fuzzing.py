"""Damaged input of every kind is refused with a message, or can be played on.

`COVEN_RL_FUZZ=100` tries a hundred times as many cases. Add `NUMBA_BOUNDSCHECK=1` to that.
"""

import os

import fuzzing
import fuzzing_training
import pytest
from every_game import NAMES
from samples import FORMATS

SCALE = int(os.environ.get("COVEN_RL_FUZZ", "1"))
CASES = 16 * SCALE

pytestmark = pytest.mark.filterwarnings("ignore:.*too few lists", "ignore:.*other rules")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def assert_tries_both(tally):
    """Or the changes are too wild, or too tame, to find anything."""
    assert tally["accepted"]
    assert tally["refused"]


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("kind", fuzzing.OF_EACH_GAME, ids=lambda kind: kind.__name__)
def test_a_games_input(kind, game):
    assert_tries_both(fuzzing.fuzz(kind(game), CASES))


@pytest.mark.parametrize("file", ["run/policy.safetensors", "stock.safetensors"])
def test_weights(file):
    target = fuzzing_training.weights(FORMATS / file)
    assert_tries_both(fuzzing.fuzz(target, 4 * CASES))


@pytest.mark.parametrize("game", ["coven", "unseen_coop"])
def test_run_settings(game):
    assert_tries_both(fuzzing.fuzz(fuzzing_training.settings(game), CASES))


def test_experiments():
    assert_tries_both(fuzzing.fuzz(fuzzing_training.experiments(), CASES))
