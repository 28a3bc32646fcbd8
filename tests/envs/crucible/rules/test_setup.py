"""The roll-off, objectives, edges and deployment."""

import pytest
from crucible_positions import HEIGHT, WIDTH, block, new_battle, squared

from coven_rl import envs

SITES = [(5, 18), (24, 18), (42, 18)]


def with_objectives(dice=(6, 3)):
    battle = new_battle(list(dice))
    for site in SITES:
        battle.choose(site)
    return battle


def test_the_board_is_48_by_36_and_an_objective_may_go_anywhere_even_in_terrain():
    battle = new_battle([6, 3])
    assert "%" in "".join(battle.env.scene().terrain.rows)
    assert battle.cells() == set(block(0, 0, 48, 36))


@pytest.mark.parametrize(
    ("dice", "winner"), [([6, 3], 0), ([1, 8], 1), ([4, 4, 8, 8, 2, 3], 1), ([5, 5, 2, 1], 0)]
)
def test_the_roll_offs_winner_places_the_first_and_third_of_three_objectives(dice, winner):
    battle, placers = new_battle(dice), []
    for site in SITES:
        placers.append(battle.player)
        battle.choose(site)
    assert placers == [winner, 1 - winner, winner]
    assert (battle.step, battle.player) == ("edge", 1 - winner)
    assert battle.snapshot["objectives"] == [list(site) for site in SITES]


def test_objectives_are_at_least_12_apart_centre_to_centre():
    battle = new_battle([6, 3])
    for count, site in enumerate(SITES[:2], start=1):
        battle.choose(site)
        assert battle.cells() == {
            cell
            for cell in block(0, 0, WIDTH, HEIGHT)
            if all(squared(cell, other) >= 144 for other in SITES[:count])
        }
    assert (36, 18) in battle.cells()


@pytest.mark.parametrize(("edge", "tops"), [("south", (0, 30)), ("north", (30, 0))])
def test_the_loser_picks_a_long_edge_and_units_deploy_in_turn_6_deep(edge, tops):
    battle, deployers, taken = with_objectives(), [], set()
    battle.choose(edge)
    battle.env.supply_dice(None)
    while battle.round == 0:
        if battle.step == "deploy":
            battle._do_nothing()
        seat, unit = battle.player, battle.subject
        zone = set(block(0, tops[seat], WIDTH, 6))
        assert battle.cells() == zone - taken
        corner = max(battle.cells())
        battle._play(battle.action(corner))
        assert unit.cells[-1] == corner
        assert set(unit.cells) <= zone - taken
        deployers.append(seat)
        taken |= set(unit.cells)
    assert deployers == [1, 0, 1, 0, 1, 1]
    assert len(taken) == 8 + 13


@pytest.mark.parametrize(("dice", "winner"), [([3, 3, 7, 7, 2, 5], 1), ([5, 2], 0)])
def test_a_tie_for_the_first_initiative_is_rerolled(dice, winner):
    battle = with_objectives()
    with battle.rolling(dice):
        while battle.round == 0:
            battle._do_nothing()
    assert (battle.step, battle.player) == ("first", winner)


def test_automatic_setup_begins_at_the_first_initiative_with_everything_placed():
    env = envs.make("crucible", setup="auto")
    env.reset(seed=0)
    snapshot = env.snapshot()
    assert (snapshot["round"], snapshot["agenda"][0]["step"]) == (1, "first")
    assert len(snapshot["objectives"]) == 3
    assert all(unit["cells"] for side in snapshot["sides"] for unit in side["units"])
