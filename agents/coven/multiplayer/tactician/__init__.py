"""A script that plays for objectives and wounds, one activation ahead."""

from coven_rl.agents.coven.multiplayer.tactician.agent import Tactician

__all__ = ["Tactician"]
