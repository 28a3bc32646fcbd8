"""Prayers, armories, angels and Burst Lanterns."""

from collections import Counter

import pytest
from arena_positions import (
    BLACK,
    BLADE,
    BLUE,
    DELIVERANCE,
    DISPERSES,
    EAST,
    EQUIP,
    FAR_WEST,
    GREEN,
    GUARDED,
    MISS,
    PLAY_ANGEL,
    RED,
    RELEASE,
    S1,
    S2,
    USE_LANTERN,
    WELL,
    WEST,
    ZONES,
    Table,
    Wielder,
)
from unseen_positions import (
    ALTERNATE,
    ARMOR,
    BREATH,
    BRIGHT_BLADE,
    BRIGHT_BOW,
    BRIGHT_CROSSBOW,
    DISCERNMENT,
    END,
    GUARDIAN,
    LANTERN,
    MAIN,
    MIRACLE,
    NO,
    PATIENCE,
    REINFORCEMENT,
    SHIELD,
    SOARING,
    WARRIOR,
    YES,
)


def alone(zone=S1, on_top=(), **start):
    ours = Wielder(zone, **start)
    return Table([ours], [Wielder(S2)], on_top=on_top), ours


# Prayers.


@pytest.mark.parametrize(("trust", "cards"), [(2, []), (3, [SHIELD])])
def test_discernment_needs_trust_3_and_costs_the_prayer_either_way(trust, cards):
    table, ours = alone(on_top=[SHIELD])
    table.play(DISCERNMENT, dice=[trust])
    assert (ours.armory, ours.actions, ours.prayers) == (cards, 2, 0)


def test_a_higher_trust_answers_only_the_prayer_that_was_declared():
    table, ours = alone()
    table.play(DISCERNMENT, dice=[12])
    assert (len(ours.armory), ours.angels, table.angels) == (1, [], [])


def test_there_is_one_prayer_a_turn():
    table, _ = alone()
    table.play(MIRACLE, dice=[1])
    assert table.offers - table.zones == {END}


def test_deliverance_needs_trust_7_and_takes_even_the_bound_to_a_rolled_chamber():
    ours = Wielder(WELL)
    table = Table([ours], [Wielder(WELL)])
    assert table.next_roll(DELIVERANCE, dice=[6]) == ""
    table.play(DELIVERANCE, dice=[7, BLACK])
    assert table.offers == {BLACK, NO}
    table.play(BLACK)
    assert (ours.zone, ours.levels, ours.actions) == (BLACK, [], 2)


def test_deliverance_either_jumps_or_thaws():
    table, ours = alone(frozen=1)
    table.play(DELIVERANCE, BLUE, dice=[7, BLUE])
    assert (ours.zone, ours.frozen) == (BLUE, 1)
    for trust, frozen in ((6, 1), (7, 0)):
        table, ours = alone(frozen=1)
        table.play(RELEASE, dice=[trust])
        assert (ours.zone, ours.frozen) == (S1, frozen)


@pytest.mark.parametrize(("trust", "angels"), [(9, []), (10, [WARRIOR])])
def test_reinforcement_needs_trust_10(trust, angels):
    table, ours = alone(on_top=[WARRIOR])
    table.play(REINFORCEMENT, dice=[trust])
    assert (ours.angels, table.angels) == (angels, [])


def test_a_miracle_needs_trust_12_and_calls_any_angel_to_any_zone():
    table, ours = alone()
    table.play(MIRACLE, dice=[11])
    assert table.asked == (ours, "turn")
    table, ours = alone(angels=[SOARING])
    table.play(MIRACLE, dice=[12])
    assert table.offers == {SOARING, GUARDIAN, WARRIOR}
    table.play(WARRIOR)
    assert table.offers == set(ZONES)
    table.play(RED)
    assert (table.angels, ours.angels) == ([(WARRIOR, RED)], [SOARING])
    table.play(END)
    assert table.world.heavens_armies.discards == ()


def test_a_prayer_may_be_made_in_a_teammates_turn_before_or_after_ones_own():
    first, second = Wielder(S1), Wielder(S1)
    table = Table([first, second], [Wielder(S2)])
    table.play(second, MIRACLE, dice=[1])
    assert second not in table.offers
    table.play(END)
    assert (table.asked, second.actions, second.prayers) == ((second, "turn"), 2, 0)
    table.play(first, MIRACLE, dice=[1])
    assert first not in table.offers


