"""The Dark Ritual in an observation: who holds each Altar, and who still could."""

from typing import Annotated

from coven_rl.envs.core.agenda import next_player
from coven_rl.envs.core.jit import MOST_BYTE, kernel, widen
from coven_rl.envs.core.records import Array, Record, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import model_row
from coven_rl.envs.coven.features import (
    COULD_HOLD,
    HOLDS,
    AltarFacts,
    Claim,
    Observation,
    SideFacts,
)
from coven_rl.envs.coven.forecast import altar_reach, sacrifices_due
from coven_rl.envs.coven.missions import at_altar, quarter_of, scores
from coven_rl.envs.coven.models import is_doomed, on_board
from coven_rl.envs.coven.state import PLAYERS, QUARTERS, RITUAL, Battle, Model

ByPlayer = Annotated[Array[int], Shape(PLAYERS)]


class Altar(Record):
    due: int  # its counters, and those that the doomed will add
    holders: ByPlayer
    hopefuls: ByPlayer  # yet to activate, and a Move away


Altars = Annotated[Array[Altar], Shape(QUARTERS)]


@kernel
def observe_altars(
    battle: Battle, world: World, seat: int, seen: Observation, altars: Altars
) -> None:
    clear_altars(battle, world, altars)
    for model in battle.models:
        if is_claimant(battle, world, model):
            claim = seen.models[model_row(battle, seat, model)].claim
            count_in(battle, world, model, claim, altars)
    for model in battle.models:
        if on_board(model):
            claim = seen.models[model_row(battle, seat, model)].claim
            observe_claim(battle, world, model, claim, altars)
    for quarter in range(QUARTERS):
        facts = seen.facts.altars[rank(battle, altars, seat, quarter)]
        observe_altar(battle, altars[quarter], seat, facts)
    observe_holdings(altars, seat, seen.facts.mine)
    observe_holdings(altars, next_player(battle, seat), seen.facts.theirs)


@kernel
def clear_altars(battle: Battle, world: World, altars: Altars) -> None:
    for quarter in range(QUARTERS):
        altar = altars[quarter]
        altar.due = min(sacrifices_due(battle, world, quarter), MOST_BYTE)
        for player in range(PLAYERS):
            altar.holders[player] = altar.hopefuls[player] = 0


@kernel
def is_claimant(battle: Battle, world: World, model: Model) -> bool:
    """It will outlive the turn, and its side scores Altars."""
    lasting = on_board(model) and not is_doomed(model)
    return lasting and scores(battle, world.rules, model.owner, RITUAL)


@kernel
def count_in(battle: Battle, world: World, model: Model, claim: Claim, altars: Altars) -> None:
    own, reach = quarter_of(world.board, model.cell), altar_reach(battle, world.rules)
    claim.at_altar = at_altar(battle, world, model.cell, own)
    altars[own].holders[model.owner] += widen(claim.at_altar)
    for quarter in range(QUARTERS if model.ready else 0):
        altars[quarter].hopefuls[model.owner] += world.board.to_altar[quarter][model.cell] <= reach


@kernel
def observe_claim(battle: Battle, world: World, model: Model, claim: Claim, altars: Altars) -> None:
    own, reach = quarter_of(world.board, model.cell), altar_reach(battle, world.rules)
    observe_altar(battle, altars[own], model.owner, claim.quarter)
    for quarter in range(QUARTERS if is_claimant(battle, world, model) else 0):
        altar, holding = altars[quarter], widen(claim.at_altar) * (quarter == own)
        if altar.holders[model.owner] == holding:  # no friend holds it
            claim.stake += holding * altar.due
            if world.board.to_altar[quarter][model.cell] <= reach:
                claim.in_reach = max(widen(claim.in_reach), altar.due)


@kernel
def observe_altar(battle: Battle, altar: Altar, player: int, facts: AltarFacts) -> None:
    facts.due = altar.due
    facts.own_hold, facts.enemy_hold = hold(altar, player), hold(altar, next_player(battle, player))


@kernel
def hold(altar: Altar, player: int) -> int:
    return HOLDS if altar.holders[player] else COULD_HOLD * (altar.hopefuls[player] > 0)


@kernel
def rank(battle: Battle, altars: Altars, seat: int, quarter: int) -> int:
    """The richest come first, so that what is learnt of one quarter holds for all."""
    rival = next_player(battle, seat)
    ahead, own = 0, standing(altars, seat, rival, quarter)
    for other in range(QUARTERS):
        ahead += standing(altars, seat, rival, other) > own
    return ahead


@kernel
def standing(altars: Altars, seat: int, rival: int, quarter: int) -> tuple[int, int, int, int]:
    altar = altars[quarter]
    return altar.due, hold(altar, seat), hold(altar, rival), quarter


@kernel
def observe_holdings(altars: Altars, player: int, facts: SideFacts) -> None:
    held = in_reach = 0
    for altar in altars:
        held += altar.due * (hold(altar, player) == HOLDS)
        in_reach += altar.due * (hold(altar, player) == COULD_HOLD)
    facts.altars_held, facts.altars_in_reach = min(held, MOST_BYTE), min(in_reach, MOST_BYTE)
