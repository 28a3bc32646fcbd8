"""Setting up, turns, movement and the Portal."""

from collections import Counter

import pytest
from arena_positions import (
    AXE,
    BLADE,
    BLUE,
    BOW,
    CHASERS,
    DELIVERANCE,
    DISPERSES,
    EAST,
    FAR_WEST,
    FORGE,
    MODES,
    NORTH,
    PAGES,
    PORTAL,
    PRAYER,
    RED,
    S1,
    S2,
    SEA_OF_GLASS,
    SOUTH,
    SPOTS,
    STARTS,
    TESTED,
    WELL,
    WEST,
    YELLOW,
    ZONES,
    Table,
    Wielder,
)
from unseen_positions import DISCERNMENT, END, MIRACLE, NO, REINFORCEMENT

from coven_rl.envs.unseen.arena.game import UnseenArena


def set_up(seed, **options):
    state = UnseenArena(**options).new_state(seed)
    while not state.world.round:
        state.apply(state.legal_actions()[0])
    return state


def test_either_team_may_lead_and_it_plays_first():
    worlds = [set_up(seed, mode=CHASERS).world for seed in range(40)]
    assert min(Counter(world.leader for world in worlds)[team] for team in (0, 1)) >= 10
    assert all(world.playing == world.leader for world in worlds)


@pytest.mark.parametrize("mode", MODES)
def test_each_team_begins_in_a_start_of_its_own_with_starting_weapons(mode):
    world = set_up(1, mode=mode, wielders="Sparrow, Peter, Aria, River").world
    assert {ZONES[team.start] for team in world.teams} == {S1, S2}
    assert all(each.zone == world.teams[each.team].start for each in world.wielders)
    assert [each.equipped for each in world.wielders] == [[BOW], [BLADE], [AXE], [PRAYER]]
    levels = ("white",) if mode == TESTED else ()
    assert {(each.levels, each.armory, each.angels) for each in world.wielders} == {
        (levels, (), ())
    }


@pytest.mark.parametrize("mode", [TESTED, FORGE, CHASERS])
def test_a_coin_picks_the_starts(mode):
    worlds = [set_up(seed, mode=mode).world for seed in range(12)]
    assert {ZONES[world.teams[world.leader].start] for world in worlds} == {S1, S2}


