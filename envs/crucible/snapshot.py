"""A battle as JSON-ready data: what it holds, and taking one."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.schema import Schema, Versioned
from coven_rl.envs.core.snapshots import index_or_none, plain
from coven_rl.envs.core.terrain import SavedMap
from coven_rl.envs.crucible.describe import Narrator
from coven_rl.envs.crucible.sheet import ABILITIES, Ability
from coven_rl.envs.crucible.state import Step
from coven_rl.envs.crucible.units import first_unit, standing

Total = Annotated[int, Field(ge=0, le=1_000_000)]
Cell = tuple[Total, Total]  # column and row
STEPS: Mapping[str, int] = {step.name.lower(): step for step in Step}
ATTACK_STEPS = (Step.SCOUR, Step.ROLL_TO_HIT, Step.REROLL, Step.DAMAGE)


class Recipe(Schema):
    """All that a battle was set up from. A replay keeps it, and so does a snapshot."""

    lists: list[str]
    map: SavedMap
    setup: str = "manual"
    first_turn: int | None = None
    rules: dict[str, Any] = {}  # read as house rules, so that a number added later is as printed


class SavedUnit(Schema):
    cells: list[Cell] = []  # of its last so many models; none until it is placed
    destroyed: bool = False
    damage: Total = 0  # on the first of those
    moved: list[Total] = []  # its models that have, in this activation
    ready: bool = True
    maddened: bool = False


class SavedSide(Schema):
    edge: str = "south"
    vp: Total = 0
    momentum: Total = 0
    damage: Total = 0
    slain: Total = 0
    triggered: list[Ability] = []
    units: list[SavedUnit]  # in the order of its list


class SavedActivation(Schema):
    unit: Total
    actions: Total
    crits: Total = 0
    begun: bool = False
    attacked: bool = False
    charging: bool = False
    zealous: bool = False


class SavedAttack(Schema):
    unit: Total
    target: Total
    scouring: bool = False
    ones_rerolled: bool = False
    faces: list[Total] = []
    rerolled: list[Total] = []  # positions in `faces`


class SavedTask(Schema):
    step: str
    player: Total
    unit: Total | None = None  # each side owns a run of `most_units` indexes
    value: Total | None = None


class Snapshot(Versioned):
    env: str
    recipe: dict[str, Any]
    done: bool = False
    round: Total
    last_to_activate: Total | None = None
    objectives: list[Cell] = []
    sides: list[SavedSide]
    activation: SavedActivation | None = None
    attack: SavedAttack | None = None
    agenda: Annotated[list[SavedTask], Field(min_length=1)]  # the pending decision comes first


# Fields that are saved as they are.
SIDE_FIELDS = ("vp", "momentum", "damage", "slain")
UNIT_FIELDS = ("damage", "ready", "maddened")
ACTIVATION_FIELDS = tuple(SavedActivation.model_fields)
ATTACK_FIELDS = ("unit", "target", "scouring", "ones_rerolled")


def take_snapshot(narrator: Narrator, steps: Mapping[str, int]) -> dict[str, Any]:
    battle, names = narrator.battle, {code: name for name, code in steps.items()}
    activating, attacking = battle.activation.unit != NONE, battle.task.step in ATTACK_STEPS
    tasks = (battle.task, *battle.agenda[: battle.agenda_count][::-1])
    return {
        "done": bool(battle.done),
        "round": int(battle.battle_round),
        "last_to_activate": index_or_none(battle.last_to_activate),
        "objectives": saved_cells(narrator, battle.objectives[: battle.objective_count]),
        "sides": [saved_side(narrator, seat) for seat in range(len(narrator.lists))],
        "activation": plain(battle.activation, ACTIVATION_FIELDS) if activating else None,
        "attack": saved_attack(battle.attack) if attacking else None,
        "agenda": [saved_task(task, names[int(task.step)]) for task in tasks],
    }


def saved_cells(narrator: Narrator, cells: Any) -> list[list[int]]:
    return [[int(inches) for inches in narrator.centre(cell)] for cell in cells]


def saved_side(narrator: Narrator, seat: int) -> dict[str, Any]:
    side, first = narrator.battle.sides[seat], first_unit(narrator.battle, seat)
    units = narrator.battle.units[first : first + len(narrator.lists[seat])]
    return {
        "edge": Edge(side.edge).name.lower(),
        **plain(side, SIDE_FIELDS),
        "triggered": [name for name, used in zip(ABILITIES, side.triggered, strict=True) if used],
        "units": [saved_unit(narrator, unit) for unit in units],
    }


def saved_unit(narrator: Narrator, unit: Any) -> dict[str, Any]:
    return {
        "cells": saved_cells(narrator, [unit.models[model].cell for model in standing(unit)]),
        "destroyed": bool(unit.fallen == unit.headcount),
        "moved": [model for model in standing(unit) if unit.models[model].moved],
        **plain(unit, UNIT_FIELDS),
    }


def saved_attack(attack: Any) -> dict[str, Any]:
    dice = attack.dice[: attack.count]
    rerolled = dice["rerolled"].nonzero()[0].tolist()
    return plain(attack, ATTACK_FIELDS) | {"faces": dice["face"].tolist(), "rerolled": rerolled}


def saved_task(task: Any, step: str) -> dict[str, Any]:
    unit, value = index_or_none(task.subject), index_or_none(task.value)
    return {"step": step, "player": int(task.player), "unit": unit, "value": value}


def fingerprint_of(battle: Any) -> list[Any]:
    """What is on the table, in no numbering of the engine's own. Saved replays depend on it."""
    return [
        int(battle.battle_round),
        [battle.sides[name].tolist() for name in ("vp", "momentum")],
        battle.objectives[: battle.objective_count].tolist(),
        [
            [
                unit.models["cell"][unit.fallen : unit.headcount].tolist(),
                int(unit.damage),
                bool(unit.ready),
            ]
            for unit in battle.units[battle.units["placed"]]
        ],
    ]
