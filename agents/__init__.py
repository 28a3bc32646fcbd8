"""Whatever chooses actions, and the single-learner views that play against it.

Torch is imported only when a policy, or SB3's VecEnv, is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

import gymnasium

from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Alternative, Explanation
from coven_rl.agents.loading import AgentSource, load
from coven_rl.agents.search import GuidedSearch
from coven_rl.agents.shipped import names
from coven_rl.agents.table.opening import play
from coven_rl.agents.versus import Versus
from coven_rl.envs import Game, load_game

if TYPE_CHECKING:
    from sb3_contrib import MaskablePPO

    from coven_rl.agents.network import CandidateNetwork
    from coven_rl.agents.policy import CandidatePolicy
    from coven_rl.agents.trained import TrainedAgent
    from coven_rl.agents.vec_env import GameVecEnv

__all__ = [
    "Agent",
    "Alternative",
    "CandidateNetwork",
    "CandidatePolicy",
    "Explanation",
    "GuidedSearch",
    "TrainedAgent",
    "from_network",
    "from_sb3",
    "load",
    "make_vec_env",
    "names",
    "play",
    "to_sb3",
]
_NEED_TORCH = {
    "CandidateNetwork": "network",
    "CandidatePolicy": "policy",
    "TrainedAgent": "trained",
}


def make_vec_env(game: str | Game = "coven", size: int = 256, **options: Any) -> "GameVecEnv":
    """An SB3 VecEnv with masks. Its keywords are the Gymnasium view's, `seed` and `threads`."""
    from coven_rl.agents.vec_env import GameVecEnv

    return GameVecEnv(Versus(game, size, **options))


def from_sb3(
    model: Any, game: str | Game | None = None, deterministic: bool = True
) -> "TrainedAgent":
    """An agent that plays a model's current policy. `.save(path)` makes it loadable.

    `game` defaults to that of the model's environment, or else Coven.
    """
    from coven_rl.agents.sb3 import wrap_model

    return wrap_model(model, game, deterministic)


def to_sb3(agent: AgentSource, env: Any, **settings: Any) -> "MaskablePPO":
    """A MaskablePPO that starts from a copy of an agent's policy. Keywords go to MaskablePPO."""
    from coven_rl.agents.sb3 import fine_tuning_model, game_of, starting_policy

    game = game_of(env)
    return fine_tuning_model(starting_policy(load(agent, game), game), env, settings)


def from_network(
    network: "CandidateNetwork", game: str | Game = "coven", shaping: float = 0.0
) -> "TrainedAgent":
    """An agent that plays a network as it is now and later. `shaping` is what it trained with."""
    from coven_rl.agents.sb3 import wrap_network

    return wrap_network(network, load_game(game), shaping)


def __getattr__(name: str) -> Any:
    if name not in _NEED_TORCH:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_NEED_TORCH[name]}"), name)


for _game in (
    "coven",
    "crucible",
    "coven_multiplayer",
    "crucible_multiplayer",
    "unseen_arena",
    "unseen_coop",
):
    gymnasium.register(
        f"{_game.title().replace('_', '')}-v0",
        entry_point="coven_rl.agents.gym_env:GymEnv",
        vector_entry_point="coven_rl.agents.gym_env:GymVectorEnv",
        kwargs={"game": _game},
    )
