"""Multiplayer Coven's choices, as a balance study forces them."""

from typing import TYPE_CHECKING

from coven_rl.envs.core.levers import Choice, Condition, Forced
from coven_rl.envs.coven.levers import FIRST_TURN, MISSION, CovenLevers
from coven_rl.envs.multiplayer import levers as war

if TYPE_CHECKING:
    from coven_rl.envs.coven.multiplayer.game import CovenMultiplayer


class MultiplayerLevers(CovenLevers):
    game: "CovenMultiplayer"

    @property
    def turns(self) -> int:
        return self.game.rulebook.core.rounds

    def choices(self) -> list[Choice]:
        own = [each for each in super().choices() if each.kind not in (MISSION, FIRST_TURN)]
        return own and [*own, *war.pick_choices(self.game.players)]

    def explain(self, kind: str) -> str:
        return war.METHOD if kind == war.PICK else super().explain(kind)

    def forced(self, seat: int, condition: Condition) -> Forced:
        if condition[0] != war.PICK:
            return super().forced(seat, condition)
        return Forced(self.game.with_pick_order(war.pick_order(seat, condition, self.game.players)))
