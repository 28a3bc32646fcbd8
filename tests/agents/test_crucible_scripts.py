"""The Crucible's scripts: their order of strength, and positions with one plainly best move."""

import pytest
from crucible_positions import CRIT, MISS, Field, Squad, row, squared, within

from coven_rl import agents, train

SITE = (24, 18)
both_scripts = pytest.mark.parametrize("script", ["greedy", "tactician"])


def load(name):
    return agents.load(name, game="crucible", seed=0)


def choice_of(script, field):
    action = load(script).act(field.env)
    return next(meaning for meaning, each in field.choices().items() if each == action)


def play_activation(script, field, squad):
    field.env.supply_dice(None)
    while field.step != "over" and (field.snapshot["activation"] or {}).get("unit") == squad.index:
        field._play(load(script).act(field.env))


@pytest.mark.parametrize(("better", "worse"), [("greedy", "random"), ("tactician", "greedy")])
def test_each_script_beats_the_one_below(better, worse):
    assert train.match(load(better), load(worse), game="crucible", games=200, seed=0).low > 0.55


@both_scripts
def test_it_shoots_the_enemy_that_it_can_remove_from_its_objective(script):
    near, hidden = Squad("nesheph", (24, 13)), Squad("haruspex", (10, 18), damage=3)
    field = Field([Squad("marshal", SITE, damage=2)], [near, hidden], objectives=[SITE], round=5)
    assert choice_of(script, field) is near


@both_scripts
def test_it_takes_a_free_objective_in_the_last_round(script):
    marshal = Squad("marshal", (24, 32))
    field = Field([marshal], [Squad("nesheph", (0, 0))], objectives=[SITE], round=5)
    play_activation(script, field, marshal)
    assert squared(marshal.cells[0], SITE) <= 6.5**2


@both_scripts
def test_the_horde_charges_and_fights_a_lone_marshal_on_the_objective(script):
    horde, marshal = (
        Squad("prognosticators", *row(19, 24, 5), *row(19, 23, 5)),
        Squad("marshal", SITE),
    )
    field = Field([horde], [marshal], objectives=[SITE])
    field.choose(choice_of(script, field))
    assert any(within(cell, SITE, 1) for cell in horde.cells)
    assert choice_of(script, field) is marshal


@pytest.mark.parametrize(
    ("script", "dice", "words"),
    [
        ("greedy", [1] * 4, "all 1s"),
        ("tactician", [1] * 4, "all 1s"),
        ("tactician", [CRIT, CRIT, 1, MISS], "Keep"),
    ],
)
def test_a_handful_of_1s_is_worth_a_reroll_and_a_sure_kill_is_not(script, dice, words):
    nesheph = Squad("nesheph", (24, 8))
    field = Field([Squad("marshal", SITE)], [nesheph], momentum=(2, 0))
    field.choose(nesheph, dice)
    assert words in choice_of(script, field)


def test_the_tactician_steps_out_of_melee_to_use_its_gun():
    marshal, haruspex = Squad("marshal", SITE), Squad("haruspex", (24, 17))
    field = Field([marshal], [haruspex], objectives=[SITE])
    field.choose(choice_of("tactician", field))
    assert not within(marshal.cells[0], (24, 17), 1)
    assert choice_of("tactician", field) is haruspex
