"""The co-operative scripts: their order of strength, and positions with one plainly best move."""

import json

import pytest
from coop_positions import (
    BREACH,
    CURE,
    DARKNESS,
    DOUBT,
    HEALING,
    MELEE,
    PRAYER,
    PRINCE,
    RANGED,
    REJUVENATION,
    SCENARIOS,
    TRAP,
    Table,
    Wielder,
    monarch,
)
from unseen_positions import GUARDIAN

from coven_rl import agents, envs, train

GAME = "unseen_coop"
both_scripts = pytest.mark.parametrize("script", ["greedy", "tactician"])


def choice_of(script, table):
    action = agents.load(script, table.state.game, seed=0).choose(envs.Position(table.state))
    return table.meaning(action)


def wins(agent, **options):
    return train.match(agent, games=20, game=GAME, scenario=TRAP, **options).score


def test_the_tactician_wins_more_than_random_and_less_on_very_hard():
    assert wins("tactician", difficulty="easy") > wins("tactician", difficulty="very hard")
    assert wins("tactician") > wins("random") + 0.4


@both_scripts
def test_it_attacks_the_breach_that_is_its_objective(script):
    assert choice_of(script, Table(Wielder("Street 1", prayers=0), Wielder(DOUBT))) == BREACH


@both_scripts
def test_it_slays_the_darkness_that_shields_that_breach(script):
    table = Table(Wielder("Street 1", prayers=0), Wielder("Street 1"), stacks={DOUBT: 1})
    assert choice_of(script, table) == DARKNESS


@both_scripts
@pytest.mark.parametrize(
    ("plight", "remedy"),
    [
        ({"burdens": 2}, HEALING),
        ({"burdens": 3}, REJUVENATION),
        ({"afflictions": ["shackled"]}, CURE),
    ],
)
def test_it_helps_an_ally_in_its_zone(script, plight, remedy):
    assert choice_of(script, Table(Wielder("Street 4"), Wielder("Street 4", **plight))) == remedy


@both_scripts
def test_it_attacks_a_monarch_with_the_weapon_that_has_not_marked_it(script):
    prince = monarch(PRINCE, "Street 2", MELEE, RANGED)
    table = Table(Wielder("Street 2"), monarchs=[prince])
    table.play(PRINCE)
    assert choice_of(script, table) == PRAYER


def test_the_tactician_leaves_its_objective_for_a_fallen_ally():
    table = Table(Wielder("Street 2", actions=1), Wielder("Street 3", burdens=3))
    assert choice_of("tactician", table) == "Street 3"


def test_the_tactician_keeps_a_guardian_until_it_is_needed():
    for burdens in (1, 3):
        table = Table(Wielder(angels=[GUARDIAN]), Wielder("Street 6", burdens=burdens))
        assert (choice_of("tactician", table) == GUARDIAN) == (burdens == 3)


@both_scripts
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_it_plays_every_scenario_legally_and_leaves_the_position_alone(script, scenario):
    game = envs.load_game(GAME, scenario=scenario, team_size=3, rules={"round_limit": 4})
    agent, state = agents.load(script, game, seed=0), game.new_state(0)
    while not state.done:
        before = json.dumps(game.schema().dump_python(state.world, mode="json"))
        action = agent.choose(envs.Position(state))
        assert json.dumps(game.schema().dump_python(state.world, mode="json")) == before
        state.apply(action)
