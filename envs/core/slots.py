"""A slot, which holds one compiled game in progress, and how Python reads one as bytes."""

import functools
from struct import Struct
from typing import Any, NamedTuple, Self

import numpy as np

from coven_rl.envs.core.dice import dice_words
from coven_rl.envs.core.loops import DICE_WORDS
from coven_rl.envs.core.records import dtype_of, offset_of, struct
from coven_rl.envs.core.world import Dice

DICE = dtype_of(Dice)
WHOLE = Struct("q")  # an `int` field
ACTION, MOST_ACTIONS = Struct("h"), 2**15  # in the field `legal`
WORDS = Struct(f"{DICE_WORDS}q")  # with which a `Dice` record begins


@functools.cache
def slot_dtype(state: np.dtype[Any]) -> np.dtype[Any]:
    return struct(board=np.int64, state=state, dice=DICE)


class Offsets(NamedTuple):
    """Where a slot keeps what Python reads at every step. Bytes are far quicker than fields."""

    board: int
    player: int
    done: int
    legal_count: int
    legal: int
    dice: int
    supplying: int

    @classmethod
    def of(cls, slot: np.dtype[Any]) -> Self:
        return cls(
            board=offset_of(slot, "board"),
            player=offset_of(slot, "state", "player"),
            done=offset_of(slot, "state", "done"),
            legal_count=offset_of(slot, "state", "legal_count"),
            legal=offset_of(slot, "state", "legal"),
            dice=offset_of(slot, "dice"),
            supplying=offset_of(slot, "dice", "supplying"),
        )


def fresh_dice(seed: int, stream: str) -> bytes:
    """A `Dice` record with a new generator, and nothing supplied."""
    return WORDS.pack(*dice_words(seed, stream)).ljust(DICE.itemsize, b"\0")
