"""The exact odds of one Attack, or of a Brace's whole chain, under a game's own rules.

The rules' kernels run here as plain Python, so nothing is compiled.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from coven_rl.envs.core.compiled import SILENT_LOG
from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.names import find, look_up
from coven_rl.envs.core.records import dtype_of
from coven_rl.envs.core.world import Dice, World
from coven_rl.envs.coven import attacks, deployment, models, orders
from coven_rl.envs.coven.game import Coven
from coven_rl.envs.coven.lists import Muster, Unit, spellings
from coven_rl.envs.coven.sheet import HeretechSpec, ItemSpec
from coven_rl.envs.coven.state import NO_GEAR, PROFILE_SLOT, RELIC_SLOT

ATTACKER, TARGET = 0, 1  # their seats
IMPROVISED, MARKSMAN, SMITE = "Improvised", "Relentless Marksman", "Smite"
NOT_EQUIPMENT = {IMPROVISED: IMPROVISED, MARKSMAN: MARKSMAN, "Marksman": MARKSMAN, SMITE: SMITE}
# A Designation that lacks one of these Orders may have another with its effect.
ORDER_EFFECTS = {"Fury": "attack_dice", "Faith": "ignore_on", SMITE: "smite_dice"}
NOT_FOR_SMITE = {
    "attacker": "no model makes it",
    "fury": "a side has one Order a turn",
    "leader": "no model makes it, so none is near a Leader",
    "injured": "no model makes it, so none is Injured",
}

Chances = dict[int, Fraction]


@dataclass(frozen=True)
class Odds:
    """For a target that starts unhurt."""

    distribution: tuple[Fraction, ...]  # of 0, 1, 2... Injuries, counting overkill
    mean: Fraction
    slain: Fraction
    backlash: Fraction  # mean Injuries to the attacker
    summons: Fraction  # mean models summoned, given room for them
    attacks: Fraction  # mean Attacks made


class Attack(NamedTuple):
    """All that decides how an Attack's dice are rolled and read."""

    dice: Any  # a Roll record
    bonus_dice: int
    bonus_dice_if_injured: int
    needed: int
    injuries_per_crit: int = 0
    backlash_on: int = 0
    repeats: bool = False
    summons: bool = False


class Result(NamedTuple):
    """Of rolling one Attack's dice."""

    injuries: int = 0
    crits: int = 0
    backfired: bool = False


class Tally(NamedTuple):
    """Of a chain of Attacks, before any Injury is ignored."""

    injuries: Chances
    attacks: Fraction
    dice: Fraction


def attack_odds(
    game: Coven,
    *,
    attacker: str | None,
    weapon: str,
    target: str,
    fury: bool = False,
    faith: bool = False,
    leader: bool = False,
    cover: bool = False,
    injured: bool = False,
) -> Odds:
    """Units are in list notation, and their loadouts may be partial or missing.

    `faith` and `cover` are the target's and the other flags the attacker's. The attacker is of
    the first seat's Designation, and the target of the second's.
    """
    duel = Duel(game)
    name = duel.weapon_named(weapon)
    with located("target"):
        victim = duel.field(TARGET, duel.read_unit(TARGET, target))
    if faith:
        duel.order(TARGET, "Faith")
    if name == SMITE:
        refuse_for_smite(attacker=attacker is not None, fury=fury, leader=leader, injured=injured)
        return duel.odds(duel.smite(victim), victim, injured=False)
    if attacker is None:
        raise InputError(f"{name} needs an attacker. Only {SMITE} has none.")
    if fury:
        duel.order(ATTACKER, "Fury")
    with located("attacker"):
        unit = duel.read_unit(ATTACKER, attacker)
    model = duel.field(ATTACKER, unit)
    needed = attacks.to_injure(duel.rules, victim, cover, duel.leader_bonus(model, leader))
    attack = duel.snipe(model, needed) if name == MARKSMAN else duel.wield(model, name, needed)
    return duel.odds(attack, victim, injured)


def refuse_for_smite(**given: bool) -> None:
    for option, reason in NOT_FOR_SMITE.items():
        if given[option]:
            raise InputError(f"{option} does not apply to {SMITE}: {reason}.")


class LenientMuster(Muster):
    """Also reads a unit that names only part of a legal loadout."""

    def _equipped(self, name: str) -> Iterator[Unit]:
        for unit in super()._equipped(name):
            for count in range(len(unit.items) + 1):
                yield from (Unit(name, part) for part in itertools.combinations(unit.items, count))


