"""What is true of every position between steps. Snapshots are held to it, and so are the tests."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.coop import pieces
from coven_rl.envs.unseen.coop.rulebook import SPIRITUAL_ATTACK
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.sheet import WEAPON_TYPES

if TYPE_CHECKING:
    from coven_rl.envs.unseen.coop.world import CoopWorld

MOST_TOKENS = 150  # of a kind, that any rules and levels give in a turn


def check(world: "CoopWorld") -> None:
    world.check_cards(world.wielders)
    check_order_of_play(world)
    check_darkness(world)
    check_board(world)
    for wielder in world.wielders:
        check_wielder(world, wielder)
    for monarch in world.monarchs:
        check_monarch(world, monarch)
    progress = world.mission.progress(world) if world.round else 0
    require(progress >= 0, "less is done than was at the start.")


def among(things: Iterable[object], known: Collection[object], what: str) -> None:
    require(all(thing in known for thing in things), f"{what}: one of them cannot be.")


def distinct_among(things: Collection[object], known: Collection[object], what: str) -> None:
    among(things, known, what)
    require(len(set(things)) == len(things), f"{what}: one of them is there twice.")


def check_order_of_play(world: "CoopWorld") -> None:
    seats = range(len(world.wielders))
    require([each.seat for each in world.wielders] == list(seats), "the seats are out of order.")
    going = world.waiting if world.active is None else (world.active, *world.waiting)
    distinct_among(going, seats, "the seats yet to go")
    require(world.leader in seats, "the leader has no seat.")
    require(world.phase in pieces.PHASES, f"there is no phase {world.phase!r}.")
    require(world.status in (1, 2), "Dark Status is 1 or 2.")
    require(0 <= world.began <= world.round, "the chapter began in no round so far.")
    require(0 <= world.backups_called <= world.sheet.backups, "too many Calls for Backup.")
    teams = {each.team for each in world.wielders}
    require(len(world.lp) == len(teams) and min(world.lp) >= 0, "each team has LP, from 0 up.")
    distinct_among(world.winners, teams, "the winners")
    require(world.done == bool(world.verdict), "a game has a verdict when it is done.")


def check_darkness(world: "CoopWorld") -> None:
    stacked = [card for stack in world.stacks.values() for card in stack]
    cards = Counter([*stacked, *world.darkness.cards, *world.darkness.discards])
    require(cards == Counter(world.rulebook.darkness_deck), "the Darkness cards do not add up.")
    require(SPIRITUAL_ATTACK not in stacked, "a Spiritual Attack is on the board.")
    require(all(world.stacks.values()), "a stack is empty.")
    among(world.breaches, COLOURS, "breaches")
    among(world.breaches.values(), (pieces.ACTIVE, pieces.PLUS_ONE), "breaches")


def check_board(world: "CoopWorld") -> None:
    zones = world.board.zones
    tokens = [*world.tokens, *(token for each in world.wielders for token in each.carried)]
    placed = [each.zone for each in tokens] + [each.zone for each in world.angels]
    among([*placed, *world.stacks, *world.blind, *world.openings], zones, "zones")
    among((token.kind for token in tokens), pieces.TOKEN_KINDS, "tokens")
    among((token.colour for token in tokens), (*COLOURS, None), "tokens")
    among((angel.name for angel in world.angels), ANGELS, "angels")
    among(world.shut, world.board.doors, "the shut doors")
    for name in ("cleansed", "found", "lost", "sealed", "unmet"):
        distinct_among(getattr(world, name), COLOURS, name)
    among(world.defeated, pieces.MONARCHS, "defeated")
    hidden = len(world.zones_with(pieces.MONARCH_CARD))
    require(hidden <= len(world.unmet), "there are more face-down cards than Monarchs.")
    distinct_among([each.colour for each in world.monarchs], pieces.MONARCHS, "Monarchs")
    distinct_among([each.colour for each in world.strongholds], COLOURS, "strongholds")
    for stronghold in world.strongholds:
        require(stronghold.zones, "a stronghold is nowhere.")
        among(stronghold.zones, zones, "a stronghold's zones")
        distinct_among(stronghold.marks, WEAPON_TYPES, "a stronghold's marks")


def check_wielder(world: "CoopWorld", wielder: pieces.CoopWielder) -> None:
    limit = world.difficulty.removed_at or world.difficulty.overwhelmed_at
    require(0 <= wielder.burdens <= limit, f"{wielder} cannot have that many burdens.")
    is_off = world.phase == pieces.SET_UP or wielder.burdens == world.difficulty.removed_at
    zones = [pieces.OFF_THE_BOARD] if is_off else world.board.zones
    require(wielder.zone in zones, f"{wielder} cannot be there.")
    require(wielder.favours in WEAPON_TYPES, f"{wielder} favours no type of weapon.")
    require(wielder.moves >= 0, f"{wielder} owes a move.")
    tokens = wielder.actions, wielder.prayers, wielder.moves
    require(max(tokens) <= MOST_TOKENS, f"{wielder} has too many tokens.")
    distinct_among(wielder.afflictions, pieces.AFFLICTIONS, f"{wielder}'s afflictions")


def check_monarch(world: "CoopWorld", monarch: pieces.Monarch) -> None:
    require(monarch.zone in world.board.zones, f"{monarch} is off the board.")
    require(monarch.home in (*COLOURS, None), f"{monarch}'s home is no building.")
    require(world.mission.has_place_for(world, monarch), f"{monarch} has no place in this mission.")
    distinct_among(monarch.marks, WEAPON_TYPES, f"the marks on {monarch}")
    distinct_among(monarch.pages, range(len(world.wielders)), f"the pages on {monarch}")
