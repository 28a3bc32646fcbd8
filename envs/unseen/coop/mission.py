"""The base rules at each point where some mission departs from them.

A mission is a subclass that sets up the board, says how it is won, and overrides what its pages
change. It holds nothing itself: all that happens is in the world.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from coven_rl.envs.unseen.coop import darkness, guarding, monarchs, strongholds
from coven_rl.envs.unseen.coop.board import FAR, Paths, paths
from coven_rl.envs.unseen.coop.movement import place
from coven_rl.envs.unseen.coop.pieces import ACTIVE, BACKUP, BEAST, CoopWielder, Monarch, Stronghold
from coven_rl.envs.unseen.coop.rewards import draw_event
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.turns import forfeit_turns
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.sheet import WEAPON_TYPES


class Task(NamedTuple):
    """An action that only some mission has."""

    is_possible: Callable[[CoopWorld, CoopWielder], object]
    do: Callable[[CoopWorld, CoopWielder], None]


class Mission:
    title: str
    teams = 1
    discernment_cards = 3  # that each wielder starts with
    gives_a_guard = False
    gives_an_angel = False  # to the first leader
    breach_side = ACTIVE  # on which breaches activate; 0 if they never do
    breaches_shield_monarchs = True
    strongholds_strike_back = True
    allows_reinforcement = False
    holds_one_angel = False  # each wielder, who must play a second at once
    sells_angels = True
    passes_leadership = True
    tasks: ClassVar[Mapping[str, Task]] = {}

    @abstractmethod
    def set_up(self, world: CoopWorld) -> None:
        """Lay out the board, and put the wielders on it."""

    @abstractmethod
    def objective(self, world: CoopWorld) -> str:
        """What to do next, for people."""

    @abstractmethod
    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        """The zones in which that can be done. Observations point the way to the nearest."""

    @abstractmethod
    def progress(self, world: CoopWorld) -> float:
        """From 0 at the start to 1 at victory."""

    def titles(self) -> Sequence[str]:
        """Its own, and those of whatever is played after it."""
        return [self.title]

    def begin(self, world: CoopWorld) -> None:
        """Once the wielders have their cards."""

    def start_in(self, world: CoopWorld, zone: int) -> None:
        for wielder in world.wielders:
            place(world, wielder, zone)

    def activate_breaches(self, world: CoopWorld) -> None:
        for colour in COLOURS:
            darkness.activate_breach(world, colour, self.breach_side)

    # The order of play.

    def turn_order(self, world: CoopWorld) -> tuple[int, ...]:
        seats = len(world.wielders)
        return tuple((world.leader + each) % seats for each in range(seats))

    def next_to_go(self, world: CoopWorld) -> CoopWielder:
        return world.wielders[world.waiting[0]]

    def review(self, world: CoopWorld) -> None:
        """After every step."""
        if guarding.is_beaten(world, world.wielders, world.sheet.defeat_share):
            forfeit_turns(world, world.wielders)
            world.phase = BACKUP
            if world.backups_called == world.sheet.backups:
                world.lose("the team is overwhelmed")
        self.raise_the_stakes(world)

    def raise_the_stakes(self, world: CoopWorld) -> None:
        if world.sheet.optional_challenges and self.is_challenged(world):
            world.status = 2

    def is_challenged(self, world: CoopWorld) -> bool:
        """Whether the optional challenge has begun."""
        return False

    def has_beaten_enough(self, world: CoopWorld) -> bool:
        """What begins most missions' challenge."""
        return len(world.defeated) >= world.sheet.missions.challenge_after

    # The Darkness Phase.

    def darkness_phase(self, world: CoopWorld) -> None:
        steps = [self.darkness_strikes, self.darkness_moves, self.darkness_spawns]
        for step in steps[::-1] if world.difficulty.spawns_first else steps:
            step(world)

    def darkness_strikes(self, world: CoopWorld) -> None:
        for wielder in world.on_the_board:
            self.strike_at(world, wielder)

    def strike_at(self, world: CoopWorld, wielder: CoopWielder) -> None:
        if present := world.monarchs_in(wielder.zone):
            monarchs.monarch_strikes(world, present[0], wielder)
        elif wielder.zone in world.stacks:
            guarding.auto_strike(world, wielder)
        elif world.breach_in(wielder.zone):
            guarding.spawn_strike(world, wielder)

    def darkness_moves(self, world: CoopWorld) -> None:
        darkness.move_hordes(world)

    def darkness_spawns(self, world: CoopWorld) -> None:
        if world.breaches:
            darkness.spawn(world)

    def has_darkness(self, world: CoopWorld) -> bool:
        """Whether a card can be drawn. Spiritual Attacks alone would come round without end."""
        deck = world.darkness
        return len(deck.cards) + len(deck.discards) > world.sheet.darkness.spiritual_attacks

    def steer(self, world: CoopWorld, enemy: str, zones: Sequence[int]) -> int:
        """Where an enemy goes, of zones that suit it equally."""
        return zones[0]

    # Moving.

    def walks(self, world: CoopWorld, wielder: CoopWielder | None = None) -> Paths:
        """The ways that are open to a wielder, or else to a Soaring Angel."""
        return world.paths

    def fog(self, world: CoopWorld) -> Sequence[int]:
        """The zones in which angels and lanterns do nothing."""
        return ()

    def landings(self, world: CoopWorld) -> list[int]:
        """Where backup may arrive."""
        return [zone for zone, _ in self.walks(world).within(world.board.start, FAR - 1)]

    def binds(self, world: CoopWorld, wielder: CoopWielder) -> bool:
        return world.has_horde(wielder.zone) or world.has_monarch(wielder.zone)

    def refuge(self, world: CoopWorld, wielder: CoopWielder) -> int:
        """Where Fear sends a wielder."""
        return world.board.buildings[world.roll_colour(f"where {wielder} flees")].dark_zone

    def on_enter(self, world: CoopWorld, wielder: CoopWielder) -> None:
        building = world.board.building_of.get(wielder.zone)
        if building and building.colour not in world.cleansed:
            darkness.mist_building(world, building)

    def on_landing(self, world: CoopWorld, wielder: CoopWielder) -> None:
        """Of a Soaring Angel, with its first passenger."""
        self.on_enter(world, wielder)

    # Attacking.

    def in_range(
        self, world: CoopWorld, wielder: CoopWielder, most: int
    ) -> Iterable[tuple[int, int]]:
        """Each zone that weapons of that distance reach, and the distance that it needs."""
        return self.walks(world, wielder).within(wielder.zone, most)

    def other_targets(
        self, world: CoopWorld, wielder: CoopWielder, weapons: Mapping[str, int]
    ) -> Iterable[Target]:
        """Those that range does not give, for a wielder who is not bound."""
        return ()

    def light_in(self, world: CoopWorld, zone: int) -> int:
        return world.sheet.monarch_light if world.has_monarch(zone) else world.sheet.light

    def may_attack_breach(self, world: CoopWorld, colour: str) -> bool:
        return True

    def may_attack_stronghold(self, world: CoopWorld, stronghold: Stronghold) -> bool:
        return True

    def hit_stronghold(
        self, world: CoopWorld, wielder: CoopWielder, stronghold: Stronghold, weapon: str
    ) -> None:
        strongholds.falls_to(world, stronghold, weapon)

    def miss_stronghold(self, world: CoopWorld, wielder: CoopWielder) -> None:
        guarding.spawn_strike(world, wielder)

    # Monarchs.

    def has_place_for(self, world: CoopWorld, monarch: Monarch) -> bool:
        """Whether its rules could have left that Monarch as it is."""
        return monarch.colour != BEAST

    def may_reveal_monarch(self, world: CoopWorld) -> bool:
        return True

    def monarch_sp(self, world: CoopWorld, wielder: CoopWielder) -> int:
        return self.sp_against(world, max(len(each.levels) for each in world.wielders))

    def sp_against(self, world: CoopWorld, levels: int) -> int:
        sheet = world.sheet
        return sheet.refined_monarch_sp if levels >= sheet.refined_at else sheet.monarch_sp

    def monarch_paths(self, world: CoopWorld) -> Paths:
        """Strongholds do not stop them."""
        return paths(world.board, world.board.back_ways_in)

    def hatreds_move(self, world: CoopWorld, monarch: Monarch) -> int:
        return self.monarch_paths(world).step(monarch.zone, world.board.pit)

    def weapons_that_tell(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch
    ) -> Sequence[str]:
        """The types with which a hit by this wielder would bring its defeat nearer."""
        return monarchs.unmarked(monarch.marks) or WEAPON_TYPES

    def hit_monarch(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch, weapon: str
    ) -> None:
        if monarchs.is_final_blow(monarch, weapon):
            monarchs.defeat(world, monarch)
            self.on_monarch_defeated(world, wielder, monarch)
        else:
            self.drive_back(world, wielder, monarch)

    def drive_back(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        """After a hit that does not defeat it."""
        monarchs.retreat(world, monarch, wielder)
        draw_event(world, wielder)

    def miss_monarch(self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch) -> None:
        monarchs.monarch_strikes(world, monarch, wielder)
        if monarch.colour == monarchs.DUKE and monarch in world.monarchs:
            monarchs.step_toward(world, monarch, wielder.zone)

    def on_monarch_hits(self, world: CoopWorld, monarch: Monarch, wielder: CoopWielder) -> None:
        monarchs.harm(world, monarch, wielder)

    # The base rules do nothing more at these points.

    def on_monarch_moved(self, world: CoopWorld, monarch: Monarch) -> None: ...

    def on_monarch_defeated(self, world: CoopWorld, by: CoopWielder, monarch: Monarch) -> None: ...

    def on_breach_activated(self, world: CoopWorld, colour: str) -> None: ...

    def on_breach_closed(self, world: CoopWorld, by: CoopWielder, colour: str) -> None: ...

    def on_heal(self, world: CoopWorld, healer: CoopWielder, patient: CoopWielder) -> None: ...
