"""Words and places that every board game's descriptions share."""

from collections.abc import Sequence

from coven_rl.envs.core.board import Grid


def cell_name(board: Grid, cell: int) -> str:
    """Its column and row, from the north-west."""
    return f"({board.column[cell]}, {board.row[cell]})"


def centre(board: Grid, cell: int) -> tuple[float, float]:
    return int(board.column[cell]) + 0.5, int(board.row[cell]) + 0.5


def duel_result(vp: Sequence[int]) -> str:
    score = " to ".join(map(str, sorted(vp, reverse=True)))
    if vp.count(max(vp)) > 1:
        return f"The battle is drawn, {score}."
    return f"Player {vp.index(max(vp))} wins, {score}."
