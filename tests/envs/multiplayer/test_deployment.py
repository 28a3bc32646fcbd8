"""Zones, deployment and reserves, played through Coven."""

import pytest
from brawls import GAME, SIDE, Brawl, idlers, new_brawl, owner, reserve
from positions import Model

from coven_rl import envs

PLAIN = "demagogue: brutal weapon + demon sword; gunner; gunner; heretic; heretic"
BOARD = {(x, y) for x in range(SIDE) for y in range(SIDE)}
RIM = {(x, y) for x, y in BOARD if min(x, y, SIDE - 1 - x, SIDE - 1 - y) < 6}


def zoned(dice, **options):
    """Everyone has taken the first zone on offer."""
    table = new_brawl(dice, players=len(dice), lists=PLAIN, map="crossroads", **options)
    while table.step == "zone":
        table.env.step(min(table.choices().values()))
        table._look()
    return table


def test_zones_are_picked_from_the_highest_roll_down_and_ties_roll_again_among_themselves():
    table = new_brawl([3, 6, 3, 3, 2, 2, 5, 1, 4])
    assert table.war["picks"] == [1, 3, 2, 0]
    for player, zone in ((1, "south-east"), (3, "north-west"), (2, "south-west")):
        assert (table.step, table.player) == ("zone", player)
        table.choose(zone)
        assert f"Take the {zone} zone" not in table.options()
    zones = [seat["zone"] for seat in table.war["seats"]]
    assert zones == ["north-east", "south-east", "south-west", "north-west"]


def test_real_dice_are_asked_of_those_who_tied():
    with pytest.raises(envs.DiceNeeded, match=r"roll-off for zones \(Players 0 and 3\)"):
        envs.make(GAME).reset(seed=0, options={"dice": [4, 1, 2, 4]})


@pytest.mark.parametrize(
    ("dice", "corners"),
    [
        ([3, 2, 1], [(0, 0), (28, 0), (14, 28)]),
        ([4, 3, 2, 1], [(0, 0), (28, 0), (28, 28), (0, 28)]),
        ([5, 4, 3, 2, 1], [(0, 0), (28, 0), (28, 28), (0, 28)]),
    ],
)
def test_each_player_count_has_its_layout_of_zones(dice, corners):
    table = zoned(dice)
    zones, terrain = table.env.scene().zones, table.snapshot["map"]["terrain"]
    assert [(z.x, z.y, z.width, z.height) for z in zones] == [(*c, 8, 8) for c in corners]
    for left, top in corners:
        table.choose(min(table.targets(), key=lambda model: model.index))
        zone = {(left + x, top + y) for x in range(8) for y in range(8)}
        assert table.cells() == {(x, y) for x, y in zone if terrain[y][x] != "#"}
        table.choose((left, top))


def test_players_alternate_in_the_order_of_the_roll_off_and_may_keep_a_unit_in_reserve():
    table, deployed = zoned([2, 6, 4]), []
    for _ in range(6):
        deployed.append(unit := min(table.targets(), key=lambda model: model.index))
        table.choose(unit)
        table.choose("stays in reserve" if len(deployed) == 2 else min(table.cells()))
    assert list(map(owner, deployed)) == [1, 2, 0, 1, 2, 0]
    assert [table.in_reserve(unit) for unit in deployed] == [False, True, *[False] * 4]


