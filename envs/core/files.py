"""Reading files as people save them, and writing files that are never half there."""

import contextlib
import json
import os
import re
import secrets
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import pydantic_core

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.names import find, unknown

Source = str | os.PathLike[str]
MOST_TEXT_BYTES = 1_000_000
PARTIAL_BYTES = 8  # random ones, in its name
DEEPEST = 32  # tables and lists inside each other
TOO_DEEP = f"it is nested {DEEPEST} or more deep"
TOML_INTEGERS = range(-(2**63), 2**63)
# Word processors and web pages put these in place of plain quotes and spaces.
TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")
LINE_END = re.compile(r"\r\n?")
ADVICE = {  # for the usual slips, by the parser's words
    "table declaration|after a key": " A name with spaces or accents goes in quotes.",
    "Unescaped|hex value": " A path with backslashes goes in single quotes.",
    "Invalid statement": " Each line is key = value, a [table] or a # comment.",
}


def expanded(path: Source) -> Path:
    """With a leading ~ as the home folder. Unlike `Path.expanduser`, this never raises."""
    with contextlib.suppress(RuntimeError, ValueError):  # there is no such user
        return Path(path).expanduser()
    return Path(path)


def absolute(path: Source, folder: Path) -> Path:
    """Starting from `folder`. A name that no file can have is refused when it is opened."""
    whole = folder / expanded(path)
    with contextlib.suppress(ValueError):
        return Path(os.path.realpath(whole))
    return whole


@contextlib.contextmanager
def reading(path: Source) -> Iterator[BinaryIO]:
    """The open file, or a message that names the path."""
    try:
        with expanded(path).open("rb") as file:
            yield file
    except InputError:
        raise
    except (OSError, ValueError) as error:  # the latter for a name that no file can have
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {path}: {cause}.") from None


def read_text(path: Source) -> str:
    with reading(path) as file:
        return decoded(file.read(MOST_TEXT_BYTES + 1), path)


def checked_size(data: bytes, name: object) -> bytes:
    if len(data) > MOST_TEXT_BYTES:
        raise InputError(f"{name} is larger than {MOST_TEXT_BYTES:,} bytes, the most that we read.")
    return data


def encoded(text: str, name: object) -> bytes:
    """For a file that must be read again, which is held to the limit when it is written."""
    try:
        return checked_size(text.encode(), name)
    except UnicodeEncodeError:
        raise InputError(f"{name} would hold a name or a path that is not Unicode.") from None


def spelt_out(text: str) -> str:
    """A file's name may hold bytes that are no characters, which could not be read back."""
    return text.encode(errors="backslashreplace").decode()


def decoded(data: bytes, name: object) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, with any line ends."""
    try:
        text = checked_size(data, name).decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name} is not Unicode text, at line {line}. Save it as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{name} is not text. Save it as UTF-8.")
    return LINE_END.sub("\n", text)


def tidied(text: str) -> str:
    """With one kind of line end, of space and of accent, so that names which look alike are."""
    plain = LINE_END.sub("\n", text).replace("\u00a0", " ").lstrip("\ufeff")
    return unicodedata.normalize("NFC", spelt_out(plain))


def read_toml(path: Source, has_paths: bool = False) -> dict[str, Any]:
    """A path is never tidied, or it might name another file."""
    text = read_text(path)
    return parse_toml(text if has_paths else tidied(text), path)


def parse_toml(text: str, name: object) -> dict[str, Any]:
    try:
        return toml_in(text)
    except ValueError as error:
        with contextlib.suppress(ValueError):
            return toml_in(text.translate(TYPOGRAPHY))
        advice = "".join(hint for sign, hint in ADVICE.items() if re.search(sign, str(error)))
        raise InputError(f"{name} is not valid TOML: {error}.{advice}") from None


def toml_in(text: str) -> dict[str, Any]:
    """It raises only `ValueError`, and gives only data that can be copied and printed."""
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
        if any(isinstance(each, int) and each not in TOML_INTEGERS for each in level):
            raise ValueError("a number has more than 64 bits")
    if level:
        raise ValueError(TOO_DEEP)
    return data


def parse_json(text: str) -> Any:
    """Python's own parser lets through nesting and half characters that would fail much later."""
    try:
        return pydantic_core.from_json(text.encode())
    except ValueError as error:
        raise InputError(f"it is not valid JSON: {error}.") from None


def read_json(path: Source) -> Any:
    text = read_text(path)
    with located(path):
        return parse_json(text)


def typed_value(text: str) -> Any:
    """What follows an equals sign on the command line: a TOML value, or else plain text."""
    for spelt in (text, text.lower()) if text.strip().isalpha() else (text,):  # True, as in Python
        with contextlib.suppress(ValueError):
            return toml_in(f"value = {spelt}")["value"]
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
    target = expanded(path)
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
