"""The Crucible's answers to `coven check` and `coven odds`."""

from typing import TYPE_CHECKING, Any

from coven_rl.envs.core.almanac import Almanac, Reckoning, Verdict
from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.crucible.odds import Conditions, attack_odds

if TYPE_CHECKING:
    from coven_rl.envs.crucible.game import Crucible


class CrucibleAlmanac(Almanac):
    conditions = Conditions._fields

    def __init__(self, game: "Crucible") -> None:
        self.game = game

    def verdict(self, seed: int) -> Verdict:
        army, muster = self.game.set_up(Deal(seed, seed)).lists[0], self.game.rulebook.muster
        faction = muster.faction_of(army[0])
        points = muster.points(army)
        limit = muster.sheet.points
        words = f"A legal {faction} army, of {points} points out of {limit}."
        return Verdict(str(army), words, {"faction": faction, "points": points, "limit": limit})

    def reckon(
        self, attacker: str | None, weapon: str, target: str, **conditions: Any
    ) -> Reckoning:
        if attacker is None:
            raise InputError("an Attack needs an attacker: name a unit or a model.")
        odds = attack_odds(self.game, attacker=attacker, weapon=weapon, target=target, **conditions)
        words = [
            f"Mean damage:  {float(odds.mean):.3f}",
            f"Mean removed: {float(odds.mean_kills):.3f}",
            f"Target slain: {float(odds.slain):.2%}",
        ]
        several = odds.mean_kills != odds.slain  # they are one figure for a single model
        removed = {"Models removed": odds.kills} if several else {}
        return Reckoning(odds, words, {"Damage": odds.distribution, **removed})
