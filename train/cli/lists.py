"""Subcommands about lists and weapons: `check` and `odds`."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

from coven_rl.train.cli import display
from coven_rl.train.cli.common import Designation, Game, Json, Rules, emit


def check(
    army: Annotated[str, Argument(metavar="LIST", help="A list's name, file or line.")],
    designation: Designation = None,
    game: Game = "coven",
    seed: Annotated[int, Option(help='Fixes the list that "random" gives.')] = 0,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Check that a list is legal, and print it in its canonical form."""
    from coven_rl.envs.core.seeds import Deal, checked_seed

    coven = coven_only(game, lists=army, designations=designation, rules=rules)
    checked = coven.set_up(Deal(checked_seed(seed), seed)).lists[0]
    name = coven.rulebook.designations[0].name
    if as_json:
        emit({"list": str(checked), "designation": name, "split": checked.split})
    else:
        display.say(str(checked), f"A legal {name} list, in the {checked.split} split.")


def odds(
    weapon: Annotated[str, Option(help="A weapon, or improvised, marksman or smite.")],
    target: Annotated[str, Option(help='A unit, such as "acolyte: suppression shield".')],
    attacker: Annotated[str | None, Option(help="A unit; smite has none.")] = None,
    fury: Annotated[bool, Option("--fury", help="The attacker has Fury.")] = False,
    faith: Annotated[bool, Option("--faith", help="The target has Faith.")] = False,
    leader: Annotated[bool, Option("--leader", help="The attacker is by its Leader.")] = False,
    cover: Annotated[bool, Option("--cover", help="The target is in cover.")] = False,
    injured: Annotated[bool, Option("--injured", help="The attacker is Injured.")] = False,
    designation: Designation = None,
    game: Game = "coven",
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds of an Attack."""
    from coven_rl.envs.coven.odds import attack_odds

    coven = coven_only(game, designations=designation, rules=rules)
    flags = {"fury": fury, "faith": faith, "leader": leader, "cover": cover, "injured": injured}
    result = attack_odds(coven, attacker=attacker, weapon=weapon, target=target, **flags)
    if as_json:
        exact = json.loads(json.dumps(asdict(result), default=str))
        emit(json.loads(json.dumps(asdict(result), default=float)) | {"exact": exact})
    else:
        display.show_odds(result)


def coven_only(game: str, **options: Any) -> Any:
    from coven_rl import envs

    if envs.load_game(game).name != "coven":
        raise envs.InputError(f"{game} has no lists or odds.")
    return envs.load_game(game, **options)
