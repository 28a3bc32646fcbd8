"""The co-operative game's best script. It values everything in steps: one nearer its goal is 1."""

from coven_rl.agents.unseen.coop.tactician.agent import Tactician

__all__ = ["Tactician"]
