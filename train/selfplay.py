"""Self-play with stock MaskablePPO."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure

from coven_rl import agents, envs
from coven_rl.agents.policy import CandidatePolicy
from coven_rl.agents.trained import checked_device
from coven_rl.envs.core.files import Source
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.seeds import derive
from coven_rl.train.buffer import CompactBuffer
from coven_rl.train.matches import MatchResult, match
from coven_rl.train.opponents import OpponentPool
from coven_rl.train.run_folder import DIVERGED, RunFolder
from coven_rl.train.settings import FIXED_FOR_A_RUN, Settings, anchored, read_settings

ENDLESS = 2**62
PROBE_GAMES = 128


class Status(NamedTuple):
    """For a progress display."""

    stage: str
    fraction: float
    note: str = ""


@dataclass(frozen=True)
class TrainingResult:
    """`scores` are against each script, on held-out scenarios."""

    env: str
    steps: int
    seconds: float
    interrupted: bool
    scores: dict[str, MatchResult] = field(default_factory=dict)
    format: int = 1


def train(
    out: Source,
    config: Source | None = None,
    resume: bool = False,
    progress: Callable[[Status], None] = lambda status: None,
    **settings: Any,
) -> TrainingResult:
    """Train into the folder `out`. Keywords override the TOML file `config`.

    On resuming, `minutes` and `steps` are added to what has been done; without either, the run
    finishes what it had planned.
    """
    folder = RunFolder(out)
    given = (read_settings(config) if config else {}) | anchored(settings, Path.cwd())
    if not resume:
        folder.check_unused()
    run = Run(folder, continued(folder, given) if resume else Settings.read(given), progress)
    folder.write_settings(run.settings)
    interrupted, scores = run.learn(), {}
    try:
        scores = {} if interrupted else run.evaluate()
    except KeyboardInterrupt:
        interrupted = True
    result = TrainingResult(run.game.id, run.model.num_timesteps, run.seconds, interrupted, scores)
    if not interrupted and (scores or run.has_trained):
        folder.write_results(asdict(result))
    return result


def continued(folder: RunFolder, given: dict[str, Any]) -> Settings:
    saved = folder.read_settings()
    settings = Settings.read(saved.model_dump() | given)
    if changed := [key for key in FIXED_FOR_A_RUN if getattr(settings, key) != getattr(saved, key)]:
        raise envs.InputError(f"{changed[0]} cannot change when a run is resumed.")
    if not {"minutes", "steps"} & set(given):
        return settings
    done = folder.read_progress()
    minutes = (
        done.seconds / 60 + settings.minutes if settings.minutes and "minutes" in given else None
    )
    steps = done.steps + settings.steps if settings.steps and "steps" in given else None
    return settings.model_copy(update={"minutes": minutes, "steps": steps})


class Run(BaseCallback):
    """Drives MaskablePPO from its callbacks: the clock, the opponents and the checkpoints."""

    model: MaskablePPO

    def __init__(self, folder: RunFolder, settings: Settings, report: Callable[[Status], None]):
        super().__init__()
        self.folder, self.settings, self.report = folder, settings, report
        self.game = envs.load_game(settings.game, **settings.game_options())
        self.scripts = agents.names(self.game)
        self.script = spelling("script", settings.script or self.scripts[-2:][0], self.scripts)
        done = folder.read_progress()
        self.seconds, self.updates = done.seconds, done.updates
        seed = derive(settings.seed, f"from step {done.steps}") % 2**32  # new games on resuming
        if settings.threads:
            torch.set_num_threads(settings.threads)
        self.env = agents.make_vec_env(
            self.game, settings.n_envs, shaping=settings.shaping, stagger=True
        )
        self.model = MaskablePPO(
            CandidatePolicy,
            self.env,
            learning_rate=lambda _: settings.learning_rate * (1 - self.fraction),
            policy_kwargs={"width": settings.width, "row_width": settings.row_width},
            rollout_buffer_class=CompactBuffer,
            seed=seed,
            device=checked_device(settings.device),
            _init_setup_model=False,
            **settings.ppo_options(),
        )
        self.model.num_timesteps = done.steps
        self.model._setup_model()
        self.learner = agents.from_sb3(self.model, self.game)
        self.pool = OpponentPool(self.learner, agents.load(self.script, self.game), settings, seed)
        folder.restore(self.learner, self.pool)
        self._stopping, self._note, self.has_trained = threading.Event(), "", False

    @property
    def fraction(self) -> float:
        """Of the run that is done: by steps if they are limited, so that it repeats exactly."""
        if self.settings.steps:
            return min(self.model.num_timesteps / self.settings.steps, 1.0)
        return min(self.seconds / self.settings.seconds, 1.0)

    @property
    def is_spent(self) -> bool:
        return self.fraction == 1 or self.seconds >= self.settings.seconds

    def learn(self) -> bool:
        """Returns whether it was interrupted."""
        if self.is_spent:
            return False
        self.report(Status("Preparing", self.fraction))
        self._probe()  # compiles whatever training needs, before the clock starts
        self.model.set_logger(configure(str(self.folder.tensorboard), ["tensorboard"]))
        self._ticked, self._saved_at = time.monotonic(), self.seconds
        with stopping_gently(self._stopping), contextlib.closing(self.model.logger):
            try:
                self.model.learn(ENDLESS, self, reset_num_timesteps=False)
            except envs.IllegalAction:  # only a policy whose scores are NaN can choose one
                raise envs.InputError(DIVERGED) from None
            self._save()
        return self._stopping.is_set()

    def _on_rollout_start(self) -> None:
        if self.updates % self.settings.updates_per_pool_entry == 0:
            self.pool.remember()
        self.env.set_opponent(self.pool.draw())
        if self.seconds - self._saved_at >= self.settings.checkpoint_seconds:
            self._save()
            self.logger.record(f"score/{self.script}", self._probe())

    def _on_step(self) -> bool:
        now = time.monotonic()
        self.seconds, self._ticked = self.seconds + now - self._ticked, now
        self.report(Status("Training", self.fraction, f"{self.num_timesteps:,} steps{self._note}"))
        self.has_trained = True
        return not (self.is_spent or self._stopping.is_set())

    def _on_rollout_end(self) -> None:
        self.updates += 1

    def _save(self) -> None:
        self.folder.save(
            self.learner, self.pool, self.model.num_timesteps, self.updates, self.seconds
        )
        self._saved_at = self.seconds

    def _probe(self) -> float:
        """A quick, rough score against the pool's script, on training scenarios."""
        score = match(
            self.learner, self.script, PROBE_GAMES, self.game, **self._split("train")
        ).score
        self._note = f", about {score:.2f} against {self.script}"
        return score

    def _split(self, split: str) -> dict[str, Any]:
        return {"split": split} if "split" in self.game.scenario_options else {}

    def evaluate(self) -> dict[str, MatchResult]:
        games, scores = self.settings.evaluation_games, {}
        for script in self.scripts if games else ():

            def report(played: int, script: str = script) -> None:
                self.report(Status(f"Playing {script}", played / games, f"{played:,} games"))

            scores[script] = match(self.learner, script, games, self.game, progress=report)
        return scores


@contextlib.contextmanager
def stopping_gently(stop: threading.Event) -> Iterator[None]:
    """Turn Ctrl-C, or a scheduler's request to stop, into a flag that is read between steps."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    signals = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(number, lambda *_: stop.set()) for number in signals]
    try:
        yield
    finally:
        for number, handler in zip(signals, handlers, strict=True):
            signal.signal(number, handler)
