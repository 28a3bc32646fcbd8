"""The names and bounds of what a seat observes, in order. docs/unseen-coop.md explains them."""

from collections.abc import Iterable

from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.coop.choices import ASKS
from coven_rl.envs.unseen.coop.missions import MISSIONS
from coven_rl.envs.unseen.coop.pieces import AFFLICTIONS, MONARCHS, MOST_WIELDERS
from coven_rl.envs.unseen.dice import COLOURS, LEVELS
from coven_rl.envs.unseen.sheet import WEAPON_TYPES

FEW, MANY, FAR = 4, 10, 12  # where counts and distances stop
CERTAIN = 20  # chances and shares are in twentieths
MODELS = MOST_WIELDERS + len(MONARCHS)


def flags(*names: str) -> dict[str, int]:
    return dict.fromkeys(names, 1)


def flags_for(prefix: str, names: Iterable[str]) -> dict[str, int]:
    return flags(*(f"{prefix}.{name}" for name in names))


def up_to(bound: int, *names: str) -> dict[str, int]:
    return dict.fromkeys(names, bound)


CONDITION = {  # of a wielder, which seldom changes
    **up_to(FEW, "burdens", "burdens_to_spare"),
    **flags("overwhelmed", *AFFLICTIONS),
    **up_to(FEW, "light_boost", "guard_boost", "carried", "free_hands"),
    "levels": len(LEVELS),
    **flags_for("holds", ANGELS),
}
PLACE = {"to_me": FAR, "darkness": MANY}
STANDING = flags("is_wielder", "is_me", "is_rival", "yet_to_go")
WIELDER = STANDING | CONDITION
MONARCH_STATE = {
    **flags_for("marked", WEAPON_TYPES),
    **flags("has_captive", "a_hit_tells"),
    **up_to(CERTAIN, "hit_chance", "harm_chance"),
}
MODEL = PLACE | WIELDER | flags_for("is", MONARCHS) | MONARCH_STATE
SCORE = {
    "round": 200,
    "progress": CERTAIN,
    **up_to(len(COLOURS), "breaches", "strongholds", "found", "lost", "yet_to_go"),
    **up_to(100, "lp", "rival_lp"),
}
PROSPECTS = {
    **up_to(FEW, "actions", "prayers", "free_moves"),
    "to_goal": FAR,
    "darkness_here": MANY,
}
FACTS = {
    **flags_for("mission", MISSIONS),
    **flags_for("ask", (ask.name for ask in ASKS)),
    **flags("dark_status_2", "spawns_first", "deep_darkness", "bound"),
    **SCORE,
    **PROSPECTS,
    **{f"me.{name}": bound for name, bound in CONDITION.items()},
}
CELL = {
    **flags("nearer_goal", "further_from_goal", "is_goal", "is_here"),
    **up_to(FAR, "to_goal", "to_allies"),
    "darkness": MANY,
    "active_sp": FEW,
    **flags("horde", "monarch", "breach", "indoors", "misty"),
    "allies": MOST_WIELDERS,
    "allies_burdens": MANY,
}
OPTION = {
    **up_to(CERTAIN, "chance", "harm_chance"),
    **flags("advances", "is_here"),
    "need": MANY,
    **flags("is_weapon", "is_lantern"),
    **up_to(FEW, "light", "faith", "strike"),
}
