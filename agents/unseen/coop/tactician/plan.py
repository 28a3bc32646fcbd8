"""What a wielder is after, and what each target and zone is worth to that end."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from coven_rl.envs.unseen.coop import choices, odds
from coven_rl.envs.unseen.coop.board import FAR
from coven_rl.envs.unseen.coop.pieces import (
    FEAR,
    GUILT,
    MONARCH_CARD,
    OFF_THE_BOARD,
    SHACKLED,
    SICKNESS,
    SUFFERING,
    CoopWielder,
    Monarch,
)
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld

BURDEN = (0.0, 6.0, 2.0, 1.0)  # by how many more the wielder can take
LAST_STAND = 3.0  # times that, if its fall would lose the game
COLOUR_EFFECT = {GUILT: 1.0, FEAR: 2.5, SICKNESS: 0.5, SUFFERING: 2.5}
TYPICAL_EFFECT = 1.0  # of a card that is still in the deck
STRAY_CARD, CARD_IN_THE_WAY, CARD_ON_AN_ALLY = 0.5, 1.8, 1.2
BREACH, STRONGHOLD, TASK, UNBINDING = 3.0, 4.0, 6.0, 2.0
IN_A_HORDE, BESIDE_A_HORDE = 3.0, 1.6
APART = 0.25  # for each zone from the others, on average
RESCUERS = 2


class Goal(NamedTuple):
    zone: int
    standoff: int = 0  # from this far, it can be worked at


class Plan:
    """For the base rules. Missions that need more have subclasses."""

    monarch_hit = 4.5

    def __init__(self, world: CoopWorld, me: CoopWielder) -> None:
        self.world, self.me = world, me
        self.walks = world.mission.walks(world, me)
        self.team = [each for each in world.team(me.team) if each.zone != OFF_THE_BOARD]
        self.allies = [each for each in self.team if each is not me]
        self.able = [each for each in self.team if not self.is_down(each)]
        self.reach = len(world.rulebook.kit(me).light) - 1
        spare = max(world.difficulty.overwhelmed_at - me.burdens, 0)
        is_last = spare == 1 and self.is_on_the_brink()
        self.burden = BURDEN[min(spare, len(BURDEN) - 1)] * (LAST_STAND if is_last else 1)

    def is_on_the_brink(self) -> bool:
        """Whether one more overwhelmed wielder would lose the game."""
        team = self.world.team(self.me.team)
        fallen = sum(map(self.world.is_overwhelmed, team))
        return fallen + 1 >= self.world.sheet.defeat_share * len(team) or self.able == [self.me]

    def is_down(self, wielder: CoopWielder) -> bool:
        return self.world.is_overwhelmed(wielder) or SHACKLED in wielder.afflictions

    # Where to go.

    @functools.cached_property
    def goal(self) -> Goal:
        return self.rescue() or self.objective()

    def rescue(self) -> Goal | None:
        """The nearest who are able go to an ally who is down."""
        distances = self.walks.distances
        for ally in sorted(self.allies, key=lambda each: distances[self.me.zone][each.zone]):
            if self.is_down(ally) and distances[self.me.zone][ally.zone] < FAR:
                helpers = sorted(self.able, key=lambda each: distances[each.zone][ally.zone])
                if self.me in helpers[:RESCUERS]:
                    return Goal(ally.zone, self.reach * self.world.has_horde(ally.zone))
        return None

    def objective(self) -> Goal:
        return self.goal_in(self.nearest_to_the_team(self.zones()))

    def zones(self) -> Sequence[int]:
        return self.world.mission.goals(self.world, self.me)

    def nearest_to_the_team(self, zones: Sequence[int]) -> int:
        """So that they all choose alike."""
        rows = [self.walks.distances[each.zone] for each in self.able]
        open_to_me = [zone for zone in zones if self.walks.distances[self.me.zone][zone] < FAR]
        return min(
            open_to_me, key=lambda zone: sum(row[zone] for row in rows), default=self.me.zone
        )

    def goal_in(self, zone: int) -> Goal:
        """Whatever can be shot at is."""
        world, light = self.world, self.world.rulebook.kit(self.me).light
        if zone in world.stacks or world.breach_in(zone):
            return Goal(zone, self.reach)
        telling = {kind for each in world.monarchs_in(zone) for kind in self.telling(each)}
        ranges = [far for far, boosts in enumerate(light) if not telling.isdisjoint(boosts)]
        return Goal(zone, max(ranges, default=0))

    def telling(self, monarch: Monarch) -> Sequence[str]:
        return self.world.mission.weapons_that_tell(self.world, self.me, monarch)

    @functools.cached_property
    def posts(self) -> list[int]:
        """The zones from which the goal can be worked at."""
        zone, standoff = self.goal
        return [e for e, row in enumerate(self.world.paths.distances) if row[zone] <= standoff]

    def to_go(self, zone: int) -> int:
        return self.walks.to_nearest(zone, self.posts)

    def is_on_the_way(self, zone: int) -> bool:
        distances, goal = self.walks.distances, self.goal.zone
        return (
            distances[self.me.zone][zone] + distances[zone][goal] == distances[self.me.zone][goal]
        )

    def standing(self, zone: int) -> float:
        """The worth of ending the turn there."""
        distances = self.walks.distances[zone]
        others = [distances[each.zone] for each in self.allies if distances[each.zone] < FAR]
        apart = APART * sum(others) / max(len(others), 1)
        return -self.to_go(zone) - apart - self.exposure(zone) - self.hordes(zone)

    def toll(self, zone: int) -> float:
        """For entering it."""
        return 0

    # Danger.

    def risk(self, sp: int, colour: str | None) -> float:
        effect = COLOUR_EFFECT.get(colour or "", 0)
        return odds.harm_chance(self.world, self.me, sp) * (self.burden + effect)

    def spawn_risk(self) -> float:
        return odds.spawn_harm_chance(self.world, self.me) * (self.burden + TYPICAL_EFFECT)

    def card_risk(self, zone: int) -> float:
        card = self.world.rulebook.darkness[self.world.stack(zone)[-1]]
        return self.risk(card.sp, card.colour)

    def monarch_risk(self, monarch: Monarch) -> float:
        return self.risk(self.world.mission.monarch_sp(self.world, self.me), monarch.colour)

    def exposure(self, zone: int) -> float:
        """To the next Darkness Phase's strike."""
        world = self.world
        if zone in world.blind:
            return 0
        if present := world.monarchs_in(zone):
            return self.monarch_risk(present[0])
        if zone in world.stacks:
            return self.card_risk(zone)
        return self.spawn_risk() if world.breach_in(zone) else 0

    def hordes(self, zone: int) -> float:
        world = self.world
        if world.has_horde(zone):
            return IN_A_HORDE
        near = [each for each in world.paths.neighbours[zone] if world.has_horde(each)]
        return BESIDE_A_HORDE * any(not world.wielders_in(each) for each in near)

    # What can be done.

    def attack(self, target: Target, zone: int) -> float:
        """From that zone, with the best weapon."""
        return max(self.attack_with(target, zone, weapon) for weapon in target.weapons)

    def attack_with(self, target: Target, zone: int, weapon: str) -> float:
        chance = odds.hit_chance(self.world, target.zone, target.weapons[weapon])
        risk = 0 if zone in self.world.blind else self.miss(target, zone)
        return chance * self.hit(target, zone, weapon) - (1 - chance) * risk

    def hit(self, target: Target, zone: int, weapon: str) -> float:
        if target.monarch:
            return self.hit_on(target.monarch, zone, weapon)
        if target.stronghold:
            return STRONGHOLD
        if target.choice == choices.BREACH:
            return BREACH + TASK * (target.zone == self.goal.zone)
        return self.slaying(target.zone)

    def hit_on(self, monarch: Monarch, zone: int, weapon: str) -> float:
        binds = any(each.zone == monarch.zone for each in self.team)
        return self.monarch_hit * (weapon in self.telling(monarch)) + UNBINDING * binds

    def slaying(self, zone: int) -> float:
        """One card."""
        world = self.world
        blocks = zone == self.goal.zone or (world.has_horde(zone) and self.is_on_the_way(zone))
        blocks = blocks or (world.has_monarch(zone) and self.is_on_the_way(zone))
        threatened = sum(each.zone == zone for each in self.team)
        if world.has_horde(zone):
            threatened += any(each.zone in world.paths.neighbours[zone] for each in self.team)
        return STRAY_CARD + CARD_IN_THE_WAY * blocks + CARD_ON_AN_ALLY * math.sqrt(threatened)

    def miss(self, target: Target, zone: int) -> float:
        if target.monarch:
            return self.monarch_risk(target.monarch)
        if target.choice != choices.DARKNESS:
            return self.spawn_risk()
        return self.card_risk(zone) if target.zone == zone else 0

    def task(self, name: str, zone: int) -> float:
        return TASK if name in choices.TASKS else 0

    def would_reveal(self, zone: int) -> bool:
        """Only with the room clear, and nobody down."""
        world = self.world
        is_ready = zone not in world.stacks and len(self.able) == len(self.team)
        return is_ready and zone == self.goal.zone and bool(world.token_in(zone, MONARCH_CARD))