def test_the_lowest_of_five_is_asked_nothing_and_starts_wholly_in_reserve():
    table = zoned([5, 1, 4, 3, 2])
    table.env.supply_dice(None)
    while table.turn == 0:
        assert table.player != 1
        table.env.step(table.env.position().legal_actions()[0])
        table._look()
    assert {m["index"] // 10 for m in table.snapshot["models"] if m["cell"] is None} == {1}


def test_a_given_pick_order_stands_in_for_the_roll_off():
    assert new_brawl([3, 2, 1], players=3, pick_order=[2, 0, 1]).war["picks"] == [2, 0, 1]


def test_reserves_enter_within_six_of_any_edge_and_over_one_from_enemies():
    gunner, wall = reserve("gunner"), (30, 3)
    table = Brawl([gunner], [Model("acolyte", 2, 20)], [Model("acolyte", 18, 18)], walls=[wall])
    close = {(x, y) for x, y in BOARD if (x - 2) ** 2 + (y - 20) ** 2 <= 4}
    assert (table.step, table.subject) == ("enter", gunner)
    assert table.cells() == RIM - close - {wall}


def test_entering_is_optional_and_a_unit_with_no_room_stays_in_reserve():
    gunner = reserve("gunner")
    table = Brawl([gunner], idlers(18, 18), idlers(18, 22))
    table.choose("stays in reserve", dice=[1, 2])
    assert table.in_reserve(gunner)
    table = Brawl([gunner], idlers(18, 18), idlers(18, 22), rules={"entry_clearance": 30})
    assert table.step == "next_player"


@pytest.mark.parametrize(("row", "may_shoot"), [(4, True), (5, False)])
def test_a_unit_that_enters_within_nine_of_an_enemy_may_not_attack(row, may_shoot):
    gunner = reserve("gunner")
    table = Brawl([gunner, *idlers(0, 35)], [Model("gunner", 3, 15)], idlers(30, 30))
    table.choose(gunner)
    table.choose((3, row))  # no dice, and no question: it does not Move, so draws no reaction
    assert (table.step, gunner.ready) == ("target" if may_shoot else "activate", False)


def test_a_barred_unit_may_interact_but_does_not_fight_until_the_next_player_turn():
    bearer, enemy = reserve("acolyte: subspace oubliette"), Model("acolyte", 3, 9)
    table = Brawl([bearer], [enemy], idlers(30, 30))
    table.choose((3, 5))
    table.choose("teleports", dice=[6])
    table.choose((3, 8))
    assert (table.step, table.subject) == ("target", enemy)
    table.skip(dice=[1, 6])
    table.name(2)
    table.rest(table.model_at(30, 30))
    table.rest(table.model_at(31, 30))
    assert (table.step, table.subject) == ("target", bearer)


def test_a_companion_enters_in_coherency_and_can_bar_its_whole_unit():
    bearer = reserve("gunner: cyber-familiar")
    familiar = reserve("familiar", companion_of=bearer)
    table = Brawl([bearer, familiar, *idlers(0, 35)], [Model("acolyte", 3, 15)], idlers(30, 30))
    assert familiar not in table.targets()
    table.choose(bearer)
    table.choose((3, 1))
    assert (table.subject, table.options()) == (familiar, set())
    assert table.cells() == {(x, y) for x, y in RIM if 0 < (x - 3) ** 2 + (y - 1) ** 2 <= 49}
    table.choose((3, 5))
    assert table.step == "activate"


@pytest.mark.parametrize(("round", "is_free"), [(1, True), (2, False)])
def test_the_fifth_player_must_enter_in_round_one_and_then_alone_ignores_the_limit(round, is_free):
    gunner, others = reserve("gunner"), [idlers(3, 8 + 4 * seat) for seat in range(4)]
    table = Brawl(*others, [gunner, *idlers(30, 30)], turns=[4], round=round)
    table.choose(gunner)
    assert table.options() == (set() if is_free else {"Gunner 1 stays in reserve"})
    table.choose((3, 5))
    assert table.step == ("target" if is_free else "activate")


def test_the_others_have_no_such_exemption():
    gunner, others = reserve("gunner"), [idlers(3, 8 + 4 * seat) for seat in range(4)]
    table = Brawl([gunner, *idlers(30, 30)], *others, round=1)
    table.choose(gunner)
    assert table.options() == {"Gunner 1 stays in reserve"}
    table.choose((3, 5))
    assert table.step == "activate"
