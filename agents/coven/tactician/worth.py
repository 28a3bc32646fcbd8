"""What models and objectives are worth, in VP."""

from coven_rl.agents.coven.tactician.outlook import Outlook, can_reach, moves_left, promise, to_doom
from coven_rl.agents.coven.tactician.weights import STAGES, Weights
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.forecast import chance, sacrifices_due
from coven_rl.envs.coven.missions import at_altar, in_play, mission, quarter_of, scores
from coven_rl.envs.coven.models import is_doomed, on_board, weapon_in
from coven_rl.envs.coven.state import (
    CORPSES,
    NO_GEAR,
    QUARTERS,
    RELIC,
    RITUAL,
    Battle,
    Model,
    Rules,
)

SUREST_CLAIM = 0.97


@kernel
def assess(battle: Battle, world: World, outlook: Outlook, without: int) -> None:
    """Price every model. One of them, or NONE, is about to move and so claims no Altar."""
    rules = world.rules
    outlook.weights = outlook.stages[max(STAGES - 1 - (rules.turns - max(battle.turn, 1)), 0)]
    weights = outlook.weights
    outlook.horizon = weights.horizon * max(rules.move, 1)
    for model in battle.models:
        standing = outlook.standings[model.index]
        standing.altar, standing.holding = NONE, 0.0
    if in_play(battle, RITUAL):
        price_altars(battle, world, outlook)
        share_out_altars(battle, world, outlook, without)
    for model in battle.models:
        if model.alive:
            standing = outlook.standings[model.index]
            standing.life = life(battle, rules, weights, model)
            standing.worth = standing.life + weights.holder * standing.holding
            if on_board(model):
                standing.worth -= sacrifice(battle, world, outlook, model, model.cell)
                ground = corpse_ground(battle, weights, model)
                standing.worth += ground * corpse_forfeited(battle, world, model)


@kernel
def life(battle: Battle, rules: Rules, weights: Weights, model: Model) -> float:
    """What a model is worth wherever it stands."""
    worth = weights.life + weights.hit_point * model.traits.hp
    worth += weights.last_survivor / max(survivors(battle, model.owner), 1)
    worth += weights.life_with_corpses * scores(battle, rules, model.owner, CORPSES)
    worth += weights.life_with_altars * scores(battle, rules, model.owner, RITUAL)
    worth += weights.life_with_relic * in_play(battle, RELIC)
    worth += weights.melee_die * melee_dice(rules, model)
    if model.ranged != NONE:
        worth += firepower(rules, weights, model)
    worth += weights.leader * model.traits.leader
    if battle.relic.carrier == model.index:
        worth += weights.carrier * relic_worth(battle, rules)
    return worth


@kernel
def survivors(battle: Battle, player: int) -> int:
    count = 0
    for model in battle.models:
        count += model.alive and model.owner == player and not is_doomed(model)
    return count


@kernel
def firepower(rules: Rules, weights: Weights, model: Model) -> float:
    weapon = weapon_in(rules, model, model.ranged)
    each = weights.ranged_die + weights.repeating_die * weapon.crit_repeats
    each += weights.summoning_die * (weapon.crit_summons != NO_GEAR)
    return each * (mean(weapon.dice) + model.traits.ranged_dice)


@kernel
def melee_dice(rules: Rules, model: Model) -> float:
    return mean(weapon_in(rules, model, model.melee).dice) + model.traits.melee_dice


@kernel
def corpse_ground(battle: Battle, weights: Weights, model: Model) -> float:
    """When only Corpses score, slaying an enemy among its friends hands them the battle."""
    if in_play(battle, RITUAL) or in_play(battle, RELIC):
        return weights.corpse_ground
    more = weights.own_ground if model.owner == battle.player else weights.enemy_ground
    return weights.corpse_ground + more


@kernel
def corpse_forfeited(battle: Battle, world: World, model: Model) -> float:
    """Whether a model would fall among enemies or among friends, from one search to minus one."""
    if not in_play(battle, CORPSES) or battle.turn == world.rules.turns:
        return 0.0
    lead, searchers = 0, 1
    for other in battle.models:
        survives = on_board(other) and other.index != model.index and to_doom(other) > 0
        if survives and can_reach(world, model.cell, other.cell, world.rules.interact_range):
            lead += -1 if other.owner == model.owner else 1
            searchers += 1
    return search_worth(battle, world.rules) * lead / searchers


