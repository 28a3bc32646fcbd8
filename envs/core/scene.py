"""What a game shows to people, in terms that any renderer can draw.

Positions are in inches from the north-west corner, so the first cell's centre is (0.5, 0.5).
Owners, holders and panels go by side: a seat or, if the game's guide has `roles`, a team.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from coven_rl.envs.core.terrain import Terrain

Point = tuple[float, float]
FOE = -1  # the side that the rules play


@dataclass(frozen=True)
class Badge:
    """Something that a model or a side has, or a state that it is in."""

    kind: str  # as a marker's
    name: str
    tint: str = ""  # blue, yellow, red, green, purple, black or white
    count: int | None = None


@dataclass(frozen=True)
class Token:
    """A model on the board."""

    id: int
    owner: int
    name: str  # "Gunner 2"
    label: str  # "G2"
    x: float
    y: float
    hp: int  # 0 if it takes no harm
    injuries: int
    equipment: tuple[str, ...] = ()
    leader: bool = False
    ready: bool = False  # yet to activate this turn
    active: bool = False  # the pending decision is about it
    carrying: bool = False  # an objective
    unit: int | None = None  # in a unit that acts as one, the token that its actions are placed on
    unit_name: str = ""  # "Dirge Choir"
    conditions: tuple[Badge, ...] = ()  # pinned to it on the board
    awards: tuple[Badge, ...] = ()  # shown only beside its name
    emblem: str = ""  # for a target that is no figure, the kind of marker that it looks like
    tint: str = ""


@dataclass(frozen=True)
class Marker:
    """An objective, or anything else that lies on the board."""

    kind: str  # "corpse", "altar", "relic", "objective" or an emblem; any other is drawn plainly
    name: str
    x: float
    y: float
    count: int | None = None  # the counters on it, if it takes any
    reach: float | None = None  # from its centre to the bases that can hold it
    holder: int | None = None
    tint: str = ""
    text: str = ""  # what it does


@dataclass(frozen=True)
class Zone:
    """A player's deployment area."""

    owner: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Area:
    """A named part of a floor plan."""

    name: str
    x: int
    y: int
    width: int
    height: int
    label: str = ""  # written on its floor
    tint: str = ""
    owner: int | None = None
    dark: bool = False

    def bounds(self, margin: float) -> tuple[Point, Point]:
        right, bottom = self.x + self.width, self.y + self.height
        return (self.x - margin, self.y - margin), (right + margin, bottom + margin)


@dataclass(frozen=True)
class Passage:
    """A strip of floor that joins two areas, and runs on under both."""

    start: Point
    end: Point
    width: float = 1
    one_way: bool = False


@dataclass(frozen=True)
class FloorPlan:
    """A board that has floor only in its areas and between them."""

    areas: tuple[Area, ...]
    passages: tuple[Passage, ...] = ()
    walls: tuple[tuple[Point, Point], ...] = ()
    spots: bool = True  # whether it matters where in an area a model stands
    margin: float = 0  # of floor round the cells of each area; if negative, a gap between areas

    def area_at(self, x: float, y: float) -> Area | None:
        for area in self.areas:
            (left, top), (right, bottom) = area.bounds(max(self.margin, 0))
            if left <= x < right and top <= y < bottom:
                return area
        return None


@dataclass(frozen=True)
class Panel:
    """One side's standing."""

    name: str
    score: int | None
    lines: tuple[str, ...] = ()
    deciding: bool = False
    badges: tuple[Badge, ...] = ()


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
    score: str = "Score"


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
    floor: FloorPlan | None = None  # `terrain` then gives only the board's name and size
    picks_areas: bool = False  # an action's point stands for the whole area that it is in
    foe: Panel | None = None

    @property
    def sides(self) -> dict[int, Panel]:
        return dict(enumerate(self.panels)) | ({FOE: self.foe} if self.foe else {})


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
    others: tuple[int, ...] = ()  # more tokens, any of which picks the same action


@dataclass(frozen=True)
class Face:
    """How one die of a roll is shown. The roll's text then lists its dice after a colon."""

    name: str  # "Strike"
    sides: int
    tint: str = ""  # that a coloured die shows


@dataclass(frozen=True)
class Event:
    """Something that happened in the last step."""

    kind: str  # "roll", "move", "injury", ...
    text: str  # may be empty, where an earlier event has told it for a whole unit
    place: Place = Place()
    dice: tuple[int, ...] = ()
    target: int | None = None  # the token that an attack is aimed at
    amount: int | None = None  # of harm suffered or healed
    faces: tuple[Face, ...] = ()  # for each die, unless all are the game's usual
