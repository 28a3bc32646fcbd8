"""A Designation's entries in words, made from their numbers so that house rules show."""

from collections.abc import Iterable

from coven_rl.envs.core.words import counted
from coven_rl.envs.coven.sheet import (
    Abilities,
    CoreRules,
    HeretechSpec,
    ItemSpec,
    MissionSpec,
    OrderSpec,
    UnitSpec,
    WeaponSpec,
)

REPEAT_WORDS = {
    "each crit": "Each Crit earns another Attack, up to {} in all.",
    "each attack": "An Attack with a Crit earns another, up to {} in all.",
    "once": "A Crit earns one more Attack, once.",
}


def sentences(cases: Iterable[tuple[object, str]]) -> str:
    """Those whose number is in force."""
    return " ".join(text for applies, text in cases if applies)


def ability_words(spec: Abilities, core: CoreRules) -> str:
    """All but Defense and HP."""

    def more(dice: int) -> str:
        return counted(dice, "die", "more")

    led = "He and friends" if core.leader_boosts_himself else "Friends"
    rolls = "rolls" if core.leader_boosts_every_roll else "Attack rolls"
    aura = f'{led} within {core.leader_range}" add {core.leader_bonus} to their {rolls}.'
    push = f'Can Interact to push an enemy within {core.orator_range}" up to {spec.push}".'
    snipe = counted(spec.marksman_dice, "die")
    return sentences(
        [
            (spec.leader, f"Leader. {aura}"),
            (spec.push.most, push),
            (spec.injured_dice, f"Attacks with {more(spec.injured_dice)} while Injured."),
            (spec.melee_dice, f"Melee Attacks have {more(spec.melee_dice)}."),
            (spec.ranged_dice, f"Ranged weapons have {more(spec.ranged_dice)}."),
            (spec.crit_injuries, f"Crits deal {counted(spec.crit_injuries, 'Injury', 'more')}."),
            (spec.backlash_on, f"Each Melee roll below {spec.backlash_on + 1} injures the bearer."),
            (
                spec.marksman_dice,
                f"May shoot {snipe} at an enemy in sight that activates and "
                "Moves, if no friend does.",
            ),
            (spec.heal, f"Heals {counted(spec.heal, 'Injury')} on activating."),
            (
                spec.teleport_on,
                f"Can Interact to teleport: you pick where on {spec.teleport_on}+, else the enemy.",
            ),
        ]
    )


def weapon_words(weapon: WeaponSpec, core: CoreRules) -> str:
    extra, reach = counted(weapon.crit_injuries, "Injury", "more"), core.reaction_range
    return sentences(
        [
            (True, f"{'Ranged' if weapon.ranged else 'Melee'}, {counted(weapon.dice, 'die')}."),
            (weapon.crit_injuries, f"Crits deal {extra}."),
            (weapon.crit_repeats, REPEAT_WORDS[core.repeat_attacks].format(core.most_attacks)),
            (weapon.crit_summons, f"Each Crit summons one {weapon.crit_summons}."),
            (weapon.reaction, f'Also strikes any enemy that starts a Move within {reach}".'),
        ]
    )


def item_words(item: ItemSpec | HeretechSpec, core: CoreRules) -> str:
    companion = item.companion if isinstance(item, HeretechSpec) else None
    abilities = ability_words(item, core)
    return sentences(
        [
            (item.weapon, weapon_words(item.weapon, core) if item.weapon else ""),
            (item.defense, f"+{item.defense} Defense, which a card in play includes."),
            (item.hp, f"{item.hp} more HP."),
            (companion, f"One {companion} joins the bearer's unit."),
            (abilities, abilities),
        ]
    )


def improvised_words(core: CoreRules) -> str:
    return f"Any model can improvise a Melee Attack of {counted(core.improvised_dice, 'die')}."


def unit_words(unit: UnitSpec, core: CoreRules) -> str:
    return f"Defense {unit.defense}, {unit.hp} HP. {ability_words(unit, core)}".strip()


def order_words(order: OrderSpec) -> str:
    more = counted(order.attack_dice, "die", "more")
    smite = counted(order.smite_dice, "die")
    return sentences(
        [
            (order.attack_dice, f"Roll {more} in every Attack until the turn ends."),
            (order.ignore_on, f"This turn, each Injury to you is ignored on {order.ignore_on}+."),
            (order.smite_dice.most, f"Attack any one model with {smite}, in sight or not."),
            (order.move.most, f'Each of your units Moves up to {order.move}" at once.'),
        ]
    )


def mission_words(mission: MissionSpec, core: CoreRules) -> str:
    who = "Only a side that has it" if core.only_owner_scores_mission else "Either side"
    return f"{task_words(mission, core)} {who} can score this."


def task_words(mission: MissionSpec, core: CoreRules) -> str:
    if mission.kind == "corpses":
        return (
            f'Search a Corpse within {core.interact_range}": a roll of {mission.search_on}+ '
            f"removes it for {mission.vp} VP. Each slain model leaves another."
        )
    if mission.kind == "ritual":
        return (
            f"A unit wiped out adds {counted(mission.sacrifices, 'counter')} to its quarter's "
            f'Altar. End the battle within {mission.range}" of an Altar for {mission.vp} VP a '
            "counter."
        )
    return (
        f'Pick up the Relic, or steal it by injuring its carrier from within {mission.range}". '
        f"Its carrier has its power, and at the end scores {mission.vp} VP."
    )
