"""The arena's data: its numbers, and each wielder's display."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.schema import Schema
from coven_rl.envs.unseen.dice import COLOURS, LEVELS
from coven_rl.envs.unseen.sheet import WEAPON_FORMS, Name, Sheet, Small, distinct, one_of

MOST_TEAMS, MOST_IN_A_TEAM = 3, 3
MOST_SCORE = 20
MOST_WIELDERS = MOST_TEAMS * MOST_IN_A_TEAM
Colour = Annotated[str, one_of("colour", COLOURS)]
Goal = Annotated[int, Field(ge=1, le=MOST_SCORE)]


def known_gift(name: object) -> str:
    from coven_rl.envs.unseen.arena.gifts import GIFTS  # which read the sheet

    return spelling("Gift", name, GIFTS)


def one_a_level(gifts: list[str]) -> list[str]:
    if len(gifts) != len(LEVELS):
        raise InputError(f"a wielder has {len(LEVELS)}, one for each level, not {len(gifts)}.")
    return gifts


class Trust(Schema):
    discernment: Small
    deliverance: Small
    reinforcement: Small
    miracle: Small
    divine_protection: Small
    sampson: Small


class Angels(Schema):
    soaring_distance: Small
    guardian_faith: Small
    warrior_light: Small


class Display(Schema):
    name: Name
    weapon: Name
    gifts: Annotated[list[Annotated[str, BeforeValidator(known_gift)]], AfterValidator(one_a_level)]


class ArenaSheet(Sheet):
    teams: Annotated[int, Field(ge=2, le=MOST_TEAMS)]
    team_size: Annotated[int, Field(ge=1, le=MOST_IN_A_TEAM)]
    structure_strength: Small
    pages: Goal
    seals_to_eliminate: Goal
    armor_to_win: Goal
    captures_to_win: Goal
    trust: Trust
    angels: Angels
    forges: dict[Colour, Colour]
    wielders: Annotated[list[Display], Field(min_length=1, max_length=50), AfterValidator(distinct)]

    @model_validator(mode="after")
    def _each_chamber_has_a_forge(self) -> Self:
        if not set(self.forges) == set(self.forges.values()) == set(COLOURS):
            raise InputError("forges: each of the six chambers needs a forge of its own.")
        if all(chamber == forge for chamber, forge in self.forges.items()):
            raise InputError("forges: all are in their own chambers, so none can be tuned.")
        return self

    @model_validator(mode="after")
    def _weapons_are_known(self) -> Self:
        for index, display in enumerate(self.wielders):
            with located(f"wielders.{index}.weapon"):
                self.starting_weapon(display)
        return self

    def starting_weapon(self, display: Display) -> str:
        known = [item.name for item in self.items if item.form in WEAPON_FORMS and not item.copies]
        return spelling("starting weapon", display.weapon, known)
