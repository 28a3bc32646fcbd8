"""How long a search may go on."""

import math
import numbers
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs import InputError
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.options import checked_count

Reals = NDArray[np.float64]
MOST_SIMULATIONS = 1_000_000_000
SIMULATIONS_A_CANDIDATE = 4  # halving needs two, and more make it reliable
CANDIDATES_A_SECOND = 400  # a cautious guess, since they are listed before the pace is known


class Budget:
    """For one decision. The first limit reached stops the search; with neither, `usual` does."""

    def __init__(self, simulations: int | None, seconds: float | None, usual: int) -> None:
        if simulations is None:
            simulations = usual if seconds is None else MOST_SIMULATIONS
        self.simulations = checked_count("simulations", simulations, MOST_SIMULATIONS)
        if seconds is not None and not (is_number(seconds) and 0 < seconds < math.inf):
            raise InputError(f"seconds is a number above 0, not {seconds!r}.")
        self.seconds = seconds

    @property
    def breadth(self) -> int:
        """The most candidates that it can compare."""
        by_time = math.inf if self.seconds is None else self.seconds * CANDIDATES_A_SECOND
        return int(max(min(self.simulations / SIMULATIONS_A_CANDIDATE, by_time), 2))


class Meter:
    """A budget that is being spent."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._started = self._asked = perf_counter()
        self._out_of_time = False

    def is_out_of_time(self) -> bool:
        """Whether as much work again as was done since the last call would overrun."""
        if self.budget.seconds is not None:
            before, self._asked = self._asked, perf_counter()
            next_time = self._asked + (self._asked - before)
            self._out_of_time |= next_time - self._started >= self.budget.seconds
        return self._out_of_time

    def room(self, shares: Reals, spent: Ints) -> Ints:
        """How many more simulations fit in a share of the budget, at the pace of those `spent`."""
        whole = np.full(len(spent), float(self.budget.simulations))
        if self.budget.seconds is not None and (elapsed := perf_counter() - self._started):
            whole = np.minimum(whole, spent * self.budget.seconds / elapsed)
        return np.asarray(shares * whole - spent, np.int64).clip(min=0)


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def checked_number(what: str, value: float, most: float) -> float:
    if not (is_number(value) and 0 <= value <= most):
        raise InputError(f"{what} is a number from 0 to {most:g}, not {value!r}.")
    return float(value)
