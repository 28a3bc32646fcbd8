"""Settings as they arrive: from a file, from the command line, or as Python objects."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from coven_rl.agents import Agent
from coven_rl.agents.loading import AgentSource, anchored_source, names_code
from coven_rl.agents.shipped import recipes
from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import Source, expanded, locate, read_toml, typed_value
from coven_rl.envs.core.names import spelling
from coven_rl.train.game_options import anchored_options
from coven_rl.train.settings import BUDGET, DEFAULT_GAME, Settings

AGENT_SETTINGS = ("opponents", "teacher", "start_from")


def read_settings(source: Source, game: str) -> dict[str, Any]:
    """Those of a file, or of a shipped level by its name. Paths start from the file's folder."""
    path = locate("settings file or level", source, recipes(game))
    data = read_toml(path, has_paths=True)
    with located(path):
        given = Settings.read(data).model_dump(exclude_unset=True)
        refuse_code(given)
    return anchored(given, expanded(path).parent)


def overridden(
    config: Source | None, keywords: Mapping[str, Any], resume: bool = False
) -> dict[str, Any]:
    """A file's settings under some keywords. Its budget counts once, and only without theirs."""
    keywords = anchored(keywords, Path.cwd())
    filed = read_settings(config, keywords.get("game", DEFAULT_GAME)) if config else {}
    if resume or not BUDGET.isdisjoint(keywords):
        filed = {name: value for name, value in filed.items() if name not in BUDGET}
    return filed | keywords


def is_stage(start: str) -> bool:
    return start.lower().endswith(".toml")


def earlier_stages(
    start_from: Iterable[str] | None, game: str, later: tuple[str, ...] = ()
) -> list[str]:
    """The settings files that lead to a start, each once, in an order that they can train in."""
    stages: list[str] = []
    for stage in filter(is_stage, start_from or ()):
        if stage in later:
            raise InputError(f"{stage} starts from itself.")
        before = read_settings(stage, game).get("start_from")
        stages += [*earlier_stages(before, game, (*later, stage)), stage]
    return list(dict.fromkeys(stages))


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """`NAME=VALUE`, where the value is TOML or else plain text."""
    settings = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"expected NAME=VALUE, not {assignment!r}.")
        settings[spelling("setting", name.strip(), Settings.model_fields)] = typed_value(text)
    return settings


def anchored(settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """With absolute paths and plain values, so that a run can be resumed from anywhere."""
    given = {name: value for name, value in settings.items() if value is not None}
    game = given.get("game", DEFAULT_GAME)
    given = for_each_agent(given, lambda source: anchored_source(source, folder, game))
    return anchored_options(given, folder)


def for_each_agent(settings: Mapping[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    """The settings, with a change made wherever they give an agent."""

    def changed(value: Any) -> Any:
        return list(map(change, value)) if isinstance(value, list | tuple) else change(value)

    given = (name for name in AGENT_SETTINGS if settings.get(name) is not None)
    return {**settings, **{name: changed(settings[name]) for name in given}}


def named(settings: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, AgentSource]]:
    """The settings with a name in place of each ready-made agent, and those agents by name."""
    objects: dict[str, AgentSource] = {}

    def name_of(source: Any) -> Any:
        if not isinstance(source, Agent):
            return source
        name = f"given:{type(source).__name__}"
        name += str(len(objects) + 1) if objects.get(name, source) is not source else ""
        objects[name] = source
        return name

    return for_each_agent(settings, name_of), objects


def refuse_code(settings: Mapping[str, Any]) -> None:
    """Opening somebody's file must never import anything."""

    def check(source: str) -> None:
        if names_code(source):
            raise InputError(
                f"{source} is code, which a file may not ask for. Give that agent yourself: with "
                "--opponent or --set on the command line, or as a keyword in Python."
            )

    for_each_agent(settings, check)
