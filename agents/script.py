"""Hand-written agents that run compiled, on one position or inside a batch."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from coven_rl.agents.base import Agent
from coven_rl.envs import Decisions, Game, InputError, Position
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.compiled import CompiledState
from coven_rl.envs.core.compiled_bank import CompiledBank
from coven_rl.envs.core.dice import WORD
from coven_rl.envs.core.loops import DICE_WORDS, Records
from coven_rl.envs.core.records import dtype_of
from coven_rl.envs.core.world import Dice


class Script(Agent):
    """A kernel that values each legal action, wrapped by `loops.script_loop`."""

    stateless = True
    game_type: ClassVar[type[Game]]
    loop: ClassVar["staticmethod[..., None]"]

    @abstractmethod
    def settings(self, game: Any) -> Records:
        """One record for the kernel: its weights, and its working space."""

    def choose(self, position: Position) -> int:
        self._check(position.game)
        state = position.sample(0)
        assert isinstance(state, CompiledState)
        return int(self._run(state.game, state.arrays())[0])

    def choose_batch(self, view: Decisions) -> Ints:
        self._check(view.game)
        bank = view.batch.bank
        assert isinstance(bank, CompiledBank)
        return self._run(view.game, bank.arrays(view.live_rows()))

    def _check(self, game: Game) -> None:
        if not isinstance(game, self.game_type):
            raise InputError(f"this script plays {self.game_type.name}, not {game.name}.")

    def _run(self, game: Game, arrays: tuple[Any, ...]) -> Ints:
        dice = np.zeros(1, dtype_of(Dice))
        dice["words"] = self.rng.integers(WORD, size=DICE_WORDS)
        actions = np.empty(len(arrays[-1]), np.int64)
        self.loop(*arrays, actions, dice, self.settings(game))
        return actions
