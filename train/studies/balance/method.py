"""What a balance study is asked, and the order in which it finds out."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from coven_rl import envs
from coven_rl.agents.loading import AgentSource
from coven_rl.agents.shipped import scripts
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.names import fold, spelling
from coven_rl.envs.core.options import checked_count
from coven_rl.train.game_options import anchored_value
from coven_rl.train.matches import check_has_rivals
from coven_rl.train.reports import Report, Table
from coven_rl.train.studies.balance import changes, values
from coven_rl.train.studies.balance import lists as fielding
from coven_rl.train.studies.balance.arms import Arm
from coven_rl.train.studies.entrants import Entrant, name_of
from coven_rl.train.studies.matchups import checked_games, game_for, teams_of
from coven_rl.train.studies.plan import Plan
from coven_rl.train.studies.study import Sitting, Study, all_of
from coven_rl.train.studies.summaries import reported
from coven_rl.train.studies.training import check_learns

ALL = "all"
MOST_STEPS = 10**12
BY_CHANCE = (
    "These are this agent's values, and a stronger one may differ. About one interval in 20 leaves "
    "out zero by chance alone."
)


def balance(
    agent: AgentSource | None = None,
    games: int = 1000,
    game: str | envs.Game = "coven",
    seed: int = 0,
    value: str | Sequence[str] | None = None,
    matchups: Sequence[object] | Mapping[str, object] = (),
    search: bool = False,
    answer: object = None,
    change: Any = None,
    adapt: int | None = None,
    **options: Any,
) -> Report | None:
    """`games` are for each forced choice, matchup and finalist. docs/balance.md explains the rest.

    Asked nothing about lists, it values every kind of choice. Other keywords are `tournament`'s.
    """
    sitting = Sitting.take(options)
    played = game_for(game, options)
    check_has_rivals(played, "it has no sides to balance")
    agent = agent or list(scripts(played))[-1]
    arm = Arm((), played, Entrant.admit(name_of(agent), agent, played))
    lists = fielding.named(
        matchups if isinstance(matchups, Mapping) else several(matchups), arm, {}
    )
    if value is None:
        value = () if lists or search or answer is not None else ALL
    settings = {
        "games": checked_games(games),
        "value": chosen_kinds(several(value), played),
        "lists": lists,
        "search": bool(search),
        "answer": fielding.named(several(answer), arm, lists),
        "change": anchored_value(several(change), Path.cwd()),
        "adapt": None if adapt is None else checked_count("adapt", adapt, MOST_STEPS),
    }
    check(settings, arm, game, options)
    plan = Plan.drawn_up("balance", played, seed, [arm.entrant], options, **settings)
    return sitting.conduct(conduct, plan, played, [arm.entrant])


def several(given: Any) -> list[Any]:
    return [] if given is None else list(given) if type(given) in (list, tuple) else [given]


def chosen_kinds(asked: Iterable[str], game: envs.Game) -> list[str]:
    kinds, chosen = values.kinds_of(game), []
    for typed in asked:
        if not kinds and fold(typed) != ALL:
            raise envs.InputError(f"{game.name}, with these options, has no choices to force.")
        chosen += kinds if fold(typed) == ALL else [spelling("kind of choice", typed, kinds)]
    return [kind for kind in kinds if kind in chosen]


def check(settings: Mapping[str, Any], arm: Arm, game: Any, options: Mapping[str, Any]) -> None:
    """Find every mistake now, and not after an hour's games."""
    if settings["search"] or settings["answer"]:
        arm.game.levers().random_list(0)
    elif len(fielding.distinct(settings["lists"])) == 1:
        raise envs.InputError("a matchup table needs two different lists.")
    if settings["change"]:
        after = game_for(game, changes.changed(options, settings["change"]))
        with located("after the change"):
            if after.rules_digest == arm.game.rules_digest:
                raise envs.InputError("the rules are the same as before.")
            Entrant.admit(arm.entrant.name, arm.entrant.agent(arm.game), after)
            for line in settings["lists"].values():
                after.levers().line_of(line)
    if settings["adapt"]:
        from coven_rl.agents.sb3 import starting_policy

        if not settings["change"]:
            raise envs.InputError("adapt needs a change of rules to adapt to.")
        with located("adapt"):
            starting_policy(arm.entrant.agent(arm.game), arm.game)
            check_learns({"steps": settings["adapt"]})


class Part(NamedTuple):
    """Of the report."""

    tables: list[Table]
    findings: list[str]


def conduct(study: Study) -> Report:
    arm = Arm((), study.game, study.entrants[0])
    scenarios = -(-study.settings["games"] // len(teams_of(study.game)))
    parts = all_of(functools.partial(part, study, arm, scenarios) for part in (of_rules, of_lists))
    findings = [finding for part in parts for finding in part.findings]
    tables = [table for part in parts for table in part.tables]
    return reported(study, f"Balance, as {arm.entrant.name} plays", [*findings, BY_CHANCE], tables)


def of_rules(study: Study, arm: Arm, scenarios: int) -> Part:
    """The choices' values and, if there is a change, what it does to them."""

    def measure_all(arms: Iterable[Arm]) -> list[values.Measures]:
        return all_of(functools.partial(measure, study, each, scenarios) for each in arms)

    if not study.settings["change"]:
        return values_part(measure(study, arm, scenarios), arm)
    after = changes.frozen_arm(study)
    states = {changes.FROZEN: lambda: measure_all([arm, after])}
    if study.settings["adapt"]:
        states[changes.ADAPTED] = lambda: measure_all(changes.adapted_arms(study, arm, after))
    comparisons = dict(zip(states, all_of(states.values()), strict=True))
    compared = list(changes.change_tables(comparisons))
    tables, findings = values_part(comparisons[changes.FROZEN][0], arm)
    said = [changes.change_named(study.settings["change"]), *changes.change_findings(compared)]
    said += changes.uncompared(*comparisons[changes.FROZEN])
    return Part(compared + tables, said + findings)


def measure(study: Study, arm: Arm, scenarios: int) -> values.Measures:
    """The given lists' matchups are measures too, when there is a change to compare."""
    lists = fielding.distinct(study.settings["lists"]) if study.settings["change"] else {}
    parts = (
        lambda: values.measure(study, arm, study.settings["value"], scenarios),
        lambda: fielding.as_measures(fielding.meet(study, arm, lists, scenarios)),
    )
    choices, matchups = all_of(parts)
    return choices | matchups


def values_part(measures: values.Measures, arm: Arm) -> Part:
    tables = list(values.value_tables(measures, arm.game))
    return Part([*tables, values.game_table(measures)], list(map(values.value_finding, tables)))


def of_lists(study: Study, arm: Arm, scenarios: int) -> Part:
    """The searches, and then their finalists and the given lists against one another."""
    settings = study.settings
    searches = [lambda: fielding.strongest(study, arm, scenarios)] if settings["search"] else []
    searches += [
        functools.partial(fielding.answers, study, arm, scenarios, target)
        for target in settings["answer"].items()
    ]
    found = [each for results in all_of(searches) for each in results]
    tables, findings = [each.table for each in found], [each.finding for each in found]
    finalists = {name: line for each in found for name, line in each.lists.items()}
    lists = fielding.distinct(settings["lists"] | settings["answer"] | finalists)
    if len(lists) > 1:
        played = fielding.meet(study, arm, lists, scenarios)
        tables += fielding.matchup_tables(lists, played, study.plan.seed)
        findings.append(fielding.mix_finding(tables[-1]))
    return Part(tables, findings)
