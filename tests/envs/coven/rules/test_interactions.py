"""What can be interacted with, and Terrifying Orator."""

import pytest
from positions import Model, Table, disc


def oration(dice, others=(), **position):
    orator, enemy = Model("demagogue", 10, 12), Model("acolyte", 10, 10)
    table = Table([orator], [enemy, *others], **position)
    table.hold_fire(orator)
    table.choose(enemy, dice=dice)
    return table, enemy


@pytest.mark.parametrize("rules", [None, {"leader_boosts_every_roll": True}])
def test_the_orator_pushes_up_to_2d6_inches_to_a_free_cell_farther_from_him(rules):
    table, enemy = oration([1, 2], [Model("acolyte", 10, 8)], rules=rules)
    assert table.player == 0
    assert table.cells() == disc(10, 10, 3) - disc(10, 12, 2) - {(10, 8)}
    table.choose((10, 7))
    assert (enemy.cell, enemy.injuries) == ((10, 7), 0)


def test_a_push_never_crosses_or_rounds_a_wall():
    table, _ = oration([6, 6], terrain={"#": [(10, 9)]})
    assert not {(10, 9), (10, 8), (10, 0)} & table.cells()
    assert (0, 10) in table.cells()


def test_a_push_with_nowhere_to_go_does_nothing():
    orator, enemy = Model("demagogue", 0, 1), Model("acolyte", 0, 0)
    table = Table([orator], [enemy], terrain={"#": [(1, 0)]})
    table.hold_fire(orator)
    table.choose(enemy, dice=[1, 1])
    assert (table.step, enemy.cell) == ("move", (0, 0))


def test_a_push_draws_no_reactions_and_the_relic_goes_along():
    orator, enemy = Model("demagogue: open hand", 10, 12), Model("acolyte", 10, 10)
    table = Table([orator, Model("gunner", 0, 10)], [enemy], relic=("Demon Sword", enemy))
    table.hold_fire(orator)
    table.choose(enemy, dice=[3, 3])
    table.choose((10, 4))
    assert (table.step, table.carrier, enemy.injuries) == ("move", enemy, 0)


def test_only_enemies_within_an_inch_and_in_sight_can_be_pushed():
    orator, near = Model("demagogue", 10, 10), Model("acolyte", 10, 12)
    far, hidden = Model("acolyte", 12, 11), Model("acolyte", 10, 8)
    table = Table([orator, Model("acolyte", 9, 10)], [near, far, hidden], terrain={"2": [(10, 9)]})
    table.hold_fire(orator)
    assert table.targets() == {near}


@pytest.mark.parametrize("unit", ["acolyte: brutal weapon", "gunner", "heretic", "familiar"])
def test_only_the_demagogue_is_an_orator(unit):
    model, enemy = Model(unit, 10, 10), Model("acolyte", 10, 11)
    table = Table([model], [enemy])
    table.hold_fire(model)
    assert (table.step, table.subject) == ("move", enemy)


@pytest.mark.parametrize("choice", ["search", "pick up", "push", "teleport"])
def test_an_engaged_model_has_one_interaction_of_any_kind(choice):
    model, enemy = Model("demagogue: subspace oubliette", 10, 10), Model("acolyte", 10, 11)
    objectives = {"corpses": [(9, 10)], "relic": ("Demon Sword", (10, 10))}
    table = Table([model], [enemy], missions=("Corpses", "Heretech Relic"), **objectives)
    table.hold_fire(model)
    assert len(table.choices()) == 5
    moves = {
        "search": [((9, 10), [1])],
        "pick up": [("picks up", [])],
        "push": [(enemy, [1, 1]), ((10, 13), [])],
        "teleport": [("teleports", [3]), ((9, 9), [])],
    }
    for move, dice in moves[choice]:
        table.choose(move, dice)
    assert (table.step, table.subject) == ("move", enemy)
