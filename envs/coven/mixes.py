"""The mixes of unit types that a Designation allows."""

import functools
from collections.abc import Iterator

from coven_rl.envs.coven.sheet import Designation

Mix = tuple[str, ...]
Limit = tuple[str, int, int]  # a type, with its least and its most
MIXES_REMEMBERED = 1024


class Mixes:
    """Each is worked out from its number, since twelve types can have 80 million."""

    def __init__(self, designation: Designation) -> None:
        self._size = designation.list.units
        self._limits = tuple((name, u.least, u.most) for name, u in designation.units.items())
        self._count = ways(self._limits, self._size)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: int) -> Mix:
        return mix_numbered(self._limits, self._size, number)

    def __iter__(self) -> Iterator[Mix]:
        return map(self.__getitem__, range(len(self)))

    def counts_of(self, name: str) -> list[int]:
        """How many of one type a list may have."""
        (own,) = (limit for limit in self._limits if limit[0] == name)
        others = tuple(limit for limit in self._limits if limit != own)
        return [count for count in counts(own, self._size) if ways(others, self._size - count)]


def counts(limit: Limit, room: int) -> range:
    _, least, most = limit
    return range(least, min(most, room) + 1)


@functools.lru_cache(MIXES_REMEMBERED)
def ways(limits: tuple[Limit, ...], size: int) -> int:
    if not limits:
        return int(size == 0)
    return sum(ways(limits[1:], size - count) for count in counts(limits[0], size))


@functools.lru_cache(MIXES_REMEMBERED)
def mix_numbered(limits: tuple[Limit, ...], size: int, number: int) -> Mix:
    """Those with the fewest of the first type come first. Seeded draws depend on this order."""
    for count in counts(limits[0], size) if limits else ():
        if number < (with_count := ways(limits[1:], size - count)):
            return (limits[0][0],) * count + mix_numbered(limits[1:], size - count, number)
        number -= with_count
    return ()
