"""Exact odds: from the rule sheet, from icepool, from the engine's own dice, and in previews."""

import itertools
from fractions import Fraction

import icepool
import pytest
from coop_positions import DARKNESS, HOLDS, KING, MISS, PIT, REVEAL, TRAP, Table, Wielder, monarch
from icepool import d6, d10, d12, d20
from unseen_positions import ARMOR, DISCERNMENT, REINFORCEMENT, SHIELD

from coven_rl.envs.core.guide import percent

GUARDS = dict(enumerate(map(Fraction, ("13/20", "11/20", "9/20", "7/20", "4/15", "1/5")), start=1))
EVERY_SP = {"darkness": {"cards": [{"sp": sp, "lp": 1, "copies": 1} for sp in GUARDS]}}
LIGHT, TRUST, GUARD = [range(1, 21)], [range(1, 13)], [range(1, 7), range(1, 11)]


def holds(sp, strike_boost=0, faith_boost=0):
    def blocks(strike, faith):
        return faith == 10 or faith + faith_boost >= max(strike - strike_boost, 0) + sp

    return icepool.map(blocks, d6, d10).probability(True)


def share(table, choice, dice, happens):
    """Of every way that the dice can fall. Any further guard holds."""
    action, outcomes = table.action(choice), []
    for faces in itertools.product(*dice):
        state = table.state.copy()
        state.supply_dice([*faces, *HOLDS])
        state.apply(action)
        outcomes.append(bool(happens(state.world)))
    return Fraction(sum(outcomes), len(outcomes))


def is_unhurt(world):
    return not world.wielders[0].burdens


def preview(table, choice):
    return table.state.game.guide().preview(table.state, table.action(choice))


@pytest.mark.parametrize("sp", GUARDS)
def test_the_chance_that_a_guard_holds(sp):
    table = Table(Wielder(PIT), stacks={PIT: [f"Doubt {sp}"]}, rules=EVERY_SP)
    assert holds(sp) == share(table, DARKNESS, [[MISS], *GUARD], is_unhurt) == GUARDS[sp]
    assert percent(1 - GUARDS[sp]) in str(preview(table, DARKNESS))


def test_many_boosts_to_a_guard_agree_with_icepool():
    ours = Wielder(PIT, main_hand=SHIELD, armor=ARMOR, levels=["yellow", "green"])
    rules = {"levels": {"yellow": {"faith": 1}, "green": {"strike": 1}}}
    table = Table(ours, stacks={PIT: ["Doubt 3"]}, rules=rules, difficulty="Very Hard", status=2)
    exact = holds(3 + 2, strike_boost=2, faith_boost=2)
    assert share(table, DARKNESS, [[MISS], *GUARD], is_unhurt) == exact == Fraction(19, 30)
    assert percent(1 - exact) in str(preview(table, DARKNESS))


@pytest.mark.parametrize(
    ("position", "light", "exact"),
    [
        ({}, 12, "9/20"),
        ({"monarchs": [monarch(KING, PIT)]}, 13, "2/5"),
        ({"difficulty": "Very Hard", "status": 2}, 14, "7/20"),
    ],
)
def test_the_chance_of_a_hit(position, light, exact):
    table = Table(Wielder(PIT), stacks={PIT: 1}, **position)
    slays = share(table, DARKNESS, LIGHT, lambda world: not world.stacks)
    assert slays == (d20 >= light).probability(True) == Fraction(exact)
    assert f"Hit: {percent(Fraction(exact))}" in str(preview(table, DARKNESS))


@pytest.mark.parametrize(
    ("prayer", "trust", "exact", "is_answered"),
    [
        (DISCERNMENT, 3, "5/6", lambda world: world.wielders[0].armory),
        (REVEAL, 5, "2/3", lambda world: world.monarchs),
        (REINFORCEMENT, 10, "1/4", lambda world: world.wielders[0].angels),
    ],
)
def test_the_chance_of_enough_trust(prayer, trust, exact, is_answered):
    table = Table(Wielder("Hall 1"), Wielder("Exit 2"), scenario=TRAP)
    assert share(table, prayer, TRUST, is_answered) == (d12 >= trust).probability(True)
    assert (d12 >= trust).probability(True) == Fraction(exact)
    assert percent(Fraction(exact)) in str(preview(table, prayer))
