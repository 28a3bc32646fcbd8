"""The four modes, and their elimination rounds."""

import pytest
from arena_positions import (
    BLADE,
    BLUE,
    BOW,
    CHAMBERS,
    CHASERS,
    DISPERSES,
    EAST,
    FAILS,
    FAR_EAST,
    FAR_WEST,
    FORGE,
    GRAB_ARMOR,
    GRAB_SEAL,
    GREEN,
    GUARDED,
    HIT,
    IDLE_GIFT,
    MISS,
    PLAY_ANGEL,
    PORTAL,
    RED,
    S1,
    S2,
    S3,
    STARTS,
    STRUCTURE,
    TAKE_PAGE,
    TESTED,
    USE_LANTERN,
    WELL,
    WEST,
    ZONES,
    Table,
    Wielder,
)
from unseen_positions import COLOURS, END, GUARDIAN, LANTERN, NO, SOARING, WARRIOR, YES

from coven_rl.envs.unseen.arena.game import UnseenArena

BREAKS, TOO_WEAK, OUT = [12, 3, 4], [12, 3, 3], [*HIT, *FAILS]


def held(table, what):
    return [getattr(team, what) for team in table.world.teams]


# Storm of Pages.


@pytest.mark.parametrize(("chamber", "colour"), list(zip(CHAMBERS, COLOURS, strict=True)))
def test_an_action_takes_the_chambers_page_and_a_team_holds_one_of_each(chamber, colour):
    ours, ally = Wielder(chamber), Wielder(chamber)
    table = Table([ours, ally], [Wielder(S2)], pages=([], [colour]))
    table.play(TAKE_PAGE)
    assert (held(table, "pages"), ours.actions, ours.levels) == ([(colour,)] * 2, 1, [])
    table.pass_to(ally)
    assert TAKE_PAGE not in table.offers


def test_a_page_needs_a_chamber_with_no_unfrozen_opponent_in_it():
    for zone, frozen, is_open in ((RED, 1, True), (RED, 0, False), (WELL, 1, False)):
        table = Table([Wielder(zone, BLADE, "Tread Lightly")], [Wielder(zone, frozen=frozen)])
        assert (TAKE_PAGE in table.offers) == is_open


def test_a_chamber_can_run_out_of_pages():
    table = Table([Wielder(RED)], [Wielder(S2)], pages=([], ["red"]), rules={"pages": 1})
    assert TAKE_PAGE not in table.offers


def test_six_pages_make_a_seal_and_a_level_of_the_teams_choice_but_never_white():
    ours, ally, theirs = Wielder(BLUE), Wielder(S1, levels=["red"]), Wielder(S2)
    table = Table([ours, ally], [theirs], pages=(COLOURS[1:], []))
    table.play(TAKE_PAGE)
    assert table.offers == set(COLOURS)
    table.play("red")
    assert (held(table, "seals"), held(table, "pages")) == ([1, 0], [(), ()])
    assert (ours.levels, ally.levels, theirs.levels) == (["red"], ["red"], [])
    assert (ours.actions, table.world.elimination) == (1, False)


def test_the_striker_steals_a_page_from_the_losers_team_before_the_colour_is_rolled():
    ours, theirs = Wielder(WELL), Wielder(WELL)
    table = Table([ours], [theirs], pages=([], ["blue", "red"]), seals=(0, 1))
    table.play(theirs, dice=OUT)
    assert (table.asked, table.offers) == ((ours, "steal"), {"blue", "red", NO})
    table.play("red", dice=[GREEN])
    assert (held(table, "pages"), held(table, "seals")) == ([("red",), ("blue",)], [0, 1])


def test_a_stolen_page_that_the_team_has_already_goes_back_to_its_chamber():
    theirs = Wielder(WELL)
    table = Table([Wielder(WELL)], [theirs], pages=(["red"], ["red"]))
    table.play(theirs, "red", dice=DISPERSES)
    assert held(table, "pages") == [("red",), ()]


def test_a_strike_back_steals_too_and_a_stolen_page_may_complete_a_seal():
    ours, theirs = Wielder(WELL), Wielder(WELL)
    table = Table([ours], [theirs], pages=(["blue"], COLOURS[1:]))
    table.play(theirs, ours, "blue", "black", dice=[*MISS, *DISPERSES])
    assert (held(table, "seals"), theirs.levels, ours.zone) == ([0, 1], ["black"], GREEN)


