"""What wielders gain: refinement levels, and Discernment cards."""

from coven_rl.envs.unseen import armory
from coven_rl.envs.unseen.arena.hooks import Deed
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.dice import COLOURS, LEVELS
from coven_rl.envs.unseen.referee import Ask

LEVEL = Ask("level", "{who}: choose your team's new level.", "Reveal the {choice} level")


def refine(arena: Arena, wielder: Wielder, level: str) -> bool:
    """Says whether the level is new to it."""
    if level in wielder.levels:
        return False
    gift = arena.rules.gift_at(wielder.display, level)
    if (wielder.waiting or arena.active == wielder.seat) and gift not in arena.gifts(wielder):
        wielder.actions += gift.extra_actions  # this turn's tokens have been dealt already
    wielder.levels = tuple(each for each in LEVELS if each == level or each in wielder.levels)
    arena.tell("level", f"{wielder} reveals {level}: {gift.name}.", wielder.seat)
    return True


def refine_team_by_choice(arena: Arena, chooser: Wielder) -> None:
    members = arena.members(chooser.team)
    if lacking := [c for c in COLOURS if any(c not in member.levels for member in members)]:
        level = arena.choose(chooser, LEVEL, lacking)
        for member in members:
            refine(arena, member, level)


def draw_discernment(arena: Arena, wielder: Wielder) -> None:
    """Drawing opens the armory for nothing."""
    if wielder.frozen or not arena.discernment:
        return
    for _ in range(1 + sum(gift.extra_cards for gift in arena.gifts(wielder))):
        armory.draw_item(arena, wielder)
    armory.access_armory(arena, wielder, traders(arena, wielder))


def traders(arena: Arena, wielder: Wielder) -> list[Wielder]:
    return [ally for ally in arena.allies(wielder) if ally.zone == wielder.zone and not ally.frozen]


class AccessArmory(Deed):
    name = "Equip or trade"
    actions = 1

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        if wielder.frozen or not wielder.armory:
            return False
        return armory.can_access(arena, wielder, traders(arena, wielder))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        armory.access_armory(arena, wielder, traders(arena, wielder))
