"""A game that grows and shrinks a step at a time, and is a replay at every moment."""

import contextlib
import copy
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from coven_rl.agents.table.rolls import Roll
from coven_rl.envs import DiceNeeded, Game, InputError, Replay, State
from coven_rl.envs.core.scene import Event, Scene
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.replays import Step
from coven_rl.envs.replays.file import End, ReplayFile, SavedStep, check_of, dice_of
from coven_rl.envs.replays.journal import Journal, outcome_of

STAND_INS = [1, 2] * 128  # faces that fit any die, and never tie a roll-off


class Estimate(NamedTuple):
    """Of one position."""

    scores: list[float]
    heading: str


class History:
    """Every position is kept, with its dice, so a step that is undone would roll the same again."""

    def __init__(self, replay: Replay) -> None:
        self.game, self._file = replay.game, replay.file
        state = replay.state_after(0)
        self.opening = tuple(state.events())
        self.states, self.steps = [state.copy()], list[Step]()
        for step in replay.play_on(state):
            self.steps.append(step)
            self.states.append(state.copy())
        self.judged: dict[int, tuple[State, Estimate]] = {}  # by step; branches share it
        self._drawn: tuple[State, Scene] | None = None
        self._saved, self.forfeit = list(replay.file.steps), replay.forfeit

    @classmethod
    def begin(cls, game: Game, seed: int, dice: Sequence[int] | None = None) -> Self:
        return cls(Replay.of(Journal(game, Deal(seed, seed), dice)))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def seed(self) -> int:
        return self._file.start.seed

    @property
    def outcome(self) -> list[float] | None:
        return outcome_of(self.state, self.forfeit)

    def __len__(self) -> int:
        return len(self.steps)

    def position(self, number: int) -> State:
        """After that many steps."""
        if not 0 <= number <= len(self):
            raise InputError(f"this game has steps 0 to {len(self)}, not {number}.")
        return self.states[number]

    def scene(self, number: int) -> Scene:
        """The latest is kept, since a click needs it for the board, the actions and the save."""
        state, drawn = self.position(number), self._drawn
        if drawn is None or drawn[0] is not state:
            drawn = self._drawn = state, state.scene()
        return drawn[1]

    def play(self, action: int, faces: Sequence[int] | None = None) -> None:
        """With `faces`, those are the dice. An error, or `DiceNeeded`, changes nothing."""
        before, number = self.state, len(self) + 1
        state = after(before, action, faces)
        used = None if faces is None else dice_of(state) or None
        events, check = tuple(state.events()), check_of(state, number, action, used)
        self.steps.append(Step(number, before.player, action, before.describe(action), events))
        self._saved.append(SavedStep(action, check, used))
        self.states.append(state.copy())

    def roll_for(self, action: int, faces: Sequence[int]) -> Roll | None:
        """The next dice that an action needs, after these."""
        try:
            after(self.state, action, faces)
        except DiceNeeded as needed:
            return Roll.of(needed, self.game, self._so_far(action, faces))
        return None

    def _so_far(self, action: int, faces: Sequence[int]) -> list[Event]:
        """A step that lacks dice tells nothing, so this plays it out with stand-ins."""
        events, rolled = [], 0
        with contextlib.suppress(DiceNeeded, InputError):
            for event in after(self.state, action, [*faces, *STAND_INS]).events():
                if (rolled := rolled + len(event.dice)) > len(faces):
                    break
                events.append(event)
        return events

    def cut(self, length: int) -> None:
        """Keep only the first steps."""
        del self.steps[length:], self._saved[length:], self.states[length + 1 :]
        self.forfeit = None

    def file(self, players: Sequence[str], table: dict[str, Any] | None = None) -> ReplayFile:
        end = End(steps=len(self), outcome=self.outcome, forfeit=self.forfeit)
        changes = {"players": list(players), "steps": list(self._saved), "end": end, "table": table}
        return self._file.model_copy(update=changes)

    def up_to(self, length: int) -> "History":
        """Another history, of the first steps."""
        self.position(length)
        branch = copy.copy(self)
        branch.states, branch.steps, branch._saved = self.states[:], self.steps[:], self._saved[:]
        branch.cut(length)
        return branch


def after(state: State, action: int, faces: Sequence[int] | None) -> State:
    played = state.copy()
    if faces is None:
        played.apply(action)
    else:
        played.supply_dice(list(faces))
        played.apply(action)
        played.supply_dice(None)
    return played
