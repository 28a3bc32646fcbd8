"""What differs from one battle to the next: the armies and the map."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from coven_rl.envs.core.options import for_each_seat
from coven_rl.envs.core.pools import Entry, Pool
from coven_rl.envs.core.seeds import Deal, draws
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.crucible import maps
from coven_rl.envs.crucible.lists import SHELF, ArmyList, Muster
from coven_rl.envs.crucible.rulebook import Rulebook


class Scenario(NamedTuple):
    lists: tuple[ArmyList, ...]
    terrain: Terrain
    codes: Sequence[int] = ()


class Scenarios(NamedTuple):
    """The choices that a scenario is drawn from. With no terrain, maps are generated."""

    pools: tuple[Pool[ArmyList], ...]
    terrain: Terrain | None
    split: str

    def draw(self, deal: Deal, rulebook: Rulebook) -> Scenario:
        """Fixing one choice leaves the others as they would have been."""
        lists = tuple(
            pool.draw(draws(deal.seed, f"seat {seat}"), self.split)
            for seat, pool in enumerate(self.pools)
        )
        terrain = self.terrain or maps.generate(deal.map_seed, self.split, rulebook.plan)
        return scenario_of(lists, terrain, rulebook)


def scenario_of(lists: tuple[ArmyList, ...], terrain: Terrain, rulebook: Rulebook) -> Scenario:
    return Scenario(lists, terrain, [code for army in lists for code in rulebook.codes_of(army)])


def pools_for(lists: Any, players: int, muster: Muster) -> tuple[Pool[ArmyList], ...]:
    sources = for_each_seat("lists", lists, players)
    return tuple(Pool(SHELF.entries(source), muster) for source in sources)


def pools_of_lines(
    lines: Sequence[str], players: int, muster: Muster
) -> tuple[Pool[ArmyList], ...]:
    """Takes no line for a name or a path."""
    return tuple(Pool([Entry(line)], muster) for line in for_each_seat("lists", lines, players))
