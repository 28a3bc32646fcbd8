"""An agent's games as a Minari data set, for imitation and offline learning."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec

from coven_rl import agents, envs
from coven_rl.agents.crew import Crew, choose_together, is_shareable
from coven_rl.agents.gym_env import GymEnv
from coven_rl.agents.loading import AgentSource, anchored_source, names_code, without_keywords
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.extras import require
from coven_rl.envs.core.files import Source
from coven_rl.envs.core.options import Options, checked_count
from coven_rl.envs.core.seeds import checked_seed, derive
from coven_rl.train.episodes import Episode, Recorder, episode_of
from coven_rl.train.matches import MOST_GAMES, check_has_rivals, seated_games
from coven_rl.train.scenarios import play_out, scenario_seeds, team_numbers
from coven_rl.train.scores import is_cooperative

FORMAT = 1
METADATA_KEY = "coven_rl"
GAMES_AT_ONCE = 32  # for each team; their observations are all that is held in memory
AGENT, OPPONENT = 0, 1  # the crews' numbers


@dataclass(frozen=True)
class CollectionResult:
    """`minari.load_dataset(dataset_id)` opens it, with `root` as MINARI_DATASETS_PATH."""

    dataset_id: str
    root: str
    path: str
    games: int
    episodes: int
    steps: int
    megabytes: float


def collect(
    agent: AgentSource,
    opponent: AgentSource | None = None,
    games: int = 1000,
    out: Source | None = None,
    dataset_id: str | None = None,
    game: str | envs.Game = "coven",
    seed: int = 0,
    own: Mapping[str, Any] | None = None,
    opponents: Mapping[str, Any] | None = None,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> CollectionResult:
    """An episode for each seat that `agent` plays: without an `opponent`, for every seat.

    `out` is a folder of data sets, by default Minari's own. `own` and `opponents` are as in
    `match`, but each game has a scenario to itself, and from the train split by default.
    """
    require("minari", "collecting a data set", "minari", "h5py")
    from coven_rl.train.minari_files import free_folder, write_dataset

    games, seed = checked_count("games", games, MOST_GAMES), checked_seed(seed)
    options, own, opponents = on_train_split(game, options), own or {}, opponents or {}
    shared, seatings = recorded_options(options), seated_games(game, own, opponents, options)
    sources = players_of(seatings[0], agent, opponent)
    crews = {
        at: Crew(agents.load(source, seatings[0]), derive(seed, f"crew {at}"))
        for at, source in enumerate(sources)
    }
    dataset_id = default_id(seatings[0], sources) if dataset_id is None else dataset_id
    folder = free_folder(out, dataset_id)
    settings = {"games": games, "seed": seed, "options": options}
    metadata = {
        "dataset_id": dataset_id,
        **provenance(seatings[0], sources, settings | {"own": own, "opponents": opponents}),
        **({} if own or opponents else env_specs(game, seatings[0], sources, options)),
    }
    episodes = played(seatings, crews, games, seed, shared.shaping, progress)
    stored = write_dataset(folder, seatings[0].layout, shared.observation, episodes, metadata)
    root = folder.parents[dataset_id.count("/")]
    totals = stored.total_episodes, stored.total_steps, float(stored.get_size())
    return CollectionResult(dataset_id, str(root), str(folder), games, *totals)


def on_train_split(game: str | envs.Game, options: dict[str, Any]) -> dict[str, Any]:
    has_splits = "split" in envs.load_game(game).scenario_options
    return {"split": "train", **options} if has_splits else options


def recorded_options(options: Mapping[str, Any]) -> Options:
    shared = Options.take(dict(options))
    if shared.forfeit:
        raise envs.InputError('a data set holds only legal actions, so illegal is "raise".')
    return shared


def players_of(
    game: envs.Game, agent: AgentSource, opponent: AgentSource | None
) -> list[AgentSource]:
    if opponent is None or opponent == agent:
        return [agent]
    check_has_rivals(game, "it takes no opponent")
    return [agent, opponent]


def played(
    seatings: Sequence[envs.Game],
    crews: dict[int, Crew],
    games: int,
    seed: int,
    shaping: float,
    progress: Callable[[int], None] | None,
) -> Iterator[Episode]:
    """In the order of their games. The agent takes each team in turn."""
    size = GAMES_AT_ONCE if all(is_shareable(crew.agent) for crew in crews.values()) else 1
    batches = [Recorder(seating, size, shaping) for seating in seatings]
    for start in range(0, games, size * len(batches)):
        numbers = range(start, min(start + size * len(batches), games))
        episodes: list[Episode] = []
        for team, batch in enumerate(batches):
            episodes += played_as(team, batch, crews, numbers[team :: len(batches)], seed)
        yield from sorted(episodes, key=lambda episode: episode.metadata["game"])
        if progress:
            progress(numbers.stop)


def played_as(
    team: int, batch: Recorder, crews: dict[int, Crew], numbers: range, seed: int
) -> Iterator[Episode]:
    opposed = (team_numbers(batch.game) != team) & (OPPONENT in crews)
    seated = np.where(opposed, OPPONENT, AGENT)
    for crew in crews.values():
        crew.forget(batch.rows)

    def choose(view: envs.Decisions) -> Ints:
        return choose_together(view, crews, seated[view.player])

    for row, game in play_out(batch, scenario_seeds(seed, numbers), choose):
        steps = batch.take(row)
        for seat in sorted({step.player for step in steps if seated[step.player] == AGENT}):
            yield episode_of(steps, game, seat, numbers[row])


def label_of(source: AgentSource) -> str:
    return type(source).__name__ if isinstance(source, agents.Agent) else os.fspath(source)


def default_id(game: envs.Game, sources: Sequence[AgentSource]) -> str:
    """Like coven-tactician-vs-greedy-v0. A path gives only its last part."""
    names = (Path(without_keywords(label_of(source))[0]).stem for source in sources)
    return re.sub(r"[^\w-]+", "-", f"{game.name}-{'-vs-'.join(names)}-v0").lower()


def provenance(
    game: envs.Game, sources: Sequence[AgentSource], settings: Mapping[str, Any]
) -> dict[str, Any]:
    agent, opponent = label_of(sources[0]), label_of(sources[-1])
    ours = {"format": FORMAT, "env": game.id, "rules": game.rules_digest}
    ours |= {"agent": agent, "opponent": opponent, **settings}
    players = agent if is_cooperative(game.teams) else f"{agent} against {opponent}"
    return {
        "algorithm_name": agent,
        "description": f"{players} in {game.id}. An episode is one seat's view of one game, and "
        "its masks are in infos['action_mask'].",
        METADATA_KEY: json.loads(json.dumps(ours, default=str)),
    }


def env_specs(
    named: str | envs.Game, game: envs.Game, sources: Sequence[AgentSource], options: dict[str, Any]
) -> dict[str, str]:
    """For `recover_environment`, if the game and its options can be written down."""
    if isinstance(named, envs.Game):
        return {}
    keywords = options | {"game": named, "opponent": loadable(sources[-1], named)}
    if len(set(game.teams)) < game.players:
        keywords["teammate"] = loadable(sources[0], named)
    try:
        keywords = json.loads(json.dumps(keywords, default=os.fspath))
    except TypeError:
        return {}
    held_out = keywords | ({"split": "test"} if "split" in options else {})
    entry_point = f"{GymEnv.__module__}:{GymEnv.__name__}"
    return {
        key: EnvSpec(f"coven_rl/{game.id}", entry_point, kwargs=each).to_json()
        for key, each in {"env_spec": keywords, "eval_env_spec": held_out}.items()
    }


def loadable(source: AgentSource, game: str) -> str | None:
    """A name or a full path. Any other agent must be given again: files name no user's code."""
    if isinstance(source, agents.Agent) or names_code(os.fspath(source)):
        return None
    return str(anchored_source(source, Path.cwd(), game))
