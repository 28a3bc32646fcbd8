"""How models and options are offered. The deciding player's own models come first."""

from coven_rl.envs.core.agenda import offer
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.coven.state import Battle, Model


@kernel
def subject(battle: Battle) -> Model:
    """The model that the current step is about."""
    return battle.models[battle.task.subject]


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
def offer_model(battle: Battle, model: Model) -> None:
    offer(battle, len(battle.occupied) + model_row(battle, battle.player, model))


@kernel
def offer_option(battle: Battle, option: int) -> None:
    offer(battle, option_action(battle, option))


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
