"""The format's one lever for a balance study: a side's place in the roll-off for zones."""

from coven_rl.envs.core.levers import Choice, Condition, rivals

PICK = "Zone pick"
PLACES = ("First", "Second", "Third", "Fourth", "Fifth")
METHOD = (
    "The side is given this place in the roll-off for zones, or instead each of the others. "
    "The seats after it take the places after it."
)


def pick_choices(players: int) -> list[Choice]:
    return rivals(PICK, {(PICK, place): [place] for place in PLACES[:players]})


def pick_order(seat: int, condition: Condition, players: int) -> list[int]:
    first = seat - PLACES.index(condition[1])
    return [(first + place) % players for place in range(players)]
