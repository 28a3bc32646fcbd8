"""How the result of a game counts, when its seats are all on one team."""

from collections.abc import Sequence

from coven_rl.envs.core.game import State

LOSS = -1.0


def is_cooperative(teams: Sequence[int]) -> bool:
    return len(set(teams)) == 1


def counted_outcome(state: State) -> Sequence[float]:
    """In co-op, a game that a limit ends is lost. Were it a draw, hiding would pay."""
    is_lost = state.truncated and is_cooperative(state.game.teams)
    return [LOSS] * state.game.players if is_lost else state.outcome()
