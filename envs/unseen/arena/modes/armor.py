"""The two modes that are played for the six pieces of Armor."""

from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.arena.angels import gain_angel
from coven_rl.envs.unseen.arena.dispersal import begin_elimination, eliminate
from coven_rl.envs.unseen.arena.hooks import Deed, Mode
from coven_rl.envs.unseen.arena.modes import prizes
from coven_rl.envs.unseen.arena.movement import place
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Prize, Wielder
from coven_rl.envs.unseen.arena.refinement import refine
from coven_rl.envs.unseen.dice import COLOURS, WHITE


def armor_left(arena: Arena) -> list[str]:
    return [c for c in COLOURS if not any(c in team.armor for team in arena.teams)]


def gain_armor(arena: Arena, wielder: Wielder) -> None:
    """The prize. Whoever of the team has its level already draws an angel instead."""
    colour = arena.prize.colour
    assert colour
    arena.teams[wielder.team].armor += (colour,)
    arena.prize = Prize()
    arena.tell("score", f"{wielder}'s team gains the {colour} Armor.", wielder.seat)
    for member in arena.members(wielder.team):
        if not refine(arena, member, colour):
            gain_angel(arena, member)


def count_armor(arena: Arena) -> None:
    """The most wins. Teams that tie for it fight on alone."""
    most = max(len(team.armor) for team in arena.teams)
    leaders = [index for index, team in enumerate(arena.teams) if len(team.armor) == most]
    if not leaders[1:]:
        arena.win(leaders[0])
    begin_elimination(arena)
    for wielder in arena.wielders:
        if wielder.team not in leaders:
            eliminate(arena, wielder)


def check_armor(arena: Arena) -> None:
    gained = [colour for team in arena.teams for colour in team.armor]
    require(len(gained) + len(armor_left(arena)) == len(COLOURS), "the Armor does not add up.")
    require(arena.prize.colour in (None, *armor_left(arena)), "the prize is no Armor in play.")
    is_contested = not (arena.elimination or arena.done)
    has_prize = arena.prize.is_in_play and bool(armor_left(arena))
    require(has_prize or not is_contested, "there must be Armor to play for.")


class TestedArmor(Mode):
    title, score_name, structure = "Tested Armor", "Armor", "the wall"
    most_teams = 3
    angels_linger = always_moves_the_dispersed = True

    def begin(self, arena: Arena) -> None:
        for wielder in arena.wielders:
            refine(arena, wielder, WHITE)
        self.reveal(arena)

    def reveal(self, arena: Arena) -> None:
        colour = arena.by_chance(armor_left(arena))
        arena.prize = Prize(arena.board.chambers[colour], colour=colour)
        arena.tell("objective", f"The {colour} Armor appears, behind a wall.")

    def may_strike_structure(self, arena: Arena, wielder: Wielder) -> bool:
        return wielder.zone == arena.prize.zone and not any(
            angel.zone == wielder.zone and angel.team != wielder.team for angel in arena.angels
        )

    def structure_struck(self, arena: Arena, wielder: Wielder) -> None:
        gain_armor(arena, wielder)
        if len(arena.teams[wielder.team].armor) >= arena.rules.sheet.armor_to_win:
            arena.win(wielder.team)
        if armor_left(arena):
            self.reveal(arena)
        else:
            count_armor(arena)

    def goals(self, arena: Arena, team: int) -> tuple[int, ...]:
        return (arena.prize.zone,)

    def progress(self, arena: Arena, team: int) -> float:
        return len(arena.teams[team].armor) / arena.rules.sheet.armor_to_win

    def check(self, arena: Arena) -> None:
        check_armor(arena)
        prize = arena.prize
        is_walled = prize.zone == arena.board.chambers.get(prize.colour or "", NOWHERE)
        require(is_walled and prize.carrier is None, "the Armor must be in its own chamber.")


def forge_zone(arena: Arena, colour: str | None) -> int:
    """Where the forge of a colour is now."""
    return arena.board.chambers[COLOURS[arena.forges.index(colour)]] if colour else NOWHERE


def score_forged(arena: Arena, wielder: Wielder) -> None:
    gain_armor(arena, wielder)
    if arena.forges == COLOURS:
        count_armor(arena)
    else:
        arena.prize = Prize(arena.board.well)


class GrabArmor(Deed):
    name = "Grab the Armor"
    actions = 1

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return wielder.zone == arena.prize.zone and not arena.is_opposed(wielder)

    def do(self, arena: Arena, wielder: Wielder) -> None:
        colour = arena.prize.colour = arena.prize.colour or arena.by_chance(armor_left(arena))
        prizes.pick_up(arena, wielder, f"the {colour} Armor")
        if forge_zone(arena, colour) == arena.board.chambers[colour]:
            score_forged(arena, wielder)


class TuningTheForge(Mode):
    title, score_name, structure = "Tuning the Forge", "Armor", "the forge"
    deeds = (GrabArmor(),)

    def begin(self, arena: Arena) -> None:
        arena.forges = tuple(arena.rules.sheet.forges[chamber] for chamber in COLOURS)
        arena.prize = Prize(arena.board.well)

    def before_dispersal(self, arena: Arena, loser: Wielder, striker: Wielder) -> None:
        prizes.drop(arena, loser, f"the {arena.prize.colour} Armor")

    def may_strike_structure(self, arena: Arena, wielder: Wielder) -> bool:
        prize = arena.prize
        return prize.carrier == wielder.seat and wielder.zone == forge_zone(arena, prize.colour)

    def structure_struck(self, arena: Arena, wielder: Wielder) -> None:
        """The forge changes places with the one in its home, and takes its tuners along."""
        colour = arena.prize.colour
        assert colour
        displaced = arena.forges[COLOURS.index(colour)]
        swap = {colour: displaced, displaced: colour}
        arena.forges = tuple(swap.get(forge, forge) for forge in arena.forges)
        arena.tell("objective", f"{wielder} tunes the {colour} forge.", wielder.seat)
        for tuner in [each for each in arena.members(wielder.team) if each.zone == wielder.zone]:
            place(arena, wielder, tuner, arena.board.chambers[colour])
        score_forged(arena, wielder)

    def goals(self, arena: Arena, team: int) -> tuple[int, ...]:
        return prizes.chase(arena, team, forge_zone(arena, arena.prize.colour))

    def progress(self, arena: Arena, team: int) -> float:
        in_hand = prizes.share_in_hand(arena, team, forge_zone(arena, arena.prize.colour))
        return (len(arena.teams[team].armor) + in_hand) / arena.rules.sheet.armor_to_win

    def check(self, arena: Arena) -> None:
        check_armor(arena)
        require(sorted(arena.forges) == sorted(COLOURS), "there must be six forges.")
        homes = {
            forge for forge, chamber in zip(arena.forges, COLOURS, strict=True) if forge == chamber
        }
        require(
            homes | set(armor_left(arena)) == set(COLOURS), "gained Armor's forge must be home."
        )
        require(arena.prize.carrier is None or arena.prize.colour, "carried Armor has a colour.")
