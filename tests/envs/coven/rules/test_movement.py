"""Moves, and the reactions to them."""

import pytest
from positions import Model, Table, disc


def reach(terrain=None, start=(12, 12), others=()):
    return Table(
        [Model("acolyte", *start)], [Model("acolyte", 23, 0), *others], terrain=terrain
    ).cells()


def test_a_move_reaches_any_cell_within_six_inches():
    assert reach() == disc(12, 12, 6)
    assert len(reach()) == 113


def test_a_move_stays_on_the_board():
    assert reach(start=(0, 23)) == disc(0, 23, 6)


def test_models_block_only_where_a_move_ends():
    ring = disc(12, 12, 1.5) - {(12, 12)}
    assert reach(others=[Model("heretic", *cell) for cell in ring]) == disc(12, 12, 6) - ring


def test_low_cover_does_not_slow_a_move():
    assert reach({"+": disc(12, 12, 3)}) == disc(12, 12, 6)


def test_a_move_goes_round_a_wall():
    cells = reach({"#": [(x, 11) for x in range(11, 14)]})
    assert (12, 11) not in cells
    assert (11, 10) in cells  # 2 west, 2 north and 1 east
    assert (12, 10) in cells
    assert (12, 9) not in cells


def test_climbing_up_or_down_costs_its_height():
    plateau = {"2": [(x, y) for x in range(24) for y in range(12)]}
    assert {y for x, y in reach(plateau) if x == 12} == set(range(8, 19))
    assert {y for x, y in reach(plateau, start=(12, 11)) if x == 12} == set(range(5, 16))


def test_entering_and_leaving_melee_is_free():
    mover = Model("acolyte", 10, 10)
    north = [Model("demagogue: brutal weapon", 10, 11), Model("heretic", 10, 4)]
    Table([mover], north).choose((10, 5))
    assert (mover.cell, mover.injuries) == ((10, 5), 0)


# Open Hand


def test_open_hand_strikes_before_a_move_and_cannot_stop_it():
    mover, guard = Model("gunner", 10, 10), Model("acolyte: open hand", 10, 12)
    table = Table([mover], [guard], terrain={"+": [(10, 5)]})
    table.choose((10, 5), dice=[3, 4, 4, 6])
    assert (mover.injuries, mover.cell) == (3, (10, 5))
    table.finish()
    table.activate(guard)


@pytest.mark.parametrize(
    ("start", "end", "terrain"),
    [((10, 9), (10, 11), {}), ((10, 11), (10, 11), {}), ((10, 10), (10, 8), {"#": [(10, 11)]})],
    ids=["arriving", "standing still", "behind a wall"],
)
def test_open_hand_needs_an_enemy_who_starts_near_and_really_moves(start, end, terrain):
    mover = Model("heretic", *start)
    Table([mover], [Model("acolyte: open hand", 10, 12)], terrain=terrain).choose(end)
    assert (mover.cell, mover.injuries) == (end, 0)


def test_open_hand_ignores_friends():
    mover = Model("heretic", 10, 10)
    table = Table([mover, Model("acolyte: open hand", 10, 11)], [Model("acolyte", 0, 0)])
    table.activate(mover)
    table.choose((10, 8))
    assert mover.injuries == 0


def test_every_open_hand_strikes_every_mover_even_after_activating():
    movers = [Model("heretic", 10, 10), Model("heretic", 10, 12)]
    guards = [Model("acolyte: open hand", x, 11, ready=False) for x in (9, 11)]
    table = Table([*movers, Model("acolyte", 0, 0)], guards)
    for mover, end in zip(movers, [(10, 5), (10, 17)], strict=True):
        table.activate(mover)
        table.choose(end, dice=[3, 1, 1, 1, 3, 3, 1, 1])
        assert mover.injuries == 3
        table.finish()


def test_open_hand_takes_every_melee_bonus():
    mover = Model("gunner", 10, 10)
    guard = Model("acolyte: open hand + demon sword", 10, 12, injuries=1)
    table = Table([mover], [guard, Model("demagogue", 10, 14)], orders=(None, "Fury"))
    table.choose((10, 5), dice=[1, 2, 2, 2, 2, 2, 2, 3, 3])
    assert (mover.injuries, guard.injuries) == (2, 2)


