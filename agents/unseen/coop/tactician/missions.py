"""How each mission changes the plan."""

from collections.abc import Sequence

from coven_rl.agents.unseen.coop.tactician.plan import CARD_IN_THE_WAY, TASK, Goal, Plan
from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.missions import (
    approaching_darkness,
    barred_gates,
    beast,
    black_mist,
    trap,
    twisted_words,
    whos_counting,
)
from coven_rl.envs.unseen.coop.monarchs import COUNSELOR, DUKE, unmarked
from coven_rl.envs.unseen.coop.pieces import (
    ARMOR,
    BEAST,
    MONARCH_CARD,
    PAGE,
    CoopWielder,
    Monarch,
)
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld

DRAGGED, ANOTHER_MONARCH, CROWDING, MIST, CAPTURE = 3.0, 3.0, 3.0, 0.7, 15.0
A_LEVEL, HEAD_START, ONE_LP = 1.5, 1.0, 0.4


class BeastPlan(Plan):
    """Whoever can, fetches the page. The rest wait in the street."""

    monarch_hit = 8.0

    def zones(self) -> Sequence[int]:
        world = self.world
        colour = world.breach_in(world.monarchs[0].zone)
        return super().zones() or [world.board.buildings[str(colour)].street]

    def objective(self) -> Goal:
        zones, world = self.zones(), self.world
        zone = next(iter(self.walks.nearest(self.me.zone, zones)), self.me.zone)
        colour = world.breach_in(world.monarchs[0].zone)
        if zone in world.board.building_of and colour:
            if any(beast.has_page(each, colour) for each in self.able) and self.is_deep(zone):
                return Goal(world.board.buildings[colour].street)
            return Goal(zone, self.reach * world.has_horde(zone))
        return self.goal_in(zone)

    def is_deep(self, room: int) -> bool:
        """Too far in to be worth a second page."""
        return (
            len(self.world.stack(self.world.monarchs[0].zone))
            < self.walks.distances[self.me.zone][room]
        )

    def task(self, name: str, zone: int) -> float:
        page = self.world.token_in(zone, PAGE)
        if name != choices.TAKE_PAGE or not page or beast.has_page(self.me, page.colour):
            return 0
        ahead = beast.flight(self.world.board)
        ahead = ahead[ahead.index(self.world.monarchs[0].zone) :]
        return TASK * (self.world.board.buildings[str(page.colour)].dark_zone in ahead)


class TwistedWordsPlan(Plan):
    """Monarchs matter only for their levels, and for standing in the way."""

    def hit_on(self, monarch: Monarch, zone: int, weapon: str) -> float:
        in_the_way = self.is_on_the_way(monarch.zone)
        return A_LEVEL + super().hit_on(monarch, zone, weapon) * (1 if in_the_way else 1 / 2)

    def miss(self, target: Target, zone: int) -> float:
        monarch, world = target.monarch, self.world
        if (
            monarch
            and world.stronghold(monarch.colour)
            and target.zone not in world.board.building_of
        ):
            return DRAGGED + self.burden
        return super().miss(target, zone)


class TrapPlan(Plan):
    """One Monarch is enough, so the team hunts the most marked, and wakes no other."""

    def zones(self) -> Sequence[int]:
        zones = super().zones()
        if hunted := [each for each in self.world.monarchs if each.zone in zones]:
            return [min(hunted, key=self.hits_to_go).zone]
        return zones

    def hits_to_go(self, monarch: Monarch) -> int:
        return len(unmarked(monarch.marks))

    def toll(self, zone: int) -> float:
        wakes = self.world.token_in(zone, MONARCH_CARD) and not self.is_on_the_way(zone)
        return ANOTHER_MONARCH * bool(wakes)

    def exposure(self, zone: int) -> float:
        return super().exposure(zone) * (not self.is_on_the_way(zone) or zone == self.me.zone)

    def miss(self, target: Target, zone: int) -> float:
        if target.stronghold:
            return ANOTHER_MONARCH * bool(self.world.monarchs)
        return super().miss(target, zone)


