"""The checkpoints, the chapters' objectives, and battling the Beast."""

import pytest
from coop_positions import (
    ARROGANCE,
    BEAST,
    BREACH,
    DARK_ZONES,
    DARKNESS,
    DOUBT,
    EVENTS,
    FAILS,
    FEAR,
    FREE_CAPTIVE,
    GIVE_PAGE,
    GUILT,
    HATRED,
    HIT,
    HOLDS,
    LIGHT_LANTERN,
    MELEE,
    MISS,
    MIST,
    PIT,
    PLAIN,
    PRAYER,
    PRINCE,
    QUEEN,
    RANGED,
    REVEAL,
    SICKNESS,
    SPIRITUAL,
    STRONGHOLD,
    SUFFERING,
    TAKE_PAGE,
    TWISTED,
    ZONES,
    Table,
    Wielder,
    cards_held,
    monarch,
)
from unseen_positions import (
    ARMOR,
    COLOURS,
    END,
    GUARDIAN,
    LANTERN,
    LEVELS,
    SHIELD,
    SOARING,
    WARRIOR,
)

from coven_rl.envs.unseen.coop.pieces import Angel, Token

ROOMS = ("Threshold", "Hall", "Exit")
PLUS_ONE = dict.fromkeys(COLOURS, 2)
NO_SPIRITS = {"spawns": 0.5, "darkness": {"spiritual_attacks": 0}}  # one roll in each phase


def page(colour):
    return Token("page", 0, colour)


def battle(*wielders, beast=DOUBT, **position):
    return Table(*wielders, scenario=ARROGANCE, monarchs=[monarch(BEAST, beast)], **position)


def test_chapter_1_begins_at_the_start_with_every_breach_active():
    table = Table.at_the_start("Campaign")
    for each in table.wielders:
        assert (each.zone, each.levels, cards_held(each), each.angels) == ("Street 1", [], 1, [])
    assert (table.world.breaches, table.world.status) == (dict.fromkeys(COLOURS, 1), 1)
    assert table.strongholds == {"blue": "Threshold 1"}
    assert table.tokens("Monarch card") == {"Threshold 1": "blue"}
    assert table.tokens("captive") == {"Exit 1": "blue"}


@pytest.mark.parametrize(
    ("number", "cards", "side", "status", "lair"),
    [
        (2, 2, 1, 1, None),
        (3, 3, 1, 1, "Threshold 3"),
        (4, 4, 1, 1, "Exit 4"),
        (5, 7, 2, 2, "Exit 5"),
        (6, 7 + 1, 2, 2, "Exit 6"),
    ],
)
def test_the_checkpoints_of_chapters_2_to_6(number, cards, side, status, lair):
    table, colour = Table.at_the_start(f"Chapter {number}"), COLOURS[number - 1]
    for each in table.wielders:
        assert (each.zone, each.levels) == (DARK_ZONES[number - 1], COLOURS[:number])
        assert (cards_held(each), len(each.angels)) == (cards, each.seat == table.world.leader)
    assert table.world.breaches == {each: side for each in COLOURS if each != colour}
    assert (table.strongholds, table.world.status) == ({colour: f"Threshold {number}"}, status)
    assert table.tokens("captive") == {f"Exit {number}": colour}
    assert table.tokens("Monarch card") == ({lair: colour} if lair else {})
    assert table.monarchs == ({} if lair else {QUEEN: "Threshold 2"})


@pytest.mark.parametrize(
    ("number", "phases", "cards"),
    [(2, 2, 1), (3, 3, 1), (4, 4, 1), (5, 5, 2), (6, 5, 2), (7, 5, 2)],
)
def test_a_checkpoint_runs_its_darkness_phases_without_strikes(number, phases, cards):
    dice = [*COLOURS[:phases], 1]
    table = Table.at_the_start(f"Chapter {number}", dice=dice, rules=NO_SPIRITS)
    assert table.state.luck.supplied == (1,)
    assert sum(table.heights.values()) == phases * cards + 3 * (number == 3)


def test_a_checkpoint_puts_spiritual_attacks_back_into_the_deck():
    deck = {"cards": [{"sp": 1, "lp": 1, "copies": 1}], "spiritual_attacks": 20}
    table = Table.at_the_start("Chapter 4", rules={"spawns": 2, "darkness": deck})
    assert table.world.darkness.cards.count(SPIRITUAL) == 20
    assert [each.burdens for each in table.wielders] == [0, 0]


