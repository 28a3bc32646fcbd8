"""The errors that a user can cause, and put right."""

from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_MESSAGE = 800


class InputError(ValueError):
    """An option, list, file or action cannot be used. The message names the cause."""

    def __str__(self) -> str:
        """It may quote the input, which can be as long as a whole file."""
        text, half = super().__str__(), LONGEST_MESSAGE // 2
        return text if len(text) <= LONGEST_MESSAGE else f"{text[:half]} [...] {text[-half:]}"


class IllegalAction(InputError):
    """The action is not legal now. The game is unchanged."""


class DiceNeeded(Exception):
    """The supplied dice ran out. The game is unchanged: supply more and repeat the action."""

    def __init__(self, count: int, sides: int, purpose: str) -> None:
        super().__init__(count, sides, purpose)
        self.count, self.sides, self.purpose = count, sides, purpose

    def __str__(self) -> str:
        return f"Roll {self.count} more D{self.sides} for {self.purpose}."


@contextmanager
def located(where: object) -> Iterator[None]:
    """Say in which file or option the mistakes found inside the block were made."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
