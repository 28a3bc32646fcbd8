"""Turning one seed into independent streams, alike in every process."""

import hashlib
import itertools
import numbers
import secrets
import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from coven_rl.envs.core.errors import InputError

T = TypeVar("T")
Draws = Iterator[int]
SEED_BITS = 63
MAPS_IN_POOL = 8
GAMES_PER_NEW_MAP = 1024


def checked_seed(seed: object) -> int:
    """The user's seed, or a fresh one for `None`."""
    if seed is None:
        return secrets.randbits(SEED_BITS)
    if not isinstance(seed, numbers.Integral) or int(seed) < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {seed!r}.")
    return int(seed)


def digest(seed: int, stream: str, size: int) -> bytes:
    return hashlib.blake2b(f"{seed} {stream}".encode(), digest_size=size).digest()


def derive(seed: int, stream: str) -> int:
    """A seed for the named stream, unrelated to `seed` and to every other stream."""
    return int.from_bytes(digest(seed, stream, 8)) >> (64 - SEED_BITS)


def draws(seed: int, stream: str) -> Draws:
    """Endless 32-bit numbers. Unlike `random`'s, they cost little to seed and can never change."""
    for block in itertools.count():
        yield from struct.unpack("<16I", digest(seed, f"{stream} {block}", 64))


def fraction(rng: Draws) -> float:
    return next(rng) / 2**32


def pick(rng: Draws, choices: Sequence[T]) -> T:
    return choices[next(rng) * len(choices) >> 32]


class Deal(NamedTuple):
    """Fixes one game: its lists, missions and dice by `seed`, and its map by `map_seed`."""

    seed: int
    map_seed: int


class Dealer:
    """An endless run of games. The first is the game of `seed` itself.

    Surveying a map costs more than a whole game, so later games share a pool of maps, in which
    the oldest is replaced now and then.
    """

    def __init__(self, seed: int | None) -> None:
        self.seed = checked_seed(seed)
        self.dealt = 0
        self.first_map = derive(self.seed, "maps")

    def deal(self, row: int = 0, rows: int = 1) -> Deal:
        """Neighbouring rows of a batch get the same map, which keeps its tables in the cache."""
        number, self.dealt = self.dealt, self.dealt + 1
        if number == 0:
            return Deal(self.seed, self.seed)
        seed = derive(self.seed, f"game {number}")
        in_pool = (row * MAPS_IN_POOL + seed % MAPS_IN_POOL) // rows
        return Deal(seed, self.first_map + number // GAMES_PER_NEW_MAP + in_pool)
