"""Every kind of decision, and every option. Their order is part of the observation."""

from coven_rl.envs.unseen import armory
from coven_rl.envs.unseen.arena import angels, combat, movement, refinement, targeting, turns
from coven_rl.envs.unseen.arena.deeds import EVERYONES
from coven_rl.envs.unseen.arena.gifts import (
    GIFTS,
    assaults,
    follow_ups,
    manoeuvres,
    reactions,
    rerolls,
    support,
)
from coven_rl.envs.unseen.arena.hooks import Deed
from coven_rl.envs.unseen.arena.modes import MODES, storm_of_pages
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.dice import COLOURS

ASKS = (
    *(turns.NEXT, turns.TURN, turns.OFF_TURN, movement.PLACE, movement.JUMP),
    *(armory.ITEM, armory.SLOT, refinement.LEVEL, storm_of_pages.STEAL),
    *(targeting.WEAPON, targeting.TARGET, combat.STRIKE_BACK),
    *(angels.ANGEL, angels.ANGEL_ZONE, angels.FLIGHT, angels.CARRY, angels.LANTERN_ZONE),
    *(rerolls.REROLL, rerolls.RECOLOUR, reactions.COVER, reactions.RESCUE),
    *(follow_ups.FREE_PRAYER, follow_ups.CLAIM, assaults.BOOST, assaults.PARTNER),
    *(manoeuvres.ALLY, manoeuvres.PUSH, manoeuvres.INTERVENE, support.LENT),
)
OBJECTIVES = tuple(deed for mode in MODES.values() for deed in mode.deeds)
DEEDS = (*EVERYONES, *OBJECTIVES, *(gift for gift in GIFTS.values() if isinstance(gift, Deed)))
OPTIONS = (
    *COLOURS,
    *(turns.END_TURN, targeting.STRUCTURE),
    *(deed.name for deed in DEEDS),
    *ANGELS,
    *assaults.WINGS,
)
