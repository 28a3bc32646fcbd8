"""Who answers the rules when they call for a decision, a die or a card.

Rules are plain functions that run from top to bottom. A decision that has no answer yet raises
`Pause`. Once it has one, the same step runs again from its start, and the referee repeats what is
on the tape: the answers, dice and cards so far. So a step must depend on nothing else.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from coven_rl.envs.core.errors import DiceNeeded, InputError
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.dice import Die

MULTIPLIER, INCREMENT, WORD_BITS = 6364136223846793005, 1442695040888963407, 64  # Knuth's MMIX
WORD = (1 << WORD_BITS) - 1


class Model(NamedTuple):
    """A row of the observation's models. The first rows are the wielders, by seat."""

    row: int


Choice = int | Model | str  # a cell, a model, or the name of an option
C = TypeVar("C", bound=Choice)


class Ask(NamedTuple):
    """A kind of decision. Its words may name {who}, {choice} and whatever it is about."""

    name: str
    prompt: str  # "{who}: choose where to stand."
    answer: str = "{choice}"  # "{who} moves to {choice}"
    refusal: str = "No"  # the words for DECLINE


class Question(NamedTuple):
    seat: int
    ask: Ask
    choices: Sequence[Choice]
    about: Mapping[str, Any]


class Pause(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class ImpossibleFace(InputError):
    def __init__(self, die: Die, face: int, kept: int) -> None:
        super().__init__(
            f"a D{die.sides} cannot show {face}. Supply that die again, and any after it."
        )
        self.kept = kept  # of the supplied dice


class Luck(NamedTuple):
    """Cards have a generator of their own, so that supplying dice changes none of them."""

    dice: int
    cards: int
    supplied: tuple[int, ...] | None = None


class Rolled(NamedTuple):
    purpose: str
    dice: tuple[Die, ...]
    faces: tuple[int, ...]


class Told(NamedTuple):
    """An `Event` that has not yet been placed in the scene."""

    kind: str
    text: str
    model: int | None
    cell: int | None
    target: int | None
    amount: int | None


class Referee:
    def __init__(self, tape: Iterable[Any], luck: Luck) -> None:
        self.tape, self._read = list(tape), 0
        self._dice, self._cards, self._supplied = luck
        self._used = 0
        self.log: list[Rolled | Told] = []

    @property
    def luck(self) -> Luck:
        """What is left of it."""
        return Luck(self._dice, self._cards, self._supplied and self._supplied[self._used :])

    @property
    def repeating(self) -> bool:
        return self._read < len(self.tape)

    def next_step(self) -> None:
        self.tape, self._read = [], 0

    def choose(self, seat: int, ask: Ask, choices: Iterable[C], about: Mapping[str, Any]) -> Any:
        if self._read < len(self.tape):
            return self._recall()
        offered = list(choices)
        if len(offered) > 1:
            raise Pause(Question(seat, ask, offered, about))
        return self._note(offered[0])

    def roll(self, purpose: str, dice: tuple[Die, ...]) -> Any:
        if self._read < len(self.tape):
            return self._recall()
        faces = tuple([self._face(die, purpose) for die in dice])
        self.log.append(Rolled(purpose, dice, faces))
        return self._note(faces)

    def chance(self, count: int) -> Any:
        """A number below `count`, for what no die decides."""
        if self._read < len(self.tape):
            return self._recall()
        self._cards = (self._cards * MULTIPLIER + INCREMENT) & WORD
        return self._note(self._cards * count >> WORD_BITS)

    def _face(self, die: Die, purpose: str) -> int:
        if self._supplied is None:
            self._dice = (self._dice * MULTIPLIER + INCREMENT) & WORD
            return (self._dice * die.sides >> WORD_BITS) + 1
        if self._used == len(self._supplied):
            raise DiceNeeded(1, die.sides, f"{purpose} ({die.name})")
        face: int = self._supplied[self._used]
        if face > die.sides:
            raise ImpossibleFace(die, face, kept=self._used)
        self._used += 1
        return face

    def _recall(self) -> Any:
        self._read += 1
        return self.tape[self._read - 1]

    def _note(self, entry: Any) -> Any:
        self.tape.append(entry)
        self._read += 1
        return entry


class Auditor(Referee):
    """Repeats a tape that came from a file, and refuses what no game could have put on it."""

    def choose(self, seat: int, ask: Ask, choices: Iterable[C], about: Mapping[str, Any]) -> Any:
        offered = list(choices)
        if self.repeating:
            self._settle(offered, f"an answer to {ask.name!r}")
        return super().choose(seat, ask, offered, about)

    def roll(self, purpose: str, dice: tuple[Die, ...]) -> Any:
        if self.repeating:
            faces = self.tape[self._read]
            fits = isinstance(faces, tuple) and len(faces) == len(dice)
            fits = fits and all(1 <= f <= die.sides for f, die in zip(faces, dice, strict=True))
            require(fits, f"tape: {faces!r} is not {purpose}.")
        return super().roll(purpose, dice)

    def chance(self, count: int) -> Any:
        if self.repeating:
            self._settle(range(count), "a draw")
        return super().chance(count)

    def next_step(self) -> None:
        require(not self.repeating, "tape: it is longer than its step.")
        super().next_step()

    def _settle(self, possible: Sequence[Choice], what: str) -> None:
        entry = self.tape[self._read]
        require(entry in possible, f"tape: {entry!r} is not {what}.")
        self.tape[self._read] = possible[possible.index(entry)]  # a Model is saved as a tuple
