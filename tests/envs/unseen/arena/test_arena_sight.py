"""Distance and line of sight, against geometry worked out the slow way."""

import itertools
import random
from fractions import Fraction

import pytest
from arena_positions import (
    AXE,
    BLADE,
    BOW,
    CHAMBERS,
    CROSSBOW,
    EAST,
    FAR_EAST,
    NORTH,
    PRAYER,
    SPOTS,
    WELL,
    WEST,
    YELLOW,
    ZONES,
    Table,
    Wielder,
)

from coven_rl.envs.unseen.arena.game import UnseenArena

THIRD, RADIUS = Fraction(1, 3), Fraction(1, 8)
PLACES = list(itertools.product(ZONES, SPOTS))
OPEN_PLAN = "S1 . . blue\n. W . yellow\nred . . green\npurple black . S2"


def centre(zone, spot):
    down, across = divmod(SPOTS.index(spot), 3)
    return zone[0] + Fraction(1 + 2 * across, 6), zone[1] + Fraction(1 + 2 * down, 6)


def meets_a_wall(start, end, zones=ZONES, chambers=CHAMBERS, walls=()):
    """Looks at each point where the line crosses the side of a square."""
    for axis in (0, 1):
        low, high = sorted((start[axis], end[axis]))
        for line in range(int(low) + 1, int(high) + 1):
            share = (line - start[axis]) / (end[axis] - start[axis])
            along = start[1 - axis] + share * (end[1 - axis] - start[1 - axis])
            for row in {int(along), int(along) - (along.denominator == 1)}:
                sides = {(side, row)[:: 1 - 2 * axis] for side in (line - 1, line)}
                is_solid = not sides <= set(zones) or sides in map(set, walls)
                if is_solid or (sides & set(chambers) and not THIRD < along - row < 2 * THIRD):
                    return True
    return False


def meets_a_token(start, end, token):
    line, to_token = ([b - a for a, b in zip(start, to, strict=True)] for to in (end, token))
    share = (line[0] * to_token[0] + line[1] * to_token[1]) / (line[0] ** 2 + line[1] ** 2)
    share = min(max(share, 0), 1)
    return sum((to_token[axis] - share * line[axis]) ** 2 for axis in (0, 1)) <= RADIUS**2


def moves_between(start, end):
    reached, moves = {start}, 0
    while end not in reached:
        steps = (0, 1), (1, 0), (0, -1), (-1, 0)
        reached |= {(x + a, y + b) for x, y in reached for a, b in steps} & set(ZONES)
        moves += 1
    return moves


def test_walls_block_exactly_the_lines_that_touch_them():
    board, points = UnseenArena().board, [centre(*place) for place in PLACES]
    for (one, start), (other, end) in itertools.combinations(enumerate(points), 2):
        is_clear = not meets_a_wall(start, end)
        assert board.unwalled[one, other] == board.unwalled[other, one] == is_clear


def test_so_they_do_on_an_open_map_with_walls_of_its_own():
    walls = [[(1, 1), (2, 1)], [(1, 1), (1, 2)]]
    board = UnseenArena(map={"zones": OPEN_PLAN, "walls": walls}).board
    zones = [(x, y) for y in range(4) for x in range(4)]
    chambers = [(3, 0), (3, 1), (0, 2), (3, 2), (0, 3), (1, 3)]
    points = [centre(zone, spot) for zone in zones for spot in SPOTS]
    for (one, start), (other, end) in itertools.combinations(enumerate(points), 2):
        assert board.unwalled[one, other] != meets_a_wall(start, end, zones, chambers, walls)


def test_targets_are_those_in_reach_whom_no_wall_or_wielder_hides():
    rng, verdicts = random.Random(0), set()
    for _ in range(300):
        zone = rng.choice(ZONES)
        around = [place for place in PLACES if 0 < moves_between(zone, place[0]) <= 2]
        places = [(zone, rng.choice(SPOTS)), *rng.sample(around, 5)]
        weapon, reach = rng.choice([(PRAYER, 1), (BOW, 2), (CROSSBOW, 2)])
        wielders = [Wielder(zone, weapon, spot=spot) for zone, spot in places]
        offers = Table(wielders[:3], wielders[3:]).offers
        for target, place in zip(wielders[3:], places[3:], strict=True):
            line = centre(*places[0]), centre(*place)
            others = [centre(*other) for other in places[1:] if other != place]
            bars = (
                moves_between(zone, place[0]) > reach,
                meets_a_wall(*line),
                any(meets_a_token(*line, token) for token in others),
            )
            assert (target in offers) == (not any(bars)), places
            verdicts.add(bars)
    assert len(verdicts) == 8


@pytest.mark.parametrize(
    ("weapon", "reach"), [(BLADE, 0), (AXE, 0), (PRAYER, 1), (BOW, 2), (CROSSBOW, 2)]
)
def test_a_weapon_reaches_as_far_as_its_type(weapon, reach):
    for distance, zone in enumerate([WEST, WELL, EAST, FAR_EAST]):
        theirs = Wielder(zone)
        assert (theirs in Table([Wielder(WEST, weapon)], [theirs]).offers) == (distance <= reach)


@pytest.mark.parametrize(("spot", "is_seen"), [("e", True), ("se", False), ("nw", False)])
def test_a_door_lets_through_only_the_lines_that_pass_inside_its_frame(spot, is_seen):
    theirs = Wielder(YELLOW, spot=spot)
    assert (theirs in Table([Wielder(NORTH, BOW, spot="w")], [theirs]).offers) == is_seen


@pytest.mark.parametrize("is_ally", [True, False])
@pytest.mark.parametrize(("spot", "is_seen"), [("middle", False), ("n", True)])
def test_a_wielder_in_a_zone_between_blocks_only_by_standing_in_the_line(is_ally, spot, is_seen):
    ours, between, theirs = Wielder(WEST, BOW), Wielder(WELL, spot=spot), Wielder(EAST)
    table = Table([ours, between], [theirs]) if is_ally else Table([ours], [theirs, between])
    assert (theirs in table.offers) == is_seen


def test_nobody_hides_a_target_in_the_attackers_own_zone():
    theirs = Wielder(WELL, spot="e")
    table = Table([Wielder(WELL, spot="w"), Wielder(WELL, spot="middle")], [theirs])
    assert theirs in table.offers
