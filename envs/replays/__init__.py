"""Recording any game to a small file that plays again exactly."""

from coven_rl.envs.replays.replay import Replay, Step

__all__ = ["Replay", "Step"]
