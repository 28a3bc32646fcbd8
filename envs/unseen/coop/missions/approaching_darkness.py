"""The Approaching Darkness: every wielder must hit each Monarch before it drags a captive off."""

from collections.abc import Sequence

from coven_rl.envs.unseen.coop import monarchs
from coven_rl.envs.unseen.coop.angels import draw_angel
from coven_rl.envs.unseen.coop.mission import Mission
from coven_rl.envs.unseen.coop.pieces import CAPTIVE, CoopWielder, Monarch, Token
from coven_rl.envs.unseen.coop.rewards import discern, draw_event, refine
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.sheet import MELEE, WEAPON_TYPES


def destination(world: CoopWorld, monarch: Monarch) -> int:
    board = world.board
    return board.pit if monarch.has_captive else board.buildings[monarch.colour].dark_zone


def advance(world: CoopWorld, monarch: Monarch) -> None:
    monarchs.step_toward(world, monarch, destination(world, monarch))


def summon_next(world: CoopWorld) -> None:
    if world.unmet:
        monarchs.summon(world, world.by_chance(world.unmet), world.board.pit)


def remove_captive(world: CoopWorld, colour: str) -> None:
    world.tokens = tuple(token for token in world.tokens if token.colour != colour)


def yet_to_mark(world: CoopWorld, monarch: Monarch) -> list[CoopWielder]:
    return [each for each in world.on_the_board if each.seat not in monarch.pages]


class ApproachingDarkness(Mission):
    title = "The Approaching Darkness"
    is_challenged = Mission.has_beaten_enough

    def set_up(self, world: CoopWorld) -> None:
        self.start_in(world, world.board.vigil)
        self.activate_breaches(world)
        world.tokens = tuple(Token(CAPTIVE, *each) for each in world.board.colour_of.items())
        summon_next(world)

    def objective(self, world: CoopWorld) -> str:
        lost = f"{len(world.lost)} of {world.sheet.missions.captives_to_lose}"
        return f"Everyone must hit each Monarch once. Captives lost: {lost}."

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        unmarked = [each for each in world.monarchs if wielder.seat not in each.pages]
        return [each.zone for each in unmarked or world.monarchs]

    def progress(self, world: CoopWorld) -> float:
        marks = sum(len(each.pages) for each in world.monarchs) / len(world.wielders)
        return (len(world.defeated) + marks) / len(COLOURS)

    def review(self, world: CoopWorld) -> None:
        if len(world.defeated) + len(world.lost) == len(COLOURS):
            world.win(f"{len(world.defeated)} captives are saved")
        else:
            super().review(world)

    def darkness_phase(self, world: CoopWorld) -> None:
        for monarch in list(world.monarchs):
            if monarch.has_captive and monarch.zone == world.board.pit:
                self.lose_captive(world, monarch)
            else:
                advance(world, monarch)
        if not world.done:
            super().darkness_phase(world)

    def lose_captive(self, world: CoopWorld, monarch: Monarch) -> None:
        world.monarchs.remove(monarch)
        world.lost += (monarch.colour,)
        world.tell("objective", f"{monarchs.titled(monarch)} takes a captive into the Pit.")
        if len(world.lost) >= world.sheet.missions.captives_to_lose:
            world.lose("too many captives are lost")

    def on_monarch_moved(self, world: CoopWorld, monarch: Monarch) -> None:
        if not monarch.has_captive and monarch.zone == destination(world, monarch):
            monarch.has_captive = True
            remove_captive(world, monarch.colour)
            world.tell("objective", f"{monarchs.titled(monarch)} seizes a captive.", monarch.row)
            summon_next(world)

    def weapons_that_tell(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch
    ) -> Sequence[str]:
        is_idle = wielder.seat in monarch.pages and yet_to_mark(world, monarch)
        return () if is_idle else WEAPON_TYPES

    def hit_monarch(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch, weapon: str
    ) -> None:
        monarch.pages = tuple(sorted({*monarch.pages, wielder.seat}))
        refine(world, wielder, monarch.colour)
        if not yet_to_mark(world, monarch):
            self.save_captive(world, wielder, monarch)
        elif monarch.colour == monarchs.DUKE and weapon == MELEE:
            advance(world, monarch)
        else:
            monarchs.retreat(world, monarch, wielder)
        draw_event(world, wielder)

    def save_captive(self, world: CoopWorld, finisher: CoopWielder, monarch: Monarch) -> None:
        monarchs.defeat(world, monarch)
        remove_captive(world, monarch.colour)
        for wielder in world.wielders:
            discern(world, wielder)
        draw_angel(world, finisher)
        if not monarch.has_captive:
            summon_next(world)

    def miss_monarch(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        monarchs.monarch_strikes(world, monarch, wielder)
        advance(world, monarch)
