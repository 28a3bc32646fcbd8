"""What places and fights are worth to one wielder."""

import functools
from collections.abc import Iterable

from coven_rl.agents.unseen.arena.tactician.routes import costs, errands
from coven_rl.envs.unseen.arena import odds
from coven_rl.envs.unseen.arena.attacks import Weapon, attack_of
from coven_rl.envs.unseen.arena.board import SPOTS
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.targeting import (
    FREELY,
    Aim,
    reach,
    targets,
    weapons_against,
    weapons_of,
    wielder_at,
)
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.referee import Model

BOUND = 3.0  # being held up by an opponent
LIFE, PRIZE, PAGE, LEVEL = 20.0, 7.0, 4.0, 1.0
STRUCTURE_STRUCK = 12.0
RESTLESS = 0.3  # of a dispersal: two wielders who only watch each other win nothing
IN_SIGHT, HUNTING = 0.03, 0.6  # of a spot, for each line of fire
STAYING = 0.1  # against spending an action for nothing
RISK, STRIKE_BACK_SUCCEEDS = 0.5, 0.22  # its weight, and its usual chance


class Outlook:
    def __init__(self, arena: Arena, me: Wielder) -> None:
        self.arena, self.me = arena, me
        self.goals = errands(arena, me)
        self.costs = costs(arena.board, self.goals, arena.mode.has_portal)
        self.opponents = arena.opponents(me)
        self._walks: dict[int, float] = {}

    def cost(self, zone: int) -> float:
        """Of getting on with its errand from there."""
        holders = [each for each in self.opponents if each.zone == zone and not each.frozen]
        is_in_the_way = holders and zone not in self.goals and not self.slips_past
        return self.costs[zone] + (BOUND if is_in_the_way else 0)

    @functools.cached_property
    def slips_past(self) -> bool:
        return any(gift.never_bound for gift in self.arena.gifts(self.me))

    @functools.cached_property
    def here(self) -> float:
        return self.cost(self.me.zone) if self.me.in_play else 0.0

    def gain(self, zone: int) -> float:
        return self.here - self.cost(zone)

    def walking(self, zone: int) -> float:
        """An opponent who stands on the only way has to be met."""
        if zone not in self._walks:
            step = self.costs[self.me.zone] - self.costs[zone]
            self._walks[zone] = max(self.gain(zone), min(step, step / BOUND)) - STAYING
        return self._walks[zone]

    def moving(self, spot: int) -> float:
        """Where to stand matters only in a zone that is worth a look."""
        worth = self.walking(spot // SPOTS)
        return worth + self.footing(spot) if worth > -HUNTING else worth

    def jumping(self) -> float:
        """To a chamber by chance, which it may refuse."""
        return sum(max(self.gain(zone), 0) for zone in self.arena.board.colours) / len(COLOURS)

    def furthest(self, wielder: Wielder) -> int:
        weapons = weapons_of(self.arena, wielder)
        return max((reach(self.arena, wielder, each.item) for each in weapons), default=-1)

    @functools.cached_property
    def lines_of_fire(self) -> list[tuple[Wielder, int, int]]:
        """Each opponent, with our reach and theirs."""
        own = self.furthest(self.me)
        return [(each, own, self.furthest(each)) for each in self.opponents]

    def footing(self, spot: int) -> float:
        """Better to see than to be seen, and much better when there is nothing else to do."""
        board, worth = self.arena.board, 0.0
        for opponent, ours, theirs in self.lines_of_fire:
            distance = board.distance[opponent.zone][spot // SPOTS]
            if 0 < distance <= max(ours, theirs) and board.unwalled[spot, opponent.spot]:
                is_quarry = self.arena.elimination or self.arena.prize.carrier == opponent.seat
                hunts = is_quarry and self.best_attack <= 0
                worth += (distance <= ours) * (HUNTING if hunts else IN_SIGHT)
                worth -= (distance <= theirs) * 2 * IN_SIGHT
        return worth

    def loss(self, wielder: Wielder) -> float:
        """To its team, if it is dispersed."""
        arena = self.arena
        if arena.elimination:
            return LIFE
        theirs = self if wielder is self.me else Outlook(arena, wielder)
        landing = sum(theirs.costs[zone] for zone in arena.board.colours) / len(COLOURS)
        new_levels = 0 if wielder.frozen else 1 - len(wielder.levels) / len(COLOURS)
        carried = PRIZE * (arena.prize.carrier == wielder.seat)
        carried += PAGE * bool(arena.teams[wielder.team].pages)
        return landing - theirs.costs[wielder.zone] + carried - LEVEL * new_levels

    def attacking_with(
        self, target: Wielder | None, weapon: Weapon, provokes: bool = True
    ) -> float:
        arena, me = self.arena, self.me
        attack = attack_of(arena, me, target, weapon)
        chance = float(odds.success_chance(arena, attack))
        if target is None:
            return chance * STRUCTURE_STRUCK
        is_in_the_way = target.zone == me.zone and not target.frozen
        worth = chance * (self.loss(target) + RESTLESS + BOUND * is_in_the_way)
        if provokes and self.furthest(target) >= arena.distance(me, target):
            answered = (1 - float(odds.hit_chance(attack))) * STRIKE_BACK_SUCCEEDS
            worth -= RISK * answered * self.loss(me)
        return max(worth, RESTLESS * chance) if is_in_the_way else worth

    def attacking(self, choice: Model | str, aim: Aim = FREELY, provokes: bool = True) -> float:
        target = wielder_at(self.arena, choice)
        weapons = weapons_against(self.arena, self.me, target, aim) or weapons_of(
            self.arena, self.me
        )
        return max(self.attacking_with(target, weapon, provokes) for weapon in weapons)

    def best_of(self, choices: Iterable[Model | str], aim: Aim = FREELY) -> float:
        return max((self.attacking(choice, aim) for choice in choices), default=0.0)

    @functools.cached_property
    def best_attack(self) -> float:
        return self.best_of(targets(self.arena, self.me))
