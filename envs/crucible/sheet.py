"""The rule sheet as data: its numbers, models, units and factions, and house rules over them."""

import functools
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import read_toml
from coven_rl.envs.core.house_rules import HouseRules, layers_of, overlaid
from coven_rl.envs.core.names import fold, spelling
from coven_rl.envs.core.schema import Schema, Versioned

DATA = Path(__file__).parent / "data"
ABILITIES = ("Purifying Hymn", "Fanatical Zeal", "Veil Surge", "Shrouded Geometry")
# Limits of the engine's records.
MOST_MODELS = 10  # in a unit
MOST_KINDS = 4  # of model in a unit
MOST_ATTACKS = 10
MOST_SCOUR_DICE = 2
MOST_PROFILES = 64
MOST_OBJECTIVES = 5
MOST_UNITS = 12
MOST_UNIT_TYPES = 64
LONGEST_SIDE = 72


def checked_name(name: str) -> str:
    if not fold(name) or set(name) & set(":;+,&()/\\\n"):
        raise InputError(f"{name!r} cannot be written in a list: use letters, spaces and hyphens.")
    return name


def rising(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise InputError(f"give the least and then the most, not {list(span)}.")
    return span


Name = Annotated[str, Field(max_length=40), AfterValidator(checked_name)]
Small = Annotated[int, Field(ge=0, le=20)]
Stat = Annotated[int, Field(ge=1, le=20)]
Inches = Annotated[int, Field(ge=0, le=LONGEST_SIDE)]
Side = Annotated[int, Field(ge=24, le=LONGEST_SIDE)]
Points = Annotated[int, Field(ge=0, le=10_000)]
Pieces = Annotated[int, Field(ge=0, le=8)]
Ability = Annotated[str, BeforeValidator(lambda name: spelling("ability", name, ABILITIES))]


class GunSpec(Schema):
    range: Annotated[int, Field(ge=1, le=LONGEST_SIDE)]
    ignores_cover: bool = False


class ModelSpec(Schema):
    label: Annotated[str, Field(max_length=2)] = ""  # on its token; by default, its initial
    move: Stat
    toughness: Stat
    attacks: Annotated[int, Field(ge=1, le=MOST_ATTACKS)]
    strength: Stat
    ct: Stat
    damage: Stat
    points: Points = 0  # as an attachment
    melee: Name | None = None
    guns: dict[Name, GunSpec] = {}
    braced: bool = False
    scour: bool = False
    veil_shroud: bool = False
    madness: bool = False


class UnitSpec(Schema):
    faction: str
    points: Annotated[Points, Field(ge=1)]
    models: Annotated[tuple[str, ...], Field(min_length=1)]
    attachments: tuple[str, ...] = ()
    also: tuple[Name, ...] = ()  # other spellings


class FactionSpec(Schema):
    commander: str
    abilities: tuple[Ability, ...] = ()


class Sheet(Versioned):
    """`data/rules.toml` and `data/armies.toml` explain the keys."""

    board_width: Side
    board_height: Side
    deployment_depth: Annotated[int, Field(ge=2, le=LONGEST_SIDE)]
    rounds: Stat
    points: Annotated[Points, Field(ge=1)]
    most_units: Annotated[int, Field(ge=1, le=MOST_UNITS)]

    objectives: Annotated[int, Field(ge=0, le=MOST_OBJECTIVES)]
    objective_spacing: Annotated[Inches, Field(ge=1)]
    control_range: Inches
    control_vp: Small

    die: Annotated[int, Field(ge=2, le=20)]
    crit: Annotated[int, Field(ge=2, le=20)]
    crit_damage: Small
    hit_if_stronger: Stat
    hit_if_equal: Stat
    hit_if_weaker: Stat
    melee_range: Stat
    coherency: Stat
    cover_penalty: Small
    cover_range: Annotated[int, Field(ge=0, le=6)]
    unarmed_attacks: Annotated[int, Field(ge=1, le=MOST_ATTACKS)]
    unarmed_strength: Stat
    unarmed_damage: Stat

    most_momentum: Small
    objective_momentum: Small
    kill_momentum: Small
    crit_momentum: Small
    crits_for_momentum: Stat
    reroll_cost: Small
    reroll_ones_cost: Small
    scour_cost: Small
    scour_dice: Annotated[int, Field(ge=1, le=MOST_SCOUR_DICE)]
    ability_cost: Small

    death_ground_lead: Stat
    death_ground_heals_on: Stat
    death_ground_range: Inches

    hymn_range: Inches
    hymn_bonus: Small
    zeal_strength: Small
    surge_range: Inches
    geometry_range: Inches
    geometry_penalty: Small
    shroud_range: Inches
    shroud_penalty: Small
    madness_actions: Small

    actions: Annotated[int, Field(ge=1, le=4)]
    repeat_attacks: bool

    large_pieces: Annotated[tuple[Pieces, Pieces], AfterValidator(rising)]
    large_sides: Annotated[tuple[Stat, Stat], AfterValidator(rising)]
    scatter_pieces: Annotated[tuple[Small, Small], AfterValidator(rising)]
    scatter_lengths: Annotated[tuple[Stat, Stat], AfterValidator(rising)]
    terrain_spacing: Stat

    factions: Annotated[dict[Name, FactionSpec], Field(min_length=1)]
    units: Annotated[dict[Name, UnitSpec], Field(max_length=MOST_UNIT_TYPES)]
    models: dict[Name, ModelSpec]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.crit > self.die:
            raise InputError(f"a D{self.die} cannot roll the {self.crit} that a Crit needs.")
        if 2 * self.deployment_depth > self.board_height:
            raise InputError("the deployment zones overlap: lower deployment_depth.")
        if sum(len(model.guns) or 1 for model in self.models.values()) > MOST_PROFILES:
            raise InputError(f"there are over {MOST_PROFILES} models, counting each gun as one.")
        for name, unit in self.units.items():
            with located(f"units.{name}"):
                self._check_unit(unit)
        for name, faction in self.factions.items():
            with located(f"factions.{name}"):
                commander = spelling("unit", faction.commander, self.units)
                if fold(self.units[commander].faction) != fold(name):
                    raise InputError(f"its commander, the {commander}, is of another faction.")
        return self

    def _check_unit(self, unit: UnitSpec) -> None:
        spelling("faction", unit.faction, self.factions)
        models = [spelling("model", name, self.models) for name in unit.models]
        attachments = [spelling("model", name, self.models) for name in unit.attachments]
        if len(models + attachments) > MOST_MODELS or len({*models, *attachments}) > MOST_KINDS:
            raise InputError(
                f"a unit has at most {MOST_MODELS} models of {MOST_KINDS} kinds, with attachments."
            )
        if len(set(attachments)) < len(attachments):
            raise InputError("an attachment is named twice.")
        if choosy := [name for name in models if len(self.models[name].guns) > 1]:
            raise InputError(f"only an attachment has a choice of guns, and not the {choosy[0]}.")


S = TypeVar("S", bound=Sheet)


@functools.cache
def printed_sheet() -> Sheet:
    return Sheet.read(read_toml(DATA / "rules.toml") | read_toml(DATA / "armies.toml"))


def amended(sheet: S, changes: dict[str, Any]) -> S:
    return sheet.read(overlaid(sheet.model_dump(), changes))


def with_house_rules(sheet: S, house_rules: HouseRules, points: object = None) -> S:
    """`points` overrides the limit of any of them."""
    for where, changes in layers_of(house_rules):
        with located(where):
            sheet = amended(sheet, changes)
    return sheet if points is None else amended(sheet, {"points": points})
