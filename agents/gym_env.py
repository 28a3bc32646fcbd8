"""Any game as a Gymnasium environment, or a vector of them, against any agent."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from coven_rl import envs
from coven_rl.agents.versus import Opponents, Versus
from coven_rl.envs.core.layout import Observation
from coven_rl.envs.core.options import RENDER_FPS, RENDER_MODES

Info = dict[str, Any]


class VersusView:
    """What the three single-learner views share."""

    versus: Versus
    _view: envs.Decisions | None = None

    @property
    def game(self) -> envs.Game:
        return self.versus.game

    @property
    def shaping(self) -> float:
        return float(self.versus.batch.options.shaping)

    @property
    def view(self) -> envs.Decisions:
        if self._view is None:
            raise envs.InputError("call reset() before using the environment.")
        return self._view

    def _restart(self, seed: int | None, options: dict[str, Any] | None) -> None:
        if seed is not None:
            self.versus.seed(seed)
        self._view = self.versus.reset(options)

    def action_masks(self) -> NDArray[np.bool_]:
        return self.view.action_mask.astype(bool)

    def set_opponent(self, opponent: Opponents) -> None:
        """An agent, or a list of them from which each game draws one."""
        self.versus.set_opponent(opponent)

    def set_scenario(self, **options: Any) -> None:
        """Change the game's `scenario_options` for every later game."""
        self.versus.set_scenario(**options)


class GymEnv(VersusView, gymnasium.Env[Any, Any]):
    metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}

    def __init__(self, game: str | envs.Game = "coven", **options: Any) -> None:
        self.versus = Versus(game, 1, restarts=False, **options)
        self.observation_space = self.versus.observation_space
        self.action_space = self.versus.action_space
        self.render_mode = self.versus.batch.options.render_mode
        self._over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        self._restart(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._over = False
        return self._look()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if self._over:
            raise envs.IllegalAction(f"action {action} cannot be played: the game is over.")
        self._view, rewards, episodes = self.versus.step([self.versus.batch.index_of(action)])
        observation, info = self._look()
        if not episodes:
            return observation, float(rewards[0]), False, False, info
        episode, self._over = episodes[0], True
        truncated = episode.game.truncated
        info = episode.info() | {"action_mask": np.zeros_like(info["action_mask"])}
        return episode.observation(), float(rewards[0]), not truncated, truncated, info

    def _look(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        form = self.versus.batch.options.observation
        observation = self.game.layout.shaped(self.view.observed("flat")[0], form)
        return observation, {
            "action_mask": self.view.action_mask[0],
            "seat": int(self.view.player[0]),
        }

    def action_masks(self) -> NDArray[np.bool_]:
        return np.asarray(super().action_masks()[0])

    def position(self) -> envs.Position:
        """The learner's pending decision, for an `Agent` to act on."""
        return self.view.position(0)

    def describe(self, action: int) -> str:
        return self.position().describe(action)

    def render(self) -> Any:
        return self.versus.batch.render()

    def close(self) -> None:
        self.versus.batch.close()


class GymVectorEnv(VersusView, VectorEnv[Any, Any, Any]):
    """A finished game restarts in the same step, leaving `final_obs` and `final_info`."""

    metadata = GymEnv.metadata | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(self, game: str | envs.Game = "coven", num_envs: int = 1, **options: Any) -> None:
        self.versus, self.num_envs = Versus(game, num_envs, **options), num_envs
        self.single_observation_space = self.versus.observation_space
        self.single_action_space = self.versus.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = self.versus.batch.options.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        self._restart(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return self.view.observation, self._info()

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, Info]:
        self._view, rewards, episodes = self.versus.step(actions)
        terminated, truncated = np.zeros((2, self.num_envs), bool)
        info = self._info()
        for row, episode in episodes.items():
            terminated[row], truncated[row] = not episode.game.truncated, episode.game.truncated
            final = {"final_obs": episode.observation(), "final_info": episode.info()}
            info = self._add_info(info, final, row)
        return self.view.observation, rewards, terminated, truncated, info

    def _info(self) -> Info:
        info = {"action_mask": self.view.action_mask, "seat": self.view.player}
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}

    def render(self) -> tuple[Any, ...]:
        return tuple(self.versus.batch.render(row) for row in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self.versus.batch.close()
