"""Coven's list files and pools, which know their Designation."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coven_rl.envs.core import pools
from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.pools import Entry, Shelf
from coven_rl.envs.coven.house_rules import DATA, load_designation
from coven_rl.envs.coven.lists import ArmyList, Muster


class ListFile(pools.ListFile):
    designation: str | None = None  # a name, or a path from this file's folder


def entry_in(data: Mapping[str, Any], path: Path) -> Entry:
    file = ListFile.read(data)
    source: object = file.designation
    if file.designation and file.designation.strip().lower().endswith(".toml"):
        source = path.parent / file.designation.strip().replace("\\", "/")
    designation = load_designation(source) if source else None
    return Entry(file.line, origin=str(path), designation=designation)


SHELF = Shelf(DATA / "lists", entry_in)
read_entries, read_entry = SHELF.entries, SHELF.entry


class Pool(pools.Pool[ArmyList]):
    muster: Muster

    def _judged(self, entry: Entry) -> ArmyList | None:
        seat = self.muster.designation.name
        if entry.designation and entry.designation.name != seat:
            raise InputError(
                f"{entry.origin}: this list is for {entry.designation.name}; the seat plays {seat}."
            )
        return super()._judged(entry)
