"""Rounds, turns, moving, the mist, prayers, the armory and levels."""

import pytest
from coop_positions import (
    ARMORY,
    CURE,
    DARKNESS,
    DOUBT,
    FEAR,
    GUILT,
    HATRED,
    HEALING,
    PIT,
    PRINCE,
    REJUVENATION,
    SICKNESS,
    Table,
    Wielder,
    monarch,
)
from unseen_positions import (
    ARMOR,
    BRIGHT_BOW,
    DISCERNMENT,
    END,
    GUARDIAN,
    MAIN,
    MIRACLE,
    SHIELD,
    SOARING,
    WARRIOR,
    WORN,
)


def test_a_turn_is_two_actions_and_a_prayer_in_any_order():
    ours, ally = Wielder("Street 1"), Wielder()
    table = Table(ours, ally)
    table.play("Street 2", MIRACLE, dice=[1])
    assert (ours.actions, ours.prayers, MIRACLE in table.offers) == (1, 0, False)
    table.play("Street 3")
    assert (table.asked, ally.actions, ally.prayers) == ((ally, "turn"), 2, 1)


def test_turns_go_round_from_the_leader_who_changes_each_round():
    wielders = [Wielder(), Wielder(), Wielder()]
    table, order = Table(*wielders), []
    for _ in range(9):
        order.append((table.world.round, table.state.player))
        table.play(END)
    assert order == [(1, 0), (1, 1), (1, 2), (2, 1), (2, 2), (2, 0), (3, 2), (3, 0), (3, 1)]


def test_anyone_may_win_the_roll_for_leadership_and_then_goes_first():
    tables = [Table.at_the_start("Chapter 1", seed, seats=3) for seed in range(12)]
    assert {(each.world.leader, each.state.player) for each in tables} == {(0, 0), (1, 1), (2, 2)}


@pytest.mark.parametrize(
    ("zone", "ways"),
    [
        ("Street 1", {"Street 2", DOUBT}),  # its stronghold bars the threshold
        ("Threshold 1", {"Hall 1"}),
        ("Street 3", {"Street 2", PIT, FEAR, "Threshold 3"}),
        (PIT, {"Street 3", "Street 4"}),
        ("Exit 2", {"Hall 2", GUILT}),
        (GUILT, {"Street 2"}),  # exits are one way
        (FEAR, {"Street 3", SICKNESS}),
    ],
)
def test_a_move_goes_through_one_open_door(zone, ways):
    assert Table(Wielder(zone)).zones == ways


def test_the_first_entry_into_a_building_rolls_the_black_die_for_each_room():
    table = Table(Wielder("Street 2"), Wielder("Street 2"))
    table.play("Threshold 2", dice=[1, 4, 2])
    table.play(END, "Threshold 2")
    assert table.heights == {"Threshold 2": 1, "Hall 2": 4, "Exit 2": 2}


@pytest.mark.parametrize(
    ("there", "bound"),
    [
        ({"stacks": {"Street 2": 4, "Street 3": 1}}, False),
        ({"stacks": {"Street 2": 5, "Street 3": 1}}, True),
        ({"stacks": {"Street 3": 1}, "monarchs": [monarch(PRINCE, "Street 2")]}, True),
    ],
)
def test_a_monarch_or_five_cards_bind_a_wielder_to_its_zone(there, bound):
    table = Table(Wielder("Street 2"), **there)
    assert ("Street 3" in table.zones, "Street 3" in table.targets(DARKNESS)) == (not bound,) * 2


@pytest.mark.parametrize(("trust", "cards"), [(2, 0), (3, 1)])
def test_discernment_needs_trust_3_and_opens_the_armory_for_nothing(trust, cards):
    ours = Wielder(armory=[SHIELD])
    table = Table(ours)
    table.play(DISCERNMENT, dice=[trust])
    assert (len(ours.armory), ours.actions) == (1 + cards, 2)
    assert table.asked == (ours, "item" if cards else "turn")


@pytest.mark.parametrize(("trust", "left"), [(4, 2), (5, 1)])
def test_healing_lifts_one_burden_from_anyone_in_the_zone(trust, left):
    ours, ally, far = Wielder(), Wielder(burdens=2), Wielder(PIT, burdens=2)
    Table(ours, ally, far).play(HEALING, dice=[trust])
    assert (ally.burdens, far.burdens) == (left, 2)


