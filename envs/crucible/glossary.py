"""The sheet's entries in words, made from its numbers so that house rules show."""

from collections import Counter

from coven_rl.envs.core.guide import Term
from coven_rl.envs.crucible.lists import Muster, Soldier, Unit
from coven_rl.envs.crucible.sheet import ABILITIES, ModelSpec, Sheet
from coven_rl.envs.crucible.state import GEOMETRY, HYMN, SURGE, ZEAL

ABILITY_WORDS = {
    HYMN: 'Until the round ends, allies within {s.hymn_range}" of the commander have '
    "+{s.hymn_bonus} to hit.",
    ZEAL: "A unit that has charged has +{s.zeal_strength} Strength in melee for this activation.",
    SURGE: 'A unit within {s.surge_range}" of the commander takes one more action, at once.',
    GEOMETRY: 'Until the round ends, shots at this army from over {s.geometry_range}" have '
    "-{s.geometry_penalty} to hit.",
}
TRAIT_WORDS = {
    "braced": "Braced: ignores cover if it has not moved.",
    "scour": "Scour: {s.scour_cost} MP adds {s.scour_dice} to its dice.",
    "veil_shroud": 'Veil Shroud: -{s.shroud_penalty} to hit it from over {s.shroud_range}".',
    "madness": "Madness: a Crit takes {s.madness_actions} off the target's next actions.",
}
DEATH_GROUND = (
    "Spend all your MP, and roll a die for each point of the model's Toughness. Each "
    "{s.death_ground_heals_on}+ heals it 1 CT, and each {s.crit} also heals an ally within "
    '{s.death_ground_range}".'
)
MOMENTUM = (
    "Gain {s.objective_momentum} MP for each objective held as a round ends, {s.kill_momentum} "
    "for each enemy model removed, and {s.crit_momentum} for {s.crits_for_momentum} Crits in an "
    "activation, up to {s.most_momentum}. It buys rerolls and faction abilities."
)
CONTROL = "The most CT within {s.control_range}\" holds an objective; a tie is nobody's."
HITS = (
    "A D{s.die} hits on {s.hit_if_stronger}+, {s.hit_if_equal}+ or {s.hit_if_weaker}+ as Strength "
    "is over, at or under Toughness. A natural {s.crit} is a Crit, for +{s.crit_damage} damage. "
    "With no melee weapon, a model fights at A{s.unarmed_attacks} S{s.unarmed_strength} "
    "D{s.unarmed_damage}."
)


def ability_term(ability: int, sheet: Sheet) -> Term:
    return Term(ABILITIES[ability], ABILITY_WORDS[ability].format(s=sheet))


def profile_words(model: ModelSpec) -> str:
    return (
        f'M{model.move}" T{model.toughness} A{model.attacks} S{model.strength} '
        f"CT{model.ct} D{model.damage}"
    )


def trait_words(model: ModelSpec, sheet: Sheet) -> str:
    traits = [words for trait, words in TRAIT_WORDS.items() if getattr(model, trait)]
    return " ".join(traits).format(s=sheet)


def weapon_terms(soldier: Soldier, sheet: Sheet) -> tuple[Term, ...]:
    model, terms = sheet.models[soldier.model], []
    if soldier.gun:
        gun = model.guns[soldier.gun]
        terms.append(Term(soldier.gun, f'{gun.range}"{", ignoring cover" * gun.ignores_cover}.'))
    return (*terms, Term(model.melee, "Melee.")) if model.melee else tuple(terms)


def soldier_words(soldier: Soldier, sheet: Sheet) -> str:
    model = sheet.models[soldier.model]
    weapons = (f"{term.name}: {term.text}" for term in weapon_terms(soldier, sheet))
    return " ".join([f"{profile_words(model)}.", *weapons, trait_words(model, sheet)]).strip()


def unit_words(name: str, muster: Muster) -> str:
    soldiers = Counter(muster.soldiers(Unit(name)))
    return "\n".join(
        f"{count} x {soldier.model}, " * (soldiers.total() > 1)
        + soldier_words(soldier, muster.sheet)
        for soldier, count in soldiers.items()
    )
