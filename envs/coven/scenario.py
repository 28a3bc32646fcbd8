"""What differs from one battle to the next: the lists, the Missions and the map."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from coven_rl.envs.core.names import fold, spelling
from coven_rl.envs.core.pools import RANDOM
from coven_rl.envs.core.seeds import Deal, draws, pick
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.coven.lists import ArmyList
from coven_rl.envs.coven.pools import Pool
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
        terrain = self.terrain or rulebook.generated_map(deal.map_seed, self.split)
        return Scenario(tuple(lists), tuple(missions), terrain, codes)


def chosen_mission(title: object, designation: Designation) -> str | None:
    if title is None or fold(title) == RANDOM:
        return None
    return spelling("Mission", title, designation.missions)
