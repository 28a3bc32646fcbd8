"""What surrounds a compiled game's state: its rules, its board, the dice and the log."""

from typing import Annotated, Any, NamedTuple

from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import Array, Byte, Record, Shape

MOST_SUPPLIED_DICE = 1024
MOST_ENTRIES = 1024


class Dice(Record):
    """A generator, or dice supplied in its place. Never part of a position."""

    words: Annotated[Array[int], Shape(4)]
    turn: int  # added to each word drawn, so that a copy can roll other faces in step
    supplying: bool
    supplied: int
    used: int
    missing: int  # how many dice the first roll that ran out was short by
    missing_sides: int
    missing_for: int
    impossible_sides: int  # of the first die that cannot show the face supplied for it
    faces: Annotated[Array[Byte], Shape(MOST_SUPPLIED_DICE)]


class Entry(Record):
    kind: int
    subject: int
    value: int


class Log(Record):
    """What happened in the last step. Batches do not record it."""

    recording: bool
    count: int
    entries: Annotated[Array[Entry], Shape(MOST_ENTRIES)]


class World(NamedTuple):
    rules: Any
    board: Any
    dice: Dice
    log: Log


@kernel
def note(log: Log, kind: int, subject: int, value: int) -> None:
    if log.recording and log.count < MOST_ENTRIES:
        entry = log.entries[log.count]
        entry.kind, entry.subject, entry.value = kind, subject, value
        log.count += 1
