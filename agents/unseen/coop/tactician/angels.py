"""When an angel or a lantern is worth playing, and where."""

from coven_rl.agents.unseen.coop.tactician.turn import Turn
from coven_rl.envs.unseen.cards import GUARDIAN, SOARING, WARRIOR
from coven_rl.envs.unseen.coop.angels import zones_for
from coven_rl.envs.unseen.coop.pieces import CoopWielder
from coven_rl.envs.unseen.coop.targets import targets_of

WORTH_KEEPING = 5.0  # a card is held until it would do this much
LANTERN_WORTH_KEEPING = 2.0


def best_use(turn: Turn, angel: str) -> float:
    zones = zones_for(turn.world, turn.me, angel)
    return max((calling(turn, angel, zone) for zone in zones), default=0)


def calling(turn: Turn, angel: str, zone: int) -> float:
    return {GUARDIAN: guarding, WARRIOR: slaying, SOARING: soaring}[angel](turn, zone)


def guarding(turn: Turn, zone: int) -> float:
    present = [each for each in turn.plan.team if each.zone == zone]
    return sum(turn.healing(each) + turn.curing(each) for each in present)


def slaying(turn: Turn, zone: int) -> float:
    slain = min(len(turn.world.stack(zone)), turn.world.sheet.angels.warrior_slays)
    return slain * turn.plan.slaying(zone)


def soaring(turn: Turn, zone: int) -> float:
    world = turn.world
    passengers = [each for each in turn.plan.team if each.zone == zone]
    near = world.mission.walks(world).within(zone, world.sheet.angels.soaring_zones)
    best = max(landing(turn, passengers, there) for there, _ in near)
    return len(passengers) * (best - landing(turn, passengers, zone))


def landing(turn: Turn, passengers: list[CoopWielder], zone: int) -> float:
    """For each passenger. Those who are all down are best brought to the caller."""
    plan = turn.plan
    if all(map(plan.is_down, passengers)):
        return -2 * plan.walks.distances[turn.me.zone][zone]
    return plan.standing(zone) - plan.toll(zone)


def blinding(turn: Turn, zone: int) -> float:
    """It stops strikes there, in the Darkness Phase or after a miss."""
    plan, world, me = turn.plan, turn.world, turn.me
    worth = plan.exposure(zone) * sum(each.zone == zone for each in plan.team)
    if zone == me.zone and me.actions:
        targets = targets_of(world, me, world.mission.binds(world, me))
        best = max(targets, key=lambda target: plan.attack(target, zone), default=None)
        worth += plan.miss(best, zone) * me.actions / 2 if best else 0
    return worth
