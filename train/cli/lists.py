"""Subcommands about lists and weapons: `check` and `odds`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from coven_rl.train.cli import display
from coven_rl.train.cli.common import Designation, Game, Json, Points, Rules, emit, given

if TYPE_CHECKING:
    from coven_rl.envs.core.almanac import Almanac


def check(
    army: Annotated[str, Argument(metavar="LIST", help="A list's name, file or line.")],
    designation: Designation = None,
    points: Points = None,
    game: Game = "coven",
    seed: Annotated[int, Option(help='Fixes the list that "random" gives.')] = 0,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Check that a list is legal, and print it in its canonical form."""
    from coven_rl.envs.core.seeds import checked_seed

    almanac = almanac_of(game, lists=army, designations=designation, points=points, rules=rules)
    verdict = almanac.verdict(checked_seed(seed))
    if as_json:
        emit({"list": verdict.line, **verdict.facts})
    else:
        display.say(verdict.line, verdict.words)


def flag(name: str, meaning: str) -> Any:
    return Option(f"--{name}", help=meaning)


def odds(
    weapon: Annotated[
        str,
        Option(help="A weapon. Coven: or improvised, marksman, smite. Crucible: or ranged, melee."),
    ],
    target: Annotated[str, Option(help='A unit, such as "acolyte: suppression shield".')],
    attacker: Annotated[str | None, Option(help="A unit; smite has none.")] = None,
    cover: Annotated[bool, flag("cover", "The target is in cover.")] = False,
    fury: Annotated[bool, flag("fury", "Coven: the attacker has Fury.")] = False,
    faith: Annotated[bool, flag("faith", "Coven: the target has Faith.")] = False,
    leader: Annotated[bool, flag("leader", "Coven: the attacker is by its Leader.")] = False,
    injured: Annotated[bool, flag("injured", "Coven: the attacker is Injured.")] = False,
    distance: Annotated[float | None, Option(help="Crucible: inches to the target.")] = None,
    hymn: Annotated[bool, flag("hymn", "Crucible: the attacker has Purifying Hymn.")] = False,
    zeal: Annotated[bool, flag("zeal", "Crucible: the attacker has Fanatical Zeal.")] = False,
    geometry: Annotated[
        bool, flag("geometry", "Crucible: the target has Shrouded Geometry.")
    ] = False,
    moved: Annotated[bool, flag("moved", "Crucible: the attacker has moved.")] = False,
    scour: Annotated[bool, flag("scour", "Crucible: a Purifier Scours.")] = False,
    reroll_ones: Annotated[bool, flag("reroll-ones", "Crucible: all 1s are rerolled.")] = False,
    designation: Designation = None,
    game: Game = "coven",
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds of an Attack."""
    almanac = almanac_of(game, designations=designation, rules=rules)
    flags = {"cover": cover, "fury": fury, "faith": faith, "leader": leader, "injured": injured}
    flags |= {"hymn": hymn, "zeal": zeal, "geometry": geometry, "moved": moved, "scour": scour}
    flags |= {"reroll_ones": reroll_ones}
    conditions = {name: True for name in flags if flags[name]} | given(distance=distance)
    refuse_strangers(game, conditions, almanac.conditions)
    reckoning = almanac.reckon(attacker, weapon, target, **conditions)
    if as_json:
        exact = json.loads(json.dumps(asdict(reckoning.odds), default=str))
        emit(json.loads(json.dumps(asdict(reckoning.odds), default=float)) | {"exact": exact})
    else:
        display.show_odds(reckoning)


def almanac_of(game: str, **options: Any) -> "Almanac":
    from coven_rl import envs

    envs.load_game(game).almanac()  # a game that has none says so, before it refuses an option
    return envs.load_game(game, **given(**options)).almanac()


def refuse_strangers(game: str, conditions: dict[str, Any], known: tuple[str, ...]) -> None:
    from coven_rl.envs import InputError

    if strangers := [name for name in conditions if name not in known]:
        stranger, *own = (f"--{name.replace('_', '-')}" for name in (strangers[0], *known))
        raise InputError(f"{stranger} is not a rule of {game}, which has {', '.join(own)}.")
