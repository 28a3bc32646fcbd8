"""What a study found, as tables, and those as JSON, CSV and a page with charts."""

from coven_rl.train.reports.report import Report
from coven_rl.train.reports.tables import Curves, Intervals, Matrix, Row, Table

__all__ = ["Curves", "Intervals", "Matrix", "Report", "Row", "Table"]
