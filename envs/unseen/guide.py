"""What the guides of both games share: teams to set up, wielders' cards, and the dice."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, cast

from coven_rl.envs.core.game import Game, State
from coven_rl.envs.core.guide import Chances, Guide, Setting, Term, percent
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.words import capitalised, counted
from coven_rl.envs.unseen.armory import SLOT_NAMED
from coven_rl.envs.unseen.cards import Item
from coven_rl.envs.unseen.dice import COLOURED, COLOURS
from coven_rl.envs.unseen.sheet import LANTERN
from coven_rl.envs.unseen.world import DECLINE, Wielder, World

if TYPE_CHECKING:
    from coven_rl.envs.unseen.state import UnseenState

RANDOM = "Random"
BY_CHANCE = Term(RANDOM, "Drawn when the game begins.")


class UnseenGuide(Guide, ABC):
    game: Any  # which has the `wielders` that are wanted
    playouts_tell = False
    end_turn: ClassVar[str]  # the option's name

    @abstractmethod
    def own_settings(self) -> dict[str, Setting]:
        """All but the wielders."""

    @abstractmethod
    def options_for(self, values: Mapping[str, str]) -> dict[str, Any]:
        """Given a checked value for each of `own_settings`."""

    @abstractmethod
    def wielders_on_offer(self) -> list[Term]: ...

    @abstractmethod
    def angel_text(self, angel: str) -> str: ...

    @abstractmethod
    def lantern_effect(self) -> str: ...

    def roles(self, state: State | None = None) -> list[str]:
        seats = range(self.game.players)
        if state is None:
            return [f"Wielder {seat + 1}" for seat in seats]
        return list(map(cast("UnseenState[World]", state).model_name, seats))

    def settings(self) -> dict[str, Setting]:
        choices = (BY_CHANCE, *self.wielders_on_offer())
        seats = enumerate(zip(self.roles(), self.game.wielders, strict=True))
        return self.own_settings() | {
            wielder_key(self.game, seat): Setting(title, wanted or RANDOM, choices, seat)
            for seat, (title, wanted) in seats
        }

    def game_with(self, values: Mapping[str, str]) -> Game:
        own = self.options_for({key: self.chosen(values, key) for key in self.own_settings()})
        game: Game = type(self.game)(**self.game.options() | own | {"wielders": None})
        known = [RANDOM, *(term.name for term in self.wielders_on_offer())]
        wanted = (values.get(wielder_key(game, seat), RANDOM) for seat in range(game.players))
        return game.with_scenario(wielders=[spelling("wielder", name, known) for name in wanted])

    def passes(self) -> list[int]:
        return [self.game.action_of[name] for name in (self.end_turn, DECLINE)]

    def roll_note(self, purpose: str) -> str:
        faces = [f"{face} {tint}" for face, tint in enumerate(self.face_tints(purpose), start=1)]
        return f"Its faces are {', '.join(faces)}." if faces else ""

    def face_tints(self, purpose: str) -> Sequence[str]:
        return COLOURS if purpose.endswith(f"({COLOURED.name})") else ()

    def item_term(self, world: World, name: str) -> Term:
        item = world.cards.items[name]
        if item.form == LANTERN:
            return Term(name, f"Free, once: {self.lantern_effect()} {within(item.distance)}.")
        return Term(name, sentence(", ".join(item_facts(item))))

    def gear(self, world: World, wielder: Wielder) -> tuple[Term, ...]:
        angels = (Term(angel, self.angel_text(angel)) for angel in wielder.angels)
        return (*(self.item_term(world, name) for name in wielder.equipped), *angels)

    def card_text(self, world: World, name: object) -> list[str]:
        """If an option is a card."""
        if isinstance(name, str) and name in world.cards.items:
            return [self.item_term(world, name).text]
        return [self.angel_text(str(name))] if name in world.cards.heavens_armies else []


def wielder_key(game: Game, seat: int) -> str:
    """By its place in its team, so that a choice outlasts a change in the size of teams."""
    team = game.teams[seat]
    return f"wielder_{team}_{seat - game.teams.index(team)}"


def number_setting(title: str, value: int, numbers: Iterable[int], text: str = "") -> Setting:
    return Setting(title, str(value), tuple(Term(str(number), text) for number in numbers))


def item_facts(item: Item) -> Iterator[str]:
    if item.type:
        yield f"a {item.type} weapon for targets {within(item.distance)}"
        yield f"hitting on Light {item.needs - item.light} or more"
    else:
        yield f"{item.form}, for guarding"
    if item.light and not item.type:
        yield f"+{item.light} Light"
    if item.faith:
        yield f"+{item.faith} Faith"
    if item.strike:
        yield f"-{item.strike} to the enemy's Strike die"


def within(distance: int) -> str:
    return f"within {counted(distance, 'zone')}" if distance else "in its own zone"


def sentence(text: str) -> str:
    return f"{capitalised(text)}."


def slots_text(wielder: Wielder) -> str:
    held = ((option, getattr(wielder, slot)) for option, slot in SLOT_NAMED.items())
    return " ".join(f"{option}: {item or 'empty'}." for option, item in held)


def armory_of(wielder: Wielder) -> tuple[Term, ...]:
    held = (f"{name} x {n}" if n > 1 else name for name, n in Counter(wielder.armory).items())
    return (Term("Armory", sentence(", ".join(held))),) if wielder.armory else ()


def chances(name: str, lines: Iterable[str], outcomes: Mapping[str, Fraction]) -> Chances:
    """The outcome that is hoped for comes first."""
    named = tuple(f"{outcome}: {percent(chance)}" for outcome, chance in outcomes.items())
    return Chances(name, tuple(lines), tuple(map(float, outcomes.values())), 0, outcomes=named)
