"""Compiled code kept on disk, so that later starts are quick.

Numba's own cache misses edits to callees, runs damaged machine code, and fails on a disk that is
full or read-only. Here, a cache that is spoilt or cannot be written costs only time.
"""

import contextlib
import functools
import hashlib
import inspect
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs
from filelock import FileLock
from numba.core import caching, compiler, serialize, sigutils
from numba.core.compiler_lock import global_compiler_lock

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import write_atomically

Function = Callable[..., Any]
ENVS = Path(__file__).parent.parent
# Any file that compiled code draws on has one of these: kernels, records, or a sheet's limits.
COMPILED_MARKS = (b"core.jit import", b"numba", b"core.records import", b"NONE =", b"_KINDS =")
NUMBA: Any = numba.config
SPECIALISED: dict[tuple[Any, ...], Function] = {}
NAME_DIGITS = 16
SEAL_BYTES = hashlib.sha256().digest_size
COMPILING = "compiling, up to a minute; later starts are quick."
NOT_KEPT = (
    "compiled code cannot be kept in {}, so every start will compile. "
    "Set COVEN_RL_CACHE to a folder that can be written, and has room."
)


def cached(function: Function, options: dict[str, Any]) -> Any:
    """`function`, to be compiled when it is first called, unless an earlier process did that."""
    if NUMBA.DISABLE_JIT:
        return function
    dispatcher: Any = numba.njit(**options)(function)
    dispatcher._cache = cache = CodeCache(function)
    dispatcher.compile = functools.partial(cache.in_turn, dispatcher.compile)
    return dispatcher


def specialised(function: Any, *arguments: Any) -> Function:
    """Its code for whole arrays and numbers like these, and no others.

    Numba takes a microsecond to look at the arguments of each call, and this spares it that.
    """
    if NUMBA.DISABLE_JIT:
        return cast(Function, function)
    key = function, *[getattr(argument, "dtype", type(argument)) for argument in arguments]
    if key not in SPECIALISED:
        SPECIALISED[key] = function.compile(tuple(map(function.typeof_pyval, arguments)))
    return SPECIALISED[key]


class CodeCache(caching.NullCache):
    """A file for each signature and kind of processor, which begins with a hash of the rest."""

    def __init__(self, function: Function) -> None:
        parts = list(parts_of(function))
        sources = {source_folder(part) for part in parts if inspect.isfunction(part)}
        self._folder = cache_folder(frozenset({ENVS, *sources}))
        self._name = f"{function.__name__}-{digest(*map(identity_of, parts))}"

    def in_turn(self, build: Function, signature: Any) -> Any:
        """One process compiles, and others wait to load that."""
        with global_compiler_lock, contextlib.ExitStack() as held:
            with contextlib.suppress(OSError, NotImplementedError):  # a disk without room or locks
                held.enter_context(FileLock(self._folder / f"{self._name}.lock"))
            return build(signature)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        if code := unsealed(self._file(sig, target_context)):
            return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))
        say_once(COMPILING)
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # addresses, which mean nothing to another process
            return
        code = serialize.dumps(cres._reduce())
        try:
            write_atomically(self._file(sig, cres.target_context), seal_of(code) + code)
        except InputError:
            say_once(NOT_KEPT.format(self._folder.parent))

    def _file(self, signature: Any, context: Any) -> Path:
        arguments, _ = sigutils.normalize_signature(signature)
        machine = *context.codegen().magic_tuple(), sys.implementation.cache_tag
        return self._folder / f"{self._name}-{digest(*arguments, *machine)}.code"


def seal_of(code: bytes) -> bytes:
    return hashlib.sha256(code).digest()


def unsealed(file: Path) -> bytes | None:
    """None unless it is there, and whole."""
    try:
        data = file.read_bytes()
    except OSError:
        return None
    seal, code = data[:SEAL_BYTES], data[SEAL_BYTES:]
    return code if seal == seal_of(code) else None


def parts_of(thing: object) -> Iterator[object]:
    """Itself and, if it is a function, all that it closes over."""
    yield thing
    for cell in (inspect.isfunction(thing) and thing.__closure__) or ():
        yield from parts_of(cell.cell_contents)


def identity_of(part: object) -> object:
    """Tells one game's loop from another's."""
    if inspect.isfunction(part):
        return part.__module__, part.__qualname__, part.__code__.co_firstlineno
    return serialize.dumps(part)


def source_folder(function: Function) -> Path:
    """All of `envs` or of `agents`, for a function of ours; for a user's, the folder it is in."""
    package, *names = function.__module__.split(".")
    depth = len(names) - 2 if package == "coven_rl" else 0
    return Path(function.__code__.co_filename).parents[depth]


@functools.cache
def cache_folder(sources: frozenset[Path]) -> Path:
    """Named after the kernels' text."""
    files = sorted({path for folder in sources for path in folder.rglob("*.py") if path.is_file()})
    texts = (file.read_bytes() for file in files)
    seals = (seal_of(text) for text in texts if any(mark in text for mark in COMPILED_MARKS))
    return cache_home() / digest(numba.__version__, NUMBA.BOUNDSCHECK, *seals)


def cache_home() -> Path:
    try:
        home = os.environ.get("COVEN_RL_CACHE") or platformdirs.user_cache_dir("coven-rl")
        return Path(home).expanduser().absolute()
    except RuntimeError:  # a user without a home, as in many containers
        return Path(os.devnull)


def digest(*things: object) -> str:
    return seal_of("\n".join(map(str, things)).encode()).hex()[:NAME_DIGITS]


@functools.cache
def say_once(news: str) -> None:
    print(f"coven-rl: {news}", file=sys.stderr)
