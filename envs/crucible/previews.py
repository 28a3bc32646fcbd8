"""What a legal action would bring: where a unit would stand, whom it would see, and its odds."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.guide import CLEAR, COVERED, Chances, Preview, Sightline, percent
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.scene import Marker
from coven_rl.envs.core.words import counted
from coven_rl.envs.crucible import aiming, attacks, glossary, objectives, rerolls, scene
from coven_rl.envs.crucible.chances import allocated, mean_of
from coven_rl.envs.crucible.ground import apart, in_sight
from coven_rl.envs.crucible.sheet import MOST_MODELS
from coven_rl.envs.crucible.state import (
    FIRST_ABILITY,
    FIRST_DEATH_GROUND,
    FIRST_REROLL,
    OPTIONS,
    REROLL_ONES,
    SCOUR,
    TAKE_NORTH,
    Step,
)
from coven_rl.envs.crucible.units import (
    cell_of,
    chosen_option,
    chosen_unit,
    ct_left,
    is_enemy,
    is_engaged,
    leader,
    standing,
    subject,
)
from coven_rl.envs.crucible.views import best_views

if TYPE_CHECKING:
    from coven_rl.envs.crucible.game import CrucibleState


class Previewer:
    """Asks the rules about a copy of one battle, whose models it is free to move."""

    def __init__(self, state: "CrucibleState") -> None:
        self.state, self.narrator = state, state.copy().narrator
        self.battle, self.world = self.narrator.battle, self.narrator.world
        self.rules, self.sheet = self.world.rules, self.narrator.rulebook.sheet
        self.step = int(self.battle.task.step)

    def preview(self, action: int) -> Preview:
        battle, cell = self.battle, chosen_cell(self.battle, self.world, action)
        if cell != NONE:
            return self.standing(action) if self.has_subject else self.objective_at(cell)
        if (index := chosen_unit(battle, action)) == NONE:
            return self.option(chosen_option(battle, action))
        if battle.units[index].owner == battle.player:
            return Preview(tuple(self.condition(battle.units[index])))
        return self.attacking(battle.units[index])

    @property
    def has_subject(self) -> bool:
        return bool(self.battle.task.subject != NONE)

    def option(self, option: int) -> Preview:
        if self.step == Step.EDGE:
            edge = Edge.NORTH if option == TAKE_NORTH else Edge.SOUTH
            return Preview(zone=scene.zone_at(self.sheet, int(self.battle.player), edge))
        if self.step == Step.SCOUR:
            self.battle.attack.scouring = option == SCOUR
            return self.rolling()
        if self.step == Step.REROLL:
            return self.odds(self.rerolled_by(option))
        if FIRST_ABILITY <= option < FIRST_REROLL:
            return Preview((glossary.ability_term(option - FIRST_ABILITY, self.sheet).text,))
        if FIRST_DEATH_GROUND <= option < OPTIONS:
            return Preview((glossary.DEATH_GROUND.format(s=self.sheet),))
        return Preview()

    def objective_at(self, cell: int) -> Preview:
        x, y = self.narrator.centre(cell)
        return Preview(
            marker=Marker("objective", "Objective", x, y, None, self.sheet.control_range)
        )

    def condition(self, unit: Any) -> Iterator[str]:
        if unit.maddened:
            yield f"Madness takes {self.sheet.madness_actions} off its next actions."
        if is_engaged(self.battle, self.world.board, self.rules, unit):
            yield "It is in melee, so cannot shoot."

    # Attacks

    def attacking(self, target: Any) -> Preview:
        attacks.take_aim(self.battle, self.world, subject(self.battle), target)
        return self.rolling()

    def rolling(self) -> Preview:
        attacks.gather_dice(self.battle, self.rules)
        return self.odds(range(self.battle.attack.count))

    def rerolled_by(self, option: int) -> list[int]:
        dice = self.battle.attack.dice[: self.battle.attack.count]
        if option == REROLL_ONES:
            return [index for index, die in enumerate(dice) if rerolls.is_a_one(die)]
        kind = option - FIRST_REROLL
        return [rerolls.worst_die(self.battle, self.rules, kind)] if kind >= 0 else []

    def odds(self, to_roll: Sequence[int]) -> Preview:
        """Of the Attack under way, if those of its dice are rolled and the others stand."""
        battle, attack, sides = self.battle, self.battle.attack, range(1, self.sheet.die + 1)
        unit, target = battle.units[attack.unit], battle.units[attack.target]
        dice = [
            [
                int(attacks.damage_from(battle, self.rules, die, face))
                for face in (sides if index in to_roll else [int(die.face)])
            ]
            for index, die in enumerate(attack.dice[: attack.count])
        ]
        cts = [int(ct_left(self.rules, target, model)) for model in standing(target)]
        way = chances_of(self.title(), tuple(self.needs(unit)), ct_lost(dice, cts), cts)
        attackers = [model for model in standing(unit) if attack.needs[model]]
        lines = tuple(self.sightline(cell_of(unit, m), target, attack.melee) for m in attackers)
        notes = {
            f"Only {len(attackers)} of its {len(standing(unit))} models can attack.": len(attackers)
            < len(standing(unit)),
            "The target has cover.": any(line.view == COVERED for line in lines),
        }
        return Preview(tuple(filter(notes.get, notes)), (way,), lines)

    def title(self) -> str:
        toughness = aiming.toughness(self.rules, self.battle.units[self.battle.attack.target])
        return f"Against Toughness {toughness}"

    def needs(self, unit: Any) -> Iterator[str]:
        """The dice, grouped by weapon and by the face that they need."""
        attack, groups = self.battle.attack, Counter[tuple[str, int]]()
        for model in attack.dice["model"][: attack.count].tolist():
            soldier = self.narrator.soldier(int(unit.index), model)
            name = self.sheet.models[soldier.model].melee if attack.melee else soldier.gun
            groups[name or "Unarmed", int(attack.needs[model])] += 1
        for (name, needed), count in groups.items():
            yield f"{name}, {counted(count, 'die')} hitting on {needed}+"

    def sightline(self, cell: int, target: Any, melee: bool = False) -> Sightline:
        """To its nearest model that is in sight, of which there must be one."""
        board, cells = self.world.board, [cell_of(target, model) for model in standing(target)]
        seen = [there for there in cells if melee or in_sight(board, cell, there)]
        end = min(seen, key=lambda there: apart(board, cell, there))
        covered = not melee and aiming.has_cover(self.world, cell, target)
        ends = self.narrator.centre(cell), self.narrator.centre(end)
        return Sightline(*ends, COVERED if covered else CLEAR)

    # Standing somewhere

    def enemies(self) -> list[Any]:
        return [unit for unit in self.battle.units if is_enemy(self.battle.player, unit)]

    def exposure(self) -> dict[int, str]:
        """Of a unit's leader, by terrain alone."""
        viewers = [cell_of(unit, model) for unit in self.enemies() for model in standing(unit)]
        if not (self.has_subject and viewers):
            return {}
        actions = [each for each in self.state.legal_actions() if each < len(self.battle.occupied)]
        cells = self.world.board.from_view[self.battle.sides[self.battle.player].edge][actions]
        views = best_views(self.state.boards, self.sheet.cover_range, viewers, cells)
        return dict(zip(actions, views, strict=True))

    def form_up(self, unit: Any, action: int) -> None:
        """The compiled rules do it, on a sample: whatever follows there rolls other dice."""
        sample = self.state.sample(0)
        sample.play(action)
        runs = itertools.groupby(sample.events(), lambda event: event.kind in ("move", "place"))
        for event in next((run for moving, run in runs if moving), ()):
            assert event.place.token is not None
            assert event.place.point
            index, model = divmod(event.place.token, MOST_MODELS)
            if index == unit.index:
                x, y = map(int, event.place.point)
                unit.models[model].cell = y * self.sheet.board_width + x
                unit.models[model].moved = unit.placed = True
        unit.held_back = sample.record.units[unit.index].held_back

    def standing(self, action: int) -> Preview:
        unit, goal = subject(self.battle), chosen_cell(self.battle, self.world, action)
        stays = unit.placed and cell_of(unit, leader(unit)) == goal
        self.form_up(unit, action)
        if not unit.placed:
            return Preview(("There is no room for the whole unit.",))
        cell = cell_of(unit, leader(unit))
        lines = [*self.reach(unit), *self.risks(unit), *self.holdings(unit)]
        if stays:
            lines.insert(0, "Its leader stays, and the others close up.")
        elif cell != goal:
            x, y = map(int, self.narrator.centre(cell))
            lines.insert(0, f"The others cannot form up there, so its leader stands at ({x}, {y}).")
        seen = [
            enemy
            for enemy in self.enemies()
            if any(in_sight(self.world.board, cell, cell_of(enemy, m)) for m in standing(enemy))
            and aiming.can_attack(self.world, unit, enemy, False)
        ]
        return Preview(
            lines=tuple(lines),
            sightlines=tuple(self.sightline(cell, enemy) for enemy in seen),
            viewpoint=self.narrator.centre(cell),
            formation=tuple(scene.token(self.narrator, unit, model) for model in standing(unit)),
        )

    def targets_of(self, unit: Any, others: list[Any]) -> tuple[bool, list[Any]]:
        """Whether it would fight rather than shoot, and which of some units it could attack."""
        melee = is_engaged(self.battle, self.world.board, self.rules, unit)
        return melee, [each for each in others if aiming.can_attack(self.world, unit, each, melee)]

    def names(self, units: list[Any]) -> str:
        name = self.narrator.full_name if len(self.battle.sides) > 2 else self.narrator.name
        return ", ".join(name(int(unit.index)) for unit in units)

    def reach(self, unit: Any) -> Iterator[str]:
        melee, targets = self.targets_of(unit, self.enemies())
        if targets and (melee or not unit.held_back):
            yield f"{'Is in melee with' if melee else 'Could shoot'}: {self.names(targets)}."
        elif self.enemies() and not unit.held_back:
            yield "No enemy is in range and in sight."

    def risks(self, unit: Any) -> Iterator[str]:
        shooters: dict[str, list[Any]] = {"Is exposed to": [], "Has cover from": []}
        for enemy in self.enemies():
            melee, targets = self.targets_of(enemy, [unit])
            if targets and not melee:
                cells = (cell_of(enemy, model) for model in standing(enemy))
                covered = all(aiming.has_cover(self.world, cell, unit) for cell in cells)
                shooters["Has cover from" if covered else "Is exposed to"].append(enemy)
        yield from (f"{words}: {self.names(some)}." for words, some in shooters.items() if some)

    def holdings(self, unit: Any) -> Iterator[str]:
        battle, world = self.battle, self.world
        for index in range(battle.objective_count):
            if objectives.unit_ct_at(world, unit, battle.objectives[index]):
                own = objectives.ct_at(battle, world, unit.owner, index)
                rival = objectives.rival_ct_at(battle, world, unit.owner, index)
                held = objectives.controller(battle, world, index) == unit.owner
                verb = "Holds" if held else "Contests"
                yield f"{verb} Objective {index + 1}, with {own} CT against {rival}."


