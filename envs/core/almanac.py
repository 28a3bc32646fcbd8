"""What a game can answer with no battle: whether a list is legal, and an Attack's odds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple


class Verdict(NamedTuple):
    """On a legal list."""

    line: str  # its canonical form
    words: str
    facts: Mapping[str, Any]  # JSON-ready


class Reckoning(NamedTuple):
    odds: Any  # a dataclass of fractions, with at least `mean`, `slain` and `distribution`
    words: Sequence[str]
    spreads: Mapping[str, Sequence[Fraction]]  # what is counted, and the chances of 0, 1, 2...


class Almanac(ABC):
    conditions: ClassVar[tuple[str, ...]]  # the keywords that `reckon` takes

    @abstractmethod
    def verdict(self, seed: int) -> Verdict:
        """On the first seat's list. `seed` fixes a random one."""

    @abstractmethod
    def reckon(
        self, attacker: str | None, weapon: str, target: str, **conditions: Any
    ) -> Reckoning: ...
