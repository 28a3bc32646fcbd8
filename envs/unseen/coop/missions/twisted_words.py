"""Twisted Words: win back a page from behind each stronghold, and seal every breach with it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from coven_rl.envs.unseen.coop import monarchs, strongholds
from coven_rl.envs.unseen.coop.angels import call_any_angel
from coven_rl.envs.unseen.coop.board import Paths, both_ways, paths
from coven_rl.envs.unseen.coop.choices import BREACH, DRAW_ANGEL, DRAW_ITEM, TAKE_PAGE
from coven_rl.envs.unseen.coop.darkness import mist_building
from coven_rl.envs.unseen.coop.mission import Mission, Task
from coven_rl.envs.unseen.coop.movement import place
from coven_rl.envs.unseen.coop.pieces import PAGE, CoopWielder, Monarch, Stronghold, Token
from coven_rl.envs.unseen.coop.rewards import choose_reward, draw_event
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.tokens import turn_up
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS, LEVELS


def can_take_page(world: CoopWorld, wielder: CoopWielder) -> bool:
    return bool(world.token_in(wielder.zone, PAGE)) and world.is_clear(wielder.zone)


def take_page(world: CoopWorld, wielder: CoopWielder) -> None:
    turn_up(world, wielder.zone, PAGE)


class TwistedWords(Mission):
    title = "Twisted Words"
    gives_a_guard = True
    breaches_shield_monarchs = False
    tasks: ClassVar = {TAKE_PAGE: Task(can_take_page, take_page)}
    is_challenged = Mission.has_beaten_enough

    def set_up(self, world: CoopWorld) -> None:
        self.start_in(world, world.board.pit)
        self.activate_breaches(world)
        for colour, building in world.board.buildings.items():
            strongholds.bar_threshold(world, colour)
            world.tokens += (Token(PAGE, building.threshold, colour),)
            monarchs.summon(world, colour, building.street, home=colour)

    def objective(self, world: CoopWorld) -> str:
        return f"Take the pages, and seal the breaches: {len(world.breaches)} to go."

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        return [self.goal_for(world, colour) for colour in world.breaches]

    def goal_for(self, world: CoopWorld, colour: str) -> int:
        building = world.board.buildings[colour]
        if colour in world.found:
            return building.dark_zone
        is_barred = (building.street, building.threshold) in world.shut
        return building.street if is_barred else building.threshold

    def progress(self, world: CoopWorld) -> float:
        broken = sum(strongholds.share_broken(world, colour) for colour in COLOURS)
        steps = broken, len(world.found), len(COLOURS) - len(world.breaches)
        return sum(steps) / len(steps) / len(COLOURS)

    def darkness_phase(self, world: CoopWorld) -> None:
        if world.breaches:
            super().darkness_phase(world)
        else:
            world.win("every breach is sealed")

    def walks(self, world: CoopWorld, wielder: CoopWielder | None = None) -> Paths:
        """A Soaring Angel neither enters nor leaves a room with a stronghold or an open breach."""
        if wielder:
            return world.paths
        buildings = world.board.buildings
        rooms = [buildings[each.colour].threshold for each in world.strongholds]
        rooms += [buildings[colour].exit for colour in world.breaches]
        return paths(world.board, world.shut | both_ways(world.board.doors_into(rooms)))

    # Breaches lie over the exits.

    def may_attack_breach(self, world: CoopWorld, colour: str) -> bool:
        return colour in world.found

    def other_targets(
        self, world: CoopWorld, wielder: CoopWielder, weapons: Mapping[str, int]
    ) -> Iterable[Target]:
        building = world.board.building_of.get(wielder.zone)
        if building and wielder.zone == building.exit and world.is_clear(wielder.zone):
            colour = world.breach_in(building.dark_zone)
            if colour and self.may_attack_breach(world, colour):
                yield Target(BREACH, building.dark_zone, weapons)

    def on_breach_activated(self, world: CoopWorld, colour: str) -> None:
        world.shut |= world.board.buildings[colour].back_door

    def on_breach_closed(self, world: CoopWorld, by: CoopWielder, colour: str) -> None:
        world.shut -= world.board.buildings[colour].back_door

    def hit_stronghold(
        self, world: CoopWorld, wielder: CoopWielder, stronghold: Stronghold, weapon: str
    ) -> None:
        if strongholds.falls_to(world, stronghold, weapon):
            call_any_angel(world, wielder)

    # Monarchs.

    def miss_monarch(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        if monarch.zone in world.board.building_of or not world.stronghold(monarch.colour):
            super().miss_monarch(world, wielder, monarch)
            return
        building = world.board.buildings[monarch.colour]
        monarchs.put(world, monarch, building.threshold)
        place(world, wielder, building.threshold, "is dragged")
        mist_building(world, building)

    def drive_back(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        monarchs.retreat(world, monarch, wielder)
        choose_reward(world, wielder, (*LEVELS, DRAW_ITEM))
        draw_event(world, wielder)

    def on_monarch_defeated(self, world: CoopWorld, by: CoopWielder, monarch: Monarch) -> None:
        choose_reward(world, by, (*LEVELS, DRAW_ANGEL))
