"""A piece of a study that one worker can do alone."""

import hashlib
import json
from abc import ABC, abstractmethod
from typing import Any

Record = dict[str, Any]  # JSON-ready, but for FILES
FILES = "files"  # in a record: contents by path, to be written in the study's folder


class Job(ABC):
    needs_own_process = False

    @property
    @abstractmethod
    def key(self) -> str:
        """The same in every sitting of a study, and for no other job in it."""

    @property
    def size(self) -> int:
        """In whatever its stage counts: games, or runs."""
        return 1

    @property
    def is_light(self) -> bool:
        """Whether it is over in moments, and can be trusted in the study's own process."""
        return False

    def fraction(self) -> float:
        """How far a worker has come with it, if that can be seen from here."""
        return 0.0

    @abstractmethod
    def run(self) -> Record: ...


def key_of(*description: object) -> str:
    return hashlib.sha256(json.dumps(description).encode()).hexdigest()[:20]
