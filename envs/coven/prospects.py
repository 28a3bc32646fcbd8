"""What a model would find on each cell of the board: targets, dangers and objectives.

These loops are most of an observation's cost. They run over whole rows of the board's tables, in
bytes and without branches, so that LLVM vectorises them. Time any change to them.
"""

from typing import Annotated

from coven_rl.envs.core.board import (
    CORNERS,
    COVER_HERE,
    COVER_THERE,
    GAP,
    SIGHT,
    Spot,
    has,
    reaches,
)
from coven_rl.envs.core.jit import byte, kernel, unsigned, widen
from coven_rl.envs.core.prefetch import prefetch
from coven_rl.envs.core.records import NONE, Array, Byte, Record, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import subject
from coven_rl.envs.coven.features import HORIZON, MOST_EIGHTHS, eighths, finish
from coven_rl.envs.coven.forecast import hp_left, injuries_from_afar, relic_cell, sacrifices_due
from coven_rl.envs.coven.missions import holds_altar, in_play, mission, relic_is_loose, scores
from coven_rl.envs.coven.models import is_doomed, is_enemy, is_friend, on_board
from coven_rl.envs.coven.state import CORPSES, QUARTERS, RELIC, RITUAL, Battle, Model, Step

VECTOR = 32  # bytes
Row = Array[Byte]
Plane = Annotated[Row, Shape("cells")]


class Prospects(Record):
    """A value for every cell. Injuries are in eighths, and distances in inches of Move."""

    first: int  # only the cells from `first` up to `end` are charted
    end: int
    melee: Plane  # the best Attacks that the model could make, less overkill
    shot: Plane
    melee_finish: Plane
    shot_finish: Plane
    engaged: Plane
    threat: Plane  # from enemies yet to activate
    exposure: Plane  # from enemies that will see next turn
    aura: Plane
    searchable: Plane
    altar_gain: Plane
    at_relic: Plane
    to_enemy: Plane
    to_corpse: Plane
    to_altar: Plane  # the nearest that no friend holds
    to_prize: Plane  # of those, the one with most counters
    to_relic: Plane


