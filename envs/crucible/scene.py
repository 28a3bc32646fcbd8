"""A battle as a scene to draw."""

from typing import Any

from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.scene import Marker, Panel, Scene, Token, Wording, Zone
from coven_rl.envs.core.terrain import Terrain
from coven_rl.envs.crucible.describe import Narrator
from coven_rl.envs.crucible.maps import SYMBOLS
from coven_rl.envs.crucible.objectives import controller
from coven_rl.envs.crucible.sheet import ABILITIES, Sheet
from coven_rl.envs.crucible.state import GEOMETRY, HYMN, Step
from coven_rl.envs.crucible.units import first_unit, leader, standing, token_of

TITLE = "The Crucible"


def scene_of(narrator: Narrator, terrain: Terrain) -> Scene:
    battle, sheet = narrator.battle, narrator.rulebook.sheet
    seats = range(len(battle.sides))
    has_edges = battle.task.step not in (Step.OBJECTIVE, Step.EDGE)
    stage = f"round {battle.battle_round} of {sheet.rounds}" if battle.battle_round else "set-up"
    return Scene(
        heading=f"{TITLE}: {'battle over' if battle.done else stage}",
        prompt=narrator.prompt(),
        panels=tuple(panel(narrator, seat) for seat in seats),
        terrain=terrain,
        zones=tuple(zone_at(sheet, seat, battle.sides[seat].edge) for seat in seats if has_edges),
        markers=markers(narrator),
        tokens=tokens(narrator),
        wording=wording_of(sheet),
    )


def wording_of(sheet: Sheet) -> Wording:
    return Wording("damage", "CT", leader="Commander", die=sheet.die, terrain=SYMBOLS)


def panel(narrator: Narrator, seat: int) -> Panel:
    battle = narrator.battle
    deciding = bool(seat == battle.player and not battle.done)
    return Panel(f"Player {seat}", int(battle.sides[seat].vp), lines_of(narrator, seat), deciding)


def lines_of(narrator: Narrator, seat: int) -> tuple[str, ...]:
    side, army, muster = narrator.battle.sides[seat], narrator.lists[seat], narrator.rulebook.muster
    return (
        f"{muster.faction_of(army[0])}, {muster.points(army)} points",
        f"Momentum: {side.momentum}",
        *(f"In effect: {ABILITIES[each]}" for each in (HYMN, GEOMETRY) if side.triggered[each]),
    )


def zone_at(sheet: Sheet, seat: int, edge: int) -> Zone:
    top = 0 if edge == Edge.NORTH else sheet.board_height - sheet.deployment_depth
    return Zone(seat, 0, top, sheet.board_width, sheet.deployment_depth)


def markers(narrator: Narrator) -> tuple[Marker, ...]:
    battle, reach = narrator.battle, narrator.rulebook.sheet.control_range
    holders = [controller(battle, narrator.world, each) for each in range(battle.objective_count)]
    return tuple(
        Marker(
            "objective",
            f"Objective {index + 1}",
            *narrator.centre(battle.objectives[index]),
            reach=reach,
            holder=None if holder == NONE else holder,
        )
        for index, holder in enumerate(holders)
    )


def tokens(narrator: Narrator) -> tuple[Token, ...]:
    units = narrator.battle.units
    return tuple(token(narrator, unit, model) for unit in units for model in standing(unit))


def token(narrator: Narrator, unit: Any, model: int) -> Token:
    battle, index = narrator.battle, int(unit.index)
    soldier = narrator.soldier(index, model)
    spec = narrator.rulebook.sheet.models[soldier.model]
    x, y = narrator.centre(unit.models[model].cell)
    return Token(
        id=int(token_of(unit, model)),
        owner=int(unit.owner),
        name=narrator.model_name(index, model),
        label=narrator.label_of(index, model),
        x=x,
        y=y,
        hp=spec.ct,
        injuries=int(unit.damage) if model == unit.fallen else 0,
        equipment=tuple(filter(None, (spec.melee, soldier.gun))),
        leader=bool(index == first_unit(battle, unit.owner) and model == leader(unit)),
        ready=bool(unit.ready and battle.battle_round),
        active=bool(index == battle.task.subject),
        unit=narrator.token(index),
        unit_name=narrator.name(index),
    )
