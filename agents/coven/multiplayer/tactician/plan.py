"""The tactician's weights, and its working space."""

import functools
from pathlib import Path
from typing import Annotated

from coven_rl.envs.core.files import read_toml
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.records import Array, Record, Shape, blank, dtype_of
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.multiplayer.prospects import Prospects
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES, Battle

STAGES = 5
ByRound = Annotated[Array[float], Shape(STAGES)]


class Weights(Record):
    """`weights.toml` explains them."""

    objective: float
    denial: float
    joining: float
    presence: float
    prospect: float
    second_prospect: float
    prospect_inch: float
    contest: float
    central: float
    injury: float
    kill: float
    kill_at_objective: float
    kill_leading: float
    later_fights: float
    near_enemy: float
    aura: float
    life: float
    wound: float
    exposure: float
    teleport_miss: float
    push: float
    first_leader: float
    first_attack: float
    first_at_objective: float
    first_melee: float
    first_reserve: float
    go_first: ByRound
    fury: ByRound
    faith: ByRound
    zeal: ByRound
    smite: ByRound


class Plan(Record):
    weights: Weights
    # What each objective is worth to the model in question: to stand at now, and to be near.
    holding: Annotated[Array[float], Shape(OBJECTIVES)]
    nearing: Annotated[Array[float], Shape(OBJECTIVES)]
    attack: Annotated[Array[float], Shape("cells")]  # the best from each legal cell
    prospects: Prospects


@functools.cache
def blank_plan(cells: int) -> Records:
    plan = blank(1, dtype_of(Plan, cells=cells))
    for name, weight in read_toml(Path(__file__).with_name("weights.toml")).items():
        plan["weights"][name] = weight
    return plan


@kernel
def stage(battle: Battle) -> int:
    return min(max(battle.war.battle_round, 1), STAGES) - 1


@kernel
def has_a_future(battle: Battle, world: World) -> bool:
    """Whether another round follows this one."""
    return bool(battle.war.battle_round < world.rules.war.rounds)
