"""The files of a study: its plan, and a journal of the jobs that are done."""

import contextlib
import json
import os
import re
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from coven_rl.envs import InputError
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import (
    Source,
    encoded,
    expanded,
    is_partial,
    read_json,
    write_atomically,
    writing,
)
from coven_rl.train.studies.jobs import FILES, Record
from coven_rl.train.studies.plan import Plan

LONGEST_NAME = 48


class StudyFolder:
    """Each sitting appends to a journal of its own, so shards can share the folder."""

    def __init__(self, path: Source) -> None:
        self.path = expanded(path).absolute()
        self.plan_file, self.journals = self.path / "study.json", self.path / "journal"
        self._name = path

    def read_plan(self) -> Plan:
        if not os.path.isfile(self.plan_file):  # noqa: PTH113 - Path's may raise
            raise InputError(f"there is no study in {self._name}.")
        data = read_json(self.plan_file)
        with located(self.plan_file):
            return Plan.read(data)

    def adopt(self, plan: Plan, resume: bool) -> None:
        """Games are never mixed with those of another study."""
        if os.path.lexists(self.plan_file):
            if difference := plan.difference_from(begun := self.read_plan()):
                raise InputError(
                    f"{self._name} holds another study: it differs in {difference}. "
                    "Choose another folder."
                )
            if plan.games < begun.games:
                raise InputError(f"{self._name} is a study of {begun.games:,} games, not of fewer.")
            if not resume:
                raise InputError(f"{self._name} already has this study. Go on with --resume.")
        elif os.path.lexists(self.path) and not self._is_vacant():
            raise InputError(f"{self._name} already exists, and is not a study. Choose another.")
        text = json.dumps(plan.model_dump(), indent=2, ensure_ascii=False)
        write_atomically(self.plan_file, encoded(text, self.plan_file))

    def _is_vacant(self) -> bool:
        """Another shard may be moving in at this moment."""
        with writing(self.path):
            return all(map(is_partial, self.path.iterdir())) or self.plan_file.exists()

    def read_records(self) -> dict[str, Record]:
        """A line that a crash cut short is left out, and its job will be done again."""
        records = {}
        for journal in sorted(self.journals.glob("*.jsonl")):
            with journal.open("rb") as lines:
                for number, line in enumerate(lines, start=1):
                    if entry := parsed(line):
                        records[entry[0]] = entry[1]
                    elif line.endswith(b"\n"):
                        message = f"line {number} of {journal} is damaged, and is left out."
                        warnings.warn(message, stacklevel=1)
        return records

    @contextlib.contextmanager
    def journal(self, name: str) -> Iterator["Journal"]:
        path = self.journals / f"{name}.jsonl"
        lock = FileLock(path.with_suffix(".lock"), timeout=0)
        with writing(path):
            try:
                lock.acquire()
            except Timeout:
                raise InputError(f"another process is working in {self._name}.") from None
        try:
            yield Journal(self.path, path)
        finally:
            lock.release()


class Journal:
    def __init__(self, folder: Path, path: Path) -> None:
        self._folder, self._path = folder, path
        with writing(path), path.open("a+b") as file:
            file.seek(0)
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))

    def add(self, key: str, record: Record) -> Record:
        """Its files are written first, and it keeps only their names."""
        if files := record.get(FILES):
            for name, content in files.items():
                write_atomically(inside(self._folder, name), content)
            record = record | {FILES: list(files)}
        line = json.dumps([key, record, check_of(record)], separators=(",", ":"))
        with writing(self._path), self._path.open("ab") as file:
            file.write(f"{line}\n".encode())
            file.flush()
            os.fsync(file.fileno())
        return record


def folder_name(number: int, name: str) -> str:
    """Safe on any system, whatever a user's name for the thing."""
    return "-".join([str(number), *re.findall(r"[a-z0-9]+", name.lower())])[:LONGEST_NAME]


def inside(folder: Path, name: str) -> Path:
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise InputError(f"the journal names {name!r}, which is outside {folder}.")
    return path


def check_of(record: Record) -> int:
    return zlib.crc32(json.dumps(record).encode())


def parsed(line: bytes) -> tuple[str, Record] | None:
    try:
        key, record, check = json.loads(line)
    except (ValueError, TypeError):
        return None
    return (key, record) if line.endswith(b"\n") and check == check_of(record) else None
