"""The files of a training run."""

import contextlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import tomli_w
import torch
from filelock import FileLock, Timeout
from pydantic import Field
from torch import Tensor

from coven_rl.agents.loading import POLICY_FILE
from coven_rl.agents.tensor_files import prefixed, read_tensors, under, write_tensors
from coven_rl.agents.trained import TrainedAgent, check_numbers, load_tensors
from coven_rl.agents.versus import LEARNER
from coven_rl.envs import InputError
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import (
    Source,
    encoded,
    expanded,
    is_partial,
    read_toml,
    write_atomically,
    writing,
)
from coven_rl.envs.core.schema import Versioned
from coven_rl.train.league.roster import Roster
from coven_rl.train.settings import MOST_STEPS, Settings, Weight

Tally = Annotated[int, Field(ge=0, le=MOST_STEPS)]


class Progress(Versioned):
    """How far a run has come. It is the header of the checkpoint."""

    env: str = ""
    steps: Tally = 0
    updates: Tally = 0
    seconds: Weight = 0.0
    faded: Weight = 0.0  # how far the anchor has, which a longer budget does not undo
    is_snapshot: bool = False
    past_selves: tuple[str, ...] = ()
    ratings: dict[str, float] = Field(default_factory=dict)


class RunFolder:
    def __init__(self, path: Source) -> None:
        self.path = expanded(path)
        self.settings_file = self.path / "settings.toml"
        self.checkpoint_file = self.path / "checkpoint.safetensors"
        self.policy_file = self.path / POLICY_FILE
        self.results_file = self.path / "results.json"
        self.tensorboard = self.path / "tensorboard"
        self._stages = self.path / "stages"
        self._snapshots = self.path / "snapshots"
        self._lock_file = self.path / ".lock"

    @contextlib.contextmanager
    def claimed(self, resume: bool) -> Iterator[None]:
        """Keep other processes out. A run that never began leaves no folder behind."""
        if os.path.isfile(self.policy_file) and not self.has_begun:  # noqa: PTH113 - as below
            raise self._dead_end(f"{self.settings_file} is missing.")
        check = self._check_begun if resume else self._check_unused
        check()
        is_new, lock = not self.path.exists(), FileLock(self._lock_file, timeout=0)
        with writing(self.path):
            try:
                lock.acquire()
            except Timeout:
                raise InputError(f"another process is training in {self.path}.") from None
        try:
            check()  # again, since another run may have come and gone
            self._sweep()
            yield
        finally:
            with contextlib.suppress(OSError):  # Windows lets only the release remove it
                self._lock_file.unlink()
            lock.release()
            if is_new and not any(self.path.iterdir()):
                self.path.rmdir()

    def _sweep(self) -> None:
        """A run that was killed may have left half a file."""
        with writing(self.path):
            for leftover in filter(
                is_partial, [*self.path.glob(".*"), *self._snapshots.glob(".*")]
            ):
                leftover.unlink()

    @property
    def has_begun(self) -> bool:
        return os.path.isfile(self.settings_file)  # noqa: PTH113 - Path's may raise

    def _holds_only(self, *harmless: Path) -> bool:
        """Earlier stages' settings are written before a run's own, so they mean nothing alone."""
        if not os.path.isdir(self.path):  # noqa: PTH112 - as above
            return not os.path.lexists(self.path)
        with writing(self.path):
            held = {each for each in self.path.iterdir() if not is_partial(each)}
            stages = list(map(RunFolder, self._stages.iterdir() if self._stages in held else ()))
        return held <= {self._lock_file, self._stages, *harmless} and all(
            stage._holds_only(stage.settings_file) for stage in stages
        )

    def _check_unused(self) -> None:
        if not self._holds_only():
            raise InputError(
                f"{self.path} already exists, and is never overwritten. "
                "Choose another folder, or go on with that run with --resume."
            )

    def _check_begun(self) -> None:
        if not self.has_begun:
            raise InputError(
                f"there is no run to resume in {self.path}. "
                "If one was stopped as it started, give its command again, without --resume."
            )

    def read_settings(self) -> Settings:
        self._check_begun()
        data = read_toml(self.settings_file, has_paths=True)
        with located(self.settings_file):
            settings = Settings.read(data)
        if "format" not in settings.model_fields_set:
            raise self._dead_end(f"{self.settings_file} has no format, so a run did not write it.")
        return settings

    def _dead_end(self, cause: str) -> InputError:
        advice = f" To go on from its policy, begin a new run with --start-from {self.path}."
        return InputError(cause + (advice if self.policy_file.exists() else ""))

    def stages(self, files: Sequence[str]) -> dict[str, "RunFolder"]:
        """A folder for each earlier stage, by its settings file."""
        return {
            file: RunFolder(self._stages / f"{number}-{Path(file).stem}")
            for number, file in enumerate(files, 1)
        }

    def snapshot_file(self, steps: int) -> Path:
        return self._snapshots / f"{steps}.safetensors"

    def snapshots(self) -> dict[int, Path]:
        """The policies that were kept along the way, by their steps."""
        files = self._snapshots.glob("*.safetensors")
        return dict(sorted((int(file.stem), file) for file in files if file.stem.isdecimal()))

    def mend(self, learner: TrainedAgent) -> None:
        """A run that was killed may have left its policies behind its checkpoint."""
        if self.checkpoint_file.exists():
            self._write_policies(learner, self.read_progress())

    def _write_policies(self, learner: TrainedAgent, done: Progress) -> None:
        learner.save(self.policy_file)
        if done.is_snapshot:
            learner.save(self.snapshot_file(done.steps))

    def write_settings(self, settings: Settings, exclude_unset: bool = False) -> None:
        data = settings.model_dump(mode="json", exclude_none=True, exclude_unset=exclude_unset)
        text = tomli_w.dumps({"format": settings.format} | data)
        write_atomically(self.settings_file, encoded(text, self.settings_file))

    def has_results_of(self, steps: int) -> bool:
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            return bool(json.loads(self.results_file.read_bytes())["steps"] == steps)
        return False

    def write_results(self, results: Mapping[str, Any]) -> None:
        write_atomically(self.results_file, json.dumps(results, indent=2).encode())

    def save(self, roster: Roster, done: Progress) -> None:
        """The checkpoint is one file, so no crash can leave its parts out of step."""
        learner = roster.learner
        tensors = prefixed("policy", learner.policy.state_dict())
        for index, moments in learner.policy.optimizer.state_dict()["state"].items():
            tensors |= prefixed(f"optimiser/{index}", moments)
        for index, rival in enumerate(roster.past):
            assert isinstance(rival.agent, TrainedAgent)
            tensors |= prefixed(f"past/{index}", rival.agent.policy.state_dict())
        league = {"past_selves": [rival.name for rival in roster.past], "ratings": roster.ratings()}
        header = done.model_dump() | league | {"env": learner.header.env}
        write_tensors(self.checkpoint_file, tensors, header)
        self._write_policies(learner, done)

    def _read_checkpoint(self) -> tuple[dict[str, Tensor], Progress]:
        """A run that was stopped before its first checkpoint begins again."""
        if not self.checkpoint_file.exists():
            if self.policy_file.exists():
                raise self._dead_end(f"{self.checkpoint_file} is missing.")
            return {}, Progress()
        try:
            tensors, header = read_tensors(self.checkpoint_file)
        except InputError as error:
            raise self._dead_end(str(error)) from None
        with located(self.checkpoint_file):
            return tensors, Progress.read(header)

    def read_progress(self) -> Progress:
        return self._read_checkpoint()[1]

    def restore(self, roster: Roster) -> None:
        (tensors, progress), learner = self._read_checkpoint(), roster.learner
        if not tensors:
            return
        with located(self.checkpoint_file):
            if progress.env != learner.header.env:
                raise InputError(f"it is of {progress.env}, not {learner.header.env}.")
            if unrated := {LEARNER, *progress.past_selves} - set(progress.ratings):
                raise InputError(f"it has no rating for {min(unrated)}.")
            load_tensors(learner.policy, under("policy", tensors))
            load_moments(learner.policy.optimizer, under("optimiser", tensors))
        roster.rating = progress.ratings[LEARNER]
        for rival in roster.fixed:
            rival.rating = progress.ratings.get(rival.name, roster.rating)
        for index, name in enumerate(progress.past_selves):
            with located(self.checkpoint_file):
                roster.remember(name, under(f"past/{index}", tensors), progress.ratings[name])


def load_moments(optimiser: Any, tensors: Mapping[str, Tensor]) -> None:
    """Torch would take any, and fail at the next update. A twin's first step shows what fits."""
    blanks = [torch.zeros_like(each) for each in optimiser.param_groups[0]["params"]]
    for blank in blanks:
        blank.grad = torch.zeros_like(blank)
    (twin := type(optimiser)(blanks, lr=0.0)).step()
    usual = twin.state_dict()["state"]
    moments = {index: saved for index in usual if (saved := under(str(index), tensors))}
    fitting = {f"{at}/{name}": each.shape for at in moments for name, each in usual[at].items()}
    if fitting != {name: tensor.shape for name, tensor in tensors.items()}:
        raise InputError("its moments do not fit the optimiser.")
    check_numbers(tensors)
    optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