def test_chapter_3_puts_one_fear_in_the_zones_of_hatred_suffering_and_guilt():
    stacks = Table.at_the_start("Chapter 3").stacks
    sins = {zone: [card.split()[0] for card in cards] for zone, cards in stacks.items()}
    assert sins == {HATRED: ["Fear"], SUFFERING: ["Fear"], GUILT: ["Fear"]}


@pytest.mark.parametrize("scenario", ["Chapter 6", "Chapter 7", ARROGANCE, TWISTED, MIST])
def test_everyone_picks_and_equips_a_guard_before_any_card_is_dealt(scenario):
    table = Table.at_the_start(scenario, seats=6, outfit=False)
    for each, guard in zip(table.wielders, [SHIELD, ARMOR] * 3, strict=True):
        assert (table.asked, table.offers) == ((each, "guard"), {SHIELD, ARMOR})
        table.state.apply(table.action(guard))
    assert [each.equipped for each in table.wielders] == [[SHIELD], [ARMOR]] * 3


def test_a_chapters_objectives_come_one_at_a_time_and_the_last_begins_the_next_chapter():
    ours, ally = Wielder("Street 1", actions=20, prayers=2), Wielder(PIT)
    table = Table(ours, ally, cleansed=["blue"], breaches={"blue": 1, "red": 1})
    assert STRONGHOLD not in table.offers
    table.play(BREACH, dice=[HIT])
    assert ours.levels == ally.levels == ["blue"]
    table.play(STRONGHOLD, MELEE, STRONGHOLD, PRAYER, STRONGHOLD, "Threshold 1", dice=[HIT] * 3)
    table.play(REVEAL, dice=[4])
    assert table.monarchs == {}
    table.play(REVEAL, dice=[5])
    assert table.monarchs == {PRINCE: "Threshold 1"}
    table.play(PRINCE, MELEE, PRINCE, PRAYER, PRINCE, "Street 1", PRINCE, dice=[HIT] * 4)
    table.play("Threshold 1", "Hall 1", "Exit 1", FREE_CAPTIVE)
    assert (table.world.title, table.world.breaches) == ("Chapter 2", {"red": 1, "yellow": 1})
    assert table.strongholds == {"yellow": "Threshold 2"}
    assert table.tokens("Monarch card") == {"Threshold 2": "yellow"}
    assert (table.tokens("captive"), ours.levels) == ({"Exit 2": "yellow"}, ["blue"])


def test_whoever_is_inside_a_barred_building_cannot_skip_to_a_later_objective():
    assert REVEAL not in Table(Wielder("Threshold 1", levels=["blue"])).offers
    assert FREE_CAPTIVE not in Table(Wielder("Exit 1", levels=["blue"]), strongholds=[]).offers


def test_another_colours_breach_refines_nobody():
    ours = Wielder("Street 2")
    Table(ours).play(BREACH, GUILT, dice=[HIT])
    assert ours.levels == []


def finishing(number, *others, **position):
    ours, colour = Wielder(f"Exit {number}", levels=COLOURS[:number]), COLOURS[number - 1]
    captive = Token("captive", ZONES.index(f"Exit {number}"), colour)
    done = {"strongholds": [], "tokens": [captive], "monarchs": [], "defeated": [colour]}
    table = Table(ours, *others, scenario=f"Chapter {number}", **done, **position)
    table.play(FREE_CAPTIVE)
    return table


def test_chapter_5_brings_dark_status_2_and_a_fresh_allowance_of_rounds():
    table = finishing(4, rules={"round_limit": 3}, round=3)
    assert (table.world.status, table.world.breaches["purple"]) == (2, 2)
    table.end_round()
    assert (table.outcome, table.world.round) == (None, 4)


def test_finishing_chapter_6_reveals_white_and_the_fog_drives_wielders_from_the_dark_zones():
    ally = Wielder(GUILT)
    table = finishing(6, ally, cleansed=COLOURS)
    assert (table.monarchs, table.world.breaches) == ({BEAST: DOUBT}, PLUS_ONE)
    assert (ally.levels, ally.zone, ally.burdens) == (LEVELS, "Exit 2", 1)


