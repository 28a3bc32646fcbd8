"""What a game offers to people at a table, beyond its scene. All of it is optional."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.game import Game, State
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.scene import Badge, Marker, Token, Zone, units_of
from coven_rl.envs.core.scene import Point as Point
from coven_rl.envs.core.terrain import MEANINGS, Terrain

HIDDEN, COVERED, CLEAR = "hidden", "covered", "clear"  # how one model sees another


def percent(chance: Fraction) -> str:
    """Nothing that can happen reads as 0%, and nothing that can fail as 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    return "under 0.1%" if chance < 0.001 else f"{min(float(chance), 0.999):.1%}"


@dataclass(frozen=True)
class Term:
    """Something on the rule sheet, and what it does."""

    name: str
    text: str = ""


@dataclass(frozen=True)
class Card:
    """A model, or a unit that acts as one. It has the id that actions on it are placed on."""

    id: int
    owner: int
    name: str
    label: str
    hp: int
    injuries: int
    leader: bool = False
    profile: str = ""  # "Defense 4"
    abilities: str = ""
    equipment: tuple[Term, ...] = ()
    models: tuple["Card", ...] = ()  # of a unit that has several
    absence: str = "To deploy"  # where it is, if it has no token
    seat: int | None = None  # that plays it, if its side has several
    conditions: tuple[Badge, ...] = ()
    awards: tuple[Badge, ...] = ()
    powers: tuple[Term, ...] = ()  # told in full, like its equipment, but not listed under its name

    @classmethod
    def of(cls, token: Token) -> "Card":
        return cls(
            *(token.id, token.owner, token.name, token.label, token.hp, token.injuries),
            leader=token.leader,
            equipment=tuple(map(Term, token.equipment)),
            conditions=token.conditions,
            awards=token.awards,
        )

    @classmethod
    def of_unit(cls, name: str, models: Sequence["Card"]) -> "Card":
        """The first model stands for it."""
        if len(models) == 1:
            return replace(models[0], name=name or models[0].name)
        first = models[0]
        hp, injuries = sum(each.hp for each in models), sum(each.injuries for each in models)
        whole = cls(first.id, first.owner, name or first.name, first.label, hp, injuries)
        return replace(whole, models=tuple(models), absence=first.absence)


@dataclass(frozen=True)
class Chances:
    """The exact odds of one way to attack."""

    name: str
    lines: tuple[str, ...]
    distribution: tuple[float, ...]  # of 0, 1, 2...
    enough: int  # to finish the target; 0 if that is done already
    measure: str = ""  # what is counted, if it is not the game's harm
    outcomes: tuple[str, ...] = ()  # what each chance is of, if it is not of a number


@dataclass(frozen=True)
class Sightline:
    start: Point
    end: Point
    view: str  # COVERED or CLEAR


@dataclass(frozen=True)
class Preview:
    """What a person should know before taking one action."""

    lines: tuple[str, ...] = ()
    chances: tuple[Chances, ...] = ()
    sightlines: tuple[Sightline, ...] = ()
    viewpoint: Point | None = None  # whose field of view to show
    zone: Zone | None = None
    formation: tuple[Token, ...] = ()  # a unit's models, as they would stand
    marker: Marker | None = None  # that would be placed


@dataclass(frozen=True)
class UnitType:
    name: str
    text: str
    carries: tuple[str, ...] = ()  # the items that it always has
    loadouts: tuple[str, ...] = ()  # "" is the unit as it comes
    faction: str = ""
    costs: tuple[int, ...] = ()  # in points: with each loadout, or else its only one


@dataclass(frozen=True)
class Catalogue:
    """What one seat chooses from. A unit is written `type: loadout + extra`."""

    size: int | None  # of a list, in units; None if it may have any number
    units: tuple[UnitType, ...]
    items: tuple[Term, ...]  # that units carry, and loadouts are made of
    extra_title: str  # "Heretech"
    extras: tuple[Term, ...]
    lists: tuple[Term, ...]  # ready-made, each with its line
    missions: tuple[Term, ...]
    points: int | None = None  # the most that a list may cost


@dataclass(frozen=True)
class Pick:
    """One unit of a list."""

    type: str
    loadout: str = ""
    extra: str = ""


