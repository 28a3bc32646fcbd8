"""LP, the three angels and the Burst Lantern."""

import pytest
from coop_positions import (
    BREACH,
    BUY_ANGEL,
    DARKNESS,
    DOUBT,
    FEAR,
    GUILT,
    HATRED,
    LIGHT_LANTERN,
    MELEE,
    MISS,
    PIT,
    PLAIN,
    PRINCE,
    ZONES,
    Table,
    Wielder,
    monarch,
)
from unseen_positions import GUARDIAN, LANTERN, NO, SOARING, WARRIOR


@pytest.mark.parametrize(("lp", "can_buy"), [(9, False), (10, True)])
def test_an_angel_has_its_price(lp, can_buy):
    assert (BUY_ANGEL in Table(Wielder(), lp=[lp]).offers) == can_buy


def test_lp_buys_any_number_of_angels_for_no_action():
    ours = Wielder()
    table = Table(ours, lp=[23])
    table.play(BUY_ANGEL, BUY_ANGEL)
    assert (table.world.lp, len(ours.angels), ours.actions) == ((3,), 2, 2)


def test_a_warrior_slays_the_top_three_cards_of_any_zone_for_their_lp():
    ours = Wielder(angels=[WARRIOR])
    table = Table(ours, stacks={HATRED: ["Fear 3", PLAIN, "Guilt 2", "Doubt 3"], PIT: 1})
    table.play(WARRIOR, HATRED)
    assert (table.stacks, table.world.lp) == ({HATRED: ["Fear 3"], PIT: [PLAIN]}, (12,))
    assert (ours.angels, ours.actions, table.world.heavens_armies.discards) == ([], 2, (WARRIOR,))


def test_a_guardian_lifts_a_burden_and_every_affliction_from_everyone_in_a_zone():
    ours = Wielder(angels=[GUARDIAN], burdens=1)
    down, stuck = Wielder(PIT, burdens=3), Wielder(PIT, afflictions=["sick", "shackled"])
    Table(ours, down, stuck).play(GUARDIAN, PIT)
    assert (ours.burdens, down.burdens, stuck.burdens, stuck.afflictions) == (1, 2, 0, [])


def test_a_guardian_gives_2_faith_until_the_darkness_phase_is_over():
    ours = Wielder(PIT, angels=[GUARDIAN])
    table = Table(ours, stacks={PIT: 1})
    table.play(GUARDIAN, PIT, DARKNESS, dice=[MISS, 4, 2])
    table.end_round(dice=[4, 3])
    assert (ours.burdens, table.angels) == (1, [])
    table.end_round(dice=[4, 4])
    assert ours.burdens == 2


def test_a_soaring_angel_carries_the_chosen_three_zones_though_they_are_bound_or_stuck():
    ours, stuck, left = Wielder(angels=[SOARING]), Wielder(afflictions=["shackled"]), Wielder()
    table = Table(ours, stuck, left, stacks={"Street 1": 5})
    table.play(SOARING, ours, stuck, NO)
    streets = {"Street 1", "Street 2", "Street 3", PIT}
    assert table.zones == {*streets, DOUBT, GUILT, FEAR, "Threshold 2", "Hall 2", "Threshold 3"}
    table.play("Hall 2", dice=[1, 1, 1])
    assert (ours.zone, stuck.zone, left.zone) == ("Hall 2", "Hall 2", "Street 1")


def test_a_lantern_is_spent_on_a_zone_within_1_for_no_action_and_lasts_the_round():
    ours = Wielder("Street 1", armory=[LANTERN])
    table = Table(ours)
    table.play(LIGHT_LANTERN)
    assert table.zones == {"Street 1", "Street 2", DOUBT}
    table.play(DOUBT)
    assert (ours.armory, ours.actions, table.world.blind) == ([], 2, (ZONES.index(DOUBT),))
    table.end_round()
    assert table.world.blind == ()


@pytest.mark.parametrize(
    ("attack", "enemy"),
    [
        ([DARKNESS], {"stacks": {GUILT: 1}, "breaches": {}}),
        ([BREACH], {"breaches": {"yellow": 1}}),
        ([PRINCE, MELEE], {"monarchs": [monarch(PRINCE, GUILT)], "breaches": {}}),
    ],
)
def test_nothing_strikes_in_a_blind_zone(attack, enemy):
    table = Table(Wielder(GUILT), blind=[GUILT], **enemy)
    deck = table.world.darkness.cards
    table.play(*attack, dice=[MISS])
    table.end_round()
    assert (table.guards, table.world.darkness.cards) == ([], deck)


def test_nothing_is_exposed_in_a_blind_zone():
    table = Table(Wielder("Street 2"), blind=["Threshold 2", DOUBT], rules={"spawns": 1})
    table.play("Threshold 2", dice=[4, 1, 1])
    table.end_round(dice=["blue", "blue"])
    assert table.heights == {"Hall 2": 1, "Exit 2": 1}
