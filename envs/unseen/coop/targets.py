"""What a wielder can attack, and with which weapons."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from coven_rl.envs.unseen.coop.board import Paths
from coven_rl.envs.unseen.coop.choices import BREACH, DARKNESS, STRONGHOLD
from coven_rl.envs.unseen.coop.pieces import SHACKLED, CoopWielder, Monarch, Stronghold
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.memo import once
from coven_rl.envs.unseen.referee import Model


class Target(NamedTuple):
    choice: str | Model  # that attacks it, in a turn
    zone: int
    weapons: Mapping[str, int]  # the Light boost of each type that may be used
    monarch: Monarch | None = None
    stronghold: Stronghold | None = None


class Reach:
    """Worked out once for a decision, and only if someone asks."""

    def __init__(self, world: CoopWorld, wielder: CoopWielder) -> None:
        self.world, self.wielder = world, wielder

    @once
    def walks(self) -> Paths:
        return self.world.mission.walks(self.world, self.wielder)

    @once
    def is_bound(self) -> bool:
        return self.world.mission.binds(self.world, self.wielder)

    @once
    def targets(self) -> dict[str | Model, list[Target]]:
        """By the choice that attacks them, nearest first."""
        found: dict[str | Model, list[Target]] = {}
        if self.wielder.actions and SHACKLED not in self.wielder.afflictions:
            for target in targets_of(self.world, self.wielder, self.is_bound):
                found.setdefault(target.choice, []).append(target)
        return found


def targets_of(world: CoopWorld, wielder: CoopWielder, is_bound: bool) -> Iterator[Target]:
    """In each zone, Darkness shields a breach, and both shield a Monarch."""
    mission, light = world.mission, world.rulebook.kit(wielder).light
    dark_zones = world.board.colour_of
    for zone, distance in mission.in_range(world, wielder, 0 if is_bound else len(light) - 1):
        if zone in world.stacks:
            yield Target(DARKNESS, zone, light[distance])
            continue
        if zone in dark_zones and (breach := world.breach_in(zone)):
            if mission.may_attack_breach(world, breach):
                yield Target(BREACH, zone, light[distance])
            if mission.breaches_shield_monarchs:
                continue
        for monarch in world.monarchs:
            if monarch.zone == zone:
                yield Target(Model(monarch.row), zone, light[distance], monarch)
    if not is_bound:
        yield from strongholds_beside(world, wielder, light[0])
        yield from mission.other_targets(world, wielder, light[0])


def strongholds_beside(
    world: CoopWorld, wielder: CoopWielder, weapons: Mapping[str, int]
) -> Iterator[Target]:
    for each in world.strongholds:
        if wielder.zone in each.zones and world.mission.may_attack_stronghold(world, each):
            fresh = {kind: boost for kind, boost in weapons.items() if kind not in each.marks}
            yield Target(STRONGHOLD, each.zones[0], fresh, stronghold=each)