@kernel
def chart(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    """Chart the cells that are on offer, and some around them."""
    cells = frame_offer(battle, world, prospects)
    for other in battle.models:
        if is_enemy(battle, model.owner, other):
            prefetch(world.board.links[other.cell], prospects.first, prospects.end)
            prefetch(world.board.paths[other.cell], prospects.first, prospects.end)
    wipe(prospects, cells)
    for other in battle.models:
        if is_enemy(battle, model.owner, other):
            chart_target(battle, world, model, other, prospects)
            chart_danger(battle, world, model, other, prospects)
        elif is_friend(model.owner, other) and other.index != model.index:
            if other.traits.leader or model.traits.leader:
                count_within(
                    cells, prospects.aura, world.board.links[other.cell], world.rules.leader_range
                )
    if in_play(battle, CORPSES):
        chart_corpses(battle, world, prospects)
    if scores(battle, world.rules, model.owner, RITUAL):
        chart_altars(battle, world, model, prospects)
    if in_play(battle, RELIC) and battle.relic.carrier != model.index:
        chart_relic(battle, world, model, prospects)


@kernel
def frame_offer(battle: Battle, world: World, prospects: Prospects) -> range:
    """Whole vectors of cells, around a Move's reach or else over the whole board."""
    first, end, board = 0, len(prospects.melee), world.board
    if battle.task.step in (Step.MOVE, Step.ZEAL_MOVE):
        cell, span = subject(battle).cell, battle.task.value * board.width
        first = max(cell - span, 0) // VECTOR * VECTOR
        end = min((cell + span) // VECTOR * VECTOR + VECTOR, end)
    prospects.first, prospects.end = first, end
    return charted(prospects)


@kernel
def charted(prospects: Prospects) -> range:
    return range(unsigned(prospects.first), unsigned(prospects.end))


@kernel
def wipe(prospects: Prospects, cells: range) -> None:
    for cell in cells:
        prospects.melee[cell] = prospects.shot[cell] = prospects.engaged[cell] = 0
        prospects.melee_finish[cell] = prospects.shot_finish[cell] = 0
        prospects.threat[cell] = prospects.exposure[cell] = prospects.aura[cell] = 0
        prospects.searchable[cell] = prospects.altar_gain[cell] = prospects.at_relic[cell] = 0
        prospects.to_enemy[cell] = prospects.to_corpse[cell] = prospects.to_relic[cell] = HORIZON
        prospects.to_altar[cell] = prospects.to_prize[cell] = HORIZON


@kernel
def chart_target(
    battle: Battle, world: World, model: Model, enemy: Model, prospects: Prospects
) -> None:
    cells = charted(prospects)
    rules, links, left = world.rules, world.board.links[enemy.cell], hp_left(enemy)
    count_within(cells, prospects.engaged, links, rules.engagement_range)
    if left == 0:
        return
    lower_to(cells, prospects.to_enemy, world.board.paths[enemy.cell])
    bare, covered = injuries_from_afar(battle, rules, model, model.melee, enemy)
    best, worst = eighths(min(bare, left)), eighths(min(covered, left))
    raise_within(cells, prospects.melee, links, rules.melee_range, best, worst)
    best, worst = finish(bare, left), finish(covered, left)
    raise_within(cells, prospects.melee_finish, links, rules.melee_range, best, worst)
    if model.ranged != NONE:
        bare, covered = injuries_from_afar(battle, rules, model, model.ranged, enemy)
        raise_in_sight(
            cells, prospects.shot, links, eighths(min(bare, left)), eighths(min(covered, left))
        )
        raise_in_sight(
            cells, prospects.shot_finish, links, finish(bare, left), finish(covered, left)
        )


@kernel
def chart_danger(
    battle: Battle, world: World, model: Model, enemy: Model, prospects: Prospects
) -> None:
    """An enemy either shoots from where it stands, or moves into Melee."""
    cells = charted(prospects)
    rules, links, paths = world.rules, world.board.links[enemy.cell], world.board.paths[enemy.cell]
    blow, _ = injuries_from_afar(battle, rules, enemy, enemy.melee, model)
    bare, covered = injuries_from_afar(battle, rules, enemy, enemy.ranged, model)
    charge, harm = (
        rules.move + rules.melee_range + 1,
        (eighths(blow), eighths(bare), eighths(covered)),
    )
    if enemy.ready:
        add_danger(cells, prospects.threat, links, paths, charge, harm)
    if not is_doomed(enemy):
        add_danger(cells, prospects.exposure, links, paths, charge, harm)


@kernel
def chart_corpses(battle: Battle, world: World, prospects: Prospects) -> None:
    """The doomed count as Corpses to head for, while there is a turn left to search them in."""
    cells = charted(prospects)
    board = world.board
    for corpse in range(battle.corpse_count):
        cell = battle.corpses[corpse]
        lower_to(cells, prospects.to_corpse, board.paths[cell])
        count_seen_within(
            cells, prospects.searchable, board.links[cell], world.rules.interact_range
        )
    for model in battle.models:
        if on_board(model) and is_doomed(model) and battle.turn < world.rules.turns:
            lower_to(cells, prospects.to_corpse, board.paths[model.cell])


@kernel
def chart_altars(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    cells = charted(prospects)
    board, inches, prize = world.board, mission(battle, world.rules, RITUAL).range, 1
    for quarter in range(QUARTERS):
        if holds_altar(battle, world, model.owner, quarter, model.index):
            continue
        lower_to(cells, prospects.to_altar, board.to_altar[quarter])
        counters = sacrifices_due(battle, world, quarter)
        if counters > prize:
            prize = counters
            for cell in cells:
                prospects.to_prize[cell] = HORIZON
        if counters == prize:
            lower_to(cells, prospects.to_prize, board.to_altar[quarter])
        if counters:
            mark_around(prospects.altar_gain, world, board.altars[quarter], inches, False, counters)


@kernel
def chart_relic(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    cells = charted(prospects)
    rules, relic = world.rules, battle.relic
    for corner in range(CORNERS):
        cell = relic_cell(battle, world, corner)
        if cell != NONE:
            lower_to(cells, prospects.to_relic, world.board.paths[cell])
    if relic_is_loose(battle):
        mark_around(prospects.at_relic, world, relic.spot, rules.interact_range, True, 1)
    elif relic.carrier != NONE and is_enemy(battle, model.owner, battle.models[relic.carrier]):
        links = world.board.links[battle.models[relic.carrier].cell]
        count_within(cells, prospects.at_relic, links, mission(battle, rules, RELIC).range)


@kernel
def mark_around(
    plane: Row, world: World, spot: Spot, inches: int, sighted: bool, value: int
) -> None:
    board, span = world.board, inches + 1
    for y in range(max(spot.y // 2 - span, 0), min(spot.y // 2 + span + 1, board.height)):
        for x in range(max(spot.x // 2 - span, 0), min(spot.x // 2 + span + 1, board.width)):
            cell = y * board.width + x
            if reaches(board, cell, spot, inches, sighted):
                plane[cell] = min(widen(plane[cell]) + value, MOST_EIGHTHS)


@kernel
def lower_to(cells: range, plane: Row, distances: Row) -> None:
    for cell in cells:
        plane[cell] = min(plane[cell], distances[cell])


@kernel
def count_within(cells: range, plane: Row, links: Row, inches: int) -> None:
    for cell in cells:
        plane[cell] += byte(links[cell] & GAP) <= byte(inches)


@kernel
def count_seen_within(cells: range, plane: Row, links: Row, inches: int) -> None:
    for cell in cells:
        plane[cell] += (byte(links[cell] & GAP) <= byte(inches)) & has(links[cell], SIGHT)


@kernel
def raise_within(
    cells: range, plane: Row, links: Row, inches: int, bare: int, covered: int
) -> None:
    """The links are the target's, so it is covered where they say COVER_HERE."""
    for cell in cells:
        value = either(has(links[cell], COVER_HERE), covered, bare)
        near = byte(links[cell] & GAP) <= byte(inches)
        plane[cell] = max(plane[cell], value if near else byte(0))


@kernel
def raise_in_sight(cells: range, plane: Row, links: Row, bare: int, covered: int) -> None:
    for cell in cells:
        value = either(has(links[cell], COVER_HERE), covered, bare)
        plane[cell] = max(plane[cell], value if has(links[cell], SIGHT) else byte(0))


@kernel
def add_danger(
    cells: range, plane: Row, links: Row, paths: Row, charge: int, harm: tuple[int, int, int]
) -> None:
    melee, bare, covered = harm
    for cell in cells:
        shot = either(has(links[cell], COVER_THERE), covered, bare)
        shot = shot if has(links[cell], SIGHT) else byte(0)
        blow = byte(melee) if paths[cell] <= byte(charge) else byte(0)
        plane[cell] = min(byte(plane[cell] + max(shot, blow)), byte(MOST_EIGHTHS))


@kernel
def either(condition: bool, this: int, that: int) -> int:
    """`this if condition else that`, in a form that LLVM does not widen to 64 bits."""
    return byte(byte(that) + (byte(this - that) if condition else byte(0)))
