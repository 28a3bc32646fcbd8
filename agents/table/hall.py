"""The games that a server has open: who may change each, and putting idle ones away."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from coven_rl.agents.table.saves import NoSuchGame
from coven_rl.agents.table.seating import new_id
from coven_rl.agents.table.sitting import Sitting
from coven_rl.agents.table.table import Table
from coven_rl.envs import InputError
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source, read_text

IDLE_SECONDS = 30 * 60
MOST_OPEN = 64


class Stale(InputError):
    """A request that was meant for an earlier moment of the game, or came from the wrong tab."""


class Room:
    """An open game. Hold `lock` to read or change it."""

    def __init__(self, game_id: str, sitting: Sitting) -> None:
        self.id, self.sitting = game_id, sitting
        self.lock = threading.RLock()
        self.tab: str | None = None  # the one that plays it
        self.used = time.monotonic()
        self.stamp: tuple[int, int] | None = None  # of the file that it matches
        self.unsaved: str | None = None  # why, if the last change could not be written

    def check(self, tab: str, version: int) -> None:
        if self.tab not in (None, tab):
            raise Stale("this game is being played in another tab, so nothing was changed.")
        if version != self.sitting.seating.version:
            raise Stale("the game has moved on since that click, so nothing was changed.")


class Hall:
    def __init__(self, table: Table) -> None:
        self.table, self.saves = table, table.saves
        self.rooms: dict[str, Room] = {}
        self._lock, self._loading = threading.Lock(), threading.Lock()

    def add(self, sitting: Sitting) -> Room:
        room = Room(new_id(), sitting)
        self.save(room)
        return self._enter(room)

    def open_file(self, path: Source) -> Room:
        """One of our own saves is played on. Any other file is copied, and left as it is."""
        if game_id := self.saves.id_of(path):
            return self.room(game_id)
        text = read_text(path)
        with located(path):
            return self.add(self.table.take_in(text))

    def room(self, game_id: str) -> Room:
        if room := self._current(game_id):
            return room
        with self._loading:
            return self._current(game_id) or self._enter(self._load(game_id))

    def _current(self, game_id: str) -> Room | None:
        """Another table may share the folder, and have played on."""
        if (room := self.rooms.get(game_id)) is None:
            return None
        with room.lock:
            room.used = time.monotonic()
            return room if self.saves.stamp(game_id) in (room.stamp, None) else None

    def _load(self, game_id: str) -> Room:
        if (stamp := self.saves.stamp(game_id)) is None:
            raise NoSuchGame("there is no such game. It may have been deleted.")
        with located(self.saves.path(game_id)):
            room = Room(game_id, self.table.open(read_text(self.saves.path(game_id))))
        room.stamp = stamp
        return room

    def _enter(self, room: Room) -> Room:
        with self._lock:
            self.rooms[room.id] = room
        self.evict()
        return room

    @contextmanager
    def changing(self, room: Room, tab: str, version: int) -> Iterator[Sitting]:
        with room.lock:
            room.check(tab, version)
            yield room.sitting
            self.save(room)

    def save(self, room: Room) -> None:
        """A full disk does not stop the game: the page says so, and can still download it."""
        try:
            self.saves.write(room.id, room.sitting)
        except InputError as error:
            room.unsaved = str(error)
        else:
            room.unsaved = None
        room.stamp = self.saves.stamp(room.id)

    def delete(self, game_id: str) -> None:
        if (room := self.rooms.get(game_id)) and room.tab is not None:
            raise Stale("this game is open in another tab. Leave it there, or take it over here.")
        self.saves.delete(game_id)
        with self._lock:
            self.rooms.pop(game_id, None)

    def evict(self) -> None:
        """Forget the games that are idle, or least used, unless memory has their only copy."""
        with self._lock:
            latest_first = sorted(self.rooms.values(), key=lambda room: -room.used)
            for rank, room in enumerate(latest_first):
                idle = rank >= MOST_OPEN or time.monotonic() - room.used > IDLE_SECONDS
                if idle and not room.unsaved and self.saves.stamp(room.id):
                    del self.rooms[room.id]
