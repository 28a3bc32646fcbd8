"""The Crucible behind the Game interface."""

import copy
import functools
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from coven_rl.envs.core.compiled import (
    CompiledGame,
    CompiledState,
    Loops,
    scratch_dtype,
    start_codes,
)
from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.house_rules import HouseRules
from coven_rl.envs.core.layout import Layout, Rows, features_of
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.options import checked_seat, checked_split, is_automatic
from coven_rl.envs.core.records import NONE, dtype_of
from coven_rl.envs.core.scene import Event, Place, Scene
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.slots import slot_dtype
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.crucible import deployment, engine, features, forecast, observe, restore
from coven_rl.envs.crucible.almanac import CrucibleAlmanac
from coven_rl.envs.crucible.describe import PURPOSES, Narrator
from coven_rl.envs.crucible.ground import ground_of
from coven_rl.envs.crucible.guide import CrucibleGuide
from coven_rl.envs.crucible.levers import CrucibleLevers
from coven_rl.envs.crucible.maps import load_map, map_of
from coven_rl.envs.crucible.prospects import Prospects
from coven_rl.envs.crucible.rulebook import Rulebook
from coven_rl.envs.crucible.scenario import Scenario, Scenarios, pools_for, pools_of_lines
from coven_rl.envs.crucible.scene import scene_of
from coven_rl.envs.crucible.sheet import printed_sheet, with_house_rules
from coven_rl.envs.crucible.snapshot import STEPS, Recipe, Snapshot, fingerprint_of, take_snapshot
from coven_rl.envs.crucible.state import OPTIONS, Battle, Happened, Purpose

TASKS = 64  # more than can wait on the agenda at once


class Crucible(CompiledGame):
    """The two-page wargame. docs/crucible.md describes the options."""

    name = "crucible"
    counter_names: tuple[str, ...] = ("vp", "damage", "slain")
    scenario_options = ("lists", "map", "split")
    loops = Loops.over(deployment.start, engine.play, observe.observe, forecast.potential)

    def __init__(
        self,
        lists: Any = None,
        map: Any = None,
        split: str = "train",
        rules: HouseRules = None,
        points: int | None = None,
        setup: str = "manual",
        first_turn: int | None = None,
    ) -> None:
        sheet = with_house_rules(printed_sheet(), rules, points)
        first = checked_seat("first_turn", first_turn, self.players)
        self._adopt(Rulebook(sheet, is_automatic(setup), first))
        self._choose_scenarios(lists, map, split)

    def _choose_scenarios(self, lists: Any, map: Any, split: str) -> None:
        pools = pools_for(lists, self.players, self.rulebook.muster)
        self.scenarios = Scenarios(pools, load_map(map, self.rulebook.sheet), checked_split(split))

    def _adopt(self, rulebook: Rulebook) -> None:
        rows = features.Facts, features.CellRow, features.UnitRow, features.OptionRow
        self._shape(rulebook, self.players, OPTIONS, rows)
        self._allot(Battle, features.Observation, players=self.players)

    def _shape(self, rulebook: Rulebook, seats: int, options: int, rows: Sequence[Any]) -> None:
        sheet, (facts, cell, unit, option) = rulebook.sheet, map(features_of, rows)
        self.rulebook, self.rules = rulebook, rulebook.records
        width, height = sheet.board_width, sheet.board_height
        self.layout = Layout(
            facts=facts,
            cells=Rows(width * height, cell),
            models=Rows(seats * sheet.most_units, unit | {"x": width, "y": height}),
            options=Rows(options, option),
        )

    def _allot(self, battle: Any, observation: Any, **more: int) -> None:
        sizes = {"cells": self.layout.cells.count, "units": self.layout.models.count}
        self.prospects_dtype = dtype_of(Prospects, **sizes)
        lengths = sizes | {"actions": self.layout.actions, "tasks": TASKS} | more
        drafts = dtype_of(observation, **sizes), dtype_of(observe.Scratch, **lengths)
        self.scratch_dtype = scratch_dtype(*drafts)
        self.slot_dtype = slot_dtype(dtype_of(battle, **lengths))

    @classmethod
    def from_recipe(cls, recipe: Mapping[str, Any]) -> Self:
        saved = Recipe.read(recipe)
        return cls(rules=saved.rules, setup=saved.setup, first_turn=saved.first_turn)._fixed(saved)

    def _fixed(self, saved: Recipe) -> Self:
        """Leaves nothing to chance, and takes no name for a path."""
        pools = pools_of_lines(saved.lists, self.players, self.rulebook.muster)
        terrain = map_of(saved.map.name, saved.map.terrain, self.rulebook.sheet)
        self.scenarios = self.scenarios._replace(pools=pools, terrain=terrain)
        return self

    @property
    def rules_digest(self) -> str:
        return self.rulebook.digest

    def with_scenario(self, **options: Any) -> Self:
        super().with_scenario(**options)
        changes: dict[str, Any] = {}
        if "lists" in options:
            changes["pools"] = pools_for(options["lists"], self.players, self.rulebook.muster)
        if "map" in options:
            changes["terrain"] = load_map(options["map"], self.rulebook.sheet)
        if "split" in options:
            changes["split"] = checked_split(options["split"])
        return self.drawing_from(self.scenarios._replace(**changes))

    def drawing_from(self, scenarios: Scenarios) -> Self:
        game = copy.copy(self)
        game.scenarios = scenarios
        return game

    def with_first_turn(self, seat: int) -> Self:
        game = copy.copy(self)
        game._adopt(Rulebook(self.rulebook.sheet, self.rulebook.automatic_setup, seat))
        return game

    def levers(self) -> CrucibleLevers:
        return CrucibleLevers(self)

    def guide(self) -> CrucibleGuide:
        return CrucibleGuide(self)

    def almanac(self) -> CrucibleAlmanac:
        return CrucibleAlmanac(self)

    def set_up(self, deal: Deal) -> Scenario:
        return self.scenarios.draw(deal, self.rulebook)

    def board_of(self, terrain: Terrain) -> Records:
        return ground_of(terrain, self.rulebook.sheet.cover_range)

    def state_in(self, slot: Records, setup: Scenario) -> "CrucibleState":
        return CrucibleState(self, slot, setup)

    def restore(self, snapshot: Mapping[str, Any], seed: int) -> "CrucibleState":
        """The battle goes on under the rules that the snapshot holds."""
        with located("snapshot"):
            if isinstance(snapshot, Mapping) and snapshot.get("env", self.id) != self.id:
                raise InputError(f"it is of {snapshot['env']}, and this is {self.id}.")
            saved = self._read_snapshot(snapshot)
            game = self.from_recipe(saved.recipe)
            same = game.layout == self.layout and game.players == self.players
            require(same, "its board, players or number of units differ from this environment's.")
            deal = Deal(seed, seed)
            state = game.state_in(game.new_slots(1), game.set_up(deal))
            game.loops.start(*state.arrays(), np.array([start_codes(deal, 0, state.setup)]))
            state.lay_out(saved)
            state.play(NONE)
            return state

    def _read_snapshot(self, snapshot: Mapping[str, Any]) -> Snapshot:
        return Snapshot.read(snapshot)


