"""Which part of the tactician values each decision."""

import math
from typing import Any, ClassVar

from coven_rl.agents.crucible.tactician.actions import (
    Values,
    attack_worth,
    best_attack,
    value_actions,
    value_cells,
)
from coven_rl.agents.crucible.tactician.ground import rounds_left
from coven_rl.agents.crucible.tactician.spending import profit
from coven_rl.agents.crucible.tactician.weights import Mind, mind_for, shipped_weights
from coven_rl.agents.script import Script
from coven_rl.envs.core.board import column_and_row
from coven_rl.envs.core.compiled import CompiledGame
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.loops import Records, script_loop
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.forecast import points_a_ct
from coven_rl.envs.crucible.game import Crucible
from coven_rl.envs.crucible.prospects import list_cells
from coven_rl.envs.crucible.state import GO_FIRST, OPTIONS, PASS, TAKE_SOUTH, Battle, Step, Unit
from coven_rl.envs.crucible.units import chosen_option, chosen_unit, subject

INCH_OFF_CENTRE = 0.1  # along the long edge, against an inch towards an edge


@kernel
def appraise(battle: Battle, world: World, mind: Mind, values: Values) -> None:
    weights, left = mind.weights, rounds_left(battle, world) / world.rules.rounds
    for unit in battle.units:
        worth = points_a_ct(world.rules, unit) * (weights.kills_late + left)
        striking_first = unit.ready and unit.owner != battle.player
        mind.prospects.worth[unit.index] = worth * (1 + weights.ready_target * striking_first)
    decide(battle, world, mind, values)


@kernel
def decide(battle: Battle, world: World, mind: Mind, values: Values) -> None:
    """Once the worth of each unit's CT is set."""
    step, best = battle.task.step, 0.0
    if step == Step.OBJECTIVE:
        value_sites(battle, world, mind, values)
    elif step == Step.PLACE:
        value_cells(battle, world, mind, values, 1)
    elif step in (Step.ACTION, Step.SURGE_ACTION):
        best = value_actions(battle, world, mind, values)
    for choice in range(battle.legal_count):
        action = widen(battle.legal[choice])
        index, option = chosen_unit(battle, action), chosen_option(battle, action)
        if index != NONE and battle.units[index].owner == battle.player:
            values[choice] = unit_value(battle, world, mind, battle.units[index])
        elif step == Step.FIGHT:
            values[choice] = attack_worth(battle, world, subject(battle), battle.units[index], mind)
        elif step == Step.EDGE:
            values[choice] = lean(battle, world) * (1 if option == TAKE_SOUTH else -1)
        elif step == Step.FIRST and option == GO_FIRST:
            values[choice] = attacks_in_hand(battle, world, mind) - mind.weights.first_strike
        elif PASS < option < OPTIONS and step != Step.FIRST:
            values[choice] = best + profit(battle, world, mind, option)


@kernel
def unit_value(battle: Battle, world: World, mind: Mind, unit: Unit) -> float:
    """Units with a target act at once. Of the rest, the cheap ones commit themselves first."""
    if battle.task.step == Step.HEAL:
        return mind.prospects.worth[unit.index]
    attack = best_attack(battle, world, unit, mind) if unit.placed else 0.0
    waiting = 0.0 if battle.task.step == Step.SURGE else mind.weights.patience * unit.points
    return mind.weights.urgency * attack - waiting


@kernel
def attacks_in_hand(battle: Battle, world: World, mind: Mind) -> float:
    """The best that anybody could make at once."""
    best = 0.0
    for unit in battle.units:
        best = max(best, best_attack(battle, world, unit, mind) if unit.placed else 0.0)
    return best


@kernel
def lean(battle: Battle, world: World) -> float:
    """How far south of the centre line the objectives are, in all."""
    total = 0.0
    for objective in range(battle.objective_count):
        total += column_and_row(world.board, battle.objectives[objective])[1]
    return total - battle.objective_count * float(world.board.height - 1) / 2


@kernel
def value_sites(battle: Battle, world: World, mind: Mind, values: Values) -> None:
    """Whoever will choose an edge makes the board lopsided, and anyone else evens it."""
    ground, prospects, chooses = world.board, mind.prospects, False
    for task in range(battle.agenda_count):
        waiting = battle.agenda[task]
        chooses |= waiting.step == Step.EDGE and waiting.player == battle.player
    list_cells(battle, world, prospects)
    so_far, farthest = lean(battle, world), ground.height / 2 - world.rules.deployment_depth
    for at in range(prospects.count):
        across, down = prospects.x[at] - (ground.width - 1) / 2, prospects.y[at] + 0.5
        down -= ground.height / 2
        tilt = math.fabs(so_far + max(min(down, farthest), -farthest))
        values[at] = (tilt if chooses else -tilt) - INCH_OFF_CENTRE * math.hypot(across, down)


class Tactician(Script):
    game_type: ClassVar[type[CompiledGame]] = Crucible
    loop = staticmethod(script_loop(appraise))

    def settings(self, game: Any) -> Records:
        return mind_for(game, shipped_weights()[game.name])
