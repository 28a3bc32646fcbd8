"""Words and places that the games' descriptions share."""

from collections.abc import Sequence

from coven_rl.envs.core.board import Grid

PLURALS = {"die": "dice", "Injury": "Injuries"}
EACH_ROLLS = "Each side rolls one: give Player 0's first."


def counted(number: object, noun: str, between: str = "") -> str:
    """Such as "1 die", or "D3 more dice"."""
    form = noun if str(number) == "1" else PLURALS.get(noun, f"{noun}s")
    return " ".join(filter(None, (str(number), between, form)))


def agreeing(deed: str, plural: bool) -> str:
    """Such as "is placed" or "moves on", which for several are "are placed" and "move on"."""
    verb, space, rest = deed.partition(" ")
    return ("are" if verb == "is" else verb.removesuffix("s")) + space + rest if plural else deed


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names within alone."""
    return text[:1].upper() + text[1:]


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
