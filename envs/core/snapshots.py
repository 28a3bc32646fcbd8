"""What every compiled game needs to save its records as plain data, and to check them again."""

from typing import Any

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.records import NONE


def plain(record: Any, fields: tuple[str, ...]) -> dict[str, Any]:
    return {name: record[name].item() for name in fields}


def index_or_none(index: int) -> int | None:
    return None if index == NONE else int(index)


def or_none(index: int | None) -> int:
    return NONE if index is None else index


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise InputError(complaint)
