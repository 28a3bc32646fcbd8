"""The Crucible's hooks for the format."""

from coven_rl.envs.core.agenda import offer_cell, play_by, then
from coven_rl.envs.core.board import centre_of
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible import activations, deployment, engine, formation, rounds
from coven_rl.envs.crucible.momentum import gain
from coven_rl.envs.crucible.multiplayer.state import Battle
from coven_rl.envs.crucible.objectives import unit_ct_at
from coven_rl.envs.crucible.state import Step, Unit
from coven_rl.envs.crucible.units import (
    cell_of,
    chosen_unit,
    ct_left,
    is_engaged,
    standing,
    token_of,
)
from coven_rl.envs.multiplayer import deployment as war_deployment
from coven_rl.envs.multiplayer.engine import Hooks, bind, stock_by
from coven_rl.envs.multiplayer.roll_call import report_model, report_objective, report_unit
from coven_rl.envs.multiplayer.state import CLOSED


@kernel
def start(battle: Battle, world: World, codes: deployment.Codes) -> None:
    """`codes` are The Crucible's, for five sides."""
    deployment.muster(battle, codes)
    war_deployment.start(battle)
    for model in range(len(battle.war.models)):
        report_model(battle, world.rules.war, model, NONE, NONE, 0)


@kernel
def roll_call(battle: Battle, world: World) -> None:
    war = battle.war
    battle.battle_round = war.battle_round
    for index in range(battle.objective_count):
        x, y = centre_of(world.board, battle.objectives[index])
        objective = report_objective(war, index, x, y)
        for unit in battle.units:
            objective.control[unit.owner] += unit_ct_at(world, unit, battle.objectives[index])
    for unit in battle.units:
        engaged = war.fighting and is_engaged(battle, world.board, world.rules, unit)
        report_unit(war, unit.index, unit.headcount > 0, unit.placed, unit.ready, engaged)
        unit.held_back = war.units[unit.index].barred
        report_models(battle, world, unit)


@kernel
def report_models(battle: Battle, world: World, unit: Unit) -> None:
    for model in range(unit.headcount):
        present = unit.placed and model >= unit.fallen
        cell, ct = (
            (cell_of(unit, model), ct_left(world.rules, unit, model)) if present else (NONE, 0)
        )
        report_model(battle, world.rules.war, token_of(unit, model), unit.index, cell, ct)


@kernel
def place_objectives(battle: Battle, world: World) -> None:
    picks = battle.war.picks
    for objective in range(world.rules.objectives):
        then(battle, Step.OBJECTIVE, picks.players[objective % picks.count], NONE, NONE)


@kernel
def offer_places(battle: Battle, world: World, index: int) -> None:
    for cell in range(len(battle.occupied)):
        if battle.war.ground[cell] != CLOSED and not battle.occupied[cell]:
            offer_cell(battle, world, cell)


@kernel
def place(battle: Battle, world: World, index: int, cell: int) -> None:
    """A unit that enters beyond the entry limit keeps all its models beyond it, if it can."""
    unit = battle.units[index]
    unit.ready = False
    if cell != NONE:
        distance = world.rules.war.entry_limit if battle.battle_round else world.rules.melee_range
        formation.place(battle, world, unit, cell, distance)


@kernel
def start_round(battle: Battle, world: World, winner: int) -> None:
    for unit in battle.units:
        unit.ready = unit.fallen < unit.headcount


@kernel
def start_turn(battle: Battle, world: World, player: int, command_points: int) -> None:
    """A command point is Momentum. Destroyed units are back in reserve, at full strength."""
    gain(battle, world, player, command_points)
    for unit in battle.units:
        if unit.owner == player and 0 < unit.headcount == unit.fallen:
            unit.fallen, unit.ready = 0, True


@kernel
def activate(battle: Battle, world: World, index: int) -> None:
    activations.activate(battle, world.rules, battle.units[index])


@kernel
def arrive(battle: Battle, world: World, index: int) -> None:
    """Entering has taken its first action, and counts as moving."""
    unit = battle.units[index]
    if unit.placed:
        activate(battle, world, index)
        battle.activation.actions, battle.activation.begun = battle.activation.actions - 1, True
    for model in standing(unit):
        unit.models[model].moved = True


@kernel
def fight(battle: Battle, world: World, index: int) -> None:
    then(battle, Step.FIGHT, battle.player, index, NONE)


@kernel
def end_round(battle: Battle, world: World) -> None:
    rounds.upkeep(battle, world)


@kernel
def resolve(battle: Battle, world: World, action: int) -> None:
    """Melee in a unit's own activation takes the place of its Fight."""
    engine.resolve(battle, world, action)
    acts = battle.task.step in (Step.ACTION, Step.SURGE_ACTION)
    if (
        acts
        and battle.task.subject == battle.activation.unit
        and chosen_unit(battle, action) != NONE
    ):
        battle.war.units[battle.task.subject].fought |= battle.attack.melee


HOOKS = Hooks(
    roll_call=roll_call,
    prepare=place_objectives,
    offer_places=offer_places,
    place=place,
    start_round=start_round,
    start_turn=start_turn,
    activate=activate,
    arrive=arrive,
    fight=fight,
    end_round=end_round,
)
play = play_by(bind(HOOKS, engine.STEPS._replace(resolve=resolve)))
take_stock = stock_by(HOOKS)
