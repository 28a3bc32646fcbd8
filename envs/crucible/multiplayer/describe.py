"""A multiplayer battle in words, and as a scene. The format speaks for its own steps."""

from functools import cached_property

from coven_rl.envs.core.scene import Scene
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.crucible import scene
from coven_rl.envs.crucible.describe import Narrator
from coven_rl.envs.crucible.multiplayer.rulebook import MultiplayerRulebook
from coven_rl.envs.multiplayer.describe import Herald


class MultiplayerNarrator(Narrator):
    rulebook: MultiplayerRulebook

    @cached_property
    def herald(self) -> Herald:
        return Herald(self.battle, self.world, self.rulebook.sheet, self.name, self.is_plural)

    def scene(self, terrain: Terrain, prompt: str) -> Scene:
        herald = self.herald
        return Scene(
            heading=herald.heading(scene.TITLE),
            prompt=prompt,
            panels=tuple(herald.panel(seat, scene.lines_of(self, seat)) for seat in herald.players),
            terrain=terrain,
            zones=herald.zones(),
            markers=scene.markers(self),
            tokens=scene.tokens(self),
            wording=scene.wording_of(self.rulebook.sheet),
        )
