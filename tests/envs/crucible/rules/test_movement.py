"""Moves, coherency and engagement."""

import pytest
from crucible_play import is_a_chain
from crucible_positions import MISS, Field, Squad, block, disc, row, squared, within

FULL_CHOIR = "dirge choir: autocannon + grenades"


def bystander():
    return [Squad("nesheph", (47, 0))]


@pytest.mark.parametrize(
    ("unit", "inches"), [("marshal", 5), ("cannoneer", 4), ("nesheph", 9), ("haruspex", 7)]
)
@pytest.mark.parametrize("start", [(20, 18), (1, 34)])
def test_a_move_is_up_to_m_in_a_straight_line(unit, inches, start):
    assert Field([Squad(unit, start)], bystander()).cells() == disc(start, inches) - {start}


def test_both_kinds_of_terrain_are_passable():
    terrain = {"%": block(21, 14, 3, 9), "+": block(18, 15, 1, 7)}
    field = Field([Squad("marshal", (20, 18))], bystander(), terrain=terrain)
    assert field.cells() == disc((20, 18), 5) - {(20, 18)}


def test_models_block_only_where_a_move_ends():
    wall, friend = Squad("prognosticators", *row(15, 15, 10)), Squad("cannoneer", (20, 19))
    field = Field([marshal := Squad("marshal", (20, 18)), friend], [wall])
    field.activate(marshal)
    assert field.cells() == disc((20, 18), 5) - {(20, 18), (20, 19), *wall.cells}


def test_each_model_uses_its_own_m_and_the_unit_ends_in_a_chain():
    start = row(14, 18, 7)
    for destination in sorted(disc(start[-1], 6))[::9]:
        field = Field([choir := Squad(FULL_CHOIR, *start)], bystander())
        field.choose(destination)
        moved = [squared(*step) for step in zip(start, choir.cells, strict=True)]
        assert max(moved[:-1]) <= 5**2
        assert choir.cells[-1] == destination
        assert is_a_chain(choir.cells, 2)
        assert len(set(choir.cells)) == 7


def test_the_leader_stops_short_if_the_others_could_not_keep_coherency():
    choir = Squad("dirge choir: grenades", (17, 18), (20, 18))  # the Sergeant and the Purifier
    field = Field([choir], bystander())
    field.choose((26, 18))
    assert choir.cells == [(22, 18), (25, 18)]


def test_a_unit_that_moves_into_melee_brings_in_all_the_models_that_it_can():
    horde, marshal = Squad("prognosticators", *row(16, 22, 10)), Squad("marshal", (21, 18))
    field = Field([horde], [marshal])
    field.choose((22, 19))
    assert all(within(cell, (21, 18), 1) for cell in horde.cells)
    field.attack(marshal, [MISS] * 30)


def test_a_unit_whose_leader_keeps_out_of_melee_stays_unengaged():
    choir, nesheph = Squad("dirge choir", *row(17, 22, 5)), Squad("nesheph", (20, 17))
    field = Field([choir], [nesheph])
    field.choose((20, 20))
    assert not any(within(cell, (20, 17), 1) for cell in choir.cells)


def test_one_engaged_model_stops_its_whole_unit_shooting():
    near, far = Squad("haruspex", (8, 18)), Squad("nesheph", (12, 10))
    field = Field([Squad("dirge choir", *row(10, 18, 5))], [near, far])
    assert field.targets() == {near}
    assert field.env.describe(field.action(near)).startswith("Fight")
    field.attack(near, [MISS])


def test_an_engaged_unit_may_leave_freely_and_then_shoot():
    marshal, haruspex = Squad("marshal", (20, 18)), Squad("haruspex", (20, 17))
    field = Field([marshal], [haruspex])
    field.choose((20, 23))
    assert marshal.damage == 0
    field.attack(haruspex, [MISS] * 4)


def test_an_engaged_unit_may_be_shot_at_no_penalty():
    marshal, haruspex = Squad("marshal", (20, 28)), Squad("haruspex", (20, 17))
    field = Field([marshal, Squad("cannoneer", (20, 18))], [haruspex])
    field.activate(marshal)
    assert field.needs(haruspex, 4) == 4