def test_in_storm_of_pages_the_leading_team_chooses_its_start():
    state = UnseenArena(mode=PAGES).new_state(0)
    assert {ZONES[action // 9] for action in state.legal_actions()} == {S1, S2}
    assert state.game.teams[state.player] == state.world.leader


def test_a_turn_has_two_actions_and_one_prayer():
    ours, theirs = Wielder(WELL), Wielder(S2)
    table = Table([ours], [theirs])
    table.pass_to(theirs)
    assert (theirs.actions, theirs.prayers) == (2, 1)


def test_a_turn_is_over_once_every_token_is_spent():
    ours, theirs = Wielder(S1), Wielder(S2)
    table = Table([ours], [theirs])
    table.play(FAR_WEST, WEST)
    assert table.offers == {DISCERNMENT, DELIVERANCE, REINFORCEMENT, MIRACLE, END}
    table.play(MIRACLE, dice=[1])
    assert table.asked == (theirs, "turn")


def test_tokens_are_not_saved_for_a_later_turn():
    ours = Wielder(S1)
    table = Table([ours], [Wielder(S2)])
    table.pass_to(ours)
    assert (ours.actions, ours.prayers, table.world.round) == (2, 1, 2)


def test_a_team_orders_its_members_freely_and_each_has_one_turn():
    ours, theirs = [Wielder(S1) for _ in range(3)], [Wielder(S2) for _ in range(3)]
    table = Table(ours, theirs)
    table.play(END)
    assert table.offers == set(ours[1:])
    table.play(ours[2], END)
    assert table.asked == (ours[1], "turn")
    table.play(END)
    assert table.offers == set(theirs)


def test_three_teams_play_in_ascending_order_and_a_round_begins_with_the_leader():
    wielders = [Wielder(start) for start in STARTS]
    table = Table(*([each] for each in wielders), mode=TESTED, colour="red", leader=2)
    turns = []
    for _ in range(4):
        table.play(END)
        turns.append((table.asked[0].seat, table.world.round))
    assert turns == [(1, 1), (2, 2), (0, 2), (1, 2)]


def test_the_round_limit_ends_the_game_without_a_winner():
    table = Table([Wielder(S1)], [Wielder(S2)], round=200, seals=(2, 0))
    table.play(END)
    assert not table.state.done
    table.play(END)
    assert (table.state.done, table.state.truncated) == (True, True)
    assert list(table.state.outcome()) == [0, 0]


@pytest.mark.parametrize("zone", ZONES)
def test_a_move_reaches_its_own_zone_and_those_beside_it(zone):
    table = Table([Wielder(zone)], [Wielder(S1 if zone != S1 else S2)])
    x, y = zone
    assert table.zones == {zone, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & set(ZONES)


def test_a_move_picks_any_free_spot_and_costs_an_action_even_within_a_zone():
    ours = Wielder(WELL, spot="n")
    table = Table([ours, Wielder(EAST, spot="se")], [Wielder(S2)])
    assert table.spots(WELL) == set(SPOTS) - {"n"}
    assert table.spots(EAST) == set(SPOTS) - {"se"}
    table.play((WELL, "sw"))
    assert (ours.zone, ours.spot, ours.actions) == (WELL, "sw", 1)


def test_a_wall_stops_moves_and_attacks():
    ours, theirs = Wielder(WELL, BOW), Wielder(EAST)
    table = Table([ours], [theirs], map={"zones": SEA_OF_GLASS, "walls": [[WELL, EAST]]})
    assert table.zones == {WELL, WEST, NORTH, SOUTH}
    assert theirs not in table.offers


def test_entering_a_chamber_of_ones_own_accord_earns_nothing():
    ours = Wielder(NORTH)
    Table([ours], [Wielder(S2)]).play(YELLOW)
    assert (ours.zone, ours.levels, ours.armory) == (YELLOW, [], [])


def test_the_bound_may_move_and_target_only_within_their_zone():
    ours, near, far = Wielder(WELL, BOW), Wielder(WELL), Wielder(EAST)
    table = Table([ours], [near, far])
    assert table.zones == {WELL}
    assert {near, far} & table.offers == {near}


def test_the_bound_are_free_once_the_last_opponent_is_gone():
    ours, first, second = Wielder(WELL), Wielder(WELL), Wielder(WELL)
    table = Table([ours], [first, second])
    table.play(first, dice=DISPERSES)
    assert table.zones == {WELL}
    table = Table([ours], [first, Wielder(S2)])
    table.play(first, dice=DISPERSES)
    assert EAST in table.zones


def test_neither_an_ally_nor_a_frozen_opponent_binds():
    far = Wielder(EAST)
    table = Table([Wielder(WELL, BOW), Wielder(WELL)], [Wielder(WELL, frozen=1), far])
    assert {EAST, far} <= table.offers


def test_the_portal_is_free_and_refines_nobody():
    ours = Wielder(WELL)
    table = Table([ours], [Wielder(S2)])
    table.play(PORTAL, dice=[RED])
    assert table.offers == {RED, NO}
    table.play((RED, "se"))
    assert (ours.zone, ours.spot, ours.levels) == (RED, "se", [])
    assert (ours.actions, ours.prayers) == (2, 1)


def test_the_portal_may_be_declined_and_opens_once_a_turn():
    ours = Wielder(WELL)
    table = Table([ours], [Wielder(S2)])
    table.play(PORTAL, NO, dice=[RED])
    assert ours.zone == WELL
    assert PORTAL not in table.offers
    table.pass_to(ours)
    assert PORTAL in table.offers


def test_the_portal_opens_to_one_who_enters_the_well_with_its_last_token():
    table = Table([Wielder(WEST, actions=1, prayers=0)], [Wielder(S2)])
    assert PORTAL not in table.offers
    table.play(WELL)
    assert table.offers == {PORTAL, END}


def test_the_portal_takes_the_bound_but_not_the_frozen():
    ours = Wielder(WELL)
    Table([ours], [Wielder(WELL)]).play(PORTAL, BLUE, dice=[BLUE])
    assert ours.zone == BLUE
    assert PORTAL not in Table([Wielder(WELL, frozen=1)], [Wielder(S2)]).offers


def test_the_portal_does_not_open_in_a_teammates_turn():
    ally = Wielder(WELL)
    table = Table([Wielder(S1), ally], [Wielder(S2)])
    table.play(ally)
    assert table.offers == {DISCERNMENT, DELIVERANCE, REINFORCEMENT, MIRACLE}
