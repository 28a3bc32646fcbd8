"""Before and after a change of rules, with the agent frozen and with it adapted."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from coven_rl import envs
from coven_rl.envs.registry import registered
from coven_rl.train.reports import Intervals, Row, Table
from coven_rl.train.reports.tables import is_clear, with_interval
from coven_rl.train.scores import CONFIDENCE
from coven_rl.train.studies.balance.arms import Arm
from coven_rl.train.studies.balance.values import GAME, Measures
from coven_rl.train.studies.entrants import Badge, Entrant
from coven_rl.train.studies.matchups import game_for
from coven_rl.train.studies.study import Study
from coven_rl.train.studies.training import Training

FROZEN, ADAPTED, BEFORE, AFTER = "frozen", "adapted", "before", "after"
CHANGES_SAID = 3
Comparisons = Mapping[str, Sequence[Measures]]  # before and after, by the agent's state


def changed(options: Mapping[str, Any], changes: Sequence[Any]) -> dict[str, Any]:
    """The changes go on top of any house rules that were already there."""
    rules = options.get("rules") or []
    return {**options, "rules": [*(rules if isinstance(rules, list) else [rules]), *changes]}


def frozen_arm(study: Study) -> Arm:
    options = changed(study.plan.options, study.settings["change"])
    return Arm((FROZEN, AFTER), game_for(study.plan.env, options), study.entrants[0])


def adapted_arms(study: Study, before: Arm, after: Arm) -> list[Arm]:
    """Both get the same fine-tuning, so that extra practice is not taken for the change."""
    from coven_rl.train.settings import GAME_OPTIONS

    plan, games = study.plan, {BEFORE: before.game, AFTER: after.game}
    options = {BEFORE: plan.options, AFTER: changed(plan.options, study.settings["change"])}
    shared = {"game": plan.env, "steps": study.settings["adapt"], "seed": plan.seed % 2**32}
    shared |= {"threads": 1, "evaluation_games": 0}
    jobs = []
    for when in games:
        own = {k: v for k, v in options[when].items() if k in GAME_OPTIONS and k != "split"}
        jobs.append(
            Training(when, shared | own, registered(plan.env), study.folder, study.entrants[0])
        )
    list(study.results("Fine-tuning", jobs, "runs"))
    return [adapted_arm(study, job, games[job.name]) for job in jobs]


def adapted_arm(study: Study, job: Training, game: envs.Game) -> Arm:
    original = study.entrants[0]
    name = f"{original.name}, {ADAPTED} {job.name}"
    if original.source is None:  # a merge, which loads no agent
        return Arm((ADAPTED, job.name), game, Entrant(Badge(name=name)))
    return Arm((ADAPTED, job.name), game, Entrant.admit(name, job.path, game))


def change_tables(comparisons: Comparisons) -> Iterator[Table]:
    """A choice that only one rule set has is left out."""
    rows: dict[str, list[Row]] = {}
    for state, (before, after) in comparisons.items():
        for kind, name in (key for key in before if key in after):
            old, new = before[kind, name], after[kind, name]
            row: Row = {"kind": kind, "measure": name, "agent": state}
            row |= {BEFORE: old.estimate().value, AFTER: new.estimate().value}
            rows.setdefault(kind, []).append(row | new.less(old).estimate().named("change"))
    for kind, its_rows in rows.items():
        its_rows.sort(key=lambda row: row["measure"])
        about = "Under the old rules and the new, on the same scenarios."
        hidden: tuple[str, ...] = ("kind", "agent")
        if len(comparisons) > 1:
            hidden = ("kind",)
            about += " The adapted agent had the same fine-tuning under each."
        chart = None if kind == GAME else Intervals("measure", "change", "Change", 0, "agent")
        yield Table("changes", f"Before and after: {kind}", about, its_rows, chart, hidden)


def change_named(changes: Sequence[Any]) -> str:
    said = (json.dumps(each) if isinstance(each, Mapping) else Path(each).name for each in changes)
    return f"The change is {', '.join(said)}. Other figures are of the rules before it."


def change_findings(tables: Sequence[Table]) -> Iterator[str]:
    rows = [row for table in tables for row in table.rows]
    for state in dict.fromkeys(row["agent"] for row in rows):
        own = [row for row in rows if row["agent"] == state]
        clear = sorted(filter(is_clear, own), key=clarity, reverse=True)
        said = [f"{row['measure']} {with_interval(row, 'change')}" for row in clear[:CHANGES_SAID]]
        count = f"{len(clear)} of {len(own)} measures change clearly"
        chance = f"about {len(own) * (1 - CONFIDENCE):.0f} would by chance"
        most = f" The clearest: {'; '.join(said)}." if said else ""
        yield f"With the agent {state}, {count}, where {chance}.{most}"


def uncompared(before: Measures, after: Measures) -> Iterator[str]:
    if kinds := dict.fromkeys(kind for kind, name in before if (kind, name) not in after):
        yield f"Choices that the change removes are not compared, of: {', '.join(kinds)}."


def clarity(row: Row) -> float:
    return float(abs(row["change"]) / (row["high"] - row["low"] or abs(row["change"])))
