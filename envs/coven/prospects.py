"""What a model would find on each cell of the board: targets, dangers and objectives.

The loops over cells are much of an observation's cost. They read whole rows of the board's tables,
in bytes and without branches, so that LLVM vectorises them. Time any change to them.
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
from coven_rl.envs.core.memory import prefetch
from coven_rl.envs.core.records import NONE, Array, Byte, Record, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import subject
from coven_rl.envs.coven.features import (
    BY_A_CORPSE,
    BY_THE_RELIC,
    HORIZON,
    MOST_EIGHTHS,
    SEVERAL,
    eighths,
    finish,
)
from coven_rl.envs.coven.forecast import (
    altar_reach,
    hp_left,
    injuries_from_afar,
    one_move_from,
    relic_cell,
    sacrifices_due,
)
from coven_rl.envs.coven.missions import holds_altar, in_play, mission, relic_is_loose, scores
from coven_rl.envs.coven.models import is_doomed, is_enemy, is_friend, on_board
from coven_rl.envs.coven.state import CORPSES, QUARTERS, RELIC, RITUAL, Battle, Model, Step

VECTOR = 32  # bytes
Row = Array[Byte]
Plane = Annotated[Row, Shape("cells")]
ByCover = tuple[int, int]  # in the open, and in cover


class Prospects(Record):
    """A value for every cell. Injuries are in eighths, and distances in inches of Move."""

    first: int  # only the cells from `first` up to `end` are charted
    end: int
    engaged: Plane
    attack: Plane  # the best that the model could make, less overkill
    finish: Plane  # the greatest share of an enemy's HP that it could take
    threat: Plane  # from enemies yet to activate
    exposure: Plane  # from enemies that will see next turn
    aura: Plane
    in_reach: Plane
    altar_gain: Plane
    altar_in_reach: Plane  # the same, after one more Move
    to_enemy: Plane
    to_corpse: Plane
    to_altar: Plane  # of those that no friend holds, the one with most counters
    to_relic: Plane


@kernel
def chart(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    """Chart the cells that are on offer, and some around them."""
    chart_models(battle, world, model, prospects)
    if in_play(battle, CORPSES):
        chart_corpses(battle, world, prospects)
    if scores(battle, world.rules, model.owner, RITUAL):
        chart_altars(battle, world, model, prospects)
    if in_play(battle, RELIC) and battle.relic.carrier != model.index:
        chart_relic(battle, world, model, prospects)


@kernel
def chart_models(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    frame_offer(battle, world, prospects)
    wipe(prospects)
    for other in battle.models:
        if is_enemy(battle, model.owner, other):
            chart_danger(battle, world, model, other, prospects)
        elif shares_aura(model, other):
            mark_near(prospects.aura, world, other.cell, world.rules.leader_range, 1)
    for other in battle.models:
        if is_enemy(battle, model.owner, other) and not is_doomed(other):
            chart_target(battle, world, model, other, prospects)


@kernel
def prefetch_rows(battle: Battle, world: World, prospects: Prospects) -> None:
    """Call this some time before `chart`, so that it need not wait for its rows of the tables."""
    frame_offer(battle, world, prospects)
    for model in battle.models:
        if is_enemy(battle, battle.player, model):
            prefetch_row(world, model.cell, prospects)
    for corpse in range(battle.corpse_count):
        prefetch_row(world, widen(battle.corpses[corpse]), prospects)


@kernel
def prefetch_row(world: World, cell: int, prospects: Prospects) -> None:
    prefetch(world.board.links[cell], prospects.first, prospects.end)
    prefetch(world.board.paths[cell], prospects.first, prospects.end)


@kernel
def frame_offer(battle: Battle, world: World, prospects: Prospects) -> None:
    """A Move's reach, or else the whole board."""
    prospects.first, prospects.end = 0, len(prospects.attack)
    if battle.task.step in (Step.MOVE, Step.ZEAL_MOVE):
        prospects.first, prospects.end = vectors_around(
            world, subject(battle).cell, battle.task.value
        )


@kernel
def vectors_around(world: World, cell: int, rows: int) -> tuple[int, int]:
    """A run of cells in whole vectors, which takes in `rows` either side of a cell."""
    span, cells = rows * world.board.width, len(world.board.wall)
    return max(cell - span, 0) // VECTOR * VECTOR, min(
        (cell + span) // VECTOR * VECTOR + VECTOR, cells
    )


