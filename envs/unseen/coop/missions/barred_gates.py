"""The Barred Gates of Death: win the Armor that breaks the four strongholds round the Beast."""

from collections.abc import Iterable, Mapping, Sequence

from coven_rl.envs.unseen.coop import guarding, monarchs, strongholds
from coven_rl.envs.unseen.coop.board import Paths
from coven_rl.envs.unseen.coop.choices import STRONGHOLD
from coven_rl.envs.unseen.coop.darkness import expose
from coven_rl.envs.unseen.coop.mission import Mission
from coven_rl.envs.unseen.coop.pieces import (
    ARMOR,
    BEAST,
    MONARCH_CARD,
    CoopWielder,
    Monarch,
    Stronghold,
    Token,
)
from coven_rl.envs.unseen.coop.rewards import draw_event, refine_everyone
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.tokens import turn_up
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.referee import Model
from coven_rl.envs.unseen.sheet import WEAPON_TYPES
from coven_rl.envs.unseen.world import without

GATES = len(WEAPON_TYPES) + 1  # one for each hit on the Beast


def lesser_monarchs(world: CoopWorld) -> list[Monarch]:
    return [each for each in world.monarchs if each.colour != BEAST]


def way_out(world: CoopWorld, monarch: Monarch) -> int:
    """The next zone toward its building's exit, or through it."""
    home = world.board.buildings[str(monarch.home)]
    return (
        home.dark_zone if monarch.zone == home.exit else world.paths.step(monarch.zone, home.exit)
    )


def side_of(world: CoopWorld, wielder: CoopWielder) -> int:
    """The nearer of the zones beside the Pit."""
    return min(world.board.gates, key=world.paths.distances[wielder.zone].__getitem__)


def shots(world: CoopWorld) -> Sequence[int]:
    """The sides from which the Beast can be attacked. For the last hit, either will do."""
    beast = world.monarch(BEAST)
    is_last = beast and world.openings and not monarchs.unmarked(beast.marks)
    return world.board.gates if is_last else world.openings


class BarredGates(Mission):
    title = "The Barred Gates of Death"
    breach_side = 0
    is_challenged = Mission.has_beaten_enough

    def set_up(self, world: CoopWorld) -> None:
        board = world.board
        self.start_in(world, board.start)
        world.shut = board.doors_into([board.pit])
        for building in board.buildings.values():
            world.tokens += (
                Token(ARMOR, building.threshold),
                Token(MONARCH_CARD, building.threshold),
            )
        for side in board.gates * (GATES // len(board.gates)):
            colour = world.by_chance([each for each in COLOURS if not world.stronghold(each)])
            world.strongholds += (Stronghold(colour, (side,)),)
        monarchs.summon(world, BEAST, board.pit)

    def objective(self, world: CoopWorld) -> str:
        if missing := [each.colour for each in world.strongholds if each.colour not in world.found]:
            return f"Drive Monarchs out by the exits, to find this Armor: {', '.join(missing)}."
        return "Destroy the strongholds, and hit the Beast through each opening."

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        if all(each.colour in world.found for each in world.strongholds):
            return [*shots(world), *(each.zones[0] for each in world.strongholds)]
        return [each.zone for each in lesser_monarchs(world)] or world.zones_with(MONARCH_CARD)

    def progress(self, world: CoopWorld) -> float:
        broken = GATES - len(world.strongholds)
        unlocked = broken + sum(each.colour in world.found for each in world.strongholds)
        hits = broken - len(world.openings)
        steps = unlocked, unlocked, broken, hits  # Armor is most of the work
        return sum(steps) / len(steps) / GATES

    def on_enter(self, world: CoopWorld, wielder: CoopWielder) -> None:
        room = wielder.zone
        super().on_enter(world, wielder)
        if world.status == 2 and room in world.board.building_of:
            expose(world, room, world.sheet.missions.challenge_cards)

    def strike_at(self, world: CoopWorld, wielder: CoopWielder) -> None:
        guarding.auto_strike(world, wielder)
        if wielder.zone not in world.board.building_of:
            guarding.spawn_strike(world, wielder)

    def darkness_moves(self, world: CoopWorld) -> None:
        """Hordes stay still."""

    # The gates.

    def may_attack_stronghold(self, world: CoopWorld, stronghold: Stronghold) -> bool:
        """They are in the Pit, and so among the other targets."""
        return False

    def other_targets(
        self, world: CoopWorld, wielder: CoopWielder, weapons: Mapping[str, int]
    ) -> Iterable[Target]:
        """From beside the Pit, even melee weapons reach it."""
        side, light = side_of(world, wielder), world.rulebook.kit(wielder).light
        if side != wielder.zone:
            distance = world.paths.distances[wielder.zone][side] + 1
            if distance >= len(light):
                return
            weapons = light[distance]
        for each in world.strongholds:
            if side in each.zones and each.colour in world.found:
                yield Target(STRONGHOLD, world.board.pit, weapons, stronghold=each)
        if side in shots(world) and (beast := world.monarch(BEAST)):
            fresh = self.weapons_that_tell(world, wielder, beast)
            if weapons := {kind: boost for kind, boost in weapons.items() if kind in fresh}:
                yield Target(Model(beast.row), beast.zone, weapons, beast)

    def hit_stronghold(
        self, world: CoopWorld, wielder: CoopWielder, stronghold: Stronghold, weapon: str
    ) -> None:
        strongholds.remove(world, stronghold)
        world.openings += stronghold.zones

    def hit_beast(
        self, world: CoopWorld, wielder: CoopWielder, beast: Monarch, weapon: str
    ) -> None:
        if monarchs.is_final_blow(beast, weapon):
            world.openings = ()
            monarchs.defeat(world, beast)
            world.win("the Beast is defeated")
        else:
            world.openings = without(world.openings, side_of(world, wielder))

    # The other Monarchs.

    def has_place_for(self, world: CoopWorld, monarch: Monarch) -> bool:
        return monarch.zone == world.board.pit if monarch.colour == BEAST else bool(monarch.home)

    def monarch_paths(self, world: CoopWorld) -> Paths:
        return world.paths

    def hatreds_move(self, world: CoopWorld, monarch: Monarch) -> int:
        return world.paths.step(monarch.zone, world.board.buildings[str(monarch.home)].threshold)

    def weapons_that_tell(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch
    ) -> Sequence[str]:
        is_in_vain = monarch.colour == monarchs.DUKE and monarch.zone == wielder.zone
        return () if is_in_vain else super().weapons_that_tell(world, wielder, monarch)

    def hit_monarch(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch, weapon: str
    ) -> None:
        if monarch.colour == BEAST:
            self.hit_beast(world, wielder, monarch, weapon)
            return
        is_lured = monarch.colour == monarchs.DUKE
        self.drive(world, monarch, wielder.zone if is_lured else way_out(world, monarch))
        draw_event(world, wielder)

    def miss_monarch(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        if monarch.colour == BEAST:
            guarding.spawn_strike_everyone(world)
            return
        monarchs.monarch_strikes(world, monarch, wielder)
        if monarch.colour == monarchs.DUKE:
            self.drive(world, monarch, wielder.zone)

    def drive(self, world: CoopWorld, monarch: Monarch, goal: int) -> None:
        """One that goes out by its building's exit is defeated, and gives up its Armor."""
        home, origin = world.board.buildings[str(monarch.home)], monarch.zone
        monarchs.step_toward(world, monarch, goal)
        if (origin, monarch.zone) == (home.exit, home.dark_zone):
            monarchs.defeat(world, monarch)
            refine_everyone(world, [str(turn_up(world, home.threshold, ARMOR).colour)])
