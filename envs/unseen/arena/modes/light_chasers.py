"""Light Chasers: carry the Seal from the Light Well to your own start."""

from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.arena.hooks import Deed, Mode
from coven_rl.envs.unseen.arena.modes import prizes
from coven_rl.envs.unseen.arena.pieces import Arena, Prize, Wielder
from coven_rl.envs.unseen.arena.refinement import draw_discernment, refine_team_by_choice

SEAL = "the Seal"


class GrabSeal(Deed):
    name = "Grab the Seal"
    actions = 1

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return wielder.zone == arena.prize.zone and not (wielder.frozen or arena.is_bound(wielder))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        prizes.pick_up(arena, wielder, SEAL)


class LightChasers(Mode):
    title, score_name = "Light Chasers", "Seals"
    has_portal = False
    deeds = (GrabSeal(),)

    def begin(self, arena: Arena) -> None:
        arena.prize = Prize(arena.board.well)

    def settle(self, arena: Arena) -> None:
        carrier = prizes.carrier_of(arena)
        is_home = carrier is not None and carrier.zone == arena.teams[carrier.team].start
        if carrier and is_home and not arena.is_opposed(carrier):
            self.capture(arena, carrier)

    def capture(self, arena: Arena, carrier: Wielder) -> None:
        arena.teams[carrier.team].seals += 1
        arena.prize = Prize(arena.board.well)
        arena.tell("score", f"{carrier} captures {SEAL}.", carrier.seat)
        if arena.teams[carrier.team].seals >= arena.rules.sheet.captures_to_win:
            arena.win(carrier.team)
        refine_team_by_choice(arena, carrier)
        for member in arena.members(carrier.team):
            draw_discernment(arena, member)

    def before_dispersal(self, arena: Arena, loser: Wielder, striker: Wielder) -> None:
        prizes.drop(arena, loser, SEAL)

    def frozen(self, arena: Arena, wielder: Wielder) -> None:
        prizes.drop(arena, wielder, SEAL)

    def goals(self, arena: Arena, team: int) -> tuple[int, ...]:
        return prizes.chase(arena, team, arena.teams[team].start)

    def progress(self, arena: Arena, team: int) -> float:
        in_hand = prizes.share_in_hand(arena, team, arena.teams[team].start)
        return (arena.teams[team].seals + in_hand) / arena.rules.sheet.captures_to_win

    def check(self, arena: Arena) -> None:
        carrier = prizes.carrier_of(arena)
        require(arena.prize.is_in_play and not arena.elimination, "there must be a Seal to chase.")
        require(not (carrier and carrier.frozen), "the frozen carry no Seal.")
