"""Real dice, as people type them in."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from coven_rl.agents.table.seating import COLOURS, with_names
from coven_rl.envs import DiceNeeded, Game, InputError
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.scene import Event

ONE_DIGIT = 9
D10 = 10  # whose highest face is printed as 0


class Roll(NamedTuple):
    """Dice that a person must roll before the game can go on."""

    dice: int
    sides: int
    purpose: str
    note: str  # such as whose dice they are
    so_far: Sequence[Event]  # what the step has brought about, up to this roll
    tints: Sequence[str] = ()  # of each face, if the die is coloured

    @classmethod
    def of(cls, needed: DiceNeeded, game: Game, so_far: Sequence[Event] = ()) -> "Roll":
        guide, purpose = game.guide(), with_names(needed.purpose, COLOURS)
        note = with_names(guide.roll_note(needed.purpose), COLOURS)
        tints = guide.face_tints(needed.purpose)
        return cls(needed.count, needed.sides, purpose, note, so_far, tints)

    def __str__(self) -> str:
        dice = f"{self.dice if self.dice > 1 else 'a '}D{self.sides}"
        return f"Roll {dice} for {self.purpose}. {self.note}".rstrip()

    def read(self, typed: str) -> list[int]:
        """From "4 6 1", "4,6,1", "461" or "green". With nothing typed, the table rolls them."""
        plain = unicodedata.normalize("NFKC", typed).strip()
        if not plain:
            return [1 + secrets.randbelow(self.sides) for _ in range(self.dice)]
        if self.tints and plain.isalpha():
            plain = str(1 + self.tints.index(spelling("colour", plain, self.tints)))
        if not re.fullmatch(r"[0-9\s,;.+]+", plain):
            raise InputError(f"type the number on each die, such as 3 1 2, not {typed!r:.40}.")
        face = "[0-9]" if self.sides <= ONE_DIGIT else "[0-9]{1,3}"
        faces = [int(each) or D10 * (self.sides == D10) for each in re.findall(face, plain)]
        if len(faces) != self.dice:
            raise InputError(f"this roll needs {self.dice} D{self.sides}; you gave {len(faces)}.")
        if strange := [face for face in faces if not 1 <= face <= self.sides]:
            raise InputError(f"a D{self.sides} cannot show {strange[0]}.")
        return faces
