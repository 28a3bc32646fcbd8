"""What stands on the board, and the names of things."""

from dataclasses import dataclass
from typing import NamedTuple

from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.world import Piece, Wielder

DOUBT, GUILT, FEAR, SICKNESS, SUFFERING, HATRED = COLOURS
BEAST = "beast"  # in place of a colour
SINS = dict(
    zip(COLOURS, ("Doubt", "Guilt", "Fear", "Sickness", "Suffering", "Hatred"), strict=True)
)
MONARCHS = {
    DOUBT: "Prince of Doubt",
    GUILT: "Queen of Guilt",
    FEAR: "Counselor of Fear",
    SICKNESS: "Duke of Sickness",
    SUFFERING: "King of Suffering",
    HATRED: "Lord of Hatred",
    BEAST: "Beast",
}
WEBBED, SICK, SHACKLED = AFFLICTIONS = ("webbed", "sick", "shackled")
PAGE, ARMOR, CAPTIVE, MONARCH_CARD = TOKEN_KINDS = ("page", "Armor", "captive", "Monarch card")
ACTIVE, PLUS_ONE = 1, 2  # the sides of a breach, as the cards that it spawns
SET_UP, OUTFITTING, CHOSEN_PHASE, DARKNESS_PHASE, BACKUP = PHASES = (
    "Set-up",
    "Outfitting",
    "Chosen Phase",
    "Darkness Phase",
    "Call for Backup",
)
OFF_THE_BOARD = -1
MOST_WIELDERS = 6
MONARCH_ROWS = {colour: row for row, colour in enumerate(MONARCHS, MOST_WIELDERS)}  # as models


class Token(NamedTuple):
    """A page, an Armor of Light card, a captive or a Monarch's card."""

    kind: str
    zone: int  # once it is carried, where it was found
    colour: str | None = None  # a card that is face down has none yet


class Angel(NamedTuple):
    name: str
    zone: int


class Stronghold(NamedTuple):
    colour: str
    zones: tuple[int, ...]  # from which it can be attacked. It is drawn in the first
    marks: tuple[str, ...] = ()  # weapon types
    face_down: bool = False


@dataclass(eq=False, kw_only=True)
class CoopWielder(Wielder):
    favours: str  # a weapon type
    moves: int = 0  # that are free this turn
    burdens: int = 0
    afflictions: tuple[str, ...] = ()
    carried: tuple[Token, ...] = ()
    was_sent: bool = False  # into this zone, by Fear

    # For the counters.
    darkness_slain: int = 0
    monarch_hits: int = 0
    breaches_closed: int = 0
    burdens_taken: int = 0


@dataclass(eq=False)
class Monarch(Piece):
    colour: str
    zone: int
    home: str | None = None  # the building in which its card was found
    marks: tuple[str, ...] = ()  # weapon types
    pages: tuple[int, ...] = ()  # the seats that have marked it, in The Approaching Darkness
    has_captive: bool = False

    def __str__(self) -> str:
        return f"the {MONARCHS[self.colour]}"

    @property
    def row(self) -> int:
        return MONARCH_ROWS[self.colour]
