"""Fixed sets of held-out scenarios and opponents, so that scores from anywhere can be compared."""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from coven_rl import envs
from coven_rl.envs.core.names import spelling
from coven_rl.train.reports import Intervals, Report, Table
from coven_rl.train.reports.tables import with_interval
from coven_rl.train.scores import DRAW, score_of, scores_by
from coven_rl.train.studies.entrants import Entrant, Field, admit_all
from coven_rl.train.studies.matchups import duel, game_for
from coven_rl.train.studies.plan import Plan
from coven_rl.train.studies.study import Sitting, Study
from coven_rl.train.studies.summaries import brief, clocks_table, reported


class Suite(NamedTuple):
    """Once released, none may change: another seed, size or opponent is a new suite."""

    env: str
    seed: int
    scenarios: int
    opponents: tuple[str, ...]  # scripts, since a level may be trained again


SUITES = {
    "coven-1": Suite("coven-v0", 1_000_001, 1024, ("greedy", "tactician")),
    "coven-1-short": Suite("coven-v0", 1_000_001, 64, ("greedy", "tactician")),
}


def suite(
    agents: Field, name: str | None = None, game: str | None = None, **sitting: Any
) -> Report | None:
    """Score each agent on a suite, by default the game's first. Keywords say where it runs."""
    name, where = chosen_suite(name, game), Sitting.take(sitting)
    if sitting:
        raise envs.InputError(f"a suite is fixed, so it takes no {min(sitting)}.")
    played = game_for(SUITES[name].env, {})
    if not (entrants := admit_all(agents, played)):
        raise envs.InputError("name an agent to score.")
    plan = Plan.drawn_up("suite", played, SUITES[name].seed, entrants, {}, suite=name)
    return where.conduct(conduct, plan, played, entrants)


def chosen_suite(name: str | None, game: str | None) -> str:
    env = game and envs.load_game(game).id
    known = [title for title, each in SUITES.items() if env in (None, each.env)]
    if not known:
        raise envs.InputError(
            f"{game} has no suite: the suites are {', '.join(SUITES)}. To compare its agents, "
            "play a match or a tournament with a fixed seed."
        )
    return known[0] if name is None else spelling("suite", name, known)


def conduct(study: Study) -> Report:
    name = study.settings["suite"]
    fixed, names = SUITES[name], [entrant.name for entrant in study.entrants]
    rivals = [Entrant.admit(f"the suite's {each}", each, study.game) for each in fixed.opponents]
    matchups = [duel(study.game, entrant, rival) for entrant in study.entrants for rival in rivals]
    played = study.play("Playing", matchups, fixed.scenarios)
    scores, parts, missions = [], [], []
    for agent, games in zip(names, np.array(played).reshape(len(names), -1), strict=True):
        results = [result for each in games for result in each.results()]
        scores.append({"agent": agent, **asdict(score_of(results))})
        for opponent, each in zip(fixed.opponents, games, strict=True):
            parts.append({"agent": agent, "opponent": opponent, **asdict(each.score())})
        for mission, score in scores_by(results, lambda result: result.mission).items():
            missions.append({"agent": agent, "mission": mission, **brief(score)})
    about = (
        f"Against {' and '.join(fixed.opponents)} together, on {fixed.scenarios:,} held-out "
        "scenarios from each seat."
    )
    by_opponent, by_mission = (
        Intervals(label, "score", "Score", DRAW, "agent") for label in ("opponent", "mission")
    )
    tables = [
        Table("scores", "Suite scores", about, scores, Intervals("agent", "score", "Score", DRAW)),
        Table("by_opponent", "By opponent", "The same games.", parts, by_opponent),
        Table("by_mission", "By mission", "Likewise.", missions, by_mission, is_detail=True),
        clocks_table(played, names),
    ]
    findings = [f"{row['agent']} scores {with_interval(row, 'score')} on {name}." for row in scores]
    return reported(study, f"The suite {name}", findings, tables)
