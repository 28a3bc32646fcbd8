"""Coven's choices, as a balance study forces them."""

import copy
import itertools
from typing import TYPE_CHECKING

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.levers import Choice, Condition, Forced, Levers, rivals
from coven_rl.envs.core.options import SPLITS
from coven_rl.envs.core.seeds import draws, pick
from coven_rl.envs.coven import refits
from coven_rl.envs.coven.lists import Muster
from coven_rl.envs.coven.pools import Pool, read_entry
from coven_rl.envs.coven.state import FIRST_ORDER

if TYPE_CHECKING:
    from coven_rl.envs.coven.game import Coven

UNIT, WEAPON, HERETECH, MISSION, FIRST_TURN = "Unit", "Weapon", "Heretech", "Mission", "First turn"
SEQUENCE, TIMING = "Order sequence", "Order timing"
WITH, WITHOUT = "with", "without"
METHODS = {
    UNIT: "One place in the list goes to this unit, or instead to one of another type. A unit's "
    "fixed weapons count with it. Units that a list must have cannot be valued.",
    WEAPON: "One unit that chooses its equipment is given each loadout in turn. Loadouts with "
    "this item are set against those without.",
    HERETECH: "The list's bearer is given this piece, or instead each of the others.",
    SEQUENCE: "The side must give its Orders in this sequence, or instead in each of the others.",
    TIMING: "Sequences that give this Order in this turn are set against those that do not.",
    MISSION: "The side declares this Mission, or instead each of the others.",
    FIRST_TURN: "The side is given the first turn's initiative, or instead its opponent is.",
}


class CovenLevers(Levers):
    game: "Coven"

    def __init__(self, game: "Coven") -> None:
        super().__init__(game)
        self.designation, *others = game.rulebook.designations
        self.is_mirrored = all(other == self.designation for other in others)

    @property
    def muster(self) -> Muster:
        if not self.is_mirrored:
            raise InputError("lists swap seats, so both sides need the same Designation.")
        return self.game.rulebook.musters[0]

    @property
    def turns(self) -> int:
        return self.game.rulebook.core.turns

    def choices(self) -> list[Choice]:
        if not self.is_mirrored:
            return []
        pieces = self.designation.heretech if self.designation.list.heretech else ()
        loadouts = refits.loadouts(self.muster)
        return [
            *(
                Choice(UNIT, name, [(UNIT, name, WITH)], [(UNIT, name, WITHOUT)])
                for name in refits.optional_types(self.muster)
            ),
            *rivals(WEAPON, {(WEAPON, *items): items for items in loadouts}),
            *rivals(HERETECH, {(HERETECH, piece): [piece] for piece in pieces}),
            *self._orders(),
            *rivals(MISSION, {(MISSION, title): [title] for title in self.designation.missions}),
            Choice(FIRST_TURN, "Going first", [(FIRST_TURN, WITH)], [(FIRST_TURN, WITHOUT)]),
        ]

    def _orders(self) -> list[Choice]:
        orders, turns = self.designation.orders, self.turns
        sequences = list(itertools.permutations(orders, min(turns, len(orders))))
        timings = {
            (SEQUENCE, *each): [f"{order} in turn {turn}" for turn, order in enumerate(each, 1)]
            for each in sequences
        }
        return [
            *rivals(SEQUENCE, {(SEQUENCE, *each): [", ".join(each)] for each in sequences}),
            *rivals(TIMING, dict(timings)),
        ]

    def explain(self, kind: str) -> str:
        return METHODS[kind]

    def forced(self, seat: int, condition: Condition) -> Forced:
        game, (kind, *words) = self.game, condition
        if kind == SEQUENCE:
            orders = list(self.designation.orders)
            first = game.layout.actions - game.layout.options.count + FIRST_ORDER
            return Forced(game, tuple(first + orders.index(order) for order in words))
        if kind == FIRST_TURN:
            return Forced(game.with_first_turn(seat if WITH in words else 1 - seat))
        if kind == MISSION:
            missions = list(game.scenarios.missions)
            missions[seat] = words[0]
            return Forced(game.with_scenario(missions=missions))
        pools, refitted = list(game.scenarios.pools), copy.copy(game)
        pools[seat] = refits.RefittedPool(pools[seat], refit_for(kind, words))
        refitted.scenarios = game.scenarios._replace(pools=tuple(pools))
        return Forced(refitted)

    def line_of(self, source: object) -> str:
        (army,) = Pool([read_entry(source)], self.muster).lists
        if army is None:
            raise InputError('name a list: "random" is not one.')
        return str(army)

    def random_list(self, seed: int) -> str:
        rng = draws(seed, "list")
        return str(self.muster.draw(rng, pick(rng, SPLITS)))

    def varied_list(self, line: str, seed: int) -> str:
        return str(refits.varied(self.muster, self.muster.parse(line), draws(seed, "variation")))

    def parts_of(self, line: str) -> list[str]:
        parts = []
        for unit in self.muster.parse(line):
            parts += [unit.type, *unit.items, *(f"{unit.type}: {item}" for item in unit.items)]
            if unit.heretech:
                parts += [unit.heretech, f"{unit.type}: {unit.heretech}", str(unit)]
        return parts


def refit_for(kind: str, words: list[str]) -> refits.Refit:
    if kind == UNIT:
        return refits.Recruit(words[0], wanted=words[1] == WITH)
    return refits.Rearm(tuple(words)) if kind == WEAPON else refits.Bestow(words[0])
