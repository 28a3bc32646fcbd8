"""Units: who is in them, where they stand, and how they are offered as actions."""

from coven_rl.envs.core.agenda import offer
from coven_rl.envs.core.jit import inlined, kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.crucible.ground import apart, is_within
from coven_rl.envs.crucible.sheet import MOST_MODELS
from coven_rl.envs.crucible.state import Battle, Ground, Profile, Rules, Unit

FAR_APART = 1_000_000


@kernel
def standing(unit: Unit) -> range:
    """Its models that are on the board."""
    return range(unit.fallen, unit.headcount if unit.placed else 0)


@kernel
def survivors(unit: Unit) -> range:
    """Those, or the ones that are waiting to be placed."""
    return range(unit.fallen, unit.headcount)


@kernel
def cell_of(unit: Unit, model: int) -> int:
    return widen(unit.models[model].cell)


@kernel
def leader(unit: Unit) -> int:
    return unit.headcount - 1


@kernel
def token_of(unit: Unit, model: int) -> int:
    """A number for each model of the battle."""
    return unit.index * MOST_MODELS + model


@kernel
def profile_of(rules: Rules, unit: Unit, model: int) -> Profile:
    return rules.profiles[unit.models[model].profile]


@kernel
def ct_left(rules: Rules, unit: Unit, model: int) -> int:
    return profile_of(rules, unit, model).ct - (unit.damage if model == unit.fallen else 0)


@kernel
def is_enemy(player: int, unit: Unit) -> bool:
    return unit.placed and unit.owner != player


@inlined
def nearest(ground: Ground, cell: int, unit: Unit) -> int:
    """How far `apart` a cell is from the nearest model of a unit."""
    least = FAR_APART
    for model in standing(unit):
        least = min(least, apart(ground, cell, cell_of(unit, model)))
    return least


@kernel
def enemy_within(battle: Battle, ground: Ground, player: int, cell: int, inches: int) -> bool:
    for unit in battle.units:
        if is_enemy(player, unit) and is_within(nearest(ground, cell, unit), inches):
            return True
    return False


@kernel
def is_engaged(battle: Battle, ground: Ground, rules: Rules, unit: Unit) -> bool:
    for model in standing(unit):
        if enemy_within(battle, ground, unit.owner, cell_of(unit, model), rules.melee_range):
            return True
    return False


@kernel
def first_unit(battle: Battle, player: int) -> int:
    return player * (len(battle.units) // len(battle.sides))


@kernel
def commander(battle: Battle, player: int) -> Unit:
    return battle.units[first_unit(battle, player)]


@kernel
def near_commander(battle: Battle, ground: Ground, player: int, cell: int, inches: int) -> bool:
    return is_within(nearest(ground, cell, commander(battle, player)), inches)


@kernel
def has_ready_unit(battle: Battle, player: int) -> bool:
    for unit in battle.units:
        if unit.ready and unit.owner == player:
            return True
    return False


@kernel
def subject(battle: Battle) -> Unit:
    """The unit that the current step is about."""
    return battle.units[battle.task.subject]


@kernel
def unit_row(battle: Battle, seat: int, unit: Unit) -> int:
    """A player's own units come first."""
    return (unit.index - first_unit(battle, seat)) % len(battle.units)


@kernel
def first_option(battle: Battle) -> int:
    return len(battle.occupied) + len(battle.units)


@kernel
def offer_unit(battle: Battle, unit: Unit) -> None:
    offer(battle, len(battle.occupied) + unit_row(battle, battle.player, unit))


@kernel
def offer_ready_units(battle: Battle) -> None:
    for unit in battle.units:
        if unit.ready and unit.owner == battle.player:
            offer_unit(battle, unit)


@kernel
def offer_option(battle: Battle, option: int) -> None:
    offer(battle, first_option(battle) + option)


@kernel
def chosen_unit(battle: Battle, action: int) -> int:
    """The index of the unit that an action names, or NONE."""
    row = action - len(battle.occupied)
    if not 0 <= row < len(battle.units):
        return NONE
    return (row + first_unit(battle, battle.player)) % len(battle.units)


@kernel
def chosen_option(battle: Battle, action: int) -> int:
    """The option that an action names, or NONE."""
    return max(action - first_option(battle), NONE)