class CrucibleState(CompiledState):
    game: Crucible
    setup: Scenario
    steps = STEPS

    @functools.cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.record, self.world, self.game.rulebook, self.setup.lists)

    def scenario(self) -> Mapping[str, Any]:
        muster = self.game.rulebook.muster
        return {
            "lists": [str(army) for army in self.setup.lists],
            "list_kinds": [muster.faction_of(army[0]) for army in self.setup.lists],
            "map": self.setup.terrain.name,
        }

    def recipe(self) -> Mapping[str, Any]:
        rulebook, terrain = self.game.rulebook, self.setup.terrain
        return {
            "lists": [str(army) for army in self.setup.lists],
            "map": {"name": terrain.name, "terrain": list(terrain.rows)},
            "setup": "auto" if rulebook.automatic_setup else "manual",
            "first_turn": rulebook.first_turn,
            "rules": rulebook.sheet.model_dump(mode="json"),  # whole: a default may be a change
        }

    def snapshot(self) -> dict[str, Any]:
        header = {"format": Snapshot.newest_format, "env": self.game.id}
        return header | take_snapshot(self.narrator, self.steps) | {"recipe": self.recipe()}

    def lay_out(self, saved: Any) -> None:
        tasks = restore.tasks_in(saved, self.steps)
        restore.lay_out(saved, self.record, self.world, self.game.players)
        restore.check_duel(tasks, self.record)
        restore.check_tasks(tasks, saved, self.record, self.world)
        restore.schedule(tasks, self.record)

    def fingerprint(self) -> Any:
        return fingerprint_of(self.record)

    def prompt(self) -> str:
        return self.narrator.prompt()

    def describe(self, action: int) -> str:
        return self.narrator.action(action)

    def place(self, action: int) -> Place:
        return self.narrator.place(action)

    def scene(self) -> Scene:
        return scene_of(self.narrator, self.setup.terrain)

    def purpose(self, code: int) -> str:
        return PURPOSES[Purpose(code)]

    def event(self, kind: int, subject: int, value: int) -> Event:
        return self.narrator.event(Happened(kind), subject, value)
