"""The decorators that compile rules, and the cache that makes later starts quick."""

import contextlib
import functools
import hashlib
import itertools
import os
import secrets
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import bytecode, event
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])
MOST_BYTE = 255
ENVS = Path(__file__).parent.parent
KERNEL_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
# Any file that compiled code draws on has one of these: kernels, records, or their limits.
COMPILED_MARKS = (b"core.jit import", b"(Record)", b"MISSION_KINDS =", b"NONE =")
NUMBA: Any = numba.config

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


@kernel
def level(value: float) -> int:
    """A number that may be of any size, rounded to fit a byte."""
    return min(int(value + 0.5), MOST_BYTE)


def entry(function: F, *users: Callable[..., Any], allocates: bool = True) -> F:
    """Compiled code that Python calls. It is cached on disk, and releases the GIL.

    `users` are kernels from outside `envs` that it closes over: the cache depends on them too.
    One that never `allocates` needs no reference counts, which threads would contend for.
    """
    folders = {ENVS, *(Path(user.__code__.co_filename).parent for user in users)}
    options = {} if allocates else KERNEL_OPTIONS
    chosen = NUMBA.CACHE_DIR
    NUMBA.CACHE_DIR = str(cache_folder(frozenset(folders)))
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **options)(function))
    finally:
        NUMBA.CACHE_DIR = chosen


@functools.cache
def cache_folder(sources: frozenset[Path]) -> Path:
    """A folder named after the kernels' text, because Numba misses edits to callees."""
    digest = hashlib.sha256(f"{numba.__version__} {NUMBA.BOUNDSCHECK}".encode())
    for path in sorted({path for folder in sources for path in folder.rglob("*.py")}):
        text = path.read_bytes()
        if any(mark in text for mark in COMPILED_MARKS):
            digest.update(text)
    home = os.environ.get("COVEN_RL_CACHE") or platformdirs.user_cache_dir("coven-rl")
    folder = Path(home, digest.hexdigest()[:16])
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else Path(tempfile.mkdtemp(prefix="coven-rl-"))


class CompileNotice(event.Listener):
    """Explains the wait, once, when our code is compiled rather than read from the cache."""

    said = False

    def on_start(self, event: Any) -> None:
        if not self.said and event.data["dispatcher"].py_func.__module__.startswith("coven_rl"):
            self.said = True
            print("coven-rl: compiling, up to a minute; later starts are quick.", file=sys.stderr)

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", CompileNotice())
