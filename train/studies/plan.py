"""What a study was asked to do. With its journal, that is enough to write its report."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from coven_rl import envs
from coven_rl.envs.core.files import names_a_file, read_text
from coven_rl.envs.core.schema import Versioned
from coven_rl.envs.core.seeds import checked_seed
from coven_rl.train.game_options import anchored_options
from coven_rl.train.studies.entrants import Badge, Entrant

MAY_CHANGE = ("games",)  # on resuming: heats that are still wanted are kept


class Plan(Versioned):
    study: str
    env: str
    seed: int = 0
    agents: list[Badge] = []
    options: dict[str, Any] = {}  # the game's
    settings: dict[str, Any] = {}  # the study's own
    identity: dict[str, Any] = {}  # all of those, with each file's digest in place of its path

    @classmethod
    def drawn_up(
        cls,
        study: str,
        game: envs.Game,
        seed: int,
        entrants: Iterable[Entrant],
        options: Mapping[str, Any],
        **settings: Any,
    ) -> "Plan":
        plan = {"study": study, "env": game.id, "seed": checked_seed(seed)}
        badges = [entrant.badge for entrant in entrants]
        options, settings = plain(anchored_options(options, Path.cwd())), plain(settings)
        identity = plan | {"agents": [badge.name for badge in badges]}
        identity |= digested(options) | {"rule data": game.rules_digest}
        identity |= {name: digested(v) for name, v in settings.items() if name not in MAY_CHANGE}
        identity |= {f"the agent {badge.name}": badge.fingerprint for badge in badges}
        return cls.read(
            plan
            | {"agents": badges, "options": options, "settings": settings, "identity": identity}
        )

    def difference_from(self, other: "Plan") -> str | None:
        names = [*self.identity, *other.identity]
        return next((n for n in names if self.identity.get(n) != other.identity.get(n)), None)


def plain(value: Any) -> Any:
    """As it will be when read back."""
    return json.loads(json.dumps(value, default=str))


def digested(value: Any) -> Any:
    if isinstance(value, dict):
        return {digested(key): digested(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(digested, value))
    if names_a_file(value) and value.lower().endswith(".toml"):
        return hashlib.sha256(read_text(value).encode()).hexdigest()[:16]
    return value
