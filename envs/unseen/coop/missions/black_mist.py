"""Hordes of the Black Mist Strongholds: carry Armor through the mist, to seal the strongholds."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from coven_rl.envs.unseen.cards import SOARING
from coven_rl.envs.unseen.coop import choices, guarding, monarchs, pieces, strongholds
from coven_rl.envs.unseen.coop.darkness import BLACK_MIST, expose, roll_mist
from coven_rl.envs.unseen.coop.mission import Mission, Task
from coven_rl.envs.unseen.coop.pieces import ARMOR, CoopWielder, Monarch, Stronghold, Token
from coven_rl.envs.unseen.coop.rewards import choose_reward, discern, refine
from coven_rl.envs.unseen.coop.tokens import pick_up
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS, WHITE, Die
from coven_rl.envs.unseen.sheet import WEAPON_TYPES
from coven_rl.envs.unseen.world import without

WHITE_MIST = Die("white", 4)
AUTO_STRIKE, THICKER, HORDE, MONARCH = range(1, WHITE_MIST.sides + 1)
THICKER_BY = 2  # cards
WHEN_FULLY_REFINED = (choices.LOSE_BURDEN, choices.LOSE_AFFLICTION, choices.DRAW_ITEM)


def is_sealed(world: CoopWorld, zone: int) -> bool:
    return world.board.colour_of.get(zone) in world.sealed


def reveal_zone(world: CoopWorld, wielder: CoopWielder) -> None:
    """Roll both dice for the wielder's zone."""
    zone = wielder.zone
    if zone in world.blind or is_sealed(world, zone):
        return
    black, white = world.roll(f"the Black Mist in {world.zone_name(zone)}", BLACK_MIST, WHITE_MIST)
    expose(world, zone, black + THICKER_BY * (white == THICKER))
    if white == AUTO_STRIKE:
        guarding.auto_strike(world, wielder)
    elif white == HORDE:
        dark_zone = world.board.buildings[world.roll_colour("where a horde gathers")].dark_zone
        expose(world, dark_zone, 0 if is_sealed(world, dark_zone) else world.sheet.horde)
    elif white == MONARCH:
        colour = world.roll_colour("which Monarch comes")
        if monarch := world.monarch(colour):
            monarchs.put(world, monarch, zone)
        else:
            monarchs.summon(world, colour, zone)


def can_take_armor(world: CoopWorld, wielder: CoopWielder) -> Token | None:
    return world.token_in(wielder.zone, ARMOR)


def take_armor(world: CoopWorld, wielder: CoopWielder) -> None:
    pick_up(world, wielder, ARMOR)


def armor_to_seal_with(world: CoopWorld, wielder: CoopWielder) -> Token | None:
    colour = world.board.colour_of.get(wielder.zone)
    matching = (armor for armor in wielder.carried if armor.colour == colour)
    return next(matching, None) if wielder.carried and world.is_clear(wielder.zone) else None


def seal(world: CoopWorld, wielder: CoopWielder) -> None:
    colour = world.board.colour_of[wielder.zone]
    wielder.carried = tuple(armor for armor in wielder.carried if armor.colour != colour)
    world.sealed += (colour,)
    strongholds.remove(world, Stronghold(colour, (wielder.zone,)), "is sealed")
    if len(world.sealed) >= world.sheet.missions.seals_to_win:
        world.win("enough strongholds are sealed")
        return
    choose_reward(world, wielder, (*COLOURS, choices.DRAW_ANGEL))
    for other in world.wielders:
        discern(world, other, cards=int(other is not wielder))


