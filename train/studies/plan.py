"""What a study was asked to do. With its journal, that is enough to write its report."""

import contextlib
import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from coven_rl import envs
from coven_rl.agents.loading import POLICY_FILE, without_keywords
from coven_rl.envs.core.schema import Versioned
from coven_rl.envs.core.seeds import checked_seed
from coven_rl.train.game_options import anchored_options
from coven_rl.train.studies.entrants import Badge, Entrant

MAY_GROW = "games"  # on resuming: heats that are still wanted are kept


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
        identity |= {name: digested(v) for name, v in settings.items() if name != MAY_GROW}
        identity |= {f"the agent {badge.name}": badge.fingerprint for badge in badges}
        return cls.read(
            plan
            | {"agents": badges, "options": options, "settings": settings, "identity": identity}
        )

    def difference_from(self, other: "Plan") -> str | None:
        """As text, since the order of variants and of pooled lists matters."""
        names, plans = [*self.identity, *other.identity], (self, other)
        texts = {name: {json.dumps(plan.identity.get(name)) for plan in plans} for name in names}
        return next((name for name in names if len(texts[name]) > 1), None)

    @property
    def games(self) -> int:
        return int(self.settings.get(MAY_GROW, 0))


def plain(value: Any) -> Any:
    """As it will be when read back."""
    return json.loads(json.dumps(value, default=str))


def digested(value: Any) -> Any:
    """Paths have been made absolute by now, which tells them from names."""
    if isinstance(value, dict):
        return {digested(key): digested(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(digested, value))
    source, keywords = without_keywords(value)
    if isinstance(source, str) and Path(source).is_absolute():
        for file in (Path(source), Path(source, POLICY_FILE)):
            with contextlib.suppress(OSError, ValueError):
                return f"{hashlib.sha256(file.read_bytes()).hexdigest()[:16]} {keywords}"
    return value
