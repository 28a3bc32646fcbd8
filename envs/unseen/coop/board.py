"""The map: its file, its zones and buildings, and the paths between them."""

import contextlib
import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, field_serializer, field_validator, model_validator

from coven_rl.envs.core.errors import located
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.schema import Schema, Versioned
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.sheet import Name, one_of

MOST_ZONES = 40  # each has an action, so that one policy plays on any map
FAR = 99  # the distance where there is no path
Door = tuple[int, int]  # from one zone into another
Doors = frozenset[Door]
NO_DOORS: Doors = frozenset()
Colour = Annotated[str, one_of("colour", COLOURS)]
Cells = Annotated[int, Field(ge=0, le=100)]
Length = Annotated[int, Field(ge=1, le=100)]
EachColour = Field(min_length=len(COLOURS), max_length=len(COLOURS))


class Plot(Schema):
    """Where a zone is drawn."""

    at: tuple[Cells, Cells]
    size: tuple[Length, Length]


class BuildingPlan(Schema):
    street: Name
    rooms: Annotated[list[Name], Field(min_length=2)]
    dark_zone: Name


class MapFile(Versioned):
    name: Name
    pit: Name
    start: Name
    vigil: Name
    rival_start: Name
    gates: tuple[Name, Name]
    doors: list[tuple[Name, Name]]
    lairs: Annotated[list[Name], EachColour]
    pages: Annotated[dict[Colour, tuple[Name, Name]], EachColour]
    buildings: Annotated[dict[Colour, BuildingPlan], EachColour]
    zones: Annotated[dict[Name, Plot], Field(max_length=MOST_ZONES)]

    @field_serializer("zones")
    def _as_pairs(self, zones: dict[str, Plot]) -> list[tuple[str, Plot]]:
        """Zones are numbered by their order, which a JSON tool may not keep in a table."""
        return list(zones.items())

    @field_validator("zones", mode="before")
    @classmethod
    def _from_pairs(cls, zones: Any) -> Any:
        with contextlib.suppress(TypeError, ValueError):  # it is then refused, as no table
            return dict(zones)
        return zones

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        Board(self).check()
        return self


class Building(NamedTuple):
    colour: str
    street: int
    rooms: tuple[int, ...]
    dark_zone: int

    @property
    def threshold(self) -> int:
        return self.rooms[0]

    @property
    def exit(self) -> int:
        return self.rooms[-1]

    @property
    def front_door(self) -> Doors:
        return both_ways([(self.street, self.threshold)])

    @property
    def back_door(self) -> Doors:
        return both_ways([(self.exit, self.dark_zone)])


def both_ways(doors: Iterable[tuple[int, ...]]) -> Doors:
    return frozenset(door for a, b in doors for door in ((a, b), (b, a)))


