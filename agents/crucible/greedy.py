"""The action with the best immediate expected gain, counted in CT."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from coven_rl.agents.script import Script
from coven_rl.envs.core.compiled import CompiledGame
from coven_rl.envs.core.jit import kernel, unmasked, widen
from coven_rl.envs.core.loops import Records, script_loop
from coven_rl.envs.core.records import NONE, blank
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.forecast import best_damage_now, damage_now, option_gain
from coven_rl.envs.crucible.game import Crucible
from coven_rl.envs.crucible.objectives import rest_ct_at, rival_ct_at
from coven_rl.envs.crucible.prospects import NOWHERE, Prospects, chart
from coven_rl.envs.crucible.state import FIRST_ABILITY, FIRST_REROLL, GO_FIRST, OPTIONS, Battle
from coven_rl.envs.crucible.units import chosen_option, chosen_unit, subject

# When nothing is to be gained at once, these draw a unit towards where something will be.
WORTH_OF_MOVING = 0.5
INCH_FROM_AN_OBJECTIVE = 0.005
INCH_FROM_AN_ENEMY = 0.001
ATTACK_TO_COME = 0.01
BETTER_THAN_PASSING = 0.6  # than moving, too


@kernel
def appraise(
    battle: Battle, world: World, prospects: Prospects, gains: NDArray[np.float64]
) -> None:
    for unit in battle.units:
        prospects.worth[unit.index] = 1.0
    chart(battle, world, prospects)
    appraise_cells(battle, world, prospects, gains)
    for choice in range(prospects.count, battle.legal_count):
        action = widen(battle.legal[choice])
        index, option = chosen_unit(battle, action), chosen_option(battle, action)
        if index != NONE and battle.units[index].owner != battle.player:
            gains[choice] = 1 + damage_now(battle, world, subject(battle), battle.units[index])
        elif index != NONE:
            gains[choice] = best_damage_now(battle, world, battle.units[index])
        elif option == GO_FIRST or FIRST_ABILITY <= option < FIRST_REROLL:
            gains[choice] = BETTER_THAN_PASSING
        elif option < OPTIONS:
            gains[choice] = option_gain(battle, world, option)


@kernel
def appraise_cells(
    battle: Battle, world: World, prospects: Prospects, gains: NDArray[np.float64]
) -> None:
    """Towards the nearest objective that the rest of the army does not hold."""
    if battle.task.subject == NONE:
        return
    for at in range(prospects.count):
        gains[at] = NOWHERE
    for objective in range(battle.objective_count):
        rest = rest_ct_at(battle, world, subject(battle), objective)
        if rest <= rival_ct_at(battle, world, battle.player, objective):
            for at in range(prospects.count):
                gains[at] = unmasked(min(gains[at], prospects.to_objective[objective][at]))
    for at in range(prospects.count):
        away = max(gains[at], world.rules.control_range / 2) * (gains[at] < NOWHERE)
        gains[at] = WORTH_OF_MOVING - INCH_FROM_AN_OBJECTIVE * away
        gains[at] -= INCH_FROM_AN_ENEMY * prospects.to_enemy[at]
        if battle.activation.actions > 1:
            gains[at] += ATTACK_TO_COME * max(prospects.shot[at], prospects.blow[at])


class Greedy(Script):
    game_type: ClassVar[type[CompiledGame]] = Crucible
    loop = staticmethod(script_loop(appraise))

    def settings(self, game: Any) -> Records:
        return blank(1, game.prospects_dtype)
