"""How units, players and the format's options are offered. A player's own come first."""

from coven_rl.envs.core.agenda import offer
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.multiplayer.state import FIRST_PLAYER, SEATS, Battle, WarRules


@kernel
def first_unit(battle: Battle) -> int:
    return battle.player * (len(battle.war.units) // SEATS)


@kernel
def offer_unit(battle: Battle, unit: int) -> None:
    offer(battle, len(battle.occupied) + (unit - first_unit(battle)) % len(battle.war.units))


@kernel
def chosen_unit(battle: Battle, action: int) -> int:
    """The unit that an action names, or NONE."""
    row, units = action - len(battle.occupied), len(battle.war.units)
    return (row + first_unit(battle)) % units if 0 <= row < units else NONE


@kernel
def offer_option(battle: Battle, rules: WarRules, option: int) -> None:
    offer(battle, rules.first_option + option)


@kernel
def chosen_option(rules: WarRules, action: int) -> int:
    """The format's option that an action names, or NONE."""
    return max(action - rules.first_option, NONE)


@kernel
def offer_players(battle: Battle, rules: WarRules, players: int) -> None:
    """`players` has a bit for each."""
    for later in range(SEATS):
        if players >> (battle.player + later) % SEATS & 1:
            offer_option(battle, rules, FIRST_PLAYER + later)


@kernel
def chosen_player(battle: Battle, rules: WarRules, action: int) -> int:
    """For an action that names one."""
    return (battle.player + chosen_option(rules, action) - FIRST_PLAYER) % SEATS
