"""House rules: changes to a game's data, from files or mappings, laid one over another."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import Source, locate, read_toml
from coven_rl.envs.core.names import find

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
            tree = nested(changes)
        yield where, tree


def nested(changes: Mapping[str, Any]) -> dict[str, Any]:
    """`{"units.gunner.hp": 4}` as TOML would read it."""
    tree: dict[str, Any] = {}
    for key, value in changes.items():
        head, dot, rest = str(key).partition(".")
        tree = joined(tree, {head: nested({rest: value}) if dot else value})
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
    return result


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for typed, value in changes.items():
        key = find(typed, result) or typed
        both_tables = isinstance(result.get(key), Mapping) and isinstance(value, Mapping)
        result[key] = overlaid(result[key], value) if both_tables else value
    return result
