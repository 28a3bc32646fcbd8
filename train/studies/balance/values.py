"""What each choice is worth, found by forcing it on the same scenarios as its alternatives."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from coven_rl import envs
from coven_rl.envs.core.levers import Choice
from coven_rl.train.reports import Intervals, Row, Table
from coven_rl.train.reports.tables import is_clear, with_interval
from coven_rl.train.scores import DRAW, Reals, finish_of, side_name
from coven_rl.train.studies.balance.arms import Arm
from coven_rl.train.studies.estimates import Estimate, mean_of
from coven_rl.train.studies.matchups import is_a_duel
from coven_rl.train.studies.played import Played
from coven_rl.train.studies.study import Study

GAME = "The game"  # the kind of measure that needs nothing forced
FEWEST_SCENARIOS = 10


class Measure(NamedTuple):
    """One number for each scenario, so that two arms can be compared on the same ones."""

    samples: Reals
    bounds: tuple[float, float] = (0, 1)
    score: float | None = None  # of a side that takes the choice

    def estimate(self) -> Estimate:
        """A handful of scenarios may all agree by chance, so they get no interval."""
        if len(self.samples) < FEWEST_SCENARIOS:
            return Estimate(float(self.samples.mean()))
        return mean_of(self.samples).within(*self.bounds)

    def less(self, other: "Measure") -> "Measure":
        span = self.bounds[1] - self.bounds[0]
        return Measure(self.samples - other.samples, (-span, span))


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
        return Measure(taken - instead, (-1, 1), float(taken.mean()))

    plain = {(GAME, name): each for name, each in plain_measures(unforced)}
    return plain | {(choice.kind, choice.name): worth_of(choice) for choice in choices}


def plain_measures(unforced: Played) -> Iterator[tuple[str, Measure]]:
    (seating,) = unforced.matchup.seatings
    if is_a_duel(seating.game):
        points = unforced.points()
        yield f"Score of {side_name(seating.game.teams, seating.seats[0])}", Measure(points)
        yield "Share of draws", Measure((points == DRAW).astype(float))
    else:
        yield from seat_measures([games[0]["outcome"] for games in unforced.games], seating.game)
    for counter in unforced.games[0][0]["counters"]:
        totals = [games[0]["counters"][counter] for games in unforced.games]
        yield f"Total {counter} a game", Measure(np.array(totals), (-np.inf, np.inf))


def seat_measures(outcomes: Sequence[Reals], game: envs.Game) -> Iterator[tuple[str, Measure]]:
    seats = sorted(map(game.teams.index, set(game.teams)))
    finishes = [[finish_of(list(each), game.teams, seat) for each in outcomes] for seat in seats]
    points, firsts, _ = np.moveaxis(np.array(finishes), -1, 0)
    for title, by_seat in {"Score": points, "First places": firsts}.items():
        for seat, samples in zip(seats, by_seat, strict=True):
            yield f"{title} of {side_name(game.teams, seat)}", Measure(samples)
    yield "Share of ties for first", Measure((firsts.max(axis=0) < 1).astype(float))


def value_tables(measures: Measures, game: envs.Game) -> Iterator[Table]:
    for kind in dict.fromkeys(
        kind for (kind, _), each in measures.items() if each.score is not None
    ):
        rows = [
            {
                "kind": kind,
                "choice": name,
                **each.estimate().named("worth"),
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
        {"measure": name, **each.estimate().named("mean")}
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
