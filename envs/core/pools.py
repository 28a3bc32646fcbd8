"""Where a seat's list comes from: a name, a file, a line, a weighted pool, or chance."""

import bisect
import itertools
import numbers
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import locate, names_a_file, read_toml, shipped_files
from coven_rl.envs.core.names import closest, find, fold, unknown
from coven_rl.envs.core.schema import Versioned
from coven_rl.envs.core.seeds import Draws, fraction

RANDOM = "random"
LIGHTEST, HEAVIEST = 1e-300, 1e300  # weights beyond these could not be added up and drawn from
U = TypeVar("U")


class Army(tuple[U, ...]):
    """Units in canonical order, so that equal lists are equal. `str` gives the one-line form."""

    def __str__(self) -> str:
        return "; ".join(map(str, self))


A = TypeVar("A", bound=Army[Any], covariant=True)


class Recruiter(Protocol[A]):
    """Knows which lists are legal."""

    def parse(self, text: str) -> A: ...
    def draw(self, rng: Draws, split: str) -> A: ...


class ListFile(Versioned):
    name: str = ""
    units: list[str] | str

    @property
    def line(self) -> str:
        return self.units if isinstance(self.units, str) else ";".join(self.units)


class Entry(NamedTuple):
    """A list as it was written, before any rules have judged it."""

    text: str | None  # None is a random list
    weight: float = 1.0
    origin: str = "list"
    designation: Any = None  # the rules that its file names, in a game that has several


def plain_entry(data: Mapping[str, Any], path: Path) -> Entry:
    return Entry(ListFile.read(data).line, origin=str(path))


class Shelf(NamedTuple):
    """A game's ready-made lists, and its way of reading a list's file."""

    folder: Path
    entry_in: Callable[[Mapping[str, Any], Path], Entry] = plain_entry
    one_unit_is_a_list: bool = False

    def named(self) -> dict[str, Path]:
        return shipped_files(self.folder)

    def entries(self, source: Any) -> list[Entry]:
        """A mapping gives weights, and a sequence is a pool of equal weights."""
        if isinstance(source, Mapping):
            entries = [self.entry(each)._replace(weight=checked(w)) for each, w in source.items()]
        elif isinstance(source, Sequence) and not isinstance(source, str | Army):
            entries = [self.entry(each) for each in source]
        else:
            entries = [self.entry(source)]
        if not any(entry.weight >= LIGHTEST for entry in entries):
            raise InputError("a pool needs a list with a weight above 0.")
        return entries

    def entry(self, source: object) -> Entry:
        if source is None or fold(source) == RANDOM:
            return Entry(None)
        if isinstance(source, Army):
            return Entry(str(source))
        named = self.named()
        if names_a_file(source) or find(source, named):
            entry = self.read(path := locate("list", source, named))
            return entry._replace(origin=f"list {source!r}") if path in named.values() else entry
        if isinstance(source, str) and set(source) & set(":;\n"):
            return Entry(source.replace("\r", "\n"))
        if isinstance(source, str) and self.one_unit_is_a_list and not closest(source, named):
            return Entry(source)
        raise unknown("list", source, [*named, RANDOM])

    def read(self, path: Path) -> Entry:
        data = read_toml(path, has_paths=True)
        with located(path):
            return self.entry_in(data, path)


def checked(weight: Any) -> float:
    if not isinstance(weight, numbers.Real) or weight < 0 or not weight <= HEAVIEST:
        raise InputError(f"a list's weight is a number from 0 up to {HEAVIEST}, not {weight!r}.")
    return float(weight)


class Pool(Generic[A]):
    """The lists that one seat may field."""

    def __init__(self, entries: Sequence[Entry], muster: Recruiter[A]) -> None:
        self.muster = muster
        self.lists = [self._judged(entry) for entry in entries]
        self.thresholds = list(itertools.accumulate(entry.weight for entry in entries))

    def _judged(self, entry: Entry) -> A | None:
        with located(entry.origin):
            return None if entry.text is None else self.muster.parse(entry.text)

    def draw(self, rng: Draws, split: str) -> A:
        drawn = bisect.bisect(self.thresholds, fraction(rng) * self.thresholds[-1])
        return self.lists[drawn] or self.muster.draw(rng, split)
