"""From SB3's models and bare networks to agents, and back."""

from typing import Any

import torch
from gymnasium.spaces import Discrete
from sb3_contrib import MaskablePPO
from torch import Tensor

from coven_rl import envs
from coven_rl.agents.base import Agent
from coven_rl.agents.network import CandidateNetwork
from coven_rl.agents.policy import CandidatePolicy
from coven_rl.agents.search import GuidedSearch
from coven_rl.agents.trained import WHOLE, TrainedAgent, load_tensors
from coven_rl.agents.weights import CandidateShape, Normalisation, header_for

# SB3's own defaults would undo a trained policy in one update.
FINE_TUNING = {
    "n_steps": 16,
    "batch_size": 1024,
    "n_epochs": 1,
    "learning_rate": 5e-5,
    "gamma": 1.0,
    "gae_lambda": 0.8,
}


def wrap_model(model: Any, game: str | envs.Game | None, deterministic: bool) -> TrainedAgent:
    policy = getattr(model, "policy", model)
    if not hasattr(policy, "get_distribution"):
        raise envs.InputError(f"from_sb3 takes a PPO, MaskablePPO or A2C model, not {model!r}.")
    env = getattr(model, "env", None)
    normalisation, statistics = normalisation_of(model)
    header = header_for(policy, envs.load_game(game or game_of(env)), normalisation)
    if env and env.has_attr("shaping"):
        header = header.model_copy(update={"shaping": env.get_attr("shaping", 0)[0]})
    return TrainedAgent(policy, header, statistics, deterministic)


def normalisation_of(model: Any) -> tuple[Normalisation | None, dict[str, Tensor]]:
    """A policy trained behind VecNormalize must go on seeing scaled observations."""
    wrapper = model.get_vec_normalize_env() if hasattr(model, "get_vec_normalize_env") else None
    if wrapper is None or not wrapper.norm_obs:
        return None, {}
    running = wrapper.obs_rms if isinstance(wrapper.obs_rms, dict) else {WHOLE: wrapper.obs_rms}
    statistics = {
        f"{key}/{name}": torch.tensor(getattr(each, name), dtype=torch.float32)
        for key, each in running.items()
        for name in ("mean", "var")
    }
    return Normalisation(clip=wrapper.clip_obs, epsilon=wrapper.epsilon), statistics


def wrap_network(network: CandidateNetwork, game: envs.Game, shaping: float) -> TrainedAgent:
    layout = game.layout
    spaces = layout.space("structured"), Discrete(layout.actions)
    with torch.random.fork_rng(devices=[]):
        policy = CandidatePolicy(*spaces, lambda _: 0.0, network.width, network.row_width)
    load_tensors(policy.network, network.state_dict())  # which checks that it fits the game
    policy.network = network
    header = header_for(policy, game).model_copy(update={"shaping": float(shaping)})
    return TrainedAgent(policy, header)


def trainable(agent: Agent) -> TrainedAgent | None:
    """The policy in an agent, if training can go on from it."""
    inner = agent.policy if isinstance(agent, GuidedSearch) else agent
    if isinstance(inner, TrainedAgent) and not inner.header.normalisation:
        return inner if isinstance(inner.header.policy, CandidateShape) else None
    return None


def starting_policy(agent: Agent, game: envs.Game) -> TrainedAgent:
    if not (start := trainable(agent)):
        raise envs.InputError(
            "training can start from a CandidatePolicy, such as champion, and not from this "
            f"{type(agent).__name__}."
        )
    start.check(game)
    return start


def fine_tuning_model(start: TrainedAgent, env: Any, settings: dict[str, Any]) -> MaskablePPO:
    sizes = {"width": start.policy.width, "row_width": start.policy.row_width}
    settings = FINE_TUNING | settings | {"policy_kwargs": settings.get("policy_kwargs", {}) | sizes}
    model = MaskablePPO(CandidatePolicy, env, **settings)
    model.policy.load_state_dict(start.policy.state_dict())
    return model


def game_of(env: Any) -> envs.Game:
    """Behind any wrappers, of a VecEnv or a Gymnasium environment. Failing that, Coven."""
    if hasattr(env, "has_attr") and env.has_attr("game"):
        return envs.load_game(env.get_attr("game", 0)[0])
    return envs.load_game(getattr(getattr(env, "unwrapped", None), "game", "coven"))
