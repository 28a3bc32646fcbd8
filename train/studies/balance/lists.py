"""Lists against one another, and the best that a search can find."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from coven_rl.envs.core.files import names_a_file
from coven_rl.envs.core.seeds import derive
from coven_rl.train.reports import Intervals, Matrix, Table
from coven_rl.train.reports.tables import with_interval
from coven_rl.train.scores import DRAW
from coven_rl.train.studies.balance.arms import Arm
from coven_rl.train.studies.balance.equilibrium import shares_of
from coven_rl.train.studies.balance.search import best_lists
from coven_rl.train.studies.balance.values import Measure, Measures
from coven_rl.train.studies.matchups import both_ways, teams_of
from coven_rl.train.studies.played import Played
from coven_rl.train.studies.study import Study
from coven_rl.train.studies.summaries import brief, reversed_score

FINALISTS = 4
LISTS_IN_FULL = 3
Lists = Mapping[str, str]  # lines, by name


class Found(NamedTuple):
    lists: Lists
    table: Table
    finding: str


def strongest(study: Study, arm: Arm, scenarios: int) -> list[Found]:
    """And the answers to the first of them, without which a mix would have nothing to fear."""
    found = search(study, arm, scenarios, "Strongest lists", "strongest {}", ("random lists", None))
    return [found, *answers(study, arm, scenarios, next(iter(found.lists.items())))]


def answers(study: Study, arm: Arm, scenarios: int, target: tuple[str, str]) -> list[Found]:
    title, label = f"Best answers to {target[0]}", f"answer {{}} to {target[0]}"
    return [search(study, arm, scenarios, title, label, target)]


def search(
    study: Study, arm: Arm, scenarios: int, title: str, label: str, target: tuple[str, str | None]
) -> Found:
    (name, against), known = target, list(study.settings["lists"].values())
    lines = best_lists(study, arm, against, scenarios, known, title)[:FINALISTS]
    matchups = [arm.fielding(line, against) for line in lines]
    played = study.play(f"{title}, confirming", matchups, scenarios, derive(study.plan.seed, title))
    lists = {
        label.replace("{}", letter, 1): line
        for letter, line in zip(ascii_uppercase, lines, strict=False)
    }
    rows = [
        {"against": name, "list": its_name, **brief(games.score()), "units": line}
        for (its_name, line), games in zip(lists.items(), played, strict=True)
    ]
    about = (
        f"In the search's own order, with their scores against {name} on fresh scenarios, which "
        "had no part in choosing them. A search may miss the very best."
    )
    chart = Intervals("list", "score", f"Score against {name}", DRAW)
    finding = f"{title}: the first scores {with_interval(rows[0], 'score')} against {name}."
    table = Table("searches", title, about, rows, chart, ("against",))
    return Found(lists, table, f"{finding} It is {lines[0]}.")


def distinct(lists: Lists) -> dict[str, str]:
    """Each line under its first name."""
    names: dict[str, str] = {}
    for name, line in lists.items():
        names.setdefault(line, name)
    return {name: line for line, name in names.items()}


def meet(study: Study, arm: Arm, lists: Lists, scenarios: int) -> dict[tuple[str, str], Played]:
    pairs = list(itertools.combinations(lists, 2))
    matchups = [arm.meeting(lists[first], lists[second]) for first, second in pairs]
    scenarios = -(-scenarios * len(teams_of(arm.game)) // len(both_ways(arm.game)))
    return dict(zip(pairs, study.play(arm.stage("Matchups"), matchups, scenarios), strict=True))


def as_measures(played: Mapping[tuple[str, str], Played]) -> Measures:
    return {
        ("Matchups", f"{first} against {second}"): Measure(games.points())
        for (first, second), games in played.items()
    }


def matchup_tables(
    lists: Lists, played: Mapping[tuple[str, str], Played], seed: int
) -> Iterator[Table]:
    scores = {pair: games.score() for pair, games in played.items()}
    scores |= {(second, first): reversed_score(score) for (first, second), score in scores.items()}
    rows = [
        {"list": first, "opponent": second, **asdict(scores[first, second])}
        for first, second in itertools.permutations(lists, 2)
    ]
    about, chart = "Each row's list against each column's.", Matrix("list", "opponent", "score")
    yield Table("matchups", "Matchups", about, rows, chart, is_detail=len(lists) > LISTS_IN_FULL)
    points = np.column_stack([games.points() for games in played.values()])
    shares = zip(lists.items(), shares_of(points, len(lists), seed), strict=True)
    rows = [{"list": name, **share.named("share"), "units": line} for (name, line), share in shares]
    about = (
        "How often to field each list so that none of these lists beats the mix. Small changes in "
        "the matchups can move it far, which the intervals show."
    )
    chart_of_shares = Intervals("list", "share", "Share of games", 0)
    yield Table("equilibrium", "The equilibrium mix", about, rows, chart_of_shares)


def mix_finding(table: Table) -> str:
    used = sorted((row for row in table.rows if row["share"] > 0), key=lambda row: -row["share"])
    parts = [f"{row['list']} {with_interval(row, 'share')}" for row in used]
    return f"The equilibrium mix: {', '.join(parts)}."


def named(sources: Sequence[object] | Mapping[str, object], arm: Arm, earlier: Lists) -> Lists:
    """A list that is given as a line, or whose name another has, goes by its number."""
    levers, lists = arm.game.levers(), dict[str, str]()
    if isinstance(sources, Mapping):
        return {str(name): levers.line_of(source) for name, source in sources.items()}
    for number, source in enumerate(sources, start=len(earlier) + 1):
        is_line = not names_a_file(source) and not set(str(source)).isdisjoint(":;\n")
        name, line = Path(str(source)).stem, levers.line_of(source)
        is_taken = {**earlier, **lists}.get(name, line) != line
        lists[f"list {number}" if is_line or is_taken else name] = line
    return lists
