"""What is noted during a game, at next to no cost, and writing it out afterwards."""

import contextlib
import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.game import Game, State, json_copy
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.replays.file import End, ReplayFile, SavedStep, Start, check_of, dice_of


class Supply(NamedTuple):
    faces: Sequence[int] | None


class Refusal(NamedTuple):
    """A step that met an impossible face. It played nothing, but it dropped supplied dice."""

    action: int


@dataclass
class Journal:
    """How a game began, and all that has been done to it since."""

    game: Game
    deal: Deal
    dice: Sequence[int] | None = None
    snapshot: Mapping[str, Any] | None = None
    entries: list[int | Supply | Refusal] = field(default_factory=list)
    forfeit: str | None = None

    def begin(self) -> State:
        """The game gets copies, for it may use up what it is given."""
        if self.snapshot is not None:
            return self.game.restore(copy.deepcopy(self.snapshot), self.deal.seed)
        return self.game.deal(self.deal, copy.copy(self.dice))

    def written(self, players: Sequence[str] | None) -> ReplayFile:
        """Play the game again, to learn its dice and its checks."""
        state = self.begin()
        start, steps = self._start(state), list(self._steps(state))
        end = End(steps=len(steps), outcome=outcome_of(state, self.forfeit), forfeit=self.forfeit)
        names = [seat_name(seat) for seat in range(self.game.players)]
        header = {"env": self.game.id, "players": names if players is None else players}
        return ReplayFile.read(header | {"start": start, "steps": steps, "end": end})

    def _start(self, state: State) -> Start:
        dice, snapshot = None if self.dice is None else dice_of(state), json_copy(self.snapshot)
        if snapshot is None and self.snapshot is not None:
            raise InputError("this game began from a snapshot that JSON cannot hold.")
        start = Start(
            seed=self.deal.seed,
            map_seed=self.deal.map_seed,
            dice=dice,
            check=check_of(state, 0, None, dice),
            digest="",
            options=None,
            snapshot=snapshot,
        )
        return with_options(start, json_copy(state.recipe()))

    def _steps(self, state: State) -> Iterator[SavedStep]:
        """Supplied dice are kept with the step that rolled them, whenever they were queued."""
        number, supplying = 0, self.dice is not None
        for entry in self.entries:
            if isinstance(entry, Supply):
                state.supply_dice(copy.copy(entry.faces))
                supplying = entry.faces is not None
            elif isinstance(entry, Refusal):
                with contextlib.suppress(InputError):
                    state.apply(entry.action)
            else:
                number += 1
                with located(f"step {number}"):
                    state.apply(entry)
                dice = (dice_of(state) or None) if supplying else None
                yield SavedStep(int(entry), check_of(state, number, int(entry), dice), dice)


def seat_name(seat: int) -> str:
    return f"Player {seat}"


def with_options(start: Start, options: dict[str, Any] | None) -> Start:
    start = start.model_copy(update={"options": options})
    return start.model_copy(update={"digest": start.digested()})


def outcome_of(state: State, forfeit: str | None) -> list[float] | None:
    if forfeit is None:
        return [float(value) for value in state.outcome()] if state.done else None
    if state.done:
        raise InputError("the game is over, so nobody can forfeit it.")
    return state.game.forfeit(state.player)
