"""A recorded game."""

import contextlib
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import Source, encoded, read_text, write_atomically
from coven_rl.envs.core.game import Game, State
from coven_rl.envs.core.scene import Event
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.replays.file import ReplayFile, as_json, parse
from coven_rl.envs.replays.journal import Journal, seat_name, with_options
from coven_rl.envs.replays.playback import GameSource, advance, begin, game_for, verify


@dataclass(frozen=True)
class Step:
    """One decision, and what came of it."""

    number: int  # from 1
    player: int
    action: int
    description: str
    events: tuple[Event, ...]

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(int(face) for event in self.events for face in event.dice)


class Replay:
    """A game, finished or not. It is played through when it is made, so it is known to be whole."""

    def __init__(self, game: Game, file: ReplayFile) -> None:
        verify(game, file)
        self.game, self.file = game, file

    @classmethod
    def record(
        cls,
        game: Game,
        deal: Deal,
        actions: Iterable[int],
        players: Sequence[str] | None = None,
        forfeit: str | None = None,
    ) -> Self:
        """`forfeit` is why the player to decide after the last action gave up, if they did."""
        return cls.of(Journal(game, deal, entries=list(actions), forfeit=forfeit), players)

    @classmethod
    def of(cls, journal: Journal, players: Sequence[str] | None = None) -> Self:
        """Options are kept only if they make a game that plays the same."""
        file = journal.written(players)
        with contextlib.suppress(Exception):  # a user's constructor may raise anything
            return cls(game_for(file, journal.game), file)
        bare = file.model_copy(update={"start": with_options(file.start, None)})
        with located(f"this game of {journal.game.name} cannot be recorded"):
            return cls(journal.game, bare)

    @classmethod
    def load(cls, path: Source, game: GameSource | None = None) -> Self:
        """`game` is needed only if it is not registered, or the file could not hold its options."""
        text = read_text(path)
        with located(path):
            return cls.from_json(text, game)

    @classmethod
    def from_json(cls, text: str, game: GameSource | None = None) -> Self:
        file = parse(text)
        return cls(game_for(file, game), file)

    def to_json(self) -> str:
        return as_json(self.file)

    def save(self, path: Source) -> None:
        write_atomically(path, encoded(self.to_json(), "this replay"))

    def save_gif(self, path: Source) -> None:
        from coven_rl.envs.render.gif import as_gif  # only drawing needs Pillow
        from coven_rl.envs.replays.film import shots_of

        write_atomically(path, as_gif(list(shots_of(self))))

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.file.players)

    @property
    def actions(self) -> tuple[int, ...]:
        return tuple(step.action for step in self.file.steps)

    @property
    def outcome(self) -> tuple[float, ...] | None:
        """None if the game is unfinished."""
        outcome = self.file.end.outcome
        return None if outcome is None else tuple(outcome)

    @property
    def forfeit(self) -> str | None:
        return self.file.end.forfeit

    def label(self, seat: int) -> str:
        """The seat, which is how events speak of a player, and the name if one was given."""
        name, plain = self.players[seat], seat_name(seat)
        return plain if name == plain else f"{plain} ({name})"

    def scenario(self) -> Mapping[str, Any]:
        return self.state_after(0).scenario()

    def result(self) -> str:
        """How the game ended, in words."""
        state = self.state_after(len(self))
        if self.forfeit is not None:
            return f"{seat_name(state.player)} forfeits: {self.forfeit.rstrip('.')}."
        return state.prompt() if state.done else "The game is unfinished."

    def state_after(self, step: int) -> State:
        """A state of the caller's own, which will roll the game's own dice. Step 0 is the start."""
        if not isinstance(step, numbers.Integral) or not 0 <= step <= len(self):
            raise InputError(f"this replay has steps 0 to {len(self)}, not {step!r}.")
        state = begin(self.game, self.file.start)
        for saved in self.file.steps[:step]:
            advance(state, saved)
        return state

    def __len__(self) -> int:
        return len(self.file.steps)

    def __iter__(self) -> Iterator[Step]:
        return self.play_on(self.state_after(0))

    def play_on(self, state: State) -> Iterator[Step]:
        """Play every step on `state_after(0)`, which the caller may look at between them."""
        for number, saved in enumerate(self.file.steps, start=1):
            player, description = int(state.player), state.describe(saved.action)
            advance(state, saved)
            yield Step(number, player, saved.action, description, tuple(state.events()))