@kernel
def charted(prospects: Prospects) -> range:
    return range(unsigned(prospects.first), unsigned(prospects.end))


@kernel
def wipe(prospects: Prospects) -> None:
    for cell in range(len(prospects.attack)):
        prospects.engaged[cell] = prospects.attack[cell] = prospects.finish[cell] = 0
        prospects.threat[cell] = prospects.exposure[cell] = prospects.aura[cell] = 0
        prospects.in_reach[cell] = prospects.altar_gain[cell] = prospects.altar_in_reach[cell] = 0
        prospects.to_enemy[cell] = prospects.to_corpse[cell] = HORIZON
        prospects.to_altar[cell] = prospects.to_relic[cell] = HORIZON


@kernel
def shares_aura(model: Model, other: Model) -> bool:
    either_leads = model.traits.leader or other.traits.leader
    return either_leads and is_friend(model.owner, other) and other.index != model.index


@kernel
def chart_danger(
    battle: Battle, world: World, model: Model, enemy: Model, prospects: Prospects
) -> None:
    """An enemy either shoots from where it stands, or moves into Melee."""
    rules, links, paths = world.rules, world.board.links[enemy.cell], world.board.paths[enemy.cell]
    melee = eighths(injuries_from_afar(battle, rules, enemy, enemy.melee, model)[0])
    shots = injuries_from_afar(battle, rules, enemy, enemy.ranged, model)
    bare, covered = eighths(shots[0]), eighths(shots[1])
    charge, engagement = byte(one_move_from(rules, rules.melee_range)), byte(rules.engagement_range)
    this_turn, next_turn = (
        byte(MOST_EIGHTHS * enemy.ready),
        byte(MOST_EIGHTHS * (hp_left(enemy) > 0)),
    )
    for cell in charted(prospects):
        link = links[cell]
        shot = either(has(link, COVER_THERE), covered, bare)
        harm = max(only_if(has(link, SIGHT), shot), only_if(paths[cell] <= charge, melee))
        prospects.threat[cell] = capped_sum(prospects.threat[cell], min(harm, this_turn))
        prospects.exposure[cell] = capped_sum(prospects.exposure[cell], min(harm, next_turn))
        prospects.engaged[cell] += is_near(link, engagement)


@kernel
def chart_target(
    battle: Battle, world: World, model: Model, enemy: Model, prospects: Prospects
) -> None:
    left = hp_left(enemy)
    blows = injuries_from_afar(battle, world.rules, model, model.melee, enemy)
    shots = injuries_from_afar(battle, world.rules, model, model.ranged, enemy)
    raise_by_attacks(
        prospects.attack, world, enemy, dealt(blows, left), dealt(shots, left), prospects
    )
    raise_by_attacks(
        prospects.finish, world, enemy, shares(blows, left), shares(shots, left), prospects
    )
    lower_to(charted(prospects), prospects.to_enemy, world.board.paths[enemy.cell])


@kernel
def dealt(injuries: tuple[float, float], hp_left: int) -> ByCover:
    return eighths(min(injuries[0], hp_left)), eighths(min(injuries[1], hp_left))


@kernel
def shares(injuries: tuple[float, float], hp_left: int) -> ByCover:
    return finish(injuries[0], hp_left), finish(injuries[1], hp_left)


@kernel
def raise_by_attacks(
    plane: Row, world: World, enemy: Model, blows: ByCover, shots: ByCover, prospects: Prospects
) -> None:
    """The links are the enemy's, so it is covered where they say COVER_HERE."""
    links, reach = world.board.links[enemy.cell], byte(world.rules.melee_range)
    for cell in charted(prospects):
        link = links[cell]
        covered, can_shoot = (
            has(link, COVER_HERE),
            has(link, SIGHT) & (prospects.engaged[cell] == 0),
        )
        blow = only_if(is_near(link, reach), either(covered, blows[1], blows[0]))
        shot = only_if(can_shoot, either(covered, shots[1], shots[0]))
        plane[cell] = max(plane[cell], blow, shot)


