"""Whole random battles, with Coven's invariants at every step."""

import pytest
from random_play import checked_game, in_another_process, random_actions
from soak import settings, soak

from coven_rl import envs
from coven_rl.envs.core.compiled import Loops
from coven_rl.envs.coven.game import Coven
from coven_rl.envs.coven.state import DECISIONS, Step

EVERY_DECISION = {step.name.lower() for step in Step if step < DECISIONS}
SWITCHES = {
    "leader_boosts_himself": False,
    "leader_boosts_every_roll": True,
    "repeat_attacks": "once",
    "summons_act_at_once": False,
    "summons_obey_list_limits": True,
    "orders_resolve_when_chosen": True,
    "only_owner_scores_mission": True,
}
CROWDED = {"most_models": 6, "deployment_depth": 11, "move": 2, "turns": 6, "most_attacks": 2}
CLOSE_QUARTERS = {"deployment_depth": 11, "melee_range": 8, "interact_range": 8, "crit": 4}
WIDE_STEALING = {"missions.Heretech Relic.range": 8}
TRICKSTERS = {
    "demagogue: brace + subspace oubliette; acolyte: brace; gunner; gunner; heretic": 1,
    "demagogue: open hand + archaic pistol + cursed tome; gunner; gunner; heretic; heretic": 1,
    "demagogue: brace + cyber-familiar; acolyte: brace; gunner; gunner; heretic": 1,
}


def decisions_in(env, seed):
    """The kinds of decision in a random game, by the flags that begin an observation."""
    env.reset(seed=seed)
    flagged = set()
    for action in random_actions(env, seed):
        flagged.add(Step(env.state()[:DECISIONS].argmax()).name.lower())
        env.step(action)
    return flagged


def test_random_play_keeps_the_invariants_and_reaches_every_kind_of_decision():
    eventful = envs.make(
        "coven",
        lists=TRICKSTERS,
        missions=["heretech relic", "corpses"],
        rules=CLOSE_QUARTERS | WIDE_STEALING,
    )
    reached = checked_game(envs.make("coven"), 0, restore_every=1)
    for seed in range(60):
        if reached < EVERY_DECISION and decisions_in(eventful, seed) - reached:
            reached |= checked_game(eventful, seed)
    assert reached == EVERY_DECISION


@pytest.mark.parametrize(
    "rules",
    [SWITCHES, SWITCHES | CLOSE_QUARTERS | {"repeat_attacks": "each attack"}, CROWDED],
    ids=["switches", "close quarters", "crowded"],
)
def test_the_invariants_hold_under_house_rules(rules):
    env = envs.make("coven", lists=[TRICKSTERS, "summoners"], rules=rules, setup="auto")
    reached = checked_game(env, 0)
    assert "target" in reached
    assert not reached & {"edge", "deploy", "place_model", "place_corpse"}


@pytest.mark.slow
def test_no_kernel_reads_out_of_bounds_on_an_oblong_board():
    code = f"""
from random_play import checked_game
from coven_rl import envs

board, games = dict(board_width=16, board_height=20), 0
for rules in (board, board | {SWITCHES | CLOSE_QUARTERS} | dict(deployment_depth=7)):
    checked_game(envs.make("coven", rules=rules), 0)
    batch = envs.make_batch("coven", size=67, seed=0, threads=2, rules=rules, shaping=1)
    batch.reset()
    for _ in range(1000):
        games += batch.step(batch.random_actions()).done.sum()
print(games)
"""
    assert int(in_another_process(code, NUMBA_BOUNDSCHECK="1")) > 500


def test_a_short_soak_finds_nothing_amiss():
    counts = soak(96, watched=1, waves=24)
    assert (counts["games"], counts["settings"]) == (96, 24)


@pytest.mark.slow
def test_the_soak_reads_nothing_out_of_bounds():
    code = "from soak import soak; print(soak(3000)['settings'])"
    assert int(in_another_process(code, NUMBA_BOUNDSCHECK="1")) == len(settings())


@pytest.mark.filterwarnings("error::RuntimeWarning")  # an integer that wraps
def test_interpreted_rules_play_and_observe_as_compiled_ones_do(monkeypatch):
    compiled = soak(2, watched=1)
    plain = Loops(*(getattr(loop, "py_func", loop) for loop in Coven.loops))
    monkeypatch.setattr(Coven, "loops", plain)
    assert soak(2, watched=1) == compiled


def test_the_rules_run_as_plain_python():
    code = """
import warnings
from random_play import advance, started

warnings.simplefilter("error", RuntimeWarning)  # an integer that wraps
rules = dict(board_width=12, board_height=12, deployment_depth=3)
print(advance(started(0, rules=rules, setup="auto", shaping=1), 40).snapshot()["turn"])
"""
    assert int(in_another_process(code, NUMBA_DISABLE_JIT="1")) > 1