def test_a_third_seal_begins_the_elimination_round_and_ends_the_taking_of_pages():
    table = Table([Wielder(BLUE)], [Wielder(S2)], pages=(COLOURS[1:], []), seals=(2, 2))
    table.play(TAKE_PAGE, "red")
    assert (table.world.elimination, table.state.done) == (True, False)
    assert TAKE_PAGE not in table.offers


def test_in_elimination_a_dispersal_costs_the_team_a_seal_and_a_guarded_hit_nothing():
    theirs = Wielder(WELL)
    table = Table([Wielder(WELL)], [theirs], seals=(3, 1), pages=([], ["red"]), elimination=True)
    table.play(theirs, dice=GUARDED)
    assert held(table, "seals") == [3, 1]
    table.play(theirs, dice=DISPERSES)
    assert (held(table, "seals"), theirs.zone, theirs.levels) == ([3, 0], GREEN, ["green"])
    assert held(table, "pages") == [(), ("red",)]


def test_with_no_seal_left_the_dispersed_are_out_and_the_last_team_standing_wins():
    first, second = Wielder(WELL), Wielder(WELL)
    table = Table([Wielder(WELL)], [first, second], seals=(3, 0), elimination=True)
    table.play(first, dice=OUT)
    assert (first.zone, table.state.done) == (None, False)
    table.play(second, dice=OUT)
    assert (list(table.state.outcome()), table.state.truncated) == ([1, 1, -1, -1], False)


def test_one_who_is_put_out_in_its_own_turn_takes_no_more_part():
    ours, ally, theirs = Wielder(WELL), Wielder(S1), Wielder(WELL)
    table = Table([ours, ally], [theirs], seals=(0, 3), elimination=True)
    table.play(theirs, ours, dice=[*MISS, *OUT])
    assert table.asked == (ally, "turn")
    table.pass_to(ally)
    assert (ours.zone, table.world.round, ours in table.offers) == (None, 2, False)


def test_divine_protection_leaves_the_game_with_its_giver():
    giver, ward = Wielder(WELL, BLADE, "Divine Protection"), Wielder(EAST, protectors=[2])
    table = Table([Wielder(WELL, BOW)], [giver, ward], elimination=True)
    table.play(giver, dice=OUT)
    assert ward in table.offers


# Tested Armor.


def walled(*teams, colour="red", **position):
    return Table(*teams, mode=TESTED, colour=colour, **position)


def test_the_first_armor_is_any_of_the_six_and_lies_in_its_own_chamber():
    game = UnseenArena(mode=TESTED)
    prizes = [game.new_state(seed).world.prize for seed in range(40)]
    assert {(ZONES[each.zone], each.colour) for each in prizes} == set(
        zip(CHAMBERS, COLOURS, strict=True)
    )


def test_light_12_and_strength_7_break_the_wall_for_the_whole_team():
    ours, ally, theirs = Wielder(RED), Wielder(S1), Wielder(S2)
    table = walled([ours, ally], [theirs])
    table.play(STRUCTURE, dice=BREAKS)
    assert (held(table, "armor"), ours.actions) == ([("red",), ()], 1)
    assert (ours.levels, ally.levels, theirs.levels) == (["red"], ["red"], [])
    assert table.prize == CHAMBERS[COLOURS.index(table.world.prize.colour)] != RED


@pytest.mark.parametrize("dice", [[11, 6, 9], TOO_WEAK])
def test_a_wall_that_stands_does_not_strike_back(dice):
    ours = Wielder(RED)
    table = walled([ours], [Wielder((4, 1), BOW)])
    table.play(STRUCTURE, dice=dice)
    assert (table.asked, table.prize, held(table, "armor")) == ((ours, "turn"), RED, [(), ()])


def test_a_level_that_is_revealed_already_gives_an_angel_and_the_armor_is_kept():
    ours, ally = Wielder(RED, levels=["red"]), Wielder(S1)
    table = walled([ours, ally], [Wielder(S2)], on_top=[GUARDIAN])
    table.play(STRUCTURE, dice=BREAKS)
    assert (ours.angels, ours.armory, ally.angels) == ([GUARDIAN], [], [])
    assert held(table, "armor") == [("red",), ()]


def test_the_wall_is_attacked_from_inside_a_chamber_that_is_clear_of_unfrozen_opponents():
    cases = [
        (Wielder(RED), Wielder(RED, frozen=1), True),
        (Wielder(RED, BLADE, "Tread Lightly"), Wielder(RED), False),
        (Wielder((4, 1), BOW), Wielder(S2), False),
        (Wielder(BLUE), Wielder(S2), False),
        (Wielder(RED, frozen=1), Wielder(S2), False),
    ]
    for ours, theirs, is_open in cases:
        assert (STRUCTURE in walled([ours], [theirs]).offers) == is_open


