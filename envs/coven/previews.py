"""What a legal action would bring: its odds, who would see whom, and what it would provoke."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.board import COVER_THERE, GAP, SIGHT, in_sight
from coven_rl.envs.core.guide import CLEAR, COVERED, HIDDEN, Chances, Preview, Sightline, percent
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.words import counted
from coven_rl.envs.coven import attacks, chances, missions, models, movement
from coven_rl.envs.coven.agenda import chosen_model, chosen_option, subject
from coven_rl.envs.coven.chances import Attack, Chain
from coven_rl.envs.coven.forecast import hp_left
from coven_rl.envs.coven.glossary import order_words
from coven_rl.envs.coven.scene import zone_at
from coven_rl.envs.coven.state import (
    CORPSES,
    FIRST_EDGE,
    FIRST_ORDER,
    PASS,
    QUARTERS,
    RITUAL,
    SLOTS,
    Step,
)

if TYPE_CHECKING:
    from coven_rl.envs.coven.game import CovenState

MOVES = (Step.MOVE, Step.ZEAL_MOVE)
FRESH_CHAIN = Chain()


def views_of(links: NDArray[np.uint8]) -> NDArray[np.str_]:
    """By terrain alone."""
    return np.where(links & SIGHT, np.where(links & COVER_THERE, COVERED, CLEAR), HIDDEN)


class Previewer:
    """Asks the rules about a copy of one battle, whose models it is free to move."""

    standing_steps: tuple[int, ...] = (*MOVES, Step.PLACE_MODEL, Step.PUSH, Step.TELEPORT)

    def __init__(self, state: "CovenState") -> None:
        self.narrator = narrator = state.copy().narrator
        self.battle, self.world, self.step = narrator.battle, narrator.world, narrator.step
        self.rules = self.world.rules

    def preview(self, action: int) -> Preview:
        battle, book = self.battle, self.narrator.rulebook
        option = chosen_option(battle, action)
        if option == PASS:
            return Preview()
        if self.step == Step.EDGE:
            return Preview(zone=zone_at(book.core, int(battle.player), option - FIRST_EDGE))
        if self.step == Step.ORDER:
            orders = list(book.designations[battle.player].orders.values())
            return Preview((order_words(orders[option - FIRST_ORDER]),))
        if self.step in self.standing_steps:
            return self.standing(chosen_cell(battle, self.world, action))
        if self.step == Step.INTERACT and chosen_cell(battle, self.world, action) != NONE:
            needed = missions.mission(battle, self.rules, CORPSES).search_on
            return Preview((f"The search needs a roll of {needed}+.",))
        return self.attacking(action)

    # Attacks

    def attacking(self, action: int) -> Preview:
        battle, chosen = self.battle, self.battle.models[chosen_model(self.battle, action)]
        match self.step:
            case Step.SMITE:
                smite = chances.smite_attack(battle, self.rules, battle.player, chosen)
                return Preview(chances=(self.chances_of("Smite", smite, chosen, FRESH_CHAIN),))
            case Step.MARKSMAN:
                return self.sniping(chosen, list(battle.models))
            case Step.MARKSMAN_TARGET:
                return self.sniping(subject(battle), [chosen])
            case Step.TARGET:
                usable = [slot for slot in range(SLOTS) if self.can_use(slot, chosen)]
                return self.wielding(usable, chosen, FRESH_CHAIN)
            case Step.WEAPON | Step.ATTACK_AGAIN:
                target, slot = attacks.declared_attack(battle, action)
                begun = Chain(made=int(battle.attacks_made), owed=int(battle.attacks_owed) + 1)
                return self.wielding([slot], battle.models[target], begun)
        return Preview()

    def can_use(self, slot: int, target: Any) -> bool:
        attacker = subject(self.battle)
        weapon = models.weapon_in(self.rules, attacker, slot)
        return bool(weapon.usable) and attacks.can_attack(
            self.battle, self.world, attacker, target, weapon.ranged
        )

    def wielding(self, slots: list[int], target: Any, begun: Chain) -> Preview:
        attacker = subject(self.battle)
        ways = (self.weapon_chances(attacker, slot, target, begun) for slot in slots)
        return self.aimed(attacker, [target], tuple(ways))

    def weapon_chances(self, attacker: Any, slot: int, target: Any, begun: Chain) -> Chances:
        needed = attacks.roll_needed(self.battle, self.world, attacker, target)
        attack = chances.weapon_attack(self.battle, self.rules, attacker, slot, needed)
        begun = begun._replace(injured=bool(attacker.injuries))
        return self.chances_of(self.narrator.weapon_name(attacker, slot), attack, target, begun)

    def sniping(self, gunner: Any, others: list[Any]) -> Preview:
        battle, world = self.battle, self.world
        targets = [each for each in others if movement.can_snipe(battle, world, gunner, each)]
        ways = []
        for target in targets:
            needed = attacks.roll_needed(battle, world, gunner, target)
            shot = chances.marksman_attack(battle, self.rules, gunner, needed)
            name = f"Reaction at {self.narrator.name(target.index)}"
            ways.append(self.chances_of(name, shot, target, Chain(bool(gunner.injuries))))
        return self.aimed(gunner, targets, tuple(ways))

    def aimed(self, attacker: Any, targets: list[Any], ways: tuple[Chances, ...]) -> Preview:
        lines = tuple(self.sightline(attacker, target) for target in targets)
        led = models.leader_bonus(self.battle, self.world, attacker)
        notes = {
            "These odds count the target's cover.": any(line.view == COVERED for line in lines),
            f"These odds count the Leader's +{led}.": led,
        }
        return Preview(tuple(filter(notes.get, notes)), ways, lines)

    def chances_of(self, name: str, attack: Attack, target: Any, begun: Chain) -> Chances:
        led = models.leader_bonus(self.battle, self.world, target)
        suffered = chances.chance_to_suffer(self.battle, self.rules, target, led)
        odds = chances.odds_of(self.rules, attack, target, suffered, begun)
        bonus = attack.bonus_dice_if_injured if begun.injured else attack.bonus_dice
        dice = attack.dice._replace(plus=attack.dice.plus + bonus)
        enough = int(hp_left(target))
        fate = f"{percent(odds.slain)} to doom it" if enough else "it is doomed already"
        lines = {
            f"{counted(dice, 'die')}, injuring on {attack.needed}+": True,
            f"Faith ignores {float(1 - suffered):.0%} of Injuries": suffered < 1,
            f"{float(odds.attacks):.2f} Attacks on average, all at this target": attack.repeats,
            f"{float(odds.mean):.2f} Injuries on average; {fate}": True,
            f"{float(odds.summons):.2f} models summoned on average": odds.summons,
            f"{float(odds.backlash):.2f} dice turn on the attacker, on average": odds.backlash,
        }
        shown = tuple(filter(lines.get, lines))
        return Chances(name, shown, tuple(map(float, odds.distribution)), enough)

    # Standing somewhere

    def enemies_of(self, model: Any) -> list[Any]:
        everyone = self.battle.models
        return [each for each in everyone if models.is_enemy(self.battle, model.owner, each)]

    def view(self, attacker: Any, target: Any) -> str:
        if not in_sight(self.world.board, attacker.cell, target.cell):
            return HIDDEN
        covered = attacks.has_cover(self.battle, self.world, attacker, attacker.cell, target)
        return COVERED if covered else CLEAR

    def sightline(self, attacker: Any, target: Any) -> Sightline:
        """Melee needs no sight, so this asks only about cover."""
        covered = attacks.has_cover(self.battle, self.world, attacker, attacker.cell, target)
        ends = self.narrator.centre(attacker.cell), self.narrator.centre(target.cell)
        return Sightline(*ends, COVERED if covered else CLEAR)

    def exposure(self, actions: list[int]) -> dict[int, str]:
        """The map's tables settle most cells. The rule is asked where a model might give cover."""
        mover, board = subject(self.battle), self.world.board
        if self.step not in self.standing_steps or not (enemies := self.enemies_of(mover)):
            return {}
        cells = board.from_view[self.battle.sides[self.battle.player].edge][actions]
        views = views_of(board.links[np.ix_([enemy.cell for enemy in enemies], cells)])
        others = [
            m.cell for m in self.battle.models if models.on_board(m) and m.index != mover.index
        ]
        crowded = ((board.links[np.ix_(cells, others)] & GAP) <= self.rules.cover_range).any(axis=1)
        found = {}
        for action, cell, seen, near in zip(actions, cells, views.T.tolist(), crowded, strict=True):
            mover.cell = cell
            clear = (enemy for enemy, view in zip(enemies, seen, strict=True) if view == CLEAR)
            if any(not near or self.view(enemy, mover) == CLEAR for enemy in clear):
                found[action] = CLEAR
            else:
                found[action] = HIDDEN if set(seen) == {HIDDEN} else COVERED
        return found

    def standing(self, cell: int) -> Preview:
        mover = subject(self.battle)
        provoked = list(self.provoked(mover)) if cell != mover.cell else []
        mover.cell = cell
        seen = [each for each in self.enemies_of(mover) if self.view(mover, each) != HIDDEN]
        return Preview(
            lines=(*self.sight_lines(mover, seen), *self.in_reach(mover), *provoked),
            sightlines=tuple(self.sightline(mover, enemy) for enemy in seen),
            viewpoint=self.narrator.centre(cell),
        )

    def names(self, some: list[Any]) -> str:
        return ", ".join(self.narrator.name(model.index) for model in some)

    def sight_lines(self, mover: Any, seen: list[Any]) -> Iterator[str]:
        if not seen:
            yield "No enemy is in sight."
        groups = {
            "Sees in the open": [each for each in seen if self.view(mover, each) == CLEAR],
            "Sees in cover": [each for each in seen if self.view(mover, each) == COVERED],
            "Is exposed to": [each for each in seen if self.view(each, mover) == CLEAR],
            "Has cover from": [each for each in seen if self.view(each, mover) == COVERED],
        }
        yield from (f"{words}: {self.names(some)}." for words, some in groups.items() if some)

    def in_reach(self, mover: Any) -> Iterator[str]:
        battle, world, cell = self.battle, self.world, mover.cell
        if near := [e for e in self.enemies_of(mover) if attacks.in_range(world, mover, e, False)]:
            yield f"Is in Melee range of: {self.names(near)}."
        if mover.ranged != NONE and models.is_engaged(battle, world, mover):
            yield "Cannot shoot, with an enemy so close."
        if any(
            missions.can_search(world, cell, at) for at in battle.corpses[: battle.corpse_count]
        ):
            yield "Is in reach of a Corpse."
        if missions.can_pick_up(battle, world, cell):
            yield "Is in reach of the Relic."
        altars = range(QUARTERS if missions.in_play(battle, RITUAL) else 0)
        if any(missions.at_altar(battle, world, cell, quarter) for quarter in altars):
            yield "Is at an Altar."

    def provoked(self, mover: Any) -> Iterator[str]:
        battle, world = self.battle, self.world
        enemies = self.enemies_of(mover) if self.step in MOVES else []
        if hands := [e for e in enemies if movement.has_open_hand_on(battle, world, e, mover)]:
            yield f"Moving draws a blow from: {self.names(hands)}."
        watchful = self.step == Step.MOVE and not battle.marksman_offered
        gunners = [
            enemy
            for enemy in enemies
            if watchful
            and enemy.traits.marksman_dice
            and any(movement.can_snipe(battle, world, enemy, each) for each in battle.models)
        ]
        if gunners:
            yield self.shots(gunners)

    def shots(self, gunners: list[Any]) -> str:
        return f"Moving may draw one shot from: {self.names(gunners)}."
