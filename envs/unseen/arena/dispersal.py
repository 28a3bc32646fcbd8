"""What befalls a wielder: being dispersed, frozen or eliminated."""

from coven_rl.envs.unseen.arena.movement import place
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder
from coven_rl.envs.unseen.arena.refinement import draw_discernment, refine


def disperse(arena: Arena, loser: Wielder, striker: Wielder) -> None:
    """It is the loser who is refined."""
    if not loser.in_play:
        return
    striker.dispersals += 1
    loser.dispersed += 1
    arena.tell("dispersal", f"{striker} disperses {loser}.", loser.seat)
    if not arena.elimination:
        arena.mode.before_dispersal(arena, loser, striker)
    elif not arena.mode.spends_a_life(arena, loser):
        eliminate(arena, loser)
        return
    colour = colour_for(arena, loser)
    if any(gift.refuses_colour(arena, loser, colour) for gift in arena.gifts(loser)):
        colour = colour_for(arena, loser)
    if loser.zone != arena.board.chambers[colour]:
        place(arena, striker, loser, arena.board.chambers[colour])
    if loser.frozen:
        thaw(arena, loser)
    elif not refine(arena, loser, colour):
        draw_discernment(arena, loser)


def colour_for(arena: Arena, loser: Wielder) -> str:
    while True:
        colour = arena.roll_colour(f"{loser}'s dispersal")
        if arena.board.chambers[colour] != loser.zone or not arena.mode.always_moves_the_dispersed:
            return colour


def eliminate(arena: Arena, wielder: Wielder) -> None:
    wielder.zone = wielder.spot = NOWHERE
    wielder.waiting, wielder.frozen, wielder.protectors = False, 0, ()
    withdraw_protection(arena, wielder)
    arena.tell("slain", f"{wielder} is out of the game.", wielder.seat)
    standing = {each.team for each in arena.wielders if each.in_play}
    if len(standing) == 1:
        arena.win(standing.pop())


def withdraw_protection(arena: Arena, protector: Wielder) -> None:
    for each in arena.wielders:
        each.protectors = tuple(seat for seat in each.protectors if seat != protector.seat)


def begin_elimination(arena: Arena) -> None:
    arena.elimination = True
    arena.tell("note", "The elimination round begins.")


def freeze(arena: Arena, wielder: Wielder) -> None:
    """Until the end of its next turn, which is not the one that it may be in the middle of."""
    if can_be_frozen(arena, wielder):
        wielder.frozen = 2 if arena.active == wielder.seat else 1
        arena.tell("frozen", f"{wielder} is frozen.", wielder.seat)
        arena.mode.frozen(arena, wielder)


def can_be_frozen(arena: Arena, wielder: Wielder) -> bool:
    return wielder.in_play and not any(gift.never_frozen for gift in arena.gifts(wielder))


def thaw(arena: Arena, wielder: Wielder) -> None:
    if wielder.frozen:
        wielder.frozen = 0
        arena.tell("thaw", f"{wielder} thaws.", wielder.seat)
