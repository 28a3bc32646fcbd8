"""Initiative, activations, actions, control and the end of the battle."""

import pytest
from crucible_positions import CRIT, HIT, MISS, Field, Squad, row

SITE = (20, 18)


def far_apart(**options):
    south = [Squad("marshal", (1, 35)), Squad("cannoneer", (3, 35))]
    north = [Squad("nesheph", (47, 0)), *(Squad("haruspex", (x, 0)) for x in (41, 43, 45))]
    return Field(south, north, **options), south, north


def shooting_range(**options):
    marshal, horde = Squad("marshal", (10, 20)), Squad("prognosticators", *row(5, 10, 10))
    return Field([marshal], [horde], **options), marshal, horde


def test_units_activate_in_turn_once_each_and_leftovers_go_in_a_row():
    field, south, north = far_apart()
    for squad in (south[1], north[2], south[0], north[0]):
        field.rest(squad)
    assert (field.player, field.targets()) == (1, {north[1], north[3]})
    field.rest(north[3])
    field.activate(north[1])
    field.skip(dice=[8, 1])
    assert field.round == 3
    assert all(squad.ready for squad in south + north)


@pytest.mark.parametrize(("dice", "winner"), [([5, 4], 0), ([4, 5], 1)])
@pytest.mark.parametrize(("choice", "offset"), [("Activate first", 0), ("Let the enemy", 1)])
def test_the_higher_d8_chooses_who_activates_first(dice, winner, choice, offset):
    field, *_ = far_apart()
    field.end_round(dice)
    assert (field.step, field.player) == ("first", winner)
    field.choose(choice)
    assert (field.step, field.player) == ("activate", (winner + offset) % 2)


@pytest.mark.parametrize("first", [0, 1])
def test_whoever_activated_last_loses_a_tie(first):
    field, *_ = shooting_range(player=first)
    field.end_round([4, 4])
    assert (field.step, field.player) == ("first", first)


@pytest.mark.parametrize("plan", ["MM", "MA", "AM", "AA"])
def test_a_unit_takes_two_actions_in_any_order_with_repeats(plan):
    field, marshal, horde = shooting_range()
    for action in plan:
        assert field.subject is marshal
        if action == "M":
            field.choose((marshal.cells[0][0] + 5, 20))
        else:
            field.attack(horde, [MISS] * 4)
    assert field.subject is horde
    assert marshal.cells == [(10 + 5 * plan.count("M"), 20)]


def test_the_switch_for_one_action():
    field, _, horde = shooting_range(rules={"actions": 1})
    field.choose((11, 20))
    assert field.subject is horde


def test_the_switch_against_repeated_attacks_still_allows_a_move():
    field, marshal, horde = shooting_range(rules={"repeat_attacks": False})
    field.attack(horde, [MISS] * 4)
    assert (field.subject, field.targets()) == (marshal, set())
    field.choose((11, 20))
    field.end_round()
    field.choose("Activate first")
    field.choose((10, 20))
    assert field.targets() == {horde}


@pytest.mark.parametrize(
    ("cell", "vp"), [((26, 18), 1), ((26, 20), 1), ((25, 22), 1), ((26, 21), 0), ((27, 18), 0)]
)
def test_control_reaches_6_from_the_objectives_centre_to_a_bases_edge(cell, vp):
    field = Field([Squad("marshal", cell)], [Squad("nesheph", (0, 0))], objectives=[SITE])
    field.end_round()
    assert field.vp == [vp, 0]


@pytest.mark.parametrize(("damage", "vp"), [(0, [1, 0]), (1, [0, 0]), (2, [0, 1])])
def test_the_most_remaining_ct_controls_and_a_tie_is_nobodys(damage, vp):
    marshal, nesheph = Squad("marshal", (20, 23), damage=damage), Squad("nesheph", SITE)
    field = Field([marshal], [nesheph], objectives=[SITE])
    field.end_round()
    assert field.vp == field.momentum == vp


@pytest.mark.parametrize(("left", "vp"), [(23, [0, 1]), (24, [0, 0]), (25, [1, 0])])
def test_ct_is_counted_model_by_model(left, vp):
    horde = Squad("prognosticators", *row(left, 18, 10))  # 4, 3 or 2 of them are in range
    field = Field([Squad("marshal", (15, 18))], [horde], objectives=[SITE])
    field.end_round()
    assert field.vp == vp


def test_each_objective_gives_1_vp_and_1_mp_and_control_does_not_persist():
    marshal, sites = Squad("marshal", (26, 18)), [SITE, (32, 18), (5, 5)]
    field = Field([marshal], [Squad("nesheph", (5, 5))], objectives=sites)
    field.end_round()
    assert field.vp == field.momentum == [2, 1]
    field.choose("Activate first")
    field.choose((26, 23))
    field.end_round()
    assert field.vp == field.momentum == [2, 2]


@pytest.mark.parametrize(("vp", "rewards"), [(2, [1, -1]), (3, [0, 0]), (4, [-1, 1])])
def test_most_vp_after_five_rounds_wins_and_a_tie_is_a_draw(vp, rewards):
    field, *_ = shooting_range(round=4, objectives=[(10, 22)], vp=(1, vp))
    field.end_round()
    assert (field.round, field.step) == (5, "first")
    field.end_round(dice=[])
    assert (field.step, field.vp) == ("over", [3, vp])
    assert list(field.env.rewards.values()) == rewards


def test_play_goes_on_after_a_wipe_out_and_the_wiped_out_can_win():
    nesheph = Squad("nesheph", (20, 10))
    field = Field([Squad("marshal", SITE)], [nesheph], objectives=[SITE], vp=(0, 3), round=4)
    field.attack(nesheph, [HIT, CRIT, MISS, MISS])
    assert nesheph.destroyed
    field.end_round([1, 8])
    field.end_round([])
    assert (field.vp, list(field.env.rewards.values())) == ([2, 3], [-1, 1])