def test_the_healer_chooses_among_the_burdened():
    ours, ally = Wielder(burdens=1), Wielder(burdens=1)
    Table(ours, ally).play(HEALING, ours, dice=[5])
    assert (ours.burdens, ally.burdens) == (0, 1)


@pytest.mark.parametrize(("trust", "left", "goes"), [(9, 3, 2), (10, 2, 1)])
def test_the_overwhelmed_lose_their_turns_until_they_are_rejuvenated(trust, left, goes):
    ally = Wielder(burdens=3)
    table = Table(Wielder(), ally, Wielder())
    assert HEALING not in table.offers
    table.play(REJUVENATION, END, dice=[trust])
    assert (ally.burdens, table.state.player) == (left, goes)


def test_a_miracle_needs_trust_12_and_calls_any_angel():
    table = Table(Wielder(), stacks={HATRED: 1})
    table.play(MIRACLE, END, dice=[11])
    table.play(MIRACLE, dice=[12])
    assert table.offers == {SOARING, GUARDIAN, WARRIOR}
    table.play(WARRIOR)
    assert (table.stacks, table.angels) == ({}, [(WARRIOR, HATRED)])


def test_only_prayers_that_could_be_answered_are_offered():
    offers = Table(Wielder()).offers
    assert {each for each in offers if each.startswith("Pray")} == {DISCERNMENT, MIRACLE}


def test_one_action_equips_and_trades_with_allies_in_the_zone():
    ours, ally, far = Wielder(armory=[BRIGHT_BOW, ARMOR]), Wielder(), Wielder(PIT)
    table = Table(ours, ally, far)
    table.play(ARMORY, BRIGHT_BOW, MAIN, ARMOR)
    assert table.offers == {WORN, ally}
    table.play(ally, ARMOR)
    assert (ours.equipped, ally.equipped, ours.actions) == ([BRIGHT_BOW], [ARMOR], 1)


@pytest.mark.parametrize(
    ("affliction", "moves", "light"), [("webbed", False, 12), ("sick", True, 13)]
)
def test_a_web_stops_moving_and_sickness_dims_light(affliction, moves, light):
    table = Table(Wielder(afflictions=[affliction]), stacks={"Street 1": 1})
    assert (bool(table.zones), table.light_needed(DARKNESS)) == (moves, light)


def test_the_shackled_can_only_pray():
    table = Table(Wielder(afflictions=["shackled"], armory=[SHIELD]), stacks={"Street 1": 1})
    assert table.offers == {END, DISCERNMENT, MIRACLE}


def test_an_action_removes_the_worst_affliction_of_someone_in_the_zone():
    ours, ally = Wielder(), Wielder(afflictions=["sick", "shackled", "webbed"])
    table = Table(ours, ally)
    table.play(CURE)
    assert (ally.afflictions, ours.actions) == (["sick", "webbed"], 1)
    table.play(CURE)
    assert ally.afflictions == ["sick"]
    assert CURE not in Table(Wielder(PIT), Wielder(afflictions=["webbed"])).offers


def test_levels_give_a_free_move_which_is_spent_first_and_an_action():
    rules = {"levels": {"blue": {"moves": 1}, "white": {"actions": 1}}}
    ally = Wielder(levels=["blue", "white"])
    table = Table(Wielder(), ally, rules=rules)
    table.play(END, "Street 2")
    assert (ally.moves, ally.actions) == (0, 3)
    table.play("Street 3")
    assert ally.actions == 2


def test_levels_boost_light_and_trust():
    rules = {"levels": {"red": {"light": 1}, "black": {"light": 2}, "purple": {"trust": 1}}}
    ours = Wielder(levels=["red", "purple", "black"], burdens=1)
    table = Table(ours, rules=rules, stacks={"Street 1": 1})
    assert table.light_needed(DARKNESS) == 9
    table.play(HEALING, dice=[4])
    assert ours.burdens == 0


def test_the_limit_on_rounds_truncates_a_game_as_a_loss():
    table = Table(Wielder(), rules={"round_limit": 2})
    table.end_round()
    assert table.outcome is None
    table.end_round()
    assert (table.outcome, table.state.truncated, table.world.round) == ([-1, -1], True, 2)
