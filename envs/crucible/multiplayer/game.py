"""The Crucible's Multiplayer Battles behind the Game interface."""

import copy
import functools
from collections.abc import Mapping, Sequence
from typing import Any, Self

from coven_rl.envs.core.compiled import Loops
from coven_rl.envs.core.house_rules import HouseRules
from coven_rl.envs.core.levers import Choice
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.options import is_automatic
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.crucible import restore, snapshot
from coven_rl.envs.crucible.deployment import SIDE_CODES, UNIT_CODES
from coven_rl.envs.crucible.game import Crucible, CrucibleState
from coven_rl.envs.crucible.levers import CrucibleLevers
from coven_rl.envs.crucible.multiplayer import engine, observe
from coven_rl.envs.crucible.multiplayer.describe import MultiplayerNarrator
from coven_rl.envs.crucible.multiplayer.guide import MultiplayerGuide
from coven_rl.envs.crucible.multiplayer.rulebook import (
    MultiplayerRulebook,
    printed_multiplayer_sheet,
)
from coven_rl.envs.crucible.multiplayer.state import Battle
from coven_rl.envs.crucible.rulebook import Rulebook
from coven_rl.envs.crucible.scenario import Scenario
from coven_rl.envs.crucible.sheet import MOST_MODELS, with_house_rules
from coven_rl.envs.crucible.state import Step
from coven_rl.envs.multiplayer import scoring
from coven_rl.envs.multiplayer import snapshot as war
from coven_rl.envs.multiplayer.describe import TALLIES
from coven_rl.envs.multiplayer.game import WarGame, WarState
from coven_rl.envs.multiplayer.levers import WarLevers
from coven_rl.envs.multiplayer.sheet import USUAL_PLAYERS, checked_picks, checked_players, pack
from coven_rl.envs.multiplayer.state import SEATS

REPLACED = (Step.EDGE, Step.FIRST, Step.SET_UP)  # and those whose names the format has taken
STEPS = {name: step for name, step in snapshot.STEPS.items() if step not in REPLACED} | war.STEPS


class Recipe(snapshot.Recipe):
    pick_order: tuple[int, ...] | None = None


class Snapshot(snapshot.Snapshot):
    war: war.SavedWar


class CrucibleMultiplayer(WarGame, Crucible):
    """The Crucible for three to five players. docs/multiplayer.md describes the options."""

    name = "crucible_multiplayer"
    counter_names = (*TALLIES, "damage", "slain")
    loops = Loops.over(engine.start, engine.play, observe.observe, scoring.potential)
    rulebook: MultiplayerRulebook

    def __init__(
        self,
        players: int = USUAL_PLAYERS,
        lists: Any = None,
        map: Any = None,
        split: str = "train",
        rules: HouseRules = None,
        points: int | None = None,
        setup: str = "manual",
        pick_order: Sequence[int] | None = None,
    ) -> None:
        self.players = checked_players(players)
        sheet = with_house_rules(printed_multiplayer_sheet(), rules, points)
        picks = checked_picks(pick_order, self.players)
        self._adopt(MultiplayerRulebook(sheet, is_automatic(setup), picks))
        self._choose_scenarios(lists, map, split)

    def _adopt(self, rulebook: Rulebook) -> None:
        rows = observe.Facts, observe.CellRow, observe.UnitRow, observe.OptionRow
        self._shape(rulebook, SEATS, observe.OPTIONS, rows)
        models = MOST_MODELS * self.layout.models.count
        self._allot(Battle, observe.Observation, players=SEATS, models=models)
        book = self.rulebook
        pack(self.rules[0].war, book.sheet, self.players, self.layout.actions, book.pick_order)

    @classmethod
    def from_recipe(cls, recipe: Mapping[str, Any]) -> Self:
        saved = Recipe.read(recipe)
        players, picks = len(saved.lists), saved.pick_order
        return cls(players, rules=saved.rules, setup=saved.setup, pick_order=picks)._fixed(saved)

    def with_pick_order(self, order: Sequence[int]) -> Self:
        game, book = copy.copy(self), self.rulebook
        game._adopt(MultiplayerRulebook(book.sheet, book.automatic_setup, tuple(order)))
        return game

    def levers(self) -> "MultiplayerLevers":
        return MultiplayerLevers(self)

    def guide(self) -> MultiplayerGuide:
        return MultiplayerGuide(self)

    def set_up(self, deal: Deal) -> Scenario:
        dealt = super().set_up(deal)
        empty_seat = [0] * (SIDE_CODES + UNIT_CODES * self.rulebook.sheet.most_units)
        return dealt._replace(codes=[*dealt.codes, *empty_seat * (SEATS - self.players)])

    def state_in(self, slot: Records, setup: Scenario) -> "MultiplayerState":
        return MultiplayerState(self, slot, setup)

    def _read_snapshot(self, snapshot: Mapping[str, Any]) -> Snapshot:
        return Snapshot.read(snapshot)


class MultiplayerState(WarState, CrucibleState):
    game: CrucibleMultiplayer
    steps = STEPS

    @functools.cached_property
    def narrator(self) -> MultiplayerNarrator:
        return MultiplayerNarrator(self.record, self.world, self.game.rulebook, self.setup.lists)

    def recipe(self) -> Mapping[str, Any]:
        order = self.game.rulebook.pick_order
        return {**super().recipe(), "pick_order": order and list(order)}

    def snapshot(self) -> dict[str, Any]:
        saved = war.saved_war(self.record.war, self.game.rulebook.sheet, self.game.players)
        return super().snapshot() | {"war": saved}

    def lay_out(self, saved: Any) -> None:
        battle, players = self.record, self.game.players
        tasks = restore.tasks_in(saved, self.steps)
        require(saved.round == saved.war.round, "its two rounds differ.")
        restore.lay_out(saved, battle, self.world, players)
        require(not battle.sides["edge"].any(), "every side's edge must be south.")
        require(not battle.sides["vp"].any(), "VP belong in war.seats.")
        war.lay_out_war(saved.war, battle, self.game.rulebook.sheet, players)
        engine.take_stock(battle, self.world)
        war.check_agenda(tasks, battle, players)
        restore.check_tasks(tasks, saved, battle, self.world)
        restore.schedule(tasks, battle)

    def fingerprint(self) -> Any:
        return [*war.fingerprint_of(self.record.war), *super().fingerprint()]


class MultiplayerLevers(WarLevers, CrucibleLevers):
    game: CrucibleMultiplayer

    def _order_of_play(self) -> list[Choice]:
        return self.picks()
