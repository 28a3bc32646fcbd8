"""Setting up at a table, for any game whose scenarios are a list for each seat and a map."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import parse_toml, tidied
from coven_rl.envs.core.guide import Draft, Guide, Pick, Term, Wishes
from coven_rl.envs.core.names import find
from coven_rl.envs.core.options import for_each_seat
from coven_rl.envs.core.pools import Entry, ListFile, Shelf
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.terrain import Terrain, parse_terrain

OWN_MAP = "Unnamed map"


class ListGuide(Guide, ABC):
    """Its game's `scenarios` have `pools`, whose musters can `parse_units`, and a `terrain`."""

    game: Any
    shelf: ClassVar[Shelf]
    list_file: ClassVar[type[ListFile]] = ListFile

    @abstractmethod
    def pick_of(self, unit: Any) -> Pick: ...

    @abstractmethod
    def check_map(self, terrain: Terrain) -> None:
        """Raise an `InputError` if it cannot be played on."""

    def points_of(self, units: Sequence[Any]) -> int | None:
        return None

    def named_maps(self) -> Iterable[Terrain | None]:
        return ()

    def maps(self) -> list[Terrain]:
        return list(filter(None, dict.fromkeys([self.game.scenarios.terrain, *self.named_maps()])))

    def ready_made(self, seat: int) -> tuple[Term, ...]:
        """The shipped lists that are legal under this game's rules."""
        drafts = {name: self.draft(seat, name) for name in self.shelf.named()}
        return tuple(Term(name, draft.line) for name, draft in drafts.items() if not draft.problem)

    def suggestion(self, seed: int, fresh: bool = False) -> Wishes:
        game = self.game.with_scenario(lists=None, map=None) if fresh else self.game
        dealt = game.set_up(Deal(seed, seed))
        return Wishes(list(map(str, dealt.lists)), None, dealt.terrain.rows)

    def draft(self, seat: int, text: str) -> Draft:
        muster, units, problem = self.game.scenarios.pools[seat].muster, [], None
        try:
            line = self.line_in(text)
            units = muster.parse_units(line)
            text = str(muster.parse(line))
        except InputError as error:
            problem = str(error)
        points = self.points_of(units) if units else None
        return Draft(tuple(map(self.pick_of, units)), text, problem, points)

    def line_in(self, text: str) -> str:
        """From a line, the name of one of our lists, or what a list file holds; never a path."""
        if name := find(text, self.shelf.named()):
            return str(self.shelf.read(self.shelf.named()[name]).text)
        text = tidied(text)
        return self.list_file.read(parse_toml(text, "the list")).line if "=" in text else text

    def checked_terrain(self, rows: Sequence[str]) -> Terrain:
        terrain = parse_terrain(OWN_MAP, "\n".join(rows), self.symbols())
        self.check_map(terrain)
        return next((known for known in self.maps() if known.rows == terrain.rows), terrain)

    def game_for(self, wishes: Wishes) -> Any:
        game = copy.copy(self.game)
        game.scenarios = game.scenarios._replace(**self.changes_for(wishes))
        return game

    def changes_for(self, wishes: Wishes) -> dict[str, Any]:
        """To the game's `scenarios`."""
        changes: dict[str, Any] = {}
        if wishes.lists is not None:
            texts = for_each_seat("lists", wishes.lists, self.game.players)
            changes["pools"] = tuple(
                type(pool)([Entry(self.line_in(text))], pool.muster)
                for pool, text in zip(self.game.scenarios.pools, texts, strict=True)
            )
        if wishes.terrain is not None:
            with located("map"):
                changes["terrain"] = self.checked_terrain(wishes.terrain)
        return changes
