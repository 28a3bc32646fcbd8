"""Everything on the table in an arena game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from coven_rl.envs.unseen import world
from coven_rl.envs.unseen.arena.board import Board
from coven_rl.envs.unseen.arena.hooks import Gift, Mode
from coven_rl.envs.unseen.world import Piece, World

if TYPE_CHECKING:
    from coven_rl.envs.unseen.arena.rulebook import Rulebook

NOWHERE = -1


class GameOver(Exception):
    """Cuts short whatever else an action had set off."""


@dataclass(eq=False, kw_only=True)
class Wielder(world.Wielder):
    display: str  # the name on it
    spot: int = NOWHERE
    waiting: bool = False  # for its own turn, in its team's
    frozen: int = 0  # until so many of its turns have ended
    protectors: tuple[int, ...] = ()  # the seats whose Divine Protection is on it
    used: tuple[str, ...] = ()  # what it may do only so often, and has done this turn
    dispersals: int = 0  # of others
    dispersed: int = 0

    @property
    def in_play(self) -> bool:
        return self.zone != NOWHERE


@dataclass(eq=False)
class Team(Piece):
    start: int = NOWHERE
    seals: int = 0
    pages: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()

    @property
    def score(self) -> int:
        return self.seals + len(self.armor)


@dataclass(eq=False)
class Prize(Piece):
    """The Armor card or the Seal that is being played for."""

    zone: int = NOWHERE  # where it lies
    carrier: int | None = None
    colour: str | None = None  # of an Armor card, once it has been seen

    @property
    def is_in_play(self) -> bool:
        return self.zone != NOWHERE or self.carrier is not None


class Angel(NamedTuple):
    kind: str
    team: int
    zone: int
    is_card: bool  # or else a Miracle's


@dataclass(eq=False, kw_only=True)
class Arena(World):
    mode_title: str
    wielders: list[Wielder]
    teams: list[Team]
    prize: Prize
    leader: int = 0  # the team that goes first
    playing: int = 0  # the team whose turn it is
    active: int | None = None  # the seat whose turn it is
    angels: tuple[Angel, ...] = ()
    forges: tuple[str, ...] = ()  # in the chamber of each colour
    elimination: bool = False
    winner: int | None = None

    parts: ClassVar[tuple[str, ...]] = (*World.parts, "wielders", "teams", "prize")

    def __post_init__(self) -> None:
        self.rules: Rulebook  # the game attaches these three
        self.board: Board
        self.mode: Mode
        self.reactions: tuple[tuple[int, str], ...] = ()  # in this action

    def check(self) -> None:
        from coven_rl.envs.unseen.arena.invariants import check

        check(self)

    def gifts(self, wielder: Wielder) -> tuple[Gift, ...]:
        return self.rules.gifts[wielder.display, wielder.levels, wielder.protectors != ()]

    def members(self, team: int) -> list[Wielder]:
        return [each for each in self.wielders if each.team == team and each.zone != NOWHERE]

    def allies(self, wielder: Wielder) -> list[Wielder]:
        team = wielder.team
        return [
            e for e in self.wielders if e.team == team and e is not wielder and e.zone != NOWHERE
        ]

    def opponents(self, wielder: Wielder) -> list[Wielder]:
        return [
            each for each in self.wielders if each.team != wielder.team and each.zone != NOWHERE
        ]

    def occupants(self, zone: int) -> Iterator[Wielder]:
        return (each for each in self.wielders if each.zone == zone)

    def distance(self, one: Wielder, other: Wielder) -> int:
        return self.board.distance[one.zone][other.zone]

    def is_opposed(self, wielder: Wielder) -> bool:
        """Whether an opponent who is not frozen shares its zone."""
        for other in self.wielders:
            if other.zone == wielder.zone and other.team != wielder.team and not other.frozen:
                return True
        return False

    def is_bound(self, wielder: Wielder) -> bool:
        return self.is_opposed(wielder) and not any(g.never_bound for g in self.gifts(wielder))

    def has_angel(self, wielder: Wielder, kind: str) -> bool:
        """Of its own team's, in its zone."""
        return any(angel[:3] == (kind, wielder.team, wielder.zone) for angel in self.angels)

    def may_react(self, wielder: Wielder, gift: Gift) -> bool:
        """Each Gift acts for a wielder once in an action, so that every chain of them ends."""
        return wielder.in_play and (wielder.seat, gift.title) not in self.reactions

    def react(self, wielder: Wielder, gift: Gift) -> None:
        self.reactions += ((wielder.seat, gift.title),)
        self.tell("gift", f"{wielder} uses {gift.title}.", wielder.seat)

    def win(self, team: int) -> None:
        self.winner = team
        raise GameOver
