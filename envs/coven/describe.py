"""A battle in words: its decisions, its actions and what just happened."""

from functools import cached_property
from typing import Any

from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.scene import Event, Place
from coven_rl.envs.core.words import cell_name, centre, counted, duel_result
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, chosen_option
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.state import (
    FIRST_EDGE,
    FIRST_ORDER,
    FIRST_WEAPON,
    PASS,
    PICK_UP,
    PROFILE_SLOT,
    Happened,
    Purpose,
    Step,
)

PROMPTS = {
    Step.EDGE: "choose your edge",
    Step.PLACE_CORPSE: "place a Corpse",
    Step.DEPLOY: "choose a unit to deploy",
    Step.PLACE_MODEL: "place {subject}",
    Step.ORDER: "choose an Order",
    Step.SMITE: "choose a model to Smite",
    Step.ZEAL_MOVE: 'move {subject} up to {value}" by your Order',
    Step.ACTIVATE: "choose a unit to activate",
    Step.MOVE: 'move {subject} up to {value}"',
    Step.MARKSMAN: "choose a marksman to shoot as {subject} moves, or pass",
    Step.MARKSMAN_TARGET: "choose a target for {subject}'s reaction",
    Step.TARGET: "choose a target for {subject}, or pass",
    Step.WEAPON: "choose {subject}'s weapon",
    Step.ATTACK_AGAIN: "attack again with {subject}, or pass",
    Step.STEAL: "steal the Relic with {subject}, or pass",
    Step.SUMMON: "place the model that {subject} summons",
    Step.COMPANION: "place {subject}'s companion",
    Step.INTERACT: "interact with {subject}, or pass",
    Step.PUSH: 'push {subject} up to {value}"',
    Step.TELEPORT: "choose where {subject} teleports",
}
CELL_ACTIONS = {
    Step.PLACE_CORPSE: "Place a Corpse at {cell}",
    Step.PLACE_MODEL: "{subject} deploys at {cell}",
    Step.ZEAL_MOVE: "{subject} moves to {cell}",
    Step.MOVE: "{subject} moves to {cell}",
    Step.SUMMON: "{subject}'s summons arrives at {cell}",
    Step.COMPANION: "{subject}'s companion arrives at {cell}",
    Step.INTERACT: "{subject} searches the Corpse at {cell}",
    Step.PUSH: "Push {subject} to {cell}",
    Step.TELEPORT: "{subject} teleports to {cell}",
}
MODEL_ACTIONS = {
    Step.DEPLOY: "Deploy {model}",
    Step.SMITE: "Smite {whose} {model}",
    Step.ACTIVATE: "Activate {model}",
    Step.MARKSMAN: "{model} reacts as {subject} moves",
    Step.MARKSMAN_TARGET: "{subject} shoots {model} (reaction)",
    Step.TARGET: "{subject} attacks {model}",
    Step.INTERACT: "{subject} pushes {model}",
}
PASSES = {
    Step.MARKSMAN: "Let {subject} move",
    Step.TARGET: "{subject} does not attack",
    Step.ATTACK_AGAIN: "{subject} stops attacking",
    Step.STEAL: "{subject} leaves the Relic",
    Step.INTERACT: "{subject} does not interact",
}
PURPOSES = {
    Purpose.ROLL_OFF: "the roll-off to place first",
    Purpose.INITIATIVE: "the roll-off for initiative",
    Purpose.CORPSES: "the number of Corpses",
    Purpose.RELIC: "the Relic's Heretech",
    Purpose.ATTACK_DICE: "the number of Attack dice",
    Purpose.ATTACK: "an Attack",
    Purpose.FAITH: "ignoring Injuries",
    Purpose.ZEAL: "an Order's Move",
    Purpose.PUSH: "a push",
    Purpose.TELEPORT: "a teleport",
    Purpose.SEARCH: "a search",
    Purpose.VP: "VP",
}


