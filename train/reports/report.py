"""The result of any study, and its files."""

import contextlib
import functools
import importlib
import json
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coven_rl.envs import InputError
from coven_rl.envs.core.extras import require
from coven_rl.envs.core.files import Source, write_atomically
from coven_rl.envs.core.names import unknown
from coven_rl.train.reports.spreadsheets import csv_of
from coven_rl.train.reports.tables import Row, Table

FORMAT = 1
PAGE = "report.html"
WINS_AND_DRAWS = "wins plus half the draws, over the games"
RIVALS_BEATEN = "the share of its rivals that a player finishes ahead of, with a tie as a half"
FIRST_PLACES = "the share of first places, split among those who tie"


@functools.cache
def load_page_makers() -> None:
    """They are slow to import, which is better done while other processes play than afterwards."""
    with contextlib.suppress(ImportError):  # saving will say what to install
        importlib.import_module("coven_rl.train.reports.page")


@dataclass(frozen=True, repr=False)
class Report:
    """`report["ratings"]` is a table's rows, as `pandas.DataFrame` takes them."""

    study: str
    env: str
    title: str
    findings: Sequence[str]
    tables: Sequence[Table]
    settings: Mapping[str, Any]
    games: Callable[[], Iterable[Row]] = field(default=list, compare=False)
    score_is: str = WINS_AND_DRAWS

    def keys(self) -> list[str]:
        return list(dict.fromkeys(table.name for table in self.tables))

    def __getitem__(self, name: str) -> list[Row]:
        if name not in (names := self.keys()):
            raise unknown("table", name, names)
        return [row for table in self.tables if table.name == name for row in table.rows]

    def __repr__(self) -> str:
        return "\n".join([self.title, *self.findings, f"Tables: {', '.join(self.keys())}"])

    def as_json(self) -> dict[str, Any]:
        head = {"format": FORMAT, "study": self.study, "env": self.env}
        return (
            head | {"settings": dict(self.settings), "findings": list(self.findings)} | dict(self)
        )

    def save(self, folder: Source) -> None:
        """results.json, a CSV file for each table, and the page."""
        folder = Path(folder)
        write_atomically(folder / "results.json", json.dumps(self.as_json(), indent=2).encode())
        sheets: dict[str, Iterable[Row]] = {**dict(self), "games": self.games()}
        for name, rows in sheets.items():
            if sheet := csv_of(rows):
                write_atomically(folder / f"{name}.csv", sheet)
            else:
                (folder / f"{name}.csv").unlink(missing_ok=True)  # an earlier report's
        try:
            require("reports", PAGE, "jinja2", "matplotlib")
        except InputError as error:
            warnings.warn(f"{error}, and then: coven merge {folder}", stacklevel=1)
            return
        from coven_rl.train.reports.page import page_of

        write_atomically(folder / PAGE, page_of(self).encode())
