"""The format's one lever for a balance study: a side's place in the roll-off for zones."""

from typing import Any

from coven_rl.envs.core.levers import Choice, Condition, Forced, Levers, rivals

PICK = "Zone pick"
PLACES = ("First", "Second", "Third", "Fourth", "Fifth")
METHOD = (
    "The side is given this place in the roll-off for zones, or instead each of the others. "
    "The seats after it take the places after it."
)


class WarLevers(Levers):
    """A game lists it before its own levers, and offers `picks` among its choices."""

    game: Any

    def picks(self) -> list[Choice]:
        return rivals(PICK, {(PICK, place): [place] for place in PLACES[: self.game.players]})

    def explain(self, kind: str) -> str:
        return METHOD if kind == PICK else super().explain(kind)

    def forced(self, seat: int, condition: Condition) -> Forced:
        if condition[0] != PICK:
            return super().forced(seat, condition)
        first, players = seat - PLACES.index(condition[1]), self.game.players
        return Forced(self.game.with_pick_order([(first + n) % players for n in range(players)]))
