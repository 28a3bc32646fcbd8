"""Corpses, Dark Ritual and Heretech Relic, and who scores them."""

import pytest
from positions import Model, Table

OWNER_ONLY = {"only_owner_scores_mission": True}
CORPSES = ("Corpses", "Corpses")


def bystander():
    return Model("acolyte", 23, 0)


# Corpses


def search(face, unit="acolyte", corpses=((10, 12),), **position):
    searcher = Model(unit, 10, 10)
    table = Table([searcher], [bystander()], corpses=corpses, **position)
    table.hold_fire(searcher)
    table.choose((10, 12), dice=[face])
    return table


@pytest.mark.parametrize(("face", "vp", "left"), [(3, 0, [(10, 12)]), (4, 1, []), (6, 1, [])])
def test_a_search_removes_a_corpse_for_one_vp_on_a_four(face, vp, left):
    table = search(face)
    assert (table.vp, table.corpses) == ([vp, 0], left)


def test_a_search_takes_one_corpse_from_a_stack():
    assert search(4, corpses=[(10, 12), (0, 0), (10, 12)]).corpses == [(0, 0), (10, 12)]


@pytest.mark.parametrize(("rules", "vp"), [(None, 0), ({"leader_boosts_every_roll": True}, 1)])
def test_the_leader_boosts_a_search_only_if_switched_on(rules, vp):
    assert search(3, "demagogue", rules=rules).vp == [vp, 0]


def test_a_corpse_must_be_within_an_inch_and_in_sight():
    searcher, near = Model("acolyte", 10, 10), {(10, 10), (10, 12)}
    out_of_reach = [(11, 12), (8, 10), (10, 8)]
    terrain = {"#": [(9, 10)], "1": [(10, 9)]}
    table = Table([searcher], [bystander()], corpses=[*near, *out_of_reach], terrain=terrain)
    table.hold_fire(searcher)
    assert table.cells() == near


def test_markers_neither_block_nor_give_cover():
    gunner, target = Model("gunner", 10, 20), Model("acolyte", 10, 10)
    objectives = {"corpses": [(10, 11), (10, 19)], "relic": ("Demon Sword", (10.5, 12.5))}
    table = Table([gunner], [target], missions=("Corpses", "Heretech Relic"), **objectives)
    table.choose((10, 19))
    table.attack(target, dice=[4, 4])
    assert target.injuries == 2


@pytest.mark.parametrize(("missions", "corpses"), [(CORPSES, [(3, 3), (4, 3), (9, 9)]), (None, [])])
def test_every_slain_model_leaves_a_corpse_on_its_own_cell(missions, corpses):
    bearer = Model("gunner: cyber-familiar", 3, 3, injuries=3)
    familiar = Model("familiar", 4, 3, injuries=1, companion_of=bearer)
    table = Table([bearer, familiar], [Model("heretic", 9, 9, injuries=4)], missions=missions)
    assert table.corpses == []
    table.end_turn()
    assert table.corpses == corpses


@pytest.mark.parametrize(
    ("rules", "missions", "vp"),
    [
        (None, ("Dark Ritual", "Corpses"), 1),
        (OWNER_ONLY, ("Dark Ritual", "Corpses"), 0),
        (OWNER_ONLY, ("Corpses", "Dark Ritual"), 1),
        (OWNER_ONLY, CORPSES, 1),
    ],
)
def test_both_players_score_a_search_unless_switched_to_its_owner(rules, missions, vp):
    assert search(4, rules=rules, missions=missions).vp == [vp, 0]


# Dark Ritual


@pytest.mark.parametrize(
    ("cell", "quarter"), [((11, 11), 0), ((12, 11), 1), ((11, 12), 2), ((12, 12), 3)]
)
@pytest.mark.parametrize("side", [0, 1])
def test_a_unit_of_either_side_wiped_out_adds_a_sacrifice_in_its_quarter(side, cell, quarter):
    sides = [Model("acolyte", 0, 23)], [bystander()]
    sides[side].append(Model("gunner", *cell, injuries=3))
    table = Table(*sides)
    table.end_turn()
    assert table.sacrifices == [int(each == quarter) for each in range(4)]


