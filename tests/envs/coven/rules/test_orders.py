"""Choosing Orders, and Fury, Faith, Smite and Zeal."""

import pytest
from positions import Model, Table, disc

FAITHFUL_NORTH = (None, "Faith")


def ordered(south, north, first, second, dice=(), **position):
    table = Table(south, north, before_orders=True, **position)
    table.choose(first)
    table.choose(second, dice=dice)
    return table


@pytest.mark.parametrize("initiative", [0, 1])
def test_each_player_in_initiative_order_must_pick_an_unused_order(initiative):
    table = ordered(
        [Model("acolyte", 0, 20)], [Model("acolyte", 0, 2)], "Fury", "Faith", initiative=initiative
    )
    table.end_turn()
    assert table.player == initiative
    assert set(table.choices()) == {"Order Faith", "Order Smite", "Order Zeal"}
    table.choose("Faith")
    assert table.player == 1 - initiative
    assert set(table.choices()) == {"Order Fury", "Order Smite", "Order Zeal"}


def test_the_last_order_is_given_without_asking():
    used = (("Faith", "Smite", "Zeal"), ("Fury", "Smite", "Zeal"))
    south, north = [Model("acolyte", 0, 20)], [Model("acolyte", 0, 2)]
    table = Table(south, north, turn=4, before_orders=True, used_orders=used)
    assert [side["order"] for side in table.snapshot["sides"]] == ["Fury", "Faith"]


def test_fury_adds_a_die_for_its_own_side_and_for_one_turn():
    mine, theirs = Model("demagogue", 10, 10), Model("gunner", 10, 11)
    table = ordered([mine], [theirs], "Fury", "Smite")
    table.choose(mine, dice=[1, 1, 1, 1])
    table.stand(mine)
    table.attack(theirs, dice=[3, 3])
    table.finish()
    table.stand(theirs)
    table.attack(mine, dice=[5])
    table.choose("Faith")
    table.choose("Fury")
    table.stand(mine)
    table.attack(theirs, dice=[3])
    assert (mine.injuries, theirs.injuries) == (1, 3)


def test_fury_is_added_after_a_rolled_number_of_dice():
    heretic, target = Model("heretic", 10, 20), Model("acolyte", 10, 5)
    table = Table([heretic], [target], orders=("Fury", None))
    table.stand(heretic)
    table.attack(target, dice=[2, 4, 4, 4])
    assert target.injuries == 3


def test_faith_rolls_once_for_each_new_injury_and_ignores_it_on_a_four():
    attacker, target = (
        Model("acolyte: sanctified weapon", 10, 10),
        Model("gunner", 10, 11, injuries=1),
    )
    table = Table([attacker], [target], orders=FAITHFUL_NORTH)
    table.stand(attacker)
    table.attack(target, "Sanctified Weapon", dice=[6, 4, 1, 3, 4, 6])
    assert target.injuries == 2


def test_faith_ends_with_the_turn():
    target = Model("gunner", 10, 5)
    table = Table([Model("acolyte", 0, 20)], [target], orders=FAITHFUL_NORTH)
    table.end_turn()
    table.choose("Smite")
    table.choose("Fury")
    table.choose(target, dice=[4, 4, 1, 1])
    assert target.injuries == 2


@pytest.mark.parametrize(
    ("unit", "step"),
    [("acolyte: cursed tome", "summon"), ("acolyte: brace of pistols", "attack_again")],
)
def test_a_crit_that_faith_ignores_still_summons_or_repeats(unit, step):
    attacker, target = Model(unit, 10, 20), Model("acolyte", 10, 5)
    table = Table([attacker], [target], orders=FAITHFUL_NORTH)
    table.stand(attacker)
    table.attack(target, dice=[6, 1, 4])
    assert (target.injuries, table.step) == (0, step)


@pytest.mark.parametrize(
    ("rules", "injuries"), [(None, 2), ({"leader_boosts_every_roll": True}, 1)]
)
def test_the_leader_boosts_faith_only_if_switched_on(rules, injuries):
    gunner, target = Model("gunner", 10, 20), Model("acolyte", 10, 5)
    table = Table([gunner], [target, Model("demagogue", 11, 5)], orders=FAITHFUL_NORTH, rules=rules)
    table.stand(gunner)
    table.attack(target, dice=[4, 4, 2, 3])
    assert target.injuries == injuries


