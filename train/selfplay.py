"""Training a policy in a league, from its settings to its closing matches."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from coven_rl import envs
from coven_rl.agents.loading import AgentSource
from coven_rl.agents.shipped import scripts
from coven_rl.agents.trained import checked_device
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source
from coven_rl.train.league.cast import cast_for
from coven_rl.train.league.run import Run
from coven_rl.train.matches import MatchResult, match
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.scores import is_cooperative
from coven_rl.train.settings import BUDGET, FIXED_FOR_A_RUN, Settings
from coven_rl.train.settings_sources import earlier_stages, named, overridden, refuse_code
from coven_rl.train.status import Status


@dataclass(frozen=True)
class TrainingResult:
    """`scores` are against each opponent, on held-out scenarios. `ratings` are in Elo.

    In co-op the one opponent is "the game", and `baselines` are the scripts' scores against it.
    """

    env: str
    steps: int
    seconds: float
    interrupted: bool
    scores: dict[str, MatchResult] = field(default_factory=dict)
    ratings: dict[str, float] = field(default_factory=dict)
    format: int = 1
    baselines: dict[str, MatchResult] = field(default_factory=dict)


def train(
    out: Source,
    config: Source | None = None,
    resume: bool = False,
    progress: Callable[[Status], None] = lambda status: None,
    **settings: Any,
) -> TrainingResult:
    """Train into the folder `out`. Keywords override `config`, a TOML file or a level's name.

    On resuming, the keywords `minutes` and `steps` are added to what has been done; without
    either, the run finishes what it had planned. With a `config`, one that never began is begun.
    """
    return train_in(RunFolder(out), config, resume, progress, *named(settings))


def train_in(
    folder: RunFolder,
    config: Source | None,
    resume: bool,
    progress: Callable[[Status], None],
    keywords: dict[str, Any],
    objects: dict[str, AgentSource],
) -> TrainingResult:
    """`objects` holds ready-made agents by name, and gains each stage as it is trained."""
    resume = resume and (folder.has_begun or not config)
    given, shared = overridden(config, keywords, resume), for_every_stage(keywords)
    with folder.claimed(resume):
        asked = continued(folder, given) if resume else Settings.read(given)
        is_new = not folder.checkpoint_file.exists()
        files = earlier_stages(asked.start_from, asked.game) if is_new else []
        if stages := folder.stages([file for file in files if file not in objects]):
            begun = {file: stage for file, stage in stages.items() if resume and stage.has_begun}
            plans = plans_for(asked, shared, begun)
            rehearse(asked, plans, objects)
            # The earliest first, so that no crash can lose the keywords.
            for file, stage in stages.items():
                if not stage.checkpoint_file.exists():
                    stage.write_settings(plans[file], exclude_unset=True)
            folder.write_settings(asked, exclude_unset=True)
            if interrupted := train_stages(stages, progress, shared, objects):
                return interrupted
        cast, chosen = cast_for(asked, objects, is_new)
        return sit(Run(folder, chosen, cast, progress))


def for_every_stage(keywords: dict[str, Any]) -> dict[str, Any]:
    shared = {name: value for name, value in keywords.items() if name != "start_from"}
    return shared | {"evaluation_games": 0}


def plans_for(
    last: Settings, keywords: dict[str, Any], begun: Mapping[str, RunFolder]
) -> dict[str, Settings]:
    """The settings of each earlier stage: from its folder if it has `begun`, or else its file."""
    return {
        file: continued(begun[file], overridden(None, keywords))
        if file in begun
        else Settings.read(overridden(file, keywords))
        for file in earlier_stages(last.start_from, last.game)
    }


def rehearse(
    last: Settings, plans: Mapping[str, Settings], objects: Mapping[str, AgentSource]
) -> Settings:
    """Make every stage's choices, so that a mistake shows now, and not hours later."""
    chosen: dict[str | None, Settings] = {}
    for file, settings in [*plans.items(), (None, last)]:
        checked_device(settings.device)
        earlier = [chosen[name] for name in settings.start_from or () if name in chosen]
        chosen[file] = cast_for(settings, objects, True, earlier)[1]
        if any(earlier.count(each) > 1 for each in earlier):
            raise envs.InputError(
                "two of start_from's stages would train alike. Give each a seed in its own file, "
                "and none for all."
            )
    return chosen[None]


