"""A multiplayer battle in words, and as a scene. The format speaks for its own steps."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from coven_rl.envs.core.scene import Scene
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.coven.describe import Narrator
from coven_rl.envs.coven.models import on_board
from coven_rl.envs.coven.multiplayer.rulebook import MultiplayerRulebook
from coven_rl.envs.coven.scene import WORDING, order_lines, token
from coven_rl.envs.multiplayer.describe import Herald, is_the_formats
from coven_rl.envs.multiplayer.state import Step as WarStep

MARKER_RADIUS = 0.5


class MultiplayerNarrator(Narrator):
    rulebook: MultiplayerRulebook

    def _step(self, code: int) -> Any:
        return WarStep(code) if is_the_formats(code) else super()._step(code)

    @cached_property
    def herald(self) -> Herald:
        return Herald(self.battle, self.world, self.rulebook.core, self.short_name)

    def name(self, index: int) -> str:
        """With several rivals, a model that is not the deciding player's needs its owner too."""
        own = self.battle.models[index].owner == self.battle.player
        return self.short_name(index) if own else self.full_name(index)

    def scene(self, terrain: Terrain, prompt: str) -> Scene:
        herald = self.herald
        return Scene(
            heading=herald.heading("Coven"),
            prompt=prompt,
            panels=tuple(herald.panel(seat, order_lines(self, seat)) for seat in herald.players),
            terrain=terrain,
            zones=herald.zones(),
            markers=herald.markers(self.rulebook.core.objective_range + MARKER_RADIUS),
            tokens=tuple(token(self, model) for model in self.battle.models if on_board(model)),
            wording=replace(WORDING, carrier=""),
        )
