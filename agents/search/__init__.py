"""Agents that look ahead at play time, in samples of the game that have dice of their own."""

from coven_rl.agents.search.guided import GuidedSearch
from coven_rl.agents.search.mcts import MCTS

__all__ = ["MCTS", "GuidedSearch"]
