"""A tournament in a co-operative game: each agent takes every seat, on the same scenarios."""

import itertools
from collections.abc import Sequence
from dataclasses import asdict

from coven_rl.train.reports import Intervals, Report, Table
from coven_rl.train.reports.tables import is_clear, with_interval
from coven_rl.train.scores import DRAW, scores_by, truncated_share
from coven_rl.train.studies.estimates import lead_of
from coven_rl.train.studies.matchups import Matchup
from coven_rl.train.studies.played import Played
from coven_rl.train.studies.study import Study
from coven_rl.train.studies.summaries import brief, clocks_table, reported


def compare(study: Study, matchups: Sequence[Matchup]) -> Report:
    games = study.settings["games"]
    played = sorted(study.play("Playing", matchups, games), key=lambda each: -each.score().score)
    scores, leads = scores_table(played), leads_table(played)
    best, lead = scores.rows[0], leads.rows[0]
    verdict = "a clear difference" if is_clear(lead) else "these games do not separate them"
    findings = [
        f"{best['agent']} scores highest: {with_interval(best, 'score')}. It leads {lead['over']} "
        f"by {with_interval(lead, 'lead')}: {verdict}.",
        f"Each agent played {games:,} games, on the same scenarios.",
    ]
    clocks = clocks_table(played, [each.title for each in played])
    tables = [scores, leads, missions_table(played), clocks]
    return reported(study, f"{len(played)} agents against the game", findings, tables)


def scores_table(played: Sequence[Played]) -> Table:
    rows = [
        {"agent": each.title, **asdict(each.score()), "truncated": truncated_share(each.results())}
        for each in played
    ]
    about = "With the agent in every seat. Truncated is the share of games that a limit ended."
    return Table("scores", "Scores", about, rows, Intervals("agent", "score", "Score", DRAW))


def leads_table(played: Sequence[Played]) -> Table:
    rows = [
        {"agent": better.title, "over": worse.title}
        | lead_of(better.points() - worse.points()).named("lead")
        for better, worse in itertools.pairwise(played)
    ]
    about = "Judge the order by these. They compare scenario by scenario, so shared luck cancels."
    return Table("leads", "Each agent's lead over the next", about, rows)


def missions_table(played: Sequence[Played]) -> Table:
    rows = [
        {"agent": each.title, "mission": mission, **brief(score)}
        for each in played
        for mission, score in scores_by(each.results(), lambda result: result.mission).items()
    ]
    chart = Intervals("mission", "score", "Score", DRAW, series="agent")
    return Table("by_mission", "By mission", "The same games.", rows, chart, is_detail=True)