class Duel:
    """A battle with no board, in which to ask the rules about two models."""

    def __init__(self, game: Coven) -> None:
        self.rulebook, self.rules = game.rulebook, game.rules[0]
        self.battle = game.new_slots(1)[0].state
        deployment.clear(self.battle)

    def weapon_named(self, typed: str) -> str:
        designation = self.rulebook.designations[ATTACKER]
        gear: dict[str, ItemSpec | HeretechSpec] = {**designation.equipment, **designation.heretech}
        weapons = spellings({name: item for name, item in gear.items() if item.weapon})
        if (name := find(typed, gear)) and name not in weapons:
            raise InputError(f"the {name} is not a weapon. List it with the unit that has it.")
        return look_up("weapon", typed, NOT_EQUIPMENT | weapons)

    def read_unit(self, seat: int, text: str) -> Unit:
        return LenientMuster(self.rulebook.designations[seat]).parse_unit(text)

    def field(self, seat: int, unit: Unit) -> Any:
        codes = self.rulebook.unit_codes[seat][unit]
        model = models.raise_model(self.battle, self.rules, seat, codes[PROFILE_SLOT], 0)
        for slot, gear in enumerate(codes):
            model.gear[slot] = gear
        models.equip(self.rules, model)
        return model

    def type_of(self, model: Any) -> str:
        return self.rulebook.gear_names[int(model.gear[PROFILE_SLOT])]

    def order(self, seat: int, name: str) -> None:
        designation, effect = self.rulebook.designations[seat], ORDER_EFFECTS[name]
        known = designation.orders
        alike = (each for each in known if effect in known[each].model_dump(exclude_defaults=True))
        if not (found := find(name, known) or next(alike, None)):
            raise InputError(f"{designation.name} has no Order like {name}.")
        orders.proclaim(self.battle, self.rules, seat, list(known).index(found))

    def leader_bonus(self, model: Any, near_leader: bool = False) -> int:
        leads_himself = model.traits.leader and self.rules.leader_boosts_himself
        if near_leader and model.traits.leader and not leads_himself:
            raise InputError(
                f"leader does not apply to the {self.type_of(model)}: he is the Leader, "
                "and leader_boosts_himself is off."
            )
        return int(self.rules.leader_bonus) if near_leader or leads_himself else 0

    def smite(self, victim: Any) -> Attack:
        self.order(ATTACKER, SMITE)
        dice = orders.order_of(self.battle, self.rules, ATTACKER).smite_dice
        bonus = int(self.battle.sides[ATTACKER].attack_dice)
        return Attack(dice, bonus, bonus, attacks.to_injure(self.rules, victim, False, 0))

    def snipe(self, model: Any, needed: int) -> Attack:
        if not model.traits.marksman_dice:
            raise InputError(f"the {self.type_of(model)} is not a {MARKSMAN}.")
        blank = self.rules.gear[NO_GEAR].weapon
        unhurt, injured = (
            int(model.traits.marksman_dice + attacks.bonus_dice(self.battle, each))
            for each in unhurt_then_injured(model)
        )
        per_crit = int(attacks.injuries_per_crit(model, blank))
        return Attack(blank.dice, unhurt, injured, needed, per_crit)

    def wield(self, model: Any, name: str, needed: int) -> Attack:
        weapon = models.weapon_in(self.rules, model, self.slot_holding(model, name))
        unhurt, injured = (
            int(attacks.weapon_bonus_dice(self.battle, each, weapon))
            for each in unhurt_then_injured(model)
        )
        return Attack(
            dice=weapon.dice,
            bonus_dice=unhurt,
            bonus_dice_if_injured=injured,
            needed=needed,
            injuries_per_crit=int(attacks.injuries_per_crit(model, weapon)),
            backlash_on=0 if weapon.ranged else model.traits.backlash_on,
            repeats=weapon.crit_repeats,
            summons=weapon.crit_summons != NO_GEAR,
        )

    def slot_holding(self, model: Any, name: str) -> int:
        """A weapon that was not listed is lent to the model, in the Relic's empty slot."""
        if name == IMPROVISED:
            return PROFILE_SLOT
        gear, held = self.rulebook.items[ATTACKER][name], model.gear.tolist()
        if gear in held:
            return int(held.index(gear))
        muster, unit = self.rulebook.musters[ATTACKER], self.type_of(model)
        choices = (item for loadout in muster.choices[unit] for item in loadout.items)
        if name not in {*choices, *muster.designation.heretech}:
            raise InputError(f"the {unit} can never have the {name}.")
        model.gear[RELIC_SLOT] = gear
        models.equip(self.rules, model)
        return RELIC_SLOT

    def chance_to_suffer(self, victim: Any) -> Fraction:
        """Each Injury, after Faith."""
        ignore_on, die = int(self.battle.sides[TARGET].ignore_on), int(self.rules.die)
        if not ignore_on:
            return Fraction(1)
        bonus = self.leader_bonus(victim) if self.rules.leader_boosts_every_roll else 0
        return Fraction(sum(face + bonus < ignore_on for face in range(1, die + 1)), die)

    def odds(self, attack: Attack, victim: Any, injured: bool) -> Odds:
        tally = chain(self.rules, attack, injured)
        distribution = thinned(tally.injuries, self.chance_to_suffer(victim))
        faces = read_faces(self.rules, attack)
        rolls_of_a_face = tally.dice / len(faces)
        return Odds(
            distribution=distribution,
            mean=sum((count * chance for count, chance in enumerate(distribution)), Fraction()),
            slain=sum(distribution[victim.traits.hp :], Fraction()),
            backlash=rolls_of_a_face * sum(face.backfired for face in faces),
            summons=rolls_of_a_face * sum(face.crits for face in faces if attack.summons),
            attacks=tally.attacks,
        )


