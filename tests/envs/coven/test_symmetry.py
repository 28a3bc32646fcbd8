"""One policy plays either seat from any edge, so neither may show in what it sees."""

import copy

import pytest
from random_play import advance, differences, sampled, started

from coven_rl import envs

SIDE, MODELS_A_SIDE = 24, 10
EVERY = 12
CLOCKWISE = ["south", "west", "north", "east"]
VALUE_IS_A_MODEL = ("place_model", "weapon", "open_hand")
MISSIONS = [("corpses", "dark ritual"), ("heretech relic", "corpses"), ("dark ritual",) * 2]


def other_seat(seat):
    return None if seat is None else 1 - seat


def other_model(index):
    return None if index is None else (index + MODELS_A_SIDE) % (2 * MODELS_A_SIDE)


def with_seats_swapped(snapshot):
    swapped = copy.deepcopy(snapshot)
    swapped["sides"].reverse()
    for name in ("first_to_place", "initiative", "first_finished"):
        swapped[name] = other_seat(swapped[name])
    swapped["orator"] = other_model(swapped["orator"])
    for model in swapped["models"]:
        model["index"] = other_model(model["index"])
    if relic := swapped["relic"]:
        relic["carrier"] = other_model(relic["carrier"])
    for task in swapped["agenda"]:
        task.update(player=other_seat(task["player"]), model=other_model(task["model"]))
        if task["step"] in VALUE_IS_A_MODEL:
            task["value"] = other_model(task["value"])
    return swapped


def turned_clockwise(snapshot):
    def turn(point, side=SIDE - 1):
        return point and [side - point[1], point[0]]

    turned = copy.deepcopy(snapshot)
    columns = zip(*reversed(snapshot["map"]["terrain"]), strict=True)
    turned["map"]["terrain"] = ["".join(column) for column in columns]
    turned["corpses"] = [turn(cell) for cell in turned["corpses"]]
    turned["sacrifices"] = [snapshot["sacrifices"][quarter] for quarter in (2, 0, 3, 1)]
    for side in turned["sides"]:
        side["edge"] = CLOCKWISE[(CLOCKWISE.index(side["edge"]) + 1) % 4]
    for model in turned["models"]:
        model["cell"] = turn(model["cell"])
    if relic := turned["relic"]:
        relic["spot"] = turn(relic["spot"], SIDE)
    for task in turned["agenda"]:
        if task["step"] == "arrive":
            x, y = turn(divmod(task["value"], SIDE)[::-1])
            task["value"] = y * SIDE + x
    return turned


def some_snapshots(env, seed):
    for action, snapshot, marked in sampled(env, seed, EVERY):
        if marked:
            yield snapshot
        env.step(action)


@pytest.mark.parametrize(("seed", "missions"), list(enumerate(MISSIONS)))
def test_swapping_the_seats_swaps_the_observations(seed, missions):
    env, twin = started(seed, missions=missions), envs.make("coven")
    for snapshot in some_snapshots(env, seed):
        twin.restore(with_seats_swapped(snapshot), seed=0)
        assert not differences(env, "player_0", twin, "player_1"), env.prompt()
        assert not differences(env, "player_1", twin, "player_0"), env.prompt()


@pytest.mark.parametrize(("seed", "missions"), list(enumerate(MISSIONS)))
def test_a_quarter_or_half_turn_of_the_table_changes_no_observation(seed, missions):
    env, twin = started(seed, missions=missions), envs.make("coven")
    advance(env, 1, seed)  # until an edge is chosen, there is no side to see the table from
    for snapshot in some_snapshots(env, seed):
        quarter = turned_clockwise(snapshot)
        for turned in (quarter, turned_clockwise(quarter)):
            twin.restore(turned, seed=0)
            for agent in env.agents:
                assert not differences(env, agent, twin, agent), env.prompt()
