"""Activations, initiative, slaying and the end of the battle."""

import pytest
from positions import Model, Table


def rank(count, row):
    return [Model("acolyte", 4 * place, row) for place in range(count)]


def activation_order(table):
    players, turn = [], table.turn
    while table.turn == turn:
        players.append(table.player)
        table.rest(table.subject if table.step == "move" else table.targets().pop())
    return players


@pytest.mark.parametrize(
    ("south", "north", "initiative", "order", "next_initiative"),
    [
        (2, 2, 0, [0, 1, 0, 1], 0),
        (2, 2, 1, [1, 0, 1, 0], 1),
        (3, 2, 0, [0, 1, 0, 1, 0], 1),
        (1, 3, 1, [1, 0, 1, 1], 0),
        (2, 0, 0, [0, 0], 1),
    ],
)
def test_sides_alternate_and_the_first_to_finish_starts_the_next_turn(
    south, north, initiative, order, next_initiative
):
    table = Table(rank(south, 20), rank(north, 2), initiative=initiative)
    assert activation_order(table) == order
    assert (table.step, table.player) == ("order", next_initiative)


@pytest.mark.parametrize("initiative", [0, 1])
def test_the_initiative_stays_when_neither_side_has_a_model(initiative):
    table = Table([], [], initiative=initiative)
    assert (table.turn, table.step, table.player) == (3, "order", initiative)


def test_a_player_must_activate_a_unit_that_has_not_activated():
    first, second, third = south = rank(3, 20)
    (enemy,) = north = rank(1, 2)
    table = Table(south, north)
    table.rest(first)
    table.rest(enemy)
    assert set(table.choices()) == {second, third}


def test_a_model_moves_then_attacks_then_interacts_once_each():
    acolyte, enemy = Model("acolyte", 10, 14), Model("acolyte", 10, 10)
    table = Table([acolyte], [enemy], corpses=[(10, 12), (11, 12)])
    table.choose((10, 12))
    table.attack(enemy, dice=[1])
    table.choose((10, 12), dice=[1])
    assert (table.step, table.subject) == ("move", enemy)


def test_a_unit_finishes_each_action_before_any_model_starts_the_next():
    bearer = Model("acolyte: cyber-familiar", 10, 12)
    familiar = Model("familiar", 11, 11, companion_of=bearer)
    table = Table([bearer, familiar], [Model("acolyte", 10, 10)], corpses=[(10, 11)])
    table.activate(bearer)
    decisions = []
    while table.player == 0:
        decisions.append((table.step, table.subject))
        table.skip()
    steps = ("move", "target", "interact")
    assert decisions == [(step, model) for step in steps for model in (bearer, familiar)]


@pytest.mark.parametrize(("row", "together"), [(13, True), (12, False)])
def test_models_over_six_inches_apart_activate_separately(row, together):
    bearer = Model("acolyte: cyber-familiar", 10, 20)
    familiar, enemy = Model("familiar", 10, row, companion_of=bearer), Model("acolyte", 0, 0)
    table = Table([bearer, familiar], [enemy])
    table.rest(bearer)
    assert (table.player, familiar.ready) == (1, not together)


def test_a_model_that_rejoins_its_unit_does_not_activate_twice():
    bearer = Model("acolyte: cyber-familiar", 10, 20)
    familiar, enemy = Model("familiar", 10, 10, companion_of=bearer), Model("acolyte", 0, 0)
    table = Table([bearer, familiar], [enemy])
    table.activate(bearer)
    table.choose((10, 14))
    table.rest(enemy)
    table.activate(familiar)
    table.skip()
    assert table.turn == 3


def test_a_move_may_end_out_of_coherency():
    bearer = Model("acolyte: cyber-familiar", 10, 16)
    table = Table([bearer, Model("familiar", 10, 22, companion_of=bearer)], rank(1, 0))
    table.activate(bearer)
    table.choose((10, 10))
    assert bearer.cell == (10, 10)


@pytest.mark.parametrize(
    ("unit", "hp"),
    [("demagogue", 6), ("acolyte", 3), ("gunner", 3), ("heretic", 4), ("familiar", 1)],
)
def test_a_model_is_slain_when_its_injuries_reach_its_hp(unit, hp):
    hurt, doomed = Model(unit, 0, 20, injuries=hp - 1), Model(unit, 9, 20, injuries=hp)
    Table([hurt, doomed], rank(1, 0)).end_turn()
    assert (hurt.injuries, doomed.slain) == (hp - 1, True)


def test_a_doomed_model_fights_on_and_both_fall_together():
    first, second = Model("acolyte: brutal weapon", 10, 10), Model("heretic", 10, 11)
    table = Table([first], [second])
    table.stand(first)
    table.attack(second, "Brutal Weapon", dice=[5] * 6)
    assert second.injuries == 6
    table.choose((10, 12))
    table.attack(first, "Writhing Limbs", dice=[3, 4, 4, 4])
    assert (first.slain, second.slain) == (True, True)


def test_doomed_models_still_lead_give_cover_and_can_be_shot():
    gunner, leader = Model("gunner", 10, 20), Model("demagogue", 11, 20, injuries=6)
    target, screen = Model("acolyte", 10, 5, injuries=3), Model("acolyte", 10, 6, injuries=3)
    table = Table([gunner, leader], [target, screen])
    table.stand(gunner)
    table.attack(target, dice=[3, 4])
    assert target.injuries == 4


def test_a_doomed_model_still_reacts():
    mover, guard = Model("heretic", 10, 10), Model("acolyte: open hand", 10, 11, injuries=3)
    Table([mover], [guard]).choose((10, 5), dice=[3, 1, 1, 1, 1])
    assert mover.injuries == 1


def test_a_slain_model_frees_its_cell():
    mover = Model("acolyte", 10, 10)
    table = Table([mover], [Model("gunner", 10, 12, injuries=3)])
    table.end_turn()
    table.choose("Fury")
    table.choose("Fury")
    assert (10, 12) in table.cells()


@pytest.mark.parametrize(
    ("vp", "rewards"), [((2, 1), [1, -1]), ((0, 3), [-1, 1]), ((2, 2), [0, 0])]
)
def test_after_the_fourth_turn_most_vp_wins_and_a_tie_is_a_draw(vp, rewards):
    table = Table(rank(1, 20), rank(3, 2), turn=4, vp=vp)
    table.end_turn()
    assert (table.step, list(table.env.rewards.values())) == ("over", rewards)


def test_a_side_that_is_wiped_out_keeps_its_orders_and_can_win():
    survivor, other = rank(2, 2)
    table = Table([Model("gunner", 9, 9, injuries=3)], [survivor, other], turn=3, vp=(1, 0))
    table.end_turn()
    table.choose("Smite")
    table.choose("Fury")
    table.choose(survivor, dice=[4, 1, 1, 1])
    assert survivor.injuries == 1
    table.end_turn()
    assert list(table.env.rewards.values()) == [1, -1]
