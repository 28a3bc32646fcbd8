"""The Crucible's strongest script. It plans both actions of an activation, and values in points."""

from coven_rl.agents.crucible.tactician.agent import Tactician

__all__ = ["Tactician"]
