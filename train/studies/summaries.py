"""The parts that every study's report has."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from importlib import metadata

import numpy as np

from coven_rl.train.reports import Report, Row, Table
from coven_rl.train.reports.report import RIVALS_BEATEN, WINS_AND_DRAWS
from coven_rl.train.scores import Score
from coven_rl.train.studies.matchups import is_a_crowd
from coven_rl.train.studies.played import Played
from coven_rl.train.studies.study import Study

FORFEITS_SHOWN = 20


def reported(
    study: Study,
    title: str,
    findings: Sequence[str],
    tables: Sequence[Table],
    score_in_a_crowd: str = RIVALS_BEATEN,
) -> Report:
    plan, played = study.plan, list(study.played.values())
    forfeits = forfeits_in(played)
    settings = {"agents": [badge.name for badge in plan.agents], "seed": plan.seed}
    settings |= plan.settings | plan.options | {"version": metadata.version("coven-rl")}
    return Report(
        plan.study,
        plan.env,
        title,
        [*findings, *limit_findings(study), *forfeit_findings(forfeits.rows)],
        [*tables, forfeits],
        {name: value for name, value in settings.items() if value not in (None, [], {})},
        lambda: itertools.chain.from_iterable(each.rows() for each in played),
        score_in_a_crowd if is_a_crowd(study.game) else WINS_AND_DRAWS,
    )


def limit_findings(study: Study) -> list[str]:
    games = [game for each in study.played.values() for *_, game in each.each_game()]
    if not (truncated := sum("truncated" in game for game in games)):
        return []
    return [f"{truncated / len(games):.1%} of games were ended by a limit, not by the rules."]


def forfeits_in(played: Sequence[Played]) -> Table:
    rows = [
        {"agent": game["forfeit"][0], "matchup": each.title, "scenario": scenario}
        | {"seed": each.seed_of(scenario), "reason": game["forfeit"][1]}
        for each in played
        for scenario, _, game in each.each_game()
        if "forfeit" in game
    ]
    about = "Each of these games counts as lost. env.reset(seed=...) sets it up again."
    table = Table("forfeits", "Forfeits", about, rows)
    return replace(table, is_detail=len(rows) > FORFEITS_SHOWN)


def forfeit_findings(rows: Sequence[Row]) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for row in rows:
        reasons.setdefault(row["agent"], []).append(row["reason"])
    return [
        f"{agent} forfeited {len(each):,} of its games. In the first: {each[0]}"
        for agent, each in reasons.items()
    ]


def brief(score: Score) -> Row:
    return {"score": score.score, "low": score.low, "high": score.high, "games": score.games}


def reversed_score(score: Score) -> Score:
    """As the other side has it."""
    bounds = 1 - score.score, 1 - score.high, 1 - score.low
    return Score(*bounds, score.games, score.losses, score.draws, score.wins)


def clocks_table(played: Sequence[Played], names: Sequence[str]) -> Table:
    rows = []
    for name in names:
        decisions, seconds = np.sum([each.clocks[name] for each in played], axis=0)
        milliseconds = float(1000 * seconds / decisions) if decisions else None
        rows.append(
            {"agent": name, "ms_a_decision": milliseconds, "decisions_timed": int(decisions)}
        )
    about = (
        "The mean on one thread, with the observation. An agent that can decide in many games at "
        "once does so here, and is slower in a single game. Only these vary from run to run."
    )
    return Table("times", "Time a decision", about, rows)
