"""The three Missions: Corpses, Dark Ritual and Heretech Relic."""

from coven_rl.envs.core.agenda import offer_cell, then
from coven_rl.envs.core.board import (
    CORNERS,
    Edge,
    cell_under,
    centre_of,
    column_and_row,
    depth,
    in_sight,
    reaches,
    within,
)
from coven_rl.envs.core.dice import call_for, draw, roll, total
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.coven.agenda import own_models
from coven_rl.envs.coven.models import equip, in_unit_with, is_doomed, on_board, successes
from coven_rl.envs.coven.state import (
    CORPSES,
    HERETECH_SLOT,
    MOST_CORPSES,
    NO_GEAR,
    QUARTERS,
    RELIC,
    RELIC_SLOT,
    RITUAL,
    Battle,
    Battlefield,
    Happened,
    Mission,
    Model,
    Purpose,
    Rules,
    Step,
)


@kernel
def mission_of(battle: Battle, rules: Rules, player: int) -> Mission:
    return rules.doctrines[player].missions[battle.sides[player].mission]


@kernel
def in_play(battle: Battle, kind: int) -> bool:
    return battle.mission_owners[kind] != NONE


@kernel
def mission(battle: Battle, rules: Rules, kind: int) -> Mission:
    """The numbers of a Mission that is in play."""
    return mission_of(battle, rules, battle.mission_owners[kind])


@kernel
def scores(battle: Battle, rules: Rules, player: int, kind: int) -> bool:
    if rules.only_owner_scores_mission:
        return mission_of(battle, rules, player).kind == kind
    return in_play(battle, kind)


@kernel
def declare_missions(battle: Battle, rules: Rules) -> None:
    """A Mission drawn twice is played once, by the numbers of whoever places first."""
    for kind in range(len(battle.mission_owners)):
        battle.mission_owners[kind] = NONE
    for turn in range(len(battle.sides)):
        player = (battle.first_to_place + turn) % len(battle.sides)
        kind = mission_of(battle, rules, player).kind
        if not in_play(battle, kind):
            battle.mission_owners[kind] = player


@kernel
def set_up_missions(battle: Battle, world: World) -> None:
    if in_play(battle, CORPSES):
        number = mission(battle, world.rules, CORPSES).corpses
        for turn in range(total(world.dice, world.log, number, Purpose.CORPSES)):
            player = (battle.first_to_place + turn) % len(battle.sides)
            then(battle, Step.PLACE_CORPSE, player, NONE, NONE)
    if in_play(battle, RELIC):
        place_relic(battle, world)


@kernel
def score(battle: Battle, world: World, player: int, kind: int, times: int) -> None:
    if times and scores(battle, world.rules, player, kind):
        vp = times * total(world.dice, world.log, mission(battle, world.rules, kind).vp, Purpose.VP)
        battle.sides[player].vp += vp
        note(world.log, Happened.SCORE, player, vp)


@kernel
def on_slain(battle: Battle, world: World, model: Model) -> None:
    """Called for each doomed model while all of them still stand."""
    if in_play(battle, CORPSES):
        add_corpse(battle, model.cell)
    if in_play(battle, RITUAL) and ends_its_unit(battle, model):
        counters = mission(battle, world.rules, RITUAL).sacrifices
        battle.sacrifices[quarter_of(world.board, model.cell)] += counters
    if battle.relic.carrier == model.index:
        battle.relic.carrier = NONE
        battle.relic.spot.x, battle.relic.spot.y = centre_of(world.board, model.cell)


@kernel
def score_end_of_battle(battle: Battle, world: World) -> None:
    for player in range(len(battle.sides)):
        score(battle, world, player, RITUAL, counters_held(battle, world, player))
    if battle.relic.carrier != NONE:
        score(battle, world, battle.models[battle.relic.carrier].owner, RELIC, 1)


# Corpses


@kernel
def offer_corpse_spots(battle: Battle, world: World) -> None:
    """Between the two deployment zones."""
    board, zone, edge = world.board, world.rules.deployment_depth, battle.sides[0].edge
    for cell in range(len(battle.occupied)):
        if zone < depth(board, edge, cell) <= board.height - zone and not board.wall[cell]:
            offer_cell(battle, world, cell)


@kernel
def add_corpse(battle: Battle, cell: int) -> None:
    if battle.corpse_count < MOST_CORPSES:
        battle.corpses[battle.corpse_count] = cell
        battle.corpse_count += 1


@kernel
def find_corpse(battle: Battle, cell: int) -> int:
    for corpse in range(battle.corpse_count):
        if battle.corpses[corpse] == cell:
            return corpse
    return NONE


