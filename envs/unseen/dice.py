"""The Unseen's dice, and its colours."""

from typing import NamedTuple

COLOURS = ("blue", "yellow", "red", "green", "purple", "black")  # the faces of the coloured die
WHITE = "white"
LEVELS = (*COLOURS, WHITE)  # of refinement


class Die(NamedTuple):
    name: str
    sides: int

    def shows(self, face: int) -> str:
        return COLOURS[face - 1] if self == COLOURED else f"{self.name} {face}"


LIGHT = Die("Light", 20)
STRIKE = Die("Strike", 6)
FAITH = Die("Faith", 10)  # its 0 is a 10
GUIDANCE = Die("Trust", 12)
COLOURED = Die("colour", len(COLOURS))
