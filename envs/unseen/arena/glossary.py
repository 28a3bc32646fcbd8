"""The arena's rules in a sentence or two each, for people at a table. Gifts tell of themselves."""

from coven_rl.envs.unseen import armory
from coven_rl.envs.unseen.arena import (
    angels,
    combat,
    movement,
    prayers,
    refinement,
    targeting,
    turns,
)
from coven_rl.envs.unseen.arena.modes import armor, light_chasers, storm_of_pages
from coven_rl.envs.unseen.arena.sheet import ArenaSheet
from coven_rl.envs.unseen.cards import GUARDIAN, SOARING, WARRIOR

# These take their numbers from a `sheet`.
GOALS = {
    storm_of_pages.StormOfPages.title: (
        "Take a page from each of the six chambers to build a Seal. When a team has "
        "{sheet.seals_to_eliminate}, the elimination round begins, with Seals as spare lives."
    ),
    armor.TestedArmor.title: (
        "Armor appears in its own chamber, behind a wall that a hit of Strength "
        "{sheet.structure_strength} breaks. Win {sheet.armor_to_win} pieces, or most of the six."
    ),
    armor.TuningTheForge.title: (
        "Carry the Armor from the Well to the forge of its colour, and hit that with Strength "
        "{sheet.structure_strength}. When every forge is home, the most Armor wins."
    ),
    light_chasers.LightChasers.title: (
        "Carry the Seal from the Well to your own start, {sheet.captures_to_win} times. "
        "A carrier who is dispersed or frozen drops it."
    ),
}
ANGELS = {
    SOARING: "Carries your wielders from its zone, up to {sheet.angels.soaring_distance} zones.",
    GUARDIAN: "Your wielders in its zone thaw, and guard at +{sheet.angels.guardian_faith} Faith.",
    WARRIOR: "Your wielders in its zone attack with +{sheet.angels.warrior_light} Light.",
}
COMBAT = (
    "A hit that beats the guard disperses its target to a chamber of a rolled colour, where the "
    "loser gains that colour's Gift."
)
ELIMINATION = (
    "A dispersed wielder is out, unless their team has a Seal to give up. The last team wins."
)
PIECES = {
    "page": "An action takes one, if no opponent is here. A team holds one of each colour.",
    "forge": "Hit it while you carry the Armor of its colour, with no opponent here.",
    "armor": "An action picks it up, if no opponent is here.",
    "walled armor": "It goes to the team that breaks the wall.",
    "wall": "Attack it from here, if no opponent or opposing angel is here.",
    "seal": "An action picks it up, unless you are bound or frozen.",
    "portal": "Free, once a turn: roll a colour, and jump to that chamber if you like.",
}
CONDITIONS = {
    "bound": "An opponent is here, so it can neither walk out nor attack another zone.",
    "frozen": "No weapons, shields or cards, until the end of its next turn.",
    "protected": "It cannot be attacked from another zone, and takes 1 from Strike dice here.",
}
DEEDS = {
    prayers.Discernment.name: "Draw an item, and equip or trade for nothing.",
    prayers.Deliverance.name: "Roll a colour, and jump to that chamber if you like, even if bound.",
    prayers.Release.name: "Be frozen no longer.",
    prayers.Reinforcement.name: "Draw an angel, to play when you like.",
    prayers.Miracle.name: "An angel of your choice comes at once, wherever you like.",
    refinement.AccessArmory.name: "1 action: equip from your armory, or give to allies here.",
    movement.Portal.name: PIECES["portal"],
    angels.PlayAngel.name: "Free: call it to any zone, where it stays for a turn.",
    angels.BurstLantern.name: "Free: freeze the opponents in one zone nearby.",
    storm_of_pages.TakePage.name: "1 action. A page of each colour builds a Seal.",
    armor.GrabArmor.name: "1 action. Then carry it to the forge of its colour.",
    light_chasers.GrabSeal.name: "1 action. Then carry it to your team's start.",
    turns.END_TURN: "Actions are lost. A prayer keeps until the whole team has played.",
}
ADVICE = {
    turns.NEXT: "A team takes its turns in any order.",
    turns.OFF_TURN: "Prayers and free actions may come at any time in the team's turn.",
    movement.PLACE: "Walls and wielders block sight, so the spot matters against other zones.",
    movement.JUMP: "Jumping is free, and gains no level.",
    combat.STRIKE_BACK: "It is free, and a miss provokes nothing.",
    targeting.TARGET: "Point at a target for its odds.",
    armory.ITEM: "Each slot may change once. What it held goes back to the armory.",
    refinement.LEVEL: "Each member of the team who lacks it gains their own Gift of that colour.",
    storm_of_pages.STEAL: "A page of a colour that your team has goes back to its chamber.",
}


def goal_text(mode: str, sheet: ArenaSheet) -> str:
    return GOALS[mode].format(sheet=sheet)


def angel_text(angel: str, sheet: ArenaSheet) -> str:
    return ANGELS[angel].format(sheet=sheet)
