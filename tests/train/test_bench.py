"""What `coven bench` counts and compares. How quick anything is, is not for tests."""

import json
import sys

import pytest

from coven_rl import envs
from coven_rl.train.bench import ours, peers, timing

BRIEF = "--game", "coven", "--seconds", 0, "--rounds", 1, "--size", 8


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:the budget ended")
def test_every_figure_is_set_against_its_peer(coven):
    results = json.loads(coven("bench", *BRIEF, "--training", 0.1, "--json")[1])
    game = results["games"]["coven"]
    rates = game["steps_per_second"] | results["peers"]
    assert results["missing_peers"] == []
    assert {peers.GO, peers.PGX} < set(results["peers"])
    assert min(rates.values()) > 0
    assert game["ratios"] == {
        name: {other: rates[name] / rates[other] for other in others}
        for name, others in timing.COMPARED_WITH.items()
    }


def test_a_peer_that_is_not_installed_is_named(coven, monkeypatch):
    for module in ("pyspiel", "jax"):
        monkeypatch.setitem(sys.modules, module, None)
    status, output, _ = coven("bench", *BRIEF, "--training", 0)
    assert status == 0
    assert f"x {peers.CONNECT_FOUR}" in output
    assert f"Left out: {peers.BACKGAMMON};" in output
    assert "pip install open_spiel" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", 3], "name the --game"),
        (["--game", "coven", "--game", "crucible", "--table", "random"], "times one game"),
    ],
)
def test_options_that_do_not_go_together_are_refused(coven, arguments, message):
    status, _, errors = coven("bench", *arguments)
    assert (status, message in errors) == (2, True)


def test_a_playout_counts_decisions_as_the_aec_loop_does():
    game = envs.make("coven").game
    playouts, games = ours.playout_steps(game, 0), ours.aec_steps(envs.make(game), 0)
    counted, stepped = (sum(next(each) for _ in range(64)) for each in (playouts, games))
    assert counted == pytest.approx(stepped, rel=0.06)
