"""The tactician in small positions, where the right choice is plain, and in whole games."""

import math

import numpy as np
import pytest

from coven_rl import envs
from coven_rl.agents.coven.greedy import Greedy
from coven_rl.agents.coven.tactician import Tactician

SIDE = 24
FIRST_ENEMY = 10
NORTH_WEST_ALTAR, NORTH_EAST_ALTAR = (5.5, 5.5), (17.5, 5.5)  # corners, in cell coordinates


def model(kind, cell, *items, injuries=0, ready=False):
    return {"type": kind, "cell": cell, "items": items, "injuries": injuries, "ready": ready}


def brute(cell, **state):
    return model("Acolyte", cell, "Brutal Weapon", **state)


def position(step, friends, enemies, mission="Corpses", turn=2, cover=(), order=None, **changes):
    """An open board, on which the first friend's side has a step to decide."""
    env = envs.make("coven", missions=mission)
    env.reset(seed=0)
    saved = env.snapshot()
    saved["map"]["terrain"] = [
        "".join("+" if (x, y) in cover else "." for x in range(SIDE)) for y in range(SIDE)
    ]
    saved["models"] = [
        each | {"index": first + unit, "unit": unit}
        for first, side in ((0, friends), (FIRST_ENEMY, enemies))
        for unit, each in enumerate(side)
    ]
    saved["sides"][0] |= {"edge": "south", "order": order}
    saved["sides"][1] |= {"edge": "north"}
    activation = [
        {"step": "move", "player": 0, "model": 0, "value": 6},
        {"step": "target", "player": 0, "model": 0},
        {"step": "interact", "player": 0, "model": 0},
    ]
    steps = {"move": activation, "target": activation[1:], "interact": activation[2:]}
    # The enemy's Order stops the game, so that the test can look at it before anyone is slain.
    rest = [{"step": "order", "player": 1}, {"step": "end_turn", "player": 0}]
    saved["agenda"] = steps.get(step, [{"step": step, "player": 0}]) + rest
    env.restore(saved | {"turn": turn, "initiative": 0, "first_finished": 0} | changes, seed=0)
    return env


def play(env, face=4):
    """The snapshot after the tactician's decisions, with every die showing one face."""
    agent = Tactician()
    agent.reset(seed=0)
    env.supply_dice([face] * 50)
    while env.agent_selection == "player_0":
        env.step(agent.act(env))
    return env.snapshot()


def find(saved, index):
    return next(each for each in saved["models"] if each["index"] == index)


def is_at(altar, saved, index):
    return math.dist(altar, find(saved, index)["cell"]) <= 2


def relic_on(carrier):
    return {"heretech": "Energy Cannon", "carrier": carrier, "claimed": True}


def test_wastes_no_attack_on_the_doomed():
    enemies = [brute((10, 9), injuries=3), brute((11, 10))]
    saved = play(position("target", [brute((10, 10))], enemies))
    assert find(saved, FIRST_ENEMY)["injuries"] == 3
    assert find(saved, FIRST_ENEMY + 1)["injuries"] > 0


def test_shoots_the_enemy_that_it_can_finish():
    enemies = [brute((8, 2)), brute((12, 2), injuries=2)]
    saved = play(position("target", [model("Gunner", (10, 20))], enemies))
    assert find(saved, FIRST_ENEMY)["injuries"] == 0


def test_smites_the_carrier_on_the_last_turn():
    enemies = [brute((8, 2), injuries=1), brute((12, 2), injuries=1)]
    relic = relic_on(FIRST_ENEMY + 1)
    env = position(
        "smite", [brute((10, 20))], enemies, "Heretech Relic", 4, (), "Smite", relic=relic
    )
    assert find(play(env), FIRST_ENEMY + 1)["injuries"] > 1


def test_walks_to_the_rich_altar_on_the_last_turn():
    friends, enemies = [brute((12, 5))], [brute((12, 22))]
    env = position("move", friends, enemies, "Dark Ritual", turn=4, sacrifices=[3, 1, 0, 0])
    assert is_at(NORTH_WEST_ALTAR, play(env), 0)


