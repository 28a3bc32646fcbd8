"""Remembering what is slow to work out."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

V = TypeVar("V")
MOST_REMEMBERED = 20_000


class Bounded(dict[tuple[Any, ...], V]):
    """For what takes more to work out than its key: `kept.get(key) or kept.keep(key, ...)`."""

    def keep(self, key: tuple[Any, ...], value: V) -> V:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        self[key] = value
        return value


class Memo(Bounded[V]):
    """`memo[a, b]` is `work(a, b)`. Unlike a cached method, it goes when its owner does."""

    def __init__(self, work: Callable[..., V]) -> None:
        self.work = work

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self.work,)

    def __missing__(self, key: tuple[Any, ...]) -> V:
        return self.keep(key, self.work(*key))


class once(Generic[V]):  # noqa: N801 - a decorator
    """`functools.cached_property`, without the lock that makes it slow before Python 3.12."""

    def __init__(self, work: Callable[[Any], V]) -> None:
        self.work, self.name = work, work.__name__

    def __get__(self, owner: Any, kind: object = None) -> V:
        value = owner.__dict__[self.name] = self.work(owner)
        return value
