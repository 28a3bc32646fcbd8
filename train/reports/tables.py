"""A table of results, how it is charted, and how its cells read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Row = dict[str, Any]  # `low` and `high` bound the column before them
USUAL_FORMAT = "z.3f"
FORMATS = dict.fromkeys(("worth", "change", "lead"), "+z.3f")
FORMATS |= {
    "rating": "+z.0f",
    "elo": "+z.0f",
    "share": ".0%",
    "ms_a_decision": ",.3f",
    "minutes": ".1f",
    "place": ".2f",
}
MISSING = "-"


class Intervals(NamedTuple):
    """A dot and a bar for each row. These and the others name columns."""

    label: str
    value: str
    axis: str
    reference: float
    series: str | None = None


class Matrix(NamedTuple):
    row: str
    column: str
    value: str


class Curves(NamedTuple):
    x: str
    value: str
    series: str
    axis: str


@dataclass(frozen=True)
class Table:
    """Tables with one name are sections of one list in JSON, and one CSV file."""

    name: str
    title: str
    about: str
    rows: Sequence[Row]
    chart: Intervals | Matrix | Curves | None = None
    hidden: tuple[str, ...] = ()  # columns that the title makes plain
    is_detail: bool = False  # folded away on the page, and left out in the terminal

    @property
    def columns(self) -> list[str]:
        return [name for name in self.rows[0] if name not in (*self.hidden, "high")]

    def headings(self) -> list[str]:
        return [heading_of(name) for name in self.columns]

    def is_text(self) -> list[bool]:
        return [isinstance(self.rows[0][name], str) for name in self.columns]

    def cells(self) -> list[list[str]]:
        columns = self.columns
        return [
            [
                interval_text(row, columns[at - 1]) if name == "low" else text_of(row[name], name)
                for at, name in enumerate(columns)
            ]
            for row in self.rows
        ]


def heading_of(column: str) -> str:
    special = {"low": "95% interval", "ms_a_decision": "ms a decision"}
    return special.get(column) or column.replace("_", " ").capitalize()


def text_of(value: Any, column: str) -> str:
    if isinstance(value, float):
        return format(value, FORMATS.get(column, USUAL_FORMAT))
    if isinstance(value, int) and column not in ("seed", "scenario"):
        return f"{value:,}"
    return MISSING if value is None else on_one_line(str(value))


def interval_text(row: Row, column: str) -> str:
    if row["low"] is None:
        return MISSING
    return f"{text_of(row['low'], column)} to {text_of(row['high'], column)}"


def with_interval(row: Row, column: str) -> str:
    """For a sentence."""
    interval = "" if row["low"] is None else f" ({interval_text(row, column)})"
    return text_of(row[column], column) + interval


def is_clear(row: Row, level: float = 0.0) -> bool:
    """Whether its interval leaves out a level."""
    return row["low"] is not None and not row["low"] <= level <= row["high"]


def on_one_line(text: str) -> str:
    """A user's text may hold line ends, or codes that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else " " for letter in text)
