"""The interface that a game implements, and that every adapter is written against."""

import copy
import inspect
import json
import numbers
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.errors import IllegalAction, InputError
from coven_rl.envs.core.layout import Bytes, Layout, Observation
from coven_rl.envs.core.names import unknown
from coven_rl.envs.core.scene import Event, Panel, Place, Scene
from coven_rl.envs.core.seeds import Deal, checked_seed, derive, draws, pick

if TYPE_CHECKING:
    from coven_rl.envs.core.almanac import Almanac
    from coven_rl.envs.core.bank import Bank
    from coven_rl.envs.core.guide import Guide
    from coven_rl.envs.core.levers import Levers

Mask = NDArray[np.int8]
DUEL = 2  # teams


class Game(ABC):
    """The fixed facts of a game, which never change once it is built.

    Its constructor takes the game's options, all with defaults.
    """

    name: str
    version: int = 0
    players: int = 2
    layout: Layout
    counter_names: tuple[str, ...] = ()
    is_slow: ClassVar[bool] = False  # to play out, so that runs and searches ask less of it
    scenario_options: ClassVar[tuple[str, ...]] = ()  # those that may change between games
    built_with: Mapping[str, Any] = {}  # the options that `load_game` gave it, if JSON holds them

    @property
    def id(self) -> str:
        return f"{self.name}-v{self.version}"

    @property
    def teams(self) -> tuple[int, ...]:
        """The team of each seat."""
        return tuple(range(self.players))

    @property
    def rules_digest(self) -> str:
        """Tells one set of house rules from another."""
        return ""

    def totals(self, counters: Mapping[str, Sequence[int]]) -> dict[str, float]:
        """Each counter of a game, over all its players."""
        return {name: float(sum(counts)) for name, counts in counters.items()}

    @abstractmethod
    def new_state(self, seed: int) -> "State":
        """The game of this seed, at its first decision."""

    def deal(self, deal: Deal, dice: Sequence[int] | None = None) -> "State":
        """Like `new_state`, for games that pool their maps or take supplied dice."""
        state = self.new_state(deal.seed)
        if dice is not None:
            state.supply_dice(dice)
        return state

    def with_scenario(self, **options: Any) -> Self:
        """The same game with other `scenario_options`."""
        for name in options:
            if name not in self.scenario_options:
                raise unknown("scenario option", name, self.scenario_options)
        return self

    def restore(self, snapshot: Mapping[str, Any], seed: int) -> "State":
        """The state that a snapshot describes, with dice from `seed`."""
        raise NotImplementedError(f"{self.name} has no snapshots")

    @classmethod
    def from_recipe(cls, recipe: Mapping[str, Any]) -> Self:
        """The game that `State.recipe` describes."""
        return cls(**recipe)

    def new_bank(self, size: int, threads: int) -> "Bank":
        from coven_rl.envs.core.bank import PlainBank

        return PlainBank(self)

    def levers(self) -> "Levers":
        """What a balance study can force and vary."""
        from coven_rl.envs.core.levers import Levers

        return Levers(self)

    def guide(self) -> "Guide":
        """What the table shows people beyond the scene, and lets them set up."""
        from coven_rl.envs.core.guide import Guide

        return Guide(self)

    def almanac(self) -> "Almanac":
        """What `coven check` and `coven odds` ask."""
        raise InputError(f"{self.name} has no lists or odds.")

    def forfeit(self, player: int) -> list[float]:
        """The outcome when a player gives up: its team is last, and the others tie for first."""
        share = 1 / max(len(set(self.teams)) - 1, 1)
        return [-1.0 if team == self.teams[player] else share for team in self.teams]

    def __deepcopy__(self, memo: object) -> Self:
        return self


