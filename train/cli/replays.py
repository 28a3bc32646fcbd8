"""The `replay` subcommand."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from coven_rl.train.cli.common import Json, emit

if TYPE_CHECKING:
    from coven_rl.envs import Replay
    from coven_rl.envs.core.scene import Event

NUMBER_WIDTH = 4
INDENT = " " * 8


def replay(
    file: Annotated[Path, Argument(help="A replay's JSON file.")],
    gif: Annotated[Path | None, Option(help="Also write the game as an animated GIF.")] = None,
    game: Annotated[str | None, Option(help="module:Class, for a game of your own.")] = None,
    as_json: Json = False,
) -> None:
    """Check a recorded game, and print it with its dice."""
    from coven_rl.envs import InputError
    from coven_rl.envs.render.text import printable

    if gif is not None and gif.suffix.lower() != ".gif":
        raise InputError(f"--gif takes a name that ends in .gif, not {gif}.")
    try:
        recorded = opened(file, game)
    except InputError as error:
        raise InputError(printable(str(error))) from None  # it may quote the file
    if gif is not None:
        recorded.save_gif(gif)
    if as_json:
        emit(document(recorded))
    else:
        print("\n".join(map(printable, transcript(recorded))))


def opened(file: Path, game: str | None) -> "Replay":
    from coven_rl.agents.loading import imported
    from coven_rl.envs import Replay

    source: Any = imported(game) if game and ":" in game else game
    return Replay.load(file, source)


def transcript(recorded: "Replay") -> Iterator[str]:
    labels = [recorded.label(seat) for seat in range(len(recorded.players))]
    teams: dict[int, list[str]] = {}
    for team, label in zip(recorded.game.teams, labels, strict=True):
        teams.setdefault(team, []).append(label)
    yield f"{recorded.game.id}: {' against '.join(map(' and '.join, teams.values()))}"
    yield from scenario_lines(recorded)
    yield ""
    yield from event_lines(recorded.state_after(0).events())
    for step in recorded:
        yield f"{step.number:>{NUMBER_WIDTH}}. {labels[step.player]}: {step.description}"
        yield from event_lines(step.events)
    yield ""
    yield recorded.result()
    if recorded.outcome is not None:
        outcomes = zip(labels, recorded.outcome, strict=True)
        yield f"Outcome: {', '.join(f'{value:g} for {label}' for label, value in outcomes)}"


def scenario_lines(recorded: "Replay") -> Iterator[str]:
    """A list with an entry for each seat is taken to be by seat."""
    for key, value in recorded.scenario().items():
        title = key.replace("_", " ").capitalize()
        if isinstance(value, list | tuple) and len(value) == len(recorded.players):
            yield f"{title}:"
            yield from (f"  Player {seat}: {each}" for seat, each in enumerate(value))
        else:
            yield f"{title}: {value}"


def event_lines(events: Iterable["Event"]) -> Iterator[str]:
    return (f"{INDENT}{event.text}" for event in events if event.text)


def document(recorded: "Replay") -> dict[str, Any]:
    from coven_rl.envs.core.game import json_copy

    start, end = recorded.state_after(0), recorded.state_after(len(recorded))
    facts = {
        "env": recorded.game.id,
        "players": recorded.players,
        "scenario": dict(start.scenario()),
        "opening": [asdict(event) for event in start.events()],
        "steps": [asdict(step) | {"dice": step.dice} for step in recorded],
        "result": recorded.result(),
        "outcome": recorded.outcome,
        "forfeit": recorded.forfeit,
        "counters": dict(end.counters()),
    }
    return json_copy(facts) or facts  # a user's game may deal in NumPy's numbers
