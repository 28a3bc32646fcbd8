"""Coven behind the Game interface."""

import copy
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from coven_rl.envs.core.compiled import (
    CompiledGame,
    CompiledState,
    Loops,
    scratch_dtype,
)
from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.house_rules import HouseRules
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.options import checked_seat, checked_split, for_each_seat, is_automatic
from coven_rl.envs.core.records import NONE, dtype_of
from coven_rl.envs.core.scene import Event, Place, Scene
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.slots import slot_dtype
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.coven import deployment, engine, forecast, observe, restore
from coven_rl.envs.coven.almanac import CovenAlmanac
from coven_rl.envs.coven.battlefield import battlefield
from coven_rl.envs.coven.describe import PURPOSES, Narrator
from coven_rl.envs.coven.features import Observation, layout_for
from coven_rl.envs.coven.guide import CovenGuide
from coven_rl.envs.coven.house_rules import apply_house_rules, load_designation
from coven_rl.envs.coven.levers import CovenLevers
from coven_rl.envs.coven.lists import ArmyList, Muster
from coven_rl.envs.coven.pools import Pool, read_entries
from coven_rl.envs.coven.recipe import Recipe, fingerprint_of, recipe_of
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.scenario import Scenario, Scenarios, chosen_mission
from coven_rl.envs.coven.scene import scene_of
from coven_rl.envs.coven.sheet import Designation
from coven_rl.envs.coven.snapshot import Snapshot, take_snapshot
from coven_rl.envs.coven.state import Battle, Happened, Purpose

FEWEST_MODEL_ROWS = 10  # a side, so that a lower `most_models` keeps the observation's shape
LANES = 16  # 16-bit numbers to a vector
TASKS_A_MODEL = 8  # more than can wait on the agenda at once


