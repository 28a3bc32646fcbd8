"""What the format adds to a game's guide."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from coven_rl.envs.core.game import State
from coven_rl.envs.core.guide import Card, Guide, Preview
from coven_rl.envs.multiplayer.describe import Herald, roll_note
from coven_rl.envs.multiplayer.sheet import PLAYER_COUNTS


def herald_of(state: State) -> Herald:
    herald: Herald = cast(Any, state).narrator.herald
    return herald


class FormatGuide(Guide):
    """It goes before the game's own guide among the bases of a class."""

    def player_counts(self) -> Sequence[int]:
        return PLAYER_COUNTS

    def advice(self, state: State) -> str:
        herald = herald_of(state)
        return herald.advice() if herald.speaks else super().advice(state)

    def cards(self, state: State) -> list[Card]:
        absence = "In reserve" if herald_of(state).war.battle_round else "Not deployed"
        return [replace(card, absence=absence) for card in super().cards(state)]

    def preview(self, state: State, action: int) -> Preview:
        own, more = super().preview(state, action), herald_of(state).preview(action)
        return replace(own, lines=more.lines + own.lines, zone=more.zone)

    def roll_note(self, purpose: str) -> str:
        return roll_note(purpose) or super().roll_note(purpose)
