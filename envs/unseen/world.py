"""The pieces that both games have, and how rules reach the referee."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.cards import Cards, Item
from coven_rl.envs.unseen.dice import COLOURED, COLOURS, LEVELS, Die
from coven_rl.envs.unseen.referee import Ask, C, Model, Referee, Told

T = TypeVar("T")
W = TypeVar("W", bound="Wielder")
ACCEPT, DECLINE = "Yes", "No"
YES_OR_NO = (ACCEPT, DECLINE)
SLOTS = ("main_hand", "alternate_hand", "armor")
allocate = object.__new__


class Piece:
    """A dataclass that is quick to clone: every field is immutable, but for its `parts`."""

    parts: ClassVar[tuple[str, ...]] = ()  # fields that hold a piece, or a list of them
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}

    def __new__(cls, *args: Any, **fields: Any) -> Self:
        piece = super().__new__(cls)
        piece.__dict__ = {}  # copies of the one that Python makes are four times slower to read
        return piece

    def clone(self) -> Self:
        twin = allocate(type(self))
        fields = twin.__dict__ = self.__dict__.copy()
        for name in self.parts:  # they have none of their own, and calls would double the cost
            if type(part := fields[name]) is list:
                copies = fields[name] = []
                for piece in part:
                    copies.append(copy := allocate(type(piece)))
                    copy.__dict__ = piece.__dict__.copy()
            else:
                copy = fields[name] = allocate(type(part))
                copy.__dict__ = part.__dict__.copy()
        return twin


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    """Less one copy of it."""
    index = things.index(thing)
    return things[:index] + things[index + 1 :]


@dataclass(eq=False)
class Deck(Piece):
    """It has no order to hide: each card is picked by chance as it is drawn."""

    cards: tuple[str, ...]
    discards: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cards or self.discards)

    def draw(self, world: "World") -> str:
        if not self.cards:
            self.cards, self.discards = self.discards, ()
        card = world.by_chance(self.cards)
        self.cards = without(self.cards, card)
        return card

    def discard(self, card: str) -> None:
        self.discards += (card,)


@dataclass(eq=False, kw_only=True)
class Wielder(Piece):
    """Items and angels go by the names of their cards."""

    seat: int
    team: int
    name: str  # "Sparrow 2", if there are two
    zone: int
    actions: int = 0
    prayers: int = 0
    levels: tuple[str, ...] = ()
    main_hand: str | None = None
    alternate_hand: str | None = None
    armor: str | None = None
    armory: tuple[str, ...] = ()
    angels: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name

    @property
    def equipped(self) -> list[str]:
        return [item for item in (self.main_hand, self.alternate_hand, self.armor) if item]


@dataclass(eq=False, kw_only=True)
class World(Piece):
    """A whole position. A game's subclass adds `wielders`, and names them among its `parts`."""

    discernment: Deck
    heavens_armies: Deck
    round: int = 0
    done: bool = False
    truncated: bool = False  # by the limit on rounds

    parts: ClassVar[tuple[str, ...]] = ("discernment", "heavens_armies")

    def __post_init__(self) -> None:
        self.cards: Cards  # the game attaches these, and saves neither
        self.referee: Referee  # only while a step runs

    def check(self) -> None:
        """Raise `InputError` unless all is as the rules could have left it."""
        raise NotImplementedError

    def check_cards(self, wielders: Sequence[Wielder], angels_in_play: Iterable[str] = ()) -> None:
        """Every card is in one place, and every item in a slot that takes it."""
        items = Counter(self.discernment.cards + self.discernment.discards)
        angels = Counter(self.heavens_armies.cards + self.heavens_armies.discards)
        angels.update(angels_in_play)
        for wielder in wielders:
            require(wielder.name, f"the wielder in seat {wielder.seat} has no name.")
            slots = wielder.main_hand, wielder.alternate_hand, wielder.armor
            held = [name for name in (*slots, *wielder.armory) if name is not None]
            require(set(held) <= set(self.cards.items), f"{wielder} has an unknown item.")
            items.update(name for name in held if self.cards.items[name].copies)
            angels.update(wielder.angels)
            for slot in SLOTS:
                item = self.item(getattr(wielder, slot))
                require(not item or slot in item.slots, f"{wielder}'s {slot} cannot hold that.")
            levels = wielder.levels
            require(len(set(levels) & set(LEVELS)) == len(levels), f"{wielder}'s levels are wrong.")
            require(min(wielder.actions, wielder.prayers) >= 0, f"{wielder} owes a token.")
        require(items == Counter(self.cards.discernment), "the Discernment cards do not add up.")
        require(angels == Counter(self.cards.heavens_armies), "the angels do not add up.")

    def item(self, name: str | None) -> Item | None:
        return self.cards.items[name] if name else None

    # Decisions. One that has a single choice makes itself.

    def choose(self, who: Wielder, ask: Ask, choices: Iterable[C], **about: Any) -> C:
        """Give a generator if the choices are slow to list: a repeated step never runs it."""
        chosen: C = self.referee.choose(who.seat, ask, choices, about)
        return chosen

    def agrees(self, who: Wielder, ask: Ask, **about: Any) -> bool:
        return self.choose(who, ask, YES_OR_NO, **about) == ACCEPT

    def pick(self, who: Wielder, ask: Ask, wielders: Sequence[W], **about: Any) -> W:
        model = self.choose(who, ask, models(wielders), **about)
        return next(each for each in wielders if each.seat == model.row)

    def may_pick(self, who: Wielder, ask: Ask, wielders: Sequence[W], **about: Any) -> W | None:
        choices: list[Model | str] = [*models(wielders), DECLINE]
        model = self.choose(who, ask, choices, **about)
        return next((each for each in wielders if (each.seat,) == model), None)

    # Chance.

    def roll(self, purpose: str, *dice: Die) -> tuple[int, ...]:
        """`purpose` reads like "Peter's guard"."""
        faces: tuple[int, ...] = self.referee.roll(purpose, dice)
        return faces

    def roll_colour(self, purpose: str) -> str:
        return COLOURS[self.roll(purpose, COLOURED)[0] - 1]

    def by_chance(self, things: Sequence[T]) -> T:
        """For a card that nobody has seen yet."""
        index: int = self.referee.chance(len(things))
        return things[index]

    def tell(
        self,
        kind: str,
        text: str,
        model: int | None = None,
        cell: int | None = None,
        target: int | None = None,
        amount: int | None = None,
    ) -> None:
        """Log an `Event`. A "move" has the model and the cell that it comes to."""
        if not self.referee.repeating:
            self.referee.log.append(Told(kind, text, model, cell, target, amount))


def models(wielders: Iterable[Wielder]) -> Iterator[Model]:
    return (Model(wielder.seat) for wielder in wielders)


def lazily(listing: Callable[..., Iterable[T]], *arguments: Any) -> Iterator[T]:
    """Choices that are listed only if they are asked for."""
    yield from listing(*arguments)
