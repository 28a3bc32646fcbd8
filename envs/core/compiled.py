"""The Game interface over compiled kernels: what a compiled game does not write itself."""

import functools
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from coven_rl.envs.core.bank import Bank, Ints
from coven_rl.envs.core.dice import FACE_ENTRY, ROLL_ENTRY, dice_words
from coven_rl.envs.core.errors import DiceNeeded, InputError
from coven_rl.envs.core.game import Game, Mask, State, outcome_by_place
from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.core.loops import Loop, Records
from coven_rl.envs.core.records import NONE, blank, clone, dtype_of, struct
from coven_rl.envs.core.scene import Event
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.core.world import MOST_SUPPLIED_DICE, Dice, Log, World

ONLY_ROW = np.zeros(1, np.int64)
SILENT_LOG = np.zeros(1, dtype_of(Log))
MOST_SIDES = 100


class Loops(NamedTuple):
    start: Loop
    play: Loop
    observe: Loop
    potential: Loop
    playout: Loop


class Setup(Protocol):
    """How one game begins."""

    @property
    def terrain(self) -> Terrain: ...

    @property
    def codes(self) -> Sequence[int]:
        """What the game's `start` kernel reads. Every game of a batch has equally many."""


class CompiledGame(Game):
    loops: ClassVar[Loops]
    rules: Records  # one record
    slot_dtype: np.dtype[Any]
    scratch_dtype: np.dtype[Any]

    @abstractmethod
    def set_up(self, deal: Deal) -> Setup: ...

    @abstractmethod
    def board_of(self, terrain: Terrain) -> Records:
        """One surveyed record, which nothing will write to."""

    @abstractmethod
    def state_in(self, slot: Records, setup: Any) -> "CompiledState": ...

    @abstractmethod
    def counters_of(self, states: Records) -> Mapping[str, Ints]: ...

    def new_slots(self, size: int) -> Records:
        return blank(size, self.slot_dtype)

    def new_state(self, seed: int) -> State:
        return self.deal(Deal(seed, seed))

    def deal(self, deal: Deal, dice: Sequence[int] | None = None) -> State:
        setup = self.set_up(deal)
        state = self.state_in(self.new_slots(1), setup)
        self.loops.start(*state.arrays(), np.array([start_codes(deal, 0, setup)], np.int64))
        state.supply_dice(dice)
        state.play(NONE)
        return state

    def new_bank(self, size: int, threads: int) -> Bank:
        from coven_rl.envs.core.compiled_bank import CompiledBank

        return CompiledBank(self, size, threads)


@functools.cache
def slot_dtype(state: np.dtype[Any]) -> np.dtype[Any]:
    return struct(board=np.int64, state=state, dice=dtype_of(Dice))


@functools.cache
def scratch_dtype(observation: np.dtype[Any], own: np.dtype[Any]) -> np.dtype[Any]:
    return struct(draft=observation, own=own)


def start_codes(deal: Deal, board: int, setup: Setup) -> list[int]:
    return [*dice_words(deal.seed, "play"), board, *setup.codes]


def replace_dice(dice: Records, words: ArrayLike) -> None:
    """Start generators afresh, and forget any supplied dice."""
    dice["supplying"] = dice["supplied"] = dice["used"] = 0
    dice["faces"] = 0
    dice["words"] = words


