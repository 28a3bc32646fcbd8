"""A report as one HTML file, with no script and nothing to fetch."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2

from coven_rl.train.reports.charts import svg_of
from coven_rl.train.reports.tables import heading_of, on_one_line

if TYPE_CHECKING:
    from coven_rl.train.reports.report import Report

TEMPLATE = Path(__file__).with_name("page.html")


def page_of(report: "Report") -> str:
    pages = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"svg": svg_of, "heading": heading_of, "text": text_of}
    tables = [table for table in report.tables if table.rows]
    return pages.from_string(TEMPLATE.read_text("utf-8")).render(report=report, tables=tables)


def text_of(value: Any) -> str:
    return on_one_line(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
