"""The arena's best script. It values everything in actions: one step nearer its goal is 1."""

from coven_rl.agents.unseen.arena.tactician.agent import Tactician

__all__ = ["Tactician"]
