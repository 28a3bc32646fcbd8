"""Whatever runs many games: self-play, matches, studies, benchmarks and the command line.

Names are imported when first used, so that `coven --help` need not wait for torch.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coven_rl.train.datasets import collect
    from coven_rl.train.exploits import exploit
    from coven_rl.train.exports import export
    from coven_rl.train.matches import MatchResult, match
    from coven_rl.train.reports import Report
    from coven_rl.train.selfplay import TrainingResult, train
    from coven_rl.train.studies.balance import balance
    from coven_rl.train.studies.experiments import experiment
    from coven_rl.train.studies.merging import merge
    from coven_rl.train.studies.suites import suite
    from coven_rl.train.studies.tournaments import tournament

__all__ = [
    "MatchResult",
    "Report",
    "TrainingResult",
    "balance",
    "collect",
    "experiment",
    "exploit",
    "export",
    "match",
    "merge",
    "suite",
    "tournament",
    "train",
]
_HOMES = {
    "MatchResult": "matches",
    "Report": "reports",
    "TrainingResult": "selfplay",
    "balance": "studies.balance",
    "collect": "datasets",
    "experiment": "studies.experiments",
    "exploit": "exploits",
    "export": "exports",
    "match": "matches",
    "merge": "studies.merging",
    "suite": "studies.suites",
    "tournament": "studies.tournaments",
    "train": "selfplay",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
