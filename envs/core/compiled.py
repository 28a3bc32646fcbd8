"""The Game interface over compiled kernels: what a compiled game does not write itself."""

import functools
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from struct import unpack_from
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np

from coven_rl.envs.core import loops
from coven_rl.envs.core.bank import Bank, Ints
from coven_rl.envs.core.cache import specialised
from coven_rl.envs.core.dice import FACE_ENTRY, ROLL_ENTRY, dice_words
from coven_rl.envs.core.errors import DiceNeeded, InputError
from coven_rl.envs.core.game import Game, Mask, State, outcome_by_place
from coven_rl.envs.core.layout import Bytes, Observation
from coven_rl.envs.core.loops import Loop, Records
from coven_rl.envs.core.playouts import playout_loop
from coven_rl.envs.core.records import NONE, blank, clone, dtype_of, struct
from coven_rl.envs.core.scene import Event
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.slots import ACTION, DICE, MOST_ACTIONS, WHOLE, Offsets, fresh_dice
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.core.world import MOST_SUPPLIED_DICE, Log, World

ONLY_ROW = np.zeros(1, np.int64)
SILENT_LOG = np.zeros(1, dtype_of(Log))
EMPTY_LOG = b"\1".ljust(SILENT_LOG.itemsize, b"\0")  # its first field is `recording`
MOST_SIDES = 100


class Loops(NamedTuple):
    start: Loop
    play: Loop
    observe: Loop
    potential: Loop
    playout: Loop

    @classmethod
    def over(cls, start: Loop, play: Loop, observe: Loop, potential: Loop) -> Self:
        """A game's four kernels."""
        return cls(
            start=loops.start_loop(start),
            play=loops.play_loop(play),
            observe=loops.observe_loop(observe),
            potential=loops.potential_loop(potential),
            playout=playout_loop(play),
        )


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

    def counters_of(self, states: Records) -> Mapping[str, Ints]:
        return {name: states["sides"][name] for name in self.counter_names}

    @functools.cached_property
    def offsets(self) -> Offsets:
        return Offsets.of(self.slot_dtype)

    def new_slots(self, size: int) -> Records:
        return blank(size, self.slot_dtype)

    def new_state(self, seed: int) -> State:
        return self.deal(Deal(seed, seed))

    def deal(self, deal: Deal, dice: Sequence[int] | None = None) -> State:
        setup = self.set_up(deal)
        state = self.state_in(self.new_slots(1), setup)
        self.loops.start(*state.arrays(), np.array([start_codes(deal, 0, setup)], np.int64))
        if dice is not None:
            state.supply_dice(dice)
        state.play(NONE)
        return state

    def new_bank(self, size: int, threads: int) -> Bank:
        from coven_rl.envs.core.compiled_bank import CompiledBank

        return CompiledBank(self, size, threads)


@functools.cache
def scratch_dtype(observation: np.dtype[Any], own: np.dtype[Any]) -> np.dtype[Any]:
    return struct(draft=observation, own=own)


@functools.cache
def only(action: int) -> Ints:
    """As the loops take it."""
    return np.array([action], np.int64)


def start_codes(deal: Deal, board: int, setup: Setup) -> list[int]:
    return [*dice_words(deal.seed, "play"), board, *setup.codes]


