"""Every agent against every other, on the same scenarios from each seat."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from coven_rl import envs
from coven_rl.envs.core.options import checked_count
from coven_rl.train.matches import MOST_GAMES, check_has_rivals
from coven_rl.train.reports import Intervals, Matrix, Report, Row, Table
from coven_rl.train.reports.tables import is_clear, with_interval
from coven_rl.train.scores import (
    DRAW,
    GameResult,
    Reals,
    even_score,
    is_cooperative,
    scores_by,
    side_name,
)
from coven_rl.train.studies import cooperation, line_ups, placings
from coven_rl.train.studies import sequential as stopping
from coven_rl.train.studies.entrants import Entrant, Field, admit_all
from coven_rl.train.studies.estimates import with_percentiles
from coven_rl.train.studies.folder import folder_name
from coven_rl.train.studies.matchups import Matchup, alone, checked_games, duel, game_for, is_a_duel
from coven_rl.train.studies.plan import Plan
from coven_rl.train.studies.played import Played
from coven_rl.train.studies.ratings import ratings_of
from coven_rl.train.studies.study import Sitting, Study
from coven_rl.train.studies.summaries import brief, clocks_table, reported, reversed_score

MOST_AGENTS = 100
AGENTS_IN_FULL = 4  # with more, the long tables are folded away


def tournament(
    agents: Field,
    games: int = 1000,
    game: str | envs.Game = "coven",
    seed: int = 0,
    sequential: bool = False,
    replays: int = 0,
    **options: Any,
) -> Report | None:
    """Each pair meets in `games`. With `sequential`, two agents stop once one is clearly better.

    In co-op, each agent plays `games` alone. Other keywords are the game's options, or say where
    and how it runs: `out`, `resume`, `workers`, `shard`, `ray` and `progress`. A shard gives None
    until the others have run.
    """
    sitting = Sitting.take(options)
    played = game_for(game, options)
    entrants = admit_all(agents, played)
    if not 2 <= len(entrants) <= MOST_AGENTS:
        raise envs.InputError(f"a tournament takes 2 to {MOST_AGENTS} agents, not {len(entrants)}.")
    if sequential and len(entrants) > 2:
        raise envs.InputError("a sequential stop is for two agents.")
    if sequential:
        check_has_rivals(played, "it has no sequential stop")
    settings = {"games": checked_games(games), "sequential": bool(sequential)}
    settings["replays"] = replays and checked_count("replays", replays, MOST_GAMES)
    if replays and not sitting.out:
        raise envs.InputError("replays need a folder: give out.")
    plan = Plan.drawn_up("tournament", played, seed, entrants, options, **settings)
    return sitting.conduct(conduct, plan, played, entrants)


def conduct(study: Study) -> Report:
    matchups = list(matchups_of(study))
    if is_cooperative(study.game.teams):
        return cooperation.compare(study, matchups)
    scenarios = -(-study.settings["games"] // line_ups.fewest_meetings(matchups))
    may_stop = study.settings["sequential"]
    played = study.play("Playing", matchups, scenarios, until=is_decided if may_stop else None)
    names, is_duel = [entrant.name for entrant in study.entrants], is_a_duel(study.game)
    points, payoffs = between_pairs(played) if is_duel else among_many(played, names)
    ratings, leads = rating_tables(points, names, study.plan.seed)
    order = [row["agent"] for row in ratings.rows]
    payoffs.sort(key=lambda row: (order.index(row["agent"]), order.index(row["opponent"])))
    stops = [stop_table(played[0], scenarios)] if may_stop else []
    tables = [ratings, leads, payoffs_table(payoffs, order, is_duel), *stops]
    findings = [lead_finding(stops[0].rows[0] if stops else payoffs[0], ratings.rows)]
    if is_duel:
        tables += breakdowns(played, order, study.game.teams)
        findings.append(f"Each pair played {payoffs[0]['games']:,} games, on the same scenarios.")
    else:
        even, fewest = even_score(study.game.teams), min(row["games"] for row in payoffs)
        finishes = line_ups.finishes(played)
        places, seats, by_seat = placings.placing_tables(finishes, order, study.game.teams)
        tables += places, seats, by_seat
        findings.append(placings.seats_finding(seats.rows, even))
        findings.append(f"Each pair met in at least {fewest:,} games, on the same scenarios.")
    title = f"Tournament of {len(names)} agents" if len(names) > 2 else " against ".join(names)
    return reported(study, title, findings, [*tables, clocks_table(played, order)])


def matchups_of(study: Study) -> Iterator[Matchup]:
    for number, each in enumerate(fixtures(study.game, study.entrants), start=1):
        label = folder_name(number, " v ".join(each.name))
        yield each._replace(recorded=study.settings["replays"], label=label)


def fixtures(game: envs.Game, entrants: Sequence[Entrant]) -> list[Matchup]:
    if is_cooperative(game.teams):
        return [alone(game, entrant) for entrant in entrants]
    if is_a_duel(game):
        return [duel(game, *pair) for pair in itertools.combinations(entrants, 2)]
    return line_ups.rotation(game, entrants)


def between_pairs(played: Sequence[Played]) -> tuple[Reals, list[Row]]:
    """Each pair's points in each scenario, as ratings take them, and the payoffs."""
    return np.column_stack([each.points() for each in played]), payoffs_of(played)


