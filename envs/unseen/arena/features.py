"""The names and bounds of what a seat observes, in order. docs/unseen-arena.md explains them."""

from collections.abc import Iterable

from coven_rl.envs.unseen.arena.gifts import KINDS
from coven_rl.envs.unseen.arena.modes import MODES
from coven_rl.envs.unseen.arena.sheet import MOST_IN_A_TEAM, MOST_WIELDERS
from coven_rl.envs.unseen.arena.vocabulary import ASKS
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.sheet import ARMOR, LANTERN, SHIELD, WEAPON_FORMS

FAR = 8  # zones: further is no different
FEW, MANY, LATE = 4, 24, 100  # where counts stop
FORMS = (*WEAPON_FORMS, SHIELD, ARMOR, LANTERN)


def flags(names: Iterable[str], prefix: str = "") -> dict[str, int]:
    return {f"{prefix}{name}": 1 for name in names}


def within(prefix: str, features: dict[str, int]) -> dict[str, int]:
    return {f"{prefix}.{name}": bound for name, bound in features.items()}


ITEM = flags(FORMS) | dict.fromkeys(("light", "faith", "strike", "distance"), FEW)
KIT = {  # what a wielder has, which seldom changes
    **flags((kind.title for kind in KINDS), "gift."),
    **within("main_hand", ITEM),
    **within("alternate_hand", ITEM),
    "armor": 1,
    "levels": len(LEVELS),
    "reach": FEW,
    "armory": FEW,
    "has_lantern": 1,
    **flags(ANGELS, "holds."),
}
SITUATION = {  # where it stands
    **flags(("is_me", "is_opponent", "active", "waiting", "frozen", "protected", "opposed")),
    **flags(("carrying", "at_goal", "in_well", "is_subject")),
    **dict.fromkeys(("actions", "prayers"), FEW),
    **dict.fromkeys(("to_goal", "to_me", "to_my_goal", "chambers_to_goal"), FAR),
    "jump_saves": MANY,  # the moves that each chamber would save, added up
}
TEAM = {"progress": MANY, "score": MANY, "standing": MOST_IN_A_TEAM, "to_goal": FAR}

MODEL = SITUATION | KIT
FACTS = {
    **flags(MODES, "mode."),
    **flags((ask.name for ask in ASKS), "ask."),
    **flags(("elimination", "our_turn", "we_lead_off", "prize_lies_loose")),
    "round": LATE,
    "waiting": MOST_IN_A_TEAM,
    "shortfall": MANY,  # of Strength, that a re-roll would have to make up
    **within("ours", TEAM),
    **within("theirs", TEAM),  # the rival that has made most progress
    **within("item", ITEM),  # that is being placed
    **within("me", MODEL),
}
OPTION = ITEM | {
    "we_lack_level": MOST_IN_A_TEAM,
    **flags(("we_hold_page", "they_hold_page")),
    "chamber_to_us": FAR,
    "chamber_to_them": FAR,
}
CELL = {  # for the subject: the wielder whom the decision would move
    **dict.fromkeys(
        ("to_goal", "goals_around", "to_own_goal", "to_their_goal", "to_subject", "to_ally"), FAR
    ),
    **dict.fromkeys(("to_opponent", "to_well", "to_start"), FAR),
    **flags(("at_goal", "at_their_goal")),
    **dict.fromkeys(("allies", "opponents", "targets", "threats"), MOST_WIELDERS),
}
