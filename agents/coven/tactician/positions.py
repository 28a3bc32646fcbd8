"""What a cell is worth to a surveyed model: what it can do there, and what then awaits it."""

import math
from typing import NamedTuple

from coven_rl.agents.coven.tactician.outlook import (
    Foe,
    Outlook,
    beyond,
    can_charge,
    nearness,
    odds,
    promise,
    to_doom,
)
from coven_rl.agents.coven.tactician.survey import HIDDEN, OBSCURED
from coven_rl.agents.coven.tactician.worth import best_altar, sacrifice
from coven_rl.envs.core.board import (
    COVER_HERE,
    COVER_THERE,
    GAP,
    SIGHT,
    column_and_row,
    on_line,
    within,
)
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.forecast import chance, path_to_relic
from coven_rl.envs.coven.missions import can_pick_up, can_search, scores
from coven_rl.envs.coven.models import is_free
from coven_rl.envs.coven.state import RITUAL, Battle, Model


class Danger(NamedTuple):
    """Mean Injuries, this turn and next. Those in Melee could also cost the Relic."""

    now: float
    later: float
    melee_now: float
    melee_later: float


@kernel
def attack_from(world: World, outlook: Outlook, model: Model, cell: int) -> float:
    rules, board = world.rules, world.board
    led = model.traits.leader and rules.leader_boosts_himself
    led |= outlook.leader != NONE and within(board, outlook.leader, cell, rules.leader_range)
    blow, shot, engaged = 0.0, 0.0, False
    for index in range(outlook.foe_count):
        foe = outlook.foes[index]
        link = widen(board.links[foe.cell][cell])
        covered = widen(link & COVER_HERE != 0 or is_screened(world, foe, cell))
        engaged |= link & GAP <= rules.engagement_range
        if link & GAP <= rules.melee_range:
            blow = max(blow, foe.blow[widen(led)][covered])
        if link & SIGHT:
            shot = max(shot, foe.shot[widen(led)][covered])
    return outlook.weights.attack * (blow if engaged else max(blow, shot))


@kernel
def is_screened(world: World, foe: Foe, cell: int) -> bool:
    for screen in range(foe.screen_count):
        if on_line(world.board, cell, foe.cell, foe.screens[screen]):
            return True
    return False


@kernel
def interaction_from(battle: Battle, world: World, outlook: Outlook, cell: int) -> float:
    weights, best = outlook.weights, 0.0
    for index in range(outlook.corpse_count):
        corpse = outlook.corpses[index]
        if corpse.searchable and can_search(world, cell, corpse.cell):
            best = weights.search * outlook.search
    for index in range(outlook.foe_count):
        foe = outlook.foes[index]
        if foe.push > best and within(world.board, foe.cell, cell, world.rules.orator_range):
            best = foe.push
    if can_pick_up(battle, world, cell):
        best = max(best, weights.pick_up * outlook.relic)
    return best


@kernel
def takers_risk(battle: Battle, world: World, outlook: Outlook, model: Model, cell: int) -> float:
    """A model that takes the Relic on a cell could be robbed of it there."""
    takes, carrier = can_pick_up(battle, world, cell), battle.models[battle.relic.carrier]
    if battle.relic.carrier != NONE and carrier.owner != model.owner:
        takes = within(world.board, carrier.cell, cell, world.rules.melee_range)
    if not takes:
        return 0.0
    risk = robbery(outlook, danger_at(world, outlook, model, cell))
    return outlook.weights.taker_caution * outlook.relic * risk


@kernel
def resting_worth(battle: Battle, world: World, outlook: Outlook, model: Model, cell: int) -> float:
    """Of being left on a cell. The doomed fear nothing, and care only where they fall."""
    weights, needed = outlook.weights, to_doom(model)
    friends, foes = neighbours(world, outlook, cell)
    legacy = sacrifice(battle, world, outlook, model, cell)
    carrying = outlook.relic if battle.relic.carrier == model.index else 0.0
    if battle.turn < world.rules.turns:
        remains = weights.own_corpse * outlook.search + weights.dropped_relic * carrying
        legacy += remains * (friends - foes)
    danger = danger_at(world, outlook, model, cell)
    if needed == 0:
        hunt = hunting(world, outlook, model, cell) if model.ready else 0.0
        return legacy + hunt - carrying * robbery(outlook, danger) * (outlook.moves > 0)
    future = objectives(battle, world, outlook, model, cell) + hunting(world, outlook, model, cell)
    future += formation(world, outlook, model, cell, friends, foes)
    future += carrying * (weights.carrier_company * friends - weights.carrier_distance * foes)
    doom = outlook.caution * weights.forfeit * odds(outlook, danger.now, needed)
    loss = peril(outlook, danger, needed) * outlook.standings[model.index].life
    loss += carrying * robbery(outlook, danger)
    return future + doom * (legacy - future) - outlook.caution * loss


@kernel
def neighbours(world: World, outlook: Outlook, cell: int) -> tuple[float, float]:
    """How near friends and enemies are, summed over those that still matter."""
    paths, friends, foes = world.board.paths, 0.0, 0.0
    for index in range(outlook.friend_count):
        friends += nearness(outlook, widen(paths[outlook.friends[index]][cell]))
    for index in range(outlook.foe_count):
        foe = outlook.foes[index]
        if foe.lasting or foe.ready:
            foes += nearness(outlook, widen(paths[foe.cell][cell]))
    return friends, foes


