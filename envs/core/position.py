"""What an agent is shown."""

from collections.abc import Sequence
from typing import Any

from coven_rl.envs.core.game import Game, Mask, State
from coven_rl.envs.core.layout import Observation, checked_form
from coven_rl.envs.core.scene import Place, Scene


class Position:
    """A decision to make. It holds a sample of the game, so the real dice are out of reach."""

    def __init__(self, state: State) -> None:
        self._state = state.sample(0)

    @property
    def game(self) -> Game:
        return self._state.game

    @property
    def player(self) -> int:
        return self._state.player

    @property
    def done(self) -> bool:
        return self._state.done

    def legal_actions(self) -> Sequence[int]:
        return self._state.legal_actions()

    def action_mask(self) -> Mask:
        return self._state.action_mask()

    def observation(self, form: str = "structured") -> Observation:
        """The deciding player's observation, "structured" or "flat"."""
        return self.game.layout.shaped(self._state.observe(self.player), checked_form(form))

    def prompt(self) -> str:
        return self._state.prompt()

    def describe(self, action: int) -> str:
        return self._state.describe(self._state.checked(action))

    def place(self, action: int) -> Place:
        return self._state.place(self._state.checked(action))

    def scene(self) -> Scene:
        return self._state.scene()

    def snapshot(self) -> dict[str, Any]:
        return self._state.snapshot()

    def sample(self, seed: int | None = None) -> State:
        """A playable copy with fresh dice and reshuffled hidden cards."""
        return self._state.sample(seed)