@kernel
def relic_worth(battle: Battle, rules: Rules) -> float:
    """Even a side that cannot score the Relic gains by keeping it from one that can."""
    return mean(mission(battle, rules, RELIC).vp) if in_play(battle, RELIC) else 0.0


@kernel
def search_worth(battle: Battle, rules: Rules) -> float:
    """Likewise, a search that scores nothing still takes a Corpse from the enemy."""
    if not in_play(battle, CORPSES):
        return 0.0
    corpses = mission(battle, rules, CORPSES)
    return mean(corpses.vp) * chance(rules, corpses.search_on)


@kernel
def price_altars(battle: Battle, world: World, outlook: Outlook) -> None:
    weights, ritual = outlook.weights, mission(battle, world.rules, RITUAL)
    for quarter in range(QUARTERS):
        counters = sacrifices_due(battle, world, quarter) + weights.bare_altar
        outlook.prizes[quarter] = mean(ritual.vp) * counters
    for model in battle.models:
        if on_board(model) and not is_doomed(model):
            counters = weights.likely_sacrifice * ritual.sacrifices / to_doom(model)
            outlook.prizes[quarter_of(world.board, model.cell)] += mean(ritual.vp) * counters


@kernel
def share_out_altars(battle: Battle, world: World, outlook: Outlook, without: int) -> None:
    """Those that have activated claim theirs first, and the others fill the gaps."""
    for player in range(len(battle.sides)):
        for quarter in range(QUARTERS):
            outlook.unclaimed[player][quarter] = 1.0
    for ready in (False, True):
        for model in battle.models:
            if on_board(model) and model.ready == ready and model.index != without:
                stake_claim(battle, world, outlook, model)
    for model in battle.models:
        standing = outlook.standings[model.index]
        if standing.altar != NONE:
            alone = outlook.unclaimed[model.owner][standing.altar] / (1 - standing.claim)
            standing.holding = outlook.prizes[standing.altar] * standing.claim * alone


@kernel
def stake_claim(battle: Battle, world: World, outlook: Outlook, model: Model) -> None:
    if to_doom(model) == 0 or not scores(battle, world.rules, model.owner, RITUAL):
        return
    standing, moves = outlook.standings[model.index], moves_left(battle, world.rules, model)
    _, standing.altar, claim = best_altar(battle, world, outlook, model.owner, model.cell, moves)
    if standing.altar != NONE:
        reliance = outlook.weights.reliance if moves else outlook.weights.final_reliance
        standing.claim = min(claim * reliance, SUREST_CLAIM)
        outlook.unclaimed[model.owner][standing.altar] *= 1 - standing.claim


@kernel
def best_altar(
    battle: Battle, world: World, outlook: Outlook, player: int, cell: int, moves: int
) -> tuple[float, int, float]:
    """The most VP that a model on a cell would add, at which Altar, and how good its claim is."""
    weights, inches = outlook.weights, mission(battle, world.rules, RITUAL).range
    best, altar, best_claim = 0.0, NONE, 0.0
    for quarter in range(QUARTERS):
        short = widen(world.board.to_altar[quarter][cell]) - inches
        if short <= 1 and at_altar(battle, world, cell, quarter):
            claim = 1.0
        else:
            claim = weights.altar_in_reach * promise(world.rules, outlook, short, moves)
        gain = claim * outlook.prizes[quarter] * outlook.unclaimed[player][quarter]
        if gain > best:
            best, altar, best_claim = gain, quarter, claim
    return best, altar, best_claim


@kernel
def sacrifice(battle: Battle, world: World, outlook: Outlook, model: Model, cell: int) -> float:
    """What a model's side gains on the others by its being slain on a cell."""
    if not in_play(battle, RITUAL) or model.companion:
        return 0.0
    ritual, quarter = mission(battle, world.rules, RITUAL), quarter_of(world.board, cell)
    lead = 0.0
    for player in range(len(battle.sides)):
        held = 1 - outlook.unclaimed[player][quarter]
        lead += held if player == model.owner else -held
    standing = outlook.standings[model.index]
    if standing.altar == quarter:  # its own claim falls with it
        lead -= outlook.unclaimed[model.owner][quarter] * standing.claim / (1 - standing.claim)
    return outlook.weights.sacrifice * ritual.sacrifices * mean(ritual.vp) * lead