@dataclass(frozen=True)
class Draft:
    """A list as far as it could be read. It is legal if it has no problem."""

    picks: tuple[Pick, ...]
    line: str
    problem: str | None = None
    points: int | None = None  # that its picks cost


@dataclass(frozen=True)
class Setting:
    """One of a game's own choices before it begins, such as its mode."""

    title: str
    value: str
    choices: tuple[Term, ...]
    seat: int | None = None  # if it is about one


@dataclass(frozen=True)
class Wishes:
    """How people want a game set up. It may come from a web page, so no text here is a path."""

    lists: Sequence[str] | None = None
    missions: Sequence[str | None] | None = None  # None is dealt
    terrain: Sequence[str] | None = None


class Guide:
    """The table can play a game that overrides none of this, from its scenes alone."""

    playouts_tell = True  # whether random play ends soon enough, and shows who is ahead

    def __init__(self, game: Game) -> None:
        self.game = game

    def roles(self, state: State | None = None) -> Sequence[str]:
        """What each seat plays, if a scene's sides are teams. Before a game there is no state."""
        return ()

    def challenge(self) -> str:
        """What tells this set-up from the game's others, in a person's record."""
        return ""

    # Before a game.

    def settings(self) -> Mapping[str, Setting]:
        return {}

    def game_with(self, values: Mapping[str, str]) -> Game:
        """With other values for some `settings`. They may come from a web page: see `chosen`."""
        return self.game

    def chosen(self, values: Mapping[str, str], key: str) -> str:
        """A setting's new value, which must be one of its choices, or else its present one."""
        setting = self.settings()[key]
        known = [choice.name for choice in setting.choices]
        return spelling(setting.title.lower(), values.get(key, setting.value), known)

    def player_counts(self) -> Sequence[int]:
        """If there are several, the game takes the option `players`."""
        return (self.game.players,)

    def symbols(self) -> Mapping[str, str]:
        """The terrain that its maps may have, as `parse_terrain` takes it."""
        return MEANINGS

    def catalogue(self, seat: int) -> Catalogue | None:
        return None

    def maps(self) -> Sequence[Terrain]:
        """Ready-made ones that fit the board."""
        return ()

    def suggestion(self, seed: int, fresh: bool = False) -> Wishes:
        """A set-up drawn by chance. Unless `fresh`, it keeps whatever the game's options fix."""
        return Wishes()

    def draft(self, seat: int, text: str) -> Draft:
        raise InputError(f"{self.game.name} has no lists.")

    def checked_terrain(self, rows: Sequence[str]) -> Terrain:
        raise InputError(f"{self.game.name} has no maps.")

    def game_for(self, wishes: Wishes) -> Game:
        return self.game

    # During one.

    def advice(self, state: State) -> str:
        """The rule behind the pending decision, in a sentence or two."""
        return ""

    def passes(self) -> Collection[int]:
        """The actions that end a turn or decline something, which are offered last."""
        return ()

    def cards(self, state: State) -> list[Card]:
        units = units_of(state.scene().tokens)
        return [Card.of_unit(unit[0].unit_name, list(map(Card.of, unit))) for unit in units]

    def objectives(self, state: State) -> list[Term]:
        return []

    def preview(self, state: State, action: int) -> Preview:
        """Of a legal action."""
        return Preview()

    def exposure(self, state: State) -> Mapping[int, str]:
        """For each legal action that stands a model somewhere, the best view an enemy has of it."""
        return {}

    def field_of_view(self, state: State, point: Point) -> Sequence[str]:
        """How a model at a point of the board would see one on each cell, row by row."""
        return ()

    def roll_note(self, purpose: str) -> str:
        """What a person must know to roll real dice for it, such as whose they are."""
        return ""

    def face_tints(self, purpose: str) -> Sequence[str]:
        """If the die that is rolled for it is coloured, the colour of each face from 1."""
        return ()

    def keeping(self, state: State) -> int | None:
        """If dice have been rolled and await a decision, the action that lets them stand."""
        return None

    def tallies(self) -> Mapping[str, str]:
        """The counters in which more is luckier, and their titles."""
        return {name: name.replace("_", " ").capitalize() for name in self.game.counter_names}
