"""Where Gifts and modes hook on to the core rules. Left alone, every hook changes nothing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from coven_rl.envs.unseen.arena.attacks import Attack, Guard
    from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
    from coven_rl.envs.unseen.cards import Item


class Deed(ABC):
    """Something that a wielder can choose to do, other than a plain move or attack."""

    name: str
    actions = 0  # that it costs
    is_prayer = False  # it costs a prayer
    once = False  # a turn
    off_turn = False  # it may be done in a teammate's turn too

    @abstractmethod
    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        """Cost and timing apart."""

    @abstractmethod
    def do(self, arena: Arena, wielder: Wielder) -> None: ...


class Gift:
    """Its docstring is what players are told. `wielder` is always the one who has it."""

    title: str
    variants: tuple[str, ...] = ()
    stacks = False  # with itself

    extra_actions = 0
    extra_cards = 0  # for each Discernment card earned
    free_moves = 0
    guidance = 0
    prays_with_actions = False
    never_bound = False
    never_frozen = False
    targets_while_bound = False
    hidden_from_afar = False

    def __init__(self, variant: str = "") -> None:
        self.variant = variant
        self.name = f"{self.title} ({variant})" if variant else self.title

    def covers(self, weapon: Item) -> bool:
        """Whether its variant is the one for this weapon."""
        return self.variant in ("any", weapon.type, f"{weapon.form}s")

    def extra_distance(self, weapon: Item) -> int:
        return 0

    def turn_begins(self, arena: Arena, wielder: Wielder) -> None: ...

    def opponent_enters(self, arena: Arena, wielder: Wielder, opponent: Wielder) -> None:
        """Its zone, of their own accord."""

    def prays_again(self, arena: Arena, wielder: Wielder) -> bool:
        return False

    def refuses_colour(self, arena: Arena, wielder: Wielder, colour: str) -> bool:
        return False

    # As the attacker, in the order in which they come.

    def boost_attack(self, arena: Arena, attack: Attack) -> None:
        """It may neither roll nor ask, for odds are worked out with it."""

    def missed(self, arena: Arena, attack: Attack) -> None: ...

    def hitting(self, arena: Arena, attack: Attack) -> None:
        """Its Light has succeeded, and any guard is still to come."""

    def both_rolled(self, arena: Arena, attack: Attack) -> None:
        """Its Strength, and any guard's."""

    def strength_falls_short(self, arena: Arena, attack: Attack) -> None: ...

    def was_guarded(self, arena: Arena, attack: Attack) -> None: ...

    def hit(self, arena: Arena, attack: Attack) -> None:
        """Once the guard, and any dispersal, are over."""

    def dispersed(self, arena: Arena, attack: Attack, zone: int) -> None:
        """`zone` is the one that `attack.loser` was in."""

    # As the target, or the target's ally.

    def boost_guard(self, arena: Arena, attack: Attack, guard: Guard) -> None:
        """Like `boost_attack`."""

    def guard_falls_short(self, arena: Arena, attack: Attack, guard: Guard) -> None: ...

    def guarded(self, arena: Arena, attack: Attack, guard: Guard) -> None: ...

    def steps_in(self, arena: Arena, wielder: Wielder, attack: Attack) -> bool:
        """An ally's guard has failed. True if that is no longer to disperse the ally."""
        return False

    def strikes_back(self, arena: Arena, wielder: Wielder, attacker: Wielder) -> bool:
        """True if it has done so in a way of its own."""
        return False


class Mode(ABC):
    """A way to play. Its objectives stop when an elimination round begins."""

    title: str
    score_name: str  # "Seals"
    structure = ""  # the name of what its wielders attack, if anything
    most_teams = 2
    has_portal = True
    teams_choose_starts = False
    angels_linger = False  # until their team's next turn
    always_moves_the_dispersed = False
    deeds: Sequence[Deed] = ()

    def begin(self, arena: Arena) -> None:  # noqa: B027 - hooks are optional
        pass

    def settle(self, arena: Arena) -> None:  # noqa: B027
        """Pieces have moved."""

    def before_dispersal(self, arena: Arena, loser: Wielder, striker: Wielder) -> None:  # noqa: B027
        pass

    def frozen(self, arena: Arena, wielder: Wielder) -> None:  # noqa: B027
        pass

    def spends_a_life(self, arena: Arena, loser: Wielder) -> bool:
        """In an elimination round: whether the loser stays in the game."""
        return False

    def may_strike_structure(self, arena: Arena, wielder: Wielder) -> bool:
        """Given a zone that is clear of opponents."""
        return False

    def structure_struck(self, arena: Arena, wielder: Wielder) -> None:
        raise NotImplementedError

    @abstractmethod
    def goals(self, arena: Arena, team: int) -> tuple[int, ...]:
        """The zones where the team's objective lies now."""

    @abstractmethod
    def progress(self, arena: Arena, team: int) -> float:
        """From 0 at the start, towards 1."""

    @abstractmethod
    def check(self, arena: Arena) -> None:
        """Its own pieces, as `World.check` does."""
