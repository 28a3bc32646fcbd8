"""The compiled loops that run a game's kernels over an array of slots.

A slot is one game in progress: its `state`, its `dice`, and the index of its `board`. A state
has the fields `player`, `done`, `legal_count` and `legal`, the actions that `player` may take.

Each loop closes over a kernel, which Numba can cache; passing a kernel as an argument, it cannot.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.dice import draw
from coven_rl.envs.core.jit import entry, kernel
from coven_rl.envs.core.prefetch import prefetch
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World

Ints = NDArray[np.int64]
Records = NDArray[Any]
Loop = Callable[..., None]
DICE_WORDS = 4
BUSY_BYTES = 3072  # at the start of a slot, so games put their most used fields first


@kernel
def prefetch_next(slots: Records, rows: Ints, index: int) -> None:
    start = rows[min(index + 1, len(rows) - 1)] * slots.itemsize
    prefetch(slots, start, start + BUSY_BYTES)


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

    return entry(play_rows)


def observe_loop(observe: Callable[[Any, World, int, Any, Any], None]) -> Loop:
    """The seat NONE stands for whoever decides. `scratch` is the game's own working space.

    The leading features are capped at `bounds` here. Cells are too many: the game caps its own.
    """

    def observe_rows(
        slots: Records,
        rules: Records,
        boards: Records,
        log: Records,
        rows: Ints,
        observations: Records,
        masks: NDArray[np.int8],
        bounds: NDArray[np.uint8],
        scratch: Records,
        seat: int,
    ) -> None:
        flat = observations.view(np.uint8).reshape(len(rows), observations.itemsize)
        for index, row in enumerate(rows):
            slot = slots[row]
            prefetch_next(slots, rows, index)
            state = slot.state
            viewer = state.player if seat == NONE else seat
            for feature in range(flat.shape[1]):
                flat[index, feature] = 0
            world = World(rules[0], boards[slot.board], slot.dice, log[0])
            observe(state, world, viewer, observations[index], scratch[0])
            for feature in range(len(bounds)):
                flat[index, feature] = min(flat[index, feature], bounds[feature])
            for action in range(masks.shape[1]):
                masks[index, action] = 0
            for choice in range(state.legal_count if viewer == state.player else 0):
                masks[index, state.legal[choice]] = 1

    return entry(observe_rows)


def potential_loop(potential: Callable[[Any, int], float]) -> Loop:
    def potential_rows(slots: Records, rows: Ints, potentials: NDArray[np.float64]) -> None:
        for index, row in enumerate(rows):
            for player in range(potentials.shape[1]):
                potentials[index, player] = potential(slots[row].state, player)

    return entry(potential_rows)


def script_loop(appraise: Callable[[Any, World, Any, NDArray[np.float64]], None]) -> Loop:
    """A script values each legal action, and the best is chosen, with ties drawn by lot.

    `world.dice` are the script's own: it never meets those of the game.
    """

    def script_rows(
        slots: Records,
        rules: Records,
        boards: Records,
        log: Records,
        rows: Ints,
        actions: Ints,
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

    return entry(script_rows, appraise)


@entry
def legal_rows(slots: Records, rows: Ints, actions: Ints, legal: NDArray[np.bool_]) -> None:
    for index, row in enumerate(rows):
        state = slots[row].state
        action, found = actions[index], False
        for choice in range(state.legal_count):
            found |= state.legal[choice] == action
        legal[index] = found
