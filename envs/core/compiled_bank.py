"""Many compiled games in one array, stepped by one call, on several threads if asked."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.bank import Bank, Flags, Ints
from coven_rl.envs.core.compiled import (
    SILENT_LOG,
    CompiledGame,
    CompiledState,
    Setup,
    start_codes,
)
from coven_rl.envs.core.dice import WORD
from coven_rl.envs.core.game import Mask, State, outcome_by_place, sample_seed
from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.core.loops import ROWS_A_LOT, Records, legal_rows, lots_in, post_rows
from coven_rl.envs.core.records import NONE, blank
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.slots import DICE, fresh_dice
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.core.threads import Helpers

GAMES_AT_A_TIME = 32 * ROWS_A_LOT  # about as many as a core's own cache holds


class CompiledBank(Bank):
    game: CompiledGame

    def __init__(self, game: CompiledGame, size: int, threads: int) -> None:
        self.game = game
        self._slots = game.new_slots(size)
        self._setups: dict[int, Setup] = {}
        self._prepared: dict[Deal, Setup] = {}
        self._boards: Records = np.empty(0)
        self._shelved: dict[Terrain, int] = {}  # the index of each map in `_boards`, oldest first
        self._helpers = Helpers(threads)

    def arrays(self, rows: Ints) -> tuple[Records, Records, Records, Records, Ints]:
        """The arguments that every loop begins with."""
        return self._slots, self.game.rules, self._boards, SILENT_LOG, rows

    def prepare(self, deals: Sequence[Deal]) -> None:
        self._prepared |= {deal: self.game.set_up(deal) for deal in deals}

    def forget_prepared(self) -> None:
        self._prepared.clear()

    def start(self, rows: Ints, deals: Sequence[Deal]) -> None:
        codes = []
        setups = {deal: self._set_up(deal) for deal in dict.fromkeys(deals)}  # deals may repeat
        for row, deal in zip(rows.tolist(), deals, strict=True):
            setup = self._setups[row] = setups[deal]
            codes.append(start_codes(deal, self._shelve(setup.terrain), setup))
        self.game.loops.start(*self.arrays(rows), np.array(codes, np.int64))
        self.game.loops.play(*self.arrays(rows), np.full(len(rows), NONE, np.int64))

    def _set_up(self, deal: Deal) -> Setup:
        return self._prepared.pop(deal) if deal in self._prepared else self.game.set_up(deal)

    def _shelve(self, terrain: Terrain) -> int:
        """Where a map's tables are. A new map takes the place of one that no game is using."""
        if terrain not in self._shelved:
            board = self.game.board_of(terrain)
            in_use = {setup.terrain for setup in self._setups.values()}
            idle = next((old for old in self._shelved if old not in in_use), None)
            index = len(self._shelved) if idle is None else self._shelved.pop(idle)
            if index == len(self._boards):
                self._boards = enlarged(self._boards, board.dtype)
            self._boards[index : index + 1].view(np.uint8)[:] = board.view(np.uint8)
            self._shelved[terrain] = index
        return self._shelved[terrain]

    def are_legal(self, rows: Ints, actions: Ints) -> Flags:
        legal = np.zeros(len(rows), bool)
        legal_rows(self._slots, rows, actions, legal)
        return legal

    def play(self, rows: Ints, actions: Ints) -> Flags:
        """Games are independent, so any number of threads gives the same results."""
        threads = 1 + self._helpers.wanted_for(len(rows))
        own, *others = divided(len(rows), -(-len(rows) // threads))
        with self._helpers as helpers:
            for part in others:
                helpers.begin(self._play, rows[part], actions[part])
            self._play(rows[own], actions[own])
        return np.asarray(self._slots["state"]["done"][rows])

    def _play(self, rows: Ints, actions: Ints) -> None:
        self.game.loops.play(*self.arrays(rows), actions)

    @contextlib.contextmanager
    def stepping(
        self, rows: Ints, actions: Ints, observations: Bytes, masks: Mask
    ) -> Iterator[Flags]:
        """This thread plays, and runs the block, while its helpers follow on and observe.

        With no helpers, it observes a few games at a time itself, while they are in its cache.
        """
        going_on, tickets = rows.copy(), np.zeros(lots_in(len(rows)), np.int64)
        observe = functools.partial(self._observe, going_on, tickets, observations, masks)
        wanted = self._helpers.wanted_for(len(rows))
        with self._helpers as helpers:
            for part in divided(len(rows), GAMES_AT_A_TIME):
                self._play(rows[part], actions[part])
                post_rows(self._slots, going_on, tickets, part.start, part.stop)
                if wanted:
                    helpers.keep_busy(wanted, observe)
                else:
                    observe()
            yield (over := going_on == NONE)
            if over.any():
                observations[over], masks[over] = self._seen_alone(rows[over])
            observe()

    def _seen_alone(self, rows: Ints) -> tuple[Bytes, Mask]:
        seen = self.game.layout.empty(len(rows))
        self._observe(rows, np.ones(lots_in(len(rows)), np.int64), *seen)
        return seen

    def players(self, rows: Ints) -> Ints:
        return np.asarray(self._slots["state"]["player"][rows])

    def observe(self, rows: Ints, observations: Bytes, masks: Mask) -> None:
        tickets = np.ones(lots_in(len(rows)), np.int64)
        observe = functools.partial(self._observe, rows, tickets, observations, masks)
        with self._helpers as helpers:
            helpers.keep_busy(helpers.wanted_for(len(rows)), observe)
            observe()

    def _observe(self, rows: Ints, tickets: Ints, observations: Bytes, masks: Mask) -> None:
        room = self.game.layout.leading_bounds, blank(1, self.game.scratch_dtype)
        self.game.loops.observe(*self.arrays(rows), tickets, observations, masks, *room, NONE)

    def pick_legal(self, rows: Ints, fractions: NDArray[np.float64]) -> Ints:
        states = self._slots["state"]
        choices = (fractions * states["legal_count"][rows]).astype(np.int64)
        return np.asarray(states["legal"][rows, choices], np.int64)

    def potentials(self, rows: Ints) -> NDArray[np.float64]:
        potentials = np.empty((len(rows), self.game.players))
        self.game.loops.potential(*self.arrays(rows), potentials)
        return potentials

    def outcomes(self, rows: Ints) -> NDArray[np.float64]:
        vp = self.game.counters_of(self._slots["state"])["vp"][rows]
        return np.array(list(map(outcome_by_place, vp.tolist())), np.float64).reshape(vp.shape)

    def counters(self) -> dict[str, Ints]:
        counters = self.game.counters_of(self._slots["state"])
        return {name: totals.copy("F") for name, totals in counters.items()}

    def state(self, row: int) -> State:
        return self.game.state_in(self._slots[row : row + 1], self._setups[row])

    def put(self, row: int, state: State) -> None:
        assert isinstance(state, CompiledState)
        self._setups[row] = state.setup
        bytes_of(self._slots)[row] = bytes_of(state.slot)
        self._slots["board"][row] = self._shelve(state.setup.terrain)

    def sample(self, rows: Ints, seeds: Ints) -> Bank:
        samples = self._copies(rows)
        distinct, which = np.unique(seeds, return_inverse=True)  # a search has few, for many rows
        dice = b"".join(fresh_dice(sample_seed(seed), "play") for seed in distinct.tolist())
        place = slice(self.game.offsets.dice, self.game.offsets.dice + DICE.itemsize)
        bytes_of(samples._slots)[:, place] = bytes_of(np.frombuffer(dice, DICE))[which]
        return samples

    def turned(self, rows: Ints, turn: float, seeds: Ints) -> Bank:
        copies = self._copies(rows)
        copies._slots["dice"]["turn"] += int(turn * WORD)
        return copies

    def _copies(self, rows: Ints) -> "CompiledBank":
        copies = CompiledBank(self.game, len(rows), self._helpers.threads)
        copies._boards = self._boards
        copies._setups = dict(enumerate(map(self._setups.__getitem__, rows.tolist())))
        # The default mode would copy everything twice.
        bytes_of(self._slots).take(rows, axis=0, out=bytes_of(copies._slots), mode="clip")
        return copies

    def close(self) -> None:
        self._helpers.close()


def divided(count: int, most: int) -> list[slice]:
    """There is always one part, if only an empty one."""
    return [slice(at, min(at + most, count)) for at in range(0, count or 1, most or 1)]


def bytes_of(records: Records) -> Bytes:
    """A row for each record, which copies as one block and not field by field."""
    return records.view(np.uint8).reshape(len(records), records.itemsize)


def enlarged(boards: Records, dtype: np.dtype[Any]) -> Records:
    larger = blank(2 * len(boards) + 1, dtype)
    larger[: len(boards)].view(np.uint8)[:] = boards.view(np.uint8)
    return larger
