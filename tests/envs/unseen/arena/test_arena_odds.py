"""Exact odds, against a table worked out beforehand, against icepool, and against the engine."""

import itertools
from fractions import Fraction

import icepool
import pytest
from arena_positions import (
    BLADE,
    BLUE,
    CROSSBOW,
    DELIVERANCE,
    FORGE,
    IDLE_GIFT,
    MISS,
    RED,
    S1,
    S2,
    STRUCTURE,
    TESTED,
    WELL,
    Table,
    Wielder,
)
from icepool import d6, d10, d12, d20
from unseen_positions import ARMOR, BRIGHT_CROSSBOW, DISCERNMENT, MIRACLE, REINFORCEMENT, SHIELD

from coven_rl.envs.core.errors import DiceNeeded
from coven_rl.envs.unseen.arena import odds
from coven_rl.envs.unseen.arena.attacks import attack_of
from coven_rl.envs.unseen.arena.targeting import weapons_of

HITS, GUARD_FAILS, DISPERSAL = Fraction(9, 20), Fraction(331, 720), Fraction(331, 1600)
LIGHT, STRENGTH = [range(1, 21)], [range(1, 7), range(1, 11)]


def chance(event):
    return event.probability(True)


def attack_in(table, target=None):
    world = table.world
    attacker, target = world.wielders[0], target and world.wielders[target.seat]
    return attack_of(world, attacker, target, weapons_of(world, attacker)[0])


def share(table, choice, dice, happens):
    """Of every way that the dice can fall. `happens` is given the state, and the roll it awaits."""
    action, outcomes = table.action(choice), []
    for faces in itertools.product(*dice):
        state, awaited = table.state.copy(), ""
        state.supply_dice(None)
        state.supply_dice(faces)
        try:
            state.apply(action)
        except DiceNeeded as needed:
            awaited = needed.purpose
        outcomes.append(bool(happens(state, awaited)))
    return Fraction(sum(outcomes), len(outcomes))


def guards(_, awaited):
    return "guard" in awaited


def disperses(_, awaited):
    return "dispersal" in awaited


@pytest.mark.parametrize(
    ("gift", "lights", "exact"), [(IDLE_GIFT, 1, HITS), ("Dual Wield (blades)", 2, "279/400")]
)
def test_the_chance_of_a_hit(gift, lights, exact):
    theirs = Wielder(WELL)
    table = Table([Wielder(WELL, BLADE, gift, alternate_hand=BLADE)], [theirs])
    assert chance(d20.highest(lights) >= 12) == Fraction(exact)
    assert odds.hit_chance(attack_in(table, theirs)) == Fraction(exact)
    assert share(table, theirs, [*LIGHT * lights, [1], [1]], guards) == Fraction(exact)


@pytest.mark.parametrize(
    ("gift", "hand", "fails", "exact"),
    [
        (IDLE_GIFT, None, d6 + d10 > d6 + d10, GUARD_FAILS),
        ("Heaven's Strength (any)", None, d6 + d10 > d6 - 1 + d10, "389/720"),
        (IDLE_GIFT, SHIELD, d6 + d10 > d6 + d10 + 1, "457/1200"),
    ],
    ids=["plain", "against -1 Strike", "with +1 Faith"],
)
def test_the_chance_that_a_guard_fails(gift, hand, fails, exact):
    theirs = Wielder(WELL, alternate_hand=hand)
    table = Table([Wielder(WELL, BLADE, gift, armor=ARMOR)], [theirs])
    assert chance(fails) == Fraction(exact)
    assert odds.success_chance(table.world, attack_in(table, theirs)) == HITS * Fraction(exact)
    assert share(table, theirs, [[12], *STRENGTH * 2], disperses) == Fraction(exact)


def test_a_tie_is_what_neither_side_wins():
    assert chance(d6 + d10 == d6 + d10) == 1 - 2 * odds.guard_fails(1, 0, 0, 0) == Fraction(29, 360)


def test_the_three_ends_of_an_attack_within_mutual_reach():
    ours, theirs = Wielder(WELL), Wielder(WELL)
    table = Table([ours], [theirs])
    assert odds.success_chance(table.world, attack_in(table, theirs)) == DISPERSAL
    provokes = share(table, theirs, [*LIGHT, [1], [1]], lambda state, _: state.player == 1)
    table.play(theirs, dice=MISS)
    hits_back = share(table, ours, [*LIGHT, [1], [1]], guards)
    disperses_back = hits_back * share(table, ours, [[12], *STRENGTH * 2], disperses)
    assert disperses_back == DISPERSAL
    assert provokes * disperses_back == Fraction(3641, 32000)
    assert 1 - DISPERSAL - provokes * disperses_back == Fraction(21739, 32000)


@pytest.mark.parametrize(
    ("deed", "needed", "exact"),
    [
        (DISCERNMENT, 3, "5/6"),
        ("Divine Protection", 5, "2/3"),
        (DELIVERANCE, 7, "1/2"),
        (REINFORCEMENT, 10, "1/4"),
        (MIRACLE, 12, "1/12"),
    ],
)
def test_the_chance_of_enough_trust(deed, needed, exact):
    def is_answered(state, awaited):
        ours = state.world.wielders[0]
        has_gained = ours.armory or ours.angels or ours.protectors
        return awaited or has_gained or state.question.ask.name == "angel"

    table = Table([Wielder(S1, BLADE, "Divine Protection")], [Wielder(S2)])
    assert chance(d12 >= needed) == odds.trust_chance(needed) == Fraction(exact)
    assert share(table, deed, [range(1, 13)], is_answered) == Fraction(exact)


def test_the_chance_of_perfect_light():
    theirs = Wielder(WELL)
    table = Table([Wielder(WELL)], [theirs])
    dice = [*LIGHT, [1], range(1, 11), [6], [10]]
    white = share(table, theirs, dice, lambda state, _: state.world.wielders[0].levels)
    assert white == chance((d20 == 20) & (d10 == 10)) == Fraction(1, 200)


@pytest.mark.parametrize("mode", [TESTED, FORGE])
def test_the_chance_of_breaking_a_wall_or_tuning_a_forge(mode):
    ours = Wielder(RED if mode == TESTED else BLUE)
    table = Table([ours], [Wielder(S2)], mode=mode, prize=ours, colour="red")

    def succeeds(state, _):
        return state.world.teams[0].armor or state.world.forges != table.world.forges

    assert chance((d20 >= 12) & (d6 + d10 >= 7)) == Fraction(27, 80)
    assert odds.success_chance(table.world, attack_in(table)) == Fraction(27, 80)
    assert share(table, STRUCTURE, [*LIGHT, *STRENGTH], succeeds) == Fraction(27, 80)


def test_many_boosts_at_once_agree_with_icepool():
    gifts = "Dual Wield (crossbows)", "Arrows from Heaven", "Radiance", "Heaven's Strength (ranged)"
    ours = Wielder(WELL, CROSSBOW, *gifts, alternate_hand=BRIGHT_CROSSBOW, armor=ARMOR)
    theirs = Wielder(WELL, BLADE, "Unbreakable", alternate_hand=SHIELD, armor=ARMOR, protectors=[1])
    table = Table([ours], [theirs])
    hits = (d20 + 1 >= 12) | (d20 + 2 >= 12)
    fails = icepool.highest(d6.highest(2) - 2, 0) + d10 > d6 - 1 + d10 + 2
    assert odds.success_chance(table.world, attack_in(table, theirs)) == chance(hits & fails)