def test_nobody_prays_or_plays_a_card_in_the_other_teams_turn():
    ours, theirs = Wielder(WELL, angels=[GUARDIAN], armory=[LANTERN]), Wielder(WELL)
    table = Table([ours], [theirs])
    table.pass_to(theirs)
    table.play(ours, dice=GUARDED)
    assert (table.asked, ours.prayers) == ((theirs, "turn"), 0)


# The armory.


def test_one_action_changes_every_slot_and_what_was_held_is_kept():
    table, ours = alone(armory=[BRIGHT_BOW, SHIELD, ARMOR])
    table.play(EQUIP, BRIGHT_BOW, MAIN, SHIELD, ARMOR)
    assert (ours.main_hand, ours.alternate_hand, ours.armor) == (BRIGHT_BOW, SHIELD, ARMOR)
    assert (table.asked, ours.armory, ours.actions) == ((ours, "turn"), [BLADE], 1)


def test_equipping_needs_an_action_and_something_to_equip():
    assert EQUIP not in alone(armory=[SHIELD], actions=0)[0].offers
    assert EQUIP not in alone(armory=[LANTERN])[0].offers


def test_a_drawn_card_opens_the_whole_armory_for_nothing():
    table, ours = alone(on_top=[ARMOR], armory=[SHIELD])
    table.play(DISCERNMENT, ARMOR, SHIELD, ALTERNATE, dice=[3])
    assert (ours.equipped, ours.actions) == ([BLADE, SHIELD, ARMOR], 2)


@pytest.mark.parametrize(("how", "dice", "actions"), [(EQUIP, [], 1), (DISCERNMENT, [3], 2)])
def test_an_ally_who_is_traded_an_item_may_equip_it(how, dice, actions):
    ours, ally = Wielder(S1, armory=[SHIELD]), Wielder(S1)
    table = Table([ours, ally], [Wielder(S2)], on_top=[LANTERN])
    table.play(how, SHIELD, ally, *[NO] * len(dice), dice=dice)
    assert table.asked == (ally, "item")
    table.play(SHIELD, ALTERNATE)
    assert (ally.alternate_hand, ours.actions, ally.actions) == (SHIELD, actions, 2)


def test_trades_are_with_unfrozen_allies_in_the_zone():
    ours, theirs = Wielder(WELL, armory=[SHIELD]), Wielder(WELL)
    table = Table([ours, Wielder(WEST), Wielder(WELL, frozen=1)], [theirs])
    table.play(EQUIP, SHIELD)
    assert table.offers == {MAIN, ALTERNATE}


def test_a_starting_weapon_cannot_be_traded():
    table = Table([Wielder(S1, BRIGHT_BOW, armory=[BLADE]), Wielder(S1)], [Wielder(S2)])
    table.play(EQUIP, BLADE)
    assert table.offers == {MAIN, ALTERNATE}


def test_the_decks_hold_36_items_and_12_angels():
    world = alone()[0].world
    fours = [BRIGHT_BLADE, PATIENCE, BRIGHT_BOW, BRIGHT_CROSSBOW, SHIELD, ARMOR, LANTERN]
    assert Counter(world.discernment.cards) == dict.fromkeys(fours, 4) | {BREATH: 8}
    assert Counter(world.heavens_armies.cards) == {SOARING: 4, GUARDIAN: 4, WARRIOR: 4}


def test_an_exhausted_deck_is_made_again_from_its_discards():
    table, ours = alone(on_top=[LANTERN])
    table.play(DISCERNMENT, dice=[3])
    table.pass_to(ours)
    table.play(DISCERNMENT, dice=[3])
    deck = table.world.discernment
    assert (len(ours.armory), len(deck.cards), deck.discards) == (2, 34, ())


def test_nothing_is_drawn_when_every_card_is_held():
    items = [{"name": BLADE, "form": "blade"}]
    armies = {"soaring": 0, "guardian": 0, "warrior": 0}
    theirs = Wielder(WELL, levels=["green"])
    table = Table([Wielder(WELL)], [theirs], rules={"items": items, "heavens_armies": armies})
    assert not {DISCERNMENT, REINFORCEMENT} & table.offers
    table.play(theirs, dice=DISPERSES)
    assert (theirs.zone, theirs.armory) == (GREEN, [])


