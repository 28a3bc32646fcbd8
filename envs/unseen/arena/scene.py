"""The arena as a scene."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from coven_rl.envs.core.scene import (
    Area,
    Badge,
    FloorPlan,
    Marker,
    Panel,
    Passage,
    Point,
    Scene,
    Token,
    Wording,
)
from coven_rl.envs.core.words import capitalised
from coven_rl.envs.unseen.arena.angels import ZONE_ASKS
from coven_rl.envs.unseen.arena.board import DOOR, SIDE, Board, walls_of
from coven_rl.envs.unseen.arena.glossary import PIECES, angel_text
from coven_rl.envs.unseen.arena.maps import STREET, WELL, Square
from coven_rl.envs.unseen.arena.modes.armor import forge_zone
from coven_rl.envs.unseen.arena.modes.storm_of_pages import StormOfPages, pages_left
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder
from coven_rl.envs.unseen.scene import badges, blank, gear_of, label_of, levels_of

if TYPE_CHECKING:
    from coven_rl.envs.unseen.arena.game import ArenaState

PITCH = 4  # cells: a zone's three, and one for its border
WIDTH = PITCH - 1
MARGIN = 0.42  # a zone's floor reaches to its walls
STAR_DUST_WIDTH, DOOR_WIDTH = PITCH, PITCH * (DOOR[1] - DOOR[0]) / SIDE
NEAR, FAR = -0.2, WIDTH + 0.2  # just clear of the wielders on a zone's outer spots
CORNERS = ((FAR, NEAR), (NEAR, NEAR), (FAR, FAR), (NEAR, FAR))  # of a zone, where its markers lie


class Lying(NamedTuple):
    zone: int
    piece: Badge
    text: str
    team: int | None = None


def scene_of(state: "ArenaState") -> Scene:
    arena, plan = state.world, state.world.board.map
    width, height = PITCH * len(plan.rows[0]) + 1, PITCH * len(plan.rows) + 1
    stage = "elimination, " * arena.elimination + f"round {arena.round}"
    return Scene(
        heading=f"{arena.mode_title}: {stage if arena.round else 'setting up'}",
        prompt=state.prompt(),
        panels=tuple(panel_of(state, team) for team in range(len(arena.teams))),
        terrain=blank(plan.name, width, height),
        markers=tuple(markers_of(arena)),
        tokens=tuple(token_of(state, each) for each in arena.wielders if each.in_play),
        wording=Wording(leader="", score=arena.mode.score_name),
        floor=floor_of(arena.board, tuple(team.start for team in arena.teams)),
        picks_areas=state.question is not None and state.question.ask in ZONE_ASKS,
    )


def panel_of(state: "ArenaState", team: int) -> Panel:
    own, is_deciding = state.world.teams[team], state.game.teams[state.player] == team
    held = (*badges("page", own.pages), *badges("armor", own.armor, "Armor"))
    return Panel(f"Team {team}", own.score, deciding=is_deciding and not state.done, badges=held)


def token_of(state: "ArenaState", wielder: Wielder) -> Token:
    arena = state.world
    is_ready = wielder.waiting or arena.active == wielder.seat or wielder.team != arena.playing
    return Token(
        *(wielder.seat, wielder.team, wielder.name, label_of(wielder)),
        *state.point_of(wielder.spot),
        hp=0,
        injuries=0,
        equipment=gear_of(wielder),
        ready=is_ready and bool(arena.round),
        active=state.player == wielder.seat and not state.done,
        conditions=tuple(conditions_of(arena, wielder)),
        awards=levels_of(wielder),
    )


def conditions_of(arena: Arena, wielder: Wielder) -> Iterator[Badge]:
    if arena.prize.carrier == wielder.seat:
        prize = prize_of(arena)
        yield Badge(prize.kind, f"carrying the {prize.name}", prize.tint)
    if wielder.frozen:
        yield Badge("frozen", "frozen")
    if wielder.protectors:
        yield Badge("protected", "protected")


def prize_of(arena: Arena) -> Badge:
    if not arena.mode.structure:
        return Badge("seal", "Seal")
    colour = arena.prize.colour
    return Badge("armor", f"{colour or 'face-down'} Armor", colour or "")


def markers_of(arena: Arena) -> Iterator[Marker]:
    taken = dict.fromkeys(arena.board.zones, 0)
    pieces = [*(() if arena.elimination else objectives(arena)), *angels(arena)]
    for zone, piece, text, team in pieces:
        (left, top), (x, y) = corner_of(arena.board.squares[zone]), CORNERS[taken[zone]]
        taken[zone] = (taken[zone] + 1) % len(CORNERS)
        name = capitalised(piece.name)
        yield Marker(piece.kind, name, left + x, top + y, piece.count, None, team, piece.tint, text)


def objectives(arena: Arena) -> Iterator[Lying]:
    board, prize = arena.board, arena.prize
    for colour, zone in board.chambers.items():
        if isinstance(arena.mode, StormOfPages) and (left := pages_left(arena, colour)):
            yield Lying(zone, Badge("page", f"{colour} pages", colour, left), PIECES["page"])
    for colour in arena.forges:
        forge = Badge("forge", f"{colour} forge", colour)
        yield Lying(forge_zone(arena, colour), forge, PIECES["forge"])
    is_walled = bool(arena.mode.structure) and not arena.forges
    if prize.zone != NOWHERE:
        lying = prize_of(arena)
        yield Lying(prize.zone, lying, PIECES["walled armor" if is_walled else lying.kind])
        if is_walled:
            yield Lying(prize.zone, Badge("wall", "wall"), PIECES["wall"])
    if arena.mode.has_portal:
        yield Lying(board.well, Badge("portal", "Portal of Light"), PIECES["portal"])


def angels(arena: Arena) -> Iterator[Lying]:
    for angel in arena.angels:
        badge = Badge("angel", f"Team {angel.team}'s {angel.kind}")
        yield Lying(angel.zone, badge, angel_text(angel.kind, arena.rules.sheet), angel.team)


@functools.lru_cache(maxsize=32)
def floor_of(board: Board, starts: tuple[int, ...]) -> FloorPlan:
    """`starts` are the teams' own zones, once they have them."""
    owners = {zone: team for team, zone in enumerate(starts)}
    pairs = ((zone, other) for zone in board.zones for other in board.neighbours[zone])
    return FloorPlan(
        tuple(area_of(board, zone, owners.get(zone)) for zone in board.zones),
        tuple(passage_of(board, zone, other) for zone, other in pairs if zone < other),
        tuple((in_cells(start), in_cells(end)) for start, end in sorted({*walls_of(board.map)})),
        margin=MARGIN,
    )


def area_of(board: Board, zone: int, owner: int | None) -> Area:
    square, colour = board.squares[zone], board.colours.get(zone, "")
    word, name = board.map.squares[square], board.zone_name(zone)
    label = {WELL: "Well", STREET: "{},{}".format(*square)}.get(word, colour or name).capitalize()
    tint = "white" if word == WELL else colour
    return Area(name, *corner_of(square), WIDTH, WIDTH, label, tint, owner)


def passage_of(board: Board, zone: int, other: int) -> Passage:
    one, two = board.squares[zone], board.squares[other]
    start, end = ((left + WIDTH / 2, top + WIDTH / 2) for left, top in map(corner_of, (one, two)))
    return Passage(start, end, DOOR_WIDTH if board.map.has_door(one, two) else STAR_DUST_WIDTH)


def corner_of(square: Square) -> tuple[int, int]:
    """A zone's north-west cell."""
    return PITCH * square[0] + 1, PITCH * square[1] + 1


def in_cells(point: tuple[int, int]) -> Point:
    """Of a point on a border, which runs down the middle of its strip of cells."""
    return point[0] * PITCH / SIDE + 0.5, point[1] * PITCH / SIDE + 0.5
