"""What each model could do from where it stands, and what could be done to it.

These are a cell's prospects again, for every model, so that a position can be judged without cells.
"""

from coven_rl.envs.core.agenda import next_player
from coven_rl.envs.core.board import COVER_HERE, COVER_THERE, GAP, SIGHT
from coven_rl.envs.core.jit import inlined, kernel, widen
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import model_row, own_models
from coven_rl.envs.coven.features import FEW, MOST_EIGHTHS, Fight, ModelRow, eighths, finish
from coven_rl.envs.coven.forecast import hp_left, injuries_from_afar, one_move_from, path_to_relic
from coven_rl.envs.coven.missions import in_play
from coven_rl.envs.coven.models import is_doomed, leader_bonus, on_board
from coven_rl.envs.coven.state import RELIC, Battle, Model


@kernel
def observe_fights(battle: Battle, world: World, seat: int, rows: Array[ModelRow]) -> None:
    """The seat's models have the first rows, and its rival's the rest."""
    ours, theirs = own_models(battle, seat), own_models(battle, next_player(battle, seat))
    for row, index in enumerate(ours):
        model = battle.models[index]
        for their_row, other in enumerate(theirs if on_board(model) else range(0), len(ours)):
            enemy = battle.models[other]
            if on_board(enemy):
                face_off(battle, world, model, enemy, rows[row].fight, rows[their_row].fight)
    for model in battle.models:
        if on_board(model):
            observe_reach(battle, world, model, rows[model_row(battle, seat, model)])


@kernel
def observe_reach(battle: Battle, world: World, model: Model, row: ModelRow) -> None:
    corpses, reach = 0, one_move_from(world.rules, world.rules.interact_range)
    for corpse in range(battle.corpse_count):
        corpses += world.board.paths[battle.corpses[corpse]][model.cell] <= reach
    row.corpses_in_reach, row.fight.aura = min(corpses, FEW), leader_bonus(battle, world, model) > 0
    if in_play(battle, RELIC) and not row.carrying:
        row.relic_in_reach = path_to_relic(battle, world, model.cell) <= reach


@inlined
def face_off(
    battle: Battle, world: World, model: Model, enemy: Model, ours: Fight, theirs: Fight
) -> None:
    rules, link = world.rules, widen(world.board.links[model.cell][enemy.cell])
    near = world.board.paths[model.cell][enemy.cell] <= one_move_from(rules, rules.melee_range)
    if link & GAP <= rules.engagement_range:
        ours.engaged, theirs.engaged = min(ours.engaged + 1, FEW), min(theirs.engaged + 1, FEW)
    size_up(battle, world, model, enemy, near, link & (SIGHT | COVER_THERE), ours, theirs)
    size_up(battle, world, enemy, model, near, link & (SIGHT | COVER_HERE), theirs, ours)


@inlined
def size_up(
    battle: Battle,
    world: World,
    attacker: Model,
    target: Model,
    near: bool,
    view: int,
    dealt: Fight,
    suffered: Fight,
) -> None:
    """An attacker either shoots from where it stands, or moves into Melee."""
    melee, ranged = attacker.melee if near else NONE, attacker.ranged if view & SIGHT else NONE
    if melee == NONE and ranged == NONE:
        return
    blow, _ = injuries_from_afar(battle, world.rules, attacker, melee, target)
    bare, covered = injuries_from_afar(battle, world.rules, attacker, ranged, target)
    injuries, left = max(blow, bare if view == SIGHT else covered), hp_left(target)
    dealt.attack = max(widen(dealt.attack), eighths(min(injuries, left)))
    dealt.finish = max(widen(dealt.finish), finish(injuries, left))
    if attacker.ready or attacker.acting:
        suffered.threat = with_more(suffered.threat, injuries)
        suffered.charge = with_more(suffered.charge, blow)
    if not is_doomed(attacker):
        suffered.exposure = with_more(suffered.exposure, injuries)


@kernel
def with_more(total: int, injuries: float) -> int:
    return min(widen(total) + eighths(injuries), MOST_EIGHTHS)