class CompiledState(State):
    """One game in an array of one slot, so that it runs the same loops as a batch."""

    game: CompiledGame

    def __init__(self, game: CompiledGame, slot: Records, setup: Setup) -> None:
        self.game, self.slot, self.setup = game, slot, setup
        # Arrays of one record: reading their fields is ten times quicker than a record's.
        self._fields, self._dice = slot["state"], slot["dice"]
        self._log = SILENT_LOG

    @abstractmethod
    def purpose(self, code: int) -> str:
        """What dice are rolled for, such as "an Attack"."""

    @abstractmethod
    def event(self, kind: int, subject: int, value: int) -> Event:
        """One of the game's own log entries."""

    @functools.cached_property
    def record(self) -> Any:
        """The state as kernels see it."""
        return self._fields[0]

    @functools.cached_property
    def boards(self) -> Records:
        return self.game.board_of(self.setup.terrain)

    @functools.cached_property
    def world(self) -> World:
        """For calling kernels from Python."""
        return World(self.game.rules[0], self.boards[0], self.slot[0].dice, SILENT_LOG[0])

    @functools.cached_property
    def _scratch(self) -> Records:
        return blank(1, self.game.scratch_dtype)

    def arrays(self) -> tuple[Records, Records, Records, Records, Ints]:
        """The arguments that every loop begins with."""
        return self.slot, self.game.rules, self.boards, self._log, ONLY_ROW

    @property
    def player(self) -> int:
        return int(self._fields["player"].item())

    @property
    def done(self) -> bool:
        return bool(self._fields["done"].item())

    def _legal(self) -> list[int]:
        legal: list[int] = self._fields["legal"][0, : self._fields["legal_count"].item()].tolist()
        return legal

    def legal_actions(self) -> Sequence[int]:
        return sorted(self._legal())

    def is_legal(self, action: int) -> bool:
        return action in self._legal()

    def play(self, action: int) -> None:
        if self._log is SILENT_LOG:
            self._log = blank(1, SILENT_LOG.dtype)
            self._log["recording"] = True
        if self._dice["supplying"].item():
            self._play_with_supplied_dice(action)
        else:
            self.game.loops.play(*self.arrays(), np.array([action], np.int64))

    def _play_with_supplied_dice(self, action: int) -> None:
        slot_before, log_before = clone(self.slot), clone(self._log)
        self.game.loops.play(*self.arrays(), np.array([action], np.int64))
        dice = clone(self.slot)[0].dice
        if not (dice.missing or dice.impossible_sides):
            return
        self.slot[:], self._log[:] = slot_before, log_before
        if dice.impossible_sides:
            self._dice["supplied"] = dice.supplied
            raise InputError(
                f"a D{dice.impossible_sides} cannot show {dice.faces[dice.supplied]}. "
                "Supply that die again, and any after it."
            )
        raise DiceNeeded(int(dice.missing), int(dice.missing_sides), self.purpose(dice.missing_for))

    def play_out(self, seed: int) -> None:
        if self._dice["supplying"].item():  # they may run out, and only `play` can roll back
            super().play_out(seed)
            return
        picks = np.zeros(1, self._dice.dtype)
        picks["words"] = dice_words(seed, "playout")
        self._log = SILENT_LOG
        self.game.loops.playout(*self.arrays(), picks)

    def supply_dice(self, faces: Sequence[int] | None) -> None:
        if not isinstance(faces, Iterable | None):
            raise InputError(f"supply the faces of dice as a list, not {faces!r}.")
        dice = self._dice[0]
        queue = [] if faces is None else [*dice.faces[dice.used : dice.supplied], *faces]
        if strange := [face for face in queue if face not in range(1, MOST_SIDES + 1)]:
            raise InputError(f"{strange[0]!r} is not the face of a die.")
        if len(queue) > MOST_SUPPLIED_DICE:
            raise InputError(f"at most {MOST_SUPPLIED_DICE} supplied dice can wait at once.")
        dice["faces"][: len(queue)] = queue
        dice["supplying"], dice["supplied"], dice["used"] = faces is not None, len(queue), 0

    def reseed(self, seed: int) -> None:
        replace_dice(self._dice, dice_words(seed, "play"))

    def observe(self, seat: int) -> Bytes:
        return self.look(seat)[0]

    def look(self, seat: int) -> tuple[Bytes, Mask]:
        flat = np.empty((1, len(self.game.layout.flat_bounds)), np.uint8)
        masks = np.empty((1, self.game.layout.actions), np.int8)
        bounds = self.game.layout.leading_bounds
        self.game.loops.observe(*self.arrays(), flat, masks, bounds, self._scratch, seat)
        return flat[0], masks[0]

    def outcome(self) -> Sequence[float]:
        """By the counter "vp"."""
        vp = self.game.counters_of(self._fields)["vp"][0].tolist()
        return outcome_by_place(vp) if self.done else [0.0] * self.game.players

    def potential(self) -> Sequence[float]:
        potentials = np.empty((1, self.game.players))
        self.game.loops.potential(*self.arrays(), potentials)
        return [float(potential) for potential in potentials[0]]

    def counters(self) -> Mapping[str, Sequence[int]]:
        counters = self.game.counters_of(self._fields)
        return {name: totals[0].tolist() for name, totals in counters.items()}

    def events(self) -> Sequence[Event]:
        log = self._log[0]
        return list(self._read_log(log.entries[: log.count].tolist()))

    def _read_log(self, entries: list[tuple[int, int, int]]) -> Iterator[Event]:
        for index, (kind, subject, value) in enumerate(entries):
            if kind == ROLL_ENTRY:
                following = entries[index + 1 :]
                ends = (at for at, entry in enumerate(following) if entry[0] != FACE_ENTRY)
                faces = tuple(face for _, _, face in following[: next(ends, None)])
                text = f"D{value} for {self.purpose(subject)}: {', '.join(map(str, faces))}"
                yield Event("roll", text, dice=faces)
            elif kind != FACE_ENTRY:
                yield self.event(kind, subject, value)

    def copy(self) -> Self:
        twin = type(self)(self.game, clone(self.slot), self.setup)
        twin.boards = self.boards
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        # The tables are large and the record views would come apart, so both are made anew.
        log = None if self._log is SILENT_LOG else {"_log": self._log}
        return revive, (self.game, self.slot.tobytes(), self.setup), log


def revive(game: CompiledGame, slot: bytes, setup: Setup) -> CompiledState:
    return game.state_in(np.frombuffer(bytearray(slot), game.slot_dtype), setup)
