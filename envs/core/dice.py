"""Rolling dice in compiled code."""

import struct

from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE, Record, Short
from coven_rl.envs.core.seeds import digest
from coven_rl.envs.core.world import Dice, Log, World, note

WORD = 0xFFFFFFFF
ROLL_ENTRY, FACE_ENTRY = -1, -2  # games number their own log entries from 0


class Roll(Record):
    """A number such as 6, D3 or 2D6+1."""

    count: Short
    sides: Short
    plus: Short


def dice_words(seed: int, stream: str) -> tuple[int, ...]:
    """The starting state of a generator."""
    return struct.unpack("<4I", digest(seed, stream, 16))


@kernel
def draw(dice: Dice, choices: int) -> int:
    """A number from 0 to `choices - 1`, for chance that is not a die.

    This is the SFC32 generator: NumPy's cannot live in a record, and 32-bit words give the same
    results compiled and interpreted.
    """
    words = dice.words
    result = (words[0] + words[1] + words[3]) & WORD
    words[0] = words[1] ^ (words[1] >> 9)
    words[1] = (words[2] + (words[2] << 3)) & WORD
    words[2] = ((words[2] << 21 | words[2] >> 11) + result) & WORD
    words[3] = (words[3] + 1) & WORD
    return ((result + dice.turn) & WORD) * choices >> 32


@kernel
def call_for(dice: Dice, log: Log, count: int, sides: int, purpose: int) -> None:
    """Announce dice that are rolled together, so that a person can be asked for them."""
    if count > 0:
        note(log, ROLL_ENTRY, purpose, sides)
    if dice.supplying and dice.missing == 0 and dice.used + count > dice.supplied:
        dice.missing = dice.used + count - dice.supplied
        dice.missing_sides, dice.missing_for = sides, purpose


@kernel
def roll(dice: Dice, log: Log, sides: int) -> int:
    """One of the dice called for. If the supply fails the step plays on, to be rolled back."""
    if dice.used < dice.supplied and dice.faces[dice.used] > sides:
        dice.supplied, dice.impossible_sides = dice.used, sides
    if dice.used < dice.supplied:
        face = widen(dice.faces[dice.used])
        dice.used += 1
    else:
        face = draw(dice, sides) + 1
    note(log, FACE_ENTRY, sides, face)
    return face


@kernel
def total(dice: Dice, log: Log, number: Roll, purpose: int) -> int:
    count, sides, result = widen(number.count), widen(number.sides), widen(number.plus)
    call_for(dice, log, count, sides, purpose)
    for _ in range(count):
        result += roll(dice, log, sides)
    return result


@kernel
def mean(number: Roll) -> float:
    return number.count * (number.sides + 1) / 2 + number.plus


@kernel
def roll_off(world: World, players: int, purpose: int) -> int:
    """Everyone rolls, in seat order, until one die is highest."""
    winner = NONE
    while winner == NONE:
        call_for(world.dice, world.log, players, world.rules.die, purpose)
        highest = 0
        for player in range(players):
            face = roll(world.dice, world.log, world.rules.die)
            if face >= highest:
                winner, highest = (player if face > highest else NONE), face
    return winner
