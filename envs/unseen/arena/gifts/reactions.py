"""Gifts that answer what an opponent does."""

from coven_rl.envs.unseen.arena.attacks import Attack, Guard
from coven_rl.envs.unseen.arena.combat import fight, guard_against, overcome
from coven_rl.envs.unseen.arena.dispersal import disperse
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.targeting import Aim, may_attack
from coven_rl.envs.unseen.referee import Ask

COVER = Ask("cover", "{who}: guard for {ally}?", "Guard for {ally}", "Stand aside")
RESCUE = Ask(
    "rescue", "{who}: save your ally with {gift}?", "{who} attacks {choice}", "Stand aside"
)


class AwakeFromTheDarkness(Gift):
    """May at once attack an opponent who chooses to enter its zone."""

    title = "Awake from the Darkness"

    def opponent_enters(self, arena: Arena, wielder: Wielder, opponent: Wielder) -> None:
        if not arena.may_react(wielder, self):
            return
        if attack := may_attack(arena, wielder, self.title, Aim(among=[opponent])):
            arena.react(wielder, self)
            fight(arena, attack)


class Burst(Gift):
    """A guard that holds disperses an attacker in its zone, if its Strike die is no lower."""

    title = "Burst"

    def guarded(self, arena: Arena, attack: Attack, guard: Guard) -> None:
        theirs, ours = attack.strikes
        is_close = attack.attacker.zone == guard.wielder.zone
        if is_close and ours >= theirs and arena.may_react(guard.wielder, self):
            arena.react(guard.wielder, self)
            disperse(arena, attack.attacker, guard.wielder)


class TimedPrecision(Gift):
    """May save an ally whose guard fails, by attacking in turn. A strike back may take both."""

    title = "Timed Precision"

    def steps_in(self, arena: Arena, wielder: Wielder, attack: Attack) -> bool:
        if not arena.may_react(wielder, self):
            return False
        rescue = may_attack(arena, wielder, self.title, Aim(among=[attack.attacker]), RESCUE)
        if rescue is None:
            return False
        arena.react(wielder, self)
        dispersed = wielder.dispersed
        fight(arena, rescue)
        return rescue.hitting_weapon is not None or wielder.dispersed == dispersed


class Unbreakable(Gift):
    """+1 Faith. May guard for an ally in its zone whose guard fails, and risk their fate."""

    title = "Unbreakable"

    def boost_attack(self, arena: Arena, attack: Attack) -> None:
        attack.faith_boost += 1

    def boost_guard(self, arena: Arena, attack: Attack, guard: Guard) -> None:
        guard.faith_boost += 1

    def steps_in(self, arena: Arena, wielder: Wielder, attack: Attack) -> bool:
        ally = attack.target
        is_beside = ally is not None and ally.zone == wielder.zone
        if not (is_beside and arena.may_react(wielder, self)):
            return False
        if not arena.agrees(wielder, COVER, ally=ally, attack=attack):
            return False
        arena.react(wielder, self)
        if not guard_against(arena, attack, wielder):
            overcome(arena, attack, wielder)
        return True
