"""The course of a game: setting up, and the teams' turns."""

from coven_rl.envs.unseen.arena.angels import dismiss_angels
from coven_rl.envs.unseen.arena.deeds import off_turn_deeds, own_turn_choices, pay, perform
from coven_rl.envs.unseen.arena.dispersal import thaw
from coven_rl.envs.unseen.arena.movement import place
from coven_rl.envs.unseen.arena.pieces import Arena, GameOver, Wielder
from coven_rl.envs.unseen.referee import Ask, Choice, Model, Question
from coven_rl.envs.unseen.world import lazily, models

END_TURN = "End the turn"
NEXT = Ask("next", "{who}: choose who of your team goes next.", "{choice} goes next")
TURN = Ask("turn", "{who}: take your turn.")
OFF_TURN = Ask("off turn", "{who}: pray, or take a free action.")


def step(arena: Arena) -> None:
    """One action, and all that it sets off."""
    arena.reactions = ()
    try:
        if not arena.round:
            set_up(arena)
        elif arena.active is None:
            begin_turn(arena)
        else:
            act(arena, arena.wielders[arena.active])
    except GameOver:
        arena.done = True


def opening(arena: Arena) -> Question | None:
    if arena.active is None:
        waiting = list(models(each for each in arena.wielders if each.waiting))
        return Question(waiting[0].row, NEXT, waiting, {}) if len(waiting) > 1 else None
    choices = turn_choices(arena, arena.wielders[arena.active])
    return Question(arena.active, TURN, choices, {}) if len(choices) > 1 else None


def set_up(arena: Arena) -> None:
    count = len(arena.teams)
    arena.leader = arena.by_chance(range(count))
    arena.mode.begin(arena)
    starts = arena.board.starts[:count]
    for team in in_order(arena, arena.leader):
        first, *others = (each for each in arena.wielders if each.team == team)
        zones = starts if arena.mode.teams_choose_starts else [arena.by_chance(starts)]
        place(arena, first, first, *zones)
        arena.teams[team].start = first.zone
        starts.remove(first.zone)
        for wielder in others:
            place(arena, wielder, wielder, first.zone)
    arena.round = 1
    begin_team_turn(arena, arena.leader)


def in_order(arena: Arena, first: int) -> list[int]:
    return [(first + later) % len(arena.teams) for later in range(len(arena.teams))]


def begin_team_turn(arena: Arena, team: int) -> None:
    """Everybody's tokens come now, since prayers may be made in a teammate's turn."""
    arena.playing = team
    if arena.mode.angels_linger:
        dismiss_angels(arena, team)
    sheet = arena.rules.sheet
    for wielder in arena.members(team):
        wielder.waiting, wielder.used = True, ()
        wielder.actions, wielder.prayers = actions_of(arena, wielder), sheet.prayers


def actions_of(arena: Arena, wielder: Wielder) -> int:
    return arena.rules.sheet.actions + sum(gift.extra_actions for gift in arena.gifts(wielder))


def begin_turn(arena: Arena) -> None:
    if not (waiting := [each for each in arena.wielders if each.waiting]):
        end_team_turn(arena)
        return
    wielder = arena.pick(waiting[0], NEXT, waiting)
    arena.active, wielder.waiting = wielder.seat, False
    for gift in arena.gifts(wielder):
        gift.turn_begins(arena, wielder)


def act(arena: Arena, wielder: Wielder) -> None:
    choice = arena.choose(wielder, TURN, lazily(turn_choices, arena, wielder))
    if choice == END_TURN:
        end_turn(arena, wielder)
    else:
        if isinstance(choice, Model) and arena.wielders[choice.row].team == wielder.team:
            wielder = arena.wielders[choice.row]
            choice = arena.choose(wielder, OFF_TURN, off_turn_deeds(arena, wielder))
        pay(arena, wielder, choice)
        perform(arena, wielder, choice)
    if not arena.elimination:
        arena.mode.settle(arena)


def turn_choices(arena: Arena, wielder: Wielder) -> list[Choice]:
    """Choosing a teammate lets them do one thing that needs no turn of their own."""
    if not wielder.in_play:
        return [END_TURN]
    choices = own_turn_choices(arena, wielder)
    for ally in arena.allies(wielder):
        if ally.prayers or off_turn_deeds(arena, ally):
            choices.append(Model(ally.seat))
    choices.append(END_TURN)
    return choices


def end_turn(arena: Arena, wielder: Wielder) -> None:
    arena.active, wielder.actions = None, 0
    if wielder.frozen > 1:
        wielder.frozen -= 1
    else:
        thaw(arena, wielder)


def end_team_turn(arena: Arena) -> None:
    for wielder in arena.members(arena.playing):
        wielder.prayers = 0
    if not arena.mode.angels_linger:
        dismiss_angels(arena, arena.playing)
    following = in_order(arena, arena.playing)[1]
    if following == arena.leader:
        if arena.round >= arena.rules.sheet.round_limit:
            arena.truncated = True
            raise GameOver
        arena.round += 1
    begin_team_turn(arena, following)
