"""The `coven` command. Each subcommand imports what it needs, so that --help is quick."""

import contextlib
import io
import json
import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from coven_rl.train import display

MISTAKE, INTERRUPTED = 2, 130

app = typer.Typer(
    help="Train, match and study agents for tabletop skirmish games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Game = Annotated[str, Option(help="The game to play.")]
Seed = Annotated[int, Option(help="Fixes every random choice.")]
Rules = Annotated[str | None, Option(help="A TOML file of house rules.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document, and nothing else.")]
Map = Annotated[str | None, Option(help="A map's name or file.  [default: generated]")]
Missions = Annotated[
    list[str] | None,
    Option("--missions", "--mission", help="A title for both seats, or one for each: a,b."),
]
Setup = Annotated[str | None, Option(help="manual, or auto to set up at random.")]
Designation = Annotated[str | None, Option(help="A Designation's name or file.")]
List = Annotated[str | None, Option("--list", help="A's list: a name, a file or a line.")]


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def titles(missions: list[str] | None) -> list[str] | None:
    return [title for each in missions for title in each.split(",")] if missions else None


def emit(document: Any) -> None:
    print(json.dumps(document, indent=2))


@contextlib.contextmanager
def working() -> Iterator[display.Report]:
    """Show progress. Whatever a user's agent prints goes with it, clear of the results."""
    with contextlib.redirect_stdout(sys.stderr), display.progress_bar() as report:
        yield report


@app.command()
def train(
    out: Annotated[Path | None, Option(help="The run's folder.  [default: runs/1, 2, ...]")] = None,
    minutes: Annotated[float | None, Option(help="5, or with --resume how many more.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run in --out.")] = False,
    config: Annotated[Path | None, Option(help="A TOML file of settings; flags win.")] = None,
    set_: Annotated[list[str] | None, Option("--set", help="Any setting, as NAME=VALUE.")] = None,
    steps: Annotated[int | None, Option(help="Stop after this many steps, repeatably.")] = None,
    device: Annotated[str | None, Option(help="auto, cpu, cuda, ...  [default: auto]")] = None,
    game: Annotated[str | None, Option(help="The game to play.  [default: coven]")] = None,
    seed: Annotated[int | None, Option(help="Fixes every random choice.  [default: 0]")] = None,
    lists: Annotated[
        list[str] | None,
        Option("--lists", "--list", help="For both seats, or once for each."),
    ] = None,
    missions: Missions = None,
    map: Map = None,
    rules: Rules = None,
    designation: Designation = None,
    setup: Setup = None,
    split: Annotated[str | None, Option(help="train or test.  [default: train]")] = None,
    shaping: Annotated[float | None, Option(help="The weight of reward shaping.")] = None,
    as_json: Json = False,
) -> None:
    """Train a policy by self-play, then score it against the scripts."""
    from coven_rl.train import selfplay
    from coven_rl.train.settings_sources import parse_assignments

    if resume and out is None:
        raise typer.BadParameter("say which run to resume.", param_hint="--out")
    out = out or unused_run_folder()
    settings = parse_assignments(set_ or []) | given(
        minutes=minutes,
        steps=steps,
        device=device,
        game=game,
        seed=seed,
        lists=lists,
        missions=titles(missions),
        map=map,
        rules=rules,
        designations=designation,
        setup=setup,
        split=split,
        shaping=shaping,
    )
    with working() as report:
        result = selfplay.train(out, config, resume, lambda status: report(*status), **settings)
    if as_json:
        emit(asdict(result) | {"out": str(out)})
    else:
        display.show_training(out, result)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


def unused_run_folder() -> Path:
    number = 1
    while (folder := Path("runs", str(number))).exists():
        number += 1
    return folder


@app.command()
def match(
    a: Annotated[str, Argument(help="A name, run folder, weights file or module:Class.")],
    b: Annotated[str, Argument(help="Its opponent, likewise.")],
    games: Annotated[int, Option(help="How many; each scenario is played from both seats.")] = 1000,
    own_list: List = None,
    opponent_list: Annotated[
        str | None, Option(help="B's list. Lists are random by default.")
    ] = None,
    designation: Designation = None,
    opponent_designation: Annotated[str | None, Option(help="B's; --designation is A's.")] = None,
    missions: Missions = None,
    map: Map = None,
    split: Annotated[str | None, Option(help="train or test.  [default: test]")] = None,
    setup: Setup = None,
    illegal: Annotated[str | None, Option(help="raise, or forfeit the game.")] = None,
    game: Game = "coven",
    seed: Seed = 0,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Play two agents against each other, and report A's score."""
    from coven_rl.train import matches

    with working() as report:
        result = matches.match(
            a,
            b,
            games,
            game,
            seed,
            own=given(lists=own_list, designations=designation),
            opponents=given(lists=opponent_list, designations=opponent_designation),
            progress=lambda played: report("Playing", played / games, f"{played:,} games"),
            **given(missions=titles(missions), map=map, split=split),
            **given(setup=setup, illegal=illegal, rules=rules),
        )
    if as_json:
        emit(asdict(result))
    else:
        display.show_match(a, b, result)


@app.command()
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


@app.command()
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


@app.command()
def bench(
    seconds: Annotated[float, Option(min=0, help="For each measurement.")] = 1.0,
    rounds: Annotated[int, Option(help="How many measurements of each.")] = 7,
    size: Annotated[int, Option(help="Games in the batch.")] = 1024,
    threads: Annotated[int, Option(help="Also time the batch on this many.")] = 2,
    game: Game = "coven",
    seed: Seed = 0,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Measure steps a second, beside PettingZoo's and OpenSpiel's games."""
    from coven_rl.train.bench import bench as measure

    with working() as report:

        def progress(done: int) -> None:
            report("Timing", done / rounds, "")

        results = measure(
            game, seconds, rounds, size, threads, seed, progress, **given(rules=rules)
        )
    if as_json:
        emit(results)
    else:
        display.show_bench(results)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    sys.path.append(os.fspath(Path.cwd()))  # for "module:Class"; last, so that it hides nothing
    warnings.formatwarning = lambda message, *_, **__: f"Notice: {message}\n"
    try:
        app()
    except ValueError as error:
        from coven_rl.envs import InputError

        if not isinstance(error, InputError):
            raise
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(MISTAKE)
