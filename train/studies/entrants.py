"""The agents in a study: their names, how to tell if they change, and how they reach a worker."""

import contextlib
import copy
import functools
import hashlib
import inspect
import os
import pickle
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import cloudpickle

from coven_rl import agents, envs
from coven_rl.agents import search
from coven_rl.agents.loading import AgentSource, names_code, shipped_name, without_keywords
from coven_rl.agents.script import Script
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.schema import Schema

Field = Sequence[AgentSource] | Mapping[str, AgentSource]
AGENTS_KEPT = 32  # by each worker


class Badge(Schema):
    """What a study's folder remembers of an agent. It is never used to load one."""

    name: str
    fingerprint: str = ""
    quick: bool = True  # it neither searches nor is a user's own class


class Entrant:
    """With no source, it stands for an agent whose games are already played."""

    def __init__(self, badge: Badge, source: AgentSource | None = None) -> None:
        self.badge, self.name, self.source = badge, badge.name, source
        self._kept: agents.Agent | None = None

    @classmethod
    def admit(cls, name: str, source: AgentSource, game: envs.Game) -> "Entrant":
        """Load it now, so that a mistake shows before any game is played."""
        agent = agents.load(source, game)
        for part in policy_chain(agent):
            if isinstance(part, agents.Agent) and hasattr(part, "check_env"):
                with located(name):
                    part.check(game)  # type: ignore[attr-defined]
        bare, keywords = without_keywords(source)
        badge = Badge(name=name, fingerprint=fingerprint(agent, keywords), quick=is_quick(agent))
        by_name = isinstance(source, str) and (shipped_name(bare, game) or names_code(source))
        entrant = cls(badge, source if by_name else agent)  # another machine may lack the file
        entrant._kept = agent if agent.stateless else None
        return entrant

    def agent(self, game: envs.Game) -> agents.Agent:
        """One that may remember things is made anew, so that no heat depends on another."""
        if self._kept:
            return self._kept
        assert self.source is not None
        agent = agents.load(self.source, game)
        if agent.stateless:
            self._kept = agent
            return agent
        try:
            return copy.deepcopy(agent) if agent is self.source else agent
        except TypeError as error:
            raise self._immovable(error) from None

    @functools.cached_property
    def _parcel(self) -> bytes:
        try:
            return bytes(cloudpickle.dumps((self.badge, self.source)))
        except (TypeError, pickle.PicklingError) as error:
            raise self._immovable(error) from None

    def _immovable(self, error: Exception) -> envs.InputError:
        return envs.InputError(
            f'{self.name} cannot be copied ({error}): name it as "module:Class".'
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacked, (self._parcel,)


@functools.lru_cache(AGENTS_KEPT)
def unpacked(parcel: bytes) -> Entrant:
    """Parcels pass only from a study to its own workers, never through a file."""
    return Entrant(*cloudpickle.loads(parcel))


def admit_all(field: Field, game: envs.Game) -> list[Entrant]:
    if isinstance(field, str | os.PathLike | agents.Agent):
        raise envs.InputError("give the agents as a list, or as a mapping from their names.")
    named = field.items() if isinstance(field, Mapping) else [(name_of(a), a) for a in field]
    entrants, seen = [], Counter[str]()
    for given, source in named:
        name = str(given)
        while seen[name]:
            seen[str(given)] += 1
            name = f"{given} ({seen[str(given)]})"
        seen[name] += 1
        entrants.append(Entrant.admit(name, source, game))
    return entrants


def name_of(source: AgentSource) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__


def policy_chain(agent: Any) -> list[Any]:
    """An agent, the policy that it plays or searches with, and so on down to the network."""
    chain = [agent]
    while (inner := getattr(chain[-1], "policy", None)) is not None and inner not in chain:
        chain.append(inner)
    return chain


def is_quick(agent: agents.Agent) -> bool:
    home = type(agent).__module__  # by name, to spare importing torch
    is_ours = home.startswith(agents.__name__) and not home.startswith(search.__name__)
    return is_ours or isinstance(agent, Script)


def fingerprint(agent: agents.Agent, keywords: Mapping[str, Any]) -> str:
    """Of its keywords, its weights and, if it is a user's own, its code."""
    kind = type(agent)
    digest = hashlib.sha256(f"{kind.__qualname__} {sorted(keywords.items())}".encode())
    if not kind.__module__.startswith("coven_rl."):
        with contextlib.suppress(OSError, TypeError):  # a notebook's classes have no source
            code = kind if kind.__module__ == "__main__" else inspect.getmodule(kind) or kind
            digest.update(inspect.getsource(code).encode())
    for part in policy_chain(agent):
        for tensor in part.state_dict().values() if hasattr(part, "state_dict") else ():
            digest.update(tensor.cpu().numpy().tobytes())
    return digest.hexdigest()[:16]
