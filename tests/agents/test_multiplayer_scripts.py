"""Multiplayer Coven's scripts, in positions with a plain best move."""

import pytest
from brawls import CENTRE, EAST, GAME, NORTH, Brawl, idlers, reserve
from positions import Model

from coven_rl import agents, envs

both = pytest.mark.parametrize("name", ["greedy", "tactician"])


def choice_of(name, table):
    action = agents.load(name, game=GAME, seed=0).act(table.env)
    return next(meaning for meaning, each in table.choices().items() if each == action)


def holders(table):
    return [marker.holder for marker in table.env.scene().markers]


@both
def test_it_takes_an_objective_that_its_side_does_not_hold(name):
    mover = Model("acolyte", 21, 14)
    table = Brawl([mover, Model("acolyte", *NORTH), Model("acolyte", *CENTRE)], *[[]] * 2)
    table.activate(mover)
    table.choose(choice_of(name, table))
    assert holders(table)[:3] == [0, 0, 0]


@both
def test_it_shoots_where_a_wound_would_score(name):
    gunners, targets = (
        [Model("gunner", 0, y) for y in (0, 4)],
        [Model("acolyte", 9, y) for y in (0, 4)],
    )
    table = Brawl(gunners, targets[:1], targets[1:], round=5)
    table.stand(gunners[0])
    table.attack(targets[0], dice=[6, 1])
    table.stand(gunners[1])
    assert choice_of(name, table) == targets[1]


@both
def test_it_brings_its_reserves_on(name):
    assert isinstance(
        choice_of(name, Brawl([reserve("gunner")], idlers(9, 9), idlers(9, 20))), tuple
    )


def test_the_tactician_pushes_a_rival_off_a_contested_objective():
    orator, rival = Model("demagogue", 23, 18), Model("acolyte", *EAST)
    table = Brawl([orator, *idlers(0, 0)], [rival], idlers(0, 30))
    table.hold_fire(orator)
    table.choose(choice_of("tactician", table), dice=[3, 3])
    table.choose(choice_of("tactician", table))
    assert holders(table)[2] == 0


def test_a_script_for_two_players_refuses_the_game():
    table = Brawl(idlers(0, 0), idlers(0, 9), idlers(0, 20))
    with pytest.raises(envs.InputError, match="plays coven, not coven_multiplayer"):
        agents.load("greedy", game="coven").act(table.env)
