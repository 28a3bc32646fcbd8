"""Changing one thing in a snapshot."""

import copy
import functools
import operator

REMOVED = object()
ODD_VALUES = [REMOVED, None, -1, 0, 1, 7, 19, 999, 10**20, 0.5, True, "move", "", [], {}]


def changed(snapshot, path, value):
    snapshot = copy.deepcopy(snapshot)
    holder = functools.reduce(operator.getitem, path[:-1], snapshot)
    if value is REMOVED:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return snapshot


def paths(data):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in items:
        yield (key,)
        if isinstance(value, dict | list) and key not in ("rules", "designations", "terrain"):
            yield from ((key, *rest) for rest in paths(value))