@pytest.mark.parametrize(
    ("bearer_injuries", "familiar_injuries", "sacrifices"),
    [(3, 0, [0, 0, 0, 0]), (0, 1, [0, 0, 0, 0]), (3, 1, [0, 0, 0, 1])],
)
def test_a_unit_is_wiped_out_only_with_its_last_model_and_where_its_bearer_fell(
    bearer_injuries, familiar_injuries, sacrifices
):
    bearer = Model("gunner: cyber-familiar", 20, 20, injuries=bearer_injuries)
    familiar = Model("familiar", 2, 2, injuries=familiar_injuries, companion_of=bearer)
    table = Table([familiar, bearer], [bystander()])
    table.end_turn()
    assert table.sacrifices == sacrifices


def test_a_familiar_outlives_its_bearer_and_its_fall_marks_the_quarter():
    bearer = Model("gunner: cyber-familiar", 20, 20, injuries=3)
    familiar = Model("familiar", 2, 2, companion_of=bearer)
    table = Table([bearer, familiar], [bystander()])
    table.end_turn()
    table.choose("Smite")
    table.choose("Fury")
    table.choose(familiar, dice=[3, 1, 1, 1])
    table.end_turn()
    assert table.sacrifices == [1, 0, 0, 0]


def final_vp(south, north, dice=(), turn=4, **position):
    table = Table(south, north, turn=turn, **position)
    table.end_turn(dice)
    return table.vp


@pytest.mark.parametrize(
    ("cell", "terrain", "vp"),
    [
        ((5, 5), {}, 2),
        ((7, 6), {}, 2),
        ((7, 7), {}, 0),
        ((8, 6), {}, 0),
        ((7, 6), {"2": [(7, 6)]}, 0),
        ((7, 6), {"#": [(6, 5), (6, 6)]}, 0),
        ((17, 18), {}, 5),
    ],
)
def test_an_altar_within_an_inch_scores_its_counters(cell, terrain, vp):
    position = {"sacrifices": (2, 3, 4, 5), "terrain": terrain}
    assert final_vp([Model("acolyte", *cell)], [bystander()], **position) == [vp, 0]


def test_both_sides_score_a_contested_altar_in_full_and_once():
    south = [Model("acolyte", 5, 5), Model("acolyte", 6, 5), Model("acolyte", 18, 5)]
    assert final_vp(south, [Model("acolyte", 6, 6)], sacrifices=(2, 3, 4, 5)) == [5, 2]


def test_altars_score_only_at_the_end_of_the_battle():
    assert final_vp([Model("acolyte", 5, 5)], [], turn=3, sacrifices=(2, 0, 0, 0)) == [0, 0]


def test_a_model_slain_in_the_last_turn_feeds_the_altar_and_cannot_hold_it():
    south, north = [Model("gunner", 5, 5, injuries=3)], [Model("acolyte", 6, 6)]
    assert final_vp(south, north, sacrifices=(2, 0, 0, 0)) == [0, 3]


@pytest.mark.parametrize(("rules", "dice", "vp"), [(None, [4], [6, 2]), (OWNER_ONLY, [], [2, 0])])
def test_both_players_score_altars_and_the_relic_unless_switched_to_their_owners(rules, dice, vp):
    carrier = Model("acolyte", 5, 5)
    position = {
        "missions": ("Dark Ritual", "Heretech Relic"),
        "sacrifices": (2, 0, 0, 0),
        "relic": ("Demon Sword", carrier),
    }
    assert final_vp([carrier], [Model("acolyte", 6, 6)], dice, rules=rules, **position) == vp


# Heretech Relic


@pytest.mark.parametrize(
    ("cell", "terrain", "reached"),
    [
        ((11, 11), {}, True),
        ((13, 12), {}, True),
        ((13, 13), {}, False),
        ((13, 12), {"#": [(12, 11), (12, 12)]}, False),
    ],
)
def test_the_relic_is_picked_up_from_within_an_inch(cell, terrain, reached):
    finder = Model("acolyte", *cell)
    table = Table([finder], [bystander()], relic=("Demon Sword", (12, 12)), terrain=terrain)
    table.hold_fire(finder)
    assert (table.step == "interact") == reached


