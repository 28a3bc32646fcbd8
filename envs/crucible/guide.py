"""The Crucible for people at a table: setting a battle up, and reading one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from coven_rl.envs.core.game import State
from coven_rl.envs.core.guide import Card, Catalogue, Pick, Point, Preview, Term, UnitType
from coven_rl.envs.core.list_guide import ListGuide
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.core.words import EACH_ROLLS
from coven_rl.envs.crucible import glossary, maps, scene
from coven_rl.envs.crucible.describe import PURPOSES, Narrator
from coven_rl.envs.crucible.lists import SHELF, Muster, Unit
from coven_rl.envs.crucible.previews import Previewer
from coven_rl.envs.crucible.sheet import ABILITIES
from coven_rl.envs.crucible.state import PASS, Purpose, Step
from coven_rl.envs.crucible.units import first_option, survivors
from coven_rl.envs.crucible.views import best_views

if TYPE_CHECKING:
    from coven_rl.envs.crucible.game import Crucible, CrucibleState

ROLL_NOTES = {
    PURPOSES[Purpose.ROLL_OFF]: EACH_ROLLS,
    PURPOSES[Purpose.INITIATIVE]: EACH_ROLLS,
    PURPOSES[Purpose.ATTACK]: "Give them model by model: the rank and file, then attachments.",
}
ADVICE = {
    Step.OBJECTIVE: 'It goes at least {s.objective_spacing}" from the others, in terrain or not.',
    Step.EDGE: 'You deploy within {s.deployment_depth}" of it, and the enemy opposite.',
    Step.DEPLOY: "The sides take turns to place one unit.",
    Step.PLACE: "Pick a cell for its leader. The other models form up around it.",
    Step.FIRST: "The sides then alternate. Whoever activates last loses a tie for initiative.",
    Step.ACTIVATE: "Each unit activates once a round.",
    Step.ACTION: "Pick a cell for its leader, or an enemy to attack. Momentum costs no action.",
    Step.SURGE: 'It must be within {s.surge_range}" of the commander, and may have activated.',
    Step.SURGE_ACTION: "This action is extra: it does not use up the unit's activation.",
    Step.SCOUR: "Decide before the dice are rolled.",
    Step.REROLL: "No die is rerolled twice. Point at a choice for the odds after it.",
    Step.HEAL: "A Crit on Death Ground heals a wounded ally by 1 CT.",
    Step.FIGHT: "In the Fight step, each engaged unit has one free melee Attack.",
}


def crucible_state(state: State) -> "CrucibleState":
    return cast("CrucibleState", state)


class CrucibleGuide(ListGuide):
    game: "Crucible"
    shelf = SHELF

    @property
    def muster(self) -> Muster:
        return self.game.rulebook.muster

    def catalogue(self, seat: int) -> Catalogue:
        muster, sheet = self.muster, self.muster.sheet
        attachments = {
            soldier: Term(
                str(soldier), f"{soldier.model}, {glossary.soldier_words(soldier, sheet)}"
            )
            for units in muster.choices.values()
            for unit in units
            for soldier in unit.attachments
        }
        return Catalogue(
            size=None,
            units=tuple(map(self.unit_type, sheet.units)),
            items=tuple(attachments.values()),
            extra_title="",
            extras=(),
            lists=self.ready_made(seat),
            missions=(),
            points=sheet.points,
        )

    def unit_type(self, name: str) -> UnitType:
        muster = self.muster
        units = sorted(muster.choices[name], key=lambda unit: muster.points([unit]))
        return UnitType(
            name,
            glossary.unit_words(name, muster),
            loadouts=tuple(self.pick_of(unit).loadout for unit in units if len(units) > 1),
            faction=muster.faction_of(units[0]),
            costs=tuple(muster.points([unit]) for unit in units),
        )

    def pick_of(self, unit: Unit) -> Pick:
        return Pick(unit.type, " + ".join(map(str, unit.attachments)))

    def points_of(self, units: Sequence[Unit]) -> int:
        return self.muster.points(units)

    def symbols(self) -> Mapping[str, str]:
        return maps.SYMBOLS

    def check_map(self, terrain: Terrain) -> None:
        maps.playable(terrain, self.muster.sheet)

    def advice(self, state: State) -> str:
        step = crucible_state(state).narrator.step
        return "" if state.done else ADVICE[step].format(s=self.muster.sheet)

    def cards(self, state: State) -> list[Card]:
        narrator = crucible_state(state).narrator
        return [card_of(narrator, unit) for unit in narrator.battle.units if survivors(unit)]

    def objectives(self, state: State) -> list[Term]:
        sheet = self.muster.sheet
        scoring = f"Each brings its holder {sheet.control_vp} VP as a round ends."
        control = Term("Objectives", f"{scoring} {glossary.CONTROL.format(s=sheet)}")
        return [control, *self.reference(state)]

    def reference(self, state: State) -> list[Term]:
        """The rules that a player needs at hand, with the abilities of the factions in play."""
        sheet, known = self.muster.sheet, crucible_state(state).record.sides["abilities"]
        abilities = (each for each in range(len(ABILITIES)) if known[:, each].any())
        return [
            Term("Attacks", glossary.HITS.format(s=sheet)),
            Term("Momentum", glossary.MOMENTUM.format(s=sheet)),
            *(glossary.ability_term(ability, sheet) for ability in abilities),
        ]

    def preview(self, state: State, action: int) -> Preview:
        return Previewer(crucible_state(state)).preview(action)

    def exposure(self, state: State) -> Mapping[int, str]:
        return Previewer(crucible_state(state)).exposure()

    def field_of_view(self, state: State, point: Point) -> Sequence[str]:
        sheet = self.muster.sheet
        cell = int(point[1]) * sheet.board_width + int(point[0])
        cells = range(self.game.layout.cells.count)
        return best_views(crucible_state(state).boards, sheet.cover_range, [cell], cells)

    def roll_note(self, purpose: str) -> str:
        return ROLL_NOTES.get(purpose, "")

    def keeping(self, state: State) -> int | None:
        battle = crucible_state(state).record
        return first_option(battle) + PASS if battle.task.step == Step.REROLL else None

    def tallies(self) -> Mapping[str, str]:
        return {"damage": "Damage dealt"}


def card_of(narrator: Narrator, unit: Any) -> Card:
    """Its leader comes first, for the unit's actions are placed on that model."""
    sheet, index, models = narrator.rulebook.sheet, int(unit.index), []
    for model in reversed(survivors(unit)):
        soldier = narrator.soldier(index, model)
        spec = sheet.models[soldier.model]
        card = Card.of(scene.token(narrator, unit, model))
        models.append(
            replace(
                card,
                profile=glossary.profile_words(spec),
                abilities=glossary.trait_words(spec, sheet),
                equipment=glossary.weapon_terms(soldier, sheet),
            )
        )
    return Card.of_unit(narrator.name(index), models)
