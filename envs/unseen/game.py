"""What both of The Unseen's games put behind the Game interface."""

import copy
import functools
import hashlib
import json
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self

from pydantic import TypeAdapter, ValidationError

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.game import Game, State
from coven_rl.envs.core.names import find
from coven_rl.envs.core.schema import Versioned, explain
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.armory import SLOT_OPTIONS
from coven_rl.envs.unseen.cards import Cards
from coven_rl.envs.unseen.referee import (
    Auditor,
    Choice,
    Model,
    Question,
    Referee,
)
from coven_rl.envs.unseen.sheet import Sheet
from coven_rl.envs.unseen.state import Snapshot, UnseenState, W
from coven_rl.envs.unseen.world import YES_OR_NO, World

MOST_TOTAL = 10**9  # in a snapshot


class UnseenGame(Game, Generic[W]):
    world_type: ClassVar[type[World]]
    state_type: ClassVar[type[UnseenState[Any]]]
    team_counters: ClassVar[tuple[str, ...]] = ()  # each seat shows its team's count
    game_counters: ClassVar[tuple[str, ...]] = ()  # and of these, the whole game's
    is_slow = True
    team_size: int
    sheet: Sheet
    cards: Cards
    map: Versioned
    choose: Callable[..., None]  # checks and sets all its `scenario_options`

    @abstractmethod
    def set_up(self, seed: int) -> W:
        """The world before its first step. It has no referee, so dice and cards must wait."""

    @abstractmethod
    def step(self, world: W) -> None:
        """Play a short stretch, such as one action, which runs again for each decision in it."""

    def opening(self, world: W) -> Question | None:
        """The decision that the next step begins with, if it is known without playing the step.

        This only saves time. It must not change the world, and it has no referee.
        """
        return None

    @abstractmethod
    def options(self) -> dict[str, Any]:
        """JSON-ready keywords that build this game again, with `rules` and `map` in full."""

    def attach(self, world: W) -> W:
        """Give a world the content that it reads, which no snapshot holds."""
        world.cards = self.cards
        return world

    def number_choices(self, cells: int, models: int, options: Sequence[str]) -> tuple[str, ...]:
        """Give each choice its action. Returns every option: these, and the shared ones."""
        named = (*options, *YES_OR_NO, *SLOT_OPTIONS)
        for item in self.cards.items:
            require(not find(item, named), f"items: the rules need the name {item!r}. Rename it.")
        named += tuple(self.cards.items)
        self.choices: tuple[Choice, ...] = (*range(cells), *map(Model, range(models)), *named)
        self.action_of = {choice: action for action, choice in enumerate(self.choices)}
        return named

    @functools.cached_property
    def rules_digest(self) -> str:
        return hashlib.sha256(self.sheet.model_dump_json().encode()).hexdigest()[:12]

    def with_scenario(self, **options: Any) -> Self:
        game = copy.copy(super().with_scenario(**options))
        game.choose(**{name: getattr(self, name) for name in self.scenario_options} | options)
        return game

    @functools.cached_property
    def teams(self) -> tuple[int, ...]:
        return tuple(seat // self.team_size for seat in range(self.players))

    def content(self) -> Any:
        """Its `rules` and `map` in full, as a copy that is the caller's."""
        return json.loads(self._content)

    @functools.cached_property
    def _content(self) -> str:
        rules, plan = self.sheet.model_dump(mode="json"), self.map.model_dump(mode="json")
        return json.dumps({"rules": rules, "map": plan})

    def totals(self, counters: Mapping[str, Sequence[int]]) -> dict[str, float]:
        totals = super().totals(counters)
        for name in self.team_counters:
            totals[name] /= self.team_size
        return totals | {name: float(counters[name][0]) for name in self.game_counters}

    def new_state(self, seed: int) -> State:
        return self.deal(Deal(seed, seed))

    def deal(self, deal: Deal, dice: Sequence[int] | None = None) -> State:
        state = self.state_type(self, self.attach(self.set_up(deal.seed)), deal.seed)
        state.supply_dice(dice)
        state.run(Referee((), state.luck))
        return state

    @classmethod
    def from_recipe(cls, recipe: Mapping[str, Any]) -> Self:
        """It takes no name for a path."""
        for name in ("rules", "map"):
            require(isinstance(recipe.get(name), Mapping), f"{name}: expected a table.")
        try:
            return cls(**recipe)
        except TypeError as error:
            raise InputError(f"its options cannot be used: {error}.") from None

    def restore(self, snapshot: Mapping[str, Any], seed: int) -> State:
        """The game goes on under the rules that the snapshot holds."""
        with located("snapshot"):
            if isinstance(snapshot, Mapping) and snapshot.get("env", self.id) != self.id:
                raise InputError(f"it is of {snapshot['env']}, and this is {self.id}.")
            saved = Snapshot.read(snapshot)
            game = self if saved.recipe == self.options() else self.from_recipe(saved.recipe)
            same = game.layout == self.layout and game.teams == self.teams
            require(same, "its teams, map or cards differ from this environment's.")
            state = game.state_type(game, game.read_world(saved.world), seed)
            state.run(Auditor(saved.tape, state.luck))
            state.log = ()
            return state

    @classmethod
    @functools.cache
    def schema(cls) -> TypeAdapter[Any]:
        """Of its worlds."""
        return TypeAdapter(cls.world_type)

    def read_world(self, data: Mapping[str, Any]) -> W:
        try:
            world = self.attach(self.schema().validate_python(data))
        except ValidationError as error:
            raise InputError(explain(error)) from None
        numbers = numbers_in(self.schema().dump_python(world, mode="json"))
        require(max(map(abs, numbers)) <= MOST_TOTAL, f"a number is over {MOST_TOTAL:,}.")
        world.check()
        return world


def numbers_in(data: Any) -> Iterator[int]:
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from numbers_in(each)
    elif isinstance(data, int):
        yield data
