"""What a game lets a balance study force and vary. All of it is optional."""

from collections.abc import Sequence
from typing import NamedTuple

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.game import Game

Condition = tuple[str, ...]  # a game's own words for one way to force a side


class Choice(NamedTuple):
    """It is worth a side's mean score when `taken`, less its mean score `instead`."""

    kind: str
    name: str
    taken: Sequence[Condition]
    instead: Sequence[Condition]


class Forced(NamedTuple):
    game: Game
    actions: tuple[int, ...] = ()  # the side plays each of these in turn, as soon as it is legal


class Levers:
    """Lists are passed as lines, which the game takes as its scenario option `lists`."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def choices(self) -> list[Choice]:
        return []

    def explain(self, kind: str) -> str:
        """How the choices of a kind are forced, for a report's reader."""
        return ""

    def forced(self, seat: int, condition: Condition) -> Forced:
        """Whatever the condition does not name stays as each scenario has it."""
        raise NotImplementedError(f"{self.game.name} forces nothing")

    def line_of(self, source: object) -> str:
        """The one spelling of a list that a user gives."""
        raise self._no_lists()

    def random_list(self, seed: int) -> str:
        raise self._no_lists()

    def varied_list(self, line: str, seed: int) -> str:
        """A legal list that differs a little."""
        raise self._no_lists()

    def parts_of(self, line: str) -> Sequence[str]:
        """What a list is made of. A search expects lists with the same parts to do alike."""
        raise self._no_lists()

    def _no_lists(self) -> InputError:
        return InputError(f"{self.game.name} has no lists.")


def rivals(kind: str, conditions: dict[Condition, Sequence[str]]) -> list[Choice]:
    """A choice for each name that some conditions have, against the conditions that lack it."""
    names = dict.fromkeys(name for each in conditions.values() for name in each)
    choices = [
        Choice(
            kind,
            name,
            [condition for condition, has in conditions.items() if name in has],
            [condition for condition, has in conditions.items() if name not in has],
        )
        for name in names
    ]
    return [choice for choice in choices if choice.instead]
