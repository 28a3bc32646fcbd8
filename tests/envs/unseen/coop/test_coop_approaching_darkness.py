"""The Approaching Darkness."""

import pytest
from coop_positions import (
    APPROACHING,
    COUNSELOR,
    DARK_ZONES,
    DUKE,
    EVENTS,
    FAILS,
    GUILT,
    HATRED,
    HIT,
    HOLDS,
    KING,
    LORD,
    MELEE,
    MISS,
    PIT,
    PRINCE,
    QUEEN,
    RANGED,
    WEAPONS,
    Table,
    Wielder,
    cards_held,
    monarch,
)
from unseen_positions import COLOURS, NO


def approaching(*wielders, monarchs, lost=(), **position):
    def arrange(world):
        taken = [*lost, *world.defeated, *(e.colour for e in world.monarchs if e.has_captive)]
        world.tokens = tuple(token for token in world.tokens if token.colour not in taken)
        world.unmet = tuple(colour for colour in world.unmet if colour not in lost)

    position |= {"monarchs": monarchs, "lost": list(lost), "arrange": arrange}
    return Table(*wielders, scenario=APPROACHING, **position)


def test_the_set_up():
    table = Table.at_the_start(APPROACHING)
    assert [(each.zone, cards_held(each)) for each in table.wielders] == [("Street 3", 3)] * 2
    assert table.world.breaches == dict.fromkeys(COLOURS, 1)
    assert table.tokens("captive") == dict(zip(DARK_ZONES, COLOURS, strict=True))
    assert list(table.monarchs.values()) == [PIT]


@pytest.mark.parametrize("difficulty", ["Normal", "Hard"])
def test_each_monarch_steps_toward_its_captive_before_anything_strikes(difficulty):
    left, met = Wielder("Street 3"), Wielder("Street 4")
    pair = [monarch(QUEEN, "Street 3"), monarch(KING, PIT)]
    table = approaching(left, met, monarchs=pair, difficulty=difficulty)
    table.end_round(dice=HOLDS)
    assert table.monarchs == {QUEEN: "Street 2", KING: "Street 4"}
    assert table.guards == [(met, KING, 3)]


def test_one_that_reaches_its_captive_takes_it_and_the_next_appears_in_the_pit():
    table = approaching(Wielder(), monarchs=[monarch(QUEEN, "Street 2")])
    table.end_round()
    assert list(table.monarchs.values()) == [GUILT, PIT]
    assert (table.world.monarchs[0].has_captive, GUILT in table.tokens("captive")) == (True, False)


def test_it_carries_the_captive_to_the_pit_where_the_next_darkness_phase_takes_both():
    table = approaching(Wielder(), monarchs=[monarch(QUEEN, "Street 3", has_captive=True)])
    table.end_round()
    assert (table.monarchs, table.world.lost) == ({QUEEN: PIT}, ())
    table.end_round()
    assert (table.monarchs, table.world.lost) == ({}, ("yellow",))


@pytest.mark.parametrize(
    ("lost", "defeated", "outcome"),
    [(1, 0, None), (2, 0, [-1, -1]), (2, 3, [-1, -1]), (1, 4, [1, 1])],
)
def test_a_third_lost_captive_loses_the_game_and_two_do_not(lost, defeated, outcome):
    position = {"lost": COLOURS[:lost], "defeated": COLOURS[lost:][:defeated]}
    table = approaching(Wielder(), monarchs=[monarch(LORD, PIT, has_captive=True)], **position)
    table.end_round()
    assert table.outcome == outcome


def test_a_hit_marks_it_with_the_wielders_page_for_its_level_and_an_event():
    ours, ally = Wielder("Street 2"), Wielder()
    table = approaching(ours, ally, monarchs=[monarch(QUEEN, "Street 2")], rules=EVENTS)
    table.play(QUEEN, MELEE, dice=[HIT, "black"])
    assert (ours.levels, ally.levels, table.events_drawn) == (["yellow"], [], ["Gathering"])
    assert (table.monarchs, table.world.monarchs[0].pages) == ({QUEEN: "Street 3"}, (0,))


def test_no_number_of_hits_by_one_wielder_defeats_it():
    table = approaching(Wielder(PIT, actions=4), monarchs=[monarch(QUEEN, PIT)])
    table.play(*(word for each in (*WEAPONS, MELEE) for word in (QUEEN, each)), dice=[HIT] * 4)
    assert table.monarchs == {QUEEN: PIT}


@pytest.mark.parametrize(("has_captive", "successors"), [(False, [PIT]), (True, [])])
def test_a_hit_by_everyone_defeats_it_and_each_monarch_has_one_successor(has_captive, successors):
    ours, ally = Wielder("Street 2"), Wielder()
    queen = monarch(QUEEN, "Street 2", pages=(1,), has_captive=has_captive)
    table = approaching(ours, ally, monarchs=[queen])
    table.play(QUEEN, MELEE, NO, NO, dice=[HIT])
    assert (table.world.defeated, list(table.monarchs.values())) == (("yellow",), successors)
    assert [(cards_held(each), len(each.angels)) for each in (ours, ally)] == [(1, 1), (1, 0)]
    assert GUILT not in table.tokens("captive")


def test_the_game_is_won_when_the_last_monarch_is_defeated():
    last = [monarch(LORD, PIT, pages=(1,))]
    table = approaching(Wielder(PIT), monarchs=last, defeated=COLOURS[:5])
    table.play(LORD, MELEE, NO, NO, dice=[HIT])
    assert table.outcome == [1, 1]


@pytest.mark.parametrize(("guard", "burdens"), [(HOLDS, 0), (FAILS, 1)])
def test_after_a_miss_it_strikes_back_and_steps_toward_its_objective(guard, burdens):
    ours = Wielder(PIT)
    table = approaching(ours, monarchs=[monarch(PRINCE, "Street 2")])
    table.play(PRINCE, dice=[MISS, *guard])
    assert (table.monarchs, ours.burdens) == ({PRINCE: "Street 1"}, burdens)


@pytest.mark.parametrize(
    ("zone", "weapon", "moved_to"),
    [("Street 5", MELEE, "Street 4"), ("Street 6", RANGED, "Street 6")],
)
def test_the_duke_goes_on_after_melee_and_comes_toward_a_distant_hit(zone, weapon, moved_to):
    table = approaching(Wielder(zone), monarchs=[monarch(DUKE, "Street 5")])
    table.play(DUKE, weapon, dice=[HIT])
    assert table.monarchs == {DUKE: moved_to}


def test_the_counselor_leaps_even_from_the_pit_and_flees_with_his_captive():
    table = approaching(Wielder("Street 2"), monarchs=[monarch(COUNSELOR, PIT, has_captive=True)])
    table.play(COUNSELOR, dice=[MISS, *HOLDS])
    assert table.monarchs == {COUNSELOR: "Street 3"}  # a step back from where he leapt to
    table.play(COUNSELOR, RANGED, dice=[HIT, "black"])
    assert (table.monarchs, table.world.monarchs[0].has_captive) == ({COUNSELOR: HATRED}, True)
