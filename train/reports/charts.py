"""Drawing a table's chart as SVG, in colours that colour-blind readers can tell apart."""

import io
import itertools
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import EngFormatter

from coven_rl.train.reports.tables import Curves, Intervals, Matrix, Row, Table, on_one_line
from coven_rl.train.scores import DRAW

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
MARKERS = "osD^vP"
FAINT, RULE, INK = "#e4e7ec", "#7b8391", "#1f2430"
STYLE: Any = {
    "svg.fonttype": "none",  # text stays text
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": RULE,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
}
WIDTH, ROW_HEIGHT, CELL_WIDTH, CELL_HEIGHT, CURVES_HEIGHT = 3.6, 0.28, 0.62, 0.42, 3.0  # inches
LONGEST_LABEL = 42
PALEST = 0.15  # a matrix's colours span at least this either side of a draw
DARK = 0.6  # of that span, beyond which a cell's text is white


def svg_of(table: Table) -> str:
    """Axes fill their figure, which then grows to take in the labels."""
    with matplotlib.rc_context(STYLE | {"svg.hashsalt": table.title}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the reader's browser has its own fonts
        figure, drawing = Figure(), io.StringIO()
        axes = figure.add_axes((0, 0, 1, 1))
        match table.chart:
            case Intervals() as chart:
                size = draw_intervals(axes, chart, table.rows)
            case Matrix() as chart:
                size = draw_matrix(axes, chart, table.rows)
            case Curves() as chart:
                size = draw_curves(axes, chart, table.rows)
        figure.set_size_inches(size)
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(drawing, format="svg", bbox_inches="tight", metadata=blank)
    return drawing.getvalue()[drawing.getvalue().index("<svg") :]


def draw_intervals(axes: Axes, chart: Intervals, rows: Sequence[Row]) -> tuple[float, float]:
    labels, groups = distinct(rows, chart.label), list(series_of(rows, chart.series))
    marks = {}
    for number, (name, members, style) in enumerate(groups):
        shift = (number + 1) / (len(groups) + 1) - 1 / 2
        places = [labels.index(row[chart.label]) + shift for row in members]
        axes.hlines(places, *bounds_of(members, chart.value), color=style["color"], linewidth=2)
        (marks[name],) = axes.plot(column(members, chart.value), places, linestyle="", **style)
    axes.axvline(chart.reference, color=RULE, linewidth=1, zorder=1)
    axes.set_yticks(range(len(labels)), map(shortened, labels))
    axes.set(ylim=(len(labels) - 1 / 2, -1 / 2), xlabel=chart.axis)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.locator_params(axis="x", nbins=6)
    axes.grid()
    if len(marks) > 1:
        add_legend(axes, marks, loc="lower center", bbox_to_anchor=(1 / 2, 1), ncols=2)
    return WIDTH, ROW_HEIGHT * len(labels) * max(len(groups) / 2, 1) + ROW_HEIGHT


def draw_matrix(axes: Axes, chart: Matrix, rows: Sequence[Row]) -> tuple[float, float]:
    names = distinct(rows, chart.row)
    span = max(PALEST, *(abs(row[chart.value] - DRAW) for row in rows))
    for row in rows:
        x, y = names.index(row[chart.column]), names.index(row[chart.row])
        lead = (row[chart.value] - DRAW) / span
        fill = matplotlib.colormaps["RdBu"](1 / 2 + lead / 2.4)
        axes.add_patch(Rectangle((x - 1 / 2, y - 1 / 2), 1, 1, facecolor=fill, edgecolor="white"))
        ink = "white" if abs(lead) > DARK else INK
        axes.text(x, y, f"{row[chart.value]:.2f}", ha="center", va="center", color=ink)
    labels, edge = list(map(shortened, names)), len(names) - 1 / 2
    axes.set_xticks(range(len(names)), labels)
    axes.set_yticks(range(len(names)), labels)
    axes.set(xlim=(-1 / 2, edge), ylim=(edge, -1 / 2), frame_on=False)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    for label in axes.get_xticklabels():
        label.set(rotation=35, ha="left", rotation_mode="anchor")
    return CELL_WIDTH * len(names), CELL_HEIGHT * len(names)


def draw_curves(axes: Axes, chart: Curves, rows: Sequence[Row]) -> tuple[float, float]:
    marks = {}
    for name, members, style in series_of(rows, chart.series):
        x, bounds = column(members, chart.x), bounds_of(members, chart.value)
        axes.fill_between(x, *bounds, color=style["color"], alpha=0.15, linewidth=0)
        (marks[name],) = axes.plot(x, column(members, chart.value), **style)
    axes.set(xlabel=chart.x.capitalize(), ylabel=chart.axis, ylim=(0, 1))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid()
    add_legend(axes, marks, loc="upper left", bbox_to_anchor=(1, 1))
    return 3 / 2 * WIDTH, CURVES_HEIGHT


def series_of(rows: Sequence[Row], key: str | None) -> Iterator[tuple[str, list[Row], Any]]:
    styles = zip(itertools.cycle(COLOURS), itertools.cycle(MARKERS))
    for name, (colour, marker) in zip(distinct(rows, key) if key else [""], styles, strict=False):
        members = [row for row in rows if not key or row[key] == name]
        yield name, members, {"color": colour, "marker": marker, "markersize": 5}


def add_legend(axes: Axes, marks: dict[str, Any], **placing: Any) -> None:
    axes.legend(marks.values(), map(shortened, marks), **placing)


def distinct(rows: Sequence[Row], key: str) -> list[Any]:
    return list(dict.fromkeys(row[key] for row in rows))


def column(rows: Sequence[Row], key: str) -> Any:
    return np.array([row[key] for row in rows], float)


def bounds_of(rows: Sequence[Row], value: str) -> tuple[Any, Any]:
    """A row with no interval has a bar of no length."""
    low, high, middle = column(rows, "low"), column(rows, "high"), column(rows, value)
    return np.fmin(low, middle), np.fmax(high, middle)


def shortened(label: object) -> str:
    """In the middle, since paths and variants differ at their ends."""
    text, half = on_one_line(str(label)), LONGEST_LABEL // 2
    return text if len(text) <= LONGEST_LABEL else f"{text[:half]}\u2026{text[-half:]}"
