"""What the format makes of a model: on the board or in reserve, at an objective, barred."""

from coven_rl.envs.core.board import reaches
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import first_model, own_models
from coven_rl.envs.coven.models import in_unit_with, is_doomed, on_board
from coven_rl.envs.coven.multiplayer.state import Battle
from coven_rl.envs.coven.state import Model


@kernel
def is_fielded(model: Model) -> bool:
    """On the board or in reserve."""
    return model.alive and (on_board(model) or not is_doomed(model))


@kernel
def is_listed(battle: Battle, model: Model) -> bool:
    """Not summoned."""
    return model.index - first_model(battle, model.owner) < battle.listed[model.owner]


@kernel
def is_at(world: World, cell: int, objective: int) -> bool:
    rules = world.rules
    return reaches(world.board, cell, rules.objectives[objective], rules.objective_range, False)


@kernel
def is_barred(battle: Battle, model: Model) -> bool:
    """One model within the entry limit bars its whole unit."""
    for index in own_models(battle, model.owner):
        if battle.war.units[index].barred and in_unit_with(model, battle.models[index]):
            return True
    return False


@kernel
def has_a_survivor(battle: Battle, model: Model) -> bool:
    for index in own_models(battle, model.owner):
        if on_board(battle.models[index]) and in_unit_with(model, battle.models[index]):
            return True
    return False
