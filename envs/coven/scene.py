"""A battle as a scene to draw."""

from typing import Any

from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.scene import Marker, Panel, Scene, Token, Wording, Zone
from coven_rl.envs.coven.describe import Narrator
from coven_rl.envs.coven.maps import SYMBOLS
from coven_rl.envs.coven.missions import in_play, relic_is_loose
from coven_rl.envs.coven.models import on_board
from coven_rl.envs.coven.scenario import Scenario
from coven_rl.envs.coven.sheet import CoreRules
from coven_rl.envs.coven.state import FIRST_ITEM_SLOT, RITUAL, Step

WORDING = Wording("Injuries", doomed="Doomed", carrier="Carrier", terrain=SYMBOLS)


def scene_of(narrator: Narrator, scenario: Scenario) -> Scene:
    battle = narrator.battle
    seats = range(len(battle.sides))
    return Scene(
        heading=heading(narrator),
        prompt=narrator.prompt(),
        panels=tuple(panel(narrator, scenario, seat) for seat in seats),
        terrain=scenario.terrain,
        zones=tuple(zone(narrator, seat) for seat in seats if narrator.step != Step.EDGE),
        markers=tuple(markers(narrator)),
        tokens=tuple(token(narrator, model) for model in battle.models if on_board(model)),
        wording=WORDING,
    )


def heading(narrator: Narrator) -> str:
    if narrator.battle.done:
        return "Coven: battle over"
    turn = narrator.battle.turn
    return f"Coven: turn {turn} of {narrator.rulebook.core.turns}" if turn else "Coven: set-up"


def panel(narrator: Narrator, scenario: Scenario, seat: int) -> Panel:
    battle, side = narrator.battle, narrator.battle.sides[seat]
    lines = (f"Mission: {scenario.missions[seat]}", *order_lines(narrator, seat))
    deciding = bool(seat == battle.player and not battle.done)
    return Panel(f"Player {seat}", int(side.vp), lines, deciding)


def order_lines(narrator: Narrator, seat: int) -> tuple[str, ...]:
    battle, side = narrator.battle, narrator.battle.sides[seat]
    orders = narrator.rulebook.designations[seat].orders
    left = [name for name, used in zip(orders, side.used_orders, strict=False) if not used]
    lines = []
    if side.order != NONE and not battle.done:
        lines.append(f"Order: {narrator.order_name(seat, side.order)}")
    if left and not battle.done:
        lines.append(f"Orders left: {', '.join(left)}")
    return tuple(lines)


def zone(narrator: Narrator, seat: int) -> Zone:
    return zone_at(narrator.rulebook.core, seat, narrator.battle.sides[seat].edge)


def zone_at(core: CoreRules, seat: int, edge: int) -> Zone:
    width, height, depth = core.board_width, core.board_height, core.deployment_depth
    return {
        Edge.NORTH: Zone(seat, 0, 0, width, depth),
        Edge.SOUTH: Zone(seat, 0, height - depth, width, depth),
        Edge.WEST: Zone(seat, 0, 0, depth, height),
        Edge.EAST: Zone(seat, width - depth, 0, depth, height),
    }[Edge(edge)]


def markers(narrator: Narrator) -> list[Marker]:
    battle, relic = narrator.battle, narrator.battle.relic
    corpses = battle.corpses[: battle.corpse_count]
    found = [Marker("corpse", "Corpse", *narrator.centre(cell)) for cell in corpses]
    if in_play(battle, RITUAL):
        altars = zip(narrator.world.board.altars.tolist(), battle.sacrifices.tolist(), strict=True)
        found += [Marker("altar", "Altar", x / 2, y / 2, count) for (x, y), count in altars]
    if relic_is_loose(battle):
        name = f"Relic: {narrator.rulebook.gear_names[relic.gear]}"
        found.append(Marker("relic", name, int(relic.spot.x) / 2, int(relic.spot.y) / 2))
    return found


def token(narrator: Narrator, model: Any) -> Token:
    battle, names = narrator.battle, narrator.rulebook.gear_names
    x, y = narrator.centre(model.cell)
    return Token(
        id=int(model.index),
        owner=int(model.owner),
        name=narrator.short_name(model.index),
        label=narrator.label_of(model),
        x=x,
        y=y,
        hp=int(model.traits.hp),
        injuries=int(model.injuries),
        equipment=tuple(names[gear] for gear in model.gear[FIRST_ITEM_SLOT:] if gear),
        leader=bool(model.traits.leader),
        ready=bool(model.ready and battle.turn),
        active=bool(model.index == battle.task.subject),
        carrying=bool(model.index == battle.relic.carrier),
    )
