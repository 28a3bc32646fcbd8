"""Many games of any kind, stepped together."""

import copy
import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coven_rl.envs.core.bank import Flags, Ints
from coven_rl.envs.core.errors import IllegalAction, InputError
from coven_rl.envs.core.game import Game, Mask, State, action_index
from coven_rl.envs.core.layout import Bytes, Observation
from coven_rl.envs.core.options import Options, checked_count
from coven_rl.envs.core.position import Position
from coven_rl.envs.core.seeds import Deal, Dealer, checked_seed, derive
from coven_rl.envs.render import Renderer

MOST_GAMES = 200_000
MOST_THREADS = 256
DEALT_TOGETHER = 32  # once one row in this many lacks a next game
Floats = NDArray[np.float32]
Seen = tuple[Bytes, Mask]


@dataclass(frozen=True)
class Finished:
    """A game that has just ended."""

    deal: Deal
    outcome: Sequence[float]
    _state: State
    _form: str

    @property
    def truncated(self) -> bool:
        return self._state.truncated

    @property
    def scenario(self) -> Mapping[str, Any]:
        return self._state.scenario()

    @property
    def counters(self) -> Mapping[str, Sequence[int]]:
        return self._state.counters()

    @property
    def potential(self) -> Sequence[float]:
        """How well each player stood at the end, which tells a rout from a narrow win."""
        return self._state.potential()

    def observation(self, seat: int) -> Observation:
        """A seat's last observation."""
        return self._state.game.layout.shaped(self._state.observe(seat), self._form)


class Result(NamedTuple):
    """What some actions brought: a row of rewards for each, and the games they ended, by row."""

    rewards: Floats
    finished: dict[int, Finished]


class Decisions:
    """The pending decisions of some rows of a batch. Nothing is worked out until it is read."""

    def __init__(self, batch: "Batch", rows: Ints) -> None:
        self.batch, self.rows, self.game = batch, rows, batch.game
        self._moves = batch.moves[rows]

    def __len__(self) -> int:
        return len(self.rows)

    def live_rows(self) -> Ints:
        if not np.array_equal(self.batch.moves[self.rows], self._moves):
            raise InputError("these games have moved on since this view was made.")
        return self.rows

    @functools.cached_property
    def _seen(self) -> Seen:
        seen = self.game.layout.empty(len(self))
        self.batch.bank.observe(self.live_rows(), *seen)
        return seen

    @functools.cached_property
    def player(self) -> Ints:
        return self.batch.bank.players(self.live_rows())

    @property
    def observation(self) -> Observation:
        return self.observed(self.batch.options.observation)

    def observed(self, form: str) -> Observation:
        """The observations in a given form, whichever the batch was asked for."""
        return self.game.layout.shaped(self._seen[0], form)

    @property
    def action_mask(self) -> Mask:
        return self._seen[1]

    def position(self, index: int) -> Position:
        return Position(self.batch.bank.state(int(self.live_rows()[index])))


class View(Decisions):
    """Every row of a batch after a step. A done row already shows its next game."""

    def __init__(
        self, batch: "Batch", seen: Seen, result: Result, counters: dict[str, Ints]
    ) -> None:
        super().__init__(batch, batch.rows)
        self.rewards, self.finished = result
        self._seen, self.player = seen, batch.bank.players(batch.rows)  # to outlast later steps
        self.done, self.truncated = np.zeros(len(self), bool), np.zeros(len(self), bool)
        self.counters = counters  # for a done row, the finished game's
        for row, finished in self.finished.items():
            self.done[row], self.truncated[row] = True, finished.truncated


def whole_numbers(actions: ArrayLike, count: int) -> NDArray[Any]:
    given = np.asarray(actions)
    if given.shape != (count,) or given.dtype.kind not in "iu":
        raise IllegalAction(
            f"expected {count} whole numbers as actions, not {given.dtype} of shape {given.shape}."
        )
    return given


