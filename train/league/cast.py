"""Finding the game and the agents that a run's settings name."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from coven_rl import agents, envs
from coven_rl.agents.loading import AgentSource
from coven_rl.agents.network import CandidateNetwork
from coven_rl.agents.sb3 import starting_policy
from coven_rl.agents.shipped import scripts
from coven_rl.envs.core.game import DUEL
from coven_rl.train.matches import THE_GAME, check_has_rivals, seated_games
from coven_rl.train.scores import is_cooperative
from coven_rl.train.settings import SIZES, Settings
from coven_rl.train.settings_sources import is_stage

IMITATION = 4.0
LEARNING_RATE, FINE_TUNING_RATE = 3e-3, 5e-4  # at the former, noise would undo a trained policy
FOR_SLOW_GAMES = {"n_envs": 256, "evaluation_games": 200}  # or each would take many minutes


class Cast(NamedTuple):
    game: envs.Game
    opponents: Mapping[str, agents.Agent | None]
    teacher: agents.Agent | None
    start: CandidateNetwork | None


def cast_for(
    settings: Settings,
    objects: Mapping[str, AgentSource],
    is_new: bool,
    untrained: Sequence[Settings] = (),
) -> tuple[Cast, Settings]:
    """The settings come back with every choice made. `objects` are ready-made agents, by name.

    `untrained` are the stages that it starts from, in a rehearsal.
    """
    options = (
        {"split": "train"} if "split" in envs.load_game(settings.game).scenario_options else {}
    )
    options |= settings.game_options()
    game = seated_games(settings.game, *settings.sides(), options)[0]

    def load(name: str) -> agents.Agent:
        return agents.load(objects.get(name, name), game)

    names = [name for name in settings.start_from or () if name in objects or not is_stage(name)]
    starts = [starting_policy(load(name), game).policy.network for name in names if is_new]
    settings = completed(sized_as([*starts, *untrained], settings), game)
    teacher = load(settings.teacher) if settings.teacher and settings.imitation else None
    is_alone = is_cooperative(game.teams)
    opponents = {name: None if is_alone else load(name) for name in settings.opponents or ()}
    if settings.rerolls:
        check_can_reroll(game, opponents)
    return Cast(game, opponents, teacher, averaged(starts) if starts else None), settings


def check_can_reroll(game: envs.Game, opponents: Mapping[str, agents.Agent | None]) -> None:
    if len(set(game.teams)) > DUEL:
        raise envs.InputError("rerolls are for games of one or two teams.")
    for name, agent in opponents.items():
        if agent and not agent.stateless:
            raise envs.InputError(f"rerolls need stateless opponents: {name} might remember them.")


def averaged(networks: Sequence[CandidateNetwork]) -> CandidateNetwork:
    """Runs from one start differ mostly by their luck, so their mean is better than each."""
    mean, weights = copy.deepcopy(networks[0]), [each.state_dict() for each in networks]
    mean.load_state_dict(
        {key: sum(each[key] for each in weights) / len(weights) for key in weights[0]}
    )
    return mean


def sized_as(starts: Sequence[CandidateNetwork | Settings], settings: Settings) -> Settings:
    """Rows may be widened, and nothing else may change."""
    if not starts:
        return settings
    if len({(each.width, each.row_width) for each in starts}) > 1:
        raise envs.InputError("start_from's policies must be of one size, to be averaged.")
    start = starts[0]
    sizes = {name: getattr(start, name) for name in SIZES}
    asked = {name: getattr(settings, name) for name in SIZES if name in settings.model_fields_set}
    if asked.get("width", start.width) != start.width:
        raise envs.InputError(f"width must be {start.width}, as in start_from's policy.")
    if asked.get("row_width", start.row_width) < start.row_width:
        raise envs.InputError(f"row_width must be at least {start.row_width}, as in start_from's.")
    return settings.model_copy(update=sizes | asked)


def completed(settings: Settings, game: envs.Game) -> Settings:
    """A new policy imitates the game's best script; one that has been trained does not."""
    known = list(scripts(game))
    chosen: dict[str, Any] = {"opponents": known, "imitation": 0.0}
    chosen["learning_rate"] = FINE_TUNING_RATE if settings.start_from else LEARNING_RATE
    if known[1:]:
        chosen["teacher"] = known[-1]
    if settings.teacher or (known[1:] and not settings.start_from):
        chosen["imitation"] = IMITATION
    chosen = {name: value for name, value in chosen.items() if getattr(settings, name) is None}
    settings = settings.model_copy(update=chosen | suited(settings, game))
    if settings.imitation and not settings.teacher:
        raise envs.InputError(f"{game.name} has no script to imitate: name a teacher.")
    return settings


def suited(settings: Settings, game: envs.Game) -> dict[str, Any]:
    """A slow game has smaller defaults, and a co-operative one has nobody else in its league."""
    usual = FOR_SLOW_GAMES if game.is_slow else {}
    chosen = {name: value for name, value in usual.items() if name not in settings.model_fields_set}
    if settings.opponents not in (None, [THE_GAME]):
        check_has_rivals(game, "it takes no opponent")
    alone = {"opponents": [THE_GAME], "opponent_share": 1.0, "past_share": 0.0}
    return chosen | alone if is_cooperative(game.teams) else dict(chosen)
