"""Combat rolls, guards and strike backs."""

from coven_rl.envs.unseen.arena.attacks import Attack, Guard, guard_of
from coven_rl.envs.unseen.arena.dispersal import disperse
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.refinement import refine
from coven_rl.envs.unseen.arena.targeting import Aim, may_attack
from coven_rl.envs.unseen.dice import FAITH, LIGHT, STRIKE, WHITE
from coven_rl.envs.unseen.referee import Ask

STRIKE_BACK = Ask(
    "strike back", "{who}: strike back?", "{who} strikes back at {choice}", "Hold back"
)


def fight(arena: Arena, attack: Attack | None) -> None:
    """Nothing happens if the attack was declined."""
    if attack is None:
        return
    combat_roll(arena, attack)
    if attack.hitting_weapon:
        land(arena, attack)
    elif attack.target and attack.provokes:
        strike_back(arena, attack.target, attack.attacker)


def combat_roll(arena: Arena, attack: Attack) -> None:
    attacker, target, hands = attack.attacker, attack.target, len(attack.weapons)
    words = f"{attacker} attacks {target or arena.mode.structure} with {attack.weapon.item.name}."
    arena.tell("attack", words, attacker.seat, target=target.seat if target else None)
    dice = *[LIGHT] * hands, *[STRIKE] * attack.strike_dice, FAITH
    faces = arena.roll(f"{attacker}'s combat roll", *dice)
    attack.lights, attack.strike, attack.faith = faces[:hands], max(faces[hands:-1]), faces[-1]
    for gift in attack.gifts:
        if not attack.hitting_weapon:
            gift.missed(arena, attack)
    if LIGHT.sides in attack.lights and attack.faith == FAITH.sides:
        perfect_light(arena, attacker)
    if not attack.hitting_weapon:
        arena.tell("miss", f"{attacker} misses.", attacker.seat)


def perfect_light(arena: Arena, attacker: Wielder) -> None:
    arena.tell("note", "Perfect light!", attacker.seat)
    for member in arena.members(attacker.team):
        refine(arena, member, WHITE)


def land(arena: Arena, attack: Attack) -> None:
    """A hit, from the guard to all that follows it."""
    target = attack.target
    zone = (target or attack.attacker).zone
    for gift in attack.gifts:
        gift.hitting(arena, attack)
    if target is None:
        strike_structure(arena, attack)
    elif not (guard_against(arena, attack, target) or ally_steps_in(arena, attack, target)):
        overcome(arena, attack, target)
    for gift in attack.gifts:
        if attack.attacker.in_play:
            gift.hit(arena, attack)
    for gift in attack.gifts if attack.loser else ():
        gift.dispersed(arena, attack, zone)


def strike_structure(arena: Arena, attack: Attack) -> None:
    for gift in attack.gifts:
        gift.both_rolled(arena, attack)
    press(arena, attack)
    if attack.prevails(arena):
        arena.mode.structure_struck(arena, attack.attacker)
    else:
        arena.tell("guard", f"Strength {attack.strength} is too little.", attack.attacker.seat)


def overcome(arena: Arena, attack: Attack, loser: Wielder) -> None:
    attack.loser = loser
    disperse(arena, loser, attack.attacker)


def guard_against(arena: Arena, attack: Attack, wielder: Wielder) -> bool:
    guard = attack.guard = guard_of(arena, wielder, attack)
    guard.strike, guard.faith = arena.roll(f"{wielder}'s guard", STRIKE, FAITH)
    for gift in attack.gifts:
        gift.both_rolled(arena, attack)
    # Whoever is losing may re-roll, which may give the other side cause to.
    press(arena, attack)
    resist(arena, attack, guard)
    press(arena, attack)
    holds = not attack.prevails(arena)
    strengths = f"{attack.guard_strength} against {attack.strength}"
    arena.tell(
        "guard", f"{wielder}'s guard {'holds' if holds else 'fails'}, {strengths}.", wielder.seat
    )
    if holds:
        after_guard(arena, attack, guard)
    return holds


def press(arena: Arena, attack: Attack) -> None:
    for gift in attack.gifts:
        if not attack.prevails(arena):
            gift.strength_falls_short(arena, attack)


def resist(arena: Arena, attack: Attack, guard: Guard) -> None:
    for gift in arena.gifts(guard.wielder):
        if attack.prevails(arena):
            gift.guard_falls_short(arena, attack, guard)


def after_guard(arena: Arena, attack: Attack, guard: Guard) -> None:
    for gift in attack.gifts:
        gift.was_guarded(arena, attack)
    for gift in arena.gifts(guard.wielder):
        gift.guarded(arena, attack, guard)


def ally_steps_in(arena: Arena, attack: Attack, target: Wielder) -> bool:
    return any(
        gift.steps_in(arena, ally, attack)
        for ally in arena.allies(target)
        for gift in arena.gifts(ally)
    )


def strike_back(arena: Arena, wielder: Wielder, attacker: Wielder) -> None:
    if not (wielder.in_play and attacker.in_play):
        return
    if not any(gift.strikes_back(arena, wielder, attacker) for gift in arena.gifts(wielder)):
        answer(arena, may_attack(arena, wielder, "", Aim(among=[attacker]), STRIKE_BACK))


def answer(arena: Arena, attack: Attack | None) -> None:
    """Fight it as a strike back, whose miss provokes nothing."""
    if attack:
        attack.provokes = False
        fight(arena, attack)
