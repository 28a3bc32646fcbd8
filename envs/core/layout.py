"""The shape of a game's observations and actions.

An observation is a row of global facts and one row of features for each action. Every feature is
a byte with a name and an upper bound. Actions are numbered cells first, then models, then
options; a flat observation holds facts, models, options and cells, in that order.

On a board, cells go row by row, and a model's first two features are its column and its row.
They count from 1, are 0 off the board, and have the board's size as their bounds.
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, get_args, get_type_hints

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.records import Record, Shape

Bytes = NDArray[np.uint8]
Observation = Any  # a dict of arrays, or one flat array
Flag = Annotated[int, np.uint8, 1]
FORMS = ("structured", "flat")


@dataclass(frozen=True)
class Rows:
    """`count` actions of one kind, and the upper bound of each feature that describes one."""

    count: int = 0
    features: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    facts: Mapping[str, int]
    cells: Rows = Rows()
    models: Rows = Rows()
    options: Rows = Rows()

    @functools.cached_property
    def actions(self) -> int:
        return self.cells.count + self.models.count + self.options.count

    @functools.cached_property
    def bounds(self) -> dict[str, Bytes]:
        """The upper bounds of each part of a structured observation."""
        parts = {"facts": np.array(list(self.facts.values()), np.uint8)}
        for name in ("models", "options", "cells"):
            rows: Rows = getattr(self, name)
            parts[name] = np.tile(np.array(list(rows.features.values()), np.uint8), (rows.count, 1))
        return {name: part for name, part in parts.items() if part.size}

    @functools.cached_property
    def flat_bounds(self) -> Bytes:
        return np.concatenate([part.ravel() for part in self.bounds.values()])

    @functools.cached_property
    def size(self) -> int:
        return len(self.flat_bounds)

    @functools.cached_property
    def leading_bounds(self) -> Bytes:
        """Of all but the cells, which come last."""
        cell_features = self.cells.count * len(self.cells.features)
        return self.flat_bounds[: self.size - cell_features]

    @functools.cached_property
    def _spans(self) -> list[tuple[str, slice, tuple[int, ...]]]:
        spans, start = [], 0
        for name, part in self.bounds.items():
            spans.append((name, slice(start, start + part.size), part.shape))
            start += part.size
        return spans

    def empty(self, count: int) -> tuple[Bytes, NDArray[np.int8]]:
        """Room for some flat observations, and for their masks."""
        return np.empty((count, self.size), np.uint8), np.empty((count, self.actions), np.int8)

    def space(self, form: str) -> spaces.Space[Any]:
        if form == "flat":
            return spaces.Box(0, self.flat_bounds, dtype=np.uint8)
        parts = self.bounds.items()
        return spaces.Dict([(name, spaces.Box(0, high, dtype=np.uint8)) for name, high in parts])

    def shaped(self, flat: Observation, form: str) -> Observation:
        """A flat array or tensor, of one observation or many, in the given form, without a copy."""
        if form == "flat":
            return flat
        if flat.ndim == 1:  # the same, but quicker, for the AEC loop
            return {name: flat[span].reshape(shape) for name, span, shape in self._spans}
        batch = flat.shape[:-1]
        return {name: flat[..., span].reshape(batch + shape) for name, span, shape in self._spans}


def checked_form(form: object) -> str:
    return spelling("observation form", form, FORMS)


def features_of(row: type[Record]) -> dict[str, int]:
    """The bound of each byte of a record, from fields like `Annotated[int, np.uint8, bound]`."""
    features: dict[str, int] = {}
    for name, hint in get_type_hints(row, include_extras=True).items():
        if not isinstance(hint, type) and isinstance(shape := get_args(hint)[1], Shape):
            (element,) = get_args(get_args(hint)[0])
            count = int(shape.lengths[0])
            for each in (f"{name}.{index}" for index in range(count)):
                features |= bounds_in(each, element)
        else:
            features |= bounds_in(name, hint)
    return features


def bounds_in(name: str, hint: Any) -> dict[str, int]:
    """Of a record, or of one byte."""
    if isinstance(hint, type):
        return {f"{name}.{inner}": bound for inner, bound in features_of(hint).items()}
    return {name: get_args(hint)[-1]}
