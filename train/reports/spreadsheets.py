"""CSV that a spreadsheet reads as it was meant."""

import calendar
import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from coven_rl.train.reports.tables import Row, on_one_line

# How text begins that a spreadsheet would take for a formula, a number, a date or a truth value.
MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:]])
NOT_PLAINLY_TEXT = re.compile(
    rf"[\s\d=+\-@#$('\uff1d\uff0b\uff0d\uff20]|\.\d|({MONTH})\W*\d|(true|false)$", re.IGNORECASE
)


def csv_of(rows: Iterable[Row]) -> bytes:
    """Empty if there are no rows. Excel needs the byte-order mark to read UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    for number, row in enumerate(rows):
        if number == 0:
            writer.writerow(row)
        writer.writerow(map(as_cell, row.values()))
    return sheet.getvalue().encode("utf-8-sig") if sheet.tell() else b""


def as_cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = on_one_line(value)
    return f"'{text}" if NOT_PLAINLY_TEXT.match(text) else text