def test_an_opposing_angel_shields_the_wall_until_its_teams_next_turn():
    ours, theirs = Wielder(S1, angels=[GUARDIAN]), Wielder(RED)
    table = walled([ours], [theirs])
    table.play(PLAY_ANGEL, RED)
    table.pass_to(theirs)
    assert STRUCTURE not in table.offers
    table.pass_to(theirs)
    assert STRUCTURE in table.offers


def test_ones_own_angel_and_gifts_boost_an_attack_on_the_wall():
    ours = Wielder(RED, BLADE, "Unbreakable", "Jawbone", angels=[WARRIOR])
    table = walled([ours], [Wielder(S2)])
    table.play(PLAY_ANGEL, RED, STRUCTURE, YES, dice=[10, 1, 3, 3])
    assert held(table, "armor") == [("red",), ()]


def test_here_the_dispersed_never_stay_in_their_chamber():
    theirs = Wielder(GREEN)
    walled([Wielder(GREEN)], [theirs]).play(theirs, dice=[*DISPERSES, GREEN, BLUE])
    assert (theirs.zone, theirs.levels) == (BLUE, ["blue"])


def test_the_fourth_armor_wins():
    table = walled([Wielder(RED)], [Wielder(S2)], armor=(COLOURS[3:], []))
    table.play(STRUCTURE, dice=BREAKS)
    assert list(table.state.outcome()) == [1, -1]


def test_three_all_goes_to_elimination_where_one_dispersal_is_the_end():
    ours, theirs = Wielder(RED, BOW), Wielder((4, 1))
    table = walled([ours], [theirs], armor=(COLOURS[:2], COLOURS[3:]))
    table.play(STRUCTURE, dice=BREAKS)
    assert (table.world.elimination, table.prize, STRUCTURE in table.offers) == (True, None, False)
    table.play(theirs, dice=OUT)
    assert (theirs.zone, list(table.state.outcome())) == (None, [1, -1])


def test_three_teams_take_the_three_starts():
    state = UnseenArena(teams=3, team_size=3).new_state(0)
    while not state.world.round:
        state.apply(state.legal_actions()[0])
    assert state.scenario()["mode"] == TESTED
    assert sorted(ZONES[each.zone] for each in state.world.wielders) == sorted(STARTS * 3)


def test_of_three_teams_the_one_with_most_after_six_wins_whoever_took_the_last():
    armor = [], COLOURS[:2], COLOURS[3:]
    table = walled([Wielder(RED)], [Wielder(S2)], [Wielder(S3)], armor=armor)
    table.play(STRUCTURE, dice=BREAKS)
    assert list(table.state.outcome()) == [-0.5, -0.5, 1]


def test_of_three_teams_only_tied_leaders_fight_on():
    ours, behind, level = Wielder(RED), Wielder(S2), Wielder(S3)
    table = walled([ours], [behind], [level], armor=(COLOURS[:2], [], COLOURS[3:]))
    table.play(STRUCTURE, END, dice=BREAKS)
    assert (behind.zone, table.asked) == (None, (level, "turn"))


def test_a_three_way_tie_is_won_by_the_last_team_standing():
    ours, second, third = Wielder(RED, BOW), Wielder((4, 1)), Wielder((5, 2))
    table = walled([ours], [second], [third], armor=(["blue"], ["yellow", "green"], COLOURS[4:]))
    table.play(STRUCTURE, second, dice=[*BREAKS, *OUT])
    assert not table.state.done
    table.pass_to(ours)
    table.play(third, dice=OUT)
    assert list(table.state.outcome()) == [1, -0.5, -0.5]


# Tuning the Forge.

ALL_BUT_TWO = "red", "yellow", "blue", "green", "purple", "black"


def forged(*teams, **position):
    return Table(*teams, mode=FORGE, **position)


def test_the_forges_start_misplaced_and_a_card_lies_face_down_in_the_well():
    world = UnseenArena(mode=FORGE).new_state(0).world
    assert world.forges == ("red", "green", "purple", "black", "blue", "yellow")
    assert (ZONES[world.prize.zone], world.prize.colour) == (WELL, None)


