"""Combat, strike backs, dispersal and being frozen; and the book's worked examples."""

import pytest
from arena_positions import (
    BLADE,
    BLUE,
    BOW,
    CHAMBERS,
    CHASERS,
    DELIVERANCE,
    DISPERSES,
    EAST,
    EQUIP,
    FAILS,
    FORGE,
    GREEN,
    GUARDED,
    HIT,
    HOLDS,
    IDLE_GIFT,
    MISS,
    NORTH,
    PAGES,
    PERFECT,
    PRAYER,
    RED,
    RELEASE,
    S1,
    S2,
    SOUTH,
    SPOTS,
    STRUCTURE,
    USE_LANTERN,
    WELL,
    WEST,
    Table,
    Wielder,
)
from unseen_positions import (
    ALTERNATE,
    ARMOR,
    BREATH,
    BRIGHT_BLADE,
    BRIGHT_BOW,
    COLOURS,
    DISCERNMENT,
    END,
    LANTERN,
    MAIN,
    MIRACLE,
    NO,
    PATIENCE,
    REINFORCEMENT,
    SHIELD,
    WARRIOR,
)


def duel(weapon=BLADE, zone=WELL, **theirs):
    ours, theirs = Wielder(WELL, weapon), Wielder(zone, **theirs)
    return Table([ours], [theirs]), ours, theirs


# The book's examples.


def test_strike_4_and_faith_8_are_strength_12():
    table, _, theirs = duel()
    assert table.next_roll(theirs, dice=[12, 4, 8, 6, 6]) == ""
    assert "dispersal" in table.next_roll(theirs, dice=[12, 4, 8, 6, 5])


def test_peter_guards_against_sparrow():
    sparrow, peter = Wielder(WELL, BREATH), Wielder(WELL)
    table = Table([sparrow], [peter])
    table.play(peter, dice=[16, 5, 6, 6, 7])
    assert (peter.zone, peter.levels, sparrow.zone, sparrow.actions) == (WELL, [], WELL, 1)
    assert table.asked == (sparrow, "turn")


def test_aria_disperses_river_to_the_green_chamber():
    aria, river = Wielder(WELL, PATIENCE), Wielder(WELL, PRAYER)
    Table([aria], [river]).play(river, dice=[16, 5, 7, 2, 5, GREEN])
    assert (river.zone, river.levels, river.armory) == (GREEN, ["green"], [])
    assert (aria.zone, aria.levels) == (WELL, [])


@pytest.mark.parametrize(("zone", "is_seen"), [(EAST, True), (NORTH, False)])
def test_sparrow_targets_peter_at_distance_2_unless_a_wall_is_between(zone, is_seen):
    sparrow, peter = Wielder(WEST, BOW), Wielder(zone)
    assert (peter in Table([sparrow], [peter]).offers) == is_seen


def test_the_red_forge_is_tuned_in_the_blue_chamber():
    tuner, ally = Wielder(BLUE), Wielder(S1)
    table = Table([tuner, ally], [Wielder(S2)], mode=FORGE, prize=tuner, colour="red")
    table.play(STRUCTURE, dice=HIT)
    forges = dict(zip(COLOURS, table.world.forges, strict=True))
    assert (forges["red"], forges["blue"]) == ("red", "purple")
    assert (tuner.zone, ally.zone) == (RED, S1)
    assert tuner.levels == ally.levels == list(table.world.teams[0].armor) == ["red"]
    assert (table.prize, table.world.prize.colour) == (WELL, None)


def test_move_and_move_trade_and_attack_or_move_pray_and_attack_are_all_turns():
    ours, ally, theirs = Wielder(WEST, BOW, armory=[SHIELD]), Wielder(WEST), Wielder(EAST)
    turns = [
        ((WELL, NORTH), [], 1),
        ((EQUIP, SHIELD, ally, NO, theirs), GUARDED, 1),
        ((WELL, DISCERNMENT, NO, theirs), [3, *GUARDED], 0),
    ]
    for choices, dice, prayers_left in turns:
        Table([ours, ally], [theirs]).play(*choices, dice=dice)
        assert (ours.actions, ours.prayers) == (0, prayers_left)


# Combat rolls and guards.


def test_light_12_hits_and_a_guard_that_matches_the_strength_holds():
    table, _, theirs = duel()
    assert (table.light_needed(theirs), table.edge(theirs)) == (12, 0)


def test_faith_10_is_only_a_10():
    table, _, theirs = duel()
    table.play(theirs, dice=[12, 6, 6, 1, 10, RED])
    assert theirs.zone == RED


def test_allies_are_no_targets_and_an_attack_needs_an_action():
    ally, theirs = Wielder(WELL, prayers=0), Wielder(WELL)
    assert {ally, theirs} & Table([Wielder(WELL), ally], [theirs]).offers == {theirs}
    assert theirs not in Table([Wielder(WELL, actions=0)], [theirs]).offers


