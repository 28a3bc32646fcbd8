"""Stock MaskablePPO on an environment that costs nothing, which is as fast as it can train."""

from typing import Any

import numpy as np
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from coven_rl.train.bench.ours import Stepper
from coven_rl.train.settings import Settings

FEATURES, ACTIONS = 128, 616  # a small observation, and Coven's actions


class FreeEnv(VecEnv):
    """Every step shows the same, allows everything, and pays nothing."""

    def __init__(self, size: int) -> None:
        super().__init__(size, spaces.Box(0, 1, (FEATURES,)), spaces.Discrete(ACTIONS))
        self._seen = np.zeros((size, FEATURES), np.float32)
        self._masks = np.ones((size, ACTIONS), bool)

    def reset(self) -> Any:
        return self._seen

    def step_wait(self) -> Any:
        size = self.num_envs
        return self._seen, np.zeros(size, np.float32), np.zeros(size, bool), [{}] * size

    def env_method(self, *_: Any, **__: Any) -> Any:
        return self._masks  # `action_masks` is the only one that is called

    def get_attr(self, *_: Any, **__: Any) -> list[Any]:
        return [None] * self.num_envs

    def _do_nothing(self, *_: Any, **__: Any) -> Any:
        pass

    step_async = set_attr = env_is_wrapped = close = _do_nothing


def stock_ppo_steps(seed: int) -> Stepper:
    """Its default network, with the rollouts, batches and epochs of `coven train`."""
    usual = Settings()
    sizes: Any = {name: getattr(usual, name) for name in ("n_steps", "batch_size", "n_epochs")}
    model = MaskablePPO("MlpPolicy", FreeEnv(usual.n_envs), seed=seed, device="cpu", **sizes)
    while True:
        model.learn(1, reset_num_timesteps=False)
        yield usual.n_envs * usual.n_steps
