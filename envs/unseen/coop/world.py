"""A position of the co-operative game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import PlainSerializer

from coven_rl.envs.unseen.coop.board import Board, Doors, Paths, paths
from coven_rl.envs.unseen.coop.invariants import check
from coven_rl.envs.unseen.coop.pieces import (
    OFF_THE_BOARD,
    SET_UP,
    Angel,
    CoopWielder,
    Monarch,
    Stronghold,
    Token,
)
from coven_rl.envs.unseen.coop.rulebook import Rulebook
from coven_rl.envs.unseen.coop.sheet import CoopSheet, Difficulty
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.world import Deck, World

if TYPE_CHECKING:
    from coven_rl.envs.unseen.coop.mission import Mission


@dataclass(eq=False, kw_only=True)
class CoopWorld(World):
    """Its mappings are replaced, never changed, so that clones can share them."""

    scenario: str  # the title that the game began with
    title: str  # of the chapter or mission being played
    line_up: tuple[str, ...]
    wielders: list[CoopWielder]
    darkness: Deck
    lp: tuple[int, ...]  # of each team
    phase: str = SET_UP
    leader: int = 0
    active: int | None = None  # the seat whose turn it is
    waiting: tuple[int, ...] = ()  # the seats yet to go in this phase
    began: int = 0  # the round in which this chapter began
    status: int = 1  # Dark Status
    backups_called: int = 0
    winners: tuple[int, ...] = ()  # teams
    verdict: str = ""

    monarchs: list[Monarch] = field(default_factory=list)  # on the board
    unmet: tuple[str, ...] = COLOURS  # the Monarchs whose cards nobody has seen
    defeated: tuple[str, ...] = ()
    stacks: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # the active card is last
    breaches: Mapping[str, int] = field(default_factory=dict)  # those that are not closed
    strongholds: tuple[Stronghold, ...] = ()
    tokens: tuple[Token, ...] = ()
    # To wielders and their weapons. A set has no order, and a snapshot needs one.
    shut: Annotated[Doors, PlainSerializer(sorted)] = frozenset()
    cleansed: tuple[str, ...] = ()  # the buildings that have no more mist to expose
    angels: tuple[Angel, ...] = ()  # these and the blind zones last for the round
    blind: tuple[int, ...] = ()

    # What only some missions use.
    found: tuple[str, ...] = ()  # the colours of the pages or Armor that the team has turned up
    lost: tuple[str, ...] = ()  # and of the captives or Armor that it has lost
    sealed: tuple[str, ...] = ()  # strongholds
    openings: tuple[int, ...] = ()  # the zones that have a shot at the Beast
    deep_darkness: bool = False

    parts: ClassVar[tuple[str, ...]] = (*World.parts, "darkness", "wielders", "monarchs")

    def __post_init__(self) -> None:
        self.sheet: CoopSheet  # the game attaches all of these
        self.rulebook: Rulebook
        self.difficulty: Difficulty
        self.board: Board
        self.mission: Mission

    def check(self) -> None:
        check(self)

    def finish(self, verdict: str, *winners: int) -> None:
        """The first verdict stands."""
        if not self.done:
            self.done, self.verdict, self.winners = True, verdict, winners

    def win(self, verdict: str) -> None:
        self.finish(f"The wielders win: {verdict}.", 0)

    def lose(self, verdict: str) -> None:
        self.finish(f"The wielders lose: {verdict}.")

    @property
    def paths(self) -> Paths:
        return paths(self.board, self.shut)

    @property
    def on_the_board(self) -> list[CoopWielder]:
        return [each for each in self.wielders if each.zone != OFF_THE_BOARD]

    def team(self, team: int) -> list[CoopWielder]:
        return [each for each in self.wielders if each.team == team]

    def wielders_in(self, zone: int) -> list[CoopWielder]:
        return [each for each in self.wielders if each.zone == zone]

    def allies_beside(self, wielder: CoopWielder) -> list[CoopWielder]:
        zone, team = wielder.zone, wielder.team
        return [e for e in self.wielders if e.zone == zone and e.team == team and e is not wielder]

    def is_overwhelmed(self, wielder: CoopWielder) -> bool:
        return wielder.burdens >= self.difficulty.overwhelmed_at

    def monarchs_in(self, zone: int) -> list[Monarch]:
        return [each for each in self.monarchs if each.zone == zone]

    def has_monarch(self, zone: int) -> bool:
        for monarch in self.monarchs:
            if monarch.zone == zone:
                return True
        return False

    def monarch(self, colour: str) -> Monarch | None:
        return next((each for each in self.monarchs if each.colour == colour), None)

    def stack(self, zone: int) -> tuple[str, ...]:
        return self.stacks.get(zone, ())

    def restack(self, zone: int, cards: tuple[str, ...]) -> None:
        stacks = {**self.stacks, zone: cards}
        if not cards:
            del stacks[zone]
        self.stacks = stacks

    def has_horde(self, zone: int) -> bool:
        return len(self.stacks.get(zone, ())) >= self.sheet.horde

    def is_clear(self, zone: int) -> bool:
        return zone not in self.stacks and not self.has_monarch(zone)

    def breach_in(self, zone: int) -> str | None:
        """The colour of the active breach of a dark zone."""
        colour = self.board.colour_of.get(zone)
        return colour if colour in self.breaches else None

    def stronghold(self, colour: str) -> Stronghold | None:
        for stronghold in self.strongholds:
            if stronghold.colour == colour:
                return stronghold
        return None

    def token_in(self, zone: int, kind: str) -> Token | None:
        for token in self.tokens:
            if token.zone == zone and token.kind == kind:
                return token
        return None

    def zones_with(self, kind: str) -> list[int]:
        return [token.zone for token in self.tokens if token.kind == kind]

    def zone_name(self, zone: int) -> str:
        """Within a sentence."""
        name = self.board.names[zone]
        return "the Pit" if name == "Pit" else name