# Angels.


def test_an_angel_is_free_goes_to_any_zone_and_leaves_when_its_teams_turn_ends():
    ours, ally = Wielder(S1, angels=[WARRIOR]), Wielder(S1)
    table = Table([ours, ally], [Wielder(S2)])
    table.play(PLAY_ANGEL)
    assert table.offers == set(ZONES)
    table.play(BLACK)
    assert (ours.actions, ours.prayers, ours.angels) == (2, 1, [])
    table.play(END)
    assert table.angels == [(WARRIOR, BLACK)]
    table.play(END)
    assert (table.angels, table.world.heavens_armies.discards) == ([], (WARRIOR,))


def test_a_second_angel_forces_one_of_the_two_into_play():
    table, ours = alone(on_top=[GUARDIAN], angels=[WARRIOR])
    table.play(REINFORCEMENT, dice=[10])
    assert table.offers == {GUARDIAN, WARRIOR}
    table.play(WARRIOR, WELL)
    assert (ours.angels, table.angels) == ([GUARDIAN], [(WARRIOR, WELL)])


@pytest.mark.parametrize(("zone", "needed"), [(WELL, 10), (EAST, 12)])
def test_a_warrior_gives_2_light_to_allies_in_its_zone_and_a_teammate_may_play_it(zone, needed):
    ours, ally, theirs = Wielder(WELL), Wielder(S1, angels=[WARRIOR], prayers=0), Wielder(WELL)
    table = Table([ours, ally], [theirs])
    table.play(ally, zone)
    assert table.light_needed(theirs) == needed
    assert table.light_needed(theirs, ours, before=MISS) == 12


def test_two_warriors_do_not_stack():
    ally, theirs = Wielder(S1, angels=[WARRIOR], prayers=0), Wielder(WELL)
    table = Table([Wielder(WELL, angels=[WARRIOR]), ally], [theirs])
    table.play(PLAY_ANGEL, WELL, ally, WELL)
    assert table.light_needed(theirs) == 10


def test_a_guardian_thaws_allies_and_gives_their_guards_2_faith():
    ours, ally = Wielder(WELL, angels=[GUARDIAN]), Wielder(WELL, frozen=1)
    theirs, frozen = Wielder(WELL), Wielder(WELL, frozen=1)
    table = Table([ours, ally], [theirs, frozen])
    table.play(PLAY_ANGEL, WELL)
    assert (ally.frozen, frozen.frozen) == (0, 1)
    assert (table.edge(theirs), table.edge(theirs, ours, before=MISS)) == (0, -2)


def test_a_soaring_angel_carries_chosen_allies_up_to_three_zones_even_if_they_are_bound():
    ours, ally, theirs = Wielder(S1, angels=[SOARING]), Wielder(S1), Wielder(S1)
    table = Table([ours, ally], [theirs])
    table.play(PLAY_ANGEL, S1, NO, YES)
    assert table.offers == {S1, FAR_WEST, WEST, WELL, (1, 2), (1, 4), BLUE, GREEN}
    table.play(BLUE)
    assert (ours.zone, ally.zone, ally.levels, theirs.zone) == (S1, BLUE, [], S1)


# Burst Lanterns.


def test_a_lantern_is_free_freezes_the_opponents_of_one_zone_and_is_discarded():
    ours, ally = Wielder(WELL, armory=[LANTERN]), Wielder(EAST)
    theirs = [Wielder(EAST), Wielder(EAST), Wielder(WEST)]
    table = Table([ours, ally], theirs)
    table.play(USE_LANTERN)
    assert table.offers == {EAST, WEST}
    table.play(EAST)
    assert [each.frozen for each in (*theirs, ally)] == [1, 1, 0, 0]
    assert (ours.actions, ours.armory, table.world.discernment.discards) == (2, [], (LANTERN,))


def test_a_lantern_reaches_one_zone():
    assert USE_LANTERN not in Table([Wielder(WEST, armory=[LANTERN])], [Wielder(EAST)]).offers


def test_a_lantern_may_be_used_in_a_teammates_turn():
    ally, theirs = Wielder(WELL, armory=[LANTERN]), Wielder(WELL)
    Table([Wielder(S1), ally], [theirs]).play(ally, USE_LANTERN)
    assert theirs.frozen
