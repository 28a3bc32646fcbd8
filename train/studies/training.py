"""A training run as one of a study's jobs."""

import contextlib
import json
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coven_rl import agents, envs
from coven_rl.agents.loading import POLICY_FILE
from coven_rl.envs.core.names import find
from coven_rl.train.matches import THE_GAME
from coven_rl.train.status import Status
from coven_rl.train.studies.entrants import Entrant
from coven_rl.train.studies.folder import StudyFolder
from coven_rl.train.studies.jobs import FILES, Job, Record, key_of

SECONDS_BETWEEN_NEWS = 1.0
KEPT = (POLICY_FILE, "settings.toml")


def check_learns(settings: Mapping[str, Any]) -> None:
    """A worker's notice that nothing was learnt would go unseen."""
    from coven_rl.train.settings import Settings

    read = Settings.read(settings)
    if read.steps and read.steps <= (rollout := read.n_envs * read.n_steps):
        raise envs.InputError(f"nothing is learnt within the first rollout, of {rollout:,} steps.")


@dataclass(frozen=True)
class Training(Job):
    """It trains in the study's folder, and so can be resumed, if its worker can see that."""

    name: str  # of the run's folder, under runs/
    settings: Mapping[str, Any]
    game: type[envs.Game] | envs.Game  # as it is registered
    folder: StudyFolder
    start: Entrant | None = None
    opponents: Sequence[str] = ()  # each snapshot plays these, on held-out scenarios
    games: int = 0

    needs_own_process = True  # training seeds and configures the whole of one

    @property
    def key(self) -> str:
        return key_of("training", self.name, self.games)

    @property
    def path(self) -> Path:
        return self.folder.path / "runs" / self.name

    @property
    def _news_file(self) -> Path:
        return self.folder.journals / f"{self.key}.progress"

    def fraction(self) -> float:
        with contextlib.suppress(OSError, ValueError):
            return float(self._news_file.read_text())
        return 0.0

    def run(self) -> Record:
        if not find(self.game.name, envs.names()):  # a user's own, which this process has not met
            envs.register(self.game.name, self.game)
        if self.folder.plan_file.exists():
            record = self._train_in(self.path, self._newsreader())
            self._news_file.unlink(missing_ok=True)
            return record | {FILES: self._files_in(self.path)}
        with tempfile.TemporaryDirectory() as scratch:
            record = self._train_in(Path(scratch), lambda status: None)
            return record | {FILES: self._files_in(Path(scratch))}

    def _train_in(self, path: Path, progress: Callable[[Status], None]) -> Record:
        from coven_rl.train.run_folder import RunFolder
        from coven_rl.train.selfplay import held_out_match, train
        from coven_rl.train.settings import BUDGET

        run, settings = RunFolder(path), dict(self.settings)
        if self.start:
            settings["start_from"] = self.start.agent(envs.load_game(self.game.name))
        if begun := run.has_begun:
            settings = {name: value for name, value in settings.items() if name not in BUDGET}
        result = train(path, None, begun, progress, **settings)
        if result.interrupted:
            raise envs.InputError(f"the run {self.name} was told to stop. Go on with --resume.")
        used, curve = run.read_settings(), []
        for steps, file in run.snapshots().items():
            policy = agents.load(file, used.game)
            matches = {
                name: held_out_match(policy, None if name == THE_GAME else name, self.games, used)
                for name in self.opponents
            }
            curve.append([steps, {name: match.score for name, match in matches.items()}])
        return {"steps": result.steps, "seconds": result.seconds, "curve": curve}

    def _files_in(self, path: Path) -> dict[str, bytes]:
        return {f"runs/{self.name}/{name}": (path / name).read_bytes() for name in KEPT}

    def _newsreader(self) -> Callable[[Status], None]:
        """Tells the study how far it has come, through a file."""
        told = 0.0

        def tell(status: Status) -> None:
            nonlocal told
            if time.monotonic() - told > SECONDS_BETWEEN_NEWS:
                told = time.monotonic()
                with contextlib.suppress(OSError):  # the run itself will report a full disk
                    self._news_file.write_text(json.dumps(status.fraction))

        return tell
