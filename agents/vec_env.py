"""Any game as a native Stable-Baselines3 VecEnv, with masks."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import (
    VecEnv,
    VecEnvIndices,
    VecEnvObs,
    VecEnvStepReturn,
)

from coven_rl import envs
from coven_rl.agents.gym_env import VersusView
from coven_rl.agents.versus import Episode, Versus


class GameVecEnv(VersusView, VecEnv):
    """All its games are one object, so attributes and methods are shared by every index."""

    def __init__(self, versus: Versus) -> None:
        if versus.batch.buffers:
            raise envs.InputError("copy=False would spoil SB3's rollouts, which keep observations.")
        self.versus = versus
        self.render_mode = self.versus.batch.options.render_mode
        super().__init__(versus.size, versus.observation_space, versus.action_space)
        self._born = time.monotonic()

    def reset(self) -> VecEnvObs:
        self._restart(self._seeds[0], self._options[0])
        self._reset_seeds()
        self._reset_options()
        observation: VecEnvObs = self.view.observation
        return observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        self._view, rewards, episodes = self.versus.step(self._actions)
        dones = np.zeros(self.num_envs, bool)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row, episode in episodes.items():
            dones[row], infos[row] = True, self._last_info(episode)
        return self.view.observation, rewards, dones, infos

    def _last_info(self, episode: Episode) -> dict[str, Any]:
        age = time.monotonic() - self._born
        return episode.info() | {
            "terminal_observation": episode.observation(),
            "TimeLimit.truncated": episode.game.truncated,
            "episode": {"r": episode.total_reward, "l": episode.length, "t": age},
        }

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        rows = self._get_indices(indices)
        if method_name == "render":
            return [self.versus.batch.render(row) for row in rows]
        result = getattr(self, method_name)(*args, **kwargs)
        return [result[row] if method_name == "action_masks" else result for row in rows]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        """It reports episodes as a Monitor does, so SB3 is told that it has one."""
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self.env_method("render")

    def close(self) -> None:
        self.versus.batch.close()
