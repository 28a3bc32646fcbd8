"""It's a Trap! Each Exit's page leads to the next building's Threshold, and the lairs are Halls."""

import pytest
from coop_positions import (
    BREACH,
    COUNSELOR,
    DUKE,
    EVENTS,
    FAILS,
    HIT,
    HOLDS,
    KING,
    LORD,
    MELEE,
    MISS,
    MONARCHS,
    PLAIN,
    PRAYER,
    PRINCE,
    QUEEN,
    RANGED,
    STRONGHOLD,
    TRAP,
    WEAPONS,
    Table,
    Wielder,
    cards_held,
    monarch,
)
from unseen_positions import COLOURS, END, GUARDIAN, REINFORCEMENT, SOARING

HALLS = [f"Hall {number}" for number in range(1, 7)]


def trap(ours, ally=None, monarchs=(), revealed=False, **position):
    """No Monarch is still hidden. The first building's stronghold may be `revealed`."""

    def arrange(world):
        first, *rest = world.strongholds
        world.strongholds = (first._replace(face_down=not revealed), *rest)
        world.tokens = tuple(token for token in world.tokens if token.kind == "page")

    wielders = ours, ally or Wielder("Exit 5")
    return Table(*wielders, scenario=TRAP, monarchs=list(monarchs), arrange=arrange, **position)


def test_each_wielder_starts_in_another_building_in_a_room_without_a_monarch_card():
    table = Table.at_the_start(TRAP, outfit=False)
    rooms = {f"{room} {number}" for room in ("Threshold", "Exit") for number in range(1, 7)}
    assert table.zones == rooms
    table.state.apply(table.action("Exit 3"))
    assert table.zones == rooms - {"Threshold 3", "Exit 3"}


def test_the_set_up():
    table = Table.at_the_start(TRAP)
    assert [cards_held(each) for each in table.wielders] == [3, 3]
    assert (table.tokens("Monarch card"), table.monarchs) == (dict.fromkeys(HALLS), {})
    assert [each.face_down for each in table.world.strongholds] == [True] * 6
    assert sorted(table.tokens("page").values()) == sorted(COLOURS * 2)
    assert table.world.breaches == dict.fromkeys(COLOURS, 1)


@pytest.mark.parametrize(
    ("zone", "ways"), [("Exit 1", {"Hall 1", "Threshold 2"}), ("Threshold 1", {"Hall 1", "Exit 6"})]
)
def test_only_a_page_leads_out_of_a_building_and_no_stronghold_or_breach_is_a_target(zone, ways):
    table = trap(Wielder(zone))
    assert (table.zones, table.offers & {STRONGHOLD, BREACH}) == (ways, set())


def test_a_jump_between_pages_is_an_action_and_stirs_no_mist():
    ours = Wielder("Exit 1")
    table = trap(ours)
    table.play("Threshold 2")
    assert (ours.zone, ours.actions, table.stacks) == ("Threshold 2", 1, {})


def test_neither_a_weapon_nor_a_monarch_goes_through_a_page_but_a_soaring_angel_does():
    table = trap(Wielder("Exit 1", angels=[SOARING]), monarchs=[monarch(KING, "Threshold 2")])
    assert KING not in table.offers
    table.end_round()
    assert table.monarchs == {KING: "Threshold 2"}
    table.play(END, SOARING, "Exit 1")
    assert "Exit 2" in table.zones


def test_entering_a_monarchs_room_reveals_it_and_binds_the_wielder():
    table = Table(Wielder("Exit 2"), Wielder("Exit 5"), scenario=TRAP)
    table.play("Hall 2")
    ((name, zone),) = table.monarchs.items()
    assert (zone, table.world.monarchs[0].home, table.zones) == ("Hall 2", "yellow", set())
    assert (len(table.tokens("Monarch card")), table.light_needed(name, MELEE)) == (5, 13)


@pytest.mark.parametrize("name", [PRINCE, COUNSELOR, DUKE])
def test_a_hit_earns_any_level_but_white_and_sends_the_monarch_to_a_rolled_breach(name):
    ours = Wielder("Hall 1")
    table = trap(ours, monarchs=[monarch(name, "Hall 1")], rules=EVENTS)
    table.play(name, RANGED, dice=[HIT])
    assert table.offers == set(COLOURS)
    table.play("black", dice=["green"])
    assert (ours.levels, table.monarchs, table.events_drawn) == (["black"], {name: "Exit 4"}, [])
    assert table.world.monarchs[0].marks == (RANGED,)


def test_the_final_blow_reveals_the_stronghold_under_its_card_for_any_level_and_an_angel():
    ours = Wielder("Hall 1")
    table = trap(ours, monarchs=[monarch(KING, "Hall 1", *WEAPONS, home="red")])
    table.play(KING, MELEE, "white", dice=[HIT])
    assert (ours.levels, len(ours.angels), table.monarchs) == (["white"], 1, {})
    assert [each.colour for each in table.world.strongholds if not each.face_down] == ["red"]


@pytest.mark.parametrize(("zone", "may"), [("Exit 1", False), ("Exit 2", True)])
def test_a_stronghold_is_no_target_while_a_monarch_is_in_its_building(zone, may):
    table = trap(Wielder("Threshold 1"), monarchs=[monarch(KING, zone)], revealed=True)
    assert (STRONGHOLD in table.offers) == may


