"""Where each team stands, for shaping, observations and scripts. None of this is a rule."""

from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder

LEVEL_WORTH = 0.02  # of a whole game's objectives
LIFE_WORTH = 1 / 3


def goals_of(arena: Arena, team: int) -> tuple[int, ...]:
    """The zones that it has to reach. There are none before the game begins, or after."""
    if arena.done or not arena.round:
        return ()
    if arena.elimination:
        return tuple([each.zone for each in arena.wielders if each.team != team and each.in_play])
    goals = arena.mode.goals(arena, team)
    return () if NOWHERE in goals else goals  # between one prize and the next


def share_of(arena: Arena, wielder: Wielder, goals: tuple[int, ...]) -> tuple[int, ...]:
    """The goals that no ally who is free to go is nearer to; failing any, all of them."""
    if len(goals) < 2:
        return goals
    own, distance = goals, arena.board.distance[wielder.zone]
    for ally in arena.allies(wielder):
        if not arena.is_opposed(ally):
            theirs, wins_ties = arena.board.distance[ally.zone], wielder.seat < ally.seat
            own = tuple([goal for goal in own if distance[goal] < theirs[goal] + wins_ties])
    return own or goals


def standing_of(arena: Arena, team: int) -> float:
    members = [each for each in arena.wielders if each.team == team]
    levels = sum([len(each.levels) for each in members]) / len(members)
    out = sum([not each.in_play for each in members]) if arena.round else 0
    return arena.mode.progress(arena, team) + LEVEL_WORTH * levels - LIFE_WORTH * out


def leads(arena: Arena) -> list[float]:
    """Of each team, over the mean of its rivals."""
    standings = [standing_of(arena, team) for team in range(len(arena.teams))]
    return [own - (sum(standings) - own) / (len(standings) - 1) for own in standings]
