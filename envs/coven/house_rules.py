"""Loading the core numbers and Designations, and laying house rules over them."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import locate, read_toml, shipped_files
from coven_rl.envs.core.house_rules import HouseRules, layers_of, overlaid
from coven_rl.envs.core.names import find, spelling, unknown
from coven_rl.envs.coven.sheet import CoreRules, Designation

DATA = Path(__file__).parent / "data"
DEFAULT_DESIGNATION = "Terra-28"
NAMED_TABLES = ("units", "equipment", "heretech", "orders", "missions")


@functools.cache
def printed_rules() -> CoreRules:
    return CoreRules.read(read_toml(DATA / "rules.toml"))


@functools.cache
def shipped_designation(path: Path) -> Designation:
    return Designation.read(read_toml(path))


def load_designation(source: object) -> Designation:
    """From a name, a file or a mapping."""
    if isinstance(source, Designation | Mapping):
        with located("designation"):
            return Designation.read(source)
    shipped = shipped_files(DATA / "designations")
    path = locate("Designation", DEFAULT_DESIGNATION if source is None else source, shipped)
    if path in shipped.values():
        return shipped_designation(path)
    data = read_toml(path)
    with located(path):
        return Designation.read(data)


def apply_house_rules(
    house_rules: HouseRules, designations: Sequence[Designation], core: CoreRules | None = None
) -> tuple[CoreRules, tuple[Designation, ...]]:
    """Several sets of house rules are laid one over another, on the printed numbers by default."""
    core, designations = core or printed_rules(), tuple(designations)
    for where, changes in layers_of(house_rules):
        with located(where):
            core, designations = laid_over(changes, core, designations)
    return core, designations


def laid_over(
    changes: Mapping[str, Any], core: CoreRules, designations: Sequence[Designation]
) -> tuple[CoreRules, tuple[Designation, ...]]:
    """A change to a named entry applies in each Designation that has the entry."""
    known = [*type(core).model_fields, "list", *NAMED_TABLES]
    changes = {spelling("key", key, known): value for key, value in changes.items()}
    numbers = {key: value for key, value in changes.items() if key in type(core).model_fields}
    tables = {key: value for key, value in changes.items() if key not in numbers}
    check_entries_exist(tables, designations)
    core = core.read(core.model_dump() | numbers)
    return core, tuple(amended(designation, tables) for designation in designations)


def check_entries_exist(tables: Mapping[str, Any], designations: Sequence[Designation]) -> None:
    for table, entries in tables.items():
        if not isinstance(entries, Mapping):
            raise InputError(f"{table} must be a table, not {entries!r}.")
        if table in NAMED_TABLES:
            known = {name: None for each in designations for name in getattr(each, table)}
            if missing := [name for name in entries if not find(name, known)]:
                raise unknown(f"entry of {table}", missing[0], known)


def amended(designation: Designation, tables: Mapping[str, Any]) -> Designation:
    data = designation.model_dump()
    for table, entries in tables.items():
        its_own = {
            name: change
            for name, change in entries.items()
            if table not in NAMED_TABLES or find(name, data[table])
        }
        data[table] = overlaid(data[table], its_own)
    return Designation.read(data)
