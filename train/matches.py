"""Matches between two agents, on paired scenarios with the sides rotated, or of one in co-op."""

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
from coven_rl.envs.registry import ADAPTER_OPTIONS, TEAM_OPTIONS
from coven_rl.train.scenarios import play_out, scenario_seeds, team_numbers
from coven_rl.train.scores import (
    GameResult,
    Score,
    even_score,
    finish_of,
    grouped,
    is_cooperative,
    score_of,
    scores_by,
    side_name,
    truncated_share,
)

MOST_GAMES = 10_000_000
THE_GAME = "the game"  # the one opponent that a co-operative team has
SEAT_OPTIONS = ("players", *TEAM_OPTIONS)  # those that may say how many seats and teams there are
GAMES_AT_ONCE = 64  # few enough that each map is still surveyed when the seats swap
SLOW_GAMES_AT_ONCE = 256  # the last few of a batch go on long after the others


@dataclass(frozen=True)
class MatchResult(Score):
    """The first agent's score: its wins plus half the draws, over the games."""

    by_seat: dict[str, Score]
    by_mission: dict[str, Score]  # or by mode or scenario, in a game that has those
    by_list: dict[str, Score]  # by the kind of list that it had
    truncated: float  # the share of games that a limit ended
    truncated_by_mission: dict[str, float]


@dataclass(frozen=True)
class PlacedMatchResult(MatchResult):
    """Among more than two teams, the score is the share of first places. A draw is a shared one."""

    place: float  # the mean
    even: float  # the score of an agent that is as good as the others


def match(
    a: AgentSource,
    b: AgentSource | None = None,
    games: int = 1000,
    game: str | envs.Game = "coven",
    seed: int = 0,
    own: Mapping[str, Any] | None = None,
    opponents: Mapping[str, Any] | None = None,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> MatchResult:
    """Each scenario is played once for each team, with `a` as that team and `b` as the others.

    A co-operative game takes `a` alone. `own` and `opponents` hold options that follow an agent
    from seat to seat, such as `{"lists": "flagellants"}`. Scenarios are held out unless
    `split="train"`.
    """
    checked_count("games", games, MOST_GAMES)
    seatings = seated_games(game, own or {}, opponents or {}, options)
    crews = crews_for(seatings[0], a, b, checked_seed(seed))
    size = games_at_once(seatings[0], crews)
    made = {id(each): envs.make_batch(each, size, **adapter_options(options)) for each in seatings}
    batches = [made[id(seating)] for seating in seatings]  # so that each map is held once
    results: list[GameResult] = []
    for start in range(0, games, size * len(batches)):
        for team, batch in enumerate(batches):
            numbers = range(start + team, min(start + size * len(batches), games), len(batches))
            scenarios = [number // len(batches) for number in numbers]
            for result in play_seated(batch, crews, team, scenarios, seed):
                results.append(result)
                if progress:
                    progress(len(results))
    return summarise(results, seatings[0].teams)


def crews_for(game: envs.Game, a: AgentSource, b: AgentSource | None, seed: int) -> dict[int, Crew]:
    if b is not None:
        check_has_rivals(game, "it takes no opponent")
    elif not is_cooperative(game.teams):
        raise envs.InputError(f"this game of {game.name} has rival teams, so name an opponent.")
    first = agents.load(a, game)
    if b is None:
        return {0: Crew(first, derive(seed, "a"))}
    second = agents.load(b, game)
    second = copy.deepcopy(second) if second is first and not is_shareable(first) else second
    return {0: Crew(first, derive(seed, "a")), 1: Crew(second, derive(seed, "b"))}


def check_has_rivals(game: envs.Game, consequence: str) -> None:
    if is_cooperative(game.teams):
        raise envs.InputError(f"{game.name} is co-operative, so {consequence}.")


def games_at_once(game: envs.Game, crews: Mapping[int, Crew]) -> int:
    if not all(is_shareable(crew.agent) for crew in crews.values()):
        return 1
    return SLOW_GAMES_AT_ONCE if game.is_slow else GAMES_AT_ONCE


def adapter_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in ADAPTER_OPTIONS}


def seat_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in SEAT_OPTIONS if options.get(name) is not None}


def teams_with(game: str | envs.Game, options: Mapping[str, Any]) -> tuple[int, ...]:
    """Each seat's team. Other options may make no sense until the seats are known."""
    return envs.load_game(game, **seat_options(options)).teams


def seated_games(
    game: str | envs.Game,
    own: Mapping[str, Any],
    opponents: Mapping[str, Any],
    options: Mapping[str, Any],
) -> list[envs.Game]:
    """The game as it is when the first agent plays each team."""
    shared = {name: value for name, value in options.items() if name not in ADAPTER_OPTIONS}
    if "split" in envs.load_game(game).scenario_options:
        shared.setdefault("split", "test")
    if both := [name for name in (*own, *opponents) if name in shared]:
        raise envs.InputError(f"give {both[0]} for the seats or for the agents, not both.")
    if not (own or opponents):
        played = envs.load_game(game, **shared)
        return [played] * len(set(played.teams))
    seatings, teams = [], teams_with(game, options)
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
    return GameResult(scenario, seat, missions_of(tags), finish.first, kind, place, game.truncated)


def missions_of(tags: Mapping[str, Any]) -> str:
    """What a game was about: its mode, its scenario, or its players' missions."""
    title = tags.get("mode") or tags.get("scenario")
    return str(title or " + ".join(sorted(set(tags.get("missions", ())))))


def summarise(results: Sequence[GameResult], teams: Sequence[int]) -> MatchResult:
    parts: dict[str, Any] = asdict(score_of(results))
    missions = grouped(results, lambda result: result.mission)
    parts |= {
        "by_seat": scores_by(results, lambda result: side_name(teams, result.seat)),
        "by_mission": {name: score_of(games) for name, games in missions.items()},
        "by_list": scores_by(results, lambda result: result.list_kind),
        "truncated": truncated_share(results),
        "truncated_by_mission": {name: truncated_share(games) for name, games in missions.items()},
    }
    if len(set(teams)) > DUEL:
        return PlacedMatchResult(**parts, even=even_score(teams))
    return MatchResult(**parts)
