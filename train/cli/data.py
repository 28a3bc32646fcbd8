"""Subcommands that write for other tools: `collect` and `export`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from coven_rl.train.cli import display
from coven_rl.train.cli.common import (
    Agent,
    Designation,
    Game,
    Json,
    List,
    Map,
    Missions,
    Seed,
    Setup,
    emit,
    given,
    titles,
    working,
)
from coven_rl.train.cli.game_flags import GameOptions, with_game_options

if TYPE_CHECKING:
    from coven_rl.train.datasets import CollectionResult
    from coven_rl.train.exports import ExportResult

MEGABYTE = 1_000_000


@with_game_options
def collect(
    agent: Agent,
    opponent: Annotated[
        str | None, Argument(help="Likewise. Without one, the agent plays every seat.")
    ] = None,
    games: Annotated[int, Option(help="How many; each has a scenario of its own.")] = 1000,
    out: Annotated[
        Path | None, Option(help="A folder of data sets.  [default: Minari's own]")
    ] = None,
    dataset_id: Annotated[
        str | None, Option("--id", help="Its name there.  [default: GAME-AGENT-v0]")
    ] = None,
    own_list: List = None,
    opponent_list: Annotated[
        str | None, Option(help="The opponent's list. Lists are random by default.")
    ] = None,
    designation: Designation = None,
    opponent_designation: Annotated[str | None, Option(help="The opponent's, likewise.")] = None,
    missions: Missions = None,
    map: Map = None,
    split: Annotated[str | None, Option(help="train or test.  [default: train]")] = None,
    setup: Setup = None,
    observation: Annotated[
        str | None, Option(help="structured or flat.  [default: structured]")
    ] = None,
    shaping: Annotated[float | None, Option(help="Its weight in rewards.  [default: 0]")] = None,
    game: Game = "coven",
    seed: Seed = 0,
    *,
    game_options: GameOptions,
    as_json: Json = False,
) -> None:
    """Save an agent's games, with their action masks, as a Minari data set."""
    from coven_rl.train import datasets

    with working() as report:
        result = datasets.collect(
            agent,
            opponent,
            games,
            out,
            dataset_id,
            game,
            seed,
            own=given(lists=own_list, designations=designation),
            opponents=given(lists=opponent_list, designations=opponent_designation),
            progress=lambda played: report("Playing", played / games, f"{played:,} games"),
            **given(missions=titles(missions), map=map, split=split, setup=setup),
            **given(observation=observation, shaping=shaping),
            **game_options,
        )
    if as_json:
        emit(asdict(result))
    else:
        show_collection(result)


@with_game_options
def export(
    agent: Agent,
    out: Annotated[Path, Option(help="The .onnx file to write.")],
    games: Annotated[int, Option(help="How many to check the file on.")] = 32,
    game: Game = "coven",
    seed: Seed = 0,
    *,
    game_options: GameOptions,
    as_json: Json = False,
) -> None:
    """Save a trained policy as ONNX, having checked it in onnxruntime."""
    from coven_rl.train import exports

    with working() as report:

        def progress(stage: str, done: float) -> None:
            report(stage, done, "")

        result = exports.export(agent, out, game, seed, games, progress, **game_options)
    if as_json:
        emit(asdict(result))
    else:
        show_export(result)


def show_collection(result: "CollectionResult") -> None:
    display.say(
        f"Saved {result.episodes:,} episodes and {result.steps:,} steps, from {result.games:,} "
        f"games, in {result.path} ({result.megabytes:,.1f} MB).",
        f"With MINARI_DATASETS_PATH={display.quoted(result.root)}, load it by: "
        f'minari.load_dataset("{result.dataset_id}")',
    )


def show_export(result: "ExportResult") -> None:
    ties = result.positions - result.same_actions
    display.say(
        f"Saved {result.path} ({result.size / MEGABYTE:,.1f} MB). It takes "
        f"{', '.join(result.inputs)}, and gives {', '.join(result.outputs)}.",
        f"In onnxruntime it gave the policy's action in {result.same_actions:,} of "
        f"{result.positions:,} positions"
        + (f", and one that ties with it in the other {ties:,}." if ties else "."),
        f"Probabilities differed by at most {result.probability_error:.1e}, and values by "
        f"{result.value_error:.1e}.",
    )
