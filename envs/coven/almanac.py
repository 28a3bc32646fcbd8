"""Coven's answers to `coven check` and `coven odds`."""

from typing import TYPE_CHECKING, Any

from coven_rl.envs.core.almanac import Almanac, Reckoning, Verdict
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.coven.odds import attack_odds

if TYPE_CHECKING:
    from coven_rl.envs.coven.game import Coven


class CovenAlmanac(Almanac):
    conditions = ("fury", "faith", "leader", "cover", "injured")

    def __init__(self, game: "Coven") -> None:
        self.game = game

    def verdict(self, seed: int) -> Verdict:
        army = self.game.set_up(Deal(seed, seed)).lists[0]
        name = self.game.rulebook.designations[0].name
        words = f"A legal {name} list, in the {army.split} split."
        return Verdict(str(army), words, {"designation": name, "split": army.split})

    def reckon(
        self, attacker: str | None, weapon: str, target: str, **conditions: Any
    ) -> Reckoning:
        odds = attack_odds(self.game, attacker=attacker, weapon=weapon, target=target, **conditions)
        extras = {"Self-Injuries": odds.backlash, "Summons": odds.summons, "Attacks": odds.attacks}
        unusual = {name: mean for name, mean in extras.items() if mean != int(name == "Attacks")}
        words = [
            f"Mean Injuries: {float(odds.mean):.3f}",
            f"Target slain:  {float(odds.slain):.2%}",
            *(f"Mean {name}: {float(mean):.3f}" for name, mean in unusual.items()),
        ]
        return Reckoning(odds, words, {"Injuries": odds.distribution})
