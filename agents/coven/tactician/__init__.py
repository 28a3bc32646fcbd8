"""The strongest script: it prices everything in VP, with weights tuned by self-play."""

from coven_rl.agents.coven.tactician.agent import Tactician

__all__ = ["Tactician"]
