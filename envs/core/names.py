"""Matching the names that people type to the names that we know."""

import difflib
import functools
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from coven_rl.envs.core.errors import InputError

T = TypeVar("T")
MOST_NAMES_LISTED = 12
NAMES_REMEMBERED = 4096


def fold(name: object) -> str:
    """A name without its letter case, spacing, hyphens, underscores and other punctuation."""
    return folded(str(name))


@functools.lru_cache(NAMES_REMEMBERED)
def folded(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def closest(name: object, known: Iterable[str]) -> str | None:
    """The known name that was probably meant."""
    by_fold = {fold(each): each for each in known}
    typed = fold(name)
    matches = difflib.get_close_matches(typed, by_fold, n=1, cutoff=0.7)
    matches += [each for each in by_fold if typed and typed in each]
    return by_fold[matches[0]] if matches else None


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that we do not know, with a suggestion or else the choices."""
    choices = list(known)
    if meant := closest(name, choices):
        return InputError(f"unknown {what} {name!r}. Did you mean {meant!r}?")
    listed = ", ".join(choices[:MOST_NAMES_LISTED]) or "nothing"
    more = ", ..." if len(choices) > MOST_NAMES_LISTED else "."
    return InputError(f"unknown {what} {name!r}. Choose from: {listed}{more}")


def find(name: object, known: Iterable[str]) -> str | None:
    """Our spelling of `name`, if we know it."""
    typed = fold(name)
    return next((each for each in known if fold(each) == typed), None)


def spelling(what: str, name: object, known: Iterable[str]) -> str:
    """Our spelling of `name`, which must be one of the known names."""
    choices = list(known)
    if (found := find(name, choices)) is None:
        raise unknown(what, name, choices)
    return found


def look_up(what: str, name: object, known: Mapping[str, T]) -> T:
    return known[spelling(what, name, known)]
