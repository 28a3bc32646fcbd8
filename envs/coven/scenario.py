"""What differs from one battle to the next: the lists, the Missions and the map."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import fold, spelling
from coven_rl.envs.core.seeds import Deal, draws, pick
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.coven import maps
from coven_rl.envs.coven.lists import ArmyList
from coven_rl.envs.coven.pools import RANDOM, Pool
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.sheet import Designation


class Scenario(NamedTuple):
    lists: tuple[ArmyList, ...]
    missions: tuple[str, ...]
    terrain: Terrain
    codes: Sequence[int] = ()


class Scenarios(NamedTuple):
    """The choices that a scenario is drawn from. `None` leaves a choice to chance."""

    pools: tuple[Pool, ...]
    missions: tuple[str | None, ...]
    terrain: Terrain | None
    split: str

    def draw(self, deal: Deal, rulebook: Rulebook) -> Scenario:
        """Fixing one choice leaves the others as they would have been."""
        missions, lists = [], []
        codes: list[int] = []
        for seat, pool in enumerate(self.pools):
            rng, titles = draws(deal.seed, f"seat {seat}"), list(pool.muster.designation.missions)
            drawn = pick(rng, titles)
            missions.append(self.missions[seat] or drawn)
            lists.append(army := pool.draw(rng, self.split))
            codes += titles.index(missions[seat]), len(army)
            codes += chain.from_iterable(map(rulebook.unit_codes[seat].__getitem__, army))
        size = rulebook.core.board_width, rulebook.core.board_height
        terrain = self.terrain or maps.generate(deal.map_seed, self.split, *size)
        return Scenario(tuple(lists), tuple(missions), terrain, codes)


def for_each_seat(option: str, value: Any, players: int) -> Sequence[Any]:
    """One value stands for every seat."""
    if isinstance(value, str | ArmyList) or not isinstance(value, Sequence):
        return [value] * players
    if len(value) not in (1, players):
        raise InputError(f"{option} takes one value, or one for each of the {players} seats.")
    return list(value) * (players // len(value))


def checked_seat(option: str, seat: Any, players: int) -> int | None:
    if seat is not None and (isinstance(seat, bool) or seat not in range(players)):
        raise InputError(f"{option} is a seat from 0 to {players - 1}, not {seat!r}.")
    return None if seat is None else int(seat)


def chosen_mission(title: object, designation: Designation) -> str | None:
    if title is None or fold(title) == RANDOM:
        return None
    return spelling("Mission", title, designation.missions)
