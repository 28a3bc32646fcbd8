"""Multiplayer Coven's choices, as a balance study forces them."""

from typing import TYPE_CHECKING

from coven_rl.envs.core.levers import Choice
from coven_rl.envs.coven.levers import FIRST_TURN, MISSION, CovenLevers
from coven_rl.envs.multiplayer.levers import WarLevers

if TYPE_CHECKING:
    from coven_rl.envs.coven.multiplayer.game import CovenMultiplayer


class MultiplayerLevers(WarLevers, CovenLevers):
    game: "CovenMultiplayer"

    @property
    def turns(self) -> int:
        return self.game.rulebook.core.rounds

    def choices(self) -> list[Choice]:
        own = [each for each in super().choices() if each.kind not in (MISSION, FIRST_TURN)]
        return own and [*own, *self.picks()]
