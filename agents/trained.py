"""A trained policy as an agent."""

import numbers
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.utils import get_device, obs_as_tensor
from torch import Tensor

from coven_rl import envs
from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Explanation, explanation
from coven_rl.agents.network.choices import Choices, gumbel
from coven_rl.agents.network.frozen import FrozenNetwork, can_freeze
from coven_rl.agents.policy import CandidatePolicy
from coven_rl.agents.tensor_files import prefixed, read_tensors, under, write_tensors
from coven_rl.agents.weights import MISFIT, WeightsHeader, blank_policy, check_size
from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source
from coven_rl.envs.core.game import Mask
from coven_rl.envs.core.layout import Bytes

WHOLE = "flat"  # the key of a flat observation's statistics
HALF_STRENGTH_TEMPERATURE = 3.0
WEAKEST = 1e-6

if hasattr(os, "register_at_fork"):  # or torch would wait for ever on threads that were left behind
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class TrainedAgent(Agent):
    """Plays its policy's likeliest legal action or, unless `deterministic`, a sampled one.

    Below full `strength`, it samples ever more loosely, down to random play at 0.
    """

    stateless = True

    def __init__(
        self,
        policy: Any,
        header: WeightsHeader,
        statistics: Mapping[str, Tensor] | None = None,
        deterministic: bool = True,
        strength: float = 1.0,
    ) -> None:
        if deterministic not in (True, False):
            raise envs.InputError(f"deterministic is true or false, not {deterministic!r}.")
        self.strength = strength
        self.policy, self.header, self.deterministic = policy, header, deterministic
        self._statistics = dict(statistics or {})
        self._layout = header.layout.layout()
        self._checked: envs.Game | None = None

    @property
    def strength(self) -> float:
        return self._strength

    @strength.setter
    def strength(self, strength: float) -> None:
        self._strength = checked_strength(strength)

    @property
    def temperature(self) -> float:
        slack = (1 - self.strength) / max(self.strength, WEAKEST)
        return (not self.deterministic) + HALF_STRENGTH_TEMPERATURE * slack

    def choose(self, position: envs.Position) -> int:
        return int(self._pick(self._choices(position))[0])

    def choose_batch(self, view: envs.Decisions) -> Ints:
        self.check(view.game)
        return self._pick(self._consult(view.observed("flat"), view.action_mask)[0])

    def _explain(self, position: envs.Position, top: int | None) -> Explanation:
        """The chances with which it samples or, if it does not, the policy's own."""
        choices = self._choices(position)
        chances = (choices.log_probs / (self.temperature or 1)).softmax(0)
        probabilities = dict(zip(choices.actions.tolist(), chances.tolist(), strict=True))
        return explanation(position, int(self._pick(choices)[0]), top, probabilities)

    def _choices(self, position: envs.Position) -> Choices:
        self.check(position.game)
        return self._consult(position.observation("flat")[None], position.action_mask()[None])[0]

    def check(self, game: envs.Game) -> None:
        """Weights need the same observations and actions; other rule data only earns a notice."""
        if game is self._checked:
            return
        self.check_env(game)
        if game.layout != self._layout:
            raise envs.InputError("this policy was trained on another board size or model limit.")
        if game.rules_digest != self.header.rules:
            warnings.warn(
                "this policy was trained under other rules or Designations.", stacklevel=1
            )
        self._checked = game

    def check_env(self, game: envs.Game) -> None:
        if game.id != self.header.env:
            raise envs.InputError(f"this policy plays {self.header.env}, not {game.id}.")

    @torch.inference_mode()
    def appraise(self, flat: Bytes, masks: Mask) -> tuple[Floats, Floats]:
        """Every action's probability, and the value of each game to whoever decides in it.

        Values leave out the shaping potential: add `header.shaping` times that for the outcome.
        """
        choices, values = self._consult(flat, masks)
        chances = choices.spread(choices.log_probs.exp(), masks.shape[1])
        return np.asarray(chances.cpu()), np.asarray(values.flatten().cpu())

    def appraiser(self) -> Callable[[Bytes, Mask], tuple[Floats, Floats]]:
        """`appraise` up to rounding, for many small calls. It may miss what is learnt meanwhile."""
        policy = self.policy
        if (
            type(policy) is not CandidatePolicy
            or self._statistics
            or not can_freeze(policy.network)
        ):
            return self.appraise
        network, form = FrozenNetwork(policy.network), self.header.observation
        return lambda flat, masks: network.appraise(self._layout.shaped(flat, form), masks)

    @torch.inference_mode()
    def _pick(self, choices: Choices) -> Ints:
        if not self.temperature:
            return np.asarray(choices.pick().cpu())
        noise = gumbel(torch.as_tensor(self.rng.random(len(choices.actions), np.float32)))
        return np.asarray(choices.pick(self.temperature * noise.to(self.policy.device)).cpu())

    @torch.inference_mode()
    def _consult(self, flat: Bytes, masks: Mask) -> tuple[Choices, Tensor]:
        shaped, device = self._layout.shaped(flat, self.header.observation), self.policy.device
        if self.policy.training:
            self.policy.set_training_mode(False)
        return self.weigh(obs_as_tensor(shaped, device), torch.as_tensor(masks, device=device))

    def weigh(self, observed: Any, legal: Tensor) -> tuple[Choices, Tensor]:
        """The choices and values, from tensors alone, so that it can be traced."""
        observation = self._normalised(observed)
        if isinstance(self.policy, CandidatePolicy):
            return self.policy.appraise(observation, legal)
        logits = self.policy.get_distribution(observation).distribution.logits
        games, actions = legal.nonzero(as_tuple=True)
        choices = Choices.from_logits(games, actions, logits[games, actions], legal.shape[0])
        return choices, self.policy.predict_values(observation)

    def _normalised(self, observation: Any, key: str = WHOLE) -> Any:
        if isinstance(observation, dict):
            return {name: self._normalised(part, name) for name, part in observation.items()}
        settings, statistics = self.header.normalisation, under(key, self._statistics)
        if not (settings and statistics):
            return observation
        mean, variance = (statistics[name].to(observation.device) for name in ("mean", "var"))
        scaled = (observation - mean) / (variance + settings.epsilon).sqrt()
        return scaled.clamp(-settings.clip, settings.clip)

    def save(self, path: Source) -> None:
        """Write one file, which `agents.load` opens."""
        tensors = prefixed("policy", self.policy.state_dict()) | prefixed("seen", self._statistics)
        write_tensors(path, tensors, self.header.model_dump(mode="json"))


