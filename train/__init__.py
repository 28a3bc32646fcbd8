"""Whatever runs many games: self-play, matches, benchmarks and the command line.

Names are imported when first used, so that `coven --help` need not wait for torch.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coven_rl.train.exploits import exploit
    from coven_rl.train.matches import MatchResult, match
    from coven_rl.train.selfplay import TrainingResult, train

__all__ = ["MatchResult", "TrainingResult", "exploit", "match", "train"]
_HOMES = {
    "exploit": "exploits",
    "MatchResult": "matches",
    "match": "matches",
    "TrainingResult": "selfplay",
    "train": "selfplay",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