@kernel
def chart_corpses(battle: Battle, world: World, prospects: Prospects) -> None:
    """The doomed count as Corpses to head for, while there is a turn left to search them in."""
    board, reach = world.board, byte(world.rules.interact_range)
    for corpse in range(battle.corpse_count):
        links, paths = board.links[battle.corpses[corpse]], board.paths[battle.corpses[corpse]]
        for cell in charted(prospects):
            searchable = is_near(links[cell], reach) & has(links[cell], SIGHT)
            prospects.in_reach[cell] |= only_if(searchable, BY_A_CORPSE)
            prospects.to_corpse[cell] = min(prospects.to_corpse[cell], paths[cell])
    for model in battle.models:
        if on_board(model) and is_doomed(model) and battle.turn < world.rules.turns:
            lower_to(charted(prospects), prospects.to_corpse, board.paths[model.cell])


@kernel
def chart_altars(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    board, inches, most = world.board, mission(battle, world.rules, RITUAL).range, 0
    for quarter in range(QUARTERS):
        if holds_altar(battle, world, model.owner, quarter, model.index):
            continue
        counters = sacrifices_due(battle, world, quarter)
        if counters > most:
            most = counters
            for cell in range(len(prospects.to_altar)):
                prospects.to_altar[cell] = HORIZON
        if counters == most:
            lower_to(charted(prospects), prospects.to_altar, board.to_altar[quarter])
        if counters:
            gain = min(counters, SEVERAL)
            mark_around(prospects.altar_gain, world, board.altars[quarter], inches, False, gain)
            paths, reach = board.to_altar[quarter], byte(altar_reach(battle, world.rules))
            for cell in charted(prospects):
                reachable = only_if(paths[cell] <= reach, gain)
                prospects.altar_in_reach[cell] = max(prospects.altar_in_reach[cell], reachable)


@kernel
def chart_relic(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    rules, relic, cells = world.rules, battle.relic, charted(prospects)
    for corner in range(CORNERS):
        cell = relic_cell(battle, world, corner)
        if cell != NONE:
            lower_to(cells, prospects.to_relic, world.board.paths[cell])
    if relic_is_loose(battle):
        mark_around(prospects.in_reach, world, relic.spot, rules.interact_range, True, BY_THE_RELIC)
    elif relic.carrier != NONE and is_enemy(battle, model.owner, battle.models[relic.carrier]):
        cell, inches = battle.models[relic.carrier].cell, mission(battle, rules, RELIC).range
        mark_near(prospects.in_reach, world, cell, inches, BY_THE_RELIC)


@kernel
def mark_around(
    plane: Row, world: World, spot: Spot, inches: int, sighted: bool, value: int
) -> None:
    """The cells from which a marker is within reach."""
    board, span = world.board, 2 * (inches + 1)  # in half inches, like the spot
    for y in range(max((spot.y - span) // 2, 0), min((spot.y + span + 1) // 2, board.height)):
        for x in range(max((spot.x - span) // 2, 0), min((spot.x + span + 1) // 2, board.width)):
            cell = y * board.width + x
            if reaches(board, cell, spot, inches, sighted):
                plane[cell] = max(widen(plane[cell]), value)


@kernel
def mark_near(plane: Row, world: World, centre: int, inches: int, value: int) -> None:
    """The cells within range of a model."""
    links = world.board.links[centre]
    first, end = vectors_around(world, centre, inches + 1)
    for cell in range(unsigned(first), unsigned(end)):
        plane[cell] = max(plane[cell], only_if(is_near(links[cell], byte(inches)), value))


@kernel
def lower_to(cells: range, plane: Row, distances: Row) -> None:
    for cell in cells:
        plane[cell] = min(plane[cell], distances[cell])


# Written out in a loop, each of these is widened to 64 bits, which is ten times slower.


@kernel
def is_near(link: int, inches: int) -> bool:
    return byte(link & GAP) <= inches


@kernel
def only_if(condition: bool, value: int) -> int:
    return byte(value) if condition else byte(0)


@kernel
def either(condition: bool, this: int, that: int) -> int:
    return byte(byte(that) ^ only_if(condition, byte(this ^ that)))


@kernel
def capped_sum(total: int, more: int) -> int:
    return min(byte(total + more), byte(MOST_EIGHTHS))