def test_a_shield_is_no_weapon():
    table, _, theirs = duel(SHIELD)
    assert theirs not in table.offers


def test_the_attacker_names_a_weapon_and_only_its_blessing_counts():
    theirs = Wielder(WELL)
    table = Table([Wielder(WELL, alternate_hand=BRIGHT_BOW)], [theirs])
    assert [table.light_needed(theirs, hand) for hand in (MAIN, ALTERNATE)] == [12, 11]


def test_a_weapon_that_cannot_reach_is_not_offered():
    theirs = Wielder(EAST)
    table = Table([Wielder(WELL, BRIGHT_BLADE, alternate_hand=BOW)], [theirs])
    assert table.light_needed(theirs) == 12


def test_a_weapons_card_may_set_its_own_light_distance_and_boosts():
    odd = {"name": "Pike", "form": "axe", "needs": 15, "distance": 1, "faith": 2, "strike": 1}
    theirs = Wielder(EAST)
    items = [{"name": BLADE, "form": "blade"}, odd]
    table = Table([Wielder(WELL, "Pike")], [theirs], rules={"items": items})
    assert (table.light_needed(theirs), table.edge(theirs)) == (15, 3)


@pytest.mark.parametrize(
    ("kit", "edge"),
    [
        ({"alternate_hand": SHIELD}, -1),
        ({"armor": ARMOR}, -1),
        ({"alternate_hand": SHIELD, "armor": ARMOR}, -2),
        ({"main_hand": SHIELD, "alternate_hand": SHIELD}, -1),
        ({"armory": [SHIELD, ARMOR]}, 0),
        ({"alternate_hand": SHIELD, "frozen": 1}, 0),
        ({"armor": ARMOR, "frozen": 1}, -1),
    ],
)
def test_shields_and_armor_help_a_guard(kit, edge):
    table, _, theirs = duel(**kit)
    assert table.edge(theirs) == edge


def test_shields_and_armor_do_not_help_an_attack():
    theirs = Wielder(WELL)
    assert Table([Wielder(WELL, alternate_hand=SHIELD, armor=ARMOR)], [theirs]).edge(theirs) == 0


def test_strike_boosts_take_a_die_no_lower_than_0():
    table, _, theirs = duel(armor=ARMOR, protectors=[1])
    assert "dispersal" in table.next_roll(theirs, dice=[12, 1, 5, 1, 3])
    assert table.next_roll(theirs, dice=[12, 1, 5, 1, 4]) == ""


# Strike backs.


def test_a_miss_lets_the_target_strike_back_for_free_and_that_is_guarded_afresh():
    table, ours, theirs = duel()
    table.play(theirs, dice=[11, 6, 9])
    assert (table.asked, table.offers) == ((theirs, "strike back"), {ours, NO})
    table.play(ours, dice=[12, 1, 2, 1, 1, RED])
    assert (ours.zone, ours.levels) == (RED, ["red"])
    assert (table.asked, ours.actions) == ((ours, "turn"), 1)


@pytest.mark.parametrize("dice", [MISS, GUARDED])
def test_a_strike_back_that_misses_or_is_guarded_ends_the_combat(dice):
    table, ours, theirs = duel()
    table.play(theirs, ours, dice=[*MISS, *dice])
    assert (table.asked, ours.zone) == ((ours, "turn"), WELL)


def test_a_strike_back_may_be_declined_and_has_only_the_attacker_for_a_target():
    ours, theirs = Wielder(WELL), Wielder(WELL)
    table = Table([ours, Wielder(WELL)], [theirs])
    table.play(theirs, dice=MISS)
    assert table.offers == {ours, NO}
    table.play(NO)
    assert table.asked == (ours, "turn")


@pytest.mark.parametrize(
    ("kit", "can"),
    [
        ({"main_hand": BLADE}, False),
        ({"main_hand": PRAYER}, True),
        ({"alternate_hand": BOW}, True),
        ({"main_hand": BOW, "frozen": 1}, False),
    ],
)
def test_a_strike_back_needs_a_weapon_that_reaches(kit, can):
    table, _, theirs = duel(BOW, EAST, **kit)
    table.play(theirs, dice=MISS)
    assert (table.asked == (theirs, "strike back")) == can


def test_the_bound_cannot_strike_back_out_of_their_zone():
    ours, theirs = Wielder(WELL, BOW), Wielder(EAST, BOW)
    table = Table([ours, Wielder(EAST)], [theirs])
    table.play(theirs, dice=MISS)
    assert table.asked == (ours, "turn")


# Dispersal and refinement.


