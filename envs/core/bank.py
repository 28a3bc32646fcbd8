"""Many games of one kind, addressed by row. The batch is written against this."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.game import Game, Mask, State
from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.core.seeds import Deal

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Bank(ABC):
    """Every array that a method takes or returns has one entry for each of `rows`."""

    game: Game

    @abstractmethod
    def start(self, rows: Ints, deals: Sequence[Deal]) -> None: ...

    @abstractmethod
    def are_legal(self, rows: Ints, actions: Ints) -> Flags: ...

    @abstractmethod
    def play(self, rows: Ints, actions: Ints) -> Flags:
        """Play legal actions, and say which games they end."""

    @abstractmethod
    def players(self, rows: Ints) -> Ints: ...

    @abstractmethod
    def observe(self, rows: Ints, observations: Bytes, masks: Mask) -> None:
        """Fill in what each deciding player sees."""

    @abstractmethod
    def pick_legal(self, rows: Ints, fractions: NDArray[np.float64]) -> Ints:
        """The action that lies the given fraction of the way through each game's legal ones."""

    @abstractmethod
    def potentials(self, rows: Ints) -> NDArray[np.float64]: ...

    @abstractmethod
    def outcomes(self, rows: Ints) -> NDArray[np.float64]:
        """Of games that are done."""

    @abstractmethod
    def counters(self) -> dict[str, Ints]:
        """Of every row."""

    @abstractmethod
    def state(self, row: int) -> State:
        """A copy of one game."""

    @abstractmethod
    def put(self, row: int, state: State) -> None:
        """Place a copy of one game, dice included."""

    @abstractmethod
    def sample(self, rows: Ints, seeds: Ints) -> "Bank":
        """A new bank of what `State.sample` gives for each row and seed. Rows may repeat.

        It may borrow this bank's maps, so start no game in either while it is in use.
        """

    def turned(self, rows: Ints, turn: float, seeds: Ints) -> "Bank":
        """Copies whose every die falls `turn` of the way round from the real one, or else samples.

        Evenly turned dice are as fair as fresh ones, and their luck cancels sooner. They give the
        real dice away, so they are for training to look back on, and never for an agent.
        """
        return self.sample(rows, seeds)

    @contextlib.contextmanager
    def stepping(
        self, rows: Ints, actions: Ints, observations: Bytes, masks: Mask
    ) -> Iterator[Flags]:
        """`play`, and then `observe`. The block is to start again the games that have ended.

        Other threads may be observing the rest meanwhile, so it must change none of those.
        """
        yield self.play(rows, actions)
        self.observe(rows, observations, masks)

    def prepare(self, deals: Sequence[Deal]) -> None:  # noqa: B027 - optional
        """These games will be started, and may be set up ahead."""

    def forget_prepared(self) -> None:  # noqa: B027 - likewise
        pass

    def close(self) -> None:  # noqa: B027 - most banks hold nothing to release
        pass


class PlainBank(Bank):
    """A loop over states, for games in plain Python."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._states: dict[int, State] = {}

    def _at(self, rows: Ints) -> list[State]:
        return [self._states[row] for row in rows.tolist()]

    def start(self, rows: Ints, deals: Sequence[Deal]) -> None:
        self._states.update(zip(rows.tolist(), map(self.game.deal, deals), strict=True))

    def are_legal(self, rows: Ints, actions: Ints) -> Flags:
        pairs = zip(self._at(rows), actions.tolist(), strict=True)
        return np.array([state.is_legal(action) for state, action in pairs], bool)

    def play(self, rows: Ints, actions: Ints) -> Flags:
        states = self._at(rows)
        for state, action in zip(states, actions.tolist(), strict=True):
            state.play(action)
        return np.array([state.done for state in states], bool)

    def players(self, rows: Ints) -> Ints:
        return np.array([state.player for state in self._at(rows)], np.int64)

    def observe(self, rows: Ints, observations: Bytes, masks: Mask) -> None:
        games: list[int] = []
        actions: list[int] = []
        for index, state in enumerate(self._at(rows)):
            observations[index], legal = state.observe(state.player), state.legal_actions()
            games += [index] * len(legal)
            actions.extend(legal)
        masks[:] = 0
        masks[games, actions] = 1  # at once, since NumPy is slow to start on each row

    def pick_legal(self, rows: Ints, fractions: NDArray[np.float64]) -> Ints:
        pairs = zip((state.legal_actions() for state in self._at(rows)), fractions, strict=True)
        return np.array([legal[int(fraction * len(legal))] for legal, fraction in pairs], np.int64)

    def potentials(self, rows: Ints) -> NDArray[np.float64]:
        potentials = [state.potential() for state in self._at(rows)]
        return np.array(potentials, np.float64).reshape(len(rows), self.game.players)

    def outcomes(self, rows: Ints) -> NDArray[np.float64]:
        outcomes = [state.outcome() for state in self._at(rows)]
        return np.array(outcomes, np.float64).reshape(len(rows), self.game.players)

    def counters(self) -> dict[str, Ints]:
        each = [self._states[row].counters() for row in range(len(self._states))]
        names = self.game.counter_names
        return {name: np.array([counters[name] for counters in each], np.int64) for name in names}

    def state(self, row: int) -> State:
        return self._states[row].copy()

    def put(self, row: int, state: State) -> None:
        self._states[row] = state.copy()

    def sample(self, rows: Ints, seeds: Ints) -> Bank:
        pairs = zip(self._at(rows), seeds.tolist(), strict=True)
        samples = PlainBank(self.game)
        samples._states = dict(enumerate(state.sample(seed) for state, seed in pairs))
        return samples
