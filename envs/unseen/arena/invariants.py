"""What is true between any two actions. Snapshots are held to it, and so is random play."""

from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.arena.angels import MOST_HELD
from coven_rl.envs.unseen.arena.board import SPOTS
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder
from coven_rl.envs.unseen.arena.sheet import MOST_SCORE
from coven_rl.envs.unseen.arena.turns import actions_of
from coven_rl.envs.unseen.cards import ANGELS

LONGEST_FREEZE = 2  # turns


def check(arena: Arena) -> None:
    require(0 <= arena.round <= arena.rules.sheet.round_limit, "round is out of range.")
    arena.check_cards(arena.wielders, [angel.kind for angel in arena.angels if angel.is_card])
    for wielder in arena.wielders:
        check_wielder(arena, wielder)
    check_turn(arena)
    check_board(arena)
    if arena.round:
        arena.mode.check(arena)


def check_wielder(arena: Arena, wielder: Wielder) -> None:
    require(wielder.display in arena.rules.displays, f"{wielder} has an unknown display.")
    is_placed = wielder.zone in arena.board.zones and wielder.spot // SPOTS == wielder.zone
    is_off = wielder.zone == wielder.spot == NOWHERE and (arena.elimination or not arena.round)
    require(is_placed or is_off, f"{wielder} is not on a spot of its zone.")
    require(len(wielder.angels) <= MOST_HELD, f"{wielder} holds too many angels.")
    require(0 <= wielder.frozen <= LONGEST_FREEZE, f"{wielder} is frozen for too long.")
    has_its_share = wielder.actions <= actions_of(arena, wielder)
    require(
        has_its_share and wielder.prayers <= arena.rules.sheet.prayers,
        f"{wielder} has too many tokens.",
    )
    allies = {each.seat for each in arena.members(wielder.team)}
    require(set(wielder.protectors) <= allies, f"{wielder} is protected by no ally.")


def check_turn(arena: Arena) -> None:
    teams = range(len(arena.teams))
    require(arena.leader in teams and arena.playing in teams, "leader and playing must be teams.")
    playing = [each.seat for each in arena.wielders if each.team == arena.playing]
    waiting = {each.seat for each in arena.wielders if each.waiting}
    in_play = {each.seat for each in arena.members(arena.playing)}
    require(waiting <= in_play, "only the playing team's wielders wait for a turn.")
    require(arena.active in (None, *playing), "the active wielder must be of the playing team.")
    require(arena.winner in (None, *teams), "the winner must be a team.")
    is_over = arena.winner is not None or arena.truncated
    require(arena.done == is_over, "a game is done when it is won or cut short.")
    standing = {each.team for each in arena.wielders if each.in_play}
    require(arena.done or not arena.round or len(standing) > 1, "a game needs two teams.")


def check_board(arena: Arena) -> None:
    zones, prize = arena.board.zones, arena.prize
    spots = [each.spot for each in arena.wielders if each.in_play]
    require(len(set(spots)) == len(spots), "two wielders share a spot.")
    for angel in arena.angels:
        is_real = angel.kind in ANGELS and angel.team in range(len(arena.teams))
        require(is_real and angel.zone in zones, f"{angel} is no angel on the board.")
    for team in arena.teams:
        require(
            team.start in (arena.board.starts if arena.round else [NOWHERE]), "a start is wrong."
        )
        require(0 <= team.seals <= team.score <= MOST_SCORE, "a team's score is out of range.")
    carriers = [each.seat for each in arena.wielders if each.in_play and prize.zone == NOWHERE]
    is_in_one_place = prize.zone in (NOWHERE, *zones) and prize.carrier in (None, *carriers)
    require(is_in_one_place, "the prize must lie in a zone, or be carried.")
