"""The sheet, in the form that the rules read."""

from typing import Any

from coven_rl.envs.unseen.arena.gifts import GIFTS, PROTECTED
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.sheet import ArenaSheet
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.memo import Memo


class Rulebook:
    def __init__(self, sheet: ArenaSheet) -> None:
        self.sheet = sheet
        self.displays = {display.name: display for display in sheet.wielders}
        self.weapons = {each.name: sheet.starting_weapon(each) for each in sheet.wielders}
        self.gifts = Memo(self.gifts_of)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rulebook, (self.sheet,)

    def gift_at(self, display: str, level: str) -> Gift:
        return GIFTS[self.displays[display].gifts[LEVELS.index(level)]]

    def gifts_of(self, display: str, levels: tuple[str, ...], protected: bool) -> tuple[Gift, ...]:
        """A Gift that is there twice counts once, unless it stacks."""
        revealed = [self.gift_at(display, level) for level in levels]
        gifts = [
            gift for at, gift in enumerate(revealed) if gift.stacks or gift not in revealed[:at]
        ]
        return (*gifts, PROTECTED) if protected else tuple(gifts)
