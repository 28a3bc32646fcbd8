"""The Barred Gates of Death."""

import pytest
from coop_positions import (
    BEAST,
    COUNSELOR,
    DARKNESS,
    DUKE,
    EVENTS,
    FAILS,
    FEAR,
    GATES,
    GUILT,
    HIT,
    HOLDS,
    KING,
    LORD,
    MELEE,
    MISS,
    PIT,
    PLAIN,
    PRAYER,
    RANGED,
    REVEAL,
    STRONGHOLD,
    SUFFERING,
    WEAPONS,
    ZONES,
    Table,
    Wielder,
    cards_held,
    monarch,
)
from unseen_positions import COLOURS

from coven_rl.envs.unseen.coop.pieces import Stronghold

THRESHOLDS = [f"Threshold {number}" for number in range(1, 7)]
WEST, EAST = "Street 3", "Street 4"
SIDES = {"green": WEST, "blue": WEST, "red": EAST, "black": EAST}


def gates(*wielders, monarchs=(), marks=(), **position):
    """The Monarchs that are given are of the second building, and no other is hidden.

    An opening is where the blue stronghold was.
    """

    def arrange(world):
        standing = [colour for colour in SIDES if colour != "blue" or not world.openings]
        world.strongholds = tuple(Stronghold(c, (ZONES.index(SIDES[c]),)) for c in standing)
        world.tokens = tuple(token for token in world.tokens if token.kind == "Armor")

    present = [*(monarch(*each, home="yellow") for each in monarchs), monarch(BEAST, PIT, *marks)]
    return Table(*wielders, scenario=GATES, monarchs=present, arrange=arrange, **position)


def test_the_set_up():
    table = Table.at_the_start(GATES)
    assert [(each.zone, cards_held(each)) for each in table.wielders] == [("Street 1", 3)] * 2
    assert table.tokens("Armor") == table.tokens("Monarch card") == dict.fromkeys(THRESHOLDS)
    assert sorted(table.strongholds.values()) == [WEST, WEST, EAST, EAST]
    assert (table.monarchs, table.world.breaches) == ({BEAST: PIT}, {})
    assert {c for n in range(8) for c in Table.at_the_start(GATES, n).strongholds} == set(COLOURS)


def test_an_exit_is_a_door_both_ways_for_wielders_and_weapons_and_stirs_the_mist():
    table = gates(Wielder(GUILT), stacks={"Hall 2": 1})
    assert table.targets(DARKNESS) == {"Hall 2"}
    table.play("Exit 2", dice=[1, 2, 3])
    assert table.heights == {"Threshold 2": 1, "Hall 2": 1 + 2, "Exit 2": 3}


def test_nobody_enters_or_shoots_across_the_pit_and_at_first_nothing_in_it_is_a_target():
    table = gates(Wielder(WEST), stacks={EAST: 1})
    assert table.zones == {"Street 2", "Threshold 3", FEAR}
    assert not table.offers & {DARKNESS, STRONGHOLD, BEAST}


@pytest.mark.parametrize(("trust", "zones"), [(4, {PIT}), (5, {PIT, "Threshold 2"})])
def test_trust_5_reveals_the_monarch_of_a_room(trust, zones):
    table = Table(Wielder("Threshold 2"), scenario=GATES)
    table.play(REVEAL, dice=[trust])
    assert set(table.monarchs.values()) == zones


def test_each_hit_drives_a_monarch_toward_the_exit_and_draws_an_event():
    table = gates(Wielder("Threshold 2"), monarchs=[(KING, "Threshold 2")], rules=EVENTS)
    for zone in ("Hall 2", "Exit 2"):
        table.play(KING, RANGED, dice=[HIT, "black"])
        assert (table.monarchs[KING], table.events_drawn) == (zone, ["Gathering"])


def test_no_event_opens_a_breach():
    rules = {"events": {"reopening": 1}}
    table = gates(Wielder("Hall 2"), monarchs=[(KING, "Hall 2")], rules=rules)
    table.play(KING, MELEE, dice=[HIT])
    assert (table.events_drawn, table.world.breaches) == ([], {})


def test_one_that_is_knocked_out_of_the_exit_gives_everyone_the_level_of_its_armor():
    ours, ally = Wielder("Exit 2"), Wielder()
    others = [colour for colour in COLOURS if colour != "green"]
    table = gates(ours, ally, monarchs=[(KING, "Exit 2")], found=others)
    table.play(KING, MELEE, dice=[HIT])
    assert (table.monarchs, ours.levels, ally.levels) == ({BEAST: PIT}, ["green"], ["green"])
    assert set(table.tokens("Armor")) == set(THRESHOLDS) - {"Threshold 2"}


def test_the_counselor_leaps_and_stays_when_his_victim_flees():
    ours = Wielder("Threshold 2")
    table = gates(ours, monarchs=[(COUNSELOR, "Exit 2")])
    table.play(COUNSELOR, dice=[MISS, *FAILS, "purple"])
    assert (ours.zone, ours.burdens, table.monarchs[COUNSELOR]) == (SUFFERING, 1, "Threshold 2")


