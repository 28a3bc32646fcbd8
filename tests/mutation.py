"""Changing documents and text at random, in ways that often get past a first check."""

import copy
import datetime
import functools
import operator
import pickle
import re
from collections import defaultdict

# Another of these would compile a game afresh. test_limits.py tries their ends.
SHAPING_KEYS = ("board_width", "board_height", "most_models", "most_units")
ORIGIN = "origin"  # where a sample came from, which is no part of it
AT_LIMITS = [0, 0, 1, 1, 2, 3, 4, 6, 8, 10, 12, 20, 20, 24, 40, 40, 72, 100, 200, 1000, 10_000]
PAST_LIMITS = [-1, 21, 41, 128, 256, 2**15, 10**6, 2**31, 2**63, 10**400]
FRACTIONS = [0.0, 0.5, 1.0, 10.0, -1.0, 5e-324, 1e308, float("inf"), float("nan")]
DICE = ["0", "D1", "40D1", "D40", "2D20", "0D6", "D0", "D6+34", "999D999"]
WORDS = ["", " ", "?", "random", "Zoë", "{who}", "{", "%s", "\0", "\n", "x" * 5000, "\ud800"]
PATHS = ["a.toml", "~nobody-at-all/a.toml", "a\0.toml", "x" * 5000 + ".toml", "./"]
OTHERS = [None, True, [], {}, [[]], [None], {"": {}}, datetime.date(2000, 1, 1)]
ODD = [*PAST_LIMITS, *FRACTIONS, *WORDS, *PATHS, *OTHERS]
SIGNS = ";:+,&\n #.%=[]\"'1W"


def entries(data, path=()):
    """Every value inside a document, after its path."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if key not in (*SHAPING_KEYS, ORIGIN):
            yield (*path, key), value
            if isinstance(value, dict | list):
                yield from entries(value, (*path, key))


def by_field(document):
    """So that a long list gets no more changes than a single number."""
    fields = defaultdict(list)
    for path, value in entries(document):
        name = next(key for key in reversed(path) if isinstance(key, str)), type(path[-1])
        fields[name].append((path, value))
    return fields


def mutated(document, rng, donor):
    """With a few changes. `donor` is a document of the same kind, which lends its parts."""
    document, lent = pickle.loads(pickle.dumps(document)), by_field(donor)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if fields := by_field(document):
            path, value = rng.choice(fields[name := rng.choice(list(fields))])
            holder = functools.reduce(operator.getitem, path[:-1], document)
            kin = [other for _, other in lent[name]]
            change(holder, path[-1], copy.deepcopy(another(value, kin, rng)), rng)
    return document


def change(holder, key, value, rng):
    chance = rng.random()
    if chance < 0.06:
        del holder[key]
    elif chance < 0.2 and isinstance(holder, list):
        holder.insert(rng.randrange(len(holder) + 1), rng.choice([value, holder[key]]))
    elif chance < 0.1:
        name = rng.choice([*WORDS, key.upper(), f"{key} 2", "{" + key, f"{key}.{key}"])
        holder[name] = holder.pop(key) if rng.random() < 0.5 else copy.deepcopy(holder[key])
    else:
        holder[key] = value


def another(value, kin, rng):
    if rng.random() < 0.15 or not kin:
        return rng.choice(ODD)
    if isinstance(value, bool):
        return not value
    if rng.random() < 0.25 or isinstance(value, dict):
        return rng.choice(kin)
    if isinstance(value, float):
        return rng.choice(FRACTIONS)
    if isinstance(value, str):
        is_dice = re.fullmatch(r"[\dD+]+", value)
        return rng.choice(DICE) if is_dice else mistyped(value, rng, str(rng.choice(kin)))
    if isinstance(value, list):
        return rng.choice([[], value[:1], value[::-1], value * 2, (value * 40)[:200]])
    near = [value - 1, value + 1] if isinstance(value, int) else []
    return rng.choice([*AT_LIMITS, *near * 4])


def mistyped(text, rng, donor):
    """With a word or a sign lost, repeated, or replaced."""
    parts = re.findall(r"\w+|\W", text) or [""]
    at = rng.randrange(len(parts))
    lent = rng.choice(re.findall(r"\w+|\S", donor) or [""])
    own = [lent, lent, lent, "", parts[at].upper(), parts[at] * 2]
    parts[at] = rng.choice([*own, rng.choice(SIGNS), parts[at] + rng.choice(WORDS)])
    return "".join(parts)


def spoilt(data, rng):
    """Bytes as a bad disk or a stopped download leaves them."""
    at = rng.randrange(len(data) + 1)
    later = rng.randrange(at, len(data) + 1)
    ends = [b"", data[later:], rng.randbytes(1) + data[at + 1 :], bytes(later - at) + data[later:]]
    return data[:at] + rng.choice(ends)
