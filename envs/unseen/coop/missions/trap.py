"""It's a Trap!: defeat a Monarch, destroy the stronghold under its card, and get everyone out."""

import functools
from collections.abc import Sequence

from coven_rl.envs.unseen.coop import monarchs, strongholds
from coven_rl.envs.unseen.coop.angels import draw_angel
from coven_rl.envs.unseen.coop.board import NO_DOORS, Board, Doors, Paths, paths
from coven_rl.envs.unseen.coop.choices import ENEMY_ZONE, START, STRIKER
from coven_rl.envs.unseen.coop.guarding import auto_strike, can_be_struck
from coven_rl.envs.unseen.coop.mission import Mission
from coven_rl.envs.unseen.coop.movement import place
from coven_rl.envs.unseen.coop.pieces import (
    MONARCH_CARD,
    PAGE,
    CoopWielder,
    Monarch,
    Stronghold,
    Token,
)
from coven_rl.envs.unseen.coop.rewards import choose_reward
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS, LEVELS
from coven_rl.envs.unseen.referee import Model


@functools.lru_cache(maxsize=16)
def walls(board: Board) -> Doors:
    buildings = board.buildings.values()
    return NO_DOORS.union(*(each.front_door | each.back_door for each in buildings))


def haunting(world: CoopWorld, colour: str) -> list[Monarch]:
    return [each for each in world.monarchs if each.zone in world.board.buildings[colour].rooms]


def trapped(world: CoopWorld) -> list[CoopWielder]:
    return [each for each in world.wielders if each.zone in world.board.building_of]