def test_an_action_grabs_the_card_which_is_any_that_no_team_has():
    colours = set()
    for seed in range(30):
        ours = Wielder(WELL)
        forges = "blue", "green", "purple", "black", "red", "yellow"
        table = forged([ours], [Wielder(S2)], armor=([], ["blue"]), forges=forges, seed=seed)
        table.play(GRAB_ARMOR)
        assert (table.prize, ours.actions) == (ours, 1)
        colours.add(table.world.prize.colour)
    assert colours == set(COLOURS[1:])


def test_the_card_is_grabbed_in_its_own_zone_with_no_unfrozen_opponent_there():
    for zone, frozen, is_open in ((WELL, 1, True), (WELL, 0, False), (EAST, 1, False)):
        table = forged([Wielder(zone, BLADE, "Tread Lightly")], [Wielder(zone, frozen=frozen)])
        assert (GRAB_ARMOR in table.offers) == is_open


def test_a_dispersed_carrier_drops_the_card_face_up_where_it_stood():
    ours, carrier = Wielder(EAST), Wielder(EAST)
    table = forged([ours], [carrier], prize=carrier, colour="red")
    table.play(carrier, dice=DISPERSES)
    assert (table.prize, table.world.prize.colour) == (EAST, "red")
    table.play(GRAB_ARMOR)
    assert (table.prize, table.world.prize.colour) == (ours, "red")


def test_a_frozen_carrier_keeps_the_card_and_so_does_one_who_takes_the_portal():
    ours, carrier = Wielder(WELL, armory=[LANTERN]), Wielder(WELL)
    table = forged([ours], [carrier], prize=carrier, colour="red")
    table.play(USE_LANTERN)
    assert table.prize is carrier
    table = forged([ours], [Wielder(S2)], prize=ours, colour="red")
    table.play(PORTAL, BLUE, dice=[BLUE])
    assert STRUCTURE in table.offers


def test_only_the_carrier_attacks_a_forge_the_matching_one_and_unopposed():
    for zone, opposed, carries in ((RED, S2, True), (BLUE, BLUE, True), (BLUE, S2, False)):
        ours, ally = Wielder(zone, BOW, "Tread Lightly"), Wielder(zone)
        carrier = ours if carries else ally
        table = forged([ours, ally], [Wielder(opposed)], prize=carrier, colour="red")
        assert STRUCTURE not in table.offers


@pytest.mark.parametrize(("dice", "zone"), [(BREAKS, RED), (TOO_WEAK, BLUE), ([11, 6, 9], BLUE)])
def test_a_tuned_forge_takes_the_teammates_in_its_zone_home_and_no_opponent(dice, zone):
    ours, ally, frozen = Wielder(BLUE), Wielder(BLUE), Wielder(BLUE, frozen=1)
    forged([ours, ally], [frozen], prize=ours, colour="red").play(STRUCTURE, dice=dice)
    assert (ours.zone, ally.zone, frozen.zone) == (zone, zone, BLUE)


def test_a_forge_whose_level_is_revealed_already_gives_an_angel():
    ours = Wielder(BLUE, levels=["red"])
    table = forged([ours], [Wielder(S2)], prize=ours, colour="red", on_top=[SOARING])
    table.play(STRUCTURE, dice=BREAKS)
    assert (ours.angels, held(table, "armor")) == ([SOARING], [("red",), ()])


def test_a_card_whose_forge_is_home_scores_as_it_is_grabbed():
    ours = Wielder(WELL)
    table = forged([ours], [Wielder(S2)], forges=ALL_BUT_TWO, colour="green")
    table.play(GRAB_ARMOR)
    assert (held(table, "armor"), ours.levels, ours.zone) == ([("green",), ()], ["green"], WELL)
    assert (table.prize, table.world.prize.colour) == (WELL, None)


def test_four_cards_do_not_end_the_game_while_a_forge_is_out_of_place():
    armor = COLOURS[3:], []
    table = forged([Wielder(WELL)], [Wielder(S2)], forges=ALL_BUT_TWO, colour="yellow", armor=armor)
    table.play(GRAB_ARMOR)
    assert (len(held(table, "armor")[0]), table.state.done) == (4, False)


@pytest.mark.parametrize(("theirs", "winner"), [(1, 0), (2, None), (3, 1)])
def test_with_every_forge_home_most_cards_win_and_a_tie_goes_to_elimination(theirs, winner):
    ours, armor = Wielder(BLUE), (["yellow"], COLOURS[3:][:theirs])
    table = forged([ours], [Wielder(S2)], forges=ALL_BUT_TWO, prize=ours, colour="red", armor=armor)
    table.play(STRUCTURE, dice=BREAKS)
    assert (table.world.winner, table.world.elimination) == (winner, winner is None)


