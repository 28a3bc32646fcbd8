"""Training under several settings, with several seeds each, and comparing the results."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from coven_rl import agents, envs
from coven_rl.agents.shipped import scripts
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source
from coven_rl.envs.registry import registered
from coven_rl.train.matches import THE_GAME, teams_with
from coven_rl.train.reports import Curves, Intervals, Report, Row, Table
from coven_rl.train.reports.report import FIRST_PLACES
from coven_rl.train.reports.tables import is_clear, with_interval
from coven_rl.train.scores import Reals, even_score, is_cooperative
from coven_rl.train.studies.estimates import difference_of, mean_of
from coven_rl.train.studies.folder import folder_name
from coven_rl.train.studies.jobs import Record
from coven_rl.train.studies.plan import Plan
from coven_rl.train.studies.study import Sitting, Study
from coven_rl.train.studies.summaries import reported
from coven_rl.train.studies.training import Training, check_learns

Runs = Mapping[str, Sequence[Record]]  # each variant's, by seed


def experiment(design: Source | Mapping[str, Any], **sitting: Any) -> Report | None:
    """From a TOML file, or the same as a mapping. Keywords say where and how it runs."""
    from coven_rl.train.selfplay import for_every_stage, plans_for, rehearse
    from coven_rl.train.settings import Settings
    from coven_rl.train.studies.design import read_design

    where = Sitting.take(sitting)
    if sitting:
        raise envs.InputError(f"{min(sitting)} belongs in the experiment's own settings.")
    planned, variants = read_design(design)
    for name, settings in variants.items():
        with located(name):
            check_learns(settings)
            last = Settings.read(settings)
            plans = plans_for(last, for_every_stage(settings), {})
            game = envs.load_game(rehearse(last, plans, {}).game)
    against = yardsticks(planned.against, game, variants)
    shared = {"name": planned.name, "seeds": planned.seeds, "snapshots": planned.snapshots}
    shared |= {"against": against, "games": planned.games, "variants": variants}
    return where.conduct(conduct, Plan.drawn_up("experiment", game, 0, [], {}, **shared), game, [])


def yardsticks(
    named: list[str] | None, game: envs.Game, variants: Mapping[str, Mapping[str, Any]]
) -> list[str]:
    """What every run is scored against: by default the best script, and in co-op the game."""
    kinds = {is_cooperative(teams_with(game.name, settings)) for settings in variants.values()}
    if len(kinds) > 1:
        raise envs.InputError("the variants must all be co-operative, or all have rival teams.")
    if kinds.pop():
        if named:
            raise envs.InputError(f"{game.name} is co-operative, so it is played against nobody.")
        return [THE_GAME]
    against = named or list(scripts(game))[-1:]
    for opponent in against:
        agents.load(opponent, game)
    return against


def conduct(study: Study) -> Report:
    settings, seeds = study.settings, study.settings["seeds"]
    jobs = {
        (variant, seed): training(study, number, variant, seed)
        for seed in seeds
        for number, variant in enumerate(settings["variants"], start=1)
    }
    records = dict(zip(jobs, study.results("Training", list(jobs.values()), "runs"), strict=True))
    runs = {variant: [records[variant, seed] for seed in seeds] for variant in settings["variants"]}
    tables, findings = [], []
    even = even_score(teams_with(study.game.name, next(iter(settings["variants"].values()))))
    for opponent in settings["against"]:
        tables += [curves_table(runs, opponent), *final_tables(runs, opponent, even)]
    for opponent in settings["against"]:
        findings += findings_of(tables, opponent)
    each_run = [
        {"variant": variant, "seed": seed, "opponent": opponent}
        | {"score": record["curve"][-1][1][opponent], "steps": record["steps"]}
        | {"minutes": record["seconds"] / 60, "folder": f"runs/{jobs[variant, seed].name}"}
        for (variant, seed), record in records.items()
        for opponent in settings["against"]
    ]
    about = "Each run's folder can be given to any command as an agent."
    tables.append(Table("runs", "Runs", about, each_run, is_detail=True))
    findings.append(f"Intervals come from the spread between seeds. Each variant had {len(seeds)}.")
    title = f"Experiment: {settings['name'] or 'unnamed'}"
    return reported(study, title, findings, tables, score_in_a_crowd=FIRST_PLACES)


def training(study: Study, number: int, variant: str, seed: int) -> Training:
    shared = study.settings
    ours = {"seed": seed, "snapshots": shared["snapshots"], "evaluation_games": 0, "threads": 1}
    name = f"{folder_name(number, variant)}/seed-{seed}"
    settings = shared["variants"][variant] | ours
    return Training(
        name,
        settings,
        registered(study.plan.env),
        study.folder,
        None,
        shared["against"],
        shared["games"],
    )


def aligned(records: Sequence[Record], opponent: str) -> tuple[Reals, Reals]:
    """Mean steps, and each seed's scores, at the same fractions of each run.

    Only runs that the clock ends take their snapshots at different steps.
    """
    steps = [np.array([at for at, _ in record["curve"]], float) for record in records]
    fractions = [each / max(each[-1], 1) for each in steps]
    shared = min(fractions, key=len)
    scores = [
        np.interp(shared, own, [scores[opponent] for _, scores in record["curve"]])
        for own, record in zip(fractions, records, strict=True)
    ]
    return shared * np.mean([each[-1] for each in steps]), np.array(scores)


def curves_table(runs: Runs, opponent: str) -> Table:
    rows = []
    for variant, records in runs.items():
        steps, scores = aligned(records, opponent)
        for at, each_seed in zip(steps, scores.T, strict=True):
            row = {"opponent": opponent, "variant": variant, "steps": round(at)}
            rows.append(row | mean_of(each_seed).within(0, 1).named("score"))
    title = f"Learning against {label(opponent)}"
    chart = Curves("steps", "score", "variant", "Score")
    about = (
        "Snapshots of each run, on the same held-out scenarios. A line is the mean of the seeds."
    )
    return Table("curves", title, about, rows, chart, ("opponent",), is_detail=True)


def final_tables(runs: Runs, opponent: str, even: float) -> list[Table]:
    finals = {variant: aligned(records, opponent)[1][:, -1] for variant, records in runs.items()}
    baseline, *others = finals
    heads: dict[str, Row] = {name: {"opponent": opponent, "variant": name} for name in finals}
    scores = [heads[name] | mean_of(finals[name]).within(0, 1).named("score") for name in finals]
    leads = [
        heads[name] | difference_of(finals[name], finals[baseline]).named("lead") for name in others
    ]
    return [
        Table(
            "scores",
            f"Final scores against {label(opponent)}",
            "The mean of the seeds, with Student's interval.",
            scores,
            Intervals("variant", "score", "Score", even),
            ("opponent",),
        ),
        Table(
            "leads",
            f"Leads over {baseline}",
            f"In the final score against {label(opponent)}, with Welch's interval.",
            leads,
            Intervals("variant", "lead", "Lead", 0),
            ("opponent",),
        ),
    ]


def findings_of(tables: Sequence[Table], opponent: str) -> list[str]:
    scores, leads = (
        [row for t in tables if t.name == name for row in t.rows if row["opponent"] == opponent]
        for name in ("scores", "leads")
    )
    best = max(scores, key=lambda row: row["score"])
    said = f"Against {label(opponent)}, {best['variant']} ends highest"
    said += f": {with_interval(best, 'score')}."
    if leads:
        clear = [row["variant"] for row in leads if is_clear(row)]
        unlike = f"{' and '.join(clear) or 'No variant'} {'differ' if clear[1:] else 'differs'}"
        said += f" {unlike} clearly from {scores[0]['variant']}."
    return [said]


def label(opponent: str) -> str:
    return Path(opponent).name
