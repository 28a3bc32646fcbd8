"""The co-operative game as a scene."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from coven_rl.envs.core.scene import (
    FOE,
    Badge,
    FloorPlan,
    Marker,
    Panel,
    Place,
    Point,
    Scene,
    Token,
    Wording,
)
from coven_rl.envs.core.words import counted
from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.floor import floor_of, places
from coven_rl.envs.unseen.coop.glossary import angel_text, piece_text
from coven_rl.envs.unseen.coop.missions.black_mist import BlackMist
from coven_rl.envs.unseen.coop.pieces import BEAST, MONARCHS, PLUS_ONE, CoopWielder, Monarch
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.scene import blank, gear_of, label_of, levels_of

if TYPE_CHECKING:
    from coven_rl.envs.unseen.coop.state import CoopState

WORDING = Wording(harm="burdens", health="limit", doomed="Overwhelmed", score="LP")
STACKS, BREACHES, STRONGHOLDS = 100, 200, 300  # their tokens' first ids, clear of the models' rows


class Enemy(NamedTuple):
    id: int
    zone: int
    name: str
    emblem: str
    tint: str
    label: str = ""
    hits: tuple[str, ...] = ()  # the weapon types or wielders that have marked it
    carried: tuple[Badge, ...] = ()

    @property
    def conditions(self) -> tuple[Badge, ...]:
        marks = Badge("hits", f"hit by {', '.join(self.hits)}", count=len(self.hits))
        return (marks, *self.carried) if self.hits else self.carried


def scene_of(state: "CoopState") -> Scene:
    world, floor = state.world, floor_of(state.world.board, state.world.shut)
    tokens, markers = pieces_on(state, floor)
    corners = [area.bounds(0)[1] for area in floor.areas]
    width, height = (int(max(each)) for each in zip(*corners, strict=True))
    return Scene(
        heading=heading_of(world),
        prompt=state.prompt(),
        panels=tuple(panel_of(state, team) for team in range(len(world.lp))),
        terrain=blank(world.board.file.name, width, height),
        markers=markers,
        tokens=tokens,
        wording=WORDING,
        floor=floor,
        picks_areas=True,
        foe=darkness_panel(state),
    )


def heading_of(world: CoopWorld) -> str:
    stage = f"round {world.round}" if world.round else "setting up"
    is_sentence = world.title.endswith(("!", "?"))
    return f"{world.title} {stage.capitalize()}" if is_sentence else f"{world.title}: {stage}"


def pieces_on(state: "CoopState", floor: FloorPlan) -> tuple[tuple[Token, ...], tuple[Marker, ...]]:
    world = state.world
    wielders, foes, things = world.on_the_board, list(enemies(world)), list(lying(world))
    others = [*(each.zone for each in foes), *(zone for zone, _, _ in things)]
    points = iter(places(floor, [each.zone for each in wielders], others))
    tokens = [wielder_token(state, each, next(points)) for each in wielders]
    tokens += [enemy_token(each, next(points)) for each in foes]
    markers = (
        Marker(piece.kind, piece.name, *next(points), tint=piece.tint, text=text)
        for _, piece, text in things
    )
    return tuple(tokens), tuple(markers)


def panel_of(state: "CoopState", team: int) -> Panel:
    world, is_deciding = state.world, state.game.teams[state.player] == team and not state.done
    facts = {"Found": world.found, "Sealed": world.sealed, "Lost": world.lost}
    lines = tuple(f"{fact}: {', '.join(colours)}" for fact, colours in facts.items() if colours)
    return Panel(f"Team {team}", world.lp[team], lines, is_deciding)


def darkness_panel(state: "CoopState") -> Panel:
    world = state.world
    lines = [f"{state.game.difficulty}, Dark Status {world.status}"]
    lines += ["Deep Darkness: everyone is struck in each phase"] * world.deep_darkness
    if world.defeated:
        lines.append(f"Defeated: {', '.join(MONARCHS[each] for each in world.defeated)}")
    return Panel("The Darkness", None, tuple(lines))


def wielder_token(state: "CoopState", wielder: CoopWielder, point: Point) -> Token:
    world = state.world
    return Token(
        *(wielder.seat, wielder.team, wielder.name, label_of(wielder), *point),
        hp=world.difficulty.overwhelmed_at,
        injuries=wielder.burdens,
        equipment=gear_of(wielder),
        leader=world.leader == wielder.seat,
        ready=wielder.seat in (*world.waiting, world.active),
        active=state.player == wielder.seat and not state.done,
        conditions=(*afflictions_of(wielder), *bundled(carried_by(wielder))),
        awards=levels_of(wielder),
    )


def afflictions_of(wielder: CoopWielder) -> tuple[Badge, ...]:
    return tuple(Badge(each, each) for each in wielder.afflictions)


def carried_by(wielder: CoopWielder) -> tuple[Badge, ...]:
    return tuple(
        Badge(kind.lower(), f"{colour} {kind}", colour or "") for kind, _, colour in wielder.carried
    )


def bundled(carried: tuple[Badge, ...]) -> tuple[Badge, ...]:
    """Several would hide their bearer, so they become one, with their number."""
    if len(carried) <= 1:
        return carried
    return (Badge(carried[0].kind, ", ".join(each.name for each in carried), count=len(carried)),)


def enemy_token(enemy: Enemy, point: Point) -> Token:
    return Token(
        *(enemy.id, FOE, enemy.name, enemy.label, *point, 0, 0),
        conditions=enemy.conditions,
        emblem=enemy.emblem,
        tint=enemy.tint,
    )


def enemies(world: CoopWorld) -> Iterator[Enemy]:
    yield from (monarch_of(world, monarch) for monarch in world.monarchs)
    for each in world.strongholds:
        name = f"{each.colour.capitalize()} stronghold{', face down' * each.face_down}"
        row = STRONGHOLDS + COLOURS.index(each.colour)
        yield Enemy(
            row, each.zones[0], name, "stronghold", each.colour, "?" * each.face_down, each.marks
        )
    for zone, stack in sorted(world.stacks.items()):
        name = f"{'Horde' if world.has_horde(zone) else 'Darkness'}, {counted(len(stack), 'card')}"
        tint = world.rulebook.darkness[stack[-1]].colour or ""
        yield Enemy(STACKS + zone, zone, name, "darkness", tint, str(len(stack)))
    for colour, side in world.breaches.items():
        zone, is_wide = world.board.buildings[colour].dark_zone, side == PLUS_ONE
        name = f"{colour.capitalize()} breach{', +1' * is_wide}"
        yield Enemy(BREACHES + zone, zone, name, "breach", colour, "+" * is_wide)


def monarch_of(world: CoopWorld, monarch: Monarch) -> Enemy:
    look = ("beast", "") if monarch.colour == BEAST else ("monarch", monarch.colour)
    hits = (*monarch.marks, *(world.wielders[seat].name for seat in monarch.pages))
    carried = (Badge("captive", "dragging a captive"),) * monarch.has_captive
    return Enemy(monarch.row, monarch.zone, MONARCHS[monarch.colour], *look, "", hits, carried)


def lying(world: CoopWorld) -> Iterator[tuple[int, Badge, str]]:
    """Each marker's zone, look and meaning."""
    for kind, zone, colour in world.tokens:
        name = f"{(colour or 'face-down').capitalize()} {kind}"
        yield zone, Badge(kind.lower(), name, colour or ""), piece_text(kind.lower(), world)
    for angel, zone in world.angels:
        yield zone, Badge("angel", angel), angel_text(angel, world.sheet)
    for zone in world.blind:
        yield zone, Badge("lantern", "Blinded"), piece_text("lantern", world)
    for colour, building in world.board.buildings.items():
        if colour not in world.cleansed and not isinstance(world.mission, BlackMist):
            middle = building.rooms[len(building.rooms) // 2]
            yield middle, Badge("mist", "Black mist"), piece_text("mist", world)


def token_of(target: Target) -> int:
    if target.monarch:
        return target.monarch.row
    if target.stronghold:
        return STRONGHOLDS + COLOURS.index(target.stronghold.colour)
    return (STACKS if target.choice == choices.DARKNESS else BREACHES) + target.zone


def attack_place(targets: list[Target]) -> Place:
    """One option attacks any target of its kind. If there are several, a second decision picks."""
    first, *others = map(token_of, targets)
    return Place(token=first, others=tuple(others))
