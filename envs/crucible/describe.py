"""A battle in words: its decisions, its actions and what just happened."""

from typing import Any

from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.scene import Event, Place
from coven_rl.envs.core.words import agreeing, cell_name, centre, counted, duel_result
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.death_ground import defiant_model
from coven_rl.envs.crucible.lists import ArmyList, Soldier
from coven_rl.envs.crucible.rerolls import ones, worst_die
from coven_rl.envs.crucible.rulebook import Rulebook
from coven_rl.envs.crucible.sheet import ABILITIES, MOST_MODELS
from coven_rl.envs.crucible.state import (
    FIRST_ABILITY,
    FIRST_DEATH_GROUND,
    FIRST_REROLL,
    GO_FIRST,
    GO_SECOND,
    PASS,
    REROLL_ONES,
    SCOUR,
    TAKE_NORTH,
    TAKE_SOUTH,
    Happened,
    Purpose,
    Step,
)
from coven_rl.envs.crucible.units import (
    chosen_option,
    chosen_unit,
    first_unit,
    is_engaged,
    leader,
    token_of,
)

PROMPTS = {
    Step.OBJECTIVE: "place an objective",
    Step.EDGE: "choose your edge",
    Step.DEPLOY: "choose a unit to deploy",
    Step.PLACE: "place {subject}",
    Step.FIRST: "choose who activates first",
    Step.ACTIVATE: "choose a unit to activate",
    Step.ACTION: "Move or Attack with {subject}, {actions} left",
    Step.SURGE: "choose a unit for Veil Surge",
    Step.SURGE_ACTION: "take an extra action with {subject}",
    Step.SCOUR: "Scour with {subject}, or pass",
    Step.REROLL: "reroll, or keep the dice ({hits})",
    Step.HEAL: "choose an ally to heal",
    Step.FIGHT: "choose whom {subject} fights",
}
OUT_OF_ACTIONS = "spend Momentum, or end the activation of {subject}"
CELL_ACTIONS = {
    Step.OBJECTIVE: "Place an objective at {cell}",
    Step.PLACE: "Deploy {subject} at {cell}",
}
UNIT_ACTIONS = {
    Step.DEPLOY: "Deploy {unit}",
    Step.ACTIVATE: "Activate {unit}",
    Step.SURGE: "Give {unit} an extra action",
    Step.HEAL: "Heal {unit}",
}
PASSES = {
    Step.ACTION: "End the activation",
    Step.SURGE_ACTION: "Take no extra action",
    Step.SCOUR: "Do not Scour",
    Step.REROLL: "Keep the dice",
}
OPTION_ACTIONS = {
    TAKE_SOUTH: "Take the south edge",
    TAKE_NORTH: "Take the north edge",
    GO_FIRST: "Activate first",
    GO_SECOND: "Let the enemy activate first",
    SCOUR: "Scour ({sheet.scour_cost} MP)",
    REROLL_ONES: "Reroll all 1s: {ones} ({sheet.reroll_ones_cost} MP)",
}
PURPOSES = {
    Purpose.ROLL_OFF: "the roll-off to place objectives",
    Purpose.INITIATIVE: "the roll-off for initiative",
    Purpose.ATTACK: "an Attack",
    Purpose.REROLL: "a reroll",
    Purpose.DEATH_GROUND: "Death Ground",
}
EVENT_KINDS = {Happened.SHOOT: "attack", Happened.FIGHT: "attack", Happened.DAMAGE: "injury"}


