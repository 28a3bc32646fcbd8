"""Hordes of the Black Mist Strongholds. How hordes move is in test_coop_darkness.py."""

import pytest
from coop_positions import (
    CHALLENGES,
    DARK_ZONES,
    DARKNESS,
    DOUBT,
    DRAW_ANGEL,
    DRAW_ITEM,
    EVENTS,
    FAILS,
    FEAR,
    GUILT,
    HATRED,
    HIT,
    HOLDS,
    KING,
    MELEE,
    MISS,
    MIST,
    PIT,
    PLAIN,
    PRINCE,
    SEAL,
    SICKNESS,
    STRONGHOLD,
    TAKE_ARMOR,
    ZONES,
    Table,
    Wielder,
    cards_held,
    monarch,
)
from unseen_positions import COLOURS, END, GUARDIAN, LEVELS, NO, SOARING

from coven_rl.envs.unseen.coop.pieces import Angel, Token

STRIKES, THICKER, HORDE, MONARCH = 1, 2, 3, 4  # the white die


def mist(*wielders, **position):
    return Table(*wielders, scenario=MIST, **position)


def carrier(zone, colour, **start):
    """Of Armor that was found in the second building."""
    return Wielder(zone, carried=[Token("Armor", ZONES.index("Exit 2"), colour)], **start)


def test_the_set_up():
    table = Table.at_the_start(MIST, dice=["green", "blue"])
    assert [(each.zone, cards_held(each)) for each in table.wielders] == [("Street 1", 3 + 1)] * 2
    assert [each.levels for each in table.wielders] == [["green"], ["blue"]]
    assert table.tokens("Armor") == {f"Exit {number}": None for number in range(1, 7)}
    assert table.strongholds == dict(zip(COLOURS, DARK_ZONES, strict=True))
    assert (table.world.breaches, table.stacks) == ({}, {})


def test_an_exit_is_one_way_and_a_stronghold_is_no_target():
    table = mist(Wielder(GUILT))
    assert (table.zones, STRONGHOLD in table.offers) == ({"Street 2"}, False)


def test_the_black_die_exposes_cards_and_a_white_1_has_the_active_card_strike():
    ours = Wielder()
    table = mist(ours)
    table.play("Threshold 1", dice=[3, STRIKES, *FAILS])
    assert (table.heights, table.guards) == ({"Threshold 1": 3}, [(ours, PLAIN, 1)])


def test_a_white_2_adds_two_cards_even_to_darkness_that_is_there():
    table = mist(Wielder(), stacks={"Street 2": 1})
    table.play("Street 2", dice=[4, THICKER])
    assert table.heights == {"Street 2": 1 + 4 + 2}


@pytest.mark.parametrize(("sealed", "horde"), [([], {HATRED: 5}), (["black"], {})])
def test_a_white_3_exposes_a_horde_in_a_rolled_dark_zone_that_is_not_sealed(sealed, horde):
    table = mist(Wielder(), sealed=sealed)
    table.play("Street 2", dice=[1, HORDE, "black"])
    assert table.heights == {"Street 2": 1, **horde}


@pytest.mark.parametrize("monarchs", [[], [monarch(KING, PIT)]])
def test_a_white_4_brings_a_rolled_monarch_from_wherever_it_is(monarchs):
    table = mist(Wielder(), monarchs=monarchs)
    table.play("Street 2", dice=[1, MONARCH, "purple"])
    assert (table.monarchs, table.heights) == ({KING: "Street 2"}, {"Street 2": 1})


@pytest.mark.parametrize("zone", ["Street 2", DOUBT, "Threshold 1"])
def test_nothing_is_exposed_beside_a_wielder_or_in_a_zone_that_is_sealed_or_blind(zone):
    table = mist(Wielder(), Wielder("Street 2"), sealed=["blue"], blind=["Threshold 1"])
    assert table.next_roll(zone) == ""


def test_a_blind_zone_is_exposed_once_the_lantern_is_out_if_a_wielder_is_still_there():
    table = mist(Wielder("Street 2"), blind=["Street 2", "Street 1"])
    table.end_round(dice=[1, THICKER, *HOLDS])
    assert table.heights == {"Street 2": 3}


def test_a_soaring_angel_exposes_only_where_it_lands_and_only_once_it_leaves():
    table = mist(Wielder(angels=[SOARING]))
    table.play(SOARING, "Street 1", PIT)
    assert table.stacks == {}
    table.end_round(dice=[1, THICKER, *HOLDS])
    assert table.heights == {PIT: 3}