class Board:
    """Zones are numbered in the order of the file's `zones`."""

    def __init__(self, file: MapFile) -> None:
        self.file, self.names = file, tuple(file.zones)
        self.zones = range(len(self.names))
        self.pit, self.start = self._zone("pit"), self._zone("start")
        self.vigil, self.rival_start = self._zone("vigil"), self._zone("rival_start")
        self.gates, self.lairs = self._zones("gates", file.gates), self._zones("lairs", file.lairs)
        self.pages = {each: self._zones(f"pages.{each}", file.pages[each]) for each in COLOURS}
        self.buildings = {colour: self._building(colour) for colour in COLOURS}
        buildings = self.buildings.values()
        self.building_of = {room: each for each in buildings for room in each.rooms}
        self.colour_of = {each.dark_zone: each.colour for each in buildings}  # of a dark zone
        self.outer_doors = both_ways(self._zones("doors", door) for door in file.doors)
        lines = ((each.street, *each.rooms, each.dark_zone) for each in buildings)
        self.doors = self.outer_doors.union(*map(both_ways, map(itertools.pairwise, lines)))
        self.back_ways_in = frozenset((each.dark_zone, each.exit) for each in buildings)
        self.page_links = both_ways(self.pages.values())

    def _zone(self, field: str) -> int:
        return self._zones(field, [getattr(self.file, field)])[0]

    def _zones(self, field: str, names: Iterable[str]) -> tuple[int, ...]:
        with located(field):
            return tuple(self.names.index(spelling("zone", name, self.names)) for name in names)

    def _building(self, colour: str) -> Building:
        plan = self.file.buildings[colour]
        names = [plan.street, *plan.rooms, plan.dark_zone]
        street, *rooms, dark_zone = self._zones(f"buildings.{colour}", names)
        return Building(colour, street, tuple(rooms), dark_zone)

    def doors_into(self, zones: Iterable[int]) -> Doors:
        zones = set(zones)
        return frozenset(door for door in self.doors if door[1] in zones)

    def check(self) -> None:
        """Raise `InputError` unless every scenario can be played on it."""
        for holds, complaint in itertools.chain(self._parts_fit(), self._is_connected()):
            require(holds, complaint)

    def _parts_fit(self) -> Iterator[tuple[bool, str]]:
        buildings, rooms = self.buildings.values(), self.building_of
        owned = [self.pit, *(zone for each in buildings for zone in (*each.rooms, each.dark_zone))]
        for zone in owned:
            yield owned.count(zone) == 1, f"buildings: {self.names[zone]!r} is used twice."
        streets = {f"buildings.{each.colour}.street": each.street for each in buildings}
        streets |= {"start": self.start, "vigil": self.vigil, "rival_start": self.rival_start}
        for field, zone in streets.items():
            yield zone not in owned, f"{field}: {self.names[zone]!r} is not a street."
        for zone, _ in sorted(self.outer_doors):
            yield zone not in rooms, f"doors: {self.names[zone]!r} is a room, and has its own."
        for zone in self.gates:
            beside = (zone, self.pit) in self.doors
            yield beside, f"gates: {self.names[zone]!r} is not beside the Pit."
        homes = {rooms.get(zone) for zone in self.lairs}
        yield homes == set(buildings), "lairs: each building must have one among its rooms."
        for zone, _ in sorted(self.page_links):
            yield zone in rooms, f"pages: {self.names[zone]!r} is not a room."

    def _is_connected(self) -> Iterator[tuple[bool, str]]:
        walls = frozenset().union(*(e.front_door | e.back_door for e in self.buildings.values()))
        outdoors = [zone for zone in self.zones if zone not in self.building_of]
        but_the_pit = [zone for zone in outdoors if zone != self.pit]
        round_the_pit = walls | self.doors_into([self.pit])
        for field, doors, start, zones, how in [
            ("doors", self.doors - walls, self.start, outdoors, ""),
            ("doors", self.doors - round_the_pit, self.start, but_the_pit, " but through the Pit"),
            ("pages", self.doors - walls | self.page_links, self.lairs[0], self.building_of, ""),
        ]:
            distances = Paths(len(self.zones), doors).distances[start]
            for zone in zones:
                no_way = f"no way leads from {self.names[start]!r} to {self.names[zone]!r}{how}"
                yield distances[zone] < FAR, f"{field}: the map is not connected: {no_way}."


class Paths:
    """The shortest ways through some doors. Of equal ways, that by the lowest zone is taken."""

    def __init__(self, zones: int, doors: Doors) -> None:
        self.neighbours: list[list[int]] = [[] for _ in range(zones)]
        for here, there in sorted(doors):
            self.neighbours[here].append(there)
        self.distances = [self._spread(zone) for zone in range(zones)]
        self._near: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def _spread(self, start: int) -> list[int]:
        distances, queue = [FAR] * len(self.neighbours), [start]
        distances[start] = 0
        for here in queue:
            for there in self.neighbours[here]:
                if distances[there] == FAR:
                    distances[there] = distances[here] + 1
                    queue.append(there)
        return distances

    def within(self, zone: int, most: int) -> list[tuple[int, int]]:
        """Each zone that near, and its distance, nearest first."""
        if (near := self._near.get((zone, most))) is None:
            found = [each for each in enumerate(self.distances[zone]) if each[1] <= most]
            near = self._near[zone, most] = sorted(found, key=lambda each: each[1])
        return near

    def to_nearest(self, zone: int, goals: Iterable[int]) -> int:
        distances, least = self.distances[zone], FAR
        for goal in goals:
            if distances[goal] < least:
                least = distances[goal]
        return least

    def nearest(self, zone: int, among: Iterable[int]) -> list[int]:
        """All that tie, of those with a path."""
        distances, zones = self.distances[zone], sorted(among)
        least = self.to_nearest(zone, zones)
        return [each for each in zones if distances[each] == least < FAR]

    def step(self, zone: int, goal: int) -> int:
        """The next zone on the way, or the same one if there is no way."""
        nearer = self.distances[zone][goal] - 1
        return next((e for e in self.neighbours[zone] if self.distances[e][goal] == nearer), zone)


@functools.lru_cache(maxsize=2048)
def paths(board: Board, shut: Doors, links: Doors = NO_DOORS) -> Paths:
    return Paths(len(board.zones), (board.doors - shut) | links)


@functools.lru_cache(maxsize=16)
def board_of(map_as_json: str) -> Board:
    """Games on the same map share its paths."""
    return Board(MapFile.model_validate_json(map_as_json))
