"""A game's options as plain data, for the files that must remember them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from coven_rl.envs.core.files import absolute, names_a_file

# The options that may hold paths, and what stands for None inside them, since TOML has no null.
BLANKS = dict.fromkeys(("lists", "own_list", "opponent_list", "missions"), "random")
BLANKS |= dict.fromkeys(("map", "rules", "designations"), "")


def anchored_options(options: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """With absolute paths, starting from `folder`, and plain values."""
    held = [name for name in BLANKS if options.get(name) is not None]
    return {
        **options,
        **{name: anchored_value(options[name], folder, BLANKS[name]) for name in held},
    }


def anchored_value(value: Any, folder: Path, blank: str = "") -> Any:
    if names_a_file(value):
        return str(absolute(value, folder))
    if isinstance(value, Mapping):
        return dict(anchored_value(pair, folder, blank) for pair in value.items())
    if type(value) in (list, tuple):
        return [anchored_value(each, folder, blank) for each in value]
    if isinstance(value, tuple):  # a list of units, which prints as its line
        return str(value)
    return blank if value is None else value.item() if isinstance(value, np.generic) else value
