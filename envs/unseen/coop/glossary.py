"""The co-operative rules in a sentence or two each, for people at a table."""

import math
from collections.abc import Iterator

from coven_rl.envs.unseen import armory
from coven_rl.envs.unseen.cards import GUARDIAN, SOARING, WARRIOR
from coven_rl.envs.unseen.coop import choices, pieces
from coven_rl.envs.unseen.coop.mission import Mission
from coven_rl.envs.unseen.coop.missions.approaching_darkness import ApproachingDarkness
from coven_rl.envs.unseen.coop.missions.barred_gates import BarredGates
from coven_rl.envs.unseen.coop.missions.beast import ArroganceOfTheBeast
from coven_rl.envs.unseen.coop.missions.black_mist import BlackMist
from coven_rl.envs.unseen.coop.missions.campaign import LastChapter
from coven_rl.envs.unseen.coop.missions.trap import Trap
from coven_rl.envs.unseen.coop.missions.twisted_words import TwistedWords
from coven_rl.envs.unseen.coop.missions.whos_counting import WhosCounting
from coven_rl.envs.unseen.coop.sheet import CoopSheet, Difficulty, Level
from coven_rl.envs.unseen.coop.world import CoopWorld

# These take their numbers from a `sheet`.
CHAPTER = (
    "The campaign, from here to the Beast. In each chapter, close its breach, destroy its "
    "stronghold, reveal and defeat its Monarch, and free its captive."
)
THE_BEAST = (
    "Hit the Beast in each dark zone in turn, and last in the Pit. Only a page of its colour lets "
    "you into a dark zone whose breach is active."
)
GOALS = {
    LastChapter.title: THE_BEAST,
    ArroganceOfTheBeast.title: THE_BEAST,
    TwistedWords.title: (
        "A page lies behind each stronghold, and lets the team attack the breach of its colour. "
        "Have all six closed when a Darkness Phase begins."
    ),
    Trap.title: (
        "You start apart, in buildings that only pairs of pages connect. Defeat a Monarch to "
        "reveal a stronghold, destroy that, and get everyone out."
    ),
    BarredGates.title: (
        "Drive Monarchs out by their buildings' exits to win Armor, which breaks the strongholds "
        "at the Pit. Hit the Beast with each type of weapon, and then with any."
    ),
    ApproachingDarkness.title: (
        "Each Monarch makes for a captive and drags it to the Pit, unless every wielder hits it "
        "first. You lose if {sheet.missions.captives_to_lose} captives are taken."
    ),
    BlackMist.title: (
        "Carry Armor from the exit rooms to seal {sheet.missions.seals_to_win} strongholds, each "
        "with its own colour. You lose if Monarchs capture {sheet.missions.armor_to_lose} pieces."
    ),
    WhosCounting.title: (
        "Two teams race for LP. Closing a breach brings out its Monarch, who is worth "
        "{sheet.missions.monarch_lp} LP. After the sixth Monarch, the most LP wins."
    ),
}
ANGELS = {
    SOARING: "Carries your wielders from one zone, up to {sheet.angels.soaring_zones} zones.",
    GUARDIAN: (
        "Everyone in one zone loses a burden and all afflictions, and guards at "
        "+{sheet.angels.guardian_faith} Faith this round."
    ),
    WARRIOR: "Slays {sheet.angels.warrior_slays} Darkness cards in one zone.",
}
OPTIONS = {
    choices.END_TURN: "Whatever is unspent is lost.",
    choices.DISCERNMENT: "Draw an item, and equip or trade for nothing.",
    choices.HEALING: "Somebody in your zone loses a burden.",
    choices.REJUVENATION: "Somebody in your zone who is overwhelmed loses a burden.",
    choices.REVEAL: "The Monarch comes out, here, and can then be attacked.",
    choices.REINFORCEMENT: "Draw an angel, to play when you like.",
    choices.MIRACLE: "Call any angel, at once.",
    choices.CURE: "1 action: somebody in your zone loses their worst affliction.",
    choices.ARMORY: "1 action: equip from your armory, or give to allies here.",
    choices.BUY_ANGEL: "Free: spend {sheet.angels.price} LP to draw an angel.",
    choices.LANTERN: "Free: nothing strikes or appears in one zone nearby, this round.",
    choices.DRAW_ITEM: "An item, which you may equip or trade at once.",
    choices.DRAW_ANGEL: "An angel, to play when you like.",
    **dict.fromkeys((*choices.TASKS, choices.GIVE_PAGE), "1 action."),
}
# By their emblems.
PIECES = {
    "page": "An action takes it. Its bearer may enter the dark zone of its colour.",
    "captive": "Once the Monarch of its colour is defeated, an action frees it.",
    "armor": "A piece of the Armor of Light.",
    "monarch card": "A Monarch hides here, until a prayer reveals it.",
    "lantern": "Nothing strikes or appears here, this round.",
    "mist": "The first to enter this building exposes Darkness in each of its rooms.",
    "darkness": "A hit slays the top card, which strikes whoever is here. A horde binds them too.",
    "breach": "It spawns Darkness, and strikes whoever is here. One hit closes it.",
    "stronghold": "It bars its door, until each type of weapon has hit it.",
    "monarch": (
        "It binds and strikes whoever is here, and Darkness shields it. Hit it with each type of "
        "weapon, and then with any."
    ),
    "beast": "It binds and strikes whoever is here. Darkness and an active breach shield it.",
}
PIECES_IN_MISSIONS = {
    TwistedWords.title: {
        "page": "In a clear room, an action takes it. Its breach can then be attacked.",
        "breach": "It spawns Darkness, and shuts an exit. With its page taken, a hit closes it.",
    },
    Trap.title: {
        "page": "One move takes you to the other page of its colour.",
        "monarch card": "A Monarch hides here, until somebody enters.",
        "breach": "It cannot be attacked. Whoever flees to its colour lands in the exit room.",
        "stronghold": (
            "Defeat this building's Monarch to turn it up. Then hit it with each type of weapon, "
            "while no Monarch is in the building."
        ),
    },
    BarredGates.title: {
        "armor": "Drive this building's Monarch out by the exit, to win it.",
        "stronghold": "With the Armor of its colour, one hit opens a way to hit the Beast once.",
        "monarch": "It binds whoever is here. Hits drive it toward the exit, but lure the Duke.",
        "beast": "Each fallen stronghold allows one hit: with each type of weapon, and then any.",
    },
    ApproachingDarkness.title: {
        "captive": "Defeat the Monarch of its colour before that drags it to the Pit.",
        "monarch": "It binds and strikes whoever is here. A hit from every wielder defeats it.",
    },
    BlackMist.title: {
        "armor": "An action takes it. Carry it to the stronghold of its colour.",
        "captive": "A Monarch has captured this building's Armor, and shut its door.",
        "stronghold": "Clear this zone, and seal it with the Armor of its colour, for an action.",
        "monarch": "It binds whoever is here, and Darkness shields it. One hit defeats it.",
    },
}
MISS = "After a miss, a card from the Darkness deck strikes you."
MISSES_IN_MISSIONS = {
    TwistedWords.title: {
        "monarch": "After a miss it strikes back or, outside its own stronghold, drags you in."
    },
    Trap.title: {"stronghold": "A miss draws the nearest Monarch to you."},
    BarredGates.title: {"beast": "After a miss, cards from the Darkness deck strike everyone."},
}
HARMS = {
    pieces.GUILT: "Its strike also webs.",
    pieces.FEAR: "Its strike also puts a wielder to flight.",
    pieces.SICKNESS: "Its strike also sickens.",
    pieces.SUFFERING: "Its strike also shackles.",
}
AFFLICTIONS = {
    pieces.WEBBED: "It cannot move.",
    pieces.SICK: "It attacks at -{sheet.sickness} Light.",
    pieces.SHACKLED: "It can take no action, but may pray.",
}
ADVICE = {
    choices.TURN: "Moving or attacking takes an action.",
    choices.WEAPON: "Strongholds and most Monarchs must be hit with each type of weapon.",
    choices.REWARD: "A level lasts for the rest of the game.",
    choices.GUARD: "A shield takes a hand, and armor does not.",
    choices.CALL_BACKUP: "Fresh wielders take over, without the team's LP or equipped items.",
    armory.ITEM: "Each slot may change once. What it held goes back to the armory.",
}
BOOSTS = {
    "moves": "{} free move in each turn",
    "actions": "{} more action in each turn",
    "light": "+{} Light",
    "faith": "+{} Faith",
    "strike": "-{} to the Strike die in a guard",
    "trust": "+{} Trust",
}