class Narrator:
    """Describes one battle as it stands. Cells are given as (column, row) from the north-west."""

    def __init__(self, battle: Any, world: World, rulebook: Rulebook) -> None:
        self.battle, self.world, self.rulebook = battle, world, rulebook
        self.step = self._step(battle.task.step)

    def _step(self, code: int) -> Any:
        return Step(code)

    def type_of(self, model: Any) -> str:
        return self.rulebook.gear_names[int(model.gear[PROFILE_SLOT])]

    def number_of(self, model: Any) -> str:
        """Its number among its side's models of one type; none for a type that is unique."""
        profile = self.world.rules.gear[model.gear[PROFILE_SLOT]]
        return "" if profile.most <= 1 and model.number == 1 else str(model.number)

    def label_of(self, model: Any) -> str:
        return self.type_of(model)[0] + self.number_of(model)

    def weapon_name(self, model: Any, slot: int) -> str:
        return "Improvised" if slot == PROFILE_SLOT else self.rulebook.gear_names[model.gear[slot]]

    def name(self, index: int) -> str:
        """As prompts and actions call it."""
        return self.short_name(index)

    def short_name(self, index: int) -> str:
        model = self.battle.models[index]
        return f"{self.type_of(model)} {self.number_of(model)}".strip()

    def full_name(self, index: int) -> str:
        return f"Player {self.battle.models[index].owner}'s {self.short_name(index)}"

    def order_name(self, player: int, order: int) -> str:
        return list(self.rulebook.designations[player].orders)[order]

    def cell_name(self, cell: int) -> str:
        return cell_name(self.world.board, cell)

    def centre(self, cell: int) -> tuple[float, float]:
        return centre(self.world.board, cell)

    @cached_property
    def subject(self) -> str:
        model = self.battle.task.subject
        return "" if model == NONE else self.name(model)

    def prompt(self) -> str:
        if self.battle.done:
            return duel_result(self.battle.sides["vp"].tolist())
        request = PROMPTS[self.step].format(subject=self.subject, value=self.battle.task.value)
        return f"Player {self.battle.player}: {request}."

    def place(self, action: int) -> Place:
        cell = chosen_cell(self.battle, self.world, action)
        model = chosen_model(self.battle, action)
        if cell != NONE:
            return Place(point=self.centre(cell))
        return Place() if model == NONE else Place(token=int(model))

    def action(self, action: int) -> str:
        cell = chosen_cell(self.battle, self.world, action)
        model = chosen_model(self.battle, action)
        if cell != NONE:
            return self._cell_action(cell)
        if model != NONE:
            return self._model_action(model)
        return self._option_action(chosen_option(self.battle, action))

    def _cell_action(self, cell: int) -> str:
        moving = self.step in (Step.MOVE, Step.ZEAL_MOVE, Step.TELEPORT)
        if moving and cell == self.battle.models[self.battle.task.subject].cell:
            return f"{self.subject} stays at {self.cell_name(cell)}"
        return CELL_ACTIONS[self.step].format(subject=self.subject, cell=self.cell_name(cell))

    def _model_action(self, model: int) -> str:
        if self.step == Step.ATTACK_AGAIN:
            return self._attack(model, self.battle.task.value)
        whose = "your own" if self.battle.models[model].owner == self.battle.player else "enemy"
        words = MODEL_ACTIONS[self.step]
        return words.format(subject=self.subject, model=self.name(model), whose=whose)

    def _option_action(self, option: int) -> str:
        if option == PASS:
            return PASSES[self.step].format(subject=self.subject)
        if self.step == Step.EDGE:
            return f"Take the {Edge(option - FIRST_EDGE).name.lower()} edge"
        if self.step == Step.ORDER:
            return f"Order {self.order_name(self.battle.player, option - FIRST_ORDER)}"
        if self.step == Step.WEAPON:
            return self._attack(self.battle.task.value, option - FIRST_WEAPON)
        if self.step == Step.STEAL:
            return f"{self.subject} steals the Relic"
        return f"{self.subject} {'picks up the Relic' if option == PICK_UP else 'teleports'}"

    def _attack(self, target: int, slot: int) -> str:
        attacker = self.battle.models[self.battle.task.subject]
        verb = "shoots" if self.world.rules.gear[attacker.gear[slot]].weapon.ranged else "strikes"
        return f"{self.subject} {verb} {self.name(target)} ({self.weapon_name(attacker, slot)})"

    def event(self, kind: Happened, subject: int, value: int) -> Event:
        if kind == Happened.ORDER:
            return Event("order", f"Player {subject} orders {self.order_name(subject, value)}")
        if kind == Happened.SCORE:
            return Event("score", f"Player {subject} scores {value} VP")
        has_cell = kind in (Happened.PLACE, Happened.MOVE, Happened.SLAIN)
        place = Place(self.centre(value) if has_cell else None, subject)
        text = f"{self.full_name(subject)} {self._deed(kind, value)}"
        target = value if kind == Happened.ATTACK else None
        amount = value if kind in (Happened.INJURY, Happened.HEAL) else None
        return Event(kind.name.lower(), text, place, target=target, amount=amount)

    def _deed(self, kind: Happened, value: int) -> str:
        injuries = counted(value, "Injury")
        match kind:
            case Happened.PLACE:
                return f"is placed at {self.cell_name(value)}"
            case Happened.MOVE:
                return f"moves to {self.cell_name(value)}"
            case Happened.ATTACK:
                return f"attacks {self.full_name(value)}"
            case Happened.SMITE:
                return f"is smitten by Player {value}"
            case Happened.INJURY:
                return f"suffers {injuries}"
            case Happened.HEAL:
                return f"heals {injuries}"
            case Happened.TAKE_RELIC:
                return f"takes the Relic ({self.rulebook.gear_names[value]})"
        return "is slain"
