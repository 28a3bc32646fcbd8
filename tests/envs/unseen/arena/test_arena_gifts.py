"""The 42 Gifts, in the book's order: each where it works, and where it must not."""

import pytest
from arena_positions import (
    AXE,
    BLADE,
    BLUE,
    BOW,
    CHASERS,
    CROSSBOW,
    DISPERSES,
    EAST,
    FAILS,
    FAR_EAST,
    FAR_WEST,
    GREEN,
    GUARDED,
    HIT,
    HOLDS,
    IDLE_GIFT,
    MISS,
    NORTH,
    PERFECT,
    PLAY_ANGEL,
    PORTAL,
    PRAYER,
    RED,
    S1,
    S2,
    SOUTH,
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
    BRIGHT_CROSSBOW,
    DISCERNMENT,
    END,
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

from coven_rl.envs.unseen.arena.gifts import GIFTS

TYPES = {BLADE: "melee", AXE: "melee", BOW: "ranged", CROSSBOW: "ranged", PRAYER: "prayer"}
DUAL_CROSSBOWS, SPIRIT = "Dual Wield (crossbows)", "Spirit, Guide Them!"
AWAKE, SAMPSON = "Awake from the Darkness", "Strength of Sampson"
LOWER_STRIKE, RAISE_FAITH = "-1 to the guard's Strike", "+1 to your Faith"


def gifted(weapon, *gifts, zone=WELL, on_top=(), **start):
    """Against a plain wielder in the zone."""
    ours, theirs = Wielder(WELL, weapon, *gifts, **start), Wielder(zone)
    return Table([ours], [theirs], on_top=on_top), ours, theirs


def facing(*gifts, weapon=BLADE, zone=WELL, **start):
    """A plain wielder, against one in the Well who has the Gifts."""
    ours, theirs = Wielder(zone, weapon), Wielder(WELL, BLADE, *gifts, **start)
    return Table([ours], [theirs]), ours, theirs


def test_there_are_42_gifts_in_51_forms():
    assert (len({gift.title for gift in GIFTS.values()}), len(GIFTS)) == (42, 51)


def test_a_gift_does_nothing_until_its_level_is_revealed():
    table, _, theirs = gifted(BLADE, hidden={"red": "Radiance"})
    assert table.light_needed(theirs) == 12


@pytest.mark.parametrize(
    ("choice", "dice", "zone", "level"), [(YES, [RED], RED, "red"), (NO, [], GREEN, "green")]
)
def test_anointing_may_have_the_colour_rolled_once_more(choice, dice, zone, level):
    table, ours, theirs = facing("Anointing")
    table.play(theirs, dice=DISPERSES)
    assert table.asked == (theirs, "recolour")
    table.play(choice, dice=dice)
    assert (theirs.zone, theirs.levels, table.asked) == (zone, [level, "white"], (ours, "turn"))


def test_anointing_is_no_help_to_the_striker():
    table, ours, theirs = gifted(BLADE, "Anointing")
    table.play(theirs, dice=DISPERSES)
    assert table.asked == (ours, "turn")


@pytest.mark.parametrize("strikes", [[2, 5], [5, 2]])
@pytest.mark.parametrize("weapon", [BOW, CROSSBOW])
def test_arrows_from_heaven_keeps_the_higher_of_two_strike_dice(weapon, strikes):
    table, _, theirs = gifted(weapon, "Arrows from Heaven")
    assert "dispersal" in table.next_roll(theirs, dice=[12, *strikes, 3, 1, 6])
    assert table.next_roll(theirs, dice=[12, *strikes, 3, 1, 7]) == ""


@pytest.mark.parametrize("weapon", [BLADE, PRAYER])
def test_arrows_from_heaven_is_for_ranged_weapons(weapon):
    table, _, theirs = gifted(weapon, "Arrows from Heaven")
    assert "guard" in table.next_roll(theirs, dice=HIT)


def test_availith_much_equips_anything_for_free_but_does_not_trade():
    ours = Wielder(S1, BLADE, "Availith Much", armory=[SHIELD, ARMOR])
    table = Table([ours, Wielder(S1)], [Wielder(S2)])
    table.play("Availith Much", SHIELD)
    assert table.offers == {MAIN, ALTERNATE}
    table.play(ALTERNATE, ARMOR)
    assert (ours.equipped, ours.actions) == ([BLADE, SHIELD, ARMOR], 2)


def test_availith_much_works_in_a_teammates_turn_but_not_when_frozen():
    for frozen in (0, 1):
        ally = Wielder(S1, BLADE, "Availith Much", armory=[SHIELD], frozen=frozen)
        table = Table([Wielder(S1), ally], [Wielder(S2)])
        table.play(ally)
        assert ("Availith Much" in table.offers) == (not frozen)


def test_free_access_comes_once_between_payments():
    table, _, _ = gifted(BLADE, "Availith Much", armory=[SHIELD], zone=S2)
    table.play("Availith Much", NO)
    assert "Availith Much" not in table.offers
    table.play(EAST)
    assert "Availith Much" in table.offers


def test_awake_attacks_whoever_walks_in_before_they_can_do_anything():
    table, ours, theirs = facing(AWAKE, zone=WEST)
    table.play(WELL)
    assert (table.asked[0], table.offers) == (theirs, {ours, NO})
    table.play(ours, dice=DISPERSES)
    assert (ours.zone, ours.actions) == (GREEN, 1)


def test_awake_may_be_struck_back():
    table, ours, theirs = facing(AWAKE, zone=WEST)
    table.play(WELL, ours, theirs, dice=[*MISS, *DISPERSES])
    assert (ours.zone, theirs.zone) == (WELL, GREEN)


def test_awake_answers_a_jump():
    theirs = Wielder(RED, BLADE, AWAKE)
    table = Table([Wielder(WELL)], [theirs])
    table.play(PORTAL, RED, dice=[RED])
    assert table.asked == (theirs, "target")


def test_awake_ignores_a_move_within_its_zone_and_sleeps_when_frozen():
    for table, ours, _ in (facing(AWAKE), facing(AWAKE, zone=WEST, frozen=1)):
        table.play(WELL)
        assert table.asked == (ours, "turn")


def test_awake_ignores_allies_and_those_who_are_dispersed_or_carried_in():
    ours, theirs = Wielder(WEST), Wielder(WEST)
    table = Table([ours, Wielder(GREEN, BLADE, AWAKE)], [theirs])
    table.play(theirs, dice=DISPERSES)
    assert table.asked == (ours, "turn")
    ours = Wielder(WEST, angels=[SOARING])
    table = Table([ours, Wielder(WELL, BLADE, AWAKE)], [Wielder(EAST, BLADE, AWAKE)])
    table.play(WELL, PLAY_ANGEL, WELL, YES, NO, EAST)
    assert (table.asked, ours.zone) == ((ours, "turn"), EAST)


def test_barrage_follows_a_dispersal_with_a_free_attack_on_another_in_that_zone():
    ours = Wielder(WELL, BOW, "Barrage")
    first, second = Wielder(EAST, spot="n"), Wielder(EAST, spot="s")
    table = Table([ours], [first, second, Wielder(WEST)])
    table.play(first, dice=DISPERSES)
    assert table.offers == {second, NO}
    table.play(second, dice=DISPERSES)
    assert (second.zone, ours.actions) == (GREEN, 1)


def test_barrage_needs_a_dispersal_and_another_target_and_does_not_chain():
    ours, theirs = Wielder(GREEN, BLADE, "Barrage"), [Wielder(GREEN) for _ in range(3)]
    for team, choices, dice in (
        (theirs, theirs[:1], GUARDED),
        (theirs[:1], theirs[:1], DISPERSES),
        (theirs, theirs[:2], [*HIT, *FAILS, RED] * 2),
    ):
        table = Table([ours], team)
        table.play(*choices, dice=dice)
        assert table.asked == (ours, "turn")


def test_battle_cry_draws_in_every_opponent_next_door_and_attacks_one_for_free():
    ours, ally = Wielder(WELL, AXE, "Battle Cry"), Wielder(NORTH)
    east, west, far = Wielder(EAST), Wielder(WEST), Wielder(FAR_EAST)
    table = Table([ours, ally], [east, west, far])
    table.play("Battle Cry")
    assert [each.zone for each in (east, west, far, ally)] == [WELL, WELL, FAR_EAST, NORTH]
    assert table.offers == {east, west, NO}
    table.play(west, dice=DISPERSES)
    assert (west.zone, ours.actions) == (GREEN, 1)


def test_battle_cry_attacks_only_with_a_melee_weapon_and_comes_once_a_turn():
    ours, near = Wielder(WELL, BOW, "Battle Cry", "Tread Lightly", "Divine Speed"), Wielder(EAST)
    table = Table([ours], [near])
    table.play("Battle Cry")
    assert (near.zone, table.asked) == (WELL, (ours, "turn"))
    table.play(WEST)
    assert ours.actions == 1
    assert "Battle Cry" not in table.offers


@pytest.mark.parametrize(
    ("weapon", "copies", "needed"),
    [(PRAYER, 1, 11), (PRAYER, 2, 10), (BREATH, 1, 10), (BLADE, 1, 12), (BOW, 1, 12)],
)
def test_bended_knee_gives_prayer_weapons_1_light_and_stacks(weapon, copies, needed):
    table, _, theirs = gifted(weapon, *["Bended Knee"] * copies)
    assert table.light_needed(theirs) == needed


@pytest.mark.parametrize("boost", [LOWER_STRIKE, RAISE_FAITH])
def test_bladed_wings_costs_2_actions_and_picks_its_boost_after_both_rolls(boost):
    table, ours, theirs = gifted(BOW, "Bladed Wings", zone=EAST)
    table.play("Bladed Wings", dice=[12, 3, 5, 3, 5])
    assert table.offers == {LOWER_STRIKE, RAISE_FAITH}
    table.play(boost, dice=[GREEN])
    assert (theirs.zone, ours.actions) == (GREEN, 0)


def test_bladed_wings_needs_a_ranged_weapon_and_both_actions_and_boosts_no_plain_attack():
    assert "Bladed Wings" not in gifted(PRAYER, "Bladed Wings")[0].offers
    table, _, theirs = gifted(BOW, "Bladed Wings", actions=1)
    assert "Bladed Wings" not in table.offers
    assert table.edge(theirs) == 0


@pytest.mark.parametrize(
    ("strike", "dice", "zone"), [(5, [RED], RED), (4, [RED], RED), (3, [], WELL)]
)
def test_burst_disperses_an_attacker_whose_strike_die_the_guard_matches(strike, dice, zone):
    table, ours, theirs = facing("Burst")
    table.play(theirs, dice=[12, 4, 2, strike, 9, *dice])
    assert (ours.zone, ours.levels) == (zone, ["red"] * len(dice))


def test_burst_needs_a_guard_that_holds_against_an_attacker_in_its_zone():
    table, ours, theirs = facing("Burst", weapon=BOW, zone=WEST)
    table.play(theirs, dice=GUARDED)
    assert ours.zone == WEST
    table, ours, theirs = facing("Burst")
    table.play(theirs, dice=[*HIT, 6, 1, GREEN])
    assert (ours.zone, theirs.zone) == (WELL, GREEN)


def test_burst_answers_a_strike_back():
    table, ours, theirs = gifted(BLADE, "Burst")
    table.play(theirs, ours, dice=[*MISS, *GUARDED, RED])
    assert theirs.zone == RED


@pytest.mark.parametrize("rolls", [[*HIT, *MISS], [*MISS, *HIT], [12, 1, 1, *HIT]])
def test_combined_might_costs_2_actions_and_either_roll_may_hit(rolls):
    ours, ally, theirs = Wielder(WELL, BLADE, "Combined Might"), Wielder(WELL), Wielder(WELL)
    Table([ours, ally], [theirs]).play("Combined Might", dice=[*rolls, 3, 3, GREEN])
    assert (theirs.zone, ours.actions, ally.actions) == (GREEN, 0, 2)


def test_in_combined_might_the_partner_has_no_gift_or_blessing_and_is_not_struck_back():
    ours, theirs = Wielder(WELL, BLADE, "Combined Might"), Wielder(WELL)
    table = Table([ours, Wielder(WELL, BRIGHT_BLADE, "Radiance", "In His Time")], [theirs])
    assert table.light_needed("Combined Might", before=MISS) == 12
    table.play("Combined Might", dice=MISS * 2)
    assert (table.asked, table.offers) == ((theirs, "strike back"), {ours, NO})


def test_combined_might_needs_an_ally_in_the_zone_who_can_reach_the_target():
    allies = Wielder(WELL, BOW), Wielder(WELL), Wielder(WELL, BOW, frozen=1), Wielder(WEST, BOW)
    ours, theirs = Wielder(WELL, BOW, "Combined Might", spot="s"), Wielder(EAST)
    are_open = ["Combined Might" in Table([ours, ally], [theirs]).offers for ally in allies]
    assert are_open == [True, False, False, False]


@pytest.mark.parametrize(("trust", "is_protected"), [(4, False), (5, True)])
def test_divine_protection_needs_an_action_and_trust_5_and_hides_from_afar(trust, is_protected):
    ours, theirs = Wielder(WELL, BLADE, "Divine Protection"), Wielder(EAST, BOW)
    table = Table([ours], [theirs])
    table.play("Divine Protection", dice=[trust])
    assert (ours.actions, ours.prayers) == (1, 1)
    table.play(WEST)
    table.pass_to(theirs)
    assert (ours not in table.offers) == is_protected


def test_divine_protection_covers_an_ally_in_the_zone_until_its_givers_next_turn():
    ours, ally, theirs = Wielder(WELL, BLADE, "Divine Protection"), Wielder(WELL), Wielder(WELL)
    table = Table([ours, ally, Wielder(WEST)], [theirs])
    table.play("Divine Protection", dice=[5])
    assert table.offers == {ours, ally}
    table.play(ally)
    table.pass_to(theirs)
    assert (table.edge(ally), table.edge(ours)) == (-1, 0)
    table.pass_to(ally)
    assert ally.protectors == [ours.seat]
    table.pass_to(ours)
    assert ally.protectors == []


def test_two_divine_protections_do_not_stack():
    theirs = Wielder(WELL, protectors=[2, 3])
    assert Table([Wielder(WELL)], [theirs, Wielder(WELL)]).edge(theirs) == -1


def test_divine_speed_makes_one_move_a_turn_free():
    table, ours, _ = gifted(BLADE, "Divine Speed", zone=S2)
    table.play(WEST, FAR_WEST, S1)
    assert (ours.actions, table.zones) == (0, set())
    table.pass_to(ours)
    table.play(FAR_WEST)
    assert ours.actions == 2


def test_divine_speeds_move_may_come_last_but_frees_nobody_who_is_bound():
    table, _, theirs = gifted(BLADE, "Divine Speed")
    table.play(theirs, theirs, dice=GUARDED * 2)
    assert table.zones == {WELL}


@pytest.mark.parametrize("zone", [WELL, S2])
def test_do_not_forsake_pulls_a_bound_ally_from_next_door_even_when_bound(zone):
    ours, ally = Wielder(WELL, BLADE, "Do Not Forsake"), Wielder(EAST)
    Table([ours, ally], [Wielder(EAST), Wielder(zone)]).play("Do Not Forsake")
    assert (ally.zone, ours.zone, ours.actions) == (WELL, WELL, 1)


@pytest.mark.parametrize(("zone", "frozen"), [(FAR_EAST, 0), (EAST, 1)])
def test_do_not_forsake_reaches_neither_further_nor_the_unbound(zone, frozen):
    ours = Wielder(WELL, BLADE, "Do Not Forsake")
    table = Table([ours, Wielder(zone)], [Wielder(zone, frozen=frozen)])
    assert "Do Not Forsake" not in table.offers


PAIRS = {
    "blades": (BLADE, BRIGHT_BLADE),
    "prayers": (PRAYER, BREATH),
    "crossbows": (CROSSBOW, BRIGHT_CROSSBOW),
}


@pytest.mark.parametrize("variant", PAIRS)
def test_dual_wield_hits_with_either_hand_and_each_has_its_own_blessing(variant):
    plain, bright = PAIRS[variant]
    table, _, theirs = gifted(plain, f"Dual Wield ({variant})", alternate_hand=bright)
    for lights, hits in (([12, 1], True), ([1, 11], True), ([11, 10], False)):
        assert ("guard" in table.next_roll(theirs, MAIN, dice=[*lights, 4, 6])) == hits


@pytest.mark.parametrize(("hand", "blessed"), [(MAIN, False), (ALTERNATE, True)])
def test_dual_wield_rolls_first_for_the_weapon_that_was_chosen(hand, blessed):
    plain, bright = PAIRS["blades"]
    table, _, theirs = gifted(plain, "Dual Wield (blades)", alternate_hand=bright)
    assert ("guard" in table.next_roll(theirs, hand, dice=[11, 1, 4, 6])) == blessed


@pytest.mark.parametrize("variant", PAIRS)
def test_dual_wield_needs_its_own_form_in_both_hands(variant):
    others = [pair for name, pair in PAIRS.items() if name != variant]
    for main, other in (*others, (PAIRS[variant][0], BRIGHT_BOW), (PAIRS[variant][0], PATIENCE)):
        table, _, theirs = gifted(main, f"Dual Wield ({variant})", alternate_hand=other)
        assert "guard" in table.next_roll(theirs, MAIN, dice=HIT)


@pytest.mark.parametrize("copies", [1, 2])
def test_endurance_gives_a_third_action_and_does_not_stack(copies):
    table, _, theirs = facing(*["Endurance"] * copies)
    table.pass_to(theirs)
    assert (theirs.actions, theirs.prayers) == (3, 1)


def test_endurance_counts_in_any_turn_that_is_not_over_when_it_is_revealed():
    hidden = {"white": "Endurance"}
    done = Wielder(S1, hidden=hidden, waiting=False, actions=0)
    ours, waiting, theirs = Wielder(WELL, hidden=hidden), Wielder(S1, hidden=hidden), Wielder(WELL)
    Table([ours, waiting, done], [theirs]).play(theirs, dice=[*PERFECT, *HOLDS])
    assert (ours.actions, waiting.actions, done.actions) == (2, 3, 0)


def two_handed(*gifts, weapons=(CROSSBOW, CROSSBOW), zones=(FAR_EAST, WEST)):
    ours = Wielder(WELL, weapons[0], "Guide My Hands", *gifts, alternate_hand=weapons[1])
    first, second = (Wielder(zone, BOW) for zone in zones)
    return Table([ours], [first, second]), ours, first, second


def test_guide_my_hands_hits_in_two_zones_for_one_action():
    table, ours, far, near = two_handed(DUAL_CROSSBOWS)
    table.play("Guide My Hands", far, dice=[*HIT, *HIT, *FAILS, RED, *FAILS, BLUE])
    assert (far.zone, near.zone, ours.actions) == (RED, BLUE, 1)


@pytest.mark.parametrize("rolls", [[*HIT, *MISS], [*MISS, *HIT]])
def test_with_guide_my_hands_one_miss_provokes_nothing(rolls):
    table, ours, far, _ = two_handed(DUAL_CROSSBOWS)
    table.play("Guide My Hands", far, dice=[*rolls, *HOLDS])
    assert table.asked == (ours, "turn")


def test_guide_my_hands_lands_no_second_hit_once_its_user_is_out():
    gifts = "Guide My Hands", DUAL_CROSSBOWS, "Guided Strike"
    ours, far = Wielder(WELL, CROSSBOW, *gifts, alternate_hand=CROSSBOW), Wielder(EAST)
    near = Wielder(WELL, BLADE, "Burst", spot="n")
    table = Table([ours, Wielder(S1)], [near, far], elimination=True)
    table.play("Guide My Hands", near, dice=[*HIT, *HIT, *HOLDS])
    assert (ours.zone, far.zone) == (None, EAST)


def test_with_guide_my_hands_two_misses_let_the_closest_strike_back_first():
    table, _, far, near = two_handed(DUAL_CROSSBOWS)
    table.play("Guide My Hands", far, dice=MISS * 2)
    assert table.asked == (near, "strike back")
    table.play(NO)
    assert table.asked == (far, "strike back")


@pytest.mark.parametrize(
    ("gift", "weapons", "zones", "is_open"),
    [
        ("Dual Wield (prayers)", (PRAYER, BREATH), (EAST, WEST), True),
        (DUAL_CROSSBOWS, (CROSSBOW, CROSSBOW), (EAST, EAST), False),
        (DUAL_CROSSBOWS, (CROSSBOW, BOW), (EAST, WEST), False),
        (DUAL_CROSSBOWS, (CROSSBOW, CROSSBOW), (WELL, WEST), False),
        (IDLE_GIFT, (CROSSBOW, CROSSBOW), (EAST, WEST), False),
    ],
)
def test_guide_my_hands_needs_dual_wielding_and_two_zones(gift, weapons, zones, is_open):
    table, *_ = two_handed(gift, weapons=weapons, zones=zones)
    assert ("Guide My Hands" in table.offers) == is_open


@pytest.mark.parametrize(("weapon", "reach"), [(BOW, 3), (CROSSBOW, 3), (PRAYER, 1), (BLADE, 0)])
def test_guided_strike_adds_1_distance_to_ranged_weapons(weapon, reach):
    for distance, zone in enumerate([FAR_WEST, WEST, WELL, EAST, FAR_EAST]):
        theirs = Wielder(zone)
        table = Table([Wielder(FAR_WEST, weapon, "Guided Strike")], [theirs])
        assert (theirs in table.offers) == (distance <= reach)


def test_guided_strike_targets_out_of_a_zone_that_it_cannot_leave():
    far = Wielder(EAST)
    table = Table([Wielder(WELL, BOW, "Guided Strike")], [Wielder(WELL), far])
    assert (far in table.offers, table.zones) == (True, {WELL})


@pytest.mark.parametrize(("dice", "frozen"), [(GUARDED, 1), (DISPERSES, 0), (MISS, 0)])
def test_heavens_breath_freezes_only_an_opponent_whose_guard_holds(dice, frozen):
    table, _, theirs = gifted(BLADE, "Heaven's Breath")
    table.play(theirs, dice=dice)
    assert theirs.frozen == frozen


@pytest.mark.parametrize("variant", ["prayer", "ranged", "melee", "any"])
def test_heavens_strength_lowers_the_guard_against_its_weapons_when_in_armor(variant):
    for weapon, kind in TYPES.items():
        for armor in (ARMOR, None):
            table, _, theirs = gifted(weapon, f"Heaven's Strength ({variant})", armor=armor)
            assert table.edge(theirs) == (bool(armor) and variant in (kind, "any"))


def test_heavens_strength_does_not_stack_or_help_its_own_guard():
    gifts = "Heaven's Strength (any)", "Heaven's Strength (melee)"
    table, ours, theirs = gifted(BLADE, *gifts, armor=ARMOR)
    assert (table.edge(theirs), table.edge(theirs, ours, before=MISS)) == (1, -1)


@pytest.mark.parametrize(
    ("variant", "plain", "own", "other"),
    [("melee", BLADE, PATIENCE, BRIGHT_BOW), ("ranged", BOW, BRIGHT_CROSSBOW, BRIGHT_BLADE)],
)
def test_holy_hands_equips_and_trades_its_own_type_for_free(variant, plain, own, other):
    gift = f"Holy Hands ({variant})"
    ours, ally = Wielder(S1, plain, gift, armory=[own, own, other, SHIELD]), Wielder(S1)
    table = Table([ours, ally], [Wielder(S2)])
    table.play(gift)
    assert table.offers == {own, NO}
    table.play(own, MAIN, own, ally, NO)
    assert (ours.main_hand, ally.armory, ours.actions) == (own, [own], 2)


def test_holy_hands_swaps_no_type_for_another_and_is_not_for_the_frozen():
    gift, armory = "Holy Hands (melee)", [BRIGHT_BLADE]
    assert gift not in gifted(BOW, gift, armory=armory, alternate_hand=BREATH)[0].offers
    assert gift not in gifted(BLADE, gift, armory=armory, frozen=1)[0].offers
    table, ours, _ = gifted(BOW, gift, armory=armory)
    table.play(gift, BRIGHT_BLADE)
    assert ours.equipped == [BOW, BRIGHT_BLADE]


def test_in_his_time_rolls_a_missed_light_die_again_and_keeps_the_other_dice():
    table, _, theirs = gifted(BLADE, "In His Time")
    assert "guard" in table.next_roll(theirs, dice=HIT)
    table.play(theirs, YES, dice=[11, 4, 6, 12, 4, 5, GREEN])
    assert theirs.zone == GREEN


def test_with_in_his_time_only_a_second_miss_provokes_a_strike_back():
    table, ours, theirs = gifted(BLADE, "In His Time")
    table.play(theirs, NO, dice=MISS)
    assert table.asked == (ours, "turn")
    table.play(theirs, YES, dice=[*MISS, 11])
    assert table.asked == (theirs, "strike back")


def test_a_first_miss_of_in_his_time_provokes_nothing_in_a_joint_or_two_handed_attack():
    ours = Wielder(WELL, BLADE, "Combined Might", "In His Time")
    table = Table([ours, Wielder(WELL)], [Wielder(WELL)])
    table.play("Combined Might", NO, dice=MISS * 2)
    assert table.asked == (ours, "turn")
    table, ours, far, _ = two_handed(DUAL_CROSSBOWS, "In His Time")
    table.play("Guide My Hands", far, NO, NO, dice=MISS * 2)
    assert table.asked == (ours, "turn")


def test_in_his_time_rolls_both_hands_of_a_dual_wielder_again():
    table, _, theirs = gifted(BLADE, "In His Time", "Dual Wield (blades)", alternate_hand=BLADE)
    table.play(theirs, YES, dice=[1, *MISS, 1, 12, *FAILS, GREEN])
    assert theirs.zone == GREEN


def test_intervention_moves_in_and_attacks_anybody_there_for_one_action():
    ours, first, second = Wielder(WELL, AXE, "Intervention"), Wielder(EAST), Wielder(EAST)
    table = Table([ours], [first, second])
    table.play("Intervention")
    assert (ours.zone, table.offers) == (EAST, {first, second, NO})
    table.play(second, dice=DISPERSES)
    assert (second.zone, ours.actions) == (GREEN, 1)


@pytest.mark.parametrize(
    ("weapon", "zones"), [(BOW, [EAST]), (AXE, [FAR_EAST]), (AXE, [EAST, WELL])]
)
def test_intervention_needs_a_melee_weapon_a_target_next_door_and_no_bonds(weapon, zones):
    table = Table([Wielder(WELL, weapon, "Intervention")], [Wielder(zone) for zone in zones])
    assert "Intervention" not in table.offers


def test_intervention_may_be_a_strike_back_whose_miss_provokes_nothing():
    table, ours, theirs = facing("Intervention", weapon=BOW, zone=WEST)
    table.play(theirs, YES, ours, dice=MISS * 2)
    assert (theirs.zone, table.asked) == (WEST, (ours, "turn"))


def test_intervention_strikes_back_no_further_than_next_door():
    table, ours, theirs = facing("Intervention", weapon=BOW, zone=FAR_WEST)
    table.play(theirs, dice=MISS)
    assert table.asked == (ours, "turn")


@pytest.mark.parametrize(("dice", "decision"), [(DISPERSES, "turn"), (GUARDED, "target")])
def test_awake_interrupts_intervention_which_goes_on_unless_it_is_dispersed(dice, decision):
    ours = Wielder(WELL, AXE, "Intervention")
    table = Table([ours], [Wielder(EAST, BLADE, AWAKE)])
    table.play("Intervention", ours, dice=dice)
    assert table.asked == (ours, decision)


@pytest.mark.parametrize("variant", ["prayer", "ranged", "melee", "any"])
def test_immanuel_follows_a_hit_by_its_weapons_with_a_free_prayer(variant):
    for weapon, kind in TYPES.items():
        table, ours, theirs = gifted(weapon, f"Immanuel ({variant})")
        table.play(theirs, dice=GUARDED)
        assert (table.asked == (ours, "free prayer")) == (variant in (kind, "any"))


def test_immanuels_prayer_costs_nothing_does_not_stack_and_follows_no_miss():
    table, ours, theirs = gifted(BLADE, "Immanuel (any)", "Immanuel (melee)", on_top=[WARRIOR])
    table.play(theirs, NO, dice=MISS)
    assert table.asked == (ours, "turn")
    table.play(theirs, REINFORCEMENT, dice=[*DISPERSES, 10])
    assert (table.asked, ours.angels, ours.prayers) == ((ours, "turn"), [WARRIOR], 1)


def test_jawbone_rolls_strike_again_when_the_strength_is_not_enough():
    table, _, theirs = gifted(BLADE, "Jawbone")
    assert "dispersal" in table.next_roll(theirs, dice=[*HIT, *FAILS])
    table.play(theirs, YES, dice=[12, 2, 5, 2, 5, 3, GREEN])
    assert theirs.zone == GREEN


def test_jawbone_comes_once_and_does_not_stack():
    table, ours, theirs = gifted(BLADE, "Jawbone", "Jawbone")
    table.play(theirs, YES, dice=[12, 2, 5, 2, 5, 1])
    assert (table.asked, theirs.zone) == ((ours, "turn"), WELL)


def test_jawbone_and_petra_may_answer_each_other():
    ours, theirs = Wielder(WELL, BLADE, "Jawbone"), Wielder(WELL, BLADE, "Petra")
    table = Table([ours], [theirs])
    table.play(theirs, YES, YES, dice=[12, 2, 5, 2, 5, 6, 9])
    assert (table.asked, theirs.zone) == ((ours, "turn"), WELL)
    table.play(theirs, YES, YES, dice=[12, 2, 5, *FAILS, 6, 3, GREEN])
    assert theirs.zone == GREEN


@pytest.mark.parametrize(("trust", "cards"), [(8, 0), (9, 1)])
@pytest.mark.parametrize("copies", [1, 2])
def test_joyful_adds_1_to_trust_and_does_not_stack(copies, trust, cards):
    table, ours, _ = gifted(BLADE, *["Joyful"] * copies)
    table.play(REINFORCEMENT, dice=[trust])
    assert len(ours.angels) == cards


def test_leap_of_faith_breaks_away_and_shoots_back_even_from_another_fight():
    ours, left, met = (
        Wielder(WELL, BOW, "Leap of Faith", spot="n"),
        Wielder(WELL),
        Wielder(EAST, spot="se"),
    )
    table = Table([ours], [left, met])
    table.play("Leap of Faith")
    assert table.zones == {WEST, EAST, NORTH, SOUTH}
    table.play(EAST)
    assert table.offers == {left, NO}
    table.play(left, dice=DISPERSES)
    assert (ours.zone, left.zone, ours.actions) == (EAST, GREEN, 1)


@pytest.mark.parametrize(("weapon", "zone"), [(BOW, EAST), (PRAYER, WELL)])
def test_leap_of_faith_is_for_the_bound_who_have_a_ranged_weapon(weapon, zone):
    assert "Leap of Faith" not in gifted(weapon, "Leap of Faith", zone=zone)[0].offers


def test_opened_eyes_is_never_frozen():
    ours = Wielder(WELL, BLADE, "Heaven's Breath", armory=[LANTERN])
    theirs, other = Wielder(WELL, BLADE, "Opened Eyes"), Wielder(WELL)
    Table([ours], [theirs, other]).play(theirs, USE_LANTERN, dice=GUARDED)
    assert (theirs.frozen, other.frozen) == (0, 1)


@pytest.mark.parametrize(("dice", "zone"), [([9], WELL), ([8, GREEN], GREEN)])
def test_petra_rolls_a_failing_guards_faith_again_once(dice, zone):
    table, _, theirs = facing("Petra", "Petra")
    table.play(theirs, YES, dice=[*HIT, *FAILS, *dice])
    assert theirs.zone == zone


def test_petra_is_not_for_a_guard_that_holds_or_for_an_attack():
    for table, ours, theirs in (facing("Petra"), gifted(BLADE, "Petra")):
        table.play(theirs, dice=GUARDED)
        assert table.asked == (ours, "turn")


def test_prayer_warrior_prays_with_its_actions_too():
    table, ours, _ = gifted(BLADE, "Prayer Warrior", zone=S2)
    for actions in (2, 1, 0):
        table.play(MIRACLE, dice=[1])
        assert (ours.actions, ours.prayers) == (actions, 0)
    assert table.offers == {PORTAL, END}


def test_prayer_warrior_does_not_act_with_its_prayer():
    table, _, theirs = gifted(BLADE, "Prayer Warrior", actions=0)
    assert not {theirs, WELL} & table.offers


def test_a_promise_kept_takes_an_item_of_its_choice_on_a_hit_at_any_distance():
    ours = Wielder(WEST, BOW, "A Promise Kept")
    theirs = Wielder(EAST, BRIGHT_BLADE, armory=[BLADE, SHIELD, LANTERN])
    table = Table([ours], [theirs])
    table.play(theirs, dice=HIT)
    assert (table.asked[0], table.offers) == (ours, {SHIELD, LANTERN})
    table.play(SHIELD, dice=HOLDS)
    assert (ours.armory, theirs.armory) == ([SHIELD], [BLADE, LANTERN])


def test_a_promise_kept_takes_its_item_before_the_dispersed_can_draw_or_equip():
    ours = Wielder(WELL, BLADE, "A Promise Kept")
    theirs = Wielder(WELL, armory=[SHIELD], levels=["green"])
    Table([ours], [theirs], on_top=[LANTERN]).play(theirs, dice=DISPERSES)
    assert (ours.armory, theirs.armory) == ([SHIELD], [LANTERN])


def test_a_promise_kept_takes_nothing_on_a_miss():
    ours, theirs = Wielder(WELL, BLADE, "A Promise Kept"), Wielder(WELL, armory=[SHIELD])
    Table([ours], [theirs]).play(theirs, NO, dice=MISS)
    assert (ours.armory, theirs.armory) == ([], [SHIELD])


def test_push_on_costs_2_actions_wakes_nobody_and_pushes_whom_it_likes_where_it_likes():
    ours, ally = Wielder(WEST, BLADE, "Push On"), Wielder(WELL)
    first, second = Wielder(WELL, BLADE, AWAKE), Wielder(WELL)
    table = Table([ours, ally], [first, second, Wielder(NORTH, BLADE, AWAKE)])
    table.play("Push On")
    assert table.offers == {WEST, EAST, NORTH, SOUTH, NO}
    table.play(NORTH, NO, EAST)
    assert [each.zone for each in (ours, ally, first, second)] == [WELL, NORTH, WELL, EAST]
    assert (table.asked, ours.actions) == ((ours, "turn"), 0)


@pytest.mark.parametrize(("zones", "actions"), [([EAST], 1), ([FAR_EAST], 2), ([EAST, WELL], 2)])
def test_push_on_needs_both_actions_somebody_next_door_and_no_bonds(zones, actions):
    ours = Wielder(WELL, BLADE, "Push On", actions=actions)
    assert "Push On" not in Table([ours], [Wielder(zone) for zone in zones]).offers


def test_push_on_comes_once_a_turn():
    ours = Wielder(WEST, BLADE, "Push On", actions=4)
    table = Table([ours], [Wielder(WELL)], rules={"actions": 4})
    table.play("Push On", EAST)
    assert ours.actions == 2
    assert "Push On" not in table.offers


@pytest.mark.parametrize(
    ("weapon", "copies", "needed"), [(BLADE, 1, 11), (PRAYER, 2, 10), (BRIGHT_BOW, 1, 10)]
)
def test_radiance_gives_1_light_and_stacks(weapon, copies, needed):
    table, ours, theirs = gifted(weapon, *["Radiance"] * copies)
    assert table.light_needed(theirs) == needed
    assert table.light_needed(theirs, ours, before=MISS) == 12


def test_reprieve_swaps_with_a_bound_ally_next_door_and_attacks_for_one_action():
    ours, ally = Wielder(WELL, BLADE, "Reprieve", spot="nw"), Wielder(EAST, spot="se")
    theirs = Wielder(EAST)
    Table([ours, ally], [theirs]).play("Reprieve", theirs, dice=DISPERSES)
    assert [(each.zone, each.spot) for each in (ours, ally)] == [(EAST, "se"), (WELL, "nw")]
    assert (theirs.zone, ours.actions) == (GREEN, 1)


@pytest.mark.parametrize(
    ("zone", "opponents"), [(EAST, [S2]), (FAR_EAST, [FAR_EAST]), (EAST, [EAST, WELL])]
)
def test_reprieve_needs_a_bound_ally_next_door_and_no_bonds_of_its_own(zone, opponents):
    ours = Wielder(WELL, BLADE, "Reprieve")
    assert "Reprieve" not in Table([ours, Wielder(zone)], list(map(Wielder, opponents))).offers


def test_reprieve_comes_once_a_turn_and_wakes_opponents():
    ours, theirs = Wielder(WELL, BLADE, "Reprieve", "Tread Lightly"), Wielder(EAST, BLADE, AWAKE)
    table = Table([ours, Wielder(EAST)], [theirs, Wielder(WELL)])
    table.play("Reprieve")
    assert table.asked == (theirs, "target")
    table.play(NO, NO)
    assert "Reprieve" not in table.offers


def test_reprieve_may_bring_the_winning_seal_home():
    ours, carrier = Wielder(S1, BLADE, "Reprieve"), Wielder(FAR_WEST)
    table = Table([ours, carrier], [Wielder(FAR_WEST)], mode=CHASERS, prize=carrier, seals=(2, 0))
    table.play("Reprieve")
    assert (table.world.winner, ours.zone, carrier.zone) == (0, FAR_WEST, S1)


def test_spirit_gives_an_ally_anywhere_an_action_to_use_at_once():
    ours, ally, theirs = Wielder(S1, BLADE, SPIRIT), Wielder(EAST, BOW), Wielder(WELL)
    table = Table([ours, ally], [theirs])
    table.play(SPIRIT)
    assert table.asked == (ally, "lent")
    assert {theirs, FAR_EAST, DISCERNMENT} <= table.offers
    table.play(theirs, dice=DISPERSES)
    assert (theirs.zone, ours.actions, ally.actions) == (GREEN, 2, 2)


def test_spirits_page_may_be_a_prayer_in_a_teammates_turn_and_comes_back_each_team_turn():
    ours, giver = Wielder(S1), Wielder(WELL, BLADE, SPIRIT, prayers=0)
    table = Table([ours, giver], [Wielder(S2)])
    table.play(giver, REINFORCEMENT, dice=[10])
    assert (len(ours.angels), ours.prayers) == (1, 1)
    table.pass_to(giver)
    assert SPIRIT not in table.offers
    table.pass_to(giver)
    assert SPIRIT in table.offers


def test_spirits_page_is_for_another_wielder_and_buys_only_what_costs_one_token():
    assert SPIRIT not in gifted(BLADE, SPIRIT)[0].offers
    ally = Wielder(WELL, BOW, "Bladed Wings", "Divine Protection")
    table = Table([Wielder(S1, BLADE, SPIRIT), ally], [Wielder(EAST)])
    table.play(SPIRIT)
    assert {"Bladed Wings", "Divine Protection", PORTAL} & table.offers == {"Divine Protection"}


def test_sampson_on_trust_7_makes_a_last_melee_attack_with_1_light_and_1_faith():
    table, ours, _ = gifted(AXE, SAMPSON, actions=0, prayers=0)
    assert (table.light_needed(SAMPSON, before=[7]), table.edge(SAMPSON, before=[7])) == (11, 1)
    table.play(SAMPSON, dice=[6])
    assert (table.asked, table.offers) == ((ours, "turn"), {PORTAL, END})


@pytest.mark.parametrize(("weapon", "actions", "prayers"), [(AXE, 1, 0), (AXE, 0, 1), (BOW, 0, 0)])
def test_sampson_needs_every_token_spent_and_a_melee_weapon(weapon, actions, prayers):
    assert SAMPSON not in gifted(weapon, SAMPSON, actions=actions, prayers=prayers)[0].offers


@pytest.mark.parametrize(("trust", "cards"), [(9, 0), (10, 1)])
def test_strong_discernment_rolls_a_failed_prayer_again_once(trust, cards):
    table, ours, _ = gifted(BLADE, "Strong Discernment")
    table.play(REINFORCEMENT, YES, dice=[9, trust])
    assert (len(ours.angels), table.asked) == (cards, (ours, "turn"))


def test_strong_discernment_is_only_for_prayers_that_fail():
    table, ours, _ = gifted(BLADE, "Strong Discernment", "Divine Protection")
    table.play(REINFORCEMENT, "Divine Protection", dice=[10, 1])
    assert table.asked == (ours, "turn")


def rescue(weapon=BLADE, zone=WELL):
    ours, victim, rescuer = Wielder(WELL), Wielder(WELL), Wielder(zone, weapon, "Timed Precision")
    table = Table([ours], [victim, rescuer])
    return table, ours, victim, rescuer


@pytest.mark.parametrize(
    ("choices", "dice", "zones"),
    [
        ("attack", [*HIT, *FAILS, RED], (RED, WELL, WELL)),
        ("attack", GUARDED, (WELL, WELL, WELL)),
        ("attack answer", [*MISS, *MISS], (WELL, WELL, WELL)),
        ("attack answer", [*MISS, *GUARDED], (WELL, WELL, WELL)),
        ("attack answer", [*MISS, *DISPERSES, RED], (WELL, RED, GREEN)),
        ("decline", [RED], (WELL, RED, WELL)),
    ],
)
def test_timed_precision_saves_an_ally_unless_a_strike_back_disperses_both(choices, dice, zones):
    table, ours, victim, rescuer = rescue()
    table.play(victim, dice=[*HIT, *FAILS])
    assert (table.asked, table.offers) == ((rescuer, "rescue"), {ours, NO})
    meanings = {"attack": ours, "answer": rescuer, "decline": NO}
    table.play(*map(meanings.get, choices.split()), dice=dice)
    assert (ours.zone, victim.zone, rescuer.zone) == zones


def test_timed_precision_needs_reach_and_does_not_save_its_own_wielder():
    table, _, victim, rescuer = rescue(BOW, EAST)
    assert table.next_roll(victim, dice=[*HIT, *FAILS]) == ""
    table, _, victim, rescuer = rescue(BLADE, EAST)
    assert "dispersal" in table.next_roll(victim, dice=[*HIT, *FAILS])
    table, _, victim, rescuer = rescue()
    assert "dispersal" in table.next_roll(rescuer, dice=[*HIT, *FAILS])


def test_tread_lightly_is_never_bound_but_still_binds():
    ours, near, far = Wielder(WELL, BOW, "Tread Lightly"), Wielder(WELL), Wielder(EAST)
    table = Table([ours], [near, far])
    assert {far, WEST} <= table.offers
    table.pass_to(near)
    assert table.zones == {WELL}


def test_treasures_in_heaven_draws_two_discernment_cards_for_one_but_no_more_angels():
    table, ours, _ = gifted(BLADE, "Treasures in Heaven", "Prayer Warrior", on_top=[LANTERN] * 3)
    table.play(DISCERNMENT, REINFORCEMENT, dice=[3, 10])
    assert (ours.armory, len(ours.angels)) == ([LANTERN] * 2, 1)
    table, _, theirs = facing("Treasures in Heaven", levels=["green"])
    table.play(theirs, dice=DISPERSES)
    assert len(theirs.armory) == 2


def test_turn_the_cheek_follows_the_main_hands_dispersal_with_the_other_hand():
    ours = Wielder(WELL, BLADE, "Turn the Cheek", alternate_hand=BRIGHT_BOW)
    near, far = Wielder(WELL), Wielder(EAST)
    table = Table([ours], [near, far])
    table.play(near, MAIN, dice=DISPERSES)
    assert (table.offers, table.light_needed(far)) == ({far, NO}, 11)
    table.play(far, dice=DISPERSES)
    assert (table.asked, ours.actions) == ((ours, "turn"), 1)


@pytest.mark.parametrize(
    ("other", "hand", "dice"),
    [(BOW, [ALTERNATE], DISPERSES), (BOW, [MAIN], GUARDED), (SHIELD, [], DISPERSES)],
)
def test_turn_the_cheek_needs_the_main_hands_dispersal_and_a_second_weapon(other, hand, dice):
    ours, theirs = Wielder(WELL, BLADE, "Turn the Cheek", alternate_hand=other), Wielder(WELL)
    table = Table([ours], [theirs, Wielder(WELL)])
    table.play(theirs, *hand, dice=dice)
    assert table.asked == (ours, "turn")


def test_unbreakable_gives_1_faith_that_stacks_with_a_shield_and_not_with_itself():
    table, ours, theirs = gifted(BLADE, "Unbreakable", "Unbreakable", alternate_hand=SHIELD)
    assert (table.edge(theirs), table.edge(theirs, ours, before=MISS)) == (1, -2)


@pytest.mark.parametrize(
    ("choice", "dice", "zones"),
    [(YES, [4, 5], (WELL, WELL)), (YES, [4, 4, RED], (WELL, RED)), (NO, [RED], (RED, WELL))],
)
def test_unbreakable_may_guard_for_an_ally_and_be_dispersed_instead(choice, dice, zones):
    victim, shield = Wielder(WELL), Wielder(WELL, BLADE, "Unbreakable")
    table = Table([Wielder(WELL)], [victim, shield])
    table.play(victim, dice=[*HIT, *FAILS])
    assert table.asked == (shield, "cover")
    table.play(choice, dice=dice)
    assert (victim.zone, shield.zone) == zones


def test_unbreakable_guards_only_in_its_own_zone_and_never_for_another_that_stepped_in():
    victim, shields = Wielder(WELL), [Wielder(WELL, BLADE, "Unbreakable") for _ in range(2)]
    table = Table([Wielder(WELL)], [victim, Wielder(EAST, BLADE, "Unbreakable")])
    assert "dispersal" in table.next_roll(victim, dice=[*HIT, *FAILS])
    table = Table([Wielder(WELL)], [victim, *shields])
    assert "dispersal" in table.next_roll(victim, YES, dice=[*HIT, *FAILS, *FAILS])


def test_word_wielder_attacks_with_a_prayer_for_free_once_in_each_team_turn():
    ally, theirs = Wielder(WELL, PRAYER, "Word Wielder"), Wielder(EAST)
    table = Table([Wielder(S1), ally], [theirs])
    table.play(ally, "Word Wielder", dice=GUARDED)
    table.pass_to(ally)
    assert ("Word Wielder" in table.offers, ally.actions) == (False, 2)
    table.pass_to(ally)
    assert "Word Wielder" in table.offers


@pytest.mark.parametrize(("weapon", "frozen"), [(BOW, 0), (BLADE, 0), (PRAYER, 1)])
def test_word_wielder_needs_a_prayer_weapon_that_it_can_use(weapon, frozen):
    assert "Word Wielder" not in gifted(weapon, "Word Wielder", frozen=frozen)[0].offers