def test_a_hit_moves_the_counselor_one_zone_toward_the_exit_from_where_he_leapt():
    table = gates(Wielder("Hall 2"), monarchs=[(COUNSELOR, "Threshold 2")])
    table.play(COUNSELOR, RANGED, dice=[HIT])
    assert table.monarchs[COUNSELOR] == "Exit 2"


def test_melee_does_not_move_the_duke():
    table = gates(Wielder("Exit 2"), monarchs=[(DUKE, "Exit 2")])
    table.play(DUKE, MELEE, dice=[HIT])
    assert table.monarchs[DUKE] == "Exit 2"


@pytest.mark.parametrize("dice", [[HIT], [MISS, *HOLDS]])
@pytest.mark.parametrize(("zone", "lured_to"), [("Threshold 2", "Hall 2"), ("Street 2", None)])
def test_the_duke_comes_toward_a_ranged_attacker_even_out_of_the_exit(zone, lured_to, dice):
    table = gates(Wielder(zone), monarchs=[(DUKE, "Exit 2")])
    table.play(DUKE, dice=dice)
    assert table.monarchs.get(DUKE) == lured_to


@pytest.mark.parametrize("weapon", WEAPONS)
def test_the_green_armor_lets_one_hit_of_any_type_destroy_the_stronghold_of_sickness(weapon):
    table = gates(Wielder(WEST), found=["green"])  # the book's example
    table.play(STRONGHOLD, weapon, dice=[13])
    assert set(table.strongholds) == {"blue", "red", "black"}
    assert (STRONGHOLD in table.offers, BEAST in table.offers) == (False, True)


@pytest.mark.parametrize(("zone", "may"), [("Street 2", True), ("Street 1", False), (EAST, False)])
def test_strongholds_and_openings_are_targeted_from_their_own_side(zone, may):
    offers = gates(Wielder(zone), found=["green"], openings=[WEST]).offers
    assert (STRONGHOLD in offers, BEAST in offers) == (may, may)


def test_an_opening_allows_one_hit_with_a_type_that_has_not_marked_the_beast():
    table = gates(Wielder(WEST), openings=[WEST], marks=[PRAYER])
    table.play(BEAST)
    assert table.offers == {MELEE, RANGED}
    table.play(MELEE, dice=[13])
    assert (table.world.monarchs[0].marks, BEAST in table.offers) == ((PRAYER, MELEE), False)


def test_missing_the_beast_spawn_strikes_everyone_and_leaves_the_opening():
    ours, ally = Wielder(WEST), Wielder("Hall 6")
    table = gates(ours, ally, openings=[WEST])
    table.play(BEAST, MELEE, dice=[12, *HOLDS, *HOLDS])
    assert (table.guards, BEAST in table.offers) == ([(ours, PLAIN, 1), (ally, PLAIN, 1)], True)


def test_the_fourth_hit_needs_an_opening_but_may_be_of_any_type_and_from_either_side():
    assert BEAST not in gates(Wielder(EAST), marks=WEAPONS).offers
    table = gates(Wielder(EAST), openings=[WEST], marks=WEAPONS)
    table.play(BEAST)
    assert table.offers == set(WEAPONS)
    table.play(MELEE, dice=[HIT])
    assert table.outcome == [1, 1]


def test_active_cards_strike_whoever_is_outdoors_is_spawn_struck_and_hordes_stay():
    inside, outside, both = Wielder("Hall 1"), Wielder("Street 5"), Wielder(GUILT)
    stacks = {"Hall 1": ["Guilt 2"], GUILT: ["Guilt 3"], SUFFERING: [PLAIN] * 5}
    table = gates(inside, outside, both, stacks=stacks, rules={"spawns": 1})
    table.end_round(dice=HOLDS * 4)
    assert (table.stacks, table.guards) == (
        stacks,
        [(inside, "Guilt 2", 2), (outside, PLAIN, 1), (both, "Guilt 3", 3), (both, PLAIN, 1)],
    )


@pytest.mark.parametrize(("levels", "sp"), [(2, 3), (3, 4)])
def test_monarchs_have_4_sp_from_three_levels(levels, sp):
    ours = Wielder("Hall 2", levels=COLOURS[:levels])
    table = gates(ours, monarchs=[(KING, "Hall 2")])
    table.play(KING, MELEE, dice=[MISS, *HOLDS])
    assert table.guards == [(ours, KING, sp)]


@pytest.mark.parametrize(
    ("position", "heights"),
    [({"status": 2}, {"Hall 2": 2}), ({"status": 2, "blind": ["Hall 2"]}, {}), ({}, {})],
)
def test_the_challenge_exposes_two_cards_in_each_room_entered_unless_it_is_blind(position, heights):
    table = gates(Wielder("Exit 2"), cleansed=COLOURS, **position)
    table.play("Hall 2")
    assert table.heights == heights


def test_the_lord_of_hatred_goes_back_toward_his_threshold_after_he_hits():
    lord = monarch(LORD, "Exit 6", home="black")
    table = Table(Wielder("Exit 6"), scenario=GATES, arrange=lambda w: w.monarchs.append(lord))
    table.play(LORD, MELEE, dice=[MISS, *FAILS])
    assert table.monarchs[LORD] == "Hall 6"
