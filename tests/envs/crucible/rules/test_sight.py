"""Line of sight and cover."""

import random
from fractions import Fraction

import pytest
from crucible_positions import HEIGHT, MISS, WIDTH, Field, Squad, block, row, within

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.crucible.ground import in_sight

RUIN = block(18, 12, 6, 6)
GUNNER = "dirge choir: autocannon"


def duel(here, there, shooter="marshal", **terrain):
    target = Squad("nesheph", there)
    symbols = {"%": terrain.get("large", ()), "+": terrain.get("scatter", ())}
    return Field([Squad(shooter, here)], [target], terrain=symbols), target


@pytest.mark.parametrize(
    ("here", "there", "seen"),
    [
        ((20, 22), (20, 8), False),
        ((20, 22), (20, 12), True),
        ((20, 17), (20, 8), True),
        ((18, 12), (23, 17), True),
        ((17, 22), (17, 8), True),
        ((14, 15), (21, 8), True),  # the line touches a corner
        ((14, 16), (22, 8), False),
    ],
)
def test_large_terrain_blocks_sight_through_it_but_not_into_or_out_of_it(here, there, seen):
    assert bool(duel(here, there, large=RUIN)[0].targets()) == seen
    assert bool(duel(there, here, large=RUIN)[0].targets()) == seen


def test_standing_in_one_piece_gives_no_sight_through_another():
    assert not duel((20, 22), (20, 8), large=RUIN + block(18, 21, 6, 6))[0].targets()


def test_scatter_and_models_never_block_sight_and_models_give_no_cover():
    nesheph, screen = Squad("nesheph", (20, 10)), Squad("prognosticators", *row(15, 11, 10))
    field = Field([Squad("marshal", (20, 22))], [nesheph, screen], terrain={"+": row(15, 16, 10)})
    assert field.needs(nesheph, 4) == 4


def test_sight_is_judged_for_each_shooter():
    nesheph = Squad("nesheph", (17, 8))
    choir = Squad("dirge choir", (16, 20), (17, 20), (19, 20), (20, 20), (21, 20))
    Field([choir], [nesheph], terrain={"%": RUIN}).attack(nesheph, [MISS] * 6)


def test_range_is_to_the_nearest_model_that_can_be_seen():
    def targets(terrain):
        horde = Squad("prognosticators", (18, 9), (17, 7))
        return Field([Squad("haruspex", (18, 21))], [horde], terrain=terrain).targets()

    assert targets({})
    assert not targets({"%": block(18, 10, 6, 2)})


def test_melee_needs_no_sight():
    field, target = duel((20, 13), (20, 11), large=row(15, 12, 10))
    assert field.needs(target, 1) == 6


@pytest.mark.parametrize(
    ("terrain", "needs"),
    [
        ({}, 4),
        ({"large": RUIN}, 5),
        ({"scatter": [(20, 14)]}, 5),
        ({"scatter": row(19, 15, 3)}, 5),
        ({"scatter": row(19, 16, 3)}, 5),
        ({"scatter": row(19, 17, 3)}, 4),  # over 1 away
        ({"scatter": row(19, 13, 3)}, 4),  # behind the target
        ({"scatter": row(21, 15, 3)}, 4),  # to one side
        ({"large": block(21, 12, 6, 6)}, 4),
        ({"large": block(18, 22, 6, 6)}, 4),  # round the shooter
    ],
)
def test_a_target_in_terrain_or_close_behind_scatter_is_at_minus_1(terrain, needs):
    field, target = duel((20, 24), (20, 14), **terrain)
    assert field.needs(target, 4) == needs


@pytest.mark.parametrize(
    ("models", "inside", "needs"), [(4, 1, 4), (4, 2, 5), (5, 2, 4), (5, 3, 5)]
)
def test_cover_takes_at_least_half_of_the_targets_models(models, inside, needs):
    horde = Squad("prognosticators", *row(24 - inside, 17, models))
    field = Field([Squad("marshal", (24, 24))], [horde], terrain={"%": RUIN})
    assert field.needs(horde, 4) == needs


def test_cover_is_judged_for_each_shooter():
    nesheph, choir = Squad("nesheph", (20, 14)), Squad("dirge choir", (20, 18), (23, 18), (24, 18))
    field = Field([choir], [nesheph], terrain={"+": [(20, 15)]})
    assert [field.needs(nesheph, 6, die) for die in (0, 3)] == [6, 5]


def test_cover_does_nothing_in_melee():
    field, target = duel((20, 15), (20, 14), shooter="haruspex", large=RUIN)
    assert field.needs(target, 3) == 5


@pytest.mark.parametrize(("gun", "needs"), [("flamer", 4), ("grenades", 5)])
def test_the_flamer_ignores_cover_even_on_the_move(gun, needs):
    field, target = duel((20, 24), (20, 14), shooter=f"dirge choir: {gun}", large=RUIN)
    field.choose((20, 20))
    assert field.needs(target, 3) == needs


def test_braced_ignores_cover_for_the_gunners_own_dice():
    nesheph = Squad("nesheph", (20, 14))
    field = Field([Squad(GUNNER, *row(19, 24, 3))], [nesheph], terrain={"%": RUIN})
    assert [field.needs(nesheph, 6, die) for die in (0, 3)] == [6, 4]


def test_braced_is_lost_by_moving_but_only_for_that_activation():
    field, target = duel((20, 24), (20, 14), shooter=GUNNER, large=RUIN)
    field.choose((20, 23))
    assert field.needs(target, 3) == 5
    field.end_round()
    field.choose("Activate first")
    assert field.needs(target, 3) == 4


def passes_through(here, there, cell):
    """Whether a stretch of the line between two centres is inside a cell, by exact clipping."""
    first, last = Fraction(0), Fraction(1)
    for start, end, middle in zip(here, there, cell, strict=True):
        if start == end and start != middle:
            return False
        if start != end:
            sides = [Fraction(2 * (middle - start) + side, 2 * (end - start)) for side in (-1, 1)]
            first, last = max(first, min(sides)), min(last, max(sides))
    return first < last


def piece_at(rows, start):
    found, edge = set(), [start]
    while edge:
        x, y = cell = edge.pop()
        if cell not in found and 0 <= x < WIDTH and 0 <= y < HEIGHT and rows[y][x] == "%":
            found.add(cell)
            edge += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return found


@pytest.mark.parametrize("seed", range(3))
def test_sight_on_generated_maps_agrees_with_tracing_the_line_cell_by_cell(seed):
    game, rng, cells = envs.load_game("crucible"), random.Random(seed), block(0, 0, WIDTH, HEIGHT)
    terrain = game.set_up(Deal(seed, seed)).terrain
    ground, blocked = game.board_of(terrain)[0], 0
    large = {(x, y) for x, y in cells if terrain.rows[y][x] == "%"}
    for here in rng.sample(cells, 6) + rng.sample(sorted(large), 2):
        for there in rng.sample([cell for cell in cells if within(cell, here, 24)], 40):
            walls = large - piece_at(terrain.rows, here) - piece_at(terrain.rows, there)
            seen = not any(passes_through(here, there, cell) for cell in walls)
            indexes = (y * WIDTH + x for x, y in (here, there))
            assert in_sight(ground, *indexes) == seen, (here, there)
            blocked += not seen
    assert blocked > 10
