"""What Attacks are worth, and what they cost."""

from coven_rl.agents.coven.multiplayer.tactician.plan import Plan, has_a_future
from coven_rl.envs.core.board import COVER_HERE, GAP, SIGHT
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.features import EIGHTHS
from coven_rl.envs.coven.forecast import hp_left, injuries_from_afar
from coven_rl.envs.coven.models import is_doomed, is_enemy
from coven_rl.envs.coven.multiplayer.models import is_at
from coven_rl.envs.coven.multiplayer.prospects import would_be_barred
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES, Battle
from coven_rl.envs.coven.state import Model, Step
from coven_rl.envs.multiplayer.scoring import likely_wound_vp, wound_vp_left


@kernel
def doom_chance(injuries: float, left: int) -> float:
    """Roughly: even, when the mean Injuries are half of one short."""
    odds = (injuries / (left - 0.5)) ** 3
    return odds / (1 + odds)


@kernel
def harm(
    battle: Battle, world: World, plan: Plan, player: int, target: Model, mean: float
) -> float:
    """The worth to a player of an Attack with so many mean Injuries."""
    war, rules, weights, left = battle.war, world.rules.war, plan.weights, hp_left(target)
    if left == 0 or mean == 0:
        return 0.0
    worth = likely_wound_vp(
        war, rules, player, target.index, mean, wound_vp_left(war, rules, player)
    )
    worth += abs(weights.injury) * min(mean, left)
    if has_a_future(battle, world):
        ahead = war.seats[target.owner].vp - war.seats[player].vp
        prize = weights.kill + weights.kill_leading * ahead
        for index in range(OBJECTIVES):
            prize += weights.kill_at_objective * is_at(world, target.cell, index)
        worth += max(prize, 0.0) * doom_chance(mean, left)
    return worth


@kernel
def chart_attacks(battle: Battle, world: World, plan: Plan, model: Model) -> None:
    """A model that has had its Attack can still strike in the Fight step."""
    for choice in range(battle.legal_count):
        plan.attack[min(widen(battle.legal[choice]), len(plan.attack) - 1)] = 0.0
    for enemy in battle.models:
        if is_enemy(battle, model.owner, enemy) and not is_doomed(enemy):
            chart_attacks_on(battle, world, plan, model, enemy)


@kernel
def chart_attacks_on(battle: Battle, world: World, plan: Plan, model: Model, enemy: Model) -> None:
    rules, links, player = world.rules, world.board.links[enemy.cell], model.owner
    blows = injuries_from_afar(battle, rules, model, model.melee, enemy)
    shots = injuries_from_afar(battle, rules, model, model.ranged, enemy)
    fights = (rules.war.players - battle.war.turns.count) * rules.war.fight_step
    again = 1 + abs(plan.weights.later_fights) * fights
    bare_blow = harm(battle, world, plan, player, enemy, again * blows[0])
    covered_blow = harm(battle, world, plan, player, enemy, again * blows[1])
    bare_shot = harm(battle, world, plan, player, enemy, shots[0])
    covered_shot = harm(battle, world, plan, player, enemy, shots[1])
    for choice in range(battle.legal_count):
        cell = widen(battle.legal[choice])
        if cell >= len(plan.attack) or would_be_barred(battle, model, cell):
            continue
        link, worth = widen(links[cell]), 0.0
        if link & GAP <= rules.melee_range:
            worth = covered_blow if link & COVER_HERE else bare_blow
        elif (
            link & SIGHT and not plan.prospects.engaged[cell] and battle.task.step != Step.TELEPORT
        ):
            worth = covered_shot if link & COVER_HERE else bare_shot
        plan.attack[cell] = max(plan.attack[cell], worth)


@kernel
def hurt(battle: Battle, world: World, plan: Plan, model: Model, injuries: float) -> float:
    """The cost to a model of so many mean Injuries."""
    left = hp_left(model)
    if left == 0:
        return 0.0
    life = plan.weights.life * has_a_future(battle, world)
    return plan.weights.wound * min(injuries, left) + life * doom_chance(injuries, left)


@kernel
def danger_at(battle: Battle, world: World, plan: Plan, model: Model, cell: int) -> float:
    seen = plan.prospects
    injuries = (seen.threat[cell] + abs(plan.weights.exposure) * seen.exposure[cell]) / EIGHTHS
    return hurt(battle, world, plan, model, injuries)
