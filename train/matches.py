"""Matches between two agents, on paired scenarios with the seats rotated."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from coven_rl import agents, envs
from coven_rl.agents.crew import Crew, choose_together, is_shareable
from coven_rl.agents.loading import AgentSource
from coven_rl.envs.batch import Finished
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.game import DUEL
from coven_rl.envs.core.options import checked_count
from coven_rl.envs.core.seeds import checked_seed, derive
from coven_rl.envs.registry import ADAPTER_OPTIONS
from coven_rl.train.scenarios import play_out, scenario_seeds, team_numbers
from coven_rl.train.scores import (
    GameResult,
    Score,
    even_score,
    finish_of,
    score_of,
    scores_by,
)

MOST_GAMES = 10_000_000
SEAT_OPTIONS = ("players",)  # those that say how many seats there are
GAMES_AT_ONCE = 64  # few enough that each map is still surveyed when the seats swap


@dataclass(frozen=True)
class MatchResult(Score):
    """The first agent's score: its wins plus half the draws, over the games."""

    by_seat: dict[str, Score]
    by_mission: dict[str, Score]
    by_list: dict[str, Score]  # by the kind of list that it had


@dataclass(frozen=True)
class PlacedMatchResult(MatchResult):
    """Among more than two teams, the score is the share of first places. A draw is a shared one."""

    place: float  # the mean
    even: float  # the score of an agent that is as good as the others


def match(
    a: AgentSource,
    b: AgentSource,
    games: int = 1000,
    game: str | envs.Game = "coven",
    seed: int = 0,
    own: Mapping[str, Any] | None = None,
    opponents: Mapping[str, Any] | None = None,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> MatchResult:
    """Each scenario is played once for each team, with `a` as that team and `b` as the others.

    `own` and `opponents` hold options that follow an agent from seat to seat, such as
    `{"lists": "flagellants"}`. Scenarios are held out unless `split="train"`.
    """
    checked_count("games", games, MOST_GAMES)
    seatings = seated_games(game, own or {}, opponents or {}, options)
    first, second = (agents.load(each, seatings[0]) for each in (a, b))
    second = copy.deepcopy(second) if second is first and not is_shareable(first) else second
    crews = {0: Crew(first, derive(checked_seed(seed), "a")), 1: Crew(second, derive(seed, "b"))}
    size = GAMES_AT_ONCE if is_shareable(first) and is_shareable(second) else 1
    made = {id(each): envs.make_batch(each, size, **adapter_options(options)) for each in seatings}
    batches = [made[id(seating)] for seating in seatings]  # so that each map is held once
    results: list[GameResult] = []
    for start in range(0, games, size * len(batches)):
        for team, batch in enumerate(batches):
            numbers = range(start + team, min(start + size * len(batches), games), len(batches))
            results += play_seated(batch, crews, team, [n // len(batches) for n in numbers], seed)
            if progress:
                progress(len(results))
    return summarise(results, seatings[0].teams)


def adapter_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in ADAPTER_OPTIONS}


def teams_with(game: str | envs.Game, options: Mapping[str, Any]) -> tuple[int, ...]:
    """Each seat's team. Other options may make no sense until the seats are known."""
    seating = {name: options[name] for name in SEAT_OPTIONS if name in options}
    return envs.load_game(game, **seating).teams


def seated_games(
    game: str | envs.Game,
    own: Mapping[str, Any],
    opponents: Mapping[str, Any],
    options: Mapping[str, Any],
) -> list[envs.Game]:
    """The game as it is when the first agent plays each team."""
    shared = {name: value for name, value in options.items() if name not in ADAPTER_OPTIONS}
    teams = teams_with(game, options)
    if "split" in envs.load_game(game).scenario_options:
        shared.setdefault("split", "test")
    if both := [name for name in (*own, *opponents) if name in shared]:
        raise envs.InputError(f"give {both[0]} for the seats or for the agents, not both.")
    if not (own or opponents):
        return [envs.load_game(game, **shared)] * len(set(teams))
    seatings = []
    for team in sorted(set(teams)):
        following = {
            name: [(own if each == team else opponents).get(name) for each in teams]
            for name in {*own, *opponents}
        }
        seatings.append(envs.load_game(game, **(shared | following)))
    return seatings


def play_seated(
    batch: envs.Batch, crews: dict[int, Crew], team: int, scenarios: Sequence[int], seed: int
) -> Iterator[GameResult]:
    teams = team_numbers(batch.game)
    seat = int(np.argmax(teams == team))
    for crew in crews.values():
        crew.forget(batch.rows)

    def choose(view: envs.Decisions) -> Ints:
        return choose_together(view, crews, (teams[view.player] != team).astype(np.int64))

    for row, game in play_out(batch, scenario_seeds(seed, scenarios), choose):
        yield result_of(game, scenarios[row], seat, batch.game.teams)


def result_of(game: Finished, scenario: int, seat: int, teams: Sequence[int]) -> GameResult:
    tags = game.scenario
    kind = tags["list_kinds"][seat] if "list_kinds" in tags else ""
    finish = finish_of(game.outcome, teams, seat)
    place = finish.place if len(set(teams)) > DUEL else 0.0
    return GameResult(scenario, seat, missions_of(tags), finish.first, kind, place)


def missions_of(tags: Mapping[str, Any]) -> str:
    return " + ".join(sorted(set(tags.get("missions", ()))))


def summarise(results: Sequence[GameResult], teams: Sequence[int]) -> MatchResult:
    parts: dict[str, Any] = asdict(score_of(results))
    parts |= {
        "by_seat": scores_by(results, lambda result: f"player_{result.seat}"),
        "by_mission": scores_by(results, lambda result: result.mission),
        "by_list": scores_by(results, lambda result: result.list_kind),
    }
    if len(set(teams)) > DUEL:
        return PlacedMatchResult(**parts, even=even_score(teams))
    return MatchResult(**parts)
