"""An experiment's file: which settings are compared, on which seeds."""

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from coven_rl.envs import InputError
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source, expanded, read_toml, typed_value
from coven_rl.envs.core.options import checked_count
from coven_rl.envs.core.schema import Versioned
from coven_rl.train.matches import MOST_GAMES
from coven_rl.train.settings import BUDGET, Names, Settings
from coven_rl.train.settings_sources import anchored, refuse_code

MOST_RUNS = 10_000
# The experiment sets these for every run.
OURS = ("seed", "snapshots", "evaluation_games", "threads")
Seed = Annotated[int, Field(ge=0, lt=2**32)]


def counted(seeds: Any) -> Any:
    """A number stands for that many seeds."""
    if isinstance(seeds, list | tuple | range):
        return seeds
    count = typed_value(seeds) if isinstance(seeds, str) else seeds
    if isinstance(count, bool):
        raise InputError(f"expected a number or a list, not {count}.")
    return range(checked_count("their number", count, MOST_RUNS))


class Design(Versioned):
    name: str = ""
    seeds: Annotated[list[Seed], BeforeValidator(counted), Field(min_length=1)] = [0, 1, 2]
    against: Names | None = None  # by default, the best script
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)] = 400  # for each snapshot and opponent
    snapshots: Annotated[int, Field(ge=1, le=1000)] = 5
    settings: dict[str, Any] = {}
    variants: dict[str, dict[str, Any]] = {}
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if len(set(self.seeds)) < len(self.seeds):
            raise InputError("a seed is given twice.")
        if not self.model_fields_set:
            raise InputError(
                "the experiment is empty. Give it seeds, settings, variants or a grid."
            )
        return self

    def expanded(self) -> dict[str, dict[str, Any]]:
        """The settings of each variant at each point of the grid, by its name."""
        runs: dict[str, dict[str, Any]] = {}
        for variant, values in itertools.product(
            self.variants or [""], itertools.product(*self.grid.values())
        ):
            point = dict(zip(self.grid, values, strict=True))
            name = ", ".join(filter(None, [variant, *(f"{k}={v}" for k, v in point.items())]))
            if name in runs or len(runs) * len(self.seeds) >= MOST_RUNS:
                raise InputError(f"{name} is given twice, or there are over {MOST_RUNS:,} runs.")
            with located(name or "settings"):
                runs[name or "default"] = layered(
                    self.settings, self.variants.get(variant, {}), point
                )
        return runs


def layered(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later ones win, and a budget of either kind replaces an earlier one."""
    settings: dict[str, Any] = {}
    for layer in layers:
        given = Settings.read(layer).model_dump(exclude_unset=True)
        if taken := [name for name in OURS if name in given]:
            raise InputError(f"an experiment sets {taken[0]} itself, for every run.")
        if not BUDGET.isdisjoint(given):
            settings = {name: value for name, value in settings.items() if name not in BUDGET}
        settings |= given
    Settings.read(settings)
    return settings


def read_design(source: Source | Mapping[str, Any]) -> tuple[Design, dict[str, dict[str, Any]]]:
    """With its variants' settings. A file's paths start from its folder; it may name no code."""
    if isinstance(source, Mapping):
        design = Design.read(source)
        return resolved(design, Path.cwd())
    data, path = read_toml(source, has_paths=True), expanded(source)
    with located(path):
        design = Design.read(data)
        for settings in (*design.expanded().values(), {"opponents": design.against}):
            refuse_code(settings)
        return resolved(design.model_copy(update={"name": design.name or path.stem}), path.parent)


def resolved(design: Design, folder: Path) -> tuple[Design, dict[str, dict[str, Any]]]:
    variants = {name: anchored(each, folder) for name, each in design.expanded().items()}
    games = {Settings.read(each).game for each in variants.values()}
    if len(games) > 1:
        raise InputError("the variants of one experiment must all play one game.")
    against = anchored({"opponents": design.against, "game": games.pop()}, folder).get("opponents")
    return design.model_copy(update={"against": against}), variants