def test_missing_a_stronghold_brings_the_closest_monarch_in_place_of_a_spawn_strike():
    pair = [monarch(QUEEN, "Threshold 6"), monarch(KING, "Hall 2")]
    table = trap(Wielder("Threshold 1"), monarchs=pair, revealed=True)
    table.play(STRONGHOLD, MELEE, dice=[MISS])
    assert table.monarchs == {QUEEN: "Threshold 6", KING: "Threshold 1"}


def test_the_game_is_won_once_everyone_is_out_past_a_fallen_stronghold():
    table = trap(Wielder("Threshold 1", actions=4), Wielder("Hall 1"), revealed=True)
    table.play(STRONGHOLD, MELEE, STRONGHOLD, PRAYER, STRONGHOLD, "Street 1", dice=[HIT] * 3)
    table.play(END, "Threshold 1")
    assert table.outcome is None
    table.play("Street 1")
    assert table.outcome == [1, 1]


def test_one_monarch_of_the_wielders_choice_strikes_or_else_the_active_card_and_nothing_spawns():
    ours, ally = Wielder("Hall 1"), Wielder("Hall 3")
    pair = [monarch(KING, "Hall 1"), monarch(QUEEN, "Hall 1")]
    table = trap(ours, ally, pair, stacks={"Hall 1": 1, "Hall 3": 1}, rules={"spawns": 1})
    table.end_round(QUEEN, dice=HOLDS * 2)
    assert table.guards == [(ours, QUEEN, 3), (ally, PLAIN, 1)]
    assert table.monarchs == {KING: "Hall 1", QUEEN: "Hall 1"}


def test_a_monarch_moves_in_from_the_next_room_unless_it_is_with_a_wielder():
    pair = [monarch(KING, "Hall 1"), monarch(QUEEN, "Threshold 5")]
    table = trap(Wielder("Exit 1"), Wielder("Exit 5"), pair)
    table.end_round()
    assert table.monarchs == {KING: "Exit 1", QUEEN: "Threshold 5"}
    table = trap(Wielder("Exit 1"), Wielder("Hall 1"), [monarch(KING, "Hall 1")])
    table.end_round(dice=HOLDS)
    assert table.monarchs == {KING: "Hall 1"}


def test_monarchs_that_share_a_room_spread_out_as_the_players_choose():
    table = trap(Wielder("Exit 1"), monarchs=[monarch(KING, "Hall 3"), monarch(QUEEN, "Hall 3")])
    table.end_round()
    assert table.zones == {"Threshold 3", "Exit 3"}
    table.play("Exit 3")
    assert sorted(table.monarchs.values()) == ["Exit 3", "Hall 3"]


def test_in_a_full_building_they_stay():
    rooms = dict(zip(MONARCHS, ["Threshold 3", "Hall 3", "Exit 3", "Exit 3"], strict=False))
    table = trap(Wielder("Exit 1"), monarchs=[monarch(*each) for each in rooms.items()])
    table.end_round()
    assert (table.monarchs, table.world.round) == (rooms, 2)


def test_the_players_choose_where_the_lord_of_hatred_moves_after_he_hits():
    table = trap(Wielder("Hall 1"), monarchs=[monarch(LORD, "Hall 1")])
    table.play(LORD, MELEE, dice=[MISS, *FAILS])
    assert table.zones == {"Threshold 1", "Exit 1"}
    table.play("Exit 1")
    assert table.monarchs == {LORD: "Exit 1"}


def test_fear_sends_its_victim_no_further_than_the_room_of_a_rolled_breach():
    ours = Wielder("Hall 1")
    table = trap(ours, monarchs=[monarch(COUNSELOR, "Hall 1")])
    table.play(COUNSELOR, MELEE, dice=[MISS, *FAILS, "red"])
    assert ours.zone == "Exit 3"


@pytest.mark.parametrize(("own", "allys", "sp"), [(2, 6, 3), (3, 0, 4)])
def test_a_monarch_has_4_sp_only_against_a_wielder_with_three_levels(own, allys, sp):
    ours, ally = Wielder("Hall 1", levels=COLOURS[:own]), Wielder("Exit 5", levels=COLOURS[:allys])
    table = trap(ours, ally, [monarch(KING, "Hall 1")])
    table.play(KING, MELEE, dice=[MISS, *HOLDS])
    assert table.guards == [(ours, KING, sp)]


@pytest.mark.parametrize(("trust", "angels"), [(9, 0), (10, 1)])
def test_reinforcement_needs_trust_10(trust, angels):
    ours = Wielder("Exit 1")
    trap(ours).play(REINFORCEMENT, dice=[trust])
    assert len(ours.angels) == angels


def test_with_a_second_angel_one_must_be_played_at_once():
    ours = Wielder("Exit 1", angels=[GUARDIAN], burdens=1)
    table = trap(ours, rules={"heavens_armies": {"soaring": 1, "guardian": 1, "warrior": 0}})
    table.play(REINFORCEMENT, dice=[10])
    assert table.offers == {GUARDIAN, SOARING}
    table.play(GUARDIAN, "Exit 1")
    assert (ours.angels, ours.burdens) == ([SOARING], 0)


def test_a_wielder_who_is_removed_never_gets_out():
    inside = Wielder("Exit 4", burdens=3)
    table = trap(Wielder("Exit 1"), inside, [monarch(QUEEN, "Exit 4")], difficulty="Very Hard")
    table.end_round(dice=FAILS)
    assert table.outcome == [-1, -1]
