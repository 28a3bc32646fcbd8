"""Finding the agent that a user names."""

import functools
import importlib
import inspect
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from coven_rl.agents.base import Agent
from coven_rl.agents.search import GuidedSearch
from coven_rl.agents.shipped import Level, shipped
from coven_rl.envs import Game, InputError, load_game
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source, absolute, expanded, typed_value
from coven_rl.envs.core.names import find, spelling, unknown

AgentSource = Agent | Source
POLICY_FILE = "policy.safetensors"  # in a run folder
CLASS_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d]\w*")
KEYWORD = re.compile(r",\s*([^\W\d]\w*)\s*=([^,]*)$")
PLAY_SETTINGS = ("deterministic", "strength")
SEARCH_SETTINGS = tuple(inspect.signature(GuidedSearch).parameters)[1:]


def load(
    agent: AgentSource, game: str | Game = "coven", seed: int | None = None, **settings: Any
) -> Agent:
    """An agent from a name, a run folder, a weights file or "module:Class".

    More keywords go to the agent. Text may end with its own, as in "champion,strength=0.5".
    """
    if not isinstance(agent, Agent):
        source, written = without_keywords(agent)
        agent = build(maker_of(source, load_game(game)), written | settings)
    elif settings:
        raise InputError(f"{next(iter(settings))} cannot be given to a ready-made agent.")
    if seed is not None:
        agent.reset(seed=seed)
    return agent


def without_keywords(source: Any) -> tuple[Any, dict[str, Any]]:
    """A path that exists keeps its commas."""
    keywords: dict[str, Any] = {}
    while isinstance(source, str) and not exists(source) and (last := KEYWORD.search(source)):
        keywords.setdefault(last[1], typed_value(last[2]))
        source = source[: last.start()].strip()
    return source, keywords


def exists(text: str) -> bool:
    return bool(text) and os.path.exists(expanded(text))  # noqa: PTH110 - Path's may raise


def names_code(source: str) -> bool:
    source = without_keywords(source)[0]
    return bool(CLASS_PATH.fullmatch(source)) and not exists(source)


def anchored_source(source: Any, folder: Path, game: str) -> Any:
    """With any path in it made absolute, starting from `folder`."""
    if isinstance(source, os.PathLike):
        return str(absolute(source, folder))
    if not isinstance(source, str):
        return source
    name, keywords = without_keywords(source)
    if shipped_name(name, load_game(game)) or not (name and exists(str(folder / expanded(name)))):
        return source
    written = source[source.index(name) + len(name) :] if keywords else ""
    return f"{anchored_source(Path(name), folder, game)}{written}"


def is_bare(source: object) -> bool:
    return isinstance(source, str) and not set(source) & set("/\\.:")


def shipped_name(source: object, game: Game) -> str | None:
    return find(source, shipped(game)) if is_bare(source) else None


def maker_of(source: object, game: Game) -> Callable[..., Any]:
    if not isinstance(source, str | os.PathLike):
        hint = " Wrap it with agents.from_sb3." if hasattr(source, "policy") else ""
        raise InputError(f"{source!r} is not an Agent, a name or a path.{hint}")
    text = os.fspath(source)
    if name := shipped_name(source, game):
        known = shipped(game)[name]
        if isinstance(known, Level):
            return functools.partial(trained_agent, known.weights, game, **known.settings)
        return imported(known)
    if exists(text):
        return functools.partial(trained_agent, expanded(text), game)
    if CLASS_PATH.fullmatch(text):
        return imported(text)
    if is_bare(source):
        raise unknown("agent", text, shipped(game))
    raise InputError(f"there is no file or folder {text}.")


def imported(class_path: str) -> Callable[..., Any]:
    module_name, _, attribute = class_path.partition(":")
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        raise InputError(f"cannot load {class_path}: {error}.") from None
    maker: Callable[..., Any] | None = getattr(module, attribute, None)
    if not callable(maker):
        raise unknown(
            f"class in {module_name}",
            attribute,
            (name for name in dir(module) if name[0].isupper()),
        )
    return maker


def trained_agent(path: Path, game: Game, /, **given: Any) -> Agent:
    """With any setting of a search, the policy guides one."""
    from coven_rl.agents.trained import load_weights

    known = (*PLAY_SETTINGS, *SEARCH_SETTINGS, "device", "policy")
    settings = {spelling("setting", name, known): value for name, value in given.items()}
    search = {name: settings.pop(name) for name in SEARCH_SETTINGS if name in settings}
    if search and (loose := [name for name in PLAY_SETTINGS if name in settings]):
        raise InputError(f"a search has no {loose[0]}: give it fewer simulations instead.")
    if path.is_dir() and not (path / POLICY_FILE).exists():
        raise InputError(f"{path} has no {POLICY_FILE}, so it is not a run that has trained.")
    agent = load_weights(path / POLICY_FILE if path.is_dir() else path, **settings)
    with located(path):
        agent.check_env(game)
    return GuidedSearch(agent, **search) if search else agent


def build(maker: Callable[..., Any], settings: dict[str, Any]) -> Agent:
    label = getattr(maker, "__name__", "this agent")
    if inspect.isabstract(maker):
        raise InputError(f"{label} must define choose(self, position).")
    try:
        inspect.signature(maker).bind(**settings)
    except TypeError as error:
        loose = [
            name for name in PLAY_SETTINGS if f"unexpected keyword argument {name!r}" in str(error)
        ]
        cause = f"only a trained policy takes {loose[0]}" if loose else error
        raise InputError(f"cannot make {label}: {cause}.") from None
    if not isinstance(agent := maker(**settings), Agent):
        raise InputError(f"{label} is not a subclass of agents.Agent.")
    return agent
