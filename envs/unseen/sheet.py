"""The numbers and cards that both games read from data files."""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import locate, read_toml, shipped_files
from coven_rl.envs.core.house_rules import HouseRules, layers_of, overlaid
from coven_rl.envs.core.names import fold, spelling
from coven_rl.envs.core.schema import Schema, Versioned

S = TypeVar("S", bound=Versioned)
CARDS = Path(__file__).parent / "data" / "cards.toml"
MELEE, PRAYER, RANGED = WEAPON_TYPES = ("melee", "prayer", "ranged")
WEAPON_FORMS = {"blade": MELEE, "axe": MELEE, "bow": RANGED, "crossbow": RANGED, "prayer": PRAYER}
SHIELD, ARMOR, LANTERN = "shield", "armor", "lantern"


def one_of(what: str, known: Iterable[str]) -> BeforeValidator:
    """For a field that takes one of these names, however it is spelt."""
    return BeforeValidator(functools.partial(spelling, what, known=tuple(known)))


def distinct(named: Any) -> Any:
    """For a list of tables, each with a name."""
    names = [fold(each.name) for each in named]
    if twice := [each.name for each in named if names.count(fold(each.name)) > 1]:
        raise InputError(f"{twice[0]!r} is there twice.")
    return named


Small = Annotated[int, Field(ge=0, le=20)]
Name = Annotated[str, Field(min_length=1, max_length=40), BeforeValidator(lambda s: str(s).strip())]


class ItemCard(Schema):
    name: Name
    form: Annotated[str, one_of("form", [*WEAPON_FORMS, SHIELD, ARMOR, LANTERN])]
    copies: Small = 0  # in the Discernment deck. With none, it is a starting weapon
    light: Small = 0  # the three boosts
    faith: Small = 0
    strike: Small = 0  # 1 is a -1 Strike boost
    needs: Small | None = None  # Light, if not the usual
    distance: Small | None = None  # if not that of its type


class Distances(Schema):
    melee: Small
    prayer: Small
    ranged: Small
    lantern: Small


class HeavensArmies(Schema):
    soaring: Small
    guardian: Small
    warrior: Small


class Sheet(Versioned):
    """Each game adds its own numbers."""

    actions: Annotated[int, Field(ge=1, le=10)]
    prayers: Annotated[int, Field(ge=0, le=10)]
    light: Small  # that a hit needs
    round_limit: Annotated[int, Field(ge=1, le=10_000)]
    distances: Distances
    heavens_armies: HeavensArmies
    items: Annotated[list[ItemCard], Field(max_length=100), AfterValidator(distinct)]

    @model_validator(mode="after")
    def _only_weapons_start(self) -> Self:
        for index, item in enumerate(self.items):
            if not item.copies and item.form not in WEAPON_FORMS:
                raise InputError(f"items.{index}.copies: only a weapon may be outside the deck.")
        return self


def load_sheet(kind: type[S], own: Path, house_rules: HouseRules) -> S:
    """The shared cards, a game's own file, and then the user's. A list replaces a list whole."""
    sheet = kind.read(printed(own))
    for where, changes in layers_of(house_rules):
        with located(where):
            sheet = kind.read(overlaid(sheet.model_dump(), changes))
    return sheet


@functools.cache
def printed(own: Path) -> dict[str, Any]:
    return overlaid(read_toml(CARDS), read_toml(own))


def load_map(kind: type[S], source: Any, folder: Path) -> S:
    """From a mapping, a file, or the name of a map in `folder`; by default, the first there."""
    where: object = "map"
    if not isinstance(source, Mapping):
        shipped = shipped_files(folder)
        where = locate("map", next(iter(shipped)) if source is None else source, shipped)
        source = read_toml(where)
    with located(where):
        return kind.read(source)