def test_smite_reaches_any_model_and_ignores_sight_cover_and_the_leader():
    leader, target = Model("demagogue", 10, 20), Model("acolyte", 10, 5)
    terrain = {"+": disc(10, 5, 2), "#": [(10, 12)]}
    table = ordered([leader], [target], "Smite", "Fury", terrain=terrain)
    assert set(table.choices()) == {leader, target}
    table.choose(target, dice=[3, 4, 5, 6])
    assert target.injuries == 3


def test_smite_can_injure_a_friend():
    friend = Model("heretic", 10, 20)
    ordered([friend], [Model("acolyte", 0, 0)], "Smite", "Fury").choose(friend, dice=[2, 3, 6, 1])
    assert friend.injuries == 2


def test_a_shield_and_a_later_faith_both_work_against_smite():
    target = Model("acolyte: suppression shield", 10, 5)
    table = ordered([Model("acolyte", 0, 20)], [target], "Smite", "Faith")
    table.choose(target, dice=[4, 5, 5, 6, 4, 3, 6])
    assert target.injuries == 1


def test_orders_can_be_switched_to_resolve_as_they_are_chosen():
    target, rules = Model("acolyte", 10, 5), {"orders_resolve_when_chosen": True}
    table = Table([Model("acolyte", 0, 20)], [target], before_orders=True, rules=rules)
    table.choose("Smite")
    table.choose(target, dice=[4, 4, 1, 1])
    assert (target.injuries, table.step, table.player) == (2, "order", 1)


@pytest.mark.parametrize("initiative", [0, 1])
def test_smite_and_zeal_resolve_in_initiative_order(initiative):
    sides = [Model("acolyte", 0, 20)], [Model("acolyte", 0, 2)]
    table = ordered(*sides, "Zeal", "Smite", dice=[1, 1], initiative=initiative)
    assert (table.step, table.player) == ("zeal_move", initiative)
    table.skip()
    assert (table.step, table.player) == ("smite", 1 - initiative)


def test_a_model_doomed_by_smite_still_activates():
    target = Model("gunner", 10, 5)
    table = ordered([Model("acolyte", 0, 20)], [target], "Fury", "Smite", initiative=0)
    table.choose(target, dice=[6, 6, 6, 6])
    table.finish()
    assert (table.step, table.subject, target.injuries) == ("move", target, 4)


def test_zeal_gives_each_unit_in_turn_an_extra_move_of_up_to_its_own_roll():
    first, second = Model("demagogue", 12, 12), Model("gunner", 0, 23)
    table = ordered([first, second], [Model("gunner", 23, 0)], "Zeal", "Fury", dice=[6, 3])
    assert (table.subject, table.cells()) == (first, disc(12, 12, 9))
    table.choose((12, 3), dice=[1, 1])  # the Gunner sees this Move, and is offered no shot
    assert (table.subject, table.cells()) == (second, disc(0, 23, 2))
    table.skip()
    table.activate(first)
    assert table.cells() == disc(12, 3, 6)


def test_a_split_unit_shares_one_zeal_roll():
    bearer = Model("acolyte: cyber-familiar", 3, 20)
    familiar = Model("familiar", 20, 20, companion_of=bearer)
    table = ordered([bearer, familiar], [Model("acolyte", 0, 0)], "Zeal", "Fury", dice=[1, 2])
    table.skip()
    assert (table.subject, table.cells()) == (familiar, disc(20, 20, 3))


def test_zeal_draws_open_hand_which_has_the_later_players_fury():
    mover = Model("heretic", 10, 10)
    table = ordered([mover], [Model("acolyte: open hand", 10, 11)], "Zeal", "Fury", dice=[1, 1])
    table.choose((10, 8), dice=[3, 3, 1, 1, 1])
    assert (mover.cell, mover.injuries) == ((10, 8), 2)
