"""The format's part of the Game interface. A game lists these classes before its own."""

from collections.abc import Mapping
from typing import Any

from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.compiled import CompiledGame, CompiledState
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.scene import Event, Scene
from coven_rl.envs.multiplayer.describe import TALLIES, is_the_formats, purpose_of


class WarGame(CompiledGame):
    def counters_of(self, states: Records) -> Mapping[str, Ints]:
        seats, sides = states["war"]["seats"], states["sides"]
        return {
            name: (seats if name in TALLIES else sides)[name][:, : self.players]
            for name in self.counter_names
        }


class WarState(CompiledState):
    """The game gives it a `narrator`, which has the format's `herald` and draws the `scene`."""

    def _narrator(self) -> Any:
        return self.narrator  # type: ignore[attr-defined]

    def _speaker(self) -> Any:
        narrator = self._narrator()
        return narrator.herald if narrator.herald.speaks else narrator

    def prompt(self) -> str:
        return str(self._speaker().prompt())

    def describe(self, action: int) -> str:
        return str(self._speaker().action(action))

    def scene(self) -> Scene:
        scene: Scene = self._narrator().scene(self.setup.terrain, self.prompt())
        return scene

    def purpose(self, code: int) -> str:
        return purpose_of(code) if is_the_formats(code) else super().purpose(code)  # type: ignore[safe-super]

    def event(self, kind: int, subject: int, value: int) -> Event:
        if not is_the_formats(kind):
            return super().event(kind, subject, value)  # type: ignore[safe-super]
        event: Event = self._narrator().herald.event(kind, subject, value)
        return event
