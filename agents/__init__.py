"""Whatever chooses actions, and the single-learner views that play against it.

Torch is imported only when a policy, or SB3's VecEnv, is first used.
"""

from typing import TYPE_CHECKING, Any

import gymnasium

from coven_rl.agents.base import Agent
from coven_rl.agents.loading import load, names
from coven_rl.agents.versus import Versus
from coven_rl.envs import Game

if TYPE_CHECKING:
    from coven_rl.agents.policy import CandidatePolicy
    from coven_rl.agents.trained import TrainedAgent
    from coven_rl.agents.vec_env import GameVecEnv

__all__ = ["Agent", "CandidatePolicy", "from_sb3", "load", "make_vec_env", "names"]


def make_vec_env(game: str | Game = "coven", size: int = 256, **options: Any) -> "GameVecEnv":
    """An SB3 VecEnv with masks. It takes `opponent`, `seat`, `seed`, `threads` and game options."""
    from coven_rl.agents.vec_env import GameVecEnv

    return GameVecEnv(Versus(game, size, **options))


def from_sb3(
    model: Any, game: str | Game | None = None, deterministic: bool = True
) -> "TrainedAgent":
    """An agent that plays a model's current policy. `.save(path)` makes it loadable.

    `game` defaults to that of the model's environment, or else Coven.
    """
    from coven_rl.agents.trained import wrap_model

    return wrap_model(model, game, deterministic)


def __getattr__(name: str) -> Any:
    if name != "CandidatePolicy":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from coven_rl.agents.policy import CandidatePolicy

    return CandidatePolicy


gymnasium.register(
    "Coven-v0",
    entry_point="coven_rl.agents.gym_env:GymEnv",
    vector_entry_point="coven_rl.agents.gym_env:GymVectorEnv",
    kwargs={"game": "coven"},
)
