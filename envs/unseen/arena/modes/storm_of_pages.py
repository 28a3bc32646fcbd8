"""Storm of Pages: pages make Seals, and Seals are lives in the elimination round."""

from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.arena.dispersal import begin_elimination
from coven_rl.envs.unseen.arena.hooks import Deed, Mode
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.refinement import refine_team_by_choice
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.referee import Ask
from coven_rl.envs.unseen.world import DECLINE, without

STEAL = Ask(
    "steal", "{who}: take a page from {loser}'s team?", "Take the {choice} page", "Take none"
)


def pages_left(arena: Arena, colour: str) -> int:
    return arena.rules.sheet.pages - sum(colour in team.pages for team in arena.teams)


def gain_page(arena: Arena, wielder: Wielder, colour: str) -> None:
    """A second of one colour goes back to its chamber."""
    team = arena.teams[wielder.team]
    team.pages = tuple(each for each in COLOURS if each == colour or each in team.pages)
    arena.tell("objective", f"{wielder} takes a {colour} page.", wielder.seat)
    if team.pages == COLOURS:
        build_seal(arena, wielder)


def build_seal(arena: Arena, wielder: Wielder) -> None:
    team = arena.teams[wielder.team]
    team.pages, team.seals = (), team.seals + 1
    arena.tell("score", f"{wielder}'s team builds a Seal.", wielder.seat)
    refine_team_by_choice(arena, wielder)
    if team.seals >= arena.rules.sheet.seals_to_eliminate:
        begin_elimination(arena)


class TakePage(Deed):
    name = "Take a page"
    actions = 1

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        colour = arena.board.colours.get(wielder.zone)
        if colour is None or colour in arena.teams[wielder.team].pages:
            return False
        return pages_left(arena, colour) > 0 and not arena.is_opposed(wielder)

    def do(self, arena: Arena, wielder: Wielder) -> None:
        gain_page(arena, wielder, arena.board.colours[wielder.zone])


class StormOfPages(Mode):
    title, score_name = "Storm of Pages", "Seals"
    teams_choose_starts = True
    deeds = (TakePage(),)

    def before_dispersal(self, arena: Arena, loser: Wielder, striker: Wielder) -> None:
        robbed = arena.teams[loser.team]
        colour = arena.choose(striker, STEAL, [*robbed.pages, DECLINE], loser=loser)
        if colour != DECLINE:
            robbed.pages = without(robbed.pages, colour)
            gain_page(arena, striker, colour)

    def spends_a_life(self, arena: Arena, loser: Wielder) -> bool:
        team = arena.teams[loser.team]
        if not team.seals:
            return False
        team.seals -= 1
        arena.tell("score", f"{loser}'s team gives up a Seal.", loser.seat)
        return True

    def goals(self, arena: Arena, team: int) -> tuple[int, ...]:
        held = arena.teams[team].pages
        return tuple([zone for colour, zone in arena.board.chambers.items() if colour not in held])

    def progress(self, arena: Arena, team: int) -> float:
        pages = 0 if arena.elimination else len(arena.teams[team].pages)
        return (
            arena.teams[team].seals + pages / len(COLOURS)
        ) / arena.rules.sheet.seals_to_eliminate

    def check(self, arena: Arena) -> None:
        for team in arena.teams:
            is_a_set = len(set(team.pages) & set(COLOURS)) == len(team.pages) < len(COLOURS)
            require(is_a_set, "a team holds at most five pages, each of another colour.")
        require(min(pages_left(arena, each) for each in COLOURS) >= 0, "too many pages are held.")
