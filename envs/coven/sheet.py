"""The rule sheet as data: the core numbers, and what a Designation file may say."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import fold, look_up, spelling
from coven_rl.envs.core.notation import Amount, Rolled
from coven_rl.envs.core.schema import Schema, Versioned

MOST_ITEMS = 3  # that one unit carries, apart from Heretech
MOST_ORDERS = 6
MOST_HERETECH = 12
MOST_MISSIONS = 6
MOST_UNIT_TYPES = 12
MOST_EQUIPMENT = 24
MOST_MODELS = 20
MOST_TURNS = 20
REPEATS = ("each crit", "each attack", "once")
MISSION_KINDS = ("corpses", "ritual", "relic")


def one_of(what: str, names: tuple[str, ...]) -> BeforeValidator:
    return BeforeValidator(lambda name: spelling(what, name, names))


def checked_name(name: str) -> str:
    if not fold(name) or not name.isprintable() or set(name) & set(";:+&,/\\"):
        raise InputError(f"{name!r} cannot be a name: use letters, and none of ; : + & , / \\")
    return " ".join(name.split())


Name = Annotated[str, Field(max_length=40), AfterValidator(checked_name)]
Count = Annotated[int, Field(ge=0, le=40)]
Range = Annotated[int, Field(ge=0, le=24)]
BoardSide = Annotated[int, Field(ge=12, le=48, multiple_of=2)]


class CoreRules(Schema):
    board_width: BoardSide
    board_height: BoardSide
    deployment_depth: Annotated[int, Field(ge=1)]
    turns: Annotated[int, Field(ge=1, le=MOST_TURNS)]
    most_models: Annotated[int, Field(ge=1, le=MOST_MODELS)]
    die: Annotated[int, Field(ge=2, le=20)]
    crit: Annotated[Count, Field(ge=1)]
    move: Count
    coherency: Range
    melee_range: Range
    engagement_range: Range
    interact_range: Range
    improvised_dice: Rolled
    leader_bonus: Count
    leader_range: Range
    cover_bonus: Count
    cover_range: Range
    reaction_range: Range
    orator_range: Range
    summon_range: Range
    most_attacks: Annotated[Count, Field(ge=1)]
    leader_boosts_himself: bool
    leader_boosts_every_roll: bool
    repeat_attacks: Annotated[str, one_of("setting", REPEATS)]
    summons_act_at_once: bool
    summons_obey_list_limits: bool
    orders_resolve_when_chosen: bool
    only_owner_scores_mission: bool

    @model_validator(mode="after")
    def _zones_leave_room(self) -> Self:
        if 2 * self.deployment_depth >= min(self.board_width, self.board_height):
            raise InputError("deployment_depth leaves no ground between the two zones.")
        return self


class Abilities(Schema):
    """What a unit, an item or a piece of Heretech can give a model."""

    also: tuple[Name, ...] = ()  # other spellings of its name
    defense: Count = 0
    hp: Count = 0
    leader: bool = False
    injured_dice: Count = 0
    melee_dice: Count = 0
    ranged_dice: Count = 0
    crit_injuries: Count = 0
    backlash_on: Count = 0
    marksman_dice: Count = 0
    heal: Count = 0
    teleport_on: Count = 0
    push: Rolled = Amount()


def all_names(entries: Mapping[str, Abilities]) -> list[str]:
    """Each entry's name, and those of its other spellings that differ by more than punctuation."""
    distinct = ({fold(each): each for each in (*e.also, name)} for name, e in entries.items())
    return [name for names in distinct for name in names.values()]


class WeaponSpec(Schema):
    dice: Rolled
    ranged: bool = False
    reaction: bool = False
    crit_injuries: Count = 0
    crit_repeats: bool = False
    crit_summons: Name | None = None

    @model_validator(mode="after")
    def _reactions_are_simple(self) -> Self:
        if self.reaction and (self.ranged or self.crit_repeats or self.crit_summons):
            raise InputError("a reaction weapon is Melee, and neither repeats nor summons.")
        return self


class UnitSpec(Abilities):
    defense: Count
    hp: Annotated[Count, Field(ge=1)]
    least: Count = 0
    most: Count = MOST_MODELS
    hands: Count = 0
    carries: tuple[Name, ...] = ()

    @model_validator(mode="after")
    def _can_carry_it_all(self) -> Self:
        if self.hands + len(self.carries) > MOST_ITEMS:
            raise InputError(f"hands and carried items may add up to at most {MOST_ITEMS}.")
        if self.least > self.most:
            raise InputError("least is greater than most.")
        return self


class ItemSpec(Abilities):
    hands: Count = 0
    weapon: WeaponSpec | None = None


class HeretechSpec(Abilities):
    weapon: WeaponSpec | None = None
    companion: Name | None = None


class OrderSpec(Schema):
    attack_dice: Count = 0
    ignore_on: Count = 0
    smite_dice: Rolled = Amount()
    move: Rolled = Amount()


class MissionSpec(Schema):
    kind: Annotated[str, one_of("kind of Mission", MISSION_KINDS)]
    vp: Rolled
    corpses: Rolled = Amount()
    search_on: Count = 0
    sacrifices: Count = 1
    range: Range = 1


class ListLimits(Schema):
    units: Annotated[int, Field(ge=1, le=MOST_MODELS)]
    heretech: bool = True


class Designation(Versioned):
    """A Multiversal Designation: list limits, profiles, equipment, Orders and Missions."""

    name: Name
    list: ListLimits
    units: Annotated[dict[Name, UnitSpec], Field(min_length=1, max_length=MOST_UNIT_TYPES)]
    equipment: Annotated[dict[Name, ItemSpec], Field(max_length=MOST_EQUIPMENT)] = {}
    heretech: Annotated[dict[Name, HeretechSpec], Field(max_length=MOST_HERETECH)] = {}
    orders: Annotated[dict[Name, OrderSpec], Field(max_length=MOST_ORDERS)] = {}
    missions: Annotated[dict[Name, MissionSpec], Field(min_length=1, max_length=MOST_MISSIONS)]

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        units, gear = all_names(self.units), all_names(self.equipment) + all_names(self.heretech)
        for names in (units, gear, [*self.orders], [*self.missions]):
            folded = [fold(name) for name in names]
            if twice := [name for name in names if folded.count(fold(name)) > 1]:
                raise InputError(f"the name {twice[0]!r} is used twice.")
        return self

    @model_validator(mode="after")
    def _references_exist(self) -> Self:
        for unit in self.units.values():
            for name in unit.carries:
                look_up("equipment", name, self.equipment)
        weapons = [item.weapon for item in self.equipment.values()]
        weapons += [piece.weapon for piece in self.heretech.values()]
        raised = [weapon.crit_summons for weapon in weapons if weapon]
        for name in filter(None, raised + [piece.companion for piece in self.heretech.values()]):
            look_up("unit", name, self.units)
        needs_relic = any(mission.kind == "relic" for mission in self.missions.values())
        if (self.list.heretech or needs_relic) and not self.heretech:
            raise InputError("its lists or Missions need Heretech, and it defines none.")
        return self

    @model_validator(mode="after")
    def _a_list_is_possible(self) -> Self:
        least = sum(unit.least for unit in self.units.values())
        if not least <= self.list.units <= sum(unit.most for unit in self.units.values()):
            raise InputError(f"no list of {self.list.units} units meets every least and most.")
        return self
