"""The format in words: its decisions, its events, and its part of a scene."""

from collections.abc import Callable
from typing import Any

from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.guide import Preview, Term
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.scene import Event, Marker, Panel, Zone
from coven_rl.envs.core.words import agreeing, cell_name
from coven_rl.envs.core.world import World
from coven_rl.envs.multiplayer.choices import chosen_option, chosen_player, chosen_unit
from coven_rl.envs.multiplayer.deployment import enters_freely
from coven_rl.envs.multiplayer.scoring import held_by, objective_vp, scorings_left, wound_vp
from coven_rl.envs.multiplayer.sheet import FormatRules
from coven_rl.envs.multiplayer.state import (
    FIRST_CODE,
    FIRST_ZONE,
    FOR_A_TURN,
    FOR_ZONES,
    NEAR,
    RESERVE,
    SEATS,
    Happened,
    Step,
    is_in,
    units_of,
)

PROMPTS = {
    Step.ZONE: "choose your deployment zone",
    Step.DEPLOY: "choose a unit to deploy",
    Step.PLACE: "place {subject}",
    Step.NEXT_PLAYER: "choose who takes the next turn",
    Step.ACTIVATE: "choose a unit to activate",
    Step.ENTER: "bring {subject} on from reserve",
    Step.INTERVENE: "choose who reacts next to {subject}",
    Step.FIGHT_ORDER: "choose who is next in the order of the Fight",
    Step.FIGHTER: "choose a unit to fight",
}
ACTIONS = {
    Step.DEPLOY: "Deploy {chosen}",
    Step.NEXT_PLAYER: "{chosen} takes the next turn",
    Step.ACTIVATE: "Activate {chosen}",
    Step.INTERVENE: "{chosen} reacts next",
    Step.FIGHT_ORDER: "{chosen} is next in the Fight",
}
ARRIVALS = {Step.PLACE: "deploys at", Step.ENTER: "enters at"}
ADVICE = {
    Step.ZONE: "Players choose from the highest roll down. Whoever is left starts in reserve.",
    Step.DEPLOY: "Players take turns to set up one unit, on the board or in reserve.",
    Step.PLACE: "Pick a cell of your zone. A unit in reserve may enter from any edge instead.",
    Step.NEXT_PLAYER: "You won the roll-off. Name anyone yet to go in this round, even yourself.",
    Step.ACTIVATE: "Each unit activates once a round. One in reserve may enter as it does.",
    Step.ENTER: 'It enters within {rules.entry_depth}" of any edge. Within {rules.entry_limit}" '
    "of an enemy it may not shoot or charge in this turn, unless you began with no zone and this "
    "is your arrival.",
    Step.INTERVENE: "Several rivals can react. Wounds score for whoever takes them off first.",
    Step.FIGHT_ORDER: "In this order, the players take turns to fight with one unit.",
    Step.FIGHTER: "Pick a unit in melee to strike, unless it already did when it activated.",
}
ROLL_OFFS = {FOR_ZONES: "the roll-off for zones", FOR_A_TURN: "the roll-off for the next turn"}
TALLIES = {"vp": "VP", "objective_vp": "VP for objectives", "wound_vp": "VP for wounds"}
BARRED = "may not shoot or charge in this turn"
DEEDS = {Happened.RESERVE: "stays in reserve", Happened.BARRED: BARRED, Happened.FIGHT: "fights"}


def is_the_formats(code: int) -> bool:
    """Of a step, a log entry or a purpose of dice."""
    return bool(code >= FIRST_CODE)


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def purpose_of(code: int) -> str:
    players = [str(player) for player in range(SEATS) if code >> player & 1]
    return f"{ROLL_OFFS[code >> SEATS << SEATS]} (Players {listed(players)})"


def roll_note(purpose: str) -> str:
    is_roll_off = purpose.startswith(tuple(ROLL_OFFS.values()))
    return "Each of these players rolls one: give them in seat order." if is_roll_off else ""


def scoring_terms(rules: FormatRules, holding: str) -> list[Term]:
    """`holding` is the game's own sentence on who holds an objective."""
    steps = [f"{vp} VP for holding {held}" for held, vp in enumerate(rules.objective_vp, 1)]
    steps.append(f"{rules.most_objectives_vp} VP for holding more than each rival")
    return [
        Term("Objectives", f"At the end of your turn, add up {listed(steps)}. {holding}"),
        Term(
            "Wounds",
            f"At the end of your turn, score 1 VP for every {rules.wounds_per_vp} wounds that you "
            "have taken off each enemy model since you last scored, rounded up, to at most "
            f"{rules.most_wound_vp} VP.",
        ),
    ]


