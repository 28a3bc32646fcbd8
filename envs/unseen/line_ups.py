"""Which wielders play: those that a user names, and the rest by chance."""

from collections.abc import Sequence
from typing import Any

from coven_rl.envs.core.errors import located
from coven_rl.envs.core.names import fold, spelling
from coven_rl.envs.core.options import for_each_seat
from coven_rl.envs.core.seeds import derive, draws, pick

Wanted = tuple[str | None, ...]  # for each seat
ONE_HELD_OUT_IN = 5
MOST_TRIES = 200


def wanted_wielders(option: Any, players: int, known: Sequence[str]) -> Wanted:
    """From a list of names, or one line of them with commas."""
    names = option.replace(";", ",").split(",") if isinstance(option, str) else option
    seats = for_each_seat("wielders", names, players)
    with located("wielders"):
        return tuple(
            None if name is None or fold(name) == "random" else spelling("wielder", name, known)
            for name in seats
        )


def line_up(
    wanted: Wanted, teams: Sequence[int], known: Sequence[str], seed: int, split: str
) -> list[str]:
    """One that is drawn whole belongs to the split, unless the wielders are too few to have any."""
    rng = draws(seed, "wielders")
    for _ in range(MOST_TRIES):
        names = [name or pick(rng, known) for name in wanted]
        if any(wanted) or split_of(names, teams) == split:
            break
    return names


def split_of(names: Sequence[str], teams: Sequence[int]) -> str:
    """Neither the order of teams nor the order within one matters."""
    seats = list(zip(names, teams, strict=True))
    sides = sorted(sorted(name for name, own in seats if own == team) for team in set(teams))
    return "train" if derive(0, repr(sides)) % ONE_HELD_OUT_IN else "test"


def numbered(names: Sequence[str]) -> list[str]:
    """Wielders who share a name get numbers."""
    return [
        name if names.count(name) == 1 else f"{name} {names[: seat + 1].count(name)}"
        for seat, name in enumerate(names)
    ]
