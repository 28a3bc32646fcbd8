"""How each choice looks to the wielder who makes it: the rows of zones and options."""

from collections.abc import Sequence

from coven_rl.envs.unseen.cards import GUARDIAN, WARRIOR, Item
from coven_rl.envs.unseen.coop import choices, odds
from coven_rl.envs.unseen.coop.board import FAR, MOST_ZONES
from coven_rl.envs.unseen.coop.features import CERTAIN
from coven_rl.envs.unseen.coop.pieces import OFF_THE_BOARD, CoopWielder, Monarch
from coven_rl.envs.unseen.coop.targets import Reach, Target
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.referee import Choice, Model, Question

Row = tuple[int, ...]  # features that it leaves out at the end are 0
REMEDIES = (choices.HEALING, choices.REJUVENATION)
NOWHERE_NEAR = [FAR] * MOST_ZONES


class Outlook:
    def __init__(self, world: CoopWorld, me: CoopWielder, question: Question | None) -> None:
        """The question is this wielder's, if any."""
        self.world, self.me = world, me
        self.choices: Sequence[Choice] = question.choices if question else ()
        self.about = question.about if question else {}
        self.reach: Reach | None = self.about.get("reach")
        self.walks = self.reach.walks if self.reach else world.mission.walks(world, me)
        self.goals = world.mission.goals(world, me) if world.round else ()
        if me.zone == OFF_THE_BOARD:
            self.distances, self.to_goal, self.is_bound = NOWHERE_NEAR, FAR, False
        else:
            self.distances = self.walks.distances[me.zone]
            self.to_goal = self.walks.to_nearest(me.zone, self.goals)
            self.is_bound = (self.reach or Reach(world, me)).is_bound

    def wielder(self, it: CoopWielder) -> Row:
        world, me, zone = self.world, self.me, it.zone
        darkness, is_waiting = len(world.stacks.get(zone, ())), it.seat in world.waiting
        return self.distances[zone], darkness, True, it is me, it.team != me.team, is_waiting

    def zone(self, zone: int) -> Row:
        world, me = self.world, self.me
        to_goal, stack = self.walks.to_nearest(zone, self.goals), world.stacks.get(zone, ())
        building, distances = world.board.building_of.get(zone), self.walks.distances[zone]
        to_allies, allies, burdens = FAR, 0, 0
        for ally in world.wielders:
            if ally.team == me.team and ally is not me and ally.zone != OFF_THE_BOARD:
                to_allies = distances[ally.zone] if distances[ally.zone] < to_allies else to_allies
                if ally.zone == zone:
                    allies, burdens = allies + 1, burdens + ally.burdens
        return (
            to_goal < self.to_goal,
            to_goal > self.to_goal,
            not to_goal,
            zone == me.zone,
            to_goal,
            to_allies,
            len(stack),
            world.rulebook.darkness[stack[-1]].sp if stack else 0,
            len(stack) >= world.sheet.horde,
            world.has_monarch(zone),
            world.breach_in(zone) is not None,
            building is not None,
            building is not None and building.colour not in world.cleansed,
            allies,
            burdens,
        )

    def monarch(self, monarch: Monarch) -> Row:
        """Whether a hit on it would tell, its chance, and that of harm after a miss."""
        world, me = self.world, self.me
        if not self.reach or Model(monarch.row) not in self.reach.targets:
            return ()
        target = self.reach.targets[Model(monarch.row)][0]
        telling = world.mission.weapons_that_tell(world, me, monarch)
        boosts = [boost for kind, boost in target.weapons.items() if kind in telling]
        chance = odds.hit_chance(world, target.zone, max(boosts or target.weapons.values()))
        harm = odds.strike_back_chance(self.world, self.me, target)
        return bool(boosts), twentieths(chance), twentieths(harm)

    def option(self, name: str) -> Row:
        world, me = self.world, self.me
        if name == choices.END_TURN:
            return 0, 0, False, False, me.actions + me.prayers + me.moves
        if name in choices.PRAYERS:
            return self.prayer(name)
        if name in choices.ATTACKS and self.reach:
            return self.attack(self.reach.targets[name])
        if name in choices.TASKS:
            return CERTAIN, 0, True, True
        if "target" in self.about:
            return self.weapon(name, self.about["target"])
        if item := world.cards.items.get(self.about.get("item", name)):
            return self.item(item)
        return 0, 0, False, False, self.need_for(name)

    def prayer(self, prayer: str) -> Row:
        chance = twentieths(odds.prayer_chance(self.world, self.me, prayer))
        need = self.burdens_here() if prayer in REMEDIES else 0
        return chance, 0, prayer == choices.REVEAL, True, need

    def burdens_here(self) -> int:
        return sum([each.burdens for each in self.world.wielders if each.zone == self.me.zone])

    def attack(self, targets: list[Target]) -> Row:
        """On the nearest, unless another is in a goal."""
        world, me = self.world, self.me
        for target in targets:
            if target.zone in self.goals:
                break
        else:
            target = targets[0]
        chance = odds.hit_chance(world, target.zone, max(target.weapons.values()))
        stack, is_here = world.stack(target.zone), target.zone == me.zone
        advances = bool(target.stronghold) or target.zone in self.goals
        harm = odds.strike_back_chance(self.world, self.me, target)
        return twentieths(chance), twentieths(harm), advances, is_here, len(stack)

    def weapon(self, kind: str, target: Target) -> Row:
        world, monarch = self.world, target.monarch
        tells = not monarch or kind in world.mission.weapons_that_tell(world, self.me, monarch)
        return twentieths(odds.hit_chance(world, target.zone, target.weapons[kind])), 0, tells

    def item(self, item: Item) -> Row:
        """Of an item to take up, or else of the item that a slot would get."""
        me, is_weapon, is_lantern = self.me, bool(item.type), not item.slots
        is_new = item.name not in (me.main_hand, me.alternate_hand, me.armor)
        return 0, 0, is_new, False, 0, is_weapon, is_lantern, item.light, item.faith, item.strike

    def need_for(self, name: str) -> int:
        """How much there is for it to mend."""
        world, me = self.world, self.me
        if name == GUARDIAN:
            return self.burdens_here()
        if name == choices.CURE:
            return sum([len(each.afflictions) for each in world.wielders_in(me.zone)])
        return len(world.stack(me.zone)) if name in (WARRIOR, choices.LANTERN) else 0


def twentieths(chance: float) -> int:
    return round(CERTAIN * chance)
