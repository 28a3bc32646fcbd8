"""How rules schedule what comes next, and offer choices.

Actions are relative to the deciding player: cells as seen from their own edge, and their own
models before the others'.
"""

from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.state import Battle, Model, Step


@kernel
def then(battle: Battle, step: Step, player: int, model: int, value: int) -> None:
    """Schedule a step. Those that one rule schedules run in order, before any older ones."""
    task = battle.agenda[battle.agenda_count]
    task.step, task.player, task.model, task.value = step, player, model, value
    battle.agenda_count += 1


@kernel
def commit(battle: Battle, older: int) -> None:
    """Turn over the newly scheduled tasks, so that the first of them is on top of the stack."""
    for offset in range((battle.agenda_count - older) // 2):
        low, high = battle.agenda[older + offset], battle.agenda[battle.agenda_count - 1 - offset]
        low.step, high.step = high.step, low.step
        low.player, high.player = high.player, low.player
        low.model, high.model = high.model, low.model
        low.value, high.value = high.value, low.value


@kernel
def subject(battle: Battle) -> Model:
    """The model that the current step is about."""
    return battle.models[battle.task.model]


@kernel
def next_player(battle: Battle, player: int) -> int:
    return (player + 1) % len(battle.sides)


@kernel
def first_model(battle: Battle, player: int) -> int:
    return player * (len(battle.models) // len(battle.sides))


@kernel
def own_models(battle: Battle, player: int) -> range:
    """The indexes of a side's models, living or not."""
    return range(first_model(battle, player), first_model(battle, player + 1))


@kernel
def model_row(battle: Battle, seat: int, model: Model) -> int:
    return (model.index - first_model(battle, seat)) % len(battle.models)


@kernel
def option_action(battle: Battle, option: int) -> int:
    return len(battle.occupied) + len(battle.models) + option


@kernel
def offer(battle: Battle, action: int) -> None:
    battle.legal[battle.legal_count] = action
    battle.legal_count += 1


@kernel
def offer_cell(battle: Battle, world: World, cell: int) -> None:
    offer(battle, widen(world.board.to_view[battle.sides[battle.player].edge][cell]))


@kernel
def offer_model(battle: Battle, model: Model) -> None:
    offer(battle, len(battle.occupied) + model_row(battle, battle.player, model))


@kernel
def offer_option(battle: Battle, option: int) -> None:
    offer(battle, option_action(battle, option))


@kernel
def chosen_cell(battle: Battle, world: World, action: int) -> int:
    """The cell that an action names, or NONE."""
    if action >= len(battle.occupied):
        return NONE
    return widen(world.board.from_view[battle.sides[battle.player].edge][action])


@kernel
def chosen_model(battle: Battle, action: int) -> int:
    """The index of the model that an action names, or NONE."""
    row = action - len(battle.occupied)
    if not 0 <= row < len(battle.models):
        return NONE
    return (row + first_model(battle, battle.player)) % len(battle.models)


@kernel
def chosen_option(battle: Battle, action: int) -> int:
    """The option that an action names, or NONE."""
    return max(action - option_action(battle, 0), NONE)
