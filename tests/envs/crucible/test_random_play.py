"""Whole battles, with The Crucible's invariants at every step."""

import copy

import pytest
from crucible_play import CLOSE_QUARTERS, by_kind, checked_battle, scripted, uniformly
from crucible_positions import Field, Squad
from random_play import check_decision, check_restores, in_another_process

from coven_rl import envs
from coven_rl.envs.crucible.state import DECISIONS, Step

EVERY_DECISION = {step.name.lower() for step in Step if step < DECISIONS} - {"fight"}
SAMPLES = ["red choir", "veilborn"]
CROWDED = {"deployment_depth": 2, "objective_spacing": 40, "coherency": 1, "points": 1200}


def steps_of(env, seed, policy):
    return {each["agenda"][0]["step"] for each in checked_battle(env, seed, policy)}


def choosing_whom_to_heal():
    """Random play seldom comes to it."""
    marshal = Squad("marshal", (20, 20))
    allies = [Squad("cannoneer", (x, 20), damage=3) for x in (18, 22)]
    field = Field([marshal, *allies], [Squad("nesheph", (0, 0))], momentum=(3, 0))
    field.activate(marshal)
    field.choose("Death Ground", [8, 8, 1, 1])
    return field.env


def test_every_kind_of_decision_keeps_the_invariants_and_can_be_restored():
    rules = CLOSE_QUARTERS | {"crit": 5, "death_ground_lead": 1, "death_ground_range": 40}
    rules |= {
        "surge_range": 40,
        "crit_damage": 0,
        "models.Haruspex.ct": 15,
        "models.Nesheph.ct": 15,
    }
    env, reached = envs.make("crucible", lists=SAMPLES, rules=rules), {"heal"}
    twin, healing = copy.deepcopy(env), choosing_whom_to_heal()
    check_decision(healing, thoroughly=True)
    check_restores(twin, healing, healing.snapshot())
    for seed in range(12):
        for snapshot in checked_battle(env, seed, by_kind):
            if not snapshot["done"] and (step := snapshot["agenda"][0]["step"]) not in reached:
                check_decision(env, thoroughly=True)
                check_restores(twin, env, snapshot)
                reached.add(step)
        if reached == EVERY_DECISION:
            break
    assert reached == EVERY_DECISION


@pytest.mark.parametrize("policy", ["uniformly", "greedy", "tactician"])
def test_the_invariants_hold_under_the_printed_rules(policy):
    env = envs.make("crucible")
    chooser = uniformly if policy == "uniformly" else scripted(policy, "crucible")
    for seed in range(2):
        steps_of(env, seed, chooser)
        assert policy == "uniformly" or any(env.counters()["slain"])


@pytest.mark.parametrize(
    "rules",
    [
        CLOSE_QUARTERS | {"actions": 1},
        CLOSE_QUARTERS | {"repeat_attacks": False, "actions": 4, "melee_range": 4},
        CLOSE_QUARTERS | {"objectives": 0, "reroll_cost": 0, "ability_cost": 0},
        CROWDED,
    ],
    ids=["one action", "no repeats", "all free", "crowded"],
)
def test_the_invariants_hold_under_house_rules(rules):
    assert "action" in steps_of(envs.make("crucible", rules=rules, setup="auto"), 0, by_kind)


def test_the_rules_run_as_plain_python():
    code = f"""
import warnings
from crucible_play import by_kind, checked_battle
from coven_rl import envs

warnings.simplefilter("error", RuntimeWarning)  # an integer that wraps
rules = {CLOSE_QUARTERS} | dict(rounds=2)
env = envs.make("crucible", lists={SAMPLES}, rules=rules, setup="auto", shaping=1)
for number, _ in enumerate(checked_battle(env, 0, by_kind)):
    if number % 10 == 0:
        env.observe(env.agent_selection)
print(sum(env.counters()["damage"]))
"""
    assert int(in_another_process(code, NUMBA_DISABLE_JIT="1")) > 0
