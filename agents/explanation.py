"""Why an agent chose as it did."""

from collections.abc import Mapping
from dataclasses import dataclass

from coven_rl.envs import InputError, Position

TOP = 5


@dataclass(frozen=True)
class Alternative:
    """An action that an agent weighed. It has None for whichever measure the agent lacks."""

    action: int
    description: str
    probability: float | None = None
    value: float | None = None


@dataclass(frozen=True)
class Explanation:
    """A choice, and the best alternatives in order. The choice is always among them."""

    action: int
    alternatives: tuple[Alternative, ...]

    def __str__(self) -> str:
        return "\n".join(map(self._line, self.alternatives))

    def _line(self, each: Alternative) -> str:
        mark = ">" if each.action == self.action else " "
        probability = "" if each.probability is None else f" {each.probability:4.0%}"
        value = "" if each.value is None else f" {each.value:+6.2f}"
        return f"{mark}{probability}{value}  {each.description}"


def explanation(
    position: Position,
    action: int,
    top: int | None,
    probabilities: Mapping[int, float] | None = None,
    values: Mapping[int, float] | None = None,
) -> Explanation:
    """Ranked by probability and then by value. With `top=None`, nothing is left out."""
    if top is not None and (not isinstance(top, int) or top < 1):
        raise InputError(f"top must be a whole number from 1, or None, not {top!r}.")
    shares, worths = probabilities or {}, values or {}

    def rank(each: int) -> tuple[float, float, bool]:
        return shares.get(each, 0.0), worths.get(each, float("-inf")), each == action

    best = sorted({*shares, *worths, action}, key=rank, reverse=True)[:top]
    best = best if action in best else [*best[:-1], action]
    weighed = (Alternative(a, position.describe(a), shares.get(a), worths.get(a)) for a in best)
    return Explanation(action, tuple(weighed))