class CompiledState(State):
    """One game in an array of one slot, so that it runs the same loops as a batch."""

    game: CompiledGame

    def __init__(self, game: CompiledGame, slot: Records, setup: Setup) -> None:
        """It keeps a copy of the slot, as bytes: NumPy's views are made only when wanted."""
        self.game, self.setup, self._log = game, setup, SILENT_LOG
        self._memory, self._at = bytearray(slot.tobytes()), game.offsets
        WHOLE.pack_into(self._memory, self._at.board, 0)  # alone, it has only one

    @abstractmethod
    def purpose(self, code: int) -> str:
        """What dice are rolled for, such as "an Attack"."""

    @abstractmethod
    def event(self, kind: int, subject: int, value: int) -> Event:
        """One of the game's own log entries."""

    @functools.cached_property
    def slot(self) -> Records:
        return np.frombuffer(self._memory, self.game.slot_dtype)

    @property
    def _fields(self) -> Records:
        return self.slot["state"]

    @property
    def _dice(self) -> Records:
        return self.slot["dice"]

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
    def _lookout(self) -> "Lookout":
        return Lookout(self)

    @functools.cached_property
    def _play(self) -> Loop:
        return specialised(self.game.loops.play, *self.arrays(), only(NONE))

    def arrays(self) -> tuple[Records, Records, Records, Records, Ints]:
        """The arguments that every loop begins with."""
        return self.slot, self.game.rules, self.boards, self._log, ONLY_ROW

    @property
    def player(self) -> int:
        player: int = WHOLE.unpack_from(self._memory, self._at.player)[0]
        return player

    @property
    def done(self) -> bool:
        return self._memory[self._at.done] != 0

    def legal_actions(self) -> Sequence[int]:
        (count,) = WHOLE.unpack_from(self._memory, self._at.legal_count)
        return sorted(unpack_from(f"{count}{ACTION.format}", self._memory, self._at.legal))

    def is_legal(self, action: int) -> bool:
        memory, first = self._memory, self._at.legal
        end = first + ACTION.size * WHOLE.unpack_from(memory, self._at.legal_count)[0]
        found = memory.find(ACTION.pack(action), first, end) if 0 <= action < MOST_ACTIONS else NONE
        # A match may be the halves of two actions.
        return found != NONE and (found % ACTION.size == 0 or action in self.legal_actions())

    def play(self, action: int) -> None:
        if self._log is SILENT_LOG:
            self._log = np.frombuffer(bytearray(EMPTY_LOG), SILENT_LOG.dtype)
        if self._memory[self._at.supplying]:
            self._play_with_supplied_dice(action)
        else:
            # Spelt out, since `arrays` would cost the AEC loop a fiftieth.
            self._play(self.slot, self.game.rules, self.boards, self._log, ONLY_ROW, only(action))

    def _play_with_supplied_dice(self, action: int) -> None:
        slot_before, log_before = clone(self.slot), clone(self._log)
        self._play(*self.arrays(), only(action))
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

    def play_out(self, seed: int) -> int:
        if self._memory[self._at.supplying]:  # they may run out, and only `play` can roll back
            return super().play_out(seed)
        picks = np.frombuffer(bytearray(fresh_dice(seed, "playout")), DICE)
        self._log = SILENT_LOG
        return int(self.game.loops.playout(*self.arrays(), picks))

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
        self._memory[self._at.dice : self._at.dice + DICE.itemsize] = fresh_dice(seed, "play")

    def observe(self, seat: int) -> Bytes:
        self._lookout.observe(seat)
        return self._lookout.flat.copy()

    def look(self, seat: int, form: str = "flat") -> tuple[Observation, Mask]:
        lookout = self._lookout
        lookout.observe(seat)
        if form == "flat":
            return lookout.flat.copy(), lookout.mask.copy()
        return {name: part.copy() for name, part in lookout.parts}, lookout.mask.copy()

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
        twin = object.__new__(type(self))
        twin.game, twin.setup, twin._log = self.game, self.setup, SILENT_LOG
        twin._memory, twin._at, twin.boards = self._memory.copy(), self._at, self.boards
        twin._play = self._play
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        # The tables are large and the record views would come apart, so both are made anew.
        log = None if self._log is SILENT_LOG else {"_log": self._log}
        return revive, (self.game, bytes(self._memory), self.setup), log


class Lookout:
    """Where one state is observed. Copying its parts out is quicker than making new views."""

    def __init__(self, state: CompiledState) -> None:
        game, layout = state.game, state.game.layout
        flats, masks = layout.empty(1)
        self.flat: Bytes = flats[0]
        self.mask: Mask = masks[0]
        self.parts = list(layout.shaped(self.flat, "structured").items())
        room = flats, masks, layout.leading_bounds, blank(1, game.scratch_dtype)
        self._ticket = np.zeros(1, np.int64)
        arguments = *state.arrays(), self._ticket, *room
        loop = specialised(game.loops.observe, *arguments, NONE)
        self._loop = functools.partial(loop, *arguments)

    def observe(self, seat: int) -> None:
        self._ticket[0] = 1
        self._loop(seat)


def revive(game: CompiledGame, slot: bytes, setup: Setup) -> CompiledState:
    return game.state_in(np.frombuffer(slot, game.slot_dtype), setup)
