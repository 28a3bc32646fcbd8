"""Asking the processor for memory before it is needed. A large batch mostly waits on memory."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

CACHE_LINE = 64
READ, KEEP_CLOSE, DATA = 0, 3, 1  # the arguments of LLVM's prefetch


def prefetch(array: Any, first: int, end: int) -> None:
    """Start loading bytes `first` to `end` of an array. Interpreted, it does nothing."""


@overload(prefetch, jit_options={"_nrt": False})
def compiled_prefetch(array, first, end):  # type: ignore[no-untyped-def]
    def each_line(array, first, end):  # type: ignore[no-untyped-def]
        for offset in range(first, end, CACHE_LINE):
            prefetch_line(array, offset)  # type: ignore[call-arg]

    return each_line


@intrinsic
def prefetch_line(typing_context: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = cgutils.pointer_add(builder, data, arguments[1], cgutils.voidptr_t)
        hints = [cgutils.int32_t(hint) for hint in (READ, KEEP_CLOSE, DATA)]
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(hint.type for hint in hints)])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *hints])

    return types.void(array, types.int64), emit
