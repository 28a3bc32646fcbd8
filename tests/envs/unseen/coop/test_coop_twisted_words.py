"""Twisted Words."""

import pytest
from coop_positions import (
    BREACH,
    DOUBT,
    DRAW_ANGEL,
    DRAW_ITEM,
    EVENTS,
    FAILS,
    GUILT,
    HATRED,
    HIT,
    KING,
    MELEE,
    MISS,
    MONARCHS,
    PIT,
    PRAYER,
    PRINCE,
    QUEEN,
    STRONGHOLD,
    TAKE_PAGE,
    TWISTED,
    WEAPONS,
    Table,
    Wielder,
    cards_held,
    monarch,
)
from unseen_positions import COLOURS, END, GUARDIAN, LEVELS, NO, SOARING, WARRIOR

THRESHOLDS = [f"Threshold {number}" for number in range(1, 7)]


def twisted(*wielders, monarchs=(), fallen=(), sealed=(), **position):
    """With the strongholds and breaches of these colours gone."""

    def arrange(world):
        buildings = world.board.buildings
        world.strongholds = tuple(each for each in world.strongholds if each.colour not in fallen)
        world.breaches = {colour: 1 for colour in COLOURS if colour not in sealed}
        world.shut = world.shut.difference(*(buildings[colour].front_door for colour in fallen))
        world.shut = world.shut.difference(*(buildings[colour].back_door for colour in sealed))

    return Table(*wielders, scenario=TWISTED, monarchs=list(monarchs), arrange=arrange, **position)


def test_the_set_up():
    table = Table.at_the_start(TWISTED)
    assert [(each.zone, cards_held(each)) for each in table.wielders] == [(PIT, 3 + 1)] * 2
    assert (table.world.breaches, table.world.status) == (dict.fromkeys(COLOURS, 1), 1)
    assert table.strongholds == dict(zip(COLOURS, THRESHOLDS, strict=True))
    assert table.tokens("page") == dict(zip(THRESHOLDS, COLOURS, strict=True))
    assert table.monarchs == {name: f"Street {n + 1}" for n, name in enumerate(MONARCHS[:6])}


def test_strongholds_and_breaches_shut_both_ends_of_a_building():
    assert twisted(Wielder("Street 2")).zones == {"Street 1", "Street 3", GUILT}
    assert twisted(Wielder("Exit 2")).zones == twisted(Wielder("Threshold 2")).zones == {"Hall 2"}


def test_any_monarch_of_a_zone_may_be_targeted_beside_a_breach_but_not_beside_darkness():
    pair = [monarch(QUEEN, GUILT), monarch(KING, GUILT)]
    assert twisted(Wielder(GUILT), monarchs=pair).offers >= {QUEEN, KING}
    assert not twisted(Wielder(GUILT), monarchs=pair, stacks={GUILT: 1}).offers & {QUEEN, KING}


def test_a_monarch_missed_in_the_street_drags_its_attacker_inside_unguarded_and_into_the_mist():
    ours = Wielder(PIT)
    table = twisted(ours, monarchs=[monarch(KING, "Street 2")], cleansed=["purple"])
    table.play(KING, dice=[MISS, 1, 2, 3])
    assert (ours.zone, ours.burdens, table.monarchs) == ("Threshold 5", 0, {KING: "Threshold 5"})
    assert table.heights == {"Threshold 5": 1, "Hall 5": 2, "Exit 5": 3}


@pytest.mark.parametrize(("zone", "fallen"), [("Threshold 1", []), ("Street 1", ["blue"])])
def test_a_monarch_strikes_back_indoors_or_once_its_stronghold_is_down(zone, fallen):
    ours = Wielder(zone)
    table = twisted(ours, monarchs=[monarch(PRINCE, zone)], fallen=fallen)
    table.play(PRINCE, MELEE, dice=[MISS, *FAILS])
    assert (table.guards, ours.zone, ours.burdens) == ([(ours, PRINCE, 3)], zone, 1)


def test_a_hit_drives_a_monarch_out_through_its_stronghold_where_no_weapon_follows():
    table = twisted(Wielder("Threshold 2"), monarchs=[monarch(QUEEN, "Threshold 2")])
    table.play(QUEEN, MELEE, "red", dice=[HIT])
    assert (table.monarchs, QUEEN in table.offers) == ({QUEEN: "Street 2"}, False)


