"""The folder in which every game is kept as it is played, with the record of results."""

import contextlib
import re
import statistics
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import platformdirs

from coven_rl.agents.table.seating import ID, Seat, Seating
from coven_rl.agents.table.shelf import title_of
from coven_rl.agents.table.sitting import Sitting
from coven_rl.envs import InputError
from coven_rl.envs.core.files import (
    Source,
    absolute,
    encoded,
    read_json,
    read_text,
    write_atomically,
    writing,
)
from coven_rl.envs.core.schema import Schema, Versioned
from coven_rl.envs.replays.file import parse

GAME_ID = re.compile(ID)
MOST_LISTED = 100
WORDS = {1: "wins", 0: "draws", -1: "losses"}  # by the sign of the outcome


class NoSuchGame(InputError):
    pass


class Result(Versioned):
    """Of one person's game against agents."""

    env: str
    opponent: str
    outcome: float
    assisted: bool
    place: int | None = None  # among more than two sides


class Standing(Schema):
    opponent: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    assisted: int = 0
    mean_place: float | None = None

    def __str__(self) -> str:
        counts = f"won {self.wins}, drawn {self.draws}, lost {self.losses}"
        counts += f", average place {self.mean_place:.1f}" if self.mean_place else ""
        helped = f" ({self.assisted} with undo or hints)" if self.assisted else ""
        return f"Against {self.opponent}: {counts}{helped}."


class Saves:
    def __init__(self, folder: Source | None) -> None:
        home = folder or Path(platformdirs.user_data_dir("coven-rl"), "table")
        self.folder = absolute(home, Path())
        self._results = self.folder / "results"
        try:
            with writing(self.folder):
                self._results.mkdir(parents=True, exist_ok=True)
        except InputError as error:
            raise InputError(f"{error} Name another folder for saved games with --saves.") from None

    def path(self, game_id: str) -> Path:
        """An id comes from a page, so it must be one that we could have made."""
        if not GAME_ID.fullmatch(game_id):
            raise NoSuchGame("there is no such game.")
        return self.folder / f"{game_id}.json"

    def id_of(self, file: Source) -> str | None:
        """If the file is one of ours."""
        path = absolute(file, Path())
        ours = GAME_ID.fullmatch(path.stem) and path == self.path(path.stem)
        return path.stem if ours and path.is_file() else None

    def stamp(self, game_id: str) -> tuple[int, int] | None:
        """It changes whenever the file does. None if there is no file."""
        with contextlib.suppress(OSError):
            status = self.path(game_id).stat()
            return status.st_mtime_ns, status.st_ino
        return None

    def write(self, game_id: str, sitting: Sitting) -> None:
        write_atomically(self.path(game_id), encoded(sitting.to_json(), "this game"))
        result, path = result_of(sitting), self._results / f"{sitting.seating.ticket}.json"
        if result and not path.exists():  # the first result stands, whatever is undone later
            write_atomically(path, result.model_dump_json().encode())

    def delete(self, game_id: str) -> None:
        with writing(self.path(game_id)):
            self.path(game_id).unlink(missing_ok=True)

    def listing(self) -> list[dict[str, Any]]:
        """The latest games first."""
        ids = [path.stem for path in self.folder.glob("*.json") if GAME_ID.fullmatch(path.stem)]
        stamps = sorted(((self.stamp(each) or (0, 0))[0], each) for each in ids)
        return [
            {"id": game_id, "saved": nanoseconds / 1e9, **self._summary(game_id)}
            for nanoseconds, game_id in reversed(stamps[-MOST_LISTED:])
        ]

    def _summary(self, game_id: str) -> dict[str, Any]:
        try:
            file = parse(read_text(self.path(game_id)))
            seating = Seating.read(file.table or {})
        except InputError as error:
            return {"players": [], "heading": f"Damaged: {error}", "open": False}
        playing = seating.seats is not None and file.end.outcome is None
        standing = {"heading": seating.heading, "open": playing, "title": seating.title}
        return {"game": title_of(file.env), "players": file.players, **standing}

    def record(self, env: str) -> dict[str, Standing]:
        return self.records().get(env, {})

    def records(self) -> dict[str, dict[str, Standing]]:
        """By the game's id, and then by opponent."""
        found: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
        for result in sorted(self._read_results(), key=lambda each: (each.env, each.opponent)):
            found[result.env][result.opponent].append(result)
        return {
            env: {name: standing_of(results) for name, results in rivals.items()}
            for env, rivals in found.items()
        }

    def _read_results(self) -> Iterator[Result]:
        for path in self._results.glob("*.json"):
            try:
                yield Result.read(read_json(path))
            except InputError as error:
                warnings.warn(f"the record leaves out {path}: {error}", stacklevel=1)


def standing_of(results: Sequence[Result]) -> Standing:
    words = Counter(WORDS[(each.outcome > 0) - (each.outcome < 0)] for each in results)
    places = [each.place for each in results if each.place]
    return Standing(
        opponent=results[0].opponent,
        assisted=sum(each.assisted for each in results),
        mean_place=statistics.fmean(places) if places else None,
        **words,
    )


def rival_of(sitting: Sitting) -> str | None:
    """What people on one side are up against, if it is that kind of game: "greedy, 2 x mcts"."""
    sides = sitting.sides.of_seats
    if len(own := {sides[seat] for seat in sitting.people}) != 1:
        return None
    seats = list(zip(sitting.seats, sides, strict=True))
    rivals = agents_in(seat for seat, side in seats if side not in own)
    allies = agents_in(seat for seat, side in seats if side in own)
    against = " in ".join(filter(None, [rivals, sitting.guide.challenge()]))
    return against + f", with {allies}" * bool(allies) if against else None


def agents_in(seats: Iterable[Seat]) -> str:
    agents = Counter(sorted(seat.agent for seat in seats if seat.agent))
    return ", ".join(f"{count} x {name}" if count > 1 else name for name, count in agents.items())


def result_of(sitting: Sitting) -> Result | None:
    """Among more than two sides, only first place wins, and sharing it is a draw."""
    outcome, places, rival = sitting.history.outcome, sitting.places, rival_of(sitting)
    if outcome is None or places is None or rival is None or not sitting.seating.counts:
        return None
    seat, game, assisted = sitting.people[0], sitting.game, sitting.seating.assisted
    if len(set(game.teams)) <= 2:
        return Result(env=game.id, opponent=rival, outcome=outcome[seat], assisted=assisted)
    teams, place = sitting.sides.shared(game.teams), places[sitting.sides.of_seats[seat]]
    firsts = {team for team, each in zip(teams, places, strict=True) if each == 1}
    own = -1 if place > 1 else int(len(firsts) == 1)
    return Result(env=game.id, opponent=rival, outcome=own, assisted=assisted, place=place)
