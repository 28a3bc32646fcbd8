"""A network that attends over models, and scores each legal action from its own features.

It is also traced for ONNX, where a size that depends on the input must be read from `shape`, since
`len` would fix it, and cannot decide a branch.
"""

from coven_rl.agents.network.candidates import CandidateNetwork
from coven_rl.agents.network.choices import Choices

__all__ = ["CandidateNetwork", "Choices"]