class State(ABC):
    """One game in progress, dice and hidden cards included."""

    game: Game

    @property
    @abstractmethod
    def player(self) -> int:
        """Who decides now, which need not be whose turn it is."""

    @property
    @abstractmethod
    def done(self) -> bool: ...

    @abstractmethod
    def legal_actions(self) -> Sequence[int]:
        """In ascending order. Empty exactly when the game is done."""

    @abstractmethod
    def play(self, action: int) -> None:
        """Play an action that is known to be legal, up to the next decision."""

    @abstractmethod
    def outcome(self) -> Sequence[float]:
        """From -1 to 1 for each player, once the game is done."""

    @abstractmethod
    def observe(self, seat: int) -> Bytes:
        """A fresh flat array, as the game's layout describes."""

    @abstractmethod
    def reseed(self, seed: int) -> None:
        """Replace the dice, and reshuffle whatever the deciding player cannot see."""

    @property
    def truncated(self) -> bool:
        """Whether a limit that is not in the rules ended the game."""
        return False

    def apply(self, action: object) -> None:
        """Play an action, or raise `IllegalAction` and change nothing."""
        self.play(self.checked(action))

    def checked(self, action: object) -> int:
        index = action_index(action, self.game.layout.actions)
        if not self.is_legal(index):
            raise IllegalAction(f"action {index} is not legal now. {self.prompt()}")
        return index

    def is_legal(self, action: int) -> bool:
        return action in self.legal_actions()

    def action_mask(self) -> Mask:
        mask = np.zeros(self.game.layout.actions, np.int8)
        mask[list(self.legal_actions())] = 1
        return mask

    def look(self, seat: int, form: str = "flat") -> tuple[Observation, Mask]:
        """A seat's observation and mask. Only the deciding player has legal actions."""
        seen, mask = self.game.layout.shaped(self.observe(seat), form), self.action_mask()
        return seen, mask if seat == self.player else np.zeros_like(mask)

    def copy(self) -> Self:
        """An independent copy that will roll the same dice."""
        return copy.deepcopy(self)

    def sample(self, seed: int | None = None) -> Self:
        """A playable copy whose dice are unrelated to any real game's, whatever the seed."""
        sample = self.copy()
        sample.reseed(sample_seed(seed))
        return sample

    def play_out(self, seed: int) -> int:
        """Play to the end, with actions picked at random from `seed`, and say how many."""
        picks, played = draws(seed, "playout"), 0
        while not self.done:
            self.play(pick(picks, self.legal_actions()))
            played += 1
        return played

    def potential(self) -> Sequence[float]:
        """How well each player stands, for reward shaping. Zero at the start."""
        return [0.0] * self.game.players

    def counters(self) -> Mapping[str, Sequence[int]]:
        """A total for each player, under each of the game's `counter_names`."""
        return {}

    def scenario(self) -> Mapping[str, Any]:
        """How the game was set up, for grouping results."""
        return {}

    def snapshot(self) -> dict[str, Any]:
        """The referee's view without the dice, as JSON-ready data."""
        raise NotImplementedError(f"{self.game.name} has no snapshots")

    def recipe(self) -> Mapping[str, Any]:
        """JSON-ready options that make a game which deals this one again, for its replay.

        By default, those it was built with, and any others that it keeps under their own names.
        """
        game = self.game
        names = inspect.signature(type(game)).parameters
        kept = {name: getattr(game, name) for name in names if hasattr(game, name)}
        changeable = {name: kept[name] for name in game.scenario_options if name in kept}
        return {**kept, **game.built_with, **changeable}

    def fingerprint(self) -> Any:
        """JSON-ready facts of the position, without wording, that a replay checks at each step.

        Changing what it holds refuses every replay already saved.
        """
        return [list(self.legal_actions()), dict(self.counters())]

    def supply_dice(self, faces: Sequence[int] | None) -> None:
        """Queue faces to be rolled next; `None` goes back to the generator.

        Replays learn which of them a step used from its `events`.
        """
        raise InputError(f"{self.game.name} takes no supplied dice.")

    def prompt(self) -> str:
        return "The game is over." if self.done else f"Player {self.player}: choose an action."

    def describe(self, action: int) -> str:
        """A legal action in words."""
        return f"Action {action}"

    def place(self, action: int) -> Place:
        return Place()

    def events(self) -> Sequence[Event]:
        """What happened in the last step."""
        return ()

    def scene(self) -> Scene:
        panels = tuple(Panel(f"Player {seat}", 0) for seat in range(self.game.players))
        return Scene(self.game.name, self.prompt(), panels)


def json_copy(data: Mapping[str, Any] | None) -> dict[str, Any] | None:
    """The data as a JSON file would give it back, or None if one cannot hold it."""
    try:
        text = json.dumps(data and dict(data), allow_nan=False, default=lambda item: item.tolist())
    except (AttributeError, TypeError, ValueError):
        return None
    copied: dict[str, Any] | None = json.loads(text)
    return copied


def sample_seed(seed: int | None) -> int:
    """In a stream that no real game draws from."""
    return derive(checked_seed(seed), "sample")


def action_index(action: Any, actions: int) -> int:
    """An action as a Python integer, whichever library's integer it came as."""
    if type(action) is not int:
        action = action.item() if getattr(action, "shape", None) == () else action
        if isinstance(action, bool) or not isinstance(action, numbers.Integral):
            raise IllegalAction(f"action {action!r} is not a whole number.")
    if not 0 <= action < actions:
        raise IllegalAction(f"action {action} is out of range: actions are 0 to {actions - 1}.")
    return int(action)


def outcome_by_place(vp: Sequence[int]) -> list[float]:
    """From 1 for first place to -1 for last, in equal steps. Players who tie share their places."""
    return [sum((own > other) - (own < other) for other in vp) / (len(vp) - 1) for own in vp]
