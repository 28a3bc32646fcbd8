"""The tables of a tournament in which more than two teams compete for places."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

import numpy as np

from coven_rl.train.reports import Intervals, Row, Table
from coven_rl.train.reports.tables import is_clear, with_interval
from coven_rl.train.scores import (
    GameResult,
    PlacedScore,
    Reals,
    Score,
    even_score,
    score_of,
    scores_by,
    side_name,
)


def pairwise_payoffs(meetings: Mapping[tuple[str, str], Reals]) -> list[Row]:
    rows = []
    for (agent, opponent), points in meetings.items():
        games = [GameResult(at[0], 0, "", float(each)) for at, each in np.ndenumerate(points)]
        rows.append({"agent": agent, "opponent": opponent, **asdict(score_of(games))})
    return rows


def placing(score: Score) -> Row:
    assert isinstance(score, PlacedScore)
    first = {"first": score.score, "low": score.low, "high": score.high}
    return first | {"place": score.place, "games": score.games}


def by_seat(results: Sequence[GameResult], teams: Sequence[int]) -> list[Row]:
    scores = scores_by(results, lambda result: side_name(teams, result.seat))
    return [{"seat": seat, **placing(score)} for seat, score in scores.items()]


def placing_tables(
    finishes: Mapping[str, Sequence[GameResult]], names: Sequence[str], teams: Sequence[int]
) -> Iterator[Table]:
    even = even_score(teams)

    def chart(label: str, series: str | None = None) -> Intervals:
        return Intervals(label, "first", "Share of first places", even, series)

    rows = [{"agent": name, **placing(score_of(finishes[name]))} for name in names]
    about = (
        f"Each agent's share of first places, where {even:.3f} is even, and its mean place. Those "
        "that tie share their places. A game counts once for each seat that the agent had."
    )
    yield Table("places", "Places", about, rows, chart("agent"))
    rows = by_seat([result for name in names for result in finishes[name]], teams)
    about = "Whoever sat there. Every agent had every seat equally often."
    yield Table("seats", "What each seat is worth", about, rows, chart("seat"))
    rows = [{"agent": name, **row} for name in names for row in by_seat(finishes[name], teams)]
    about = "Each agent's finishes from each seat."
    yield Table("by_seat", "By seat", about, rows, chart("seat", "agent"), is_detail=True)


def seats_finding(seats: Sequence[Row], even: float) -> str:
    clear = [row for row in seats if is_clear(row, even)]
    if not clear:
        return f"No seat's share of first places differs clearly from an even {even:.3f}."
    said = ", ".join(f"{row['seat']} takes {with_interval(row, 'first')}" for row in clear)
    return f"Of first places, where {even:.3f} is even, {said}."
