"""Accessing an armory, which both games share."""

import random

from arena_positions import BLADE, EQUIP, S1, S2, Table, Wielder
from unseen_positions import (
    ALTERNATE,
    ARMOR,
    BREATH,
    BRIGHT_BOW,
    LANTERN,
    MAIN,
    NO,
    PATIENCE,
    SHIELD,
    WORN,
)


def opened(*allies, weapon=BLADE, **start):
    ours = Wielder(S1, weapon, **start)
    table = Table([ours, *allies], [Wielder(S2)])
    table.play(EQUIP)
    return table, ours


def test_weapons_and_shields_go_in_a_hand_armor_is_worn_and_lanterns_only_change_owner():
    ally = Wielder(S1)
    places = {BREATH: {MAIN, ALTERNATE}, SHIELD: {MAIN, ALTERNATE}, ARMOR: {WORN}}
    for item, slots in places.items():
        table, _ = opened(ally, armory=[item])
        table.play(item)
        assert table.offers == {*slots, ally}
    table, ours = opened(ally, armory=[LANTERN])
    table.play(LANTERN)
    assert (ours.armory, ally.armory) == ([], [LANTERN])


def test_an_armory_may_be_closed_untouched_and_the_action_is_spent():
    table, ours = opened(armory=[SHIELD])
    table.play(NO)
    assert (table.asked, ours.armory, ours.actions) == ((ours, "turn"), [SHIELD], 1)


def test_what_one_hand_puts_down_the_other_may_take_up():
    table, ours = opened(armory=[BRIGHT_BOW])
    table.play(BRIGHT_BOW, MAIN, BLADE)
    assert (ours.main_hand, ours.alternate_hand, ours.armory) == (BRIGHT_BOW, BLADE, [])


def test_an_item_is_not_offered_in_place_of_its_like():
    table, ours = opened(weapon=BREATH, armory=[BREATH, ARMOR], armor=ARMOR)
    assert table.offers == {BREATH, NO}
    table.play(BREATH)
    assert ours.alternate_hand == BREATH


def test_one_access_trades_with_several_allies_who_each_equip_once_and_pass_nothing_on():
    first, second = Wielder(S1), Wielder(S1)
    table, ours = opened(first, second, armory=[SHIELD, ARMOR, BREATH])
    table.play(SHIELD, first, ARMOR, first, BREATH, second, ARMOR, NO, BREATH)
    assert (table.asked, table.offers) == ((second, "slot"), {MAIN, ALTERNATE})
    table.play(MAIN, NO)
    assert (table.asked, first.armor, second.main_hand) == ((ours, "turn"), ARMOR, BREATH)


def test_an_access_ends_though_it_is_never_closed():
    rng = random.Random(0)
    for _ in range(10):
        table, ours = opened(Wielder(S1), armory=[BRIGHT_BOW, BREATH, SHIELD, ARMOR, PATIENCE])
        for _ in range(30):
            if table.asked[1] != "turn":
                table.play(rng.choice(sorted(table.offers - {NO}, key=str)))
        assert table.asked == (ours, "turn")
