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
from coven_rl.envs import Game, InputError, load_game
from coven_rl.envs.core.files import Source
from coven_rl.envs.core.names import find, unknown

AgentSource = Agent | Source
POLICY_FILE = "policy.safetensors"  # in a run folder
CLASS_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d]\w*")
FOR_EVERY_GAME = {"random": "coven_rl.agents.base:RandomAgent"}
FOR_ONE_GAME = {
    "coven": {
        "greedy": "coven_rl.agents.coven.greedy:Greedy",
        "tactician": "coven_rl.agents.coven.tactician:Tactician",
    },
}


def shipped(game: str | Game) -> dict[str, str]:
    return FOR_EVERY_GAME | FOR_ONE_GAME.get(load_game(game).name, {})


def names(game: str | Game = "coven") -> list[str]:
    """The agents that come with a game, weakest first."""
    return list(shipped(game))


def scripts(game):
    return names(game)


def names_code(source):
    return False


def anchored_source(source, folder):
    return source


def load(
    agent: AgentSource, game: str | Game = "coven", seed: int | None = None, **settings: Any
) -> Agent:
    """An agent from a name, a run folder, a weights file or "module:Class".

    More keywords go to the agent.
    """
    if not isinstance(agent, Agent):
        agent = build(maker_of(agent, load_game(game)), settings)
    elif settings:
        raise InputError(f"{next(iter(settings))} cannot be given to a ready-made agent.")
    if seed is not None:
        agent.reset(seed=seed)
    return agent


def maker_of(source: object, game: Game) -> Callable[..., Any]:
    if not isinstance(source, str | os.PathLike):
        hint = " Wrap it with agents.from_sb3." if hasattr(source, "policy") else ""
        raise InputError(f"{source!r} is not an Agent, a name or a path.{hint}")
    text, known = os.fspath(source), shipped(game)
    path = Path(text).expanduser()
    is_bare = isinstance(source, str) and not set(text) & set("/\\.:")
    if is_bare and (name := find(text, known)):
        return imported(known[name])
    if text and os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, this never raises
        return functools.partial(trained_agent, path, game)
    if CLASS_PATH.fullmatch(text):
        return imported(text)
    raise (
        unknown("agent", text, known)
        if is_bare
        else InputError(f"there is no file or folder {text}.")
    )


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


def trained_agent(
    path: Path, game: Game, policy: Any = None, deterministic: bool = True, device: str = "cpu"
) -> Agent:
    from coven_rl.agents.trained import load_weights

    if path.is_dir() and not (path / POLICY_FILE).exists():
        raise InputError(f"{path} has no {POLICY_FILE}, so it is not a run that has trained.")
    agent = load_weights(
        path / POLICY_FILE if path.is_dir() else path, policy, device, deterministic=deterministic
    )
    agent.check_env(game)
    return agent


def build(maker: Callable[..., Any], settings: dict[str, Any]) -> Agent:
    label = getattr(maker, "__name__", "this agent")
    if inspect.isabstract(maker):
        raise InputError(f"{label} must define choose(self, position).")
    try:
        inspect.signature(maker).bind(**settings)
    except TypeError as error:
        raise InputError(f"cannot make {label}: {error}.") from None
    if not isinstance(agent := maker(**settings), Agent):
        raise InputError(f"{label} is not a subclass of agents.Agent.")
    return agent
