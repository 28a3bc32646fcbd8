"""Libraries that only some features need."""

import importlib.util

from coven_rl.envs.core.errors import InputError


def require(extra: str, purpose: str, *modules: str) -> None:
    """Say what to install, before any work is done. A user may have no clone to install from."""
    if missing := [module for module in modules if importlib.util.find_spec(module) is None]:
        raise InputError(
            f'{purpose} needs the extra "{extra}". Run: pip install {" ".join(missing)}'
        )