@pytest.mark.parametrize(
    ("allies", "angels", "reached"),
    [
        ([], [], {"Street 2"}),
        (["Street 2"], [], {"Street 2"}),
        (["Street 3"], [], {"Street 2"}),
        (["Street 2", "Street 3"], [], {"Street 2", "Street 3"}),
        (["Street 3"], ["Street 2"], {"Street 2", "Street 3"}),
    ],
)
def test_range_drops_by_1_into_or_through_a_zone_without_wielder_or_angel(allies, angels, reached):
    lights = [Angel(GUARDIAN, ZONES.index(zone)) for zone in angels]
    stacks = {"Street 2": 1, "Street 3": 1}
    table = mist(Wielder(), *map(Wielder, allies), angels=lights, stacks=stacks)
    assert table.targets(DARKNESS) == reached


def test_a_longer_way_round_that_is_lit_does_not_light_the_short_one():
    wielders = map(Wielder, ("Street 3", PIT, "Street 4", SICKNESS))
    assert mist(*wielders, stacks={SICKNESS: 1, "Street 4": 1}).targets(DARKNESS) == {"Street 4"}


def test_a_prayer_does_not_reach_into_the_mist_next_door():
    table = mist(Wielder(), monarchs=[monarch(KING, "Street 2")], rules={"favoured_light": 3})
    assert table.light_needed(KING) == 13
    assert "guard" in table.next_roll(KING, dice=[MISS])


@pytest.mark.parametrize(
    ("zone", "monarchs", "sealed", "light"),
    [
        ("Street 1", [], [], 12),
        ("Street 1", [monarch(KING, "Street 1")], [], 13),
        (DOUBT, [], [], 13),
        (DOUBT, [monarch(KING, DOUBT)], ["blue"], 12),
    ],
)
def test_a_dark_zone_needs_light_13_and_a_sealed_one_12_even_with_a_monarch(
    zone, monarchs, sealed, light
):
    table = mist(Wielder(zone), stacks={zone: 1}, monarchs=monarchs, sealed=sealed)
    assert table.light_needed(DARKNESS) == light


def test_nothing_binds_in_a_sealed_zone():
    table = mist(
        Wielder(DOUBT), stacks={DOUBT: 5}, monarchs=[monarch(KING, DOUBT)], sealed=["blue"]
    )
    assert table.zones == {"Street 1"}


def test_whoever_fear_sends_to_a_dark_zone_rolls_for_it_and_is_bound_until_it_is_cleared():
    ours = Wielder(actions=4)
    table = mist(ours, stacks={"Street 1": ["Fear 1"]})
    table.play(DARKNESS, dice=[MISS, *FAILS, "yellow", 1, STRIKES, *HOLDS])
    assert (ours.zone, table.zones) == (GUILT, set())
    table.play(DARKNESS, dice=[HIT])
    assert table.zones == {"Street 2"}


def test_darkness_that_comes_to_a_cleared_zone_does_not_bind_its_wielder_again():
    ours = Wielder(GUILT, was_sent=True)
    table = mist(ours, Wielder("Street 1"), stacks={GUILT: 1, "Street 2": 6})
    table.play(DARKNESS, dice=[HIT])
    table.end_round()
    table.play(END)
    assert (table.heights[GUILT], table.zones) == (3, {"Street 2"})


def test_armor_is_taken_for_an_action_and_has_a_colour_not_yet_found():
    ours = Wielder("Exit 2")
    table = mist(ours, found=COLOURS[:5], stacks={"Exit 2": 1})
    table.play(TAKE_ARMOR)
    assert (ours.carried, ours.actions, "Exit 2" in table.tokens("Armor")) == (["black"], 1, False)


@pytest.mark.parametrize(
    ("zone", "there"),
    [
        (GUILT, {}),
        ("Street 1", {}),
        (DOUBT, {"stacks": {DOUBT: 1}}),
        (DOUBT, {"monarchs": [monarch(KING, DOUBT)]}),
    ],
)
def test_armor_seals_only_from_within_its_own_dark_zone_when_that_is_clear(zone, there):
    assert SEAL not in mist(carrier(zone, "blue"), **there).offers


