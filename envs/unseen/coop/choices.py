"""The options that a wielder can name, and the questions that the rules ask."""

from coven_rl.envs.unseen.armory import ITEM, SLOT
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.referee import Ask
from coven_rl.envs.unseen.sheet import WEAPON_TYPES

END_TURN = "End the turn"
DARKNESS, BREACH, STRONGHOLD = ATTACKS = (
    "Attack Darkness",
    "Attack a breach",
    "Attack a stronghold",
)
TAKE_PAGE, TAKE_ARMOR, SEAL, FREE_CAPTIVE = TASKS = (
    "Take the page",
    "Take the Armor of Light",
    "Seal the stronghold",
    "Free the captive",
)
GIVE_PAGE, CURE, ARMORY = "Trade a page", "Remove an affliction", "Access the armory"
DISCERNMENT, HEALING, REJUVENATION, REVEAL, REINFORCEMENT, MIRACLE = PRAYERS = (
    "Pray for Discernment",
    "Pray for Healing",
    "Pray for Rejuvenation",
    "Pray to reveal the Monarch",
    "Pray for Reinforcement",
    "Pray for a Miracle",
)
BUY_ANGEL, LANTERN = "Turn in LP for an angel", "Light a lantern"
DRAW_ITEM, DRAW_ANGEL, LOSE_BURDEN, LOSE_AFFLICTION = REWARDS = (
    "Draw a Discernment card",
    "Draw a Heaven's Armies card",
    "Lose a burden",
    "Lose an affliction",
)
OPTIONS = (
    *(END_TURN, *ATTACKS, *TASKS, GIVE_PAGE, CURE, ARMORY, *PRAYERS, BUY_ANGEL, LANTERN),
    *(*ANGELS, *WEAPON_TYPES, *LEVELS, *REWARDS),
)

# In a turn, a zone is a move to it, and a Monarch is an attack on it.
TURN = Ask("turn", "{who}: take your turn.")
TARGET = Ask("target", "{who}: in which zone?", "{kind} in {choice}")
WEAPON = Ask("weapon", "{who}: with which type of weapon?", "Use a {choice} weapon")
PATIENT = Ask("patient", "{who}: whom to help?", "Help {choice}")
REWARD = Ask("reward", "{who}: choose a refinement level, or another reward.")
ANGEL = Ask("angel", "{who}: call which angel?", "Call a {choice}")
ANGEL_ZONE = Ask("angel zone", "{who}: where does the {angel} come?", "{angel} to {choice}")
PASSENGER = Ask("passenger", "{who}: whom does the angel carry?", "Carry {choice}", "Nobody else")
LANDING = Ask("landing", "{who}: where does the angel fly?", "Fly to {choice}")
LANTERN_ZONE = Ask("lantern", "{who}: blind which zone?", "Blind {choice}")
GUARD = Ask("guard", "{who}: pick a guard to equip.", "Equip {choice}")
START = Ask("start", "{who}: where to start?", "Start in {choice}")
NEXT = Ask("next", "{who}: who goes next?", "{choice} goes next")
PAGE_COLOUR = Ask("page", "{who}: trade which page?", "Trade the {choice} page")
RECEIVER = Ask("receiver", "{who}: who gets the {colour} page?", "Give it to {choice}")
CLAIM = Ask("claim", "{who}: claim a Darkness card?", "Claim the card in {choice}", "Claim none")
STRIKER = Ask("striker", "{who}: which Monarch strikes?", "{choice} strikes")
ENEMY_ZONE = Ask("enemy zone", "{who}: where does {enemy} go?", "Send {enemy} to {choice}")
CALL_BACKUP = Ask("backup", "{who}: Call for Backup?", "Call for Backup", "Give up")
ASKS = (
    *(TURN, TARGET, WEAPON, PATIENT, REWARD, ANGEL, ANGEL_ZONE, PASSENGER, LANDING, LANTERN_ZONE),
    *(GUARD, START, NEXT, PAGE_COLOUR, RECEIVER, CLAIM, STRIKER, ENEMY_ZONE, CALL_BACKUP),
    *(ITEM, SLOT),
)
