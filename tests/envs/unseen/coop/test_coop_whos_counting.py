"""Who's Counting?"""

import pytest
from coop_positions import (
    BREACH,
    BUY_ANGEL,
    COUNTING,
    CURE,
    DARKNESS,
    DRAW_ANGEL,
    EVENTS,
    FAILS,
    GUILT,
    HATRED,
    HEALING,
    HIT,
    HOLDS,
    KING,
    LORD,
    MELEE,
    MISS,
    PIT,
    PLAIN,
    PRAYER,
    QUEEN,
    WEAPONS,
    Table,
    Wielder,
    cards_held,
    monarch,
    outfitted,
)
from unseen_positions import COLOURS, END, GUARDIAN, NO, SOARING, WARRIOR

DOWN = [MISS, *FAILS]


def counting(*ours, theirs=(), **position):
    """Two a side. Those who are not given wait at the ends of the street."""
    ours = [*ours, Wielder("Street 1"), Wielder("Street 1")][:2]
    theirs = [*theirs, Wielder("Street 6"), Wielder("Street 6")][:2]
    return Table(*ours, *theirs, scenario=COUNTING, **position)


def test_the_set_up_in_which_the_leading_team_chooses_its_start():
    table = Table.at_the_start(COUNTING, seats=4, outfit=False)
    leader, _ = table.asked
    assert (leader.seat, table.zones) == (table.world.leader, {"Street 1", "Street 6"})
    table.state.apply(table.action("Street 6"))
    outfitted(table.state)
    for each in table.wielders:
        start = "Street 6" if each.team == leader.team else "Street 1"
        assert (each.team, each.zone, cards_held(each)) == (each.seat // 2, start, 3)
    assert (table.world.breaches, table.asked[0].team) == (dict.fromkeys(COLOURS, 1), leader.team)


def test_a_team_orders_its_own_turns_and_the_same_team_leads_every_round():
    table = counting()
    first, second, third, fourth = table.wielders
    table.play(END, END)
    assert (table.asked[1], table.offers) == ("next", {third, fourth})
    table.play(fourth, END)
    assert table.asked == (third, "turn")
    table.play(END)
    assert (table.world.round, table.offers) == (2, {first, second})


def test_every_building_is_cleansed():
    assert counting().next_roll("Threshold 1") == ""


def test_lp_goes_to_the_slayers_team_and_buys_no_angels():
    table = counting(stacks={"Street 1": ["Fear 3"]}, lp=[30, 2])
    table.play(DARKNESS, dice=[HIT])
    assert (table.world.lp, BUY_ANGEL in table.offers) == ((37, 2), False)


def test_closing_a_breach_earns_any_level_but_white_exposes_its_monarch_and_draws_an_event():
    ours = Wielder(GUILT)
    table = counting(ours, rules=EVENTS)
    table.play(BREACH, dice=[HIT])
    assert table.offers == set(COLOURS)
    table.play("red", dice=["black"])
    assert (ours.levels, table.monarchs) == (["red"], {QUEEN: GUILT})
    assert table.events_drawn == ["Gathering"]


def test_whoever_has_the_breachs_colour_draws_an_angel_instead_and_no_monarch_comes_twice():
    ours = Wielder(GUILT, levels=["yellow"])
    table = counting(ours, monarchs=[], defeated=["yellow"])
    table.play(BREACH, dice=[HIT])
    assert (ours.levels, len(ours.angels), table.monarchs) == (["yellow"], 1, {})


def test_a_hit_marks_a_monarch_and_moves_it_toward_the_pit():
    table = counting(monarchs=[monarch(KING, "Street 1"), monarch(QUEEN, PIT)])
    table.play(KING, PRAYER, dice=[HIT])
    assert (table.monarchs[KING], table.world.monarchs[0].marks) == ("Street 2", (PRAYER,))


def test_the_final_blow_is_worth_25_lp_and_its_level_or_else_white_or_an_angel():
    ours, ally, rival = Wielder(), Wielder(levels=["purple"]), Wielder()
    table = counting(ours, ally, theirs=[rival], monarchs=[monarch(KING, "Street 1", *WEAPONS)])
    table.play(KING, MELEE, dice=[HIT])
    assert (table.asked[0], table.offers) == (ally, {"white", DRAW_ANGEL})
    table.play("white")
    assert (ours.levels, ally.levels, rival.levels) == (["purple"], ["purple", "white"], [])
    assert table.world.lp == (25, 0)


@pytest.mark.parametrize(
    ("rivals", "outcome"), [(34, [1, 1, -1, -1]), (35, [0, 0, 0, 0]), (36, [-1, -1, 1, 1])]
)
def test_after_the_sixth_monarch_the_most_lp_wins(rivals, outcome):
    last = [monarch(LORD, "Street 1", *WEAPONS)]
    table = counting(monarchs=last, defeated=COLOURS[:5], lp=[10, rivals])
    table.play(LORD, MELEE, dice=[HIT])
    assert table.outcome == outcome


@pytest.mark.parametrize(("lp", "left"), [(26, 6), (5, 0)])
def test_one_overwhelmed_wielder_costs_the_team_its_turns_and_20_lp_and_it_respawns(lp, left):
    ours, ally = Wielder(PIT, burdens=2), Wielder(burdens=1, afflictions=["sick"])
    table = counting(ours, ally, stacks={PIT: 1}, lp=[lp, 9])
    table.play(DARKNESS, dice=[*DOWN, "red"])
    assert [(e.zone, e.burdens, e.afflictions) for e in (ours, ally)] == [("Exit 3", 0, [])] * 2
    assert (table.world.lp, table.angels) == ((left, 9), [(GUARDIAN, "Exit 3")])
    assert (table.asked[1], table.offers) == ("next", set(table.wielders[2:]))


def test_a_team_that_is_all_shackled_respawns_too():
    ours, ally = Wielder(PIT), Wielder(afflictions=["shackled"])
    counting(ours, ally, stacks={PIT: ["Suffering 1"]}).play(DARKNESS, dice=[*DOWN, "blue"])
    assert [(each.zone, each.afflictions) for each in (ours, ally)] == [("Exit 1", [])] * 2


def test_a_team_that_falls_in_the_darkness_phase_plays_in_the_next_chosen_phase():
    ours, ally = Wielder(PIT, burdens=2), Wielder()
    table = counting(ours, ally, stacks={PIT: 1})
    table.end_round(dice=[*FAILS, "red"])
    assert (ours.zone, table.world.round, table.offers) == ("Exit 3", 2, {ours, ally})


@pytest.mark.parametrize(
    ("help_", "dice", "trouble"),
    [(HEALING, [5], {"burdens": 1}), (CURE, [], {"afflictions": ["webbed"]})],
)
def test_helping_a_rival_claims_any_active_darkness(help_, dice, trouble):
    stacks = {HATRED: [PLAIN, "Fear 3"], PIT: [PLAIN]}
    table = counting(theirs=[Wielder("Street 1", **trouble)], stacks=stacks)
    table.play(help_, dice=dice)
    assert table.offers == {HATRED, PIT, NO}
    table.play(HATRED)
    assert (table.world.lp, table.heights) == ((7, 0), {HATRED: 1, PIT: 1})


def test_a_guardian_claims_a_card_for_each_burden_and_affliction_of_rivals_only():
    ours, ally = Wielder(angels=[GUARDIAN]), Wielder(PIT, burdens=1)
    rival = Wielder(PIT, burdens=1, afflictions=["webbed", "sick"])
    table = counting(ours, ally, theirs=[rival], stacks={HATRED: 4})
    table.play(GUARDIAN, PIT, HATRED, HATRED, HATRED)
    assert (table.world.lp, table.asked, ally.burdens) == ((3, 0), (ours, "turn"), 0)


def test_a_guardian_shields_both_teams_and_a_warriors_lp_is_its_callers():
    rival = Wielder(PIT)
    ours = Wielder(angels=[GUARDIAN]), Wielder(angels=[WARRIOR])
    table = counting(*ours, theirs=[rival], stacks={PIT: 4})
    table.play(GUARDIAN, PIT, END, WARRIOR)
    table.end_round(dice=[4, 3])
    assert (table.world.lp, rival.burdens) == ((3, 0), 0)


def test_a_wielder_holds_one_angel():
    ours = Wielder(GUILT, levels=["yellow"], angels=[GUARDIAN])
    table = counting(ours, rules={"heavens_armies": {"soaring": 1, "guardian": 1, "warrior": 0}})
    table.play(BREACH, GUARDIAN, GUILT, dice=[HIT])
    assert (ours.angels, table.angels) == ([SOARING], [(GUARDIAN, GUILT)])


def test_once_the_deck_has_run_out_nothing_is_exposed_and_nothing_spawn_strikes():
    table = counting(Wielder(GUILT), deck=[], rules={"spawns": 0.25})
    table.play(BREACH, dice=[MISS])
    table.end_round(dice=["blue"])
    assert (table.guards, table.stacks) == ([], {})


@pytest.mark.parametrize(("levels", "sp"), [(2, 3), (3, 4)])
def test_monarchs_have_4_sp_once_even_a_rival_has_three_levels(levels, sp):
    ours, rival = Wielder(PIT), Wielder(levels=COLOURS[:levels])
    table = counting(ours, theirs=[rival], monarchs=[monarch(KING, PIT)])
    table.play(KING, MELEE, dice=[MISS, *HOLDS])
    assert table.guards == [(ours, KING, sp)]