class Narrator:
    """Describes one battle as it stands. Cells are given as (column, row) from the north-west."""

    def __init__(
        self, battle: Any, world: World, rulebook: Rulebook, lists: tuple[ArmyList, ...]
    ) -> None:
        self.battle, self.world, self.rulebook, self.lists = battle, world, rulebook, lists

    @property
    def step(self) -> Step:
        return Step(self.battle.task.step)

    @property
    def subject(self) -> str:
        return "" if self.battle.task.subject == NONE else self.name(self.battle.task.subject)

    def number_of(self, index: int) -> str:
        """A unit's number among its side's units of one type; none if it is the only one."""
        owner = self.battle.units[index].owner
        types = [unit.type for unit in self.lists[owner]]
        at = index - first_unit(self.battle, owner)
        return str(types[: at + 1].count(types[at])) if types.count(types[at]) > 1 else ""

    def unit_type(self, index: int) -> str:
        owner = self.battle.units[index].owner
        return str(self.lists[owner][index - first_unit(self.battle, owner)].type)

    def name(self, index: int) -> str:
        return f"{self.unit_type(index)} {self.number_of(index)}".strip()

    def is_plural(self, index: int) -> bool:
        """Whether a unit is named for its models, as "Prognosticators" are."""
        return self.unit_type(index) == f"{self.soldier(index, 0).model}s"

    def full_name(self, index: int) -> str:
        return f"Player {self.battle.units[index].owner}'s {self.name(index)}"

    def soldier(self, index: int, model: int) -> Soldier:
        return self.rulebook.soldiers[int(self.battle.units[index].models[model].profile)]

    def model_name(self, index: int, model: int) -> str:
        """Such as "Haruspex 2", "Rifleman 3", or "Sergeant of Dirge Choir 2"."""
        unit = self.battle.units[index]
        if unit.headcount == 1:
            return self.name(index)
        kinds = unit.models["kind"][: unit.headcount].tolist()
        number = f" {kinds[: model + 1].count(kinds[model])}" * (kinds.count(kinds[model]) > 1)
        whose = f" of {self.name(index)}" if self.number_of(index) else ""
        return f"{self.soldier(index, model).model}{number}{whose}"

    def label_of(self, index: int, model: int) -> str:
        name = self.soldier(index, model).model
        return (self.rulebook.sheet.models[name].label or name[0]) + self.number_of(index)

    def token(self, index: int) -> int:
        """The one that a unit's actions are placed on."""
        return int(token_of(self.battle.units[index], leader(self.battle.units[index])))

    def centre(self, cell: int) -> tuple[float, float]:
        return centre(self.world.board, cell)

    def prompt(self) -> str:
        if self.battle.done:
            return duel_result(self.battle.sides["vp"].tolist())
        actions = int(self.battle.activation.actions)
        words = OUT_OF_ACTIONS if self.step == Step.ACTION and not actions else PROMPTS[self.step]
        hits = self._hits() if self.step == Step.REROLL else ""
        request = words.format(subject=self.subject, actions=counted(actions, "action"), hits=hits)
        return f"Player {self.battle.player}: {request}."

    def _hits(self) -> str:
        attack = self.battle.attack
        dice = attack.dice[: attack.count]
        hits = int((dice["face"] >= attack.needs[dice["model"]]).sum())
        return f"{counted(hits, 'hit')} from {counted(len(dice), 'die')}"

    def place(self, action: int) -> Place:
        cell, unit = chosen_cell(self.battle, self.world, action), chosen_unit(self.battle, action)
        if cell != NONE:
            return Place(point=self.centre(cell))
        return Place() if unit == NONE else Place(token=self.token(unit))

    def action(self, action: int) -> str:
        cell, unit = chosen_cell(self.battle, self.world, action), chosen_unit(self.battle, action)
        if cell != NONE:
            words = CELL_ACTIONS.get(self.step, "Move {subject} to {cell}")
            return words.format(subject=self.subject, cell=cell_name(self.world.board, cell))
        if unit == NONE:
            return self._option_action(chosen_option(self.battle, action))
        if self.step in UNIT_ACTIONS:
            return UNIT_ACTIONS[self.step].format(unit=self.name(unit))
        attacker = self.battle.units[self.battle.task.subject]
        melee = is_engaged(self.battle, self.world.board, self.world.rules, attacker)
        return f"{'Fight' if melee else 'Shoot'} {self.full_name(unit)} with {self.subject}"

    def _option_action(self, option: int) -> str:
        battle, sheet, index = self.battle, self.rulebook.sheet, self.battle.task.subject
        if option == PASS:
            return PASSES[self.step]
        if option in OPTION_ACTIONS:
            dice = counted(int(ones(battle.attack)), "die") if option == REROLL_ONES else ""
            return OPTION_ACTIONS[option].format(sheet=sheet, ones=dice)
        if option < FIRST_REROLL:
            return f"{ABILITIES[option - FIRST_ABILITY]} ({sheet.ability_cost} MP)"
        if option < FIRST_DEATH_GROUND:
            die = battle.attack.dice[worst_die(battle, self.world.rules, option - FIRST_REROLL)]
            whose = self.soldier(index, die.model).model
            needs = f"which needs {battle.attack.needs[die.model]}+"
            return f"Reroll the {whose}'s {die.face}, {needs} ({sheet.reroll_cost} MP)"
        model = defiant_model(battle, self.world, battle.units[index], option - FIRST_DEATH_GROUND)
        return f"Death Ground for {self.model_name(index, model)} (all MP)"

    def event(self, kind: Happened, subject: int, value: int) -> Event:
        name = EVENT_KINDS.get(kind, kind.name.lower())
        if kind >= Happened.OBJECTIVE:
            place = Place(self.centre(value) if kind == Happened.OBJECTIVE else None)
            return Event(name, f"Player {subject} {self._players_deed(kind, value)}", place)
        index, model = divmod(subject, MOST_MODELS)
        aimed = kind in (Happened.SHOOT, Happened.FIGHT)
        formed = kind in (Happened.PLACE, Happened.MOVE)
        whole = aimed or formed or kind == Happened.MADNESS
        who = self.name(index) if whole else self.model_name(index, model)
        deed = agreeing(self._deed(kind, value), whole and self.is_plural(index))
        text = f"Player {self.battle.units[index].owner}'s {who} {deed}"
        has_cell = formed or kind == Happened.SLAIN
        return Event(
            name,
            "" if formed and subject != self.token(index) else text,  # the leader's tells for all
            Place(self.centre(value) if has_cell else None, subject),
            target=value if aimed else None,
            amount=value if kind in (Happened.DAMAGE, Happened.HEAL) else None,
        )

    def _players_deed(self, kind: Happened, value: int) -> str:
        match kind:
            case Happened.OBJECTIVE:
                return f"places an objective at {cell_name(self.world.board, value)}"
            case Happened.ABILITY:
                return f"triggers {ABILITIES[value]}"
            case Happened.MOMENTUM:
                return f"{'gains' if value > 0 else 'spends'} {abs(value)} MP"
        return f"scores {value} VP"

    def _deed(self, kind: Happened, value: int) -> str:
        match kind:
            case Happened.PLACE:
                return f"is placed at {cell_name(self.world.board, value)}"
            case Happened.MOVE:
                return f"moves to {cell_name(self.world.board, value)}"
            case Happened.SHOOT:
                return f"shoots {self.full_name(value // MOST_MODELS)}"
            case Happened.FIGHT:
                return f"fights {self.full_name(value // MOST_MODELS)}"
            case Happened.DAMAGE:
                return f"takes {value} damage"
            case Happened.HEAL:
                return f"heals {value} CT"
            case Happened.MADNESS:
                return "is struck by Madness"
        return "is removed"
