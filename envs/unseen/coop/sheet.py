"""The co-operative game's numbers, as its data file and house rules give them."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from coven_rl.envs.core.schema import Schema
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.coop.pieces import MOST_WIELDERS
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.sheet import WEAPON_TYPES, Name, Sheet, Small, distinct, one_of

DATA = Path(__file__).parent / "data"
FEWEST_IN_A_TEAM = 2
Positive = Annotated[int, Field(ge=1, le=20)]
Points = Annotated[int, Field(ge=1, le=200)]


class WielderCard(Schema):
    name: Name
    favours: Annotated[str, one_of("weapon type", WEAPON_TYPES)]


class Difficulty(Schema):
    overwhelmed_at: Positive  # burdens
    removed_at: Positive | None = None
    sp: tuple[Small, Small] = (0, 0)  # by Dark Status
    light: tuple[Small, Small] = (0, 0)
    spawns_first: bool = False

    @model_validator(mode="after")
    def _removal_comes_later(self) -> Self:
        later = self.removed_at is None or self.removed_at >= self.overwhelmed_at
        require(later, "removed_at cannot be below overwhelmed_at.")
        return self


class Trust(Schema):
    discernment: Small
    healing: Small
    rejuvenation: Small
    reveal: Small
    reinforcement: Small
    miracle: Small


class Missions(Schema):
    challenge_after: Small
    challenge_cards: Small
    captives_to_lose: Positive
    seals_to_win: Annotated[int, Field(ge=1, le=6)]
    armor_to_lose: Positive
    dark_zone_light: Small
    monarch_lp: Points
    respawn_lp: Points


class Level(Schema):
    moves: Small = 0  # free, in each turn
    actions: Small = 0
    light: Small = 0
    faith: Small = 0
    strike: Small = 0
    trust: Small = 0


class DarknessCard(Schema):
    sp: Small
    lp: Small
    copies: Small


class DarknessDeck(Schema):
    cards: Annotated[list[DarknessCard], Field(min_length=1, max_length=10)]
    spiritual_attacks: Small
    spiritual_attack_sp: Small

    @model_validator(mode="after")
    def _cards_differ(self) -> Self:
        require(len({card.sp for card in self.cards}) == len(self.cards), "two cards share an SP.")
        require(any(card.copies for card in self.cards), "there are no cards.")
        return self


class Angels(Schema):
    price: Points
    soaring_zones: Positive
    guardian_faith: Small
    warrior_slays: Positive


class Events(Schema):
    reopening: Small
    gathering: Small
    provision: Small
    relief: Small
    gathered: Small


class CoopSheet(Sheet):
    team_size: Annotated[int, Field(ge=FEWEST_IN_A_TEAM, le=MOST_WIELDERS)]
    monarch_light: Small
    monarch_sp: Small
    refined_monarch_sp: Small
    refined_at: Small
    horde: Annotated[int, Field(ge=2, le=20)]
    backups: Small
    optional_challenges: bool
    defeat_share: Annotated[float, Field(ge=0, le=1)]
    favoured_light: Small
    sickness: Small
    status_2_light: Small
    spawns: Annotated[float, Field(ge=0, le=10)]
    wielders: Annotated[list[WielderCard], Field(min_length=1), AfterValidator(distinct)]
    trust: Trust
    difficulties: dict[Name, Difficulty]
    missions: Missions
    levels: dict[Annotated[str, one_of("level", LEVELS)], Level]
    darkness: DarknessDeck
    angels: Angels
    events: Events
