"""Battling the Beast, which ends the campaign and is the whole of Arrogance of the Beast."""

import functools
from collections.abc import Sequence
from typing import ClassVar

from coven_rl.envs.unseen.coop import guarding, monarchs
from coven_rl.envs.unseen.coop.board import Board, Doors, Paths, paths
from coven_rl.envs.unseen.coop.choices import GIVE_PAGE, PAGE_COLOUR, RECEIVER, TAKE_PAGE
from coven_rl.envs.unseen.coop.darkness import activate_breach
from coven_rl.envs.unseen.coop.mission import Mission, Task
from coven_rl.envs.unseen.coop.movement import enter
from coven_rl.envs.unseen.coop.pieces import (
    BEAST,
    DOUBT,
    OFF_THE_BOARD,
    PAGE,
    PLUS_ONE,
    CoopWielder,
    Monarch,
    Token,
)
from coven_rl.envs.unseen.coop.rewards import draw_event, refine_everyone
from coven_rl.envs.unseen.coop.tokens import pick_up
from coven_rl.envs.unseen.coop.turns import forfeit_turns
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.world import without


def has_page(wielder: CoopWielder, colour: str | None) -> bool:
    return any(page.colour == colour for page in wielder.carried)


def can_take_page(world: CoopWorld, wielder: CoopWielder) -> bool:
    """Nobody holds two of a colour, or all of them could be lost in the fog with one wielder."""
    page = world.token_in(wielder.zone, PAGE)
    return bool(page and not has_page(wielder, page.colour))


def take_page(world: CoopWorld, wielder: CoopWielder) -> None:
    pick_up(world, wielder, PAGE)


def spare_pages(world: CoopWorld, wielder: CoopWielder) -> dict[str, Token]:
    """By colour. Nobody parts with the one that lets them stand in the fog."""
    needed = world.breach_in(wielder.zone)
    pages = {str(page.colour): page for page in wielder.carried if page.colour != needed}
    return {colour: page for colour, page in pages.items() if receivers(world, wielder, colour)}


def receivers(world: CoopWorld, wielder: CoopWielder, colour: str) -> list[CoopWielder]:
    return [each for each in world.allies_beside(wielder) if not has_page(each, colour)]


def can_give_page(world: CoopWorld, wielder: CoopWielder) -> bool:
    return bool(wielder.carried and spare_pages(world, wielder))


def give_page(world: CoopWorld, wielder: CoopWielder) -> None:
    pages = spare_pages(world, wielder)
    colour = world.choose(wielder, PAGE_COLOUR, pages)
    ally = world.pick(wielder, RECEIVER, receivers(world, wielder, colour), colour=colour)
    wielder.carried = without(wielder.carried, pages[colour])
    ally.carried += (pages[colour],)
    world.tell("trade", f"{wielder} gives {ally} the {colour} page.", wielder.seat)


def flight(board: Board) -> list[int]:
    """The zones in which the Beast must be hit, in order."""
    return [*board.colour_of, board.pit]


@functools.lru_cache(maxsize=256)
def paths_round_fog(board: Board, shut: Doors, colours: frozenset[str]) -> Paths:
    fog = [board.buildings[colour].dark_zone for colour in colours]
    return paths(board, shut | board.doors_into(fog))


class BeastBattle(Mission):
    discernment_cards = 7
    gives_a_guard = gives_an_angel = True
    breach_side = PLUS_ONE
    tasks: ClassVar = {
        TAKE_PAGE: Task(can_take_page, take_page),
        GIVE_PAGE: Task(can_give_page, give_page),
    }

    def open(self, world: CoopWorld) -> None:
        buildings = world.board.buildings
        world.status = 2
        refine_everyone(world, LEVELS)
        for colour, building in buildings.items():
            world.tokens += tuple(Token(PAGE, room, colour) for room in building.rooms)
        monarchs.summon(world, BEAST, buildings[DOUBT].dark_zone)
        world.breaches = {}  # so that the fog rolls out of those that were active, too
        self.activate_breaches(world)

    def objective(self, world: CoopWorld) -> str:
        if world.monarchs and (colour := world.breach_in(world.monarchs[0].zone)):
            return f"Take a {colour} page, close the {colour} breach, and hit the Beast."
        return "Hit the Beast."

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        zones = [beast.zone for beast in world.monarchs]
        colour = zones and world.breach_in(zones[0])
        if not colour or has_page(wielder, colour):
            return zones
        return [page.zone for page in world.tokens if page.colour == colour]

    def progress(self, world: CoopWorld) -> float:
        zones = flight(world.board)
        return zones.index(world.monarchs[0].zone) / len(zones) if world.monarchs else 1

    # The fog, which fills each dark zone whose breach is active.

    def fog(self, world: CoopWorld) -> Sequence[int]:
        return [world.board.buildings[colour].dark_zone for colour in world.breaches]

    def walks(self, world: CoopWorld, wielder: CoopWielder | None = None) -> Paths:
        pages = [page.colour for page in wielder.carried] if wielder else []
        return paths_round_fog(world.board, world.shut, frozenset(world.breaches).difference(pages))

    def on_breach_activated(self, world: CoopWorld, colour: str) -> None:
        building = world.board.buildings[colour]
        world.angels = tuple(each for each in world.angels if each.zone != building.dark_zone)
        world.blind = tuple(zone for zone in world.blind if zone != building.dark_zone)
        for wielder in world.wielders_in(building.dark_zone):
            if not has_page(wielder, colour):
                guarding.burden(world, wielder)
                if wielder.zone != OFF_THE_BOARD:
                    enter(world, wielder, building.exit, "is pushed")

    def refuge(self, world: CoopWorld, wielder: CoopWielder) -> int:
        return world.board.pit

    # The Beast.

    def has_place_for(self, world: CoopWorld, monarch: Monarch) -> bool:
        return monarch.colour == BEAST and monarch.zone in flight(world.board)

    def hit_monarch(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch, weapon: str
    ) -> None:
        if monarch.zone == world.board.pit:
            monarchs.defeat(world, monarch)
            world.win("the Beast is defeated")
            return
        zones = flight(world.board)
        monarchs.put(world, monarch, zones[zones.index(monarch.zone) + 1], "flees")
        self.reactivate_breach(world, monarch)
        draw_event(world, wielder)

    def miss_monarch(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        if guarding.is_hit(world, wielder, str(monarch), self.monarch_sp(world, wielder)):
            guarding.burden(world, wielder)
            self.reactivate_breach(world, monarch)
            world.deep_darkness = True
            world.tell("darkness", "Deep Darkness falls, and the Chosen Phase ends.")
            forfeit_turns(world, world.wielders)

    def reactivate_breach(self, world: CoopWorld, beast: Monarch) -> None:
        if colour := world.board.colour_of.get(beast.zone):
            activate_breach(world, colour, PLUS_ONE)

    def darkness_strikes(self, world: CoopWorld) -> None:
        if world.deep_darkness:
            guarding.spawn_strike_everyone(world)
        else:
            super().darkness_strikes(world)


class ArroganceOfTheBeast(BeastBattle):
    title = "Arrogance of the Beast"

    def set_up(self, world: CoopWorld) -> None:
        self.start_in(world, world.board.start)
        self.open(world)

    def begin(self, world: CoopWorld) -> None:
        self.darkness_phase(world)