def goal_text(mission: Mission, sheet: CoopSheet) -> str:
    return GOALS.get(mission.title, CHAPTER).format(sheet=sheet)


def piece_text(emblem: str, world: CoopWorld) -> str:
    return (PIECES | PIECES_IN_MISSIONS.get(world.title, {}))[emblem]


def defeat_text(world: CoopWorld) -> str:
    limit = world.difficulty.overwhelmed_at
    harm = f"Each failed guard brings one, and a wielder is overwhelmed at {limit}."
    if world.mission.teams > 1:
        return f"{harm} Their team then pays {world.sheet.missions.respawn_lp} LP, and respawns."
    enough = max(math.ceil(world.sheet.defeat_share * len(world.wielders)), 1)
    return f"{harm} You lose with {enough} overwhelmed, or with all the rest shackled."


def angel_text(angel: str, sheet: CoopSheet) -> str:
    return ANGELS[angel].format(sheet=sheet)


def level_text(level: str, sheet: CoopSheet) -> str:
    boosts = sheet.levels.get(level, Level())
    return f"{', '.join(BOOSTS[name].format(n) for name, n in boosts if n) or 'No boost'}."


def difficulty_facts(difficulty: Difficulty) -> Iterator[str]:
    yield f"{difficulty.overwhelmed_at} burdens overwhelm a wielder."
    if difficulty.removed_at:
        yield f"{difficulty.removed_at} remove one for good."
    if difficulty.spawns_first:
        yield "The Darkness spawns and moves before it strikes."
    if difficulty.sp[0] or difficulty.light[0]:
        yield "Enemies strike harder, and are harder to hit."