def test_the_forges_elimination_round_has_no_card_and_one_dispersal_puts_a_wielder_out():
    theirs = Wielder(WELL)
    table = forged([Wielder(WELL)], [theirs], forges=COLOURS, prize=None, elimination=True)
    assert not {GRAB_ARMOR, STRUCTURE} & table.offers
    table.play(theirs, dice=OUT)
    assert list(table.state.outcome()) == [1, -1]


# Light Chasers.


def chased(*teams, **position):
    return Table(*teams, mode=CHASERS, **position)


def test_the_seal_starts_in_the_well_which_has_no_portal():
    assert ZONES[UnseenArena(mode=CHASERS).new_state(0).world.prize.zone] == WELL
    ours = Wielder(WELL)
    table = chased([ours], [Wielder(S2)])
    assert PORTAL not in table.offers
    table.play(GRAB_SEAL)
    assert (table.prize, ours.actions) == (ours, 1)


def test_only_those_whom_nobody_binds_grab_the_seal_and_never_the_frozen():
    cases = [
        (Wielder(WELL), Wielder(WELL), False),
        (Wielder(WELL), Wielder(WELL, frozen=1), True),
        (Wielder(WELL, BLADE, "Tread Lightly"), Wielder(WELL), True),
        (Wielder(WELL, BLADE, "Guided Strike"), Wielder(WELL), False),
        (Wielder(WELL, frozen=1), Wielder(S2), False),
        (Wielder(WEST), Wielder(S2), False),
    ]
    for ours, theirs, is_open in cases:
        assert (GRAB_SEAL in chased([ours], [theirs]).offers) == is_open


def test_a_capture_gives_a_chosen_level_and_a_card_each_and_a_new_seal_appears():
    ours, ally, theirs = Wielder(FAR_WEST), Wielder(EAST), Wielder(S2)
    table = chased([ours, ally], [theirs], prize=ours, on_top=[LANTERN] * 4)
    table.play(S1)
    assert table.offers == set(COLOURS)
    table.play("purple")
    assert [(each.levels, each.armory) for each in (ours, ally)] == [(["purple"], [LANTERN])] * 2
    assert (theirs.levels, theirs.armory) == ([], [])
    assert (held(table, "seals"), table.prize, ours.actions) == ([1, 0], WELL, 1)


def test_a_seal_carried_into_the_other_teams_start_is_nobodys_capture():
    ours = Wielder(FAR_EAST)
    table = chased([ours], [Wielder(S1)], prize=ours)
    table.play(S2)
    assert (held(table, "seals"), table.prize) == ([0, 0], ours)


@pytest.mark.parametrize("gift", [IDLE_GIFT, "Tread Lightly"])
def test_an_opponent_in_the_start_holds_up_a_capture_until_it_is_dispersed(gift):
    ours, theirs = Wielder(FAR_WEST, BLADE, gift), Wielder(S1)
    table = chased([ours], [theirs], prize=ours)
    table.play(S1)
    assert held(table, "seals") == [0, 0]
    table.play(theirs, dice=DISPERSES)
    assert held(table, "seals") == [1, 0]


def test_a_frozen_opponent_holds_up_no_capture():
    ours = Wielder(S1, armory=[LANTERN])
    table = chased([ours], [Wielder(S1)], prize=ours)
    table.play(USE_LANTERN)
    assert held(table, "seals") == [1, 0]


@pytest.mark.parametrize(("dice", "zone"), [(DISPERSES, GREEN), (GUARDED, EAST)])
def test_a_carrier_who_is_dispersed_or_frozen_drops_the_seal_where_it_stood(dice, zone):
    carrier = Wielder(EAST)
    table = chased([Wielder(WELL, BOW, "Heaven's Breath")], [carrier], prize=carrier)
    table.play(carrier, dice=dice)
    assert (table.prize, carrier.zone) == (EAST, zone)


def test_a_seal_that_lies_in_a_start_is_captured_only_once_it_is_picked_up():
    table = chased([Wielder(S1)], [Wielder(S2)], prize=S1)
    table.play(S1)
    assert held(table, "seals") == [0, 0]
    table.play(GRAB_SEAL)
    assert held(table, "seals") == [1, 0]


def test_the_third_capture_wins_even_by_an_angels_wings():
    ours = Wielder(WELL, angels=[SOARING])
    table = chased([ours], [Wielder(S2)], prize=ours, seals=(2, 2))
    table.play(PLAY_ANGEL, WELL, S1)
    assert list(table.state.outcome()) == [1, -1]
