"""One sitting of a training run."""

import contextlib
import gc
import signal
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from coven_rl import agents, envs
from coven_rl.agents.network.widening import take_over
from coven_rl.agents.policy import CandidatePolicy
from coven_rl.agents.trained import checked_device
from coven_rl.agents.versus import LEARNER
from coven_rl.envs.core.game import DUEL
from coven_rl.envs.core.seeds import derive
from coven_rl.train.league.buffer import LeagueBuffer
from coven_rl.train.league.cast import Cast
from coven_rl.train.league.crowd import CrowdBuffer, CrowdGames
from coven_rl.train.league.curves import Curves
from coven_rl.train.league.games import LeagueEnv, LeagueGames
from coven_rl.train.league.imitation import anchor
from coven_rl.train.league.ppo import DIVERGED, AnchoredPPO
from coven_rl.train.league.roster import Roster
from coven_rl.train.league.soap import Soap
from coven_rl.train.run_folder import Progress, RunFolder
from coven_rl.train.settings import Settings
from coven_rl.train.status import Status

ENDLESS = 2**62
GAMES_FOR_A_NOTE = 200
WARM_UP_UPDATES = 4  # while the optimiser finds its axes
OPTIMISERS = {"soap": Soap, "adam": torch.optim.Adam}


class Run(BaseCallback):
    """Drives PPO from its callbacks: the clock, the roster, the anchor and the checkpoints."""

    model: AnchoredPPO

    def __init__(
        self, folder: RunFolder, settings: Settings, cast: Cast, report: Callable[[Status], None]
    ) -> None:
        super().__init__()
        self.folder, self.settings, self.cast, self.report = folder, settings, cast, report
        done = folder.read_progress()
        self.seconds, self.updates, self.faded = done.seconds, done.updates, done.faded
        seed = derive(settings.seed, f"from step {done.steps}") % 2**32  # new games on resuming
        if settings.threads:
            torch.set_num_threads(settings.threads)
        self.games = self._new_games()
        self.model = self._new_model(seed, done.steps)
        self.learner = agents.from_sb3(self.model, cast.game)
        if cast.start:
            take_over(self.model.policy.network, cast.start)
        self.roster = self.games.roster = Roster(self.learner, cast.opponents, settings, seed)
        folder.restore(self.roster)
        self._stopping, self.has_trained = threading.Event(), False
        self._kept_at = self.fraction if done.steps else -1.0  # of the latest snapshot

    def _new_games(self) -> LeagueGames:
        settings, game = self.settings, self.cast.game
        options: dict[str, Any] = {"seat": settings.seat, "shaping": settings.shaping}
        if len(set(game.teams)) <= DUEL:
            return LeagueGames(game, settings.n_envs, settings.rerolls, **options)
        return CrowdGames(game, settings.n_envs, settings.n_steps, **options)

    def _new_model(self, seed: int, steps: int) -> AnchoredPPO:
        settings = self.settings
        model = AnchoredPPO(
            CandidatePolicy,
            LeagueEnv(self.games),
            learning_rate=lambda _: self.learning_rate,
            policy_kwargs={
                "width": settings.width,
                "row_width": settings.row_width,
                "optimizer_class": OPTIMISERS[settings.optimiser],
            },
            rollout_buffer_class=CrowdBuffer
            if isinstance(self.games, CrowdGames)
            else LeagueBuffer,
            rollout_buffer_kwargs={"games": self.games},
            seed=seed,
            device=checked_device(settings.device),
            _init_setup_model=False,
            **settings.ppo_options(),
        )
        self.model, model.num_timesteps = model, steps
        try:
            model._setup_model()
        except MemoryError:
            raise envs.InputError("n_envs times n_steps is more than memory can hold.") from None
        return model

    @property
    def fraction(self) -> float:
        """Of the run that is done: by steps if they are limited, so that it repeats exactly."""
        if self.settings.steps:
            return min(self.model.num_timesteps / self.settings.steps, 1.0)
        return min(self.seconds / self.settings.seconds, 1.0)

    @property
    def learning_rate(self) -> float:
        warmth = min(self.updates / WARM_UP_UPDATES, 1.0)
        return (self.settings.learning_rate or 0.0) * warmth * (1 - self.fraction)

    @property
    def is_spent(self) -> bool:
        return self.fraction == 1 or self.seconds >= self.settings.seconds

    def learn(self) -> bool:
        """Returns whether it was interrupted."""
        if self.is_spent:
            return False
        self.report(Status("Preparing", self.fraction))
        self._compile()
        self.roster.invite()
        curves = Curves(self.folder.tensorboard, self.model.num_timesteps)
        self.model.set_logger(Logger(None, [curves]))
        self._ticked, self._saved_at = time.monotonic(), self.seconds
        with stopping_gently(self._stopping), frozen_heap():
            try:
                self.model.learn(ENDLESS, self, reset_num_timesteps=False)
            except envs.IllegalAction:
                if self._policy_is_sound():
                    raise
                raise envs.InputError(DIVERGED) from None
            self._save()
        return self._stopping.is_set()

    def _compile(self) -> None:
        """Whatever training needs, before the clock starts."""
        batch = envs.make_batch(self.cast.game, 1, seed=0, shaping=self.settings.shaping)
        view = batch.reset()
        for agent in filter(None, (self.cast.teacher, *self.cast.opponents.values())):
            agent.choose_batch(view)
        batch.step(batch.random_actions())

    def _policy_is_sound(self) -> bool:
        view = envs.make_batch(self.cast.game, 1, seed=0).reset()
        outputs = self.learner.appraise(view.observed("flat"), view.action_mask)
        return all(torch.as_tensor(each).isfinite().all() for each in outputs)

    def _on_rollout_start(self) -> None:
        settings = self.settings
        self.faded = min(max(self.faded, self.fraction / settings.imitation_fade), 1.0)
        self.model.anchor = anchor(settings.imitation or 0.0, self.faded)
        self.games.teacher = self.cast.teacher if self.model.anchor else None
        self.games.margin = settings.margin * (1 - self.fraction)
        if self._snapshot_is_due() or self.seconds - self._saved_at >= settings.checkpoint_seconds:
            self._save()

    def _snapshot_is_due(self) -> bool:
        """One is kept at the start, and as each equal part of the run is completed."""
        parts = self.settings.snapshots
        return bool(parts) and parts * self.fraction // 1 > parts * self._kept_at // 1

    def _on_step(self) -> bool:
        now = time.monotonic()
        self.seconds, self._ticked = self.seconds + now - self._ticked, now
        self.report(Status("Training", self.fraction, self._note()))
        self.has_trained = True
        return not (self.is_spent or self._stopping.is_set())

    def _note(self) -> str:
        note, rival = f"{self.num_timesteps:,} steps", self.roster.fixed[-1]
        if (games := len(rival.latest)) >= GAMES_FOR_A_NOTE:
            note += f", lately {sum(rival.latest) / games:.2f} against {rival.name}"
        return note

    def _on_rollout_end(self) -> None:
        for name, score in self.roster.rate().items():
            self.logger.record(f"score/{name}", score)
        if truncations := self.games.truncations:
            self.logger.record("rollout/truncated", sum(truncations) / len(truncations))
            truncations.clear()
        ratings = self.roster.ratings()
        for name in (LEARNER, *self.cast.opponents):
            self.logger.record(f"rating/{name}", ratings[name])
        if self.updates % self.settings.updates_per_pool_entry == 0:
            weights = self.model.policy.state_dict()
            self.roster.remember(f"step {self.num_timesteps}", weights, self.roster.rating)
            self.roster.invite()
        self.updates += 1

    def _save(self) -> None:
        if not self._policy_is_sound():
            raise envs.InputError(DIVERGED)
        steps = self.model.num_timesteps
        done = Progress(steps=steps, updates=self.updates, seconds=self.seconds, faded=self.faded)
        is_kept = self._snapshot_is_due() or bool(self.settings.snapshots and self.is_spent)
        self.folder.save(self.roster, done.model_copy(update={"is_snapshot": is_kept}))
        if is_kept:
            self._kept_at = self.fraction
        self._saved_at = self.seconds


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


@contextlib.contextmanager
def frozen_heap() -> Iterator[None]:
    """SB3's dicts set off the garbage collector, which would walk all of torch and Numba."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
