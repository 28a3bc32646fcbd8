"""Reading files as people save them, and writing files that are never half there."""

import codecs
import contextlib
import os
import secrets
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import find, unknown

Source = str | os.PathLike[str]
MOST_TEXT_BYTES = 1_000_000
PARTIAL_BYTES = 8  # random ones, in its name
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Word processors and web pages put these in place of plain quotes.
TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")


def read_text(path: Source) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MOST_TEXT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.") from None
    return decoded(data, path)


def decoded(data: bytes, name: object) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    if len(data) > MOST_TEXT_BYTES:
        raise InputError(f"{name} is larger than {MOST_TEXT_BYTES:,} bytes.")
    marked = [encoding for mark, encoding in BYTE_ORDER_MARKS.items() if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            plain = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
            return unicodedata.normalize("NFC", plain)
    raise InputError(f"{name} is not text that we can read. Save it as UTF-8.")


def read_toml(path: Source) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, name: object) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        try:
            return tomllib.loads(text.translate(TYPOGRAPHY))
        except (tomllib.TOMLDecodeError, RecursionError):
            raise InputError(f"{name} is not valid TOML: {error}.") from None


def typed_value(text: str) -> Any:
    """What follows an equals sign on the command line: a TOML value, or else plain text."""
    for spelt in (text, text.lower()) if text.strip().isalpha() else (text,):  # True, as in Python
        with contextlib.suppress(tomllib.TOMLDecodeError, RecursionError):
            return tomllib.loads(f"value = {spelt}")["value"]
    with contextlib.suppress(ValueError):
        return float(text)  # TOML wants a digit on each side of the point
    return text.strip()


def partial_of(path: Path) -> Path:
    """Where it is written first. Threads, and processes on two machines, may share a process id."""
    return path.with_name(f".{secrets.token_hex(PARTIAL_BYTES)}.partial")


def is_partial(path: Path) -> bool:
    """Whether a write that was killed left this behind."""
    return path.name.startswith(".") and path.suffix == ".partial"


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal into a message that names the path."""
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error  # a library's own may be long
        raise InputError(f"cannot write {path}: {cause}.") from None


def write_atomically(path: Source, data: bytes) -> None:
    """Replace `path` in one step, so that a crash leaves the old file or the new one."""
    target = Path(path).expanduser()
    partial = partial_of(target)
    try:
        with writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
    finally:
        if os.path.exists(partial):  # noqa: PTH110 - unlike Path.exists, this never raises
            partial.unlink()


def names_a_file(source: object) -> bool:
    """Whether a user meant a path, rather than a name or a line of notation."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    path_like = source.strip().lower().endswith(".toml") or "/" in source or "\\" in source
    return path_like or os.path.isfile(source)  # noqa: PTH113 - as above


def shipped_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def locate(what: str, source: object, shipped: Mapping[str, Path]) -> Path:
    """The file that a user means by a path, or by the name of something that we ship."""
    if isinstance(source, str) and (name := find(source, shipped)) and "/" not in source:
        return shipped[name]
    if isinstance(source, str | os.PathLike) and names_a_file(source):
        return Path(source)
    raise unknown(what, source, shipped)
