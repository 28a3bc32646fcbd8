"""The Crucible's observation, with the format's facts added. `theirs` is the leading rival."""

from typing import Annotated

from coven_rl.envs.core.jit import kernel, level, widen
from coven_rl.envs.core.layout import Flag
from coven_rl.envs.core.records import NONE, Array, Record, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible import features, state
from coven_rl.envs.crucible.forecast import unit_ct
from coven_rl.envs.crucible.multiplayer.state import Battle
from coven_rl.envs.crucible.observe import Scratch, observe_battle, observe_side
from coven_rl.envs.crucible.prospects import share_at
from coven_rl.envs.crucible.sheet import MOST_OBJECTIVES
from coven_rl.envs.crucible.units import subject, survivors, unit_row
from coven_rl.envs.multiplayer import observe as war
from coven_rl.envs.multiplayer import state as war_state
from coven_rl.envs.multiplayer.choices import chosen_option
from coven_rl.envs.multiplayer.observe import Stake
from coven_rl.envs.multiplayer.scoring import leading_rival
from coven_rl.envs.multiplayer.state import NEAR, SEATS, Step

OPTIONS = state.OPTIONS + war_state.OPTIONS


class CellRow(features.CellRow):
    barred: Flag  # to enter there is to be within the entry limit
    vp: features.Many  # that the unit would add to its side's objective VP


class UnitRow(features.UnitRow):
    rivalry: war.Rivalry  # of its owner
    momentum: features.Momentum
    fought: Flag
    barred: Flag


class OptionRow(features.OptionRow):
    war: war.OptionFacts


class Facts(features.Facts):
    war: war.WarFacts
    stakes: Annotated[Array[Stake], Shape(MOST_OBJECTIVES)]  # with the whole subject there


class Observation(Record):
    facts: Facts
    models: Annotated[Array[UnitRow], Shape("units")]
    options: Annotated[Array[OptionRow], Shape(OPTIONS)]
    cells: Annotated[Array[CellRow], Shape("cells")]


@kernel
def observe(battle: Battle, world: World, seat: int, seen: Observation, scratch: Scratch) -> None:
    """Every CT scores alike, so a cell's Attacks are not weighed by their targets."""
    rules, facts, prospects = world.rules.war, seen.facts, scratch.prospects
    for unit in battle.units:
        prospects.worth[unit.index] = 1.0
    observe_battle(battle, world, seat, seen, scratch)
    rival = leading_rival(battle.war, rules, seat)
    observe_side(battle, world, rival, facts.theirs)
    war.observe_war(battle, rules, seat, facts.war)
    facts.theirs.objectives = facts.war.seats[(rival - seat) % SEATS].objectives  # of one rival
    observe_owners(battle, seat, seen)
    if seat != battle.player or battle.done:
        return
    if battle.task.subject != NONE and prospects.count:
        observe_stakes(battle, world, scratch, seen)
    for choice in range(prospects.count, battle.legal_count):
        action = widen(battle.legal[choice])
        option = chosen_option(rules, action)
        if option != NONE:
            row = seen.options[state.OPTIONS + option]
            war.observe_option(battle, rules, action, facts.war, row.war)


@kernel
def observe_owners(battle: Battle, seat: int, seen: Observation) -> None:
    for unit in battle.units:
        if len(survivors(unit)):
            row, marks = seen.models[unit_row(battle, seat, unit)], battle.war.units[unit.index]
            row.rivalry = seen.facts.war.seats[(unit.owner - seat) % SEATS].rivalry
            row.momentum = battle.sides[unit.owner].momentum
            row.fought, row.barred = marks.fought, marks.barred


@kernel
def observe_stakes(battle: Battle, world: World, scratch: Scratch, seen: Observation) -> None:
    rules, unit, prospects = world.rules, subject(battle), scratch.prospects
    ct = unit_ct(rules, unit)
    for index in range(battle.objective_count):
        stake = seen.facts.stakes[index]
        present = scratch.census.objectives[index].units[unit.index]
        war.observe_stake(battle.war, rules.war, unit.owner, index, present, ct, stake)
        for at in range(prospects.count if stake.vp else 0):
            vp = level(
                stake.vp * max(share_at(rules, unit, prospects.to_objective[index][at]), 0.0)
            )
            row = seen.cells[battle.legal[at]]
            row.vp = min(max(widen(row.vp), vp), features.MANY)
    for at in range(prospects.count if battle.task.step == Step.ENTER else 0):
        row = seen.cells[battle.legal[at]]
        if battle.war.ground[battle.legal[at]] == NEAR:
            row.barred, row.shot = True, 0