@pytest.mark.parametrize(
    ("reward", "levels", "cards"), [(["white"], ["white"], 0), ([DRAW_ITEM, NO], [], 1)]
)
def test_a_hit_earns_a_level_or_a_card_and_then_an_event(reward, levels, cards):
    ours = Wielder("Street 2")
    table = twisted(ours, monarchs=[monarch(QUEEN, "Street 2")], rules=EVENTS)
    table.play(QUEEN, PRAYER, dice=[HIT])
    assert (table.offers, table.monarchs) == ({*LEVELS, DRAW_ITEM}, {QUEEN: "Street 3"})
    table.play(*reward, dice=["black"])
    assert (ours.levels, cards_held(ours), table.events_drawn) == (levels, cards, ["Gathering"])


def test_the_final_blow_earns_a_level_or_an_angel():
    ours = Wielder(PIT, levels=["blue"])
    table = twisted(ours, monarchs=[monarch(QUEEN, PIT, *WEAPONS)])
    table.play(QUEEN, MELEE, dice=[HIT])
    assert (table.offers, table.monarchs) == ({*LEVELS[1:], DRAW_ANGEL}, {})
    table.play(DRAW_ANGEL)
    assert len(ours.angels) == 1


def test_a_fallen_stronghold_calls_any_angel_to_any_zone():
    table = twisted(Wielder("Street 2", actions=4), stacks={HATRED: 1})
    table.play(STRONGHOLD, MELEE, STRONGHOLD, PRAYER, STRONGHOLD, dice=[HIT] * 3)
    assert table.offers == {SOARING, GUARDIAN, WARRIOR}
    table.play(WARRIOR)
    assert (table.stacks, "Threshold 2" in table.zones) == ({}, True)


@pytest.mark.parametrize(
    "there", [{"stacks": {"Threshold 2": 1}}, {"monarchs": [monarch(KING, "Threshold 2")]}]
)
def test_a_page_is_taken_only_from_a_clear_room(there):
    assert TAKE_PAGE not in twisted(Wielder("Threshold 2"), **there).offers


@pytest.mark.parametrize(("zone", "opened"), [(GUILT, "Exit 2"), ("Exit 2", GUILT)])
def test_one_wielders_page_lets_any_seal_its_breach_from_either_side_and_pass(zone, opened):
    assert BREACH not in twisted(Wielder(zone)).offers
    ours = Wielder("Threshold 2")
    table = twisted(ours, Wielder(zone))
    table.play(TAKE_PAGE)
    assert (ours.actions, "Threshold 2" in table.tokens("page")) == (1, False)
    table.play(END, BREACH, dice=[12])
    assert ("yellow" in table.world.breaches, opened in table.zones) == (False, True)


def test_a_sealed_breach_that_reopens_shuts_its_exit_and_needs_another_hit():
    position = {"sealed": ["yellow"], "found": ["yellow"], "rules": {"events": {"reopening": 1}}}
    table = twisted(Wielder("Exit 2"), monarchs=[monarch(KING, "Street 2")], **position)
    table.play(KING, "red", dice=[HIT, "yellow"])
    assert (table.zones, table.targets(BREACH)) == ({"Hall 2"}, {GUILT})


@pytest.mark.parametrize(
    ("zone", "position", "rooms"),
    [
        ("Street 2", {}, set()),
        ("Street 2", {"fallen": ["yellow"]}, {"Threshold 2", "Hall 2"}),
        ("Street 2", {"sealed": ["yellow"]}, {"Exit 2", "Hall 2"}),
        ("Threshold 2", {"sealed": ["yellow"]}, {"Threshold 2"}),
        ("Exit 2", {"fallen": ["yellow"]}, {"Exit 2"}),
    ],
)
def test_a_soaring_angel_avoids_rooms_with_a_stronghold_or_an_open_breach(zone, position, rooms):
    ours = Wielder(zone, angels=[SOARING])
    table = twisted(ours, cleansed=COLOURS, **position)
    table.play(SOARING, zone)
    landings = table.zones if table.asked[1] == "landing" else {ours.zone}
    assert landings & {"Threshold 2", "Hall 2", "Exit 2"} == rooms


def test_the_game_is_won_if_every_breach_is_sealed_as_a_darkness_phase_begins():
    table = twisted(Wielder(DOUBT), sealed=COLOURS[1:], found=COLOURS, stacks={"Street 6": 1})
    table.play(BREACH, dice=[HIT])
    assert table.outcome is None
    table.end_round()
    assert table.outcome == [1, 1]