@kernel
def formation(
    world: World, outlook: Outlook, model: Model, cell: int, friends: float, foes: float
) -> float:
    weights, rules = outlook.weights, world.rules
    shyness = weights.distance + weights.shooter_distance * (model.ranged != NONE)
    worth = weights.company * friends - shyness * foes
    for index in range(outlook.friend_count):
        friend = outlook.friends[index]
        if model.traits.leader or friend == outlook.leader:
            worth += weights.aura * within(world.board, friend, cell, rules.leader_range)
    return worth + weights.centre * nearness(outlook, from_the_middle(world, cell))


@kernel
def from_the_middle(world: World, cell: int) -> int:
    x, y = column_and_row(world.board, cell)
    across, down = 2 * x + 1 - world.board.width, 2 * y + 1 - world.board.height
    return widen(math.sqrt(across * across + down * down) / 2)


@kernel
def objectives(battle: Battle, world: World, outlook: Outlook, model: Model, cell: int) -> float:
    rules, weights, moves = world.rules, outlook.weights, outlook.moves
    best = every = 0.0
    for index in range(outlook.corpse_count):
        corpse = outlook.corpses[index]
        inches = beyond(world.board.paths[corpse.cell][cell], rules.interact_range)
        lure = corpse.worth * promise(rules, outlook, inches, moves)
        best, every = max(best, lure), every + lure
    worth = weights.corpse * best + weights.more_corpses * every
    if scores(battle, rules, model.owner, RITUAL):
        gain, _, _ = best_altar(battle, world, outlook, model.owner, cell, moves)
        shoved = gain > 0 and not model.ready and fears_an_orator(world, outlook, cell)
        worth += weights.altar * gain / (1 + weights.shove * shoved)
    if outlook.relic_lure:
        inches = path_to_relic(battle, world, cell) - rules.interact_range
        worth += outlook.relic_lure * promise(rules, outlook, inches, moves)
    return worth


@kernel
def fears_an_orator(world: World, outlook: Outlook, cell: int) -> bool:
    for index in range(outlook.foe_count):
        foe = outlook.foes[index]
        if foe.orator and can_charge(world, foe.cell, cell):
            return True
    return False


@kernel
def hunting(world: World, outlook: Outlook, model: Model, cell: int) -> float:
    """The Attacks that a cell sets up for later."""
    rules, weights, board = world.rules, outlook.weights, world.board
    blow = shot = grip = 0.0
    for index in range(outlook.foe_count):
        foe = outlook.foes[index]
        link = widen(board.links[foe.cell][cell])
        if link & GAP <= rules.reaction_range:
            grip += foe.grip
        if foe.lasting or model.ready:
            inches = beyond(board.paths[foe.cell][cell], rules.melee_range)
            blow = max(blow, foe.blow[0][0] * promise(rules, outlook, inches, outlook.moves))
            shot = max(shot, foe.shot[0][0] if link & SIGHT else 0.0)
    eagerness = weights.hunt_at_once if model.ready else weights.hunt
    return eagerness * blow + weights.line_of_fire * shot + grip


@kernel
def danger_at(world: World, outlook: Outlook, model: Model, cell: int) -> Danger:
    weights = outlook.weights
    now = 0.0 if cell == model.cell else outlook.toll
    later = melee_now = melee_later = 0.0
    for index in range(outlook.foe_count):
        foe = outlook.foes[index]
        if not (foe.ready or foe.lasting):
            continue
        link = widen(world.board.links[foe.cell][cell])
        blow = foe.charge if can_charge(world, foe.cell, cell) else 0.0
        injuries = max(blow, fire_at(outlook, foe, link, cell))
        if foe.ready:
            now, melee_now = now + injuries, melee_now + blow
        if foe.lasting:
            later, melee_later = later + injuries, melee_later + blow
            later += weights.marksman * (foe.marksman and link & SIGHT != 0)
            later += weights.held * foe.reaction * (link & GAP <= world.rules.reaction_range)
    return Danger(now, later, melee_now, melee_later)


@kernel
def fire_at(outlook: Outlook, foe: Foe, link: int, cell: int) -> float:
    if foe.fire[0] == 0 or foe.vantage[cell] == HIDDEN:
        return 0.0
    standing = foe.fire[widen(link & COVER_THERE != 0)] if link & SIGHT else 0.0
    moving = foe.fire[widen(foe.vantage[cell] == OBSCURED)]
    return max(standing, outlook.weights.moving_fire * moving)


@kernel
def peril(outlook: Outlook, danger: Danger, needed: int) -> float:
    """The share of its life that a model expects to lose."""
    weights = outlook.weights
    doom = odds(outlook, danger.now, needed)
    doom += weights.next_turn * (odds(outlook, danger.now + danger.later, needed) - doom)
    wound = min((danger.now + weights.next_turn * danger.later) / needed, 1.0)
    return weights.fear * (doom + weights.scratch * wound * max(1 - doom, 0.0))


@kernel
def robbery(outlook: Outlook, danger: Danger) -> float:
    """The share of the Relic that its carrier expects to lose."""
    now = outlook.weights.robbery * odds(outlook, danger.melee_now, 1)
    return now + outlook.weights.later_robbery * odds(outlook, danger.melee_later, 1)


@kernel
def teleport_worth(battle: Battle, world: World, outlook: Outlook, model: Model) -> float:
    """The Oubliette leads to the best cell or, if the opponent chooses, to the worst."""
    best, worst = -math.inf, math.inf
    for cell in range(len(battle.occupied)):
        if is_free(battle, world, cell) or cell == model.cell:
            worth = resting_worth(battle, world, outlook, model, cell)
            best, worst = max(best, worth), min(worst, worth)
    steered = chance(world.rules, model.traits.teleport_on)
    return steered * best + (1 - steered) * worst + outlook.weights.teleport
