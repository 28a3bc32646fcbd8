"""Hand-written agents that run compiled, on one position or inside a batch."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Explanation, explanation
from coven_rl.envs import Decisions, Game, InputError, Position
from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.compiled import CompiledGame, CompiledState
from coven_rl.envs.core.compiled_bank import CompiledBank
from coven_rl.envs.core.dice import WORD
from coven_rl.envs.core.loops import DICE_WORDS, Records
from coven_rl.envs.core.records import dtype_of
from coven_rl.envs.core.world import Dice


class Script(Agent):
    """A kernel that values each legal action, wrapped by `loops.script_loop`."""

    stateless = True
    game_type: ClassVar[type[CompiledGame]]
    loop: ClassVar["staticmethod[..., None]"]

    @abstractmethod
    def settings(self, game: Any) -> Records:
        """One record for the kernel: its weights, and its working space."""

    def choose(self, position: Position) -> int:
        return int(self._run(position.game, self._arrays_of(position), with_values=False)[0][0])

    def choose_batch(self, view: Decisions) -> Ints:
        return self._run(view.game, self._arrays_in(view), with_values=False)[0]

    def values(self, view: Decisions) -> Floats:
        """What it makes of every action, in its own units. An illegal one is minus infinity."""
        return self._run(view.game, self._arrays_in(view), with_values=True)[1]

    def _explain(self, position: Position, top: int | None) -> Explanation:
        actions, worths = self._run(position.game, self._arrays_of(position), with_values=True)
        values = {action: float(worths[0, action]) for action in position.legal_actions()}
        return explanation(position, int(actions[0]), top, values=values)

    def _arrays_of(self, position: Position) -> tuple[Any, ...]:
        self._check(position.game)
        state = position.sample(0)
        assert isinstance(state, CompiledState)
        return state.arrays()

    def _arrays_in(self, view: Decisions) -> tuple[Any, ...]:
        self._check(view.game)
        bank = view.batch.bank
        assert isinstance(bank, CompiledBank)
        return bank.arrays(view.live_rows())

    def _check(self, game: Game) -> None:
        if getattr(game, "loops", None) is not self.game_type.loops:  # a subclass may have others
            raise InputError(f"this script plays {self.game_type.name}, not {game.name}.")

    def _run(self, game: Game, arrays: tuple[Any, ...], with_values: bool) -> tuple[Ints, Floats]:
        dice = np.zeros(1, dtype_of(Dice))
        dice["words"] = self.rng.integers(WORD, size=DICE_WORDS)
        actions = np.empty(len(arrays[-1]), np.int64)
        worths = np.full((len(actions) * with_values, game.layout.actions), -np.inf, np.float32)
        self.loop(*arrays, actions, worths, dice, self.settings(game))
        return actions, worths