@pytest.mark.parametrize(("chamber", "colour"), list(zip(CHAMBERS, COLOURS, strict=True)))
def test_the_striker_places_the_loser_who_gains_that_level(chamber, colour):
    table, ours, theirs = duel()
    table.play(theirs, dice=[*HIT, *FAILS, chamber], placing=False)
    assert (table.asked, table.spots(chamber)) == ((ours, "place"), set(SPOTS))
    table.play((chamber, "ne"))
    assert (theirs.zone, theirs.spot, theirs.levels) == (chamber, "ne", [colour])
    assert table.state.counters()["dispersals"] == table.state.counters()["levels"][::-1] == [1, 0]


def test_a_level_that_is_revealed_already_gives_a_card_and_opens_the_armory():
    theirs = Wielder(WELL, levels=["green"])
    table = Table([Wielder(WELL)], [theirs], on_top=[SHIELD])
    table.play(theirs, dice=DISPERSES)
    assert (table.asked, theirs.levels, theirs.armory) == ((theirs, "item"), ["green"], [SHIELD])


def test_a_level_brings_its_gift_at_once():
    theirs = Wielder(GREEN, hidden={"green": "Unbreakable"})
    table = Table([Wielder(GREEN)], [theirs])
    assert table.edge(theirs) == 0
    table.play(theirs, dice=DISPERSES)
    assert table.edge(theirs) == -1


def test_one_dispersed_to_the_chamber_that_it_is_in_stays_put_and_is_refined():
    ours, theirs = Wielder(GREEN), Wielder(GREEN, spot="se")
    table = Table([ours], [theirs])
    table.play(theirs, dice=DISPERSES)
    assert (theirs.zone, theirs.spot, theirs.levels) == (GREEN, "se", ["green"])


@pytest.mark.parametrize("mode", [PAGES, FORGE, CHASERS])
def test_perfect_light_gives_the_whole_team_white_even_if_it_is_guarded(mode):
    ours, ally, theirs = Wielder(WELL), Wielder(S1), Wielder(WELL)
    Table([ours, ally], [theirs], mode=mode).play(theirs, dice=[*PERFECT, *HOLDS])
    assert (ours.levels, ally.levels, theirs.levels) == (["white"], ["white"], [])


@pytest.mark.parametrize("dice", [[19, 1, 10], [20, 1, 9]])
def test_perfect_light_needs_the_natural_dice(dice):
    ours = Wielder(WELL, BRIGHT_BLADE, IDLE_GIFT, "Unbreakable", levels=["black"])
    ally, theirs = Wielder(S1), Wielder(WELL)
    Table([ours, ally], [theirs]).play(theirs, dice=[*dice, *HOLDS])
    assert ally.levels == []


def test_a_strike_back_may_be_a_perfect_light_and_a_second_one_gives_nothing():
    table, ours, theirs = duel()
    for _ in range(2):
        table.play(theirs, ours, dice=[*MISS, *PERFECT, *HOLDS])
        assert (theirs.levels, theirs.armory) == (["white"], [])


# Frozen.


def test_the_frozen_can_move_and_pray_but_use_no_weapon_armory_or_card():
    ours = Wielder(WELL, BOW, frozen=1, armory=[SHIELD, LANTERN], angels=[WARRIOR])
    table = Table([ours], [Wielder(EAST)])
    assert table.offers - table.zones == {DELIVERANCE, RELEASE, REINFORCEMENT, MIRACLE, END}
    assert table.zones == {WELL, WEST, EAST, NORTH, SOUTH}


def test_the_frozen_thaw_when_their_next_turn_ends():
    ours, theirs = Wielder(WELL, armory=[LANTERN]), Wielder(WELL)
    table = Table([ours], [theirs])
    table.play(USE_LANTERN)
    table.pass_to(theirs)
    assert theirs.frozen
    table.play(END)
    assert not theirs.frozen


def test_one_frozen_in_its_own_turn_stays_so_through_its_next():
    ours, theirs = Wielder(WELL), Wielder(WELL, BLADE, "Heaven's Breath")
    table = Table([ours], [theirs])
    table.play(theirs, ours, dice=[*MISS, *GUARDED])
    assert theirs not in table.offers
    table.pass_to(ours)
    assert ours.frozen
    table.play(END)
    assert not ours.frozen


@pytest.mark.parametrize("levels", [[], ["green"]])
def test_dispersal_thaws_the_frozen_instead_of_refining_them(levels):
    table, _, theirs = duel(frozen=1, levels=levels)
    table.play(theirs, dice=DISPERSES)
    assert (theirs.zone, theirs.frozen, theirs.levels, theirs.armory) == (GREEN, 0, levels, [])


def test_the_frozen_are_still_bound():
    assert Table([Wielder(WELL, frozen=1)], [Wielder(WELL)]).zones == {WELL}
