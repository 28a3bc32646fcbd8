"""What each choice is worth, found by forcing it on the same scenarios as its alternatives."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from coven_rl import envs
from coven_rl.envs.core.levers import Choice
from coven_rl.train.reports import Intervals, Row, Table
from coven_rl.train.reports.tables import is_clear, with_interval
from coven_rl.train.scores import DRAW, Reals
from coven_rl.train.studies.balance.arms import Arm
from coven_rl.train.studies.estimates import mean_of
from coven_rl.train.studies.played import Played
from coven_rl.train.studies.study import Study

GAME = "The game"  # the kind of measure that needs nothing forced


class Measure(NamedTuple):
    """One number for each scenario, so that two arms can be compared on the same ones."""

    samples: Reals
    score: float | None = None  # of a side that takes the choice


Measures = dict[tuple[str, str], Measure]  # by kind and name


def kinds_of(game: envs.Game) -> list[str]:
    return list(dict.fromkeys(choice.kind for choice in game.levers().choices()))


def measure(study: Study, arm: Arm, kinds: Sequence[str], scenarios: int) -> Measures:
    choices = [choice for choice in arm.game.levers().choices() if choice.kind in kinds]
    conditions = list(dict.fromkeys(c for each in choices for c in (*each.taken, *each.instead)))
    matchups = [arm.unforced(), *map(arm.forcing, conditions)]
    unforced, *forced = study.play(arm.stage("Forcing choices"), matchups, scenarios)
    points = {condition: each.points() for condition, each in zip(conditions, forced, strict=True)}

    def worth_of(choice: Choice) -> Measure:
        taken, instead = (
            np.mean([points[condition] for condition in each], axis=0)
            for each in (choice.taken, choice.instead)
        )
        return Measure(taken - instead, float(taken.mean()))

    plain = {(GAME, name): Measure(samples) for name, samples in plain_measures(unforced)}
    return plain | {(choice.kind, choice.name): worth_of(choice) for choice in choices}


def plain_measures(unforced: Played) -> Iterator[tuple[str, Reals]]:
    points = unforced.points_by_seating()
    for seating, column in zip(unforced.matchup.seatings, points.T, strict=True):
        yield f"Score of player_{seating.seats[0]}", column
    yield "Share of draws", (points == DRAW).mean(axis=1)
    for counter in unforced.games[0][0]["counters"]:
        totals = [games[0]["counters"][counter] for games in unforced.games]
        yield f"Total {counter} a game", np.array(totals)


def value_tables(measures: Measures, game: envs.Game) -> Iterator[Table]:
    for kind in dict.fromkeys(
        kind for (kind, _), each in measures.items() if each.score is not None
    ):
        rows = [
            {
                "kind": kind,
                "choice": name,
                **mean_of(each.samples).named("worth"),
                "score": each.score,
            }
            for (its_kind, name), each in measures.items()
            if its_kind == kind
        ]
        rows.sort(key=lambda row: -row["worth"])
        about = f"{game.levers().explain(kind)} Worth is the difference that makes to its score."
        chart = Intervals("choice", "worth", "Worth, in score", 0)
        yield Table("values", kind, about, rows, chart, ("kind",))


def game_table(measures: Measures) -> Table:
    rows = [
        {"measure": name, **mean_of(each.samples).named("mean")}
        for (kind, name), each in measures.items()
        if kind == GAME
    ]
    return Table("game", GAME, "With nothing forced. Totals are of all the players.", rows)


def value_finding(table: Table) -> str:
    def said(row: Row) -> str:
        return f"{row['choice']} is worth {with_interval(row, 'worth')}"

    best, worst = table.rows[0], table.rows[-1]
    extremes = said(best) if worst is best else f"{said(best)}, and {said(worst)}"
    doubt = "" if any(map(is_clear, table.rows)) else " No difference is clear."
    return f"{table.title}: {extremes}.{doubt}"
