"""The Crucible's records, with the format's beside them."""

from coven_rl.envs.crucible import state
from coven_rl.envs.multiplayer.state import War, WarRules


class Rules(state.Rules):
    war: WarRules


class Battle(state.Battle):
    war: War