class Trap(Mission):
    title = "It's a Trap!"
    allows_reinforcement = holds_one_angel = True  # the arena's prayer, with its limit
    strongholds_strike_back = False

    def set_up(self, world: CoopWorld) -> None:
        board = world.board
        world.shut, world.cleansed = walls(board), COLOURS
        self.activate_breaches(world)
        for colour in COLOURS:
            strongholds.bar_threshold(world, colour, face_down=True)
            world.tokens += tuple(Token(PAGE, room, colour) for room in board.pages[colour])
        world.tokens += tuple(Token(MONARCH_CARD, room) for room in board.lairs)
        for wielder in world.wielders:
            taken = [board.building_of[each.zone] for each in trapped(world)]
            rooms = [room for room in self.landings(world) if board.building_of[room] not in taken]
            place(world, wielder, world.choose(wielder, START, rooms))

    def landings(self, world: CoopWorld) -> list[int]:
        return [room for room in world.board.building_of if not world.token_in(room, MONARCH_CARD)]

    def objective(self, world: CoopWorld) -> str:
        if len(world.strongholds) < len(COLOURS):
            return "Get everyone out."
        if world.defeated:
            return "Destroy a revealed stronghold, in a building that has no Monarch."
        return "Find a Monarch, and defeat it."

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        buildings = world.board.buildings.values()
        if len(world.strongholds) < len(COLOURS):
            return [each.street for each in buildings if each.front_door.isdisjoint(world.shut)]
        revealed = [each for each in world.strongholds if not each.face_down]
        return (
            [each.zones[0] for each in revealed if not haunting(world, each.colour)]
            or [monarch.zone for monarch in world.monarchs]
            or world.zones_with(MONARCH_CARD)
        )

    def progress(self, world: CoopWorld) -> float:
        beaten = 1 if world.defeated else max(map(monarchs.share_beaten, world.monarchs), default=0)
        broken = max(strongholds.share_broken(world, colour) for colour in COLOURS)
        steps = beaten, broken, (broken == 1) * (1 - len(trapped(world)) / len(world.wielders))
        return sum(steps) / len(steps)

    def review(self, world: CoopWorld) -> None:
        if len(world.on_the_board) < len(world.wielders):
            world.lose("one of them will never get out")
        elif not trapped(world):
            world.win("everyone is out")
        else:
            super().review(world)

    # The maze.

    def walks(self, world: CoopWorld, wielder: CoopWielder | None = None) -> Paths:
        return paths(world.board, world.shut, world.board.page_links)

    def in_range(self, world: CoopWorld, wielder: CoopWielder, most: int) -> list[tuple[int, int]]:
        return world.paths.within(wielder.zone, most)

    def on_enter(self, world: CoopWorld, wielder: CoopWielder) -> None:
        if card := world.token_in(wielder.zone, MONARCH_CARD):
            monarchs.reveal(world, card)

    def refuge(self, world: CoopWorld, wielder: CoopWielder) -> int:
        return self.rolled_room(world, str(wielder))

    def rolled_room(self, world: CoopWorld, who: str) -> int:
        """That of a rolled breach."""
        return world.board.buildings[world.roll_colour(f"where {who} flees")].exit

    def may_attack_breach(self, world: CoopWorld, colour: str) -> bool:
        return False

    def may_attack_stronghold(self, world: CoopWorld, stronghold: Stronghold) -> bool:
        return not stronghold.face_down and not haunting(world, stronghold.colour)

    def miss_stronghold(self, world: CoopWorld, wielder: CoopWielder) -> None:
        zones = [monarch.zone for monarch in world.monarchs]
        if nearest := paths(world.board, NO_DOORS).nearest(wielder.zone, zones):
            monarchs.put(world, world.monarchs_in(nearest[0])[0], wielder.zone, "is drawn")

    # Monarchs.

    def monarch_sp(self, world: CoopWorld, wielder: CoopWielder) -> int:
        return self.sp_against(world, len(wielder.levels))

    def monarch_paths(self, world: CoopWorld) -> Paths:
        return paths(world.board, walls(world.board))

    def steer(self, world: CoopWorld, enemy: str, zones: Sequence[int]) -> int:
        return world.choose(world.wielders[world.leader], ENEMY_ZONE, zones, enemy=enemy)

    def hatreds_move(self, world: CoopWorld, monarch: Monarch) -> int:
        return self.steer(world, str(monarch), self.monarch_paths(world).neighbours[monarch.zone])

    def drive_back(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        choose_reward(world, wielder, COLOURS)
        monarchs.put(world, monarch, self.rolled_room(world, str(monarch)), "flees")

    def on_monarch_defeated(self, world: CoopWorld, by: CoopWielder, monarch: Monarch) -> None:
        if stronghold := world.stronghold(str(monarch.home)):
            strongholds.replace(world, stronghold, stronghold._replace(face_down=False))
            world.tell("stronghold", f"The {stronghold.colour} stronghold is revealed.")
        choose_reward(world, by, LEVELS)
        draw_angel(world, by)

    # The Darkness Phase.

    def strike_at(self, world: CoopWorld, wielder: CoopWielder) -> None:
        present = {Model(each.row): each for each in world.monarchs_in(wielder.zone)}
        if present and can_be_struck(world, wielder):
            striker = present[world.choose(wielder, STRIKER, present)]
            monarchs.monarch_strikes(world, striker, wielder)
        else:
            auto_strike(world, wielder)

    def darkness_moves(self, world: CoopWorld) -> None:
        ways = self.monarch_paths(world)
        for monarch in world.monarchs:
            prey = [room for room in ways.neighbours[monarch.zone] if world.wielders_in(room)]
            if prey and not world.wielders_in(monarch.zone):
                monarchs.put(world, monarch, self.steer(world, str(monarch), prey))
        for monarch in world.monarchs:
            if len(world.monarchs_in(monarch.zone)) > 1 and not world.wielders_in(monarch.zone):
                self.spread_out(world, monarch)

    def spread_out(self, world: CoopWorld, monarch: Monarch) -> None:
        free = [room for room in world.board.building_of if not world.has_monarch(room)]
        if nearest := self.monarch_paths(world).nearest(monarch.zone, free):
            monarchs.put(world, monarch, self.steer(world, str(monarch), nearest))

    def darkness_spawns(self, world: CoopWorld) -> None:
        """It does not."""
