"""The decorators that compile rules."""

import itertools
import secrets
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba.core import bytecode
from numba.extending import register_jitable

from coven_rl.envs.core.cache import cached
from coven_rl.envs.core.linking import AS_ENTRY, AS_KERNEL

F = TypeVar("F", bound=Callable[..., Any])
MOST_BYTE = 255
FLOAT_ZERO: Any = np.float32(0)  # which widens no other float
UNCOUNTED = {"_nrt": False, "error_model": "numpy"}
KERNEL_OPTIONS: Any = UNCOUNTED | AS_KERNEL

# Numba names machine code by counters that restart in each process. Cached code from two
# processes (for two board sizes, say) could then share a name, and one would run for both.
bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))

# Kernels compute in 64 bits. Narrower numbers wrap when interpreted and widen when compiled, and
# every mix of widths would compile its own copy of a kernel. Loops over whole rows narrow again,
# so that LLVM fits more cells in a vector.
widen = cast(Callable[[float], int], np.int64)
byte = cast(Callable[[float], int], np.uint8)
short = cast(Callable[[float], int], np.int16)
unsigned = cast(Callable[[float], int], np.uint64)  # an index that need not be checked for a sign


def kernel(function: F) -> F:
    """A rule: compiled when an entry point calls it, and plain Python when Python does.

    Kernels cannot allocate or raise, which spares them reference counts and checks for zero.
    """
    register_jitable(**KERNEL_OPTIONS)(function)
    return function


def inlined(function: F) -> F:
    """A kernel for an inner loop, where handing over its arrays would cost more than its work."""
    register_jitable(forceinline=True, **KERNEL_OPTIONS)(function)
    return function


def allocating(function: F) -> F:
    """A kernel that may make arrays."""
    register_jitable(**AS_KERNEL)(function)
    return function


@kernel
def level(value: float) -> int:
    """A number that may be of any size, rounded to fit a byte."""
    return min(int(value + 0.5), MOST_BYTE)


@kernel
def unmasked(number: Any) -> Any:
    """For a loop that may store what was already there, as `row[at] = min(row[at], other)` does.

    LLVM would store only the lanes that change, which on AMD's processors is many times slower.
    """
    return number + FLOAT_ZERO


def entry(function: F, allocates: bool = True) -> F:
    """Compiled code that Python calls. It is cached on disk, and releases the GIL.

    One that never `allocates` needs no reference counts, which threads would contend for.
    """
    options = {"nogil": True} | AS_ENTRY | ({} if allocates else UNCOUNTED)
    return cast(F, cached(function, options))
