"""Compiled code kept on disk, so that later starts are quick."""

import atexit
import contextlib
import functools
import hashlib
import inspect
import os
import pickle
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import FileLock
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

Function = Callable[..., Any]
ENVS = Path(__file__).parent.parent
# Any file that compiled code draws on has one of these: kernels, records, or their limits.
COMPILED_MARKS = (b"core.jit import", b"numba", b"(Record)", b"MISSION_KINDS =", b"NONE =")
NUMBA: Any = numba.config


def cached(function: Function, options: dict[str, Any]) -> Any:
    """`function`, to be compiled when it is first called, unless an earlier process did that."""
    if NUMBA.DISABLE_JIT:
        return function
    parts = list(parts_of(function))
    sources = frozenset({ENVS, *map(source_folder, parts)})
    folder = cache_folder(sources) / name_of(parts)
    chosen, NUMBA.CACHE_DIR = NUMBA.CACHE_DIR, str(folder)
    try:
        dispatcher: Any = numba.njit(cache=True, **options)(function)
    finally:
        NUMBA.CACHE_DIR = chosen
    dispatcher.compile = functools.partial(load_or_compile, dispatcher.compile, folder)
    return dispatcher


def parts_of(function: Function) -> Iterator[Function]:
    """Itself, and the kernels that it closes over."""
    yield function
    for cell in function.__closure__ or ():
        if inspect.isfunction(cell.cell_contents):
            yield from parts_of(cell.cell_contents)


def source_folder(function: Function) -> Path:
    """All of `envs` or of `agents`, for a function of ours; for a user's, the folder it is in."""
    package, *names = function.__module__.split(".")
    depth = len(names) - 2 if package == "coven_rl" else 0
    return Path(function.__code__.co_filename).parents[depth]


def name_of(parts: list[Function]) -> str:
    """Tells one game's loop from another's."""
    names = " ".join(f"{part.__module__}.{part.__qualname__}" for part in parts)
    return f"{parts[0].__name__}-{hashlib.sha256(names.encode()).hexdigest()[:8]}"


def load_or_compile(build: Function, folder: Path, signature: Any) -> Any:
    """One process compiles, and others wait to load that. A spoilt cache costs only time."""
    with global_compiler_lock, contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, NotImplementedError):  # a disk without room or locks
            held.enter_context(FileLock(folder.with_suffix(".lock")))
        try:
            return build(signature)
        except (EOFError, pickle.UnpicklingError):
            shutil.rmtree(folder, ignore_errors=True)
        except OSError:
            pass  # it is compiled, and only saving it failed
        return build(signature)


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
    return folder if os.access(folder, os.W_OK) else scratch_folder()


def scratch_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="coven-rl-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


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