def unhurt_then_injured(model: Any) -> Iterator[Any]:
    for injuries in (0, 1):
        model.injuries = injuries
        yield model


def read_faces(rules: Any, attack: Attack) -> list[Result]:
    """What each face of one die does, found by supplying it to the rule."""
    dice = np.zeros(1, dtype_of(Dice))[0]
    dice.faces[: rules.die], dice.supplied = range(1, rules.die + 1), rules.die
    world = World(rules, None, dice, SILENT_LOG[0])
    rolls = (
        attacks.roll_attack(world, 1, attack.needed, attack.backlash_on) for _ in range(rules.die)
    )
    return [
        Result(int(hit + crit * attack.injuries_per_crit), int(crit), bool(backlash))
        for hit, crit, backlash in rolls
    ]


def dice_counts(attack: Attack, injured: bool) -> Chances:
    count, sides, plus = attack.dice.item()
    totals = Counter([plus + (attack.bonus_dice_if_injured if injured else attack.bonus_dice)])
    for _ in range(count):
        before, totals = totals, Counter()
        for total, face in itertools.product(before, range(1, sides + 1)):
            totals[total + face] += before[total]
    return {total: Fraction(ways, sides**count) for total, ways in totals.items()}


def results(faces: list[Result], counts: Chances) -> dict[Result, Fraction]:
    """Of one Attack, whose number of dice may itself be rolled."""
    chances: dict[Result, Fraction] = defaultdict(Fraction)
    ways = Counter([Result()])
    for dice in range(max(counts) + 1):
        if dice:
            ways = with_another_die(ways, faces)
        if dice in counts:
            for result, count in ways.items():
                chances[result] += counts[dice] * Fraction(count, len(faces) ** dice)
    return chances


def with_another_die(ways: Counter[Result], faces: list[Result]) -> Counter[Result]:
    after: Counter[Result] = Counter()
    for old, new in itertools.product(ways, faces):
        both = old.injuries + new.injuries, old.crits + new.crits, old.backfired or new.backfired
        after[Result(*both)] += ways[old]
    return after


def chain(rules: Any, attack: Attack, injured: bool) -> Tally:
    """Attack until no repeat is owed. An attacker who injures himself may roll more dice next."""
    faces = read_faces(rules, attack)
    counts = functools.cache(lambda hurt: dice_counts(attack, hurt))
    outcomes = functools.cache(lambda hurt: results(faces, counts(hurt)))
    earned = functools.cache(lambda crits, made: attacks.repeats_earned(rules, crits, made))
    most = int(rules.most_attacks) if attack.repeats else 1
    ended: Chances = defaultdict(Fraction)
    going = {(1, injured, 0): Fraction(1)}  # by Attacks owed, whether hurt, and Injuries dealt
    mean_attacks = mean_dice = Fraction()
    for made in range(1, most + 1):
        before, going = going, defaultdict(Fraction)
        for (owed, hurt, dealt), reached in before.items():
            mean_attacks += reached
            mean_dice += reached * sum(dice * chance for dice, chance in counts(hurt).items())
            for result, chance in outcomes(hurt).items():
                total = dealt + result.injuries
                if left := min(owed - 1 + earned(result.crits, made), most - made):
                    going[left, hurt or result.backfired, total] += reached * chance
                else:
                    ended[total] += reached * chance
    return Tally(ended, mean_attacks, mean_dice)


def thinned(injuries: Chances, kept: Fraction) -> tuple[Fraction, ...]:
    """The distribution once each Injury has had its own chance of being kept."""
    chances = [Fraction()] * (max(injuries) + 1 if kept else 1)
    for dealt, chance in injuries.items():
        for count in range(min(dealt + 1, len(chances))):
            ways = math.comb(dealt, count)
            chances[count] += chance * ways * kept**count * (1 - kept) ** (dealt - count)
    return tuple(chances)
