"""Fixed-size NumPy records, declared as annotated classes.

    class Model(Record):
        hp: int
        gear: Annotated[Array[int], Shape(6)]

The classes are never instantiated. They give mypy the field names, and `dtype_of` the layout.
"""

import ctypes
import functools
from collections.abc import Iterator
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int16]
CACHE_LINE = 64
LONG_ROW = 4 * CACHE_LINE
NONE = -1  # in any field that holds an index
SCALARS: dict[object, type[np.generic]] = {int: np.int64, float: np.float64, bool: np.bool_}


class Record:
    """Marks a class as the declaration of a record."""


class Array(Protocol[T]):
    """A fixed-length array inside a record."""

    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, value: T) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


class Shape:
    """The lengths of an array field: numbers, or names that `dtype_of` is given."""

    def __init__(self, *lengths: int | str) -> None:
        self.lengths = lengths


class Fields(np.void):  # type: ignore[misc]  # final only in the stubs: np.record subclasses it
    """One record in Python. Its fields are attributes, and quicker to read than `np.record`'s."""

    __slots__ = ()
    __setattr__ = np.void.__setitem__

    def __getattr__(self, name: str) -> Any:
        """Reached once for each name, which is then a property of every record."""
        if name not in (self.dtype.names or ()):
            raise AttributeError(f"this record has no field {name!r}")

        def read(record: Fields) -> Any:
            try:
                return record[name]
            except ValueError:  # a field of some other kind of record
                raise AttributeError(name) from None

        setattr(Fields, name, property(read))
        return self[name]


@functools.cache
def dtype_of(record: type[Record], **lengths: int) -> np.dtype[Any]:
    fields = get_type_hints(record, include_extras=True)
    if hidden := [name for name in fields if hasattr(np.void, name)]:
        raise TypeError(f"NumPy's own attributes hide the fields {hidden} of {record.__name__}")
    return struct(**{name: field_dtype(hint, lengths) for name, hint in fields.items()})


def struct(**fields: Any) -> np.dtype[Any]:
    """A dtype whose fields are attributes in Python, as they are in compiled code."""
    formats, offsets, end = [np.dtype(field) for field in fields.values()], [], 0
    for field in formats:
        offsets.append(end + -end % alignment(field))
        end = offsets[-1] + field.itemsize
    size = end + -end % max(map(alignment, formats))
    spec: Any = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype((Fields, np.dtype(spec, align=True)))


def alignment(dtype: np.dtype[Any]) -> int:
    """NumPy forgets a nested record's alignment, and Numba insists on it.

    Long rows of numbers start on a cache line, where vectors are read and written fastest.
    """
    fields = dtype.base.fields
    if not fields and dtype.itemsize >= LONG_ROW:
        return CACHE_LINE
    return max(alignment(field[0]) for field in fields.values()) if fields else dtype.base.alignment


def field_dtype(hint: Any, lengths: dict[str, int]) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        inner, detail = get_args(hint)[:2]
        if not isinstance(detail, Shape):
            return cast(np.dtype[Any], np.dtype(detail))
        for _ in detail.lengths:
            (inner,) = get_args(inner)
        shape = tuple(lengths[n] if isinstance(n, str) else n for n in detail.lengths)
        return np.dtype((field_dtype(inner, lengths), shape))
    return dtype_of(hint, **lengths) if issubclass(hint, Record) else np.dtype(SCALARS[hint])


def offset_of(dtype: Any, *names: str) -> int:
    """In bytes, of a field, or of a field of a field."""
    inner, offset = dtype.fields[names[0]]
    return int(offset) + (offset_of(inner, *names[1:]) if names[1:] else 0)


def blank(count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Zeroed records that start on a cache line, which `np.zeros` does not promise."""
    memory = np.zeros(count * dtype.itemsize + CACHE_LINE, np.uint8)
    first = ctypes.c_char.from_buffer(memory.data)  # far quicker than `memory.ctypes`
    return np.frombuffer(memory, dtype, count, -ctypes.addressof(first) % CACHE_LINE)


def clone(records: NDArray[Any]) -> NDArray[Any]:
    """A copy as one block of memory; `records.copy()` would go field by field."""
    return np.frombuffer(bytearray(records.tobytes()), records.dtype)