def ct_lost(dice: Sequence[Sequence[int]], cts: Sequence[int]) -> list[Fraction]:
    """The chance of each loss of CT. A die is the damage of each face that it may show."""
    states = {(0, 0): Fraction(1)}
    for die in dice:
        spread = {damage: Fraction(count, len(die)) for damage, count in Counter(die).items()}
        states = allocated(states, spread, cts)
    lost = [Fraction()] * (sum(cts) + 1)
    for (removed, suffered), chance in states.items():
        lost[sum(cts[:removed]) + suffered] += chance
    return lost


def chances_of(
    name: str, needs: tuple[str, ...], lost: Sequence[Fraction], cts: list[int]
) -> Chances:
    """`lost` has the chance of each loss of CT. Against several models, it counts those removed."""
    mean = float(mean_of(lost))
    if len(cts) == 1:
        verdict = f"{mean:.2f} damage on average, and {percent(lost[-1])} to remove it"
        return Chances(name, (*needs, verdict), tuple(map(float, lost)), cts[0], "Damage")
    bounds = [0, *itertools.accumulate(cts), len(lost)]
    removed = [sum(lost[low:high], Fraction()) for low, high in itertools.pairwise(bounds)]
    kills = float(mean_of(removed))
    lines = [*needs, f"{mean:.2f} damage and {kills:.2f} models on average"]
    if removed[-1]:
        lines.append(f"{percent(removed[-1])} to remove them all")
    return Chances(name, tuple(lines), tuple(map(float, removed)), len(cts), "Models removed")
