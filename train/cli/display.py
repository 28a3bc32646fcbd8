"""Results and progress, as the command line shows them."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Table

if TYPE_CHECKING:
    from coven_rl.envs.core.almanac import Reckoning
    from coven_rl.train import reports
    from coven_rl.train.matches import MatchResult
    from coven_rl.train.scores import Score
    from coven_rl.train.selfplay import TrainingResult

Report = Callable[[str, float, str], None]  # a stage, how much of it is done, and a note
LOG_LINES = 10
RAREST_SHOWN = 0.0005
INTERVAL = "95% interval"
SCORE_HEADINGS = ("", "Score", INTERVAL, "Wins", "Draws", "Losses")
PLACED_HEADINGS = ("", "First", INTERVAL, "Alone", "Shared", "Lower", "Mean place")
AT_THE_LIMIT = "At the limit"


def say(*things: Any) -> None:
    """Users' text is never read as markup, and long lines are not broken."""
    console = Console(markup=False, highlight=False, emoji=False)
    for thing in things:
        console.print(thing, soft_wrap=isinstance(thing, str), crop=False)


@contextlib.contextmanager
def progress_bar() -> Iterator[Report]:
    """On standard error: a bar for a terminal, or a few lines a stage for a log."""
    console = Console(stderr=True, markup=False, highlight=False)
    if not console.is_terminal:
        yield progress_lines()
        return
    stage, note = (
        TextColumn(f"{{task.{at}}}", markup=False) for at in ("description", "fields[note]")
    )
    columns = stage, BarColumn(20), TaskProgressColumn(), TimeElapsedColumn(), note
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=1.0, note="")
        yield lambda stage, done, note: bar.update(
            task, description=stage, completed=done, note=note
        )


def progress_lines() -> Report:
    said: set[tuple[str, int]] = set()

    def report(stage: str, done: float, note: str) -> None:
        if (mark := (stage, int(done * LOG_LINES))) not in said:
            said.add(mark)
            print(f"{stage} {done:4.0%}  {note}".rstrip(), file=sys.stderr, flush=True)

    return report


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    first, *others = headings
    result = Table(first, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in others:  # labels and headings may wrap, but an interval must stay whole
        result.add_column(heading, justify="right", no_wrap=heading == INTERVAL)
    for row in rows:
        result.add_row(*map(str, row))
    return result


def score_row(label: str, score: "Score") -> list[object]:
    interval = f"{score.low:.3f}-{score.high:.3f}"
    place = [f"{score.place:.2f}"] if hasattr(score, "place") else []
    return [label, f"{score.score:.3f}", interval, score.wins, score.draws, score.losses, *place]


def show_match(a: str, b: str | None, result: "MatchResult") -> None:
    parts: dict[str, Score] = {"All games": result, **sides_of(result), **result.by_mission}
    parts |= {f"With {kind}": score for kind, score in result.by_list.items()}
    headings: tuple[str, ...] = PLACED_HEADINGS if hasattr(result, "place") else SCORE_HEADINGS
    rows = [score_row(*part) for part in parts.items()]
    if result.truncated:
        shares = {"All games": result.truncated} | result.truncated_by_mission
        headings = (*headings, AT_THE_LIMIT)
        for label, row in zip(parts, rows, strict=True):
            row.append(f"{shares[label]:.1%}" if label in shares else "")
    say(f"{verdict_on(a, b, result)}\n", table(headings, rows))


def sides_of(result: "MatchResult") -> dict[str, "Score"]:
    """One side alone would only repeat the whole."""
    sides = {f"As {seat}": score for seat, score in result.by_seat.items()}
    return sides if len(sides) > 1 else {}


def verdict_on(a: str, b: str | None, result: "MatchResult") -> str:
    from coven_rl.train.matches import THE_GAME, PlacedMatchResult

    games = f"over {result.games:,} games"
    if isinstance(result, PlacedMatchResult):
        return (
            f"{a} takes {result.score:.1%} of first places {games}, with {b} on every other side. "
            f"An even share is {result.even:.1%}."
        )
    return f"{a} scores {result.score:.3f} against {b or THE_GAME} {games}."


def show_effort(out: Path, result: "TrainingResult") -> None:
    say(f"Trained for {result.steps:,} steps in {result.seconds / 60:.1f} minutes; saved in {out}.")


def show_training(out: Path, result: "TrainingResult") -> None:
    show_effort(out, result)
    if result.baselines:
        (own,) = result.scores.values()
        say("", scores_table("A team of", {"this policy": own, **result.baselines}), "")
    elif result.scores:
        say("", scores_table("Against", result.scores), "")
    if result.interrupted:
        say(f"Interrupted. Go on with: coven train --out {quoted(out)} --resume")
    else:
        say(f"Learning curves: tensorboard --logdir {quoted(out)}")


def scores_table(heading: str, scores: Mapping[str, "MatchResult"]) -> Table:
    first, is_limited = next(iter(scores.values())), any(s.truncated for s in scores.values())
    rows = [
        [
            *score_row(name, score)[:3],
            *(f"{side.score:.3f}" for side in sides_of(score).values()),
            *[f"{score.truncated:.1%}"] * is_limited,
        ]
        for name, score in scores.items()
    ]
    measure = "First" if hasattr(first, "place") else "Score"
    headings = [heading, measure, INTERVAL, *sides_of(first), *[AT_THE_LIMIT] * is_limited]
    return table(headings, rows)


def show_exploit(agent: str, out: Path, result: "TrainingResult") -> None:
    show_effort(out, result)
    for score in result.scores.values():
        show_match("The exploiter", agent, score)
    if result.interrupted:
        say(f"Interrupted. Go on with: coven exploit {quoted(agent)} --out {quoted(out)} --resume")


def show_report(report: "reports.Report", folder: Path) -> None:
    from coven_rl.train.reports.report import PAGE
    from coven_rl.train.reports.tables import on_one_line

    for part in report.tables:
        if part.rows and not part.is_detail:
            say(on_one_line(part.title), grid_of(replace(part, hidden=(*part.hidden, "units"))), "")
    lines = {row["list"]: row["units"] for t in report.tables for row in t.rows if "units" in row}
    if lines:  # too long for a column
        say(*(on_one_line(f"{name} = {line}") for name, line in lines.items()), "")
    say(*map(on_one_line, report.findings), "")
    say(f"Report: {folder / PAGE}" if (folder / PAGE).exists() else f"Results: {folder}")


def grid_of(part: "reports.Table") -> Table:
    grid = table(part.headings(), part.cells())
    for column, is_text in zip(grid.columns, part.is_text(), strict=True):
        column.justify = "left" if is_text else "right"
        column.overflow, column.no_wrap = "fold", not is_text
        column.min_width = max(len(word) for cell in column.cells for word in str(cell).split(" "))
    return grid


def quoted(argument: object) -> str:
    return f'"{argument}"' if " " in str(argument) else str(argument)


def show_odds(reckoning: "Reckoning") -> None:
    say(*reckoning.words)
    for counted, spread in reckoning.spreads.items():
        chances = [float(chance) for chance in spread]
        shown = max(count for count, chance in enumerate(chances) if chance >= RAREST_SHOWN)
        rows = [
            [count, f"{chance:.2%}", f"{sum(chances[count:]):.2%}"]
            for count, chance in enumerate(chances[: shown + 1])
        ]
        say("", table([counted, "Exactly", "At least"], rows))