def checked_strength(strength: object) -> float:
    if not isinstance(strength, numbers.Real) or not 0 <= float(strength) <= 1:
        raise envs.InputError(f"strength is a number from 0 to 1, not {strength!r}.")
    return float(strength)


def load_weights(path: Path, policy: Any = None, device: str = "cpu", **play: Any) -> TrainedAgent:
    """`policy` is a fresh instance of a user's own class, for weights that need one."""
    tensors, data = read_tensors(path)
    with located(path):
        header = WeightsHeader.read(data)
        check_size(header, sum(map(Tensor.numel, tensors.values())))
        with torch.random.fork_rng(devices=[]):  # loading an opponent must not disturb a run
            policy = policy or blank_policy(header)
        load_tensors(policy, under("policy", tensors))
        check_statistics(header, under("seen", tensors))
    return TrainedAgent(policy.to(checked_device(device)), header, under("seen", tensors), **play)


def check_statistics(header: WeightsHeader, statistics: Mapping[str, Tensor]) -> None:
    """VecNormalize's: a mean and a variance for some parts of the observation, or for the whole."""
    layout, settings = header.layout.layout(), header.normalisation
    parts = {WHOLE: layout.flat_bounds} if header.observation == "flat" else layout.bounds
    scaled = [key for key in parts if under(key, statistics)]
    shapes = {f"{key}/{name}": parts[key].shape for key in scaled for name in ("mean", "var")}
    found = {name: tensor.shape for name, tensor in statistics.items()}
    are_floats = all(tensor.dtype == torch.float32 for tensor in statistics.values())
    if found != shapes or not are_floats or bool(settings) != bool(statistics):
        raise envs.InputError("its statistics do not fit its observations.")
    check_numbers(statistics)
    variances = (statistics[f"{key}/var"] for key in scaled)
    if settings and not all((each + settings.epsilon > 0).all() for each in variances):
        raise envs.InputError("some of its variances are not above 0.")


def check_numbers(tensors: Mapping[str, Tensor]) -> None:
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise envs.InputError("some of its weights are not numbers.")


def checked_device(name: str) -> torch.device:
    """With "auto", a GPU if there is one. SB3 would silently swap a missing one for the CPU."""
    try:
        device = get_device() if name.lower() == "auto" else torch.device(name.lower())
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError):
        raise envs.InputError(f"torch has no device {name!r} here. Try auto or cpu.") from None
    return device


def load_tensors(policy: torch.nn.Module, tensors: Mapping[str, Tensor]) -> None:
    check_numbers(tensors)
    try:
        policy.load_state_dict(tensors)
    except RuntimeError:
        raise envs.InputError(MISFIT) from None