def train_stages(
    stages: Mapping[str, RunFolder],
    progress: Callable[[Status], None],
    keywords: dict[str, Any],
    objects: dict[str, AgentSource],
) -> TrainingResult | None:
    """From the last that has a checkpoint. Gives the result of one that is interrupted."""
    saved = [at for at, stage in enumerate(stages.values()) if stage.checkpoint_file.exists()]
    for at, (file, stage) in enumerate(stages.items()):

        def report(status: Status, name: str = Path(file).stem) -> None:
            progress(status._replace(stage=f"{name}: {status.stage}"))

        if at >= max(saved, default=0):
            result = train_in(stage, None, True, report, keywords, objects)
            if result.interrupted:
                return result
        objects[file] = stage.path
    return None


def sit(run: Run) -> TrainingResult:
    """Train until the budget is spent, and record the closing matches."""
    folder = run.folder
    folder.write_settings(run.settings)
    folder.mend(run.learner)
    interrupted, scores, baselines = run.learn(), {}, {}
    try:
        if not interrupted:
            scores, baselines = closing_scores(run), baseline_scores(run)
    except KeyboardInterrupt:
        interrupted = True
    if run.has_trained and not (run.updates or interrupted):
        warnings.warn(
            "the budget ended within the first rollout, so nothing was learnt.", stacklevel=1
        )
    steps, ratings = run.model.num_timesteps, run.roster.ratings()
    result = TrainingResult(
        run.cast.game.id, steps, run.seconds, interrupted, scores, ratings, baselines=baselines
    )
    if not interrupted and (scores or not folder.has_results_of(steps)):
        folder.write_results(asdict(result))
    return result


def continued(folder: RunFolder, given: dict[str, Any]) -> Settings:
    saved = folder.read_settings()
    with located(folder.settings_file):
        spent = ("start_from",) if folder.checkpoint_file.exists() else ()
        refuse_code({name: value for name, value in saved if name not in (*given, *spent)})
    settings = Settings.read(saved.model_dump(exclude_unset=True) | given)
    if changed := [key for key in FIXED_FOR_A_RUN if getattr(settings, key) != getattr(saved, key)]:
        raise envs.InputError(f"{changed[0]} cannot change when a run is resumed.")
    if BUDGET.isdisjoint(given):
        return settings
    done = folder.read_progress()
    minutes = (
        done.seconds / 60 + settings.minutes if settings.minutes and "minutes" in given else None
    )
    steps = done.steps + settings.steps if settings.steps and "steps" in given else None
    return settings.model_copy(update={"minutes": minutes, "steps": steps})


def closing_scores(run: Run) -> dict[str, MatchResult]:
    opponents = run.cast.opponents.items()
    return closing_matches(run, {name: (run.learner, opponent) for name, opponent in opponents})


def baseline_scores(run: Run) -> dict[str, MatchResult]:
    """A co-operative score says little until it is set beside others on the same scenarios."""
    names = scripts(run.cast.game) if is_cooperative(run.cast.game.teams) else {}
    return closing_matches(run, {name: (name, None) for name in names})


def closing_matches(
    run: Run, pairs: Mapping[str, tuple[AgentSource, AgentSource | None]]
) -> dict[str, MatchResult]:
    games, scores = run.settings.evaluation_games, {}
    for name, pair in pairs.items() if games else ():

        def report(played: int, name: str = name) -> None:
            run.report(Status(f"Playing {name}", played / games, f"{played:,} games"))

        scores[name] = held_out_match(*pair, games, run.settings, report)
    return scores


def held_out_match(
    learner: AgentSource,
    opponent: AgentSource | None,
    games: int,
    settings: Settings,
    progress: Callable[[int], None] | None = None,
) -> MatchResult:
    """In the game that a run trained on, but for its split."""
    options = {name: value for name, value in settings.game_options().items() if name != "split"}
    return match(learner, opponent, games, settings.game, 0, *settings.sides(), progress, **options)