class BarredGatesPlan(Plan):
    """The Duke and the Counselor come to their attackers, so each is attacked from its way out.

    The Duke cannot be moved from his own zone, so the team never all stand where he may appear.
    """

    def objective(self) -> Goal:
        world, goal = self.world, super().objective()
        for monarch in world.monarchs_in(goal.zone):
            if monarch.colour in (DUKE, COUNSELOR):
                near = [zone for zone, _ in world.paths.within(monarch.zone, self.reach)]
                return Goal(max(reversed(near), key=lambda zone: self.gain(monarch, zone)))
        return goal._replace(standoff=0) if goal.zone in world.board.gates else goal

    def gain(self, monarch: Monarch, zone: int) -> int:
        """The zones toward its exit that a hit from there would move it."""
        ways = self.world.paths
        if monarch.colour == DUKE:
            return ways.step(monarch.zone, zone) == barred_gates.way_out(self.world, monarch)
        way_out = ways.distances[self.world.board.buildings[str(monarch.home)].exit]
        return 1 + (monarch.colour == COUNSELOR) * (way_out[monarch.zone] - way_out[zone])

    def hit_on(self, monarch: Monarch, zone: int, weapon: str) -> float:
        if monarch.colour == BEAST:
            return len(self.team) * self.monarch_hit
        sure = 2 if monarch.colour == DUKE else 1  # he comes even after a miss
        return sure * self.monarch_hit * self.gain(monarch, zone)

    def miss(self, target: Target, zone: int) -> float:
        if target.monarch and target.monarch.colour == BEAST:
            return len(self.team) * self.spawn_risk()
        return super().miss(target, zone)

    def slaying(self, zone: int) -> float:
        return super().slaying(zone) + CARD_IN_THE_WAY * self.world.has_monarch(zone)

    def is_crowded(self, zone: int) -> bool:
        """Whether everyone who is able would be there, if the Duke were revealed."""
        might_be_duke = DUKE in self.world.unmet and self.world.token_in(zone, MONARCH_CARD)
        others = [each.zone for each in self.able if each is not self.me]
        return bool(might_be_duke and others) and set(others) == {zone}

    def would_reveal(self, zone: int) -> bool:
        return super().would_reveal(zone) and not self.is_crowded(zone)

    def exposure(self, zone: int) -> float:
        world = self.world
        outdoors = self.spawn_risk() * (zone not in world.board.building_of)
        strikes = outdoors + (self.card_risk(zone) if zone in world.stacks else 0)
        with_duke = any(each.colour == DUKE for each in world.monarchs_in(zone))
        crowding = CROWDING * (with_duke or self.is_crowded(zone))
        return min(strikes * (zone not in world.blind), self.burden) + crowding

    def hordes(self, zone: int) -> float:
        return super().hordes(zone) * self.world.has_horde(zone)


class ApproachingDarknessPlan(Plan):
    """There is no time to lose, and a second hit on a Monarch is worth nothing."""

    monarch_hit = 10.0

    def objective(self) -> Goal:
        world = self.world
        nearest = self.walks.nearest(self.me.zone, self.zones())
        goal = self.goal_in(nearest[0] if nearest else world.board.pit)
        return goal._replace(standoff=self.reach)

    def to_go(self, zone: int) -> int:
        return 2 * super().to_go(zone)

    def miss(self, target: Target, zone: int) -> float:
        return super().miss(target, zone) + HEAD_START * bool(target.monarch)


class BlackMistPlan(Plan):
    """The team goes as a pack, since only the first into a zone stirs its mist."""

    monarch_hit = 6.0

    def zones(self) -> Sequence[int]:
        world = self.world
        carried = [str(armor.colour) for each in self.team for armor in each.carried]
        needed = world.sheet.missions.seals_to_win - len(world.sealed) - len(carried)
        lying = world.zones_with(ARMOR) if needed > 0 else []
        return [world.board.buildings[colour].dark_zone for colour in carried] + lying

    def goal_in(self, zone: int) -> Goal:
        """Armor can be snatched from among Darkness, but a dark zone must be cleared."""
        if self.world.token_in(zone, ARMOR):
            return Goal(zone)
        return Goal(zone, min(super().goal_in(zone).standoff, 1))

    def toll(self, zone: int) -> float:
        is_known = any(each.zone == zone for each in self.allies)
        return MIST * (not is_known and not black_mist.is_sealed(self.world, zone))

    def miss(self, target: Target, zone: int) -> float:
        return super().miss(target, zone) + CAPTURE * bool(target.monarch and self.me.carried) / 2


class WhosCountingPlan(Plan):
    def hit_on(self, monarch: Monarch, zone: int, weapon: str) -> float:
        is_final = not unmarked(monarch.marks)
        lp = self.world.sheet.missions.monarch_lp * is_final
        return super().hit_on(monarch, zone, weapon) + ONE_LP * lp

    def slaying(self, zone: int) -> float:
        card = self.world.rulebook.darkness[self.world.stack(zone)[-1]]
        return super().slaying(zone) + ONE_LP * card.lp


PLANS = {
    beast.BeastBattle: BeastPlan,
    twisted_words.TwistedWords: TwistedWordsPlan,
    trap.Trap: TrapPlan,
    barred_gates.BarredGates: BarredGatesPlan,
    approaching_darkness.ApproachingDarkness: ApproachingDarknessPlan,
    black_mist.BlackMist: BlackMistPlan,
    whos_counting.WhosCounting: WhosCountingPlan,
}


def plan_for(world: CoopWorld, wielder: CoopWielder) -> Plan:
    kinds = (plan for mission, plan in PLANS.items() if isinstance(world.mission, mission))
    return next(kinds, Plan)(world, wielder)
