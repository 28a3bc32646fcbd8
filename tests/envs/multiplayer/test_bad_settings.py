"""Options, house rules and snapshots that cannot be used."""

import copy
import functools

import pytest
from brawls import GAME, Brawl, idlers, reserve

from coven_rl import envs


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 2}, "3 to 5 players, not 2"),
        ({"players": 6}, "3 to 5 players, not 6"),
        ({"players": "4"}, "3 to 5 players, not '4'"),
        ({"players": 3.5}, "3 to 5 players, not 3.5"),
        ({"players": 3, "lists": ["summoners"] * 4}, "one for each of the 3 seats"),
        ({"pick_order": [0, 1, 2]}, "each seat from 0 to 3 once"),
        ({"pick_order": [0, 1, 2, 2]}, "each seat from 0 to 3 once"),
        ({"missions": "corpses"}, "takes no missions"),
        ({"rules": {"turns": 3}}, "Set rounds instead"),
        ({"rules": {"command_points": 2}}, "nothing to spend them on"),
        ({"rules": {"rounds": 0}}, "rounds"),
        ({"rules": {"entry_limt": 3}}, "Did you mean 'entry_limit'"),
        ({"rules": {"zone_width": 19}}, "north-west overlaps north-east"),
        ({"rules": {"zone_depth": 38}}, "larger than the board"),
        ({"rules": {"zones_for_4": ["north", "south"]}}, "needs 3 or 4 zones"),
        ({"rules": {"zones_for_3": ["north", "south", "middle"]}}, "unknown zone 'middle'"),
        ({"rules": {"objective_spacing": 18}}, "on the board"),
        ({"map": "foundry"}, "Choose from: crossroads"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(envs.InputError, match=cause):
        envs.make(GAME, **options)


def test_a_wall_may_not_cover_an_objective():
    walls = [(x, y) for x in (17, 18) for y in (11, 12)]
    with pytest.raises(envs.InputError, match=r"wall covers the objective at \(18, 12\)"):
        Brawl(idlers(0, 0), idlers(0, 9), idlers(0, 20), walls=walls)


@functools.cache
def position():
    return Brawl([*idlers(0, 0), reserve("gunner")], idlers(0, 9), idlers(0, 20))


def first(step, **task):
    return lambda saved: saved["agenda"].insert(0, {"step": step, "player": 0, **task})


def war(**changes):
    return lambda saved: saved["war"].update(changes)


def seat(**changes):
    return lambda saved: saved["war"]["seats"][0].update(changes)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved.update(env="coven-v0"), "it is of coven-v0"),
        (lambda saved: saved["designations"].append(saved["designations"][0]), "4 players"),
        (lambda saved: saved["sides"].pop(), "a side for each"),
        (lambda saved: saved["war"]["seats"].pop(), "2 seats for 3 players"),
        (war(round=6), "past the last"),
        (war(active=3), "no player 3"),
        (war(active=None), "only in somebody's turn"),
        (war(picks=[0, 1]), "every player"),
        (war(turns=[0, 0]), "only once"),
        (war(fighters=[4]), "only once"),
        (war(turns=[1, 2, 0]), "no turn left"),
        (war(fought=[50]), "no unit 50"),
        (seat(zone="south"), "two players have"),
        (seat(zone="east"), "unknown zone"),
        (seat(wounds=[[1, 2]]), "cannot have wounded model 1"),
        (seat(wounds=[[50, 2]]), "cannot have wounded model 50"),
        (lambda saved: saved["models"][0].update(index=30), "index is too high"),
        (lambda saved: saved["models"].pop(0), "lacks a listed model"),
        (lambda saved: saved["sides"][0].update(listed=2), "summoned model needs a cell"),
        (lambda saved: saved["models"][2].update(unit=0), "cannot be ready without a cell"),
        (lambda saved: saved["agenda"].pop(), "must end with end_round"),
        (lambda saved: saved.update(done=True), "must end with start_round"),
        (first("score"), "only in somebody's turn"),
        (first("end_turn"), "step 'end_turn'"),
        (first("zone"), "cannot be on this agenda"),
        (first("order", player=3), "no player 3"),
        (first("enter", model=0), "misplaced"),
        (first("enter", model=10), "needs a unit of player 0"),
        (first("enter", model=2, value=11), "must follow one on the board"),
        (first("intervene", model=0, value=8), "is for rivals"),
        (first("activate", value=9), "from 0 to 3"),
        (first("move", model=2, value=6), "model 2 has no cell"),
        (first("weapon", model=0, value=2), "model 2 has no cell"),
    ],
)
def test_a_bad_snapshot_is_refused_and_changes_nothing(spoil, cause):
    table = position()
    saved = copy.deepcopy(table.snapshot)
    spoil(saved)
    with pytest.raises(envs.InputError, match=f"snapshot: .*{cause}"):
        table.env.restore(saved)
    assert table.env.snapshot() == table.snapshot