def test_a_carried_relic_cannot_be_dropped_handed_over_or_picked_up():
    carrier, friend, enemy = (
        Model("acolyte", 10, 10),
        Model("acolyte", 10, 11),
        Model("acolyte", 9, 10),
    )
    table = Table([carrier, friend], [enemy], relic=("Demon Sword", carrier))
    for model in (carrier, enemy, friend):
        table.hold_fire(model)
        assert table.step != "interact"
    assert table.carrier is carrier


def rob(dice, unit="gunner", cell=(10, 12), heretech="Demon Sword", **position):
    thief, carrier = Model(unit, *cell), Model("gunner", 10, 10)
    table = Table([thief], [carrier], relic=(heretech, carrier), **position)
    table.stand(thief)
    table.attack(carrier, dice=dice)
    return table, thief, carrier


def test_injuring_the_carrier_in_melee_may_steal_the_relic_and_its_power():
    table, thief, robbed = rob([4])
    table.choose("steals")
    assert (table.carrier, thief.injuries) == (thief, 0)
    table.stand(robbed)
    table.attack(thief, dice=[1])
    table.choose("Faith")
    table.choose("Fury")
    table.stand(thief)
    table.attack(robbed, dice=[4, 2, 2, 2])
    assert robbed.injuries == 2


def test_a_thief_may_leave_the_relic():
    table, _, carrier = rob([4])
    table.choose("leaves")
    assert table.carrier is carrier


@pytest.mark.parametrize(
    ("dice", "position"),
    [([3], {}), ([4, 4], {"orders": (None, "Faith")}), ([4, 4], {"cell": (10, 13)})],
    ids=["a miss", "ignored by Faith", "from over an inch"],
)
def test_theft_needs_an_injury_that_stays_from_within_an_inch(dice, position):
    table, _, carrier = rob(dice, **position)
    assert (table.step, table.carrier) == ("move", carrier)


def test_a_stolen_oubliette_can_be_used_in_the_same_activation():
    table, thief, _ = rob([4], heretech="Subspace Oubliette")
    table.choose("steals")
    table.choose("teleports", dice=[3])
    table.choose((0, 0))
    assert (thief.cell, table.carrier) == ((0, 0), thief)


def test_open_hand_can_steal_before_the_carrier_moves():
    carrier, guard = Model("gunner", 10, 10), Model("acolyte: open hand", 10, 11)
    table = Table([carrier], [guard], relic=("Energy Cannon", carrier))
    table.choose((10, 5), dice=[4, 1, 1, 1])
    assert (table.step, table.player) == ("steal", 1)
    table.choose("steals")
    table.attack(guard, dice=[4, 4])
    assert (carrier.cell, table.carrier) == ((10, 5), guard)


def test_smite_steals_nothing():
    carrier = Model("gunner", 10, 10)
    table = Table(
        [Model("acolyte", 10, 11)], [carrier], relic=("Demon Sword", carrier), before_orders=True
    )
    table.choose("Smite")
    table.choose("Fury")
    table.choose(carrier, dice=[4, 1, 1, 1])
    assert (table.step, table.carrier) == ("move", carrier)


def test_a_doomed_carrier_keeps_the_relic_until_it_drops_where_he_falls():
    carrier = Model("gunner", 3, 7, injuries=3)
    table = Table([carrier], [bystander()], relic=("Demon Sword", carrier))
    table.rest(carrier)
    assert table.carrier is carrier
    table.end_turn()
    assert (table.carrier, table.snapshot["relic"]["spot"]) == (None, [3.5, 7.5])


@pytest.mark.parametrize("face", [1, 6])
def test_carrying_the_relic_at_the_end_scores_one_unmodified_d6(face):
    carrier = Model("demagogue", 3, 7)
    assert final_vp([bystander()], [carrier], [face], relic=("Demon Sword", carrier)) == [0, face]


def test_a_carrier_slain_in_the_last_turn_scores_nothing():
    carrier = Model("gunner", 3, 7, injuries=3)
    assert final_vp([carrier], [bystander()], relic=("Demon Sword", carrier)) == [0, 0]