# Relentless Marksman


def test_a_marksman_fires_one_die_at_the_start_of_a_move():
    mover, gunner = Model("acolyte", 10, 20), Model("gunner", 10, 2)
    table = Table([mover], [gunner], terrain={"#": [(13, 19)], "+": [(13, 20)]})
    table.choose((13, 20))
    assert (table.step, table.player, mover.cell) == ("marksman", 1, (10, 20))
    table.choose(gunner, dice=[4])
    assert (mover.injuries, mover.cell) == (1, (13, 20))
    table.activate(gunner)


def test_a_marksman_may_hold_fire():
    mover = Model("acolyte", 10, 20)
    table = Table([mover], [Model("gunner", 10, 2)])
    table.choose((10, 19))
    table.choose("Let")
    assert (mover.injuries, mover.cell) == (0, (10, 19))


def test_a_marksman_faces_the_cover_where_the_move_starts():
    mover, gunner = Model("acolyte", 10, 20), Model("gunner", 10, 2)
    table = Table([mover], [gunner], terrain={"+": [(10, 19)]})
    table.choose((10, 15))
    table.choose(gunner, dice=[4])
    assert mover.injuries == 0


@pytest.mark.parametrize(
    ("end", "terrain", "friend"),
    [((10, 20), {}, (0, 23)), ((14, 20), {"#": [(10, 18)]}, (0, 23)), ((14, 20), {}, (12, 2))],
    ids=["no move", "no sight", "engaged"],
)
def test_a_marksman_needs_a_move_sight_and_no_enemy_near(end, terrain, friend):
    mover, gunner = Model("acolyte", 10, 20), Model("gunner", 10, 2)
    table = Table([mover, Model("acolyte", *friend)], [gunner], terrain=terrain)
    table.activate(mover)
    table.choose(end)
    assert (table.step, table.subject, mover.cell) == ("move", gunner, end)


def test_one_of_two_gunners_fires_once_a_move_at_either_model_of_the_unit():
    bearer = Model("acolyte: cyber-familiar", 10, 20)
    familiar = Model("familiar", 14, 20, companion_of=bearer)
    gunners = [Model("gunner", 10, 2), Model("gunner", 14, 2)]
    table = Table([bearer, familiar, Model("acolyte", 0, 23)], gunners)
    table.activate(bearer)
    table.choose((10, 19))
    assert table.targets() == set(gunners)
    table.choose(gunners[1])
    assert table.targets() == {bearer, familiar}
    table.choose(familiar, dice=[3])
    table.choose((14, 19))
    assert (familiar.injuries, table.step) == (1, "activate")


def test_a_marksman_fires_at_every_unit_that_moves():
    movers = [Model("acolyte", 10, 20), Model("acolyte", 14, 20)]
    gunner = Model("gunner", 10, 2, ready=False)
    table = Table(movers, [gunner])
    for mover in movers:
        table.activate(mover)
        table.choose((mover.cell[0], 19))
        table.choose(gunner, dice=[5])
    assert [mover.injuries for mover in movers] == [1, 1]


@pytest.mark.parametrize("heretech", ["energy cannon", "cursed tome", "demon sword"])
def test_a_marksman_takes_fury_and_the_leader_but_no_heretech(heretech):
    mover, gunner = Model("demagogue", 10, 20), Model(f"gunner: {heretech}", 10, 2)
    for dice in ([4, 1], [6, 3]):
        table = Table([mover], [gunner, Model("demagogue", 11, 2)], orders=(None, "Fury"))
        table.choose((10, 19))
        table.choose(gunner, dice=dice)
        assert (mover.injuries, gunner.injuries, table.step) == (1, 0, "activate")


def test_the_marksman_fires_before_open_hand_strikes():
    mover, gunner = Model("demagogue", 10, 20), Model("gunner", 10, 2)
    table = Table([mover], [Model("acolyte: open hand", 12, 20), gunner])
    table.choose((5, 20))
    table.choose(gunner, dice=[5, 1, 1, 5, 5])
    assert [event.dice for event in table.env.events() if event.dice] == [(5,), (1, 1, 5, 5)]
    assert mover.injuries == 3