@kernel
def can_search(world: World, cell: int, corpse_cell: int) -> bool:
    near = within(world.board, corpse_cell, cell, world.rules.interact_range)
    return near and in_sight(world.board, corpse_cell, cell)


@kernel
def offer_searches(battle: Battle, world: World, model: Model) -> None:
    for corpse in range(battle.corpse_count):
        cell = widen(battle.corpses[corpse])
        if can_search(world, model.cell, cell) and find_corpse(battle, cell) == corpse:
            offer_cell(battle, world, cell)


@kernel
def search(battle: Battle, world: World, model: Model, cell: int) -> None:
    needed = mission(battle, world.rules, CORPSES).search_on
    if successes(battle, world, model, 1, needed, Purpose.SEARCH):
        battle.corpses[find_corpse(battle, cell)] = battle.corpses[battle.corpse_count - 1]
        battle.corpse_count -= 1
        score(battle, world, model.owner, CORPSES, 1)


# Dark Ritual


@kernel
def quarter_of(board: Battlefield, cell: int) -> int:
    x, y = column_and_row(board, cell)
    return 2 * (2 * y >= board.height) + (2 * x >= board.width)


@kernel
def ends_its_unit(battle: Battle, model: Model) -> bool:
    """Whether a doomed model marks where its unit is wiped out: its bearer, if several fall."""
    for mate in battle.models:
        if in_unit_with(model, mate) and (
            not is_doomed(mate) or (mate.companion, mate.index) < (model.companion, model.index)
        ):
            return False
    return True


@kernel
def at_altar(battle: Battle, world: World, cell: int, quarter: int) -> bool:
    inches = mission(battle, world.rules, RITUAL).range
    return reaches(world.board, cell, world.board.altars[quarter], inches, False)


@kernel
def holds_altar(battle: Battle, world: World, player: int, quarter: int, without: int) -> bool:
    """Whether a model that will outlive the turn is at an Altar, leaving one model out."""
    for index in own_models(battle, player):
        model = battle.models[index]
        if (
            on_board(model)
            and model.index != without
            and not is_doomed(model)
            and at_altar(battle, world, model.cell, quarter)
        ):
            return True
    return False


@kernel
def counters_held(battle: Battle, world: World, player: int) -> int:
    counters = 0
    for quarter in range(QUARTERS):
        if battle.sacrifices[quarter] and holds_altar(battle, world, player, quarter, NONE):
            counters += battle.sacrifices[quarter]
    return counters


# Heretech Relic


@kernel
def place_relic(battle: Battle, world: World) -> None:
    """On a random corner of the centreline that is not inside a wall."""
    relic, board, numbers = battle.relic, world.board, mission(battle, world.rules, RELIC)
    call_for(world.dice, world.log, 1, numbers.relic_count, Purpose.RELIC)
    relic.gear = numbers.relics[roll(world.dice, world.log, numbers.relic_count) - 1]
    while True:
        relic.spot.x, relic.spot.y = 2 * (1 + draw(world.dice, board.width - 1)), board.height
        if battle.sides[0].edge == Edge.WEST or battle.sides[0].edge == Edge.EAST:
            relic.spot.x, relic.spot.y = relic.spot.y, relic.spot.x
        for corner in range(CORNERS):
            if cell_under(board, relic.spot, corner) != NONE:
                return


@kernel
def relic_is_loose(battle: Battle) -> bool:
    return battle.relic.gear != NO_GEAR and battle.relic.carrier == NONE


@kernel
def can_pick_up(battle: Battle, world: World, cell: int) -> bool:
    inches = world.rules.interact_range
    return relic_is_loose(battle) and reaches(world.board, cell, battle.relic.spot, inches, True)


@kernel
def can_steal(battle: Battle, world: World, attacker: Model, injured: Model) -> bool:
    if battle.relic.carrier != injured.index:
        return False
    inches = mission(battle, world.rules, RELIC).range
    return within(world.board, attacker.cell, injured.cell, inches)


@kernel
def take_relic(battle: Battle, world: World, model: Model) -> None:
    """The Relic works for its carrier, unless the carrier has the same Heretech already."""
    relic = battle.relic
    if relic.carrier != NONE:
        robbed = battle.models[relic.carrier]
        robbed.gear[RELIC_SLOT] = NO_GEAR
        equip(world.rules, robbed)
    relic.carrier = model.index
    note(world.log, Happened.TAKE_RELIC, model.index, relic.gear)
    if model.gear[HERETECH_SLOT] != relic.gear:
        model.gear[RELIC_SLOT] = relic.gear
        equip(world.rules, model)
        if world.rules.gear[relic.gear].companion != NO_GEAR and not relic.claimed:
            then(battle, Step.COMPANION, model.owner, model.index, RELIC_SLOT)
    relic.claimed = True