def test_a_doomed_model_falls_where_a_friend_holds_the_altar():
    friends, enemies = [brute((10, 5), injuries=3), brute((17, 5))], [brute((5, 17))]
    env = position("move", friends, enemies, "Dark Ritual", turn=4)
    x, y = find(play(env), 0)["cell"]
    assert y < SIDE / 2 <= x


def test_pushes_a_holder_off_its_altar():
    friends, enemies = [model("Demagogue", (16, 5), "Brutal Weapon")], [brute((17, 5))]
    env = position("interact", friends, enemies, "Dark Ritual", turn=4, sacrifices=[0, 3, 0, 0])
    assert not is_at(NORTH_EAST_ALTAR, play(env), FIRST_ENEMY)


@pytest.mark.parametrize(("mission", "shoots"), [("Corpses", False), ("Heretech Relic", True)])
def test_gives_no_corpse_to_enemies_who_alone_could_search_it(mission, shoots):
    huddle = [brute((1, 1), injuries=2), brute((2, 1)), brute((1, 2)), brute((2, 2))]
    env = position("target", [model("Acolyte", (20, 20), "Archaic Pistol")], huddle, mission)
    enemies = [each for each in play(env, face=6)["models"] if each["index"] >= FIRST_ENEMY]
    assert (sum(each["injuries"] for each in enemies) > 2) == shoots


def test_walks_to_a_corpse_and_searches_it():
    env = position("move", [brute((12, 16))], [brute((2, 1))], corpses=[(17, 16)])
    assert play(env)["sides"][0]["vp"] == 1


def test_steals_the_relic():
    enemies = [brute((12, 15), injuries=2), model("Demagogue", (12, 6), "Brutal Weapon")]
    relic = relic_on(FIRST_ENEMY + 1)
    env = position("move", [brute((12, 12))], enemies, "Heretech Relic", turn=4, relic=relic)
    assert play(env, face=5)["relic"]["carrier"] == 0


def test_carries_the_relic_out_of_a_thief_s_reach():
    friends, enemies = [brute((12, 12))], [brute((12, 8), ready=True)]
    env = position("move", friends, enemies, "Heretech Relic", turn=4, relic=relic_on(0))
    assert math.dist((12, 8), find(play(env), 0)["cell"]) > 8


def test_takes_cover_from_a_shooter():
    hedge = [(x, 17) for x in range(6, 19)]
    friends = [brute((12, 21), injuries=2)]
    enemies = [model("Acolyte", (12, 0), "Brace of Pistols", ready=True)]
    env = position("move", friends, enemies, "Heretech Relic", 4, hedge, relic=relic_on(0))
    assert find(play(env, face=1), 0)["cell"][1] in (17, 18, 19)


def test_choosing_changes_neither_the_battle_nor_its_dice():
    batch, agent = envs.make_batch("coven", 20, seed=0), Tactician()
    view = batch.reset()
    for _ in range(100):
        slots, *_ = batch.bank.arrays(batch.rows)
        before = slots.tobytes()
        actions = agent.choose_batch(view)
        assert slots.tobytes() == before
        view = batch.step(actions)


def score_against_greedy(games, **options):
    """Wins and half the draws. The tactician changes seats from game to game."""
    batch = envs.make_batch("coven", games, seed=0, split="train", **options)
    agents, outcomes, live = (Tactician(), Greedy()), [], batch.rows
    for agent in agents:
        agent.reset(seed=0)
    batch.start(live)
    while len(live):
        ours, actions = batch.decisions(live).player == live % 2, np.empty_like(live)
        for agent, part in zip(agents, (ours, ~ours), strict=True):
            actions[part] = agent.choose_batch(batch.decisions(live[part]))
        finished = batch.play(live, actions).finished
        outcomes += [game.outcome[row % 2] for row, game in finished.items()]
        live = live[~np.isin(live, list(finished))]
    return (np.mean(outcomes) + 1) / 2


@pytest.mark.parametrize(
    "rules",
    [
        None,
        {"only_owner_scores_mission": True, "orders_resolve_when_chosen": True},
        {"turns": 6, "move": 4, "units": {"Demagogue": {"hp": 12}}},
    ],
    ids=["printed rules", "other rulings", "other numbers"],
)
def test_beats_greedy(rules):
    assert score_against_greedy(300, rules=rules) > 0.7
