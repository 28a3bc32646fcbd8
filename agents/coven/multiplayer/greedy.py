"""The action with the best immediate expected gain, counted in VP."""

import numpy as np
from numpy.typing import NDArray

from coven_rl.agents.coven.greedy import (
    BETTER_THAN_PASSING,
    INCH_FROM_AN_ENEMY,
    INCH_FROM_AN_OBJECTIVE,
    INJURY_RISKED,
    option_gain,
)
from coven_rl.agents.script import Script
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.loops import Records, script_loop
from coven_rl.envs.core.records import NONE, blank, dtype_of
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, chosen_option, subject
from coven_rl.envs.coven.features import EIGHTHS, HORIZON
from coven_rl.envs.coven.forecast import attack_on_offer
from coven_rl.envs.coven.multiplayer.game import CovenMultiplayer
from coven_rl.envs.coven.multiplayer.observe import best_attack
from coven_rl.envs.coven.multiplayer.prospects import Prospects, chart, chart_reach, would_be_barred
from coven_rl.envs.coven.multiplayer.state import Battle
from coven_rl.envs.coven.observe_cells import offers_cells
from coven_rl.envs.coven.state import Model, Step
from coven_rl.envs.multiplayer import choices
from coven_rl.envs.multiplayer.scoring import likely_wound_vp
from coven_rl.envs.multiplayer.state import FIRST_PLAYER, RESERVE
from coven_rl.envs.multiplayer.state import Step as WarStep


@kernel
def appraise(
    battle: Battle, world: World, prospects: Prospects, gains: NDArray[np.float64]
) -> None:
    if offers_cells(battle):
        chart_reach(world, prospects)
        chart(battle, world, subject(battle), prospects)
    for choice in range(battle.legal_count):
        action = widen(battle.legal[choice])
        model, option = chosen_model(battle, action), choices.chosen_option(world.rules.war, action)
        if action < len(battle.occupied):
            gains[choice] = cell_gain(battle, world, prospects, action)
        elif model != NONE:
            gains[choice] = model_gain(battle, world, battle.models[model])
        elif option == NONE:
            gains[choice] = option_gain(battle, world, chosen_option(battle, action))
        else:  # it never waits, in reserve or for another player
            gains[choice] = -HORIZON if option == RESERVE else option == FIRST_PLAYER


@kernel
def cell_gain(battle: Battle, world: World, prospects: Prospects, cell: int) -> float:
    """What standing there brings a model; so the opposite, when it is an enemy being moved."""
    model = subject(battle)
    attack = 0 if would_be_barred(battle, model, cell) else widen(prospects.attack[cell])
    injuries = (attack - INJURY_RISKED * prospects.threat[cell]) / EIGHTHS
    gain: float = injuries / world.rules.war.wounds_per_vp
    gain += prospects.stakes[prospects.objective[cell]].vp
    gain -= INCH_FROM_AN_OBJECTIVE * prospects.to_wanted[cell]
    gain -= INCH_FROM_AN_ENEMY * prospects.to_enemy[cell]
    return gain if model.owner == battle.player else -gain


@kernel
def model_gain(battle: Battle, world: World, chosen: Model) -> float:
    rules = world.rules.war
    if battle.task.step == WarStep.ACTIVATE:
        injuries, target = best_attack(battle, world, chosen)
    else:
        injuries, target = attack_on_offer(battle, world, chosen)
    vp = likely_wound_vp(battle.war, rules, battle.player, target, injuries, rules.most_wound_vp)
    gain = vp + BETTER_THAN_PASSING
    return -gain if battle.task.step == Step.SMITE and chosen.owner == battle.player else gain


class Greedy(Script):
    game_type = CovenMultiplayer
    loop = staticmethod(script_loop(appraise))

    def settings(self, game: CovenMultiplayer) -> Records:
        return blank(1, dtype_of(Prospects, cells=game.layout.cells.count))
