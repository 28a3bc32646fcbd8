"""Any game as a PettingZoo AEC environment."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from coven_rl.envs.core.errors import IllegalAction, InputError
from coven_rl.envs.core.game import Game, State
from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.core.names import unknown
from coven_rl.envs.core.options import RENDER_FPS, RENDER_MODES, Options, for_one_game
from coven_rl.envs.core.position import Position
from coven_rl.envs.core.scene import Event, Place, Scene
from coven_rl.envs.core.seeds import Deal, Dealer, checked_seed
from coven_rl.envs.render import Renderer
from coven_rl.envs.replays import Replay
from coven_rl.envs.replays.journal import Journal, Refusal, Supply


class GameEnv(AECEnv[str, Any, Any]):
    """It has no wrappers, which would cost more than the game, and checks its own input."""

    def __init__(self, game: Game, options: Options) -> None:
        self.game, self._options = game, options
        self.metadata = {
            "name": game.id,
            "render_modes": list(RENDER_MODES),
            "render_fps": RENDER_FPS,
            "is_parallelizable": False,
        }
        self.render_mode = options.render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        layout = game.layout
        self.action_spaces = {agent: spaces.Discrete(layout.actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=layout.space(options.observation),
                action_mask=spaces.Box(0, 1, (layout.actions,), np.int8),
            )
            for agent in self._seats
        }
        self.state_space = spaces.Box(0, np.tile(layout.flat_bounds, game.players), dtype=np.uint8)
        self.agents = []
        self._renderer = Renderer(options.render_mode)
        self._dealer = Dealer(None)
        self._current: State | None = None
        self._forfeited = ""

    @property
    def _state(self) -> State:
        if self._current is None:
            raise InputError("call reset() before using the environment.")
        return self._current

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """`options` change this game's scenario only; `dice` supplies its first dice."""
        options = options or {}
        game = for_one_game(self.game, options)
        dealer = self._dealer if seed is None else Dealer(seed)
        self._begin(Journal(game, dealer.deal(), listed(options.get("dice"))))
        self._dealer = dealer

    def set_scenario(self, **options: Any) -> None:
        """Change the game's `scenario_options` for every later game."""
        self.game = self.game.with_scenario(**options)

    def _begin(self, journal: Journal) -> None:
        state = journal.begin()
        self._current, self._journal, self._forfeited = state, journal, ""
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, state.done and not state.truncated)
        self.truncations = dict.fromkeys(self.agents, state.truncated)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[state.player]
        self._skip_agent_selection: Any = None
        self._potential = self._opening_potential() if self._options.shaping else None
        self._show()

    def _opening_potential(self) -> Sequence[float]:
        """A lead that automatic set-up gives is paid with the first step."""
        is_restored = self._journal.snapshot is not None
        return self._state.potential() if is_restored else [0.0] * self.game.players

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self._seats:
            raise unknown("agent", agent, self._seats)
        observation, mask = self._state.look(self._seats[agent], self._options.observation)
        if self.terminations.get(agent, True):  # after a forfeit, the game itself is not done
            mask[:] = 0
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        state = self._state
        if not self.agents:
            raise IllegalAction(
                f"action {action} cannot be played: the game is over. Call reset()."
            )
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalAction(
                    f"action {action} cannot be played: the game is over. Pass None."
                )
            self._was_dead_step(None)
            return
        try:
            state.play(index := state.checked(action))
            self._journal.entries.append(index)
            outcome = state.outcome() if state.done else None
        except IllegalAction:
            if not self._options.forfeit:
                raise
            outcome = self.game.forfeit(state.player)
            self._forfeited = f"Player {state.player} forfeits by an illegal action."
            self._journal.forfeit = "an illegal action"
        except InputError:
            self._journal.entries.append(Refusal(int(action)))
            raise
        self._cumulative_rewards[agent] = 0.0
        self.agent_selection = self.possible_agents[state.player]
        if outcome is not None or self._potential is not None:
            self._reward(outcome)
        if outcome is not None:
            self._finish()
        self._show()

    def _reward(self, outcome: Sequence[float] | None) -> None:
        """Shaping pays for each change of potential, and takes it all back at the end."""
        rewards = np.zeros(self.game.players) if outcome is None else np.array(outcome, float)
        if self._potential is not None:
            potential = self._state.potential() if outcome is None else [0.0] * self.game.players
            rewards += self._options.shaping * np.subtract(potential, self._potential)
            self._potential = potential
        self.rewards = dict(zip(self.agents, rewards.tolist(), strict=True))
        self._accumulate_rewards()

    def _finish(self) -> None:
        state, counters = self._state, self._state.counters()
        for agent, seat in self._seats.items():
            self.terminations[agent], self.truncations[agent] = not state.truncated, state.truncated
            self.infos[agent] = {name: totals[seat] for name, totals in counters.items()}

    def state(self) -> Bytes:
        """Every seat's flat observation, end to end."""
        return np.concatenate([self._state.observe(seat) for seat in self._seats.values()])

    def position(self) -> Position:
        """The pending decision, as an agent may see it."""
        return Position(self._state)

    def prompt(self) -> str:
        return self._forfeited or self._state.prompt()

    def describe(self, action: Any) -> str:
        """A legal action in words."""
        return self._state.describe(self._state.checked(action))

    def place(self, action: Any) -> Place:
        """Where a legal action is in the scene."""
        return self._state.place(self._state.checked(action))

    def events(self) -> Sequence[Event]:
        """The moves, dice and Injuries of the last step."""
        return self._state.events()

    def scene(self) -> Scene:
        scene = self._state.scene()
        return replace(scene, prompt=self._forfeited) if self._forfeited else scene

    def scenario(self) -> Mapping[str, Any]:
        return self._state.scenario()

    def counters(self) -> Mapping[str, Sequence[int]]:
        return self._state.counters()

    def supply_dice(self, faces: Sequence[int] | None) -> None:
        """Queue the faces of the next dice; `None` goes back to rolling them.

        A step that runs out raises `DiceNeeded` and changes nothing.
        """
        faces = listed(faces)
        self._state.supply_dice(copy.copy(faces))
        self._journal.entries.append(Supply(faces))

    def snapshot(self) -> dict[str, Any]:
        """The referee's view without the dice, as JSON-ready data."""
        return self._state.snapshot()

    def restore(self, snapshot: Mapping[str, Any], seed: int | None = None) -> None:
        """Go on from a snapshot, with dice from `seed`."""
        if not isinstance(snapshot, Mapping):
            raise InputError(f"a snapshot is a mapping, not {snapshot!r:.60}.")
        seed = checked_seed(seed)
        self._begin(Journal(self.game, Deal(seed, seed), snapshot=copy.deepcopy(dict(snapshot))))

    def replay(self, players: Sequence[str] | None = None) -> Replay:
        """The game so far. `players` names the seats."""
        _ = self._state  # there is no journal before the first reset
        return Replay.of(self._journal, players)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return self._renderer.render(self.scene())

    def close(self) -> None:
        self._renderer.close()


def listed(faces: Any) -> Any:
    """A copy that the caller cannot change. What is no list is left for the game to refuse."""
    return list(faces) if isinstance(faces, Iterable) else faces