class Batch:
    """`reset` and `step` move every row. `start` and `play` move some, for runners to build on."""

    def __init__(
        self, game: Game, options: Options, size: int, seed: int | None, threads: int, copy: bool
    ) -> None:
        self.game, self.options = game, options
        self.size = checked_count("size", size, MOST_GAMES)
        self.rows = np.arange(self.size, dtype=np.int64)
        self.moves = np.zeros(self.size, np.int64)  # counts each row's changes
        self.bank = game.new_bank(self.size, checked_count("threads", threads, MOST_THREADS))
        self.observation_space = game.layout.space(options.observation)
        self.buffers = None if copy else game.layout.empty(self.size)
        self._potentials = np.zeros((self.size, game.players))
        self._deals: dict[int, Deal] = {}
        self._is_midway = False  # through a step, as Ctrl-C may leave it
        self._renderer = Renderer(options.render_mode)
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        """Fix the run of games that later starts draw from."""
        self._dealer = Dealer(seed)
        self._upcoming: dict[int, Deal] = {}  # each row's next game
        self._undealt = set(range(self.size))
        self.bank.forget_prepared()
        self._rng = np.random.default_rng(derive(self._dealer.seed, "random actions"))

    def set_scenario(self, **options: Any) -> None:
        """Change the game's `scenario_options` for the games that start from now on."""
        self.use(self.game.with_scenario(**options))

    def use(self, game: Game) -> None:
        if game is not self.game:
            self.game = self.bank.game = game
            self.bank.forget_prepared()

    def reset(self, seed: int | None = None) -> View:
        if seed is not None:
            self.seed(seed)
        self.start(self.rows)
        self._is_midway = False
        seen = self.buffers or self.game.layout.empty(self.size)
        self.bank.observe(self.rows, *seen)
        nothing = Result(np.zeros((self.size, self.game.players), np.float32), {})
        return View(self, seen, nothing, self.bank.counters())

    def step(self, actions: ArrayLike) -> View:
        chosen, legal = self._checked(self.rows, actions)
        seen = self.buffers or self.game.layout.empty(self.size)
        self._is_midway = True
        if legal.all():
            with self.bank.stepping(self.rows, chosen, *seen) as over:
                view = self._go_on(over, seen)
        else:
            view = self._go_on(self._play_or_forfeit(self.rows, chosen, legal), seen)
            self.bank.observe(self.rows, *seen)
        self._is_midway = False
        return view

    def _go_on(self, over: Flags, seen: Seen) -> View:
        result, counters = self._settle(self.rows, over), self.bank.counters()
        self.start(self.rows[over])
        return View(self, seen, result, counters)

    def random_actions(self) -> Ints:
        self._check_started()
        return self.bank.pick_legal(self.rows, self._rng.random(self.size))

    def decisions(self, rows: Ints) -> Decisions:
        return Decisions(self, rows)

    def turned(self, turn: float) -> Self:
        """Its games under other dice, to `play` on. Start no game in either while it is in use."""
        other, seeds = copy.copy(self), self._rng.integers(2**62, size=self.size)
        other.bank, other.buffers = self.bank.turned(self.rows, turn, seeds), None
        other.moves, other._potentials = self.moves.copy(), self._potentials.copy()
        return other

    def start(self, rows: Ints, seeds: Sequence[int] | None = None) -> None:
        """Begin new games: those that `env.reset(seed)` gives, or else the next of the run."""
        if len(rows) == 0:
            return
        if seeds is None:
            deals = self._next_deals(rows.tolist())
        else:
            deals = [Deal(seed, seed) for seed in map(checked_seed, seeds)]
        self.bank.start(rows, deals)
        self._deals.update(zip(rows.tolist(), deals, strict=True))
        self.moves[rows] += 1
        self._potentials[rows] = 0  # a lead that automatic set-up gives is paid with the first step

    def _next_deals(self, rows: list[int]) -> list[Deal]:
        """Games are set up quicker many at a time, but too many would leave other threads idle."""
        if len(self._undealt) * DEALT_TOGETHER > self.size or not self._undealt.isdisjoint(rows):
            dealt = {row: self._dealer.deal(row, self.size) for row in sorted(self._undealt)}
            self.bank.prepare(list(dealt.values()))
            self._upcoming |= dealt
            self._undealt.clear()
        self._undealt.update(rows)
        return [self._upcoming.pop(row) for row in rows]

    def play(self, rows: Ints, actions: ArrayLike) -> Result:
        """One action in each of some rows. A game that ends waits to be started again."""
        return self._settle(rows, self._play_or_forfeit(rows, *self._checked(rows, actions)))

    def _play_or_forfeit(self, rows: Ints, chosen: Ints, legal: Flags) -> Flags:
        over = ~legal
        over[legal] = self.bank.play(rows[legal], chosen[legal])
        return over

    def _settle(self, rows: Ints, over: Flags) -> Result:
        self.moves[rows] += 1
        finished = {row: self._finished(row) for row in rows[over].tolist()}
        rewards = np.zeros((len(rows), self.game.players), np.float32)
        if finished:
            rewards[over] = [game.outcome for game in finished.values()]
        if self.options.shaping:
            potentials = self.bank.potentials(rows) * ~over[:, None]
            rewards += self.options.shaping * (potentials - self._potentials[rows])
            self._potentials[rows] = potentials
        return Result(rewards, finished)

    def index_of(self, action: object) -> int:
        """One action as `play` takes it. In forfeit mode, nonsense is as illegal as anything."""
        try:
            return action_index(action, self.game.layout.actions)
        except IllegalAction:
            if self.options.forfeit:
                return self.game.layout.actions
            raise

    def _check_started(self) -> None:
        if not self._deals:
            raise InputError("call reset() before using the batch.")
        if self._is_midway:
            raise InputError("a step was interrupted, so call reset() before going on.")

    def _checked(self, rows: Ints, actions: ArrayLike) -> tuple[Ints, Flags]:
        self._check_started()
        given = whole_numbers(actions, len(rows))
        chosen = given.astype(np.int64)
        legal = self.bank.are_legal(rows, chosen)
        if not self.options.forfeit and not legal.all():
            first = int(np.argmin(legal))
            try:
                self.bank.state(int(rows[first])).checked(given[first])
            except IllegalAction as error:
                raise IllegalAction(f"game {rows[first]}: {error}") from None
        return chosen, legal

    def _finished(self, row: int) -> Finished:
        state = self.bank.state(row)
        outcome = state.outcome() if state.done else self.game.forfeit(state.player)
        return Finished(self._deals[row], outcome, state, self.options.observation)

    def render(self, row: int = 0) -> Any:
        self._check_started()
        if row not in self._deals:
            raise InputError(f"this batch has rows 0 to {self.size - 1}, not {row!r}.")
        return self._renderer.render(self.bank.state(row).scene())

    def close(self) -> None:
        self.bank.close()
        self._renderer.close()