def test_sealing_earns_a_level_or_an_angel_and_everyone_else_a_card():
    ours, ally = carrier(DOUBT, "blue"), Wielder()
    table = mist(ours, ally, sealed=["red", "green"])
    table.play(SEAL)
    assert table.offers == {*COLOURS, DRAW_ANGEL}
    table.play("red", NO)
    assert (ours.levels, ours.carried, ours.actions, table.outcome) == (["red"], [], 1, None)
    assert (cards_held(ours), cards_held(ally), "blue" in table.strongholds) == (0, 1, False)


def test_the_fourth_seal_wins():
    table = mist(carrier(DOUBT, "blue"), sealed=["red", "green", "black"])
    table.play(SEAL)
    assert table.outcome == [1, 1]


def test_one_hit_defeats_a_monarch_and_refines_everyone_with_white_last():
    new, old = Wielder(levels=["blue"]), Wielder(PIT, levels=COLOURS)
    done = Wielder(PIT, levels=LEVELS, burdens=1, afflictions=["sick"])
    table = mist(new, old, done, monarchs=[monarch(KING, "Street 1")], rules=EVENTS)
    table.play(KING, MELEE, dice=[13])
    assert (table.offers, table.monarchs) == (set(COLOURS[1:]), {})
    table.play("red")
    assert table.offers == {"Lose a burden", "Lose an affliction", DRAW_ITEM}
    table.play("Lose a burden")
    assert (new.levels, old.levels, done.burdens) == (["blue", "red"], LEVELS, 0)


def test_a_monarch_that_hits_a_carrier_captures_the_armor_and_locks_its_building():
    ours = carrier("Street 2", "black")
    table = mist(ours, monarchs=[monarch(PRINCE, "Street 2")], lost=["red"])
    table.play(PRINCE, MELEE, dice=[MISS, *FAILS])
    assert (ours.carried, ours.burdens, table.world.lost) == ([], 1, ("red", "black"))
    assert (table.monarchs, table.tokens("captive")) == ({}, {"Threshold 2": "blue"})
    assert table.zones == {"Street 1", "Street 3", GUILT}


@pytest.mark.parametrize(("guard", "outcome"), [(FAILS, [-1, -1]), (HOLDS, None)])
def test_the_third_capture_loses(guard, outcome):
    table = mist(carrier(PIT, "black"), monarchs=[monarch(PRINCE, PIT)], lost=["red", "blue"])
    table.play(PRINCE, MELEE, dice=[MISS, *guard])
    assert table.outcome == outcome


def test_in_the_mist_phase_a_monarchs_zone_is_spawn_struck_in_place_of_its_active_card():
    ours, ally = carrier(PIT, "red"), Wielder()
    stacks = {PIT: ["Guilt 2"], "Street 1": ["Guilt 3"]}
    table = mist(ours, ally, stacks=stacks, monarchs=[monarch(KING, PIT)], rules={"spawns": 1})
    table.end_round(dice=[*FAILS, *HOLDS])
    assert table.guards == [(ours, PLAIN, 1), (ally, "Guilt 3", 3)]
    assert (ours.carried, table.world.leader, table.stacks) == (["red"], 1, stacks)


def test_angels_leave_before_the_mist_phase():
    ours = Wielder(PIT)
    table = mist(ours, stacks={PIT: 1}, angels=[Angel(GUARDIAN, ZONES.index(PIT))])
    table.end_round(dice=[4, 4])
    assert ours.burdens == 1


def test_fear_in_the_mist_phase_rolls_the_black_die_alone():
    table = mist(Wielder(), stacks={"Street 1": ["Fear 1"]})
    table.end_round(dice=[*FAILS, "red", 3])
    assert table.heights == {"Street 1": 1, FEAR: 3}


def test_the_players_choose_where_a_horde_goes_from_a_dark_zone():
    table = mist(Wielder(), stacks={GUILT: 5, "Street 2": 5, "Street 1": 5})
    table.end_round(dice=HOLDS)
    assert table.zones == {"Street 3", "Threshold 2"}
    table.play("Threshold 2")
    assert table.heights == {"Street 1": 5, "Street 2": 5, "Threshold 2": 5}


@pytest.mark.parametrize(
    ("levels", "rules", "status"), [(2, CHALLENGES, 1), (3, CHALLENGES, 2), (3, None, 1)]
)
def test_the_challenge_is_dark_status_2_once_any_wielder_has_three_levels(levels, rules, status):
    table = mist(Wielder(), Wielder(levels=COLOURS[:levels]), rules=rules)
    table.play(END)
    assert table.world.status == status