class BlackMist(Mission):
    title = "Hordes of the Black Mist Strongholds"
    gives_a_guard = True
    tasks: ClassVar = {
        choices.TAKE_ARMOR: Task(can_take_armor, take_armor),
        choices.SEAL: Task(armor_to_seal_with, seal),
    }

    def set_up(self, world: CoopWorld) -> None:
        self.start_in(world, world.board.start)
        for colour, building in world.board.buildings.items():
            world.tokens += (Token(ARMOR, building.exit),)
            world.strongholds += (Stronghold(colour, (building.dark_zone,)),)
        for wielder in world.wielders:
            refine(world, wielder, world.roll_colour(f"{wielder}'s first level"))

    def objective(self, world: CoopWorld) -> str:
        missions = world.sheet.missions
        sealed = f"Sealed: {len(world.sealed)} of {missions.seals_to_win}."
        lost = f"Captured: {len(world.lost)} of {missions.armor_to_lose}."
        return f"Carry Armor to its stronghold. {sealed} {lost}"

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        """Without Armor of their own, or any left to find, wielders go with those who have it."""
        lying = [] if wielder.carried else world.zones_with(ARMOR)
        carried = wielder.carried or [armor for each in world.wielders for armor in each.carried]
        return lying or [world.board.buildings[str(armor.colour)].dark_zone for armor in carried]

    def progress(self, world: CoopWorld) -> float:
        carried = sum(len(each.carried) for each in world.wielders)
        return min((len(world.sealed) + carried / 2) / world.sheet.missions.seals_to_win, 1)

    def is_challenged(self, world: CoopWorld) -> bool:
        return any(len(each.levels) >= world.sheet.refined_at for each in world.wielders)

    # The mist.

    def on_enter(self, world: CoopWorld, wielder: CoopWielder) -> None:
        if wielder.was_sent and world.phase == pieces.DARKNESS_PHASE:
            if not is_sealed(world, wielder.zone):
                roll_mist(world, wielder.zone)
        elif not world.allies_beside(wielder):
            reveal_zone(world, wielder)

    def on_landing(self, world: CoopWorld, wielder: CoopWielder) -> None:
        """The mist waits until the angel leaves."""

    def in_range(
        self, world: CoopWorld, wielder: CoopWielder, most: int
    ) -> Iterator[tuple[int, int]]:
        """It is one further into or through a zone that has no wielder or angel."""
        lit = {each.zone for each in world.wielders} | {angel.zone for angel in world.angels}
        ways, seen_clearly = world.paths, {wielder.zone: 0}
        for zone, distance in ways.within(wielder.zone, most):
            nearer = [each for each, away in seen_clearly.items() if away < distance]
            if zone in lit and any(zone in ways.neighbours[each] for each in nearer):
                seen_clearly[zone] = distance
            needed = distance + (zone not in seen_clearly)
            if needed <= most:
                yield zone, needed

    def light_in(self, world: CoopWorld, zone: int) -> int:
        if zone not in world.board.colour_of:
            return super().light_in(world, zone)
        return world.sheet.light if is_sealed(world, zone) else world.sheet.missions.dark_zone_light

    def binds(self, world: CoopWorld, wielder: CoopWielder) -> bool:
        is_held = wielder.was_sent or super().binds(world, wielder)
        return is_held and not is_sealed(world, wielder.zone)

    def review(self, world: CoopWorld) -> None:
        """Clearing a dark zone frees whoever was sent there, whatever comes to it later."""
        for wielder in world.wielders:
            wielder.was_sent = wielder.was_sent and wielder.zone in world.stacks
        super().review(world)

    def may_attack_stronghold(self, world: CoopWorld, stronghold: Stronghold) -> bool:
        return False

    # The Black Mist Phase.

    def darkness_phase(self, world: CoopWorld) -> None:
        veiled = {*world.blind, *(each.zone for each in world.angels if each.name == SOARING)}
        world.angels = world.blind = ()
        for zone in sorted(veiled):
            for wielder in world.wielders_in(zone)[:1]:
                reveal_zone(world, wielder)
        super().darkness_phase(world)

    def strike_at(self, world: CoopWorld, wielder: CoopWielder) -> None:
        if world.has_monarch(wielder.zone):
            guarding.spawn_strike(world, wielder)
        else:
            guarding.auto_strike(world, wielder)

    def steer(self, world: CoopWorld, enemy: str, zones: Sequence[int]) -> int:
        return world.choose(world.wielders[world.leader], choices.ENEMY_ZONE, zones, enemy=enemy)

    # Monarchs.

    def weapons_that_tell(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch
    ) -> Sequence[str]:
        return WEAPON_TYPES

    def hit_monarch(
        self, world: CoopWorld, wielder: CoopWielder, monarch: Monarch, weapon: str
    ) -> None:
        world.monarchs.remove(monarch)
        world.tell("slain", f"{monarchs.titled(monarch)} is defeated.", monarch.row)
        for each in world.on_the_board:
            colours = [colour for colour in COLOURS if colour not in each.levels]
            levels = colours or ([] if WHITE in each.levels else [WHITE])
            choose_reward(world, each, levels or WHEN_FULLY_REFINED)

    def on_monarch_hits(self, world: CoopWorld, monarch: Monarch, wielder: CoopWielder) -> None:
        if wielder.carried:
            self.capture(world, monarch, wielder)
        super().on_monarch_hits(world, monarch, wielder)

    def capture(self, world: CoopWorld, monarch: Monarch, wielder: CoopWielder) -> None:
        """The Monarch waits off the board, as the captive's token shows, until it is exposed."""
        armor = wielder.carried[0]
        wielder.carried = without(wielder.carried, armor)
        world.lost += (str(armor.colour),)
        world.monarchs.remove(monarch)
        world.tell("objective", f"{monarchs.titled(monarch)} captures the {armor.colour} Armor.")
        if building := world.board.building_of.get(armor.zone):
            world.shut |= {(building.street, building.threshold)}
            world.tokens += (Token(pieces.CAPTIVE, building.threshold, monarch.colour),)
        if len(world.lost) >= world.sheet.missions.armor_to_lose:
            world.lose("too much Armor is captured")
