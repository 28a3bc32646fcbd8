"""A game of The Unseen in progress: running its steps, saving it, and putting it in words."""

import json
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import numpy as np
from pydantic import StrictInt

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.game import Mask, State
from coven_rl.envs.core.scene import Event, Place
from coven_rl.envs.core.schema import Versioned
from coven_rl.envs.core.seeds import derive
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.core.words import capitalised
from coven_rl.envs.core.world import MOST_SUPPLIED_DICE
from coven_rl.envs.unseen.referee import (
    Choice,
    ImpossibleFace,
    Luck,
    Model,
    Pause,
    Question,
    Referee,
    Rolled,
    Told,
)
from coven_rl.envs.unseen.scene import faces_of
from coven_rl.envs.unseen.world import DECLINE, World

if TYPE_CHECKING:
    from coven_rl.envs.unseen.game import UnseenGame

W = TypeVar("W", bound=World)
MOST_SIDES = 20
GONE: Any = None  # deleting an attribute would slow every later copy
MASK_BYTE = np.dtype(np.int8)


class Snapshot(Versioned):
    """The world as its current step began, and the tape of that step so far."""

    env: str
    recipe: dict[str, Any]
    world: dict[str, Any]
    tape: list[StrictInt | str | tuple[StrictInt, ...]]


class UnseenState(State, Generic[W]):
    """Its worlds are never changed once a step has left them, so copies share them."""

    game: "UnseenGame[W]"
    world: W  # as it stands, in the middle of a step
    question: Question | None  # until the game is done
    player, done = 0, False  # kept as `run` leaves them, since adapters ask often

    def __init__(self, game: "UnseenGame[W]", world: W, seed: int) -> None:
        self.game, self.checkpoint = game, world
        self.tape: Sequence[Any] = ()
        self.log: Sequence[Rolled | Told] = ()
        self.reseed(seed)

    @abstractmethod
    def cell_name(self, cell: int) -> str: ...

    @abstractmethod
    def point_of(self, cell: int) -> tuple[float, float]:
        """Its centre in the scene."""

    @abstractmethod
    def model_name(self, row: int) -> str: ...

    @abstractmethod
    def result(self) -> str:
        """How the game ended, in a sentence."""

    def run(self, referee: Referee) -> None:
        """From the checkpoint to the next decision. If the dice fail, nothing has changed."""
        checkpoint = world = self.checkpoint
        question = None
        while not (question or world.done):
            world = checkpoint.clone()
            world.referee = referee
            try:
                self.game.step(world)
                referee.next_step()
                checkpoint = world
                question = None if world.done else self.game.opening(world)
            except Pause as pause:
                question = pause.question
            world.referee = GONE  # for it knows the dice to come
        self.checkpoint, self.world, self.question = checkpoint, world, question
        self.tape, self.log, self.luck = referee.tape, referee.log, referee.luck
        self.player, self.done = question.seat if question else 0, question is None
        self._offered = question.choices if question else ()

    def play(self, action: int) -> None:
        try:
            self.run(Referee((*self.tape, self.game.choices[action]), self.luck))
        except ImpossibleFace as error:
            self.luck = self.luck._replace(supplied=(self.luck.supplied or ())[: error.kept])
            raise InputError(str(error)) from None

    @property
    def truncated(self) -> bool:
        return self.world.truncated

    def legal_actions(self) -> Sequence[int]:
        return sorted(map(self.game.action_of.__getitem__, self._offered))

    def is_legal(self, action: int) -> bool:
        choices = self.game.choices
        return 0 <= action < len(choices) and choices[action] in self._offered

    def action_mask(self) -> Mask:
        action_of = self.game.action_of
        mask = bytearray(len(action_of))  # quicker than NumPy, for so few
        for choice in self._offered:
            mask[action_of[choice]] = 1
        return np.ndarray(len(mask), MASK_BYTE, mask)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def reseed(self, seed: int) -> None:
        self.luck = Luck(derive(seed, "play"), derive(seed, "cards"))

    def supply_dice(self, faces: Sequence[int] | None) -> None:
        if faces is None:
            self.luck = self.luck._replace(supplied=None)
            return
        require(hasattr(faces, "__iter__"), f"supply the faces of dice as a list, not {faces!r}.")
        queue = [*(self.luck.supplied or ()), *faces]
        for face in queue:
            require(face in range(1, MOST_SIDES + 1), f"{face!r} is not the face of a die.")
        most = MOST_SUPPLIED_DICE
        require(len(queue) <= most, f"at most {most} supplied dice can wait at once.")
        self.luck = self.luck._replace(supplied=tuple(map(int, queue)))

    def recipe(self) -> Mapping[str, Any]:
        return self.game.options()

    def snapshot(self) -> dict[str, Any]:
        return {
            "format": Snapshot.newest_format,
            "env": self.game.id,
            "world": self.game.schema().dump_python(self.checkpoint, mode="json"),
            "tape": json.loads(json.dumps(self.tape)),
            "recipe": self.recipe(),
        }

    # For people.

    def prompt(self) -> str:
        return self.worded(self.question.ask.prompt) if self.question else self.result()

    def describe(self, action: int) -> str:
        assert self.question
        ask, choice = self.question.ask, self.game.choices[action]
        return self.worded(ask.refusal if choice == DECLINE else ask.answer, self.name_of(choice))

    def worded(self, words: str, choice: str = "") -> str:
        assert self.question
        text = words.format(who=self.model_name(self.player), choice=choice, **self.question.about)
        return capitalised(text)

    def name_of(self, choice: Choice) -> str:
        if isinstance(choice, Model):
            return self.model_name(choice.row)
        return choice if isinstance(choice, str) else self.cell_name(choice)

    def place(self, action: int) -> Place:
        choice = self.game.choices[action]
        if isinstance(choice, Model):
            return Place(token=choice.row)
        return Place() if isinstance(choice, str) else Place(self.point_of(choice))

    def events(self) -> Sequence[Event]:
        return [self.event_of(entry) for entry in self.log]

    def event_of(self, entry: Rolled | Told) -> Event:
        if isinstance(entry, Rolled):
            shown = ", ".join(die.shows(face) for die, face in zip(*entry[1:], strict=True))
            purpose = capitalised(entry.purpose)
            return Event("roll", f"{purpose}: {shown}", dice=entry.faces, faces=faces_of(entry))
        place = Place(None if entry.cell is None else self.point_of(entry.cell), entry.model)
        return Event(entry.kind, entry.text, place, target=entry.target, amount=entry.amount)
