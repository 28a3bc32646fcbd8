"""Balance studies: one agent plays every seat, and everything else is varied."""

from coven_rl.train.studies.balance.method import balance, conduct

__all__ = ["balance", "conduct"]
