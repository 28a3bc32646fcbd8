"""The odds of an Attack between two units that a user describes, with no battle around them."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.names import find, look_up
from coven_rl.envs.coven import attacks, chances, deployment, models, orders
from coven_rl.envs.coven.chances import Attack, Chain, Odds
from coven_rl.envs.coven.lists import Muster, Unit, spellings
from coven_rl.envs.coven.sheet import HeretechSpec, ItemSpec
from coven_rl.envs.coven.state import PROFILE_SLOT, RELIC_SLOT

if TYPE_CHECKING:
    from coven_rl.envs.coven.game import Coven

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


def attack_odds(
    game: "Coven",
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

    def __init__(self, game: "Coven") -> None:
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
        return chances.smite_attack(self.battle, self.rules, ATTACKER, victim)

    def snipe(self, model: Any, needed: int) -> Attack:
        if not model.traits.marksman_dice:
            raise InputError(f"the {self.type_of(model)} is not a {MARKSMAN}.")
        return chances.marksman_attack(self.battle, self.rules, model, needed)

    def wield(self, model: Any, name: str, needed: int) -> Attack:
        slot = self.slot_holding(model, name)
        return chances.weapon_attack(self.battle, self.rules, model, slot, needed)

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

    def odds(self, attack: Attack, victim: Any, injured: bool) -> Odds:
        """The target starts unhurt."""
        bonus = self.leader_bonus(victim)
        suffered = chances.chance_to_suffer(self.battle, self.rules, victim, bonus)
        return chances.odds_of(self.rules, attack, victim, suffered, Chain(injured))
