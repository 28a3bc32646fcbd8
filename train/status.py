"""What long work tells a progress display."""

from typing import NamedTuple


class Status(NamedTuple):
    stage: str
    fraction: float
    note: str = ""
