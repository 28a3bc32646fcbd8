"""The subcommand that measures speed."""

from collections.abc import Mapping
from typing import Annotated, Any

from typer import Option

from coven_rl.train.cli.common import Json, Seed, emit, given, working
from coven_rl.train.cli.display import say, table
from coven_rl.train.cli.game_flags import GameOptions, as_flags, with_game_options

PEER_PACKAGES = "open_spiel pgx pygame-ce"  # a user may have no clone to install the extra from


@with_game_options
def bench(
    game: Annotated[
        list[str] | None, Option(help="May be repeated.  [default: every game; coven for --table]")
    ] = None,
    seconds: Annotated[float, Option(min=0, help="For each measurement.")] = 0.5,
    rounds: Annotated[int, Option(help="How many measurements of each.")] = 7,
    size: Annotated[
        int | None, Option(help="Games in the batch.  [default: 1024; 64 in The Unseen]")
    ] = None,
    threads: Annotated[int, Option(help="Also time the batch on this many.")] = 2,
    training: Annotated[float, Option(min=0, help="Seconds to train on each game, or 0.")] = 20,
    peers: Annotated[bool, Option(help="Time other libraries' games too.")] = True,
    table: Annotated[
        str | None, Option(help="Instead, time the browser table against this opponent.")
    ] = None,
    games: Annotated[int, Option(help="With --table: how many are played at once.")] = 20,
    pause: Annotated[float, Option(min=0, help="With --table: mean seconds a click.")] = 2.0,
    seed: Seed = 0,
    *,
    game_options: GameOptions,
    as_json: Json = False,
) -> None:
    """Measure steps a second, beside PettingZoo, OpenSpiel, Pgx and stock MaskablePPO."""
    from coven_rl import envs
    from coven_rl.train.bench import timing
    from coven_rl.train.bench.table import bench_table

    if game and game[1:] and table:
        raise envs.InputError("--table times one game.")
    if table:
        flags = as_flags(given(game=game) | game_options)
        (emit if as_json else show_waits)(bench_table(table, games, pause, seed, flags))
        return
    if game_options and not game:
        raise envs.InputError("name the --game that those options are for.")
    with working() as report:
        results = timing.bench(
            game or envs.names(),
            *(seconds, rounds, size, threads, training, peers, seed),
            progress=lambda status: report(*status),
            **game_options,
        )
    (emit if as_json else show_rates)(results)


def show_rates(results: Mapping[str, Any]) -> None:
    for game in results["games"].values():
        ratios = {
            name: "\n".join(f"{ratio:.2f}x {other}" for other, ratio in each.items())
            for name, each in game["ratios"].items()
        }
        title = f"{game['env']}, {game['players']} players"
        say(rates_table(title, game["steps_per_second"], ratios), "")
    if results["peers"]:
        say(rates_table("Peers", results["peers"], {}), "")
    say(", ".join(f"{key} {value}" for key, value in results["machine"].items()))
    if missing := "; ".join(results["missing_peers"]):
        say(f'Left out: {missing}. They need the extra "bench". Run: pip install {PEER_PACKAGES}')


def rates_table(title: str, rates: Mapping[str, float], ratios: Mapping[str, str]) -> Any:
    rows = [[name, f"{rate:,.0f}", ratios.get(name, "")] for name, rate in rates.items()]
    return table([title, "Steps a second", "Ratio" if ratios else ""], rows)


def show_waits(waits: Mapping[str, Mapping[str, float]]) -> None:
    rows = [[kind, *(f"{figure:,.0f}" for figure in each.values())] for kind, each in waits.items()]
    say(table(["", "Count", "Median, ms", "99%, ms", "Longest, ms"], rows))
