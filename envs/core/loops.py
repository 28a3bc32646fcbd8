"""The compiled loops that run a game's kernels over an array of slots.

A slot is one game in progress: its `state`, its `dice`, and the index of its `board`. A state
has the fields `player`, `done`, `legal_count` and `legal`, the actions that `player` may take.

Each loop closes over a kernel, which Numba can cache; passing a kernel as an argument, it cannot.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.dice import draw
from coven_rl.envs.core.game import Mask
from coven_rl.envs.core.jit import entry, inlined, kernel, unsigned
from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.core.memory import copy_past_cache, exchange, prefetch
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World

Records = NDArray[Any]
Loop = Callable[..., Any]
DICE_WORDS = 4
ROWS_A_LOT = 8
CACHED_BYTES = 2_000_000  # of observations; more would push the games out of the cache
BUSY_BYTES = 4608  # at the start of a slot, so games put their most used fields first
BUSY_LEGAL_BYTES = 192


@kernel
def prefetch_next(slots: Records, rows: Ints, index: int) -> None:
    row = rows[min(index + 1, len(rows) - 1)]
    prefetch(slots, row * slots.itemsize, row * slots.itemsize + BUSY_BYTES)
    prefetch(slots[row].state.legal, 0, BUSY_LEGAL_BYTES)
    prefetch(slots[row].dice.words, 0, 1)


def start_loop(start: Callable[[Any, World, Ints], None]) -> Loop:
    """Each row of `codes` holds the dice, the board's index, and then the game's own set-up."""

    def start_rows(
        slots: Records, rules: Records, boards: Records, log: Records, rows: Ints, codes: Ints
    ) -> None:
        for index, row in enumerate(rows):
            slot, code = slots[row], codes[index]
            for word in range(DICE_WORDS):
                slot.dice.words[word] = code[word]
            slot.board = code[DICE_WORDS]
            world = World(rules[0], boards[slot.board], slot.dice, log[0])
            start(slot.state, world, code[DICE_WORDS + 1 :])

    return entry(start_rows)


def play_loop(play: Callable[[Any, World, int], None]) -> Loop:
    """The action NONE plays a newly started game up to its first decision."""

    def play_rows(
        slots: Records, rules: Records, boards: Records, log: Records, rows: Ints, actions: Ints
    ) -> None:
        log[0].count = 0
        for index, row in enumerate(rows):
            slot = slots[row]
            prefetch_next(slots, rows, index)
            play(slot.state, World(rules[0], boards[slot.board], slot.dice, log[0]), actions[index])

    return entry(play_rows, allocates=False)


def observe_loop(observe: Callable[[Any, World, int, Any, Any], None]) -> Loop:
    """Each lot of rows goes to the thread that takes its ticket. A row of NONE is passed over.

    The seat NONE stands for whoever decides. `scratch` has a `draft` and the game's `own`.
    """

    def observe_rows(
        slots: Records,
        rules: Records,
        boards: Records,
        log: Records,
        rows: Ints,
        tickets: Ints,
        flat: Bytes,
        masks: Mask,
        bounds: Bytes,
        scratch: Records,
        seat: int,
    ) -> None:
        draft = scratch.view(np.uint8)[: flat.shape[1]]
        for lot in range(len(tickets)):
            taken = tickets[lot] and exchange(tickets, lot, 0)
            for index in rows_of(lot, len(rows) if taken else 0):
                if rows[index] == NONE:
                    continue
                prefetch_next(slots, rows, index)
                prefetch(masks[index], 0, masks.shape[1])
                prefetch(flat[index], len(draft) - 1, len(draft))  # its last line is shared
                slot = slots[rows[index]]
                viewer = slot.state.player if seat == NONE else seat
                world = World(rules[0], boards[slot.board], slot.dice, log[0])
                wipe(draft)
                observe(slot.state, world, viewer, scratch[0].draft, scratch[0].own)
                write_out(draft, bounds, flat[index], flat.size > CACHED_BYTES)
                mark_legal(slot.state, viewer, masks[index])

    return entry(observe_rows, allocates=False)


@inlined
def rows_of(lot: int, end: int) -> range:
    return range(lot * ROWS_A_LOT, min((lot + 1) * ROWS_A_LOT, end))


@inlined
def wipe(row: NDArray[Any]) -> None:
    for index in range(len(row)):
        row[index] = 0


@inlined
def write_out(draft: Bytes, bounds: Bytes, flat: Bytes, past_cache: bool) -> None:
    """The leading features are capped at `bounds` here. Cells are too many: games cap their own."""
    for feature in range(len(bounds)):
        draft[feature] = min(draft[feature], bounds[feature])
    if past_cache:
        copy_past_cache(draft, flat)
    else:
        for feature in range(len(draft)):
            flat[feature] = draft[feature]


@inlined
def mark_legal(state: Any, seat: int, mask: Mask) -> None:
    wipe(mask)
    for choice in range(state.legal_count if seat == state.player else 0):
        mask[unsigned(state.legal[choice])] = 1


@entry
def post_rows(slots: Records, rows: Ints, tickets: Ints, first: int, end: int) -> None:
    """Put up the tickets for some lots, leaving out the games that are done. `first` begins one."""
    for index in range(first, end):
        if slots[rows[index]].state.done:
            rows[index] = NONE
    for lot in range(lots_in(first), lots_in(end)):
        exchange(tickets, lot, 1)


@kernel
def lots_in(rows: int) -> int:
    return -(-rows // ROWS_A_LOT)


def potential_loop(potential: Callable[[Any, World, int], float]) -> Loop:
    def potential_rows(
        slots: Records,
        rules: Records,
        boards: Records,
        log: Records,
        rows: Ints,
        potentials: NDArray[np.float64],
    ) -> None:
        for index, row in enumerate(rows):
            slot = slots[row]
            world = World(rules[0], boards[slot.board], slot.dice, log[0])
            for player in range(potentials.shape[1]):
                potentials[index, player] = potential(slot.state, world, player)

    return entry(potential_rows, allocates=False)


def script_loop(appraise: Callable[[Any, World, Any, NDArray[np.float64]], None]) -> Loop:
    """A script values each legal action, and the best is chosen, with ties drawn by lot.

    `worths` takes the values too, by action, unless it has no rows.
    `world.dice` are the script's own: it never meets those of the game.
    """

    def script_rows(
        slots: Records,
        rules: Records,
        boards: Records,
        log: Records,
        rows: Ints,
        actions: Ints,
        worths: NDArray[np.float32],
        dice: Records,
        settings: Records,
    ) -> None:
        values = np.empty(len(slots[0].state.legal))
        for index, row in enumerate(rows):
            slot = slots[row]
            state = slot.state
            values[:] = 0.0
            appraise(
                state, World(rules[0], boards[slot.board], dice[0], log[0]), settings[0], values
            )
            best, ties = 0, 1
            for choice in range(1, state.legal_count):
                if values[choice] > values[best]:
                    best, ties = choice, 1
                elif values[choice] == values[best]:
                    ties += 1
                    best = choice if draw(dice[0], ties) == 0 else best
            actions[index] = state.legal[best]
            for choice in range(state.legal_count if len(worths) else 0):
                worths[index, state.legal[choice]] = values[choice]

    return entry(script_rows)


@entry
def legal_rows(slots: Records, rows: Ints, actions: Ints, legal: NDArray[np.bool_]) -> None:
    for index, row in enumerate(rows):
        state = slots[row].state
        action, found = actions[index], False
        for choice in range(state.legal_count):
            found |= state.legal[choice] == action
        legal[index] = found
