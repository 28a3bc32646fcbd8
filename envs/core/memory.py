"""What Numba has no words for: hints to the processor's caches, and memory that threads share.

Interpreted, each does the plain thing.
"""

import threading
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from coven_rl.envs.core.jit import KERNEL_OPTIONS, widen
from coven_rl.envs.core.records import CACHE_LINE

READ, KEEP_CLOSE, DATA = 0, 3, 1  # the arguments of LLVM's prefetch
LINE = ir.VectorType(ir.IntType(8), CACHE_LINE)
ONE_AT_A_TIME = threading.Lock()


def prefetch(array: Any, first: int, end: int) -> None:
    """Start loading bytes `first` to `end` of an array."""


def copy_past_cache(source: Any, target: Any) -> None:
    """Copy bytes that will not be read soon, without evicting those that will."""
    target[:] = source


def exchange(array: Any, index: int, value: int) -> int:
    """Store a value and give the old one, with no other thread in between.

    A thread that gets this value also sees all that was written before it.
    """
    with ONE_AT_A_TIME:
        old, array[index] = int(array[index]), value
    return old


@overload(exchange, jit_options=KERNEL_OPTIONS, strict=False)
def compiled_exchange(*_: Any) -> Any:
    return lambda array, index, value: exchange_word(array, index * array.itemsize, value)


@overload(prefetch, jit_options=KERNEL_OPTIONS, strict=False)
def compiled_prefetch(*_: Any) -> Any:
    def by_lines(array: Any, first: int, end: int) -> None:
        for offset in range(first, end, CACHE_LINE):
            prefetch_line(array, offset)

    return by_lines


@overload(copy_past_cache, jit_options=KERNEL_OPTIONS, strict=False)
def compiled_copy(*_: Any) -> Any:
    def by_lines(source: Any, target: Any) -> None:
        first = min(-widen(target.ctypes.data) % CACHE_LINE, len(target))
        end = len(target) - (len(target) - first) % CACHE_LINE
        for offset in range(first):
            target[offset] = source[offset]
        for offset in range(first, end, CACHE_LINE):
            stream_line(source, target, offset)
        for offset in range(end, len(target)):
            target[offset] = source[offset]

    return by_lines


def address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return cgutils.pointer_add(builder, data, offset, LINE.as_pointer())


def type_prefetch_line(_: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        line = address(context, builder, array, *values)
        hints = [cgutils.int32_t(hint) for hint in (READ, KEEP_CLOSE, DATA)]
        kind = ir.FunctionType(ir.VoidType(), [line.type, *(hint.type for hint in hints)])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [line, *hints])

    return types.void(array, types.int64), emit


def type_stream_line(_: Any, source: Any, target: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        line = builder.load(address(context, builder, source, values[0], values[2]), align=1)
        store = builder.store(line, address(context, builder, target, *values[1:]), CACHE_LINE)
        store.set_metadata("nontemporal", builder.module.add_metadata([cgutils.int32_t(1)]))

    return types.void(source, target, types.int64), emit


def type_exchange_word(_: Any, array: Any, offset: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        place = address(context, builder, array, *values[:2])
        word = builder.bitcast(place, values[2].type.as_pointer())
        return builder.atomic_rmw("xchg", word, values[2], "acq_rel")

    return array.dtype(array, types.int64, array.dtype), emit


exchange_word: Any = intrinsic(type_exchange_word)
prefetch_line: Any = intrinsic(type_prefetch_line)
stream_line: Any = intrinsic(type_stream_line)
