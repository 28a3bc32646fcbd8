"""The compiled loop that plays games to their ends at random, for search."""

from collections.abc import Callable
from typing import Any

from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.dice import draw
from coven_rl.envs.core.jit import entry, widen
from coven_rl.envs.core.loops import Loop, Records
from coven_rl.envs.core.world import World


def playout_loop(play: Callable[[Any, World, int], None]) -> Loop:
    """`picks` is one more set of dice, which chooses the actions. It returns how many it played."""

    def playout_rows(
        slots: Records, rules: Records, boards: Records, log: Records, rows: Ints, picks: Records
    ) -> int:
        played = 0
        for row in rows:
            slot, state = slots[row], slots[row].state
            world = World(rules[0], boards[slot.board], slot.dice, log[0])
            while not state.done:
                play(state, world, widen(state.legal[draw(picks[0], state.legal_count)]))
                played += 1
        return played

    return entry(playout_rows, allocates=False)