@pytest.mark.parametrize(
    ("scenario", "start"), [("Chapter 7", "Street 5"), (ARROGANCE, "Street 1")]
)
def test_the_set_up_of_the_beast(scenario, start):
    table = Table.at_the_start(scenario)
    for each in table.wielders:
        assert (each.zone, each.levels, cards_held(each)) == (start, LEVELS, 7 + 1)
        assert len(each.angels) == (each.seat == table.world.leader)
    assert (table.monarchs, table.world.breaches) == ({BEAST: DOUBT}, PLUS_ONE)
    assert (table.world.status, table.strongholds) == (2, {})
    pages = table.tokens("page")
    assert [pages[f"{room} 4"] for room in ROOMS] == ["green"] * 3  # the book's example
    assert pages == {f"{room} {n + 1}": c for n, c in enumerate(COLOURS) for room in ROOMS}


def test_arrogance_runs_one_darkness_phase_before_the_first_round():
    table = Table.at_the_start(ARROGANCE, dice=["green", 1], rules=NO_SPIRITS)
    assert (table.heights, table.state.luck.supplied) == ({SICKNESS: 2}, (1,))


def test_only_a_matching_page_lets_a_wielder_enter_or_target_the_fog():
    ours = Wielder("Threshold 1", actions=3, carried=[page("red")])
    table = battle(ours, stacks={DOUBT: 1}, cleansed=COLOURS)
    assert DARKNESS not in table.offers
    table.play(TAKE_PAGE)
    assert (ours.carried, ours.actions, TAKE_PAGE in table.offers) == (["red", "blue"], 2, False)
    table.play("Street 1")
    assert (table.targets(DARKNESS), DOUBT in table.zones) == ({DOUBT}, True)
    table.play(END)
    assert table.zones == {"Street 5", "Threshold 6"}


def test_a_page_can_be_traded():
    ours, ally = Wielder(carried=[page("blue"), page("red")]), Wielder()
    battle(ours, ally).play(GIVE_PAGE, "red")
    assert (ours.carried, ally.carried, ours.actions) == (["blue"], ["red"], 1)


def test_nobody_gives_away_the_page_that_lets_them_stand_in_the_fog():
    pair = [Wielder(GUILT, carried=[page("yellow")]) for _ in range(2)]
    assert GIVE_PAGE not in battle(*pair).offers


def test_the_pages_of_a_wielder_who_is_removed_go_back_to_where_they_were_found():
    down = Wielder(PIT, burdens=3, carried=[page("red")])
    table = battle(Wielder(), down, stacks={PIT: 1}, difficulty="Very Hard")
    table.end_round(dice=FAILS)
    assert (table.tokens("page")["Street 1"], down.carried) == ("red", [])


@pytest.mark.parametrize(("held", "is_allowed"), [("blue", False), ("red", True)])
def test_nobody_takes_or_is_given_a_second_page_of_a_colour(held, is_allowed):
    assert (TAKE_PAGE in battle(Wielder("Hall 1", carried=[page(held)])).offers) == is_allowed
    table = battle(Wielder(carried=[page("blue")]), Wielder(carried=[page(held)]))
    assert (GIVE_PAGE in table.offers) == is_allowed


def test_a_wielder_whom_its_own_hit_gets_removed_draws_no_relief():
    ours = Wielder(SICKNESS, burdens=2)
    position = {"difficulty": "Very Hard", "deck": [SPIRITUAL] * 6 + [PLAIN], "breaches": {}}
    table = battle(ours, beast=FEAR, rules={"events": {"relief": 1}}, **position)
    table.play(BEAST, RANGED, dice=[HIT, 1, *FAILS, 1, 1])
    assert (ours.zone, ours.burdens, table.events_drawn) == (None, 4, [])


def test_once_his_breach_is_closed_anyone_may_target_the_beast():
    ours, ally = Wielder(carried=[page("blue")]), Wielder()
    table = battle(ours, ally)
    assert BEAST not in table.offers
    table.play(BREACH, END, dice=[HIT])
    assert (table.asked, table.targets(BEAST)) == ((ally, "turn"), {DOUBT})


