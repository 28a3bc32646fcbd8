"""Guidance prayers. Each is declared before its die is rolled."""

from abc import abstractmethod

from coven_rl.envs.unseen.arena.angels import ANGEL, call_angel, gain_angel
from coven_rl.envs.unseen.arena.dispersal import thaw
from coven_rl.envs.unseen.arena.hooks import Deed
from coven_rl.envs.unseen.arena.movement import jump
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.refinement import draw_discernment
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.dice import GUIDANCE


def guidance_boost(arena: Arena, wielder: Wielder) -> int:
    return sum(gift.guidance for gift in arena.gifts(wielder))


def has_trust(arena: Arena, wielder: Wielder, needed: int, purpose: str) -> bool:
    (trust,) = arena.roll(f"{wielder}'s {purpose}, needing {needed}", GUIDANCE)
    return trust + guidance_boost(arena, wielder) >= needed


class Prayer(Deed):
    is_prayer = off_turn = True
    trust: str  # its key in the sheet

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return True

    def needs(self, arena: Arena) -> int:
        needed: int = getattr(arena.rules.sheet.trust, self.trust)
        return needed

    def do(self, arena: Arena, wielder: Wielder) -> None:
        def is_answered() -> bool:
            return has_trust(arena, wielder, self.needs(arena), f"prayer for {self.trust.title()}")

        gifts = arena.gifts(wielder)
        if is_answered() or (any(g.prays_again(arena, wielder) for g in gifts) and is_answered()):
            self.answer(arena, wielder)

    @abstractmethod
    def answer(self, arena: Arena, wielder: Wielder) -> None: ...


class Discernment(Prayer):
    name, trust = "Pray for Discernment", "discernment"

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return not wielder.frozen and bool(arena.discernment)

    def answer(self, arena: Arena, wielder: Wielder) -> None:
        draw_discernment(arena, wielder)


class Deliverance(Prayer):
    name, trust = "Pray for Deliverance, to jump", "deliverance"

    def answer(self, arena: Arena, wielder: Wielder) -> None:
        jump(arena, wielder, "Deliverance")


class Release(Prayer):
    name, trust = "Pray for Deliverance, to thaw", "deliverance"

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return wielder.frozen > 0

    def answer(self, arena: Arena, wielder: Wielder) -> None:
        thaw(arena, wielder)


class Reinforcement(Prayer):
    name, trust = "Pray for Reinforcement", "reinforcement"

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return bool(arena.heavens_armies)

    def answer(self, arena: Arena, wielder: Wielder) -> None:
        gain_angel(arena, wielder)


class Miracle(Prayer):
    name, trust = "Pray for a Miracle", "miracle"

    def answer(self, arena: Arena, wielder: Wielder) -> None:
        call_angel(arena, wielder, arena.choose(wielder, ANGEL, ANGELS), is_card=False)


PRAYERS = (Discernment(), Deliverance(), Release(), Reinforcement(), Miracle())