class Herald:
    """Describes the format's part of one battle. `name` gives a unit's, such as "Gunner 2"."""

    def __init__(
        self,
        battle: Any,
        world: World,
        sheet: FormatRules,
        name: Callable[[int], str],
        is_plural: Callable[[int], bool] = lambda unit: False,
    ) -> None:
        self.is_plural = is_plural
        self.battle, self.world, self.sheet, self.name = battle, world, sheet, name
        self.war, self.rules = battle.war, world.rules.war
        self.players = range(int(self.rules.players))
        self.plans = sheet.zones(len(self.players))

    @property
    def speaks(self) -> bool:
        """Whether the prompt and the actions are the format's to describe."""
        return is_the_formats(self.battle.task.step)

    @property
    def step(self) -> Step:
        return Step(self.battle.task.step)

    @property
    def subject(self) -> str:
        return "" if self.battle.task.subject == NONE else self.name(self.battle.task.subject)

    def prompt(self) -> str:
        if self.battle.done:
            return self.result()
        return f"Player {self.battle.player}: {PROMPTS[self.step].format(subject=self.subject)}."

    def advice(self) -> str:
        return "" if self.battle.done else ADVICE[self.step].format(rules=self.sheet)

    def result(self) -> str:
        vp = self.war.seats["vp"][: len(self.players)].tolist()
        score = " to ".join(map(str, sorted(vp, reverse=True)))
        first = [str(player) for player in self.players if vp[player] == max(vp)]
        if len(first) > 1:
            return f"Players {listed(first)} share first place, {score}."
        return f"Player {first[0]} wins, {score}."

    def action(self, action: int) -> str:
        option = chosen_option(self.rules, action)
        if option == RESERVE:
            return self._told(self.battle.task.subject, DEEDS[Happened.RESERVE])
        if self.step == Step.ZONE:
            return f"Take the {self.plans[option - FIRST_ZONE].name} zone"
        if self.step in ARRIVALS:
            deed = f"{ARRIVALS[self.step]} {self._chosen(action)}"
            return self._told(self.battle.task.subject, deed)
        if self.step == Step.FIGHTER:
            return self._told(chosen_unit(self.battle, action), DEEDS[Happened.FIGHT])
        return ACTIONS[self.step].format(chosen=self._chosen(action))

    def _told(self, unit: int, deed: str) -> str:
        return f"{self.name(unit)} {agreeing(deed, self.is_plural(unit))}"

    def _chosen(self, action: int) -> str:
        cell, unit = chosen_cell(self.battle, self.world, action), chosen_unit(self.battle, action)
        if cell != NONE:
            return cell_name(self.world.board, cell)
        if unit != NONE:
            waits = self.war.battle_round and not self.war.units[unit].placed
            return f"{self.name(unit)} (in reserve)" if waits else self.name(unit)
        return f"Player {chosen_player(self.battle, self.rules, action)}"

    def preview(self, action: int) -> Preview:
        """What the format adds to the game's own preview of any legal action."""
        step, cell = self.battle.task.step, chosen_cell(self.battle, self.world, action)
        if step == Step.ZONE:
            zone = chosen_option(self.rules, action) - FIRST_ZONE
            return Preview(zone=Zone(int(self.battle.player), *self.plans[zone][1:]))
        if step == Step.ENTER and cell != NONE and self.war.ground[cell] == NEAR:
            return Preview((f'Is within {self.sheet.entry_limit}" of an enemy, so {BARRED}.',))
        return Preview()

    def event(self, code: int, subject: int, value: int) -> Event:
        kind = Happened(code)
        if kind in DEEDS:
            owner = subject * SEATS // len(self.war.units)
            return Event(kind.name.lower(), f"Player {owner}'s {self._told(subject, DEEDS[kind])}")
        match kind:
            case Happened.ZONE:
                return Event("zone", f"Player {subject} takes the {self.plans[value].name} zone")
            case Happened.ROUND:
                return Event("round", f"Round {value} begins")
            case Happened.TURN:
                return Event("turn", f"Player {subject}'s turn begins")
        what = "objectives" if kind == Happened.OBJECTIVE_VP else "wounds"
        return Event("score", f"Player {subject} scores {value} VP for {what}")

    def heading(self, title: str) -> str:
        if self.battle.done or not self.war.battle_round:
            return f"{title}: {'battle over' if self.battle.done else 'set-up'}"
        turn = "" if self.war.active == NONE else f", Player {self.war.active}'s turn"
        fight = " (Fight)" if self.war.fighting else ""
        return f"{title}: round {self.war.battle_round} of {self.sheet.rounds}{turn}{fight}"

    def panel(self, player: int, own_lines: tuple[str, ...] = ()) -> Panel:
        """With the game's own lines after the format's."""
        war, rules, seat = self.war, self.rules, self.war.seats[player]
        due = objective_vp(war, rules, player) + wound_vp(war, rules, player)
        waiting = [
            self.name(unit)
            for unit in units_of(war, player)
            if war.units[unit].exists and not war.units[unit].placed
        ]
        playing = war.battle_round and not self.battle.done
        lines = {
            f"{seat.objective_vp} for objectives, {seat.wound_vp} for wounds": self.battle.done,
            "Yet to go": playing and not is_in(war.turns, player),
            f"Holds {held_by(war, player, NONE, NONE)}; {due} VP due": playing
            and scorings_left(war, rules, player),
            f"Reserve: {', '.join(waiting)}": playing and waiting,
            "Must enter": playing and waiting and enters_freely(war, rules, player),
        }
        deciding = bool(player == self.battle.player and not self.battle.done)
        shown = (*filter(lines.get, lines), *own_lines)
        return Panel(f"Player {player}", int(seat.vp), shown, deciding)

    def zones(self) -> tuple[Zone, ...]:
        taken = enumerate(self.war.seats["zone"].tolist())
        return tuple(Zone(player, *self.plans[zone][1:]) for player, zone in taken if zone != NONE)

    def markers(self, reach: float) -> tuple[Marker, ...]:
        return tuple(
            Marker(
                "objective",
                f"Objective {number}",
                int(objective.spot.x) / 2,
                int(objective.spot.y) / 2,
                reach=reach,
                holder=None if objective.holder == NONE else int(objective.holder),
            )
            for number, objective in enumerate(self.war.objectives[: self.war.objective_count], 1)
        )
