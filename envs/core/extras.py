"""Libraries that only some features need."""

import importlib.util

from coven_rl.envs.core.errors import InputError


def require(extra: str, purpose: str, *modules: str) -> None:
    """Say which extra to install, before any work is done."""
    if missing := [module for module in modules if importlib.util.find_spec(module) is None]:
        raise InputError(
            f'{purpose} needs {" and ".join(missing)}. In the clone, run: pip install ".[{extra}]"'
        )
