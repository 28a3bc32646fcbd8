"""Coven's Multiplayer Battles behind the Game interface."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Self

from coven_rl.envs.core.compiled import Loops, scratch_dtype
from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.house_rules import HouseRules
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.records import NONE, dtype_of
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.slots import slot_dtype
from coven_rl.envs.coven.game import FEWEST_MODEL_ROWS, TASKS_A_MODEL, Coven, CovenState
from coven_rl.envs.coven.house_rules import apply_house_rules
from coven_rl.envs.coven.multiplayer import engine, observe
from coven_rl.envs.coven.multiplayer.describe import MultiplayerNarrator
from coven_rl.envs.coven.multiplayer.features import Observation, layout_for
from coven_rl.envs.coven.multiplayer.guide import MultiplayerGuide
from coven_rl.envs.coven.multiplayer.levers import MultiplayerLevers
from coven_rl.envs.coven.multiplayer.prospects import Prospects
from coven_rl.envs.coven.multiplayer.rulebook import MultiplayerRulebook, printed_multiplayer_rules
from coven_rl.envs.coven.multiplayer.snapshot import Snapshot, lay_out, scenario_of, take_snapshot
from coven_rl.envs.coven.multiplayer.state import Battle
from coven_rl.envs.coven.recipe import PlainRecipe, plain_recipe_of
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.scenario import Scenario
from coven_rl.envs.coven.sheet import Designation
from coven_rl.envs.multiplayer import scoring
from coven_rl.envs.multiplayer.describe import TALLIES
from coven_rl.envs.multiplayer.game import WarGame, WarState
from coven_rl.envs.multiplayer.sheet import USUAL_PLAYERS, checked_players, pack
from coven_rl.envs.multiplayer.snapshot import fingerprint_of
from coven_rl.envs.multiplayer.state import SEATS

EMPTY_SEAT = (0, 0)  # as `start` reads it: any Mission, and no units


class Recipe(PlainRecipe):
    pick_order: tuple[int, ...] | None


class CovenMultiplayer(WarGame, Coven):
    """Coven for three to five players. docs/multiplayer.md describes the options."""

    name = "coven_multiplayer"
    counter_names = (*TALLIES, "injuries", "slain")
    scenario_options = ("lists", "map", "split")
    loops = Loops.over(engine.start, engine.play, observe.observe, scoring.potential)
    rulebook: MultiplayerRulebook

    def __init__(
        self,
        players: int = USUAL_PLAYERS,
        lists: Any = None,
        map: Any = None,
        split: str = "train",
        rules: HouseRules = None,
        designations: Any = None,
        setup: str = "manual",
        pick_order: Sequence[int] | None = None,
    ) -> None:
        self.players = checked_players(players)
        super().__init__(lists, None, map, split, rules, designations, setup)
        if pick_order is not None:
            self._adopt(self.with_pick_order(pick_order).rulebook)

    @classmethod
    def from_recipe(cls, recipe: Mapping[str, Any]) -> Self:
        saved = Recipe.read(recipe)
        game = cls(len(saved.lists), pick_order=saved.pick_order, **saved.rule_options())
        game.scenarios = saved.scenarios(game.rulebook, game.scenarios.split)
        return game

    def _rulebook(
        self, rules: HouseRules, printed: list[Designation], automatic: bool, first: int | None
    ) -> Rulebook:
        changed = apply_house_rules(rules, printed, printed_multiplayer_rules())
        return MultiplayerRulebook(*changed, automatic)

    def _adopt(self, rulebook: Rulebook) -> None:
        assert isinstance(rulebook, MultiplayerRulebook)
        core = rulebook.core
        cells = core.board_width * core.board_height
        models = SEATS * max(core.most_models, FEWEST_MODEL_ROWS)
        self.rulebook, self.rules = rulebook, rulebook.records
        self.layout = layout_for(core.board_width, core.board_height, models)
        pack(self.rules[0].war, core, self.players, self.layout.actions, rulebook.pick_order)
        self.scratch_dtype = scratch_dtype(
            dtype_of(Observation, cells=cells, models=models), dtype_of(Prospects, cells=cells)
        )
        battle = dtype_of(
            Battle,
            players=SEATS,
            cells=cells,
            models=models,
            units=models,
            actions=self.layout.actions,
            tasks=TASKS_A_MODEL * models,
        )
        self.slot_dtype = slot_dtype(battle)

    def with_pick_order(self, order: Sequence[int]) -> Self:
        game, book = copy.copy(self), self.rulebook
        game._adopt(MultiplayerRulebook(book.core, book.designations, book.automatic_setup, order))
        return game

    def levers(self) -> MultiplayerLevers:
        return MultiplayerLevers(self)

    def guide(self) -> MultiplayerGuide:
        return MultiplayerGuide(self)

    def set_up(self, deal: Deal) -> Scenario:
        dealt = super().set_up(deal)
        return dealt._replace(
            missions=(), codes=[*dealt.codes, *EMPTY_SEAT * (SEATS - self.players)]
        )

    def state_in(self, slot: Records, setup: Scenario) -> "MultiplayerState":
        return MultiplayerState(self, slot, setup)

    def restore(self, snapshot: Mapping[str, Any], seed: int) -> "MultiplayerState":
        """The battle goes on under the rules that the snapshot holds."""
        with located("snapshot"):
            if snapshot.get("env", self.id) != self.id:
                raise InputError(f"it is of {snapshot['env']}, and this is {self.id}.")
            saved = Snapshot.read(snapshot)
            game = self._under_the_rules_of(saved)
            state = game.state_in(game.new_slots(1), scenario_of(saved, game.rulebook))
            state.reseed(seed)
            lay_out(saved, state.record, state.world, game.rulebook)
            state.play(NONE)
            return state

    def _under_the_rules_of(self, saved: Snapshot) -> Self:
        if len(saved.designations) != self.players:
            raise InputError(f"it has {len(saved.designations)} players, and this {self.players}.")
        game, book = copy.copy(self), self.rulebook
        rules = saved.rules, saved.designations, saved.automatic_setup, saved.pick_order
        # Ours keeps the Orders in their places, even if a JSON writer has sorted the keys.
        if rules != (book.core, book.designations, book.automatic_setup, book.pick_order):
            game._adopt(MultiplayerRulebook(*rules))
        if game.layout != self.layout:
            raise InputError("its board or number of models differs from this environment's.")
        return game


class MultiplayerState(WarState, CovenState):
    game: CovenMultiplayer

    @property
    def narrator(self) -> MultiplayerNarrator:
        return MultiplayerNarrator(self.record, self.world, self.game.rulebook)

    def scenario(self) -> Mapping[str, Any]:
        return {name: tags for name, tags in super().scenario().items() if name != "missions"}

    def snapshot(self) -> dict[str, Any]:
        return take_snapshot(self.game.id, self.narrator, self.game.rulebook, self.setup)

    def recipe(self) -> Mapping[str, Any]:
        order = self.game.rulebook.pick_order
        return plain_recipe_of(self.setup, self.game.rulebook) | {"pick_order": order and [*order]}

    def fingerprint(self) -> Any:
        models = self.record.models
        fields = ("index", "cell", "injuries", "ready")
        return [
            *fingerprint_of(self.record.war),
            *(models[f][models["alive"]].tolist() for f in fields),
        ]
