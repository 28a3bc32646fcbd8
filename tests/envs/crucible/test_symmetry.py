"""One policy plays either seat from either edge, so neither may show in what it sees."""

import copy

import pytest
from crucible_play import CLOSE_QUARTERS, by_kind, checked_battle
from crucible_positions import HEIGHT, WIDTH
from random_play import differences

from coven_rl import envs

UNITS_A_SIDE = 6
EVERY = 8
OPPOSITE = {"south": "north", "north": "south"}


def other_unit(index):
    return None if index is None else (index + UNITS_A_SIDE) % (2 * UNITS_A_SIDE)


def with_seats_swapped(snapshot):
    swapped = copy.deepcopy(snapshot)
    swapped["sides"].reverse()
    swapped["recipe"]["lists"].reverse()
    if (last := swapped["last_to_activate"]) is not None:
        swapped["last_to_activate"] = 1 - last
    for part in filter(None, (swapped["activation"], swapped["attack"], *swapped["agenda"])):
        part.update({name: other_unit(part[name]) for name in ("unit", "target") if name in part})
    for task in swapped["agenda"]:
        task["player"] = 1 - task["player"]
    return swapped


def turned_round(snapshot):
    def turn(cells):
        return [[WIDTH - 1 - x, HEIGHT - 1 - y] for x, y in cells]

    turned = copy.deepcopy(snapshot)
    rows = turned["recipe"]["map"]["terrain"]
    rows[:] = [row[::-1] for row in reversed(rows)]
    turned["objectives"] = turn(turned["objectives"])
    for side in turned["sides"]:
        side["edge"] = OPPOSITE[side["edge"]]
        for unit in side["units"]:
            unit["cells"] = turn(unit["cells"])
    return turned


def some_snapshots(env, seed):
    met = set()
    for number, snapshot in enumerate(checked_battle(env, seed, by_kind)):
        step = snapshot["agenda"][0]["step"]
        if step not in met or number % EVERY == 0:
            yield step, snapshot
        met.add(step)


def pair():
    return (
        envs.make("crucible", lists=["red choir", "veilborn"], rules=CLOSE_QUARTERS) for _ in "ab"
    )


@pytest.mark.parametrize("seed", range(2))
def test_swapping_the_seats_swaps_the_observations(seed):
    env, twin = pair()
    for _, snapshot in some_snapshots(env, seed):
        twin.restore(with_seats_swapped(snapshot), seed=0)
        assert not differences(env, "player_0", twin, "player_1"), env.prompt()
        assert not differences(env, "player_1", twin, "player_0"), env.prompt()


@pytest.mark.parametrize("seed", range(2))
def test_a_half_turn_of_the_table_changes_no_observation(seed):
    env, twin = pair()
    for step, snapshot in some_snapshots(env, seed):
        if step not in ("objective", "edge"):  # until then, there is no side to see the table from
            twin.restore(turned_round(snapshot), seed=0)
            for agent in env.agents:
                assert not differences(env, agent, twin, agent), env.prompt()


def test_an_action_does_the_same_from_either_seat():
    env, twin = pair()
    for step, snapshot in some_snapshots(env, 2):
        if step == "action":
            actions, ends = env.position().legal_actions(), []
            for start in (snapshot, with_seats_swapped(snapshot)):
                twin.restore(start, seed=0)
                twin.step(actions[len(actions) // 3])
                sides = twin.snapshot()["sides"]
                ends.append([[unit["cells"] for unit in side["units"]] for side in sides])
            assert ends[0] == ends[1][::-1], env.prompt()
