"""The Crucible's choices, as a balance study forces them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.levers import Choice, Condition, Forced, Levers, rivals
from coven_rl.envs.core.pools import Entry, Pool
from coven_rl.envs.core.seeds import Draws, draws, pick
from coven_rl.envs.crucible.lists import SHELF, ArmyList, Muster, Unit

if TYPE_CHECKING:
    from coven_rl.envs.crucible.game import Crucible

FACTION, UNIT, ATTACHMENT, INITIATIVE = "Faction", "Unit", "Attachment", "Initiative"
WITH, WITHOUT = "with", "without"
METHODS = {
    FACTION: "The side has a random army of this faction, or instead of each other one.",
    UNIT: "The side has a random army of the unit's faction with at least one of it, or instead "
    "with none. Each is filled as near to the points limit as it will go.",
    ATTACHMENT: "The side has a random army with this attachment, or instead one that has the "
    "unit but not the attachment. Each is filled as near to the points limit as it will go.",
    INITIATIVE: "The side wins the first round's initiative, or instead its opponent does.",
}


def parts_in(army: ArmyList) -> list[str]:
    return [part for unit in army for part in (unit.type, *map(str, unit.attachments))]


class Filled(Pool[ArmyList]):
    """Random armies that grow from one `core`, and never take the part that is `banned`."""

    def __init__(self, muster: Muster, core: ArmyList, banned: str | None) -> None:
        super().__init__([Entry(None)], muster)
        self.additions, self.core, self.banned = muster.additions, core, banned

    def draw(self, rng: Draws, split: str) -> ArmyList:
        army = self.core
        while larger := [
            each for each in self.additions(army) if self.banned not in parts_in(each)
        ]:
            army = pick(rng, larger)
        return army


class CrucibleLevers(Levers):
    game: "Crucible"

    def __init__(self, game: "Crucible") -> None:
        super().__init__(game)
        self.muster = game.rulebook.muster

    def choices(self) -> list[Choice]:
        muster = self.muster
        led = {name: self._core(Unit(each)) for name, each in muster.commanders.items()}
        factions: dict[Condition, Sequence[str]] = {
            (FACTION, str(core), ""): [name] for name, core in led.items() if core
        }
        return [*rivals(FACTION, factions), *self._parts(), *self._order_of_play()]

    def _core(self, unit: Unit) -> ArmyList | None:
        """The least army that has a unit, if that is legal."""
        commander = Unit(self.muster.commanders[self.muster.faction_of(unit)])
        army = self.muster.in_order([unit] if unit.type == commander.type else [commander, unit])
        return army if self.muster.is_legal(army) else None

    def _parts(self) -> list[Choice]:
        found = []
        for name, ways in self.muster.choices.items():
            for unit in ways:
                if len(unit.attachments) > 1 or not (core := self._core(unit)):
                    continue
                kind, part = (
                    (ATTACHMENT, str(unit.attachments[0])) if unit.attachments else (UNIT, name)
                )
                rest = self._core(Unit(name)) if unit.attachments else ArmyList(core[:-1])
                if rest:
                    taken, instead = (kind, str(core), ""), (kind, str(rest), part)
                    found.append(Choice(kind, part, [taken], [instead]))
        return sorted(found, key=lambda choice: choice.kind != UNIT)

    def _order_of_play(self) -> list[Choice]:
        return [Choice(INITIATIVE, "Winning it", [(INITIATIVE, WITH)], [(INITIATIVE, WITHOUT)])]

    def explain(self, kind: str) -> str:
        return METHODS[kind]

    def forced(self, seat: int, condition: Condition) -> Forced:
        game, (kind, *words) = self.game, condition
        if kind == INITIATIVE:
            return Forced(game.with_first_turn(seat if WITH in words else 1 - seat))
        pools = list(game.scenarios.pools)
        pools[seat] = Filled(self.muster, self.muster.parse(words[0]), words[1] or None)
        return Forced(game.drawing_from(game.scenarios._replace(pools=tuple(pools))))

    def line_of(self, source: object) -> str:
        (army,) = Pool([SHELF.entry(source)], self.muster).lists
        if army is None:
            raise InputError('name a list: "random" is not one.')
        return str(army)

    def random_list(self, seed: int) -> str:
        return str(self.muster.draw(draws(seed, "list"), self.game.scenarios.split))

    def varied_list(self, line: str, seed: int) -> str:
        """One unit is dropped, and the points are spent afresh."""
        army, rng = self.muster.parse(line), draws(seed, "variation")
        dropped = pick(rng, range(1, max(len(army), 2)))
        return str(self.muster.filled(ArmyList(army[:dropped] + army[dropped + 1 :]), rng))

    def parts_of(self, line: str) -> list[str]:
        return parts_in(self.muster.parse(line))
