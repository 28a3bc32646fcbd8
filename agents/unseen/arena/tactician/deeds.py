"""What each deed is worth. Those that cost no action come first, if they are worth anything."""

from collections.abc import Callable

from coven_rl.agents.unseen.arena.tactician import cards
from coven_rl.agents.unseen.arena.tactician.outlook import BOUND, PRIZE, Outlook
from coven_rl.envs.unseen.arena import prayers
from coven_rl.envs.unseen.arena.angels import BurstLantern, PlayAngel
from coven_rl.envs.unseen.arena.gifts import assaults, manoeuvres, support
from coven_rl.envs.unseen.arena.gifts.manoeuvres import bound_allies, next_door
from coven_rl.envs.unseen.arena.hooks import Deed
from coven_rl.envs.unseen.arena.movement import Portal
from coven_rl.envs.unseen.arena.odds import trust_chance
from coven_rl.envs.unseen.arena.refinement import AccessArmory
from coven_rl.envs.unseen.arena.targeting import Aim, targets
from coven_rl.envs.unseen.arena.vocabulary import OBJECTIVES
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.sheet import MELEE, PRAYER, RANGED

OBJECTIVE, FIRST = 6.0, 2.0
FIRST_CARDS, LATER_CARD, CARDS_WANTED = 0.8, 0.3, 2
ANGEL, THAW, LITTLE = 1.6, 1.5, 0.02
FOR_TWO_ACTIONS = 0.7  # of a plain attack's worth, for each


def worth_of(outlook: Outlook, deed: Deed) -> float:
    if deed in OBJECTIVES:
        return OBJECTIVE
    worth = WORTHS[type(deed)](outlook, deed)
    if isinstance(deed, prayers.Prayer):
        boost = prayers.guidance_boost(outlook.arena, outlook.me)
        worth *= float(trust_chance(deed.needs(outlook.arena), boost))
    costs_an_action = deed.actions or (deed.is_prayer and not outlook.me.prayers)
    return worth + FIRST if worth > 0 and not costs_an_action else worth - LITTLE


def best_with(outlook: Outlook, weapon_type: str) -> float:
    aim = Aim(weapon_type)
    return outlook.best_of(targets(outlook.arena, outlook.me, aim), aim)


def a_card(outlook: Outlook, _: Deed) -> float:
    drawn = [name for name in outlook.me.equipped if outlook.arena.cards.items[name].copies]
    return FIRST_CARDS if len(drawn) < CARDS_WANTED else LATER_CARD


def free_access(outlook: Outlook, deed: Deed) -> float:
    assert isinstance(deed, support.FreeAccess)
    return cards.opening_armory(outlook.arena, outlook.me, bool(deed.variant), deed.variant or None)


def lantern(outlook: Outlook, deed: Deed) -> float:
    assert isinstance(deed, BurstLantern)
    return max(cards.freezing(outlook, zone) for zone in deed.zones(outlook.arena, outlook.me))


def battle_cry(outlook: Outlook, _: Deed) -> float:
    """It drags opponents off their objectives, and binds a carrier."""
    arena, worth = outlook.arena, 0.0
    for opponent in next_door(arena, outlook.me, outlook.opponents):
        is_quarry = arena.elimination or arena.prize.carrier == opponent.seat
        worth += BOUND if is_quarry else -Outlook(arena, opponent).gain(outlook.me.zone) / BOUND
    return worth - PRIZE * (arena.prize.carrier == outlook.me.seat)


def closing_in(outlook: Outlook, _: Deed) -> float:
    """A move that brings an attack with it, or clears the zone."""
    near = next_door(outlook.arena, outlook.me, outlook.opponents)
    return 2 * max((outlook.walking(each.zone) for each in near), default=0)


def leaping(outlook: Outlook, _: Deed) -> float:
    return max(map(outlook.gain, outlook.arena.board.neighbours[outlook.me.zone]))


def rescuing(outlook: Outlook, _: Deed) -> float:
    carrier = outlook.arena.prize.carrier
    return BOUND * any(ally.seat == carrier for ally in bound_allies(outlook.arena, outlook.me))


WORTHS: dict[type[Deed], Callable[[Outlook, Deed], float]] = {
    prayers.Discernment: a_card,
    prayers.Deliverance: lambda outlook, _: outlook.jumping(),
    prayers.Release: lambda outlook, _: THAW,
    prayers.Reinforcement: lambda outlook, _: ANGEL,
    prayers.Miracle: lambda outlook, _: (
        max(cards.best_call(outlook, kind) for kind in ANGELS)
        if outlook.arena.is_bound(outlook.me)
        else ANGEL
    ),
    Portal: lambda outlook, _: 2 * outlook.jumping(),
    AccessArmory: lambda outlook, _: cards.SPARE * cards.opening_armory(outlook.arena, outlook.me),
    PlayAngel: lambda outlook, _: cards.best_call(outlook, outlook.me.angels[0]),
    BurstLantern: lantern,
    support.AvailithMuch: free_access,
    support.HolyHands: free_access,
    support.DivineProtection: lambda outlook, _: 2 * LITTLE,
    support.SpiritGuideThem: lambda outlook, _: 1.0,
    assaults.BladedWings: lambda outlook, _: FOR_TWO_ACTIONS * best_with(outlook, RANGED),
    assaults.CombinedMight: lambda outlook, _: FOR_TWO_ACTIONS * outlook.best_attack,
    assaults.GuideMyHands: lambda outlook, _: 1.5 * outlook.best_attack,
    assaults.StrengthOfSampson: lambda outlook, _: best_with(outlook, MELEE),
    assaults.WordWielder: lambda outlook, _: best_with(outlook, PRAYER),
    manoeuvres.BattleCry: battle_cry,
    manoeuvres.Intervention: closing_in,
    manoeuvres.PushOn: closing_in,
    manoeuvres.LeapOfFaith: leaping,
    manoeuvres.DoNotForsake: rescuing,
    manoeuvres.Reprieve: rescuing,
}
