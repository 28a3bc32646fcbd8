"""What many parts of an observation ask about the units, worked out once."""

from typing import Annotated

from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import Array, Record, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.objectives import unit_ct_at
from coven_rl.envs.crucible.sheet import MOST_OBJECTIVES
from coven_rl.envs.crucible.state import Battle, Ground, Unit
from coven_rl.envs.crucible.units import FAR_APART, cell_of, is_enemy, nearest, standing


class Presence(Record):
    """The CT at one objective."""

    units: Annotated[Array[int], Shape("units")]
    sides: Annotated[Array[int], Shape("players")]


class Census(Record):
    objectives: Annotated[Array[Presence], Shape(MOST_OBJECTIVES)]
    from_enemy: Annotated[Array[int], Shape("units")]  # how far `apart` each is from the nearest


@kernel
def take_census(battle: Battle, world: World, census: Census) -> None:
    for objective in range(battle.objective_count):
        count_presence(battle, world, battle.objectives[objective], census.objectives[objective])
    for unit in battle.units:
        census.from_enemy[unit.index] = FAR_APART
        for index in range(unit.index if unit.placed else 0):
            if is_enemy(unit.owner, battle.units[index]):
                gap = gap_between(world.board, unit, battle.units[index])
                census.from_enemy[index] = min(census.from_enemy[index], gap)
                census.from_enemy[unit.index] = min(census.from_enemy[unit.index], gap)


@kernel
def count_presence(battle: Battle, world: World, cell: int, presence: Presence) -> None:
    for player in range(len(presence.sides)):
        presence.sides[player] = 0
    for unit in battle.units:
        presence.units[unit.index] = unit_ct_at(world, unit, cell)
        presence.sides[unit.owner] += presence.units[unit.index]


@kernel
def gap_between(ground: Ground, unit: Unit, other: Unit) -> int:
    least = FAR_APART
    for model in standing(unit):
        least = min(least, nearest(ground, cell_of(unit, model), other))
    return least


@kernel
def rival_ct(presence: Presence, player: int) -> int:
    """Of the rival who has most there."""
    most = 0
    for rival in range(len(presence.sides)):
        most = max(most, presence.sides[rival] if rival != player else 0)
    return most
