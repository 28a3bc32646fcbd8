"""Coven for people at a table: setting a battle up, and reading one."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.game import State
from coven_rl.envs.core.guide import Card, Catalogue, Pick, Point, Preview, Term, Wishes
from coven_rl.envs.core.list_guide import ListGuide
from coven_rl.envs.core.options import for_each_seat
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.core.words import EACH_ROLLS
from coven_rl.envs.coven import drafts, maps
from coven_rl.envs.coven.describe import PURPOSES, Narrator
from coven_rl.envs.coven.glossary import ability_words, improvised_words, item_words, mission_words
from coven_rl.envs.coven.lists import Unit
from coven_rl.envs.coven.missions import relic_is_loose
from coven_rl.envs.coven.pools import SHELF, ListFile
from coven_rl.envs.coven.previews import Previewer, views_of
from coven_rl.envs.coven.scenario import chosen_mission
from coven_rl.envs.coven.state import FIRST_ITEM_SLOT, RELIC_SLOT, Purpose, Step

if TYPE_CHECKING:
    from coven_rl.envs.coven.game import Coven, CovenState

ROLL_NOTES = {
    PURPOSES[Purpose.ROLL_OFF]: EACH_ROLLS,
    PURPOSES[Purpose.INITIATIVE]: EACH_ROLLS,
    PURPOSES[Purpose.FAITH]: "The injured side rolls.",
}
ADVICE = {
    Step.EDGE: 'You deploy within {core.deployment_depth}" of it, and the enemy opposite.',
    Step.PLACE_CORPSE: "It goes anywhere outside the deployment zones.",
    Step.DEPLOY: "The sides take turns to place one unit.",
    Step.PLACE_MODEL: "Pick a cell of your deployment zone.",
    Step.ORDER: "Each Order can be given once in a battle.",
    Step.SMITE: "It may be any model, in sight or not.",
    Step.ZEAL_MOVE: "This Move is extra: the model still activates this turn.",
    Step.ACTIVATE: "It will Move, then Attack, then Interact.",
    Step.MOVE: "Pick a cell, or stay. The Attack comes next.",
    Step.MARKSMAN: "The shot is free. The Move goes ahead whatever it does.",
    Step.MARKSMAN_TARGET: "It may be any model of the unit that is moving.",
    Step.TARGET: "A model with as many Injuries as HP is doomed: it falls when the turn ends.",
    Step.WEAPON: "More than one of its weapons can reach this target.",
    Step.ATTACK_AGAIN: "A Crit has earned another Attack, which may have a new target.",
    Step.STEAL: "The carrier is injured and within reach.",
    Step.SUMMON: 'It arrives within {core.summon_range}".',
    Step.COMPANION: 'It arrives within {core.summon_range}", and acts from the next turn.',
    Step.INTERACT: "A model Interacts once, to end its activation.",
    Step.PUSH: "It goes in a straight line, away from whoever pushes it.",
    Step.TELEPORT: "Any free cell will do.",
}


def coven_state(state: State) -> "CovenState":
    return cast("CovenState", state)


class CovenGuide(ListGuide):
    game: "Coven"
    shelf, list_file = SHELF, ListFile
    previewer = Previewer

    def catalogue(self, seat: int) -> Catalogue:
        book = self.game.rulebook
        return drafts.catalogue_of(book.musters[seat], book.core, self.ready_made(seat))

    def pick_of(self, unit: Unit) -> Pick:
        return drafts.pick_of(unit)

    def symbols(self) -> Mapping[str, str]:
        return maps.SYMBOLS

    def named_maps(self) -> Iterator[Terrain | None]:
        for name in self.game.rulebook.named_maps():
            with contextlib.suppress(InputError):  # a house rule may have resized the board
                yield self.game.rulebook.load_map(name)

    def check_map(self, terrain: Terrain) -> None:
        self.game.rulebook.check_map(terrain)

    def suggestion(self, seed: int, fresh: bool = False) -> Wishes:
        return replace(super().suggestion(seed, fresh), missions=self.game.scenarios.missions)

    def changes_for(self, wishes: Wishes) -> dict[str, Any]:
        changes = super().changes_for(wishes)
        if wishes.missions is not None:
            titles = for_each_seat("missions", wishes.missions, self.game.players)
            changes["missions"] = tuple(
                map(chosen_mission, titles, self.game.rulebook.designations)
            )
        return changes

    def advice(self, state: State) -> str:
        narrator = coven_state(state).narrator
        return "" if state.done else ADVICE[narrator.step].format(core=narrator.rulebook.core)

    def cards(self, state: State) -> list[Card]:
        narrator = coven_state(state).narrator
        return [card_of(narrator, model) for model in narrator.battle.models if model.alive]

    def objectives(self, state: State) -> list[Term]:
        narrator, titles = coven_state(state).narrator, coven_state(state).setup.missions
        battle, book = narrator.battle, narrator.rulebook
        found = [
            Term(
                titles[seat],
                mission_words(book.designations[seat].missions[titles[seat]], book.core),
            )
            for seat in battle.mission_owners.tolist()
            if seat != NONE
        ]
        if relic_is_loose(battle):
            relic = gear_term(narrator, battle.relic.gear)
            found.append(Term(f"The Relic: {relic.name}", relic.text))
        return found

    def preview(self, state: State, action: int) -> Preview:
        return self.previewer(coven_state(state)).preview(action)

    def exposure(self, state: State) -> Mapping[int, str]:
        return Previewer(coven_state(state)).exposure(list(state.legal_actions()))

    def field_of_view(self, state: State, point: Point) -> Sequence[str]:
        """By terrain alone: the cover that models give shows in a preview's sightlines."""
        board = coven_state(state).world.board
        links = board.links[int(point[1]) * int(board.width) + int(point[0])]
        views: list[str] = views_of(links).tolist()
        return views

    def roll_note(self, purpose: str) -> str:
        return ROLL_NOTES.get(purpose, "")

    def tallies(self) -> Mapping[str, str]:
        return {"injuries": "Injuries dealt", "vp": "VP"}


def card_of(narrator: Narrator, model: Any) -> Card:
    book = narrator.rulebook
    unit = book.designations[model.owner].units[narrator.type_of(model)]
    held = [gear for gear in model.gear[FIRST_ITEM_SLOT:RELIC_SLOT] if gear]
    equipment = [gear_term(narrator, gear) for gear in held]
    if model.index == narrator.battle.relic.carrier:
        relic = gear_term(narrator, narrator.battle.relic.gear)
        equipment.append(Term(f"The Relic ({relic.name})", relic.text))
    return Card(
        id=int(model.index),
        owner=int(model.owner),
        name=narrator.short_name(model.index),
        label=narrator.label_of(model),
        hp=int(model.traits.hp),
        injuries=int(model.injuries),
        leader=bool(model.traits.leader),
        profile=f"Defense {model.traits.defense}",
        abilities=f"{ability_words(unit, book.core)} {improvised_words(book.core)}".lstrip(),
        equipment=tuple(equipment),
    )


def gear_term(narrator: Narrator, gear: int) -> Term:
    """From whichever Designation has it, since a Relic may be the other side's."""
    book, name = narrator.rulebook, narrator.rulebook.gear_names[gear]
    seat = next(seat for seat, items in enumerate(book.items) if items.get(name) == gear)
    sheet = book.designations[seat]
    return Term(name, item_words(sheet.equipment.get(name) or sheet.heretech[name], book.core))