def among_many(played: Sequence[Played], names: Sequence[str]) -> tuple[Reals, list[Row]]:
    """Likewise. Of any two at a table, the one that finishes ahead wins."""
    meetings = line_ups.meetings(played)
    points = [meetings[pair].mean(axis=1) for pair in itertools.combinations(names, 2)]
    return np.column_stack(points), placings.pairwise_payoffs(meetings)


def is_decided(played: Played) -> bool:
    return stopping.is_decided(played.points())


def rating_tables(points: Reals, names: Sequence[str], seed: int) -> Iterator[Table]:
    fitted = ratings_of(points, len(names), seed)
    order = np.argsort(-fitted[0], kind="stable")
    ranked, fitted = [names[at] for at in order], fitted[:, order]
    ratings = zip(ranked, with_percentiles(fitted[0], fitted[1:]), strict=True)
    rows = [{"agent": name, **rating.named("rating")} for name, rating in ratings]
    about = (
        "Bradley-Terry ratings on the Elo scale, which average zero. A lead of 100 means a score "
        "of about 0.64. The intervals come from resampling whole scenarios."
    )
    yield Table("ratings", "Ratings", about, rows, Intervals("agent", "rating", "Elo", 0))
    gaps = fitted[:, :-1] - fitted[:, 1:]
    leads = zip(itertools.pairwise(ranked), with_percentiles(gaps[0], gaps[1:]), strict=True)
    rows = [{"agent": a, "over": b, **lead.named("elo")} for (a, b), lead in leads]
    about = "Judge the order by these. Doubt about any one agent widens all the intervals above."
    yield Table("leads", "Each agent's lead over the next", about, rows)


def payoffs_of(played: Sequence[Played]) -> list[Row]:
    rows = []
    for each in played:
        (first, second), score = each.matchup.name, each.score()
        rows.append({"agent": first, "opponent": second, **asdict(score)})
        rows.append({"agent": second, "opponent": first, **asdict(reversed_score(score))})
    return rows


def payoffs_table(rows: Sequence[Row], names: Sequence[str], is_duel: bool) -> Table:
    about = "The score of each row's agent against each column's."
    about += "" if is_duel else " To finish ahead of it counts as a win, and level as a draw."
    chart, is_long = Matrix("agent", "opponent", "score"), len(names) > AGENTS_IN_FULL
    return Table("payoffs", "Payoffs", about, rows, chart, is_detail=is_long)


def stop_table(played: Played, most: int) -> Table:
    points, (first, second) = played.points(), played.matchup.name
    row = {"agent": first, "opponent": second, **stopping.anytime_estimate(points).named("score")}
    row |= {"scenarios": len(points), "most": most, "decided": stopping.is_decided(points)}
    about = (
        "Play stops once a level score is ruled out. This interval allows for that; the report's "
        "others do not, and tend to flatter the winner."
    )
    return Table("sequential", "The sequential stop", about, [row])


def lead_finding(top: Row, ratings: Sequence[Row]) -> str:
    """`top` is the result between the two best."""
    is_apart = top.get("decided", is_clear(top, DRAW))
    verdict = "a clear difference" if is_apart else "these games do not separate them"
    return (
        f"{ratings[0]['agent']} has the highest rating. {top['agent']} scores "
        f"{with_interval(top, 'score')} against {top['opponent']}: {verdict}."
    )


def breakdowns(
    played: Sequence[Played], names: Sequence[str], teams: Sequence[int]
) -> Iterator[Table]:
    results: dict[str, list[GameResult]] = defaultdict(list)
    for each in played:
        for name, theirs in zip(each.matchup.name, each.results_of_both(), strict=True):
            results[name] += theirs

    def split(group: str, key: Callable[[GameResult], str]) -> Table:
        rows = [
            {"agent": name, group: label, **brief(score)}
            for name in names
            for label, score in scores_by(results[name], key).items()
        ]
        about = "Each agent's score against all the others."
        chart = Intervals(group, "score", "Score", DRAW, series="agent")
        return Table(f"by_{group}", f"By {group}", about, rows, chart, is_detail=len(names) > 2)

    yield split("seat", lambda result: side_name(teams, result.seat))
    yield split("mission", lambda result: result.mission)
