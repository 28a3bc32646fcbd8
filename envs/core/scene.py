"""What a game shows to people, in terms that any renderer can draw.

Positions are in inches from the north-west corner, so the first cell's centre is (0.5, 0.5).
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from coven_rl.envs.core.terrain import Terrain


@dataclass(frozen=True)
class Token:
    """A model on the board."""

    id: int
    owner: int
    name: str  # "Gunner 2"
    label: str  # "G2"
    x: float
    y: float
    hp: int
    injuries: int
    equipment: tuple[str, ...] = ()
    leader: bool = False
    ready: bool = False  # yet to activate this turn
    active: bool = False  # the pending decision is about it
    carrying: bool = False  # an objective
    unit: int | None = None  # in a unit that acts as one, the token that its actions are placed on
    unit_name: str = ""  # "Dirge Choir"


@dataclass(frozen=True)
class Marker:
    """An objective."""

    kind: str  # "corpse", "altar", "relic" or "objective"; any other kind is drawn plainly
    name: str
    x: float
    y: float
    count: int | None = None  # the counters on it, if it takes any
    reach: float | None = None  # from its centre to the bases that can hold it
    holder: int | None = None


@dataclass(frozen=True)
class Zone:
    """A player's deployment area."""

    owner: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Panel:
    """One player's standing."""

    name: str
    score: int
    lines: tuple[str, ...] = ()
    deciding: bool = False


@dataclass(frozen=True)
class Wording:
    """A game's own words for what its scenes show. Legends leave out whatever has none."""

    harm: str = "damage"  # what a token's `injuries` count
    health: str = "HP"
    leader: str = "Leader"
    doomed: str = ""  # a model that stays on the board with no health left
    carrier: str = ""
    die: int = 6  # the sides of its usual die
    terrain: Mapping[str, str] = field(default_factory=dict, hash=False)  # as its maps are read


@dataclass(frozen=True)
class Scene:
    heading: str
    prompt: str
    panels: tuple[Panel, ...]
    terrain: Terrain | None = None
    zones: tuple[Zone, ...] = ()
    markers: tuple[Marker, ...] = ()
    tokens: tuple[Token, ...] = ()
    wording: Wording = Wording()


def units_of(tokens: Iterable[Token]) -> list[list[Token]]:
    """The models that act as one, each unit led by the token that its actions are placed on."""
    units: dict[int, list[Token]] = {}
    for token in tokens:
        units.setdefault(token.id if token.unit is None else token.unit, []).append(token)
    return [sorted(unit, key=lambda token: token.id != token.unit) for unit in units.values()]


@dataclass(frozen=True)
class Place:
    """Where an action is in the scene. An option has neither a point nor a token."""

    point: tuple[float, float] | None = None
    token: int | None = None


@dataclass(frozen=True)
class Event:
    """Something that happened in the last step."""

    kind: str  # "roll", "move", "injury", ...
    text: str  # may be empty, where an earlier event has told it for a whole unit
    place: Place = Place()
    dice: tuple[int, ...] = ()
    target: int | None = None  # the token that an attack is aimed at
    amount: int | None = None  # of harm suffered or healed
