"""Multiplayer Coven for people at a table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.game import State
from coven_rl.envs.core.guide import Card, Catalogue, Preview, Term, Wishes
from coven_rl.envs.core.records import NONE
from coven_rl.envs.coven.guide import CovenGuide
from coven_rl.envs.coven.multiplayer.models import is_at, is_fielded
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES
from coven_rl.envs.coven.previews import Previewer
from coven_rl.envs.coven.state import Step
from coven_rl.envs.multiplayer import describe as war
from coven_rl.envs.multiplayer.guide import FormatGuide
from coven_rl.envs.multiplayer.state import Step as WarStep

if TYPE_CHECKING:
    from coven_rl.envs.coven.multiplayer.game import MultiplayerState

HOLDING = "Most models within {}\" hold an objective, doomed or not; a tie is nobody's."
FIGHT_ADVICE = "In the Fight step, each engaged model has one free Melee Attack."
ADVICE = {
    Step.ORDER: "Each Order can be given once in a battle, and lasts the round.",
    Step.ZEAL_MOVE: "This Move is extra: the model still activates in this round.",
    Step.TARGET: "A model with as many Injuries as HP is doomed: it falls when the round ends.",
}


def multiplayer_state(state: State) -> "MultiplayerState":
    return cast("MultiplayerState", state)


class MultiplayerPreviewer(Previewer):
    standing_steps = (*Previewer.standing_steps, WarStep.PLACE, WarStep.ENTER)

    def preview(self, action: int) -> Preview:
        in_reserve = chosen_cell(self.battle, self.world, action) == NONE
        if war.is_the_formats(self.step) and in_reserve:
            return Preview()
        return super().preview(action)

    def in_reach(self, mover: Any) -> Iterator[str]:
        yield from super().in_reach(mover)
        for index in range(OBJECTIVES):
            if is_at(self.world, mover.cell, index):
                yield f"Is at Objective {index + 1}."

    def shots(self, gunners: list[Any]) -> str:
        return f"Moving may draw one shot for each rival from: {self.names(gunners)}."


class MultiplayerGuide(FormatGuide, CovenGuide):
    previewer = MultiplayerPreviewer

    def catalogue(self, seat: int) -> Catalogue:
        return replace(super().catalogue(seat), missions=())

    def suggestion(self, seed: int, fresh: bool = False) -> Wishes:
        return replace(super().suggestion(seed, fresh), missions=None)

    def changes_for(self, wishes: Wishes) -> dict[str, Any]:
        if any(wishes.missions or ()):
            raise InputError("Multiplayer Battles have no Missions.")
        return super().changes_for(replace(wishes, missions=None))

    def advice(self, state: State) -> str:
        narrator = multiplayer_state(state).narrator
        if narrator.herald.speaks:
            return super().advice(state)
        if narrator.battle.war.fighting and narrator.step == Step.TARGET:
            return FIGHT_ADVICE
        return ADVICE.get(Step(narrator.step)) or super().advice(state)

    def cards(self, state: State) -> list[Card]:
        models = multiplayer_state(state).record.models
        return [card for card in super().cards(state) if is_fielded(models[card.id])]

    def objectives(self, state: State) -> list[Term]:
        core = multiplayer_state(state).game.rulebook.core
        return war.scoring_terms(core, HOLDING.format(core.objective_range))

    def exposure(self, state: State) -> Mapping[int, str]:
        cells = [
            action for action in state.legal_actions() if action < self.game.layout.cells.count
        ]
        return MultiplayerPreviewer(multiplayer_state(state)).exposure(cells) if cells else {}

    def tallies(self) -> Mapping[str, str]:
        return {"injuries": "Injuries dealt"}