class Coven(CompiledGame):
    """The one-page skirmish game. docs/environment.md describes the options."""

    name = "coven"
    counter_names: tuple[str, ...] = ("vp", "injuries", "slain")
    scenario_options: ClassVar[tuple[str, ...]] = ("lists", "missions", "map", "split")
    loops = Loops.over(deployment.start, engine.play, observe.observe, forecast.potential)

    def __init__(
        self,
        lists: Any = None,
        missions: Any = None,
        map: Any = None,
        split: str = "train",
        rules: HouseRules = None,
        designations: Any = None,
        setup: str = "manual",
        first_turn: int | None = None,
    ) -> None:
        entries = [read_entries(each) for each in for_each_seat("lists", lists, self.players)]
        named = for_each_seat("designations", designations, self.players)
        printed = [
            load_designation(name or next((e.designation for e in pool if e.designation), None))
            for name, pool in zip(named, entries, strict=True)
        ]
        automatic = is_automatic(setup)
        first = checked_seat("first_turn", first_turn, self.players)
        self._adopt(self._rulebook(rules, printed, automatic, first))
        self.scenarios = Scenarios(
            pools=tuple(Pool(*seat) for seat in zip(entries, self.rulebook.musters, strict=True)),
            missions=self._missions(missions),
            terrain=self.rulebook.load_map(map),
            split=checked_split(split),
        )

    @classmethod
    def from_recipe(cls, recipe: Mapping[str, Any]) -> Self:
        saved = Recipe.read(recipe)
        game = cls(**saved.rule_options())
        game.scenarios = saved.scenarios(game.rulebook, game.scenarios.split)
        return game

    def _rulebook(
        self, rules: HouseRules, printed: list[Designation], automatic: bool, first: int | None
    ) -> Rulebook:
        return Rulebook(*apply_house_rules(rules, printed), automatic, first)

    def _adopt(self, rulebook: Rulebook) -> None:
        core = rulebook.core
        cells = core.board_width * core.board_height
        models = self.players * max(core.most_models, FEWEST_MODEL_ROWS)
        self.rulebook, self.rules = rulebook, rulebook.records
        self.layout = layout_for(core.board_width, core.board_height, models)
        self.scratch_dtype = scratch_dtype(
            dtype_of(Observation, cells=cells, models=models),
            dtype_of(observe.Scratch, cells=cells, lanes=models + -models % LANES),
        )
        battle = dtype_of(
            Battle,
            players=self.players,
            cells=cells,
            models=models,
            actions=self.layout.actions,
            tasks=TASKS_A_MODEL * models,
        )
        self.slot_dtype = slot_dtype(battle)

    def _missions(self, missions: Any) -> tuple[str | None, ...]:
        titles = for_each_seat("missions", missions, self.players)
        return tuple(map(chosen_mission, titles, self.rulebook.designations))

    @property
    def rules_digest(self) -> str:
        return self.rulebook.digest

    def with_scenario(self, **options: Any) -> Self:
        super().with_scenario(**options)
        changes: dict[str, Any] = {}
        if "lists" in options:
            entries = map(read_entries, for_each_seat("lists", options["lists"], self.players))
            changes["pools"] = tuple(map(Pool, entries, self.rulebook.musters))
        if "missions" in options:
            changes["missions"] = self._missions(options["missions"])
        if "map" in options:
            changes["terrain"] = self.rulebook.load_map(options["map"])
        if "split" in options:
            changes["split"] = checked_split(options["split"])
        game = copy.copy(self)
        game.scenarios = self.scenarios._replace(**changes)
        return game

    def with_first_turn(self, seat: int) -> Self:
        game, book = copy.copy(self), self.rulebook
        game._adopt(Rulebook(book.core, book.designations, book.automatic_setup, seat))
        return game

    def levers(self) -> CovenLevers:
        return CovenLevers(self)

    def guide(self) -> CovenGuide:
        return CovenGuide(self)

    def almanac(self) -> CovenAlmanac:
        return CovenAlmanac(self)

    def all_lists(self, seat: int = 0) -> list[ArmyList]:
        """Every list that a seat's Designation allows."""
        return self.rulebook.musters[seat].all_lists()

    def set_up(self, deal: Deal) -> Scenario:
        return self.scenarios.draw(deal, self.rulebook)

    def board_of(self, terrain: Terrain) -> Records:
        return battlefield(terrain, self.rulebook.core.cover_range)

    def state_in(self, slot: Records, setup: Scenario) -> "CovenState":
        return CovenState(self, slot, setup)

    def restore(self, snapshot: Mapping[str, Any], seed: int) -> "CovenState":
        """The battle goes on under the rules that the snapshot holds."""
        with located("snapshot"):
            saved = Snapshot.read(snapshot)
            if saved.env != self.id:
                raise InputError(f"it is of {saved.env}, and this is {self.id}.")
            game = copy.copy(self)
            rules = saved.rules, saved.designations, saved.automatic_setup, saved.first_turn
            # Ours keeps the Orders in their places, even if a JSON writer has sorted the keys.
            if rules != self.rulebook.arguments:
                game._adopt(Rulebook(*rules))
            if game.layout != self.layout:
                raise InputError("its board or number of models differs from this environment's.")
            state = game.state_in(game.new_slots(1), restore.scenario_of(saved, game.rulebook))
            state.reseed(seed)
            restore.lay_out(saved, state.record, state.world, game.rulebook)
            state.play(NONE)
            return state


class CovenState(CompiledState):
    game: Coven
    setup: Scenario

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.record, self.world, self.game.rulebook)

    def scenario(self) -> Mapping[str, Any]:
        return {
            "lists": [str(army) for army in self.setup.lists],
            "list_kinds": list(map(Muster.kind_of, self.game.rulebook.musters, self.setup.lists)),
            "missions": list(self.setup.missions),
            "map": self.setup.terrain.name,
        }

    def snapshot(self) -> dict[str, Any]:
        return take_snapshot(self.game.id, self.narrator, self.setup)

    def recipe(self) -> Mapping[str, Any]:
        return recipe_of(self.setup, self.game.rulebook)

    def fingerprint(self) -> Any:
        return fingerprint_of(self.record)

    def prompt(self) -> str:
        return self.narrator.prompt()

    def describe(self, action: int) -> str:
        return self.narrator.action(action)

    def place(self, action: int) -> Place:
        return self.narrator.place(action)

    def scene(self) -> Scene:
        return scene_of(self.narrator, self.setup)

    def purpose(self, code: int) -> str:
        return PURPOSES[Purpose(code)]

    def event(self, kind: int, subject: int, value: int) -> Event:
        return self.narrator.event(Happened(kind), subject, value)