def test_a_breach_spawn_strikes_even_the_holder_of_its_page():
    ours = Wielder(GUILT, carried=[page("yellow")])
    table = battle(ours)
    table.end_round(dice=HOLDS)
    assert table.guards == [(ours, PLAIN, 2)]


def test_angels_and_lanterns_do_nothing_in_the_fog():
    kit = {"angels": [WARRIOR, GUARDIAN, SOARING], "armory": [LANTERN]}
    ours = Wielder("Street 2", carried=[page("yellow")], **kit)
    table = battle(ours, Wielder(GUILT, carried=[page("yellow")]), stacks={GUILT: 1})
    assert WARRIOR not in table.offers
    table.play(GUARDIAN, LIGHT_LANTERN)
    assert (table.angels, GUILT in table.zones) == ([(GUARDIAN, "Street 2")], False)
    table.play("Street 2", SOARING)
    assert table.zones.isdisjoint(DARK_ZONES)


def test_the_fog_ends_what_an_angel_or_a_lantern_was_doing_in_its_zone():
    effects = {"blind": [GUILT], "angels": [Angel(GUARDIAN, ZONES.index(GUILT))]}
    table = battle(Wielder(), breaches={}, **effects)
    table.play(BEAST, RANGED, dice=[HIT])
    assert (table.angels, table.world.blind) == ([], ())


@pytest.mark.parametrize("hits", range(6))
def test_a_hit_sends_him_to_the_next_dark_zone_whose_breach_he_reopens_and_draws_an_event(hits):
    zone = DARK_ZONES[hits]
    table = battle(Wielder(zone), Wielder("Hall 1"), beast=zone, breaches={}, rules=EVENTS)
    table.play(BEAST, MELEE, dice=[14, "blue"])
    assert table.monarchs == {BEAST: [*DARK_ZONES, PIT][hits + 1]}
    assert table.world.breaches == dict.fromkeys(COLOURS[hits + 1 : hits + 2], 2)
    assert table.events_drawn == ["Gathering"]


def test_a_hit_in_the_pit_defeats_him():
    table = battle(Wielder("Street 2"), beast=PIT)
    table.play(BEAST, dice=[HIT])
    assert (table.outcome, table.monarchs) == ([1, 1], {})


def test_a_breach_that_opens_burdens_whoever_lacks_its_page_and_pushes_them_through_the_exit():
    bare, holder = Wielder(GUILT), Wielder(GUILT, carried=[page("yellow")])
    battle(Wielder(), bare, holder, breaches={}, cleansed=COLOURS).play(BEAST, RANGED, dice=[HIT])
    assert (bare.zone, bare.burdens, holder.zone, holder.burdens) == ("Exit 2", 1, GUILT, 0)


def test_an_event_opens_a_breach_at_plus_1():
    table = battle(Wielder(HATRED), beast=HATRED, breaches={}, rules={"events": {"reopening": 1}})
    table.play(BEAST, MELEE, dice=[HIT, "red"])
    assert table.world.breaches == {"red": 2}


def test_fear_sends_its_victim_to_the_pit():
    ours = Wielder()
    battle(ours, stacks={"Street 1": ["Fear 1"]}).play(DARKNESS, dice=[MISS, *FAILS])
    assert ours.zone == PIT


def test_a_guard_that_holds_against_his_strike_back_ends_the_matter():
    ours = Wielder("Street 2", levels=LEVELS)
    table = battle(ours, breaches={})
    table.play(BEAST, dice=[13, *HOLDS])
    assert (table.guards, table.asked) == ([(ours, BEAST, 5)], (ours, "turn"))
    assert (table.world.breaches, table.world.deep_darkness) == ({}, False)


def test_a_failed_guard_brings_deep_darkness_for_the_rest_of_the_game():
    ours, ally = Wielder("Street 2"), Wielder(PIT)
    table = battle(ours, ally, breaches={}, stacks={PIT: ["Guilt 3"]})
    table.play(BEAST, dice=[MISS, *FAILS, *HOLDS, *HOLDS])
    spawn_strikes = [(ours, PLAIN, 2), (ally, PLAIN, 2)]
    assert (table.guards[1:], table.world.round) == (spawn_strikes, 2)
    assert (table.world.breaches, ours.burdens) == ({"blue": 2}, 1)
    table.end_round(dice=HOLDS * 2)
    assert table.guards == spawn_strikes
