"""The sheet, in the form that the rules read."""

from typing import Any

from coven_rl.envs.unseen.arena.gifts import GIFTS, PROTECTED
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.sheet import ArenaSheet
from coven_rl.envs.unseen.dice import LEVELS


class Rulebook:
    def __init__(self, sheet: ArenaSheet) -> None:
        self.sheet = sheet
        self.displays = {display.name: display for display in sheet.wielders}
        self.weapons = {each.name: sheet.starting_weapon(each) for each in sheet.wielders}
        self._gifts: dict[tuple[str, tuple[str, ...], bool], tuple[Gift, ...]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Rulebook, (self.sheet,)

    def gift_at(self, display: str, level: str) -> Gift:
        return GIFTS[self.displays[display].gifts[LEVELS.index(level)]]

    def gifts_of(self, display: str, levels: tuple[str, ...], protected: bool) -> tuple[Gift, ...]:
        """A Gift that is there twice counts once, unless it stacks."""
        key = display, levels, protected
        if key not in self._gifts:
            revealed = [self.gift_at(display, level) for level in levels]
            gifts = [g for at, g in enumerate(revealed) if g.stacks or g not in revealed[:at]]
            self._gifts[key] = (*gifts, PROTECTED) if protected else tuple(gifts)
        return self._gifts[key]
