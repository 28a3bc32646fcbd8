"""A network that attends over models, and scores each legal action from its own features."""

from coven_rl.agents.network.candidates import CandidateNetwork
from coven_rl.agents.network.choices import Choices

__all__ = ["CandidateNetwork", "Choices"]
