"""House rules: changes to a game's data, from files or mappings, laid one over another."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import DEEPEST, Source, locate, read_toml
from coven_rl.envs.core.names import find
from coven_rl.envs.core.schema import Versioned

MOST_KEYS = 500  # in one table, since each is compared with all the others
Layer = Source | Mapping[str, Any]
HouseRules = Layer | Sequence[Layer] | None


def layers_of(house_rules: HouseRules) -> Iterator[tuple[str, dict[str, Any]]]:
    """Where each set of changes came from, for messages, and the changes."""
    layers: Any = house_rules if isinstance(house_rules, list | tuple) else [house_rules]
    for layer in layers:
        if layer is None:
            continue
        path = None if isinstance(layer, Mapping) else locate("house-rule file", layer, {})
        where, changes = (str(path), read_toml(path)) if path else ("rules", layer)
        with located(where):
            tree = without_format(nested(changes))
        yield where, tree


def without_format(changes: dict[str, Any]) -> dict[str, Any]:
    """It is the file's version, and no rule."""
    if key := find("format", changes):
        Versioned.read({key: changes.pop(key)})
    return changes


def nested(changes: Mapping[str, Any]) -> dict[str, Any]:
    """`{"units.gunner.hp": 4}` as TOML would read it."""
    tree: dict[str, Any] = {}
    for key, value in changes.items():
        head, *rest = str(key).split(".", DEEPEST)
        for part in reversed(rest):
            value = {part: value}
        tree = joined(tree, {head: value})
    return tree


def joined(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    """Two sets of changes, which may share tables but not values."""
    result = dict(first)
    for typed, value in second.items():
        if (key := find(typed, result)) is None:
            result[typed] = joined({}, value) if isinstance(value, Mapping) else value
        elif isinstance(result[key], Mapping) and isinstance(value, Mapping):
            result[key] = joined(result[key], value)
        else:
            raise InputError(f"{key!r} is given twice.")
        if len(result) > MOST_KEYS:
            raise InputError(f"a table has at most {MOST_KEYS} keys.")
    return result


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for typed, value in changes.items():
        key = find(typed, result) or typed
        both_tables = isinstance(result.get(key), Mapping) and isinstance(value, Mapping)
        result[key] = overlaid(result[key], value) if both_tables else value
    return result
