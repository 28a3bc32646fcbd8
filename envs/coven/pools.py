"""Where a seat's list comes from: a name, a file, a line, a weighted pool, or chance."""

import bisect
import itertools
import math
import numbers
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import locate, names_a_file, read_toml, shipped_files
from coven_rl.envs.core.names import find, fold, unknown
from coven_rl.envs.core.schema import Versioned
from coven_rl.envs.core.seeds import Draws, fraction
from coven_rl.envs.coven.house_rules import DATA, load_designation
from coven_rl.envs.coven.lists import ArmyList, Muster
from coven_rl.envs.coven.sheet import Designation

RANDOM = "random"


class ListFile(Versioned):
    name: str = ""
    designation: str | None = None  # a name, or a path from this file's folder
    units: list[str] | str

    @property
    def line(self) -> str:
        return self.units if isinstance(self.units, str) else ";".join(self.units)


class Entry(NamedTuple):
    """A list as it was written, before any Designation has judged it."""

    text: str | None  # None is a random list
    weight: float = 1.0
    origin: str = "list"
    designation: Designation | None = None


def named_lists() -> dict[str, Path]:
    return shipped_files(DATA / "lists")


def read_entries(source: Any) -> list[Entry]:
    """A mapping gives weights, and a sequence is a pool of equal weights."""
    if isinstance(source, Mapping):
        entries = [read_entry(each)._replace(weight=checked(w)) for each, w in source.items()]
    elif isinstance(source, Sequence) and not isinstance(source, str | ArmyList):
        entries = [read_entry(each) for each in source]
    else:
        entries = [read_entry(source)]
    if not any(entry.weight for entry in entries):
        raise InputError("a pool needs a list with a weight above 0.")
    return entries


def checked(weight: object) -> float:
    if not isinstance(weight, numbers.Real) or not 0 <= float(weight) < math.inf:
        raise InputError(f"a list's weight is a number from 0 up, not {weight!r}.")
    return float(weight)


def read_entry(source: object) -> Entry:
    if source is None or fold(source) == RANDOM:
        return Entry(None)
    named = named_lists()
    if isinstance(source, ArmyList):
        return Entry(str(source))
    if names_a_file(source) or find(source, named):
        return read_list_file(locate("list", source, named))
    if isinstance(source, str) and set(source) & set(":;\n"):
        return Entry(source.replace("\r", "\n"))
    raise unknown("list", source, [*named, RANDOM])


def read_list_file(path: Path) -> Entry:
    data = read_toml(path)
    with located(path):
        file = ListFile.read(data)
        source: object = file.designation
        if file.designation and file.designation.strip().lower().endswith(".toml"):
            source = path.parent / file.designation.strip().replace("\\", "/")
        designation = load_designation(source) if source else None
    return Entry(file.line, origin=str(path), designation=designation)


class Pool:
    """The lists that one seat may field."""

    def __init__(self, entries: Sequence[Entry], muster: Muster) -> None:
        self.muster = muster
        self.lists = [self._judged(entry) for entry in entries]
        self.thresholds = list(itertools.accumulate(entry.weight for entry in entries))

    def _judged(self, entry: Entry) -> ArmyList | None:
        seat = self.muster.designation.name
        with located(entry.origin):
            if entry.designation and entry.designation.name != seat:
                raise InputError(
                    f"this list is for {entry.designation.name}; the seat plays {seat}."
                )
            return None if entry.text is None else self.muster.parse(entry.text)

    def draw(self, rng: Draws, split: str) -> ArmyList:
        drawn = bisect.bisect(self.thresholds, fraction(rng) * self.thresholds[-1])
        return self.lists[drawn] or self.muster.draw(rng, split)
