"""Running a study: which of its jobs are done, which are ours to do, and who does them."""

import contextlib
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeVar

from coven_rl import envs
from coven_rl.envs.core.files import Source
from coven_rl.envs.core.options import checked_count
from coven_rl.train.matches import adapter_options
from coven_rl.train.reports import Report
from coven_rl.train.reports.report import load_page_makers
from coven_rl.train.status import Status
from coven_rl.train.studies.cluster import RayWorkers
from coven_rl.train.studies.entrants import Entrant
from coven_rl.train.studies.folder import Journal, StudyFolder
from coven_rl.train.studies.heats import Heat
from coven_rl.train.studies.jobs import Job, Record
from coven_rl.train.studies.matchups import Matchup
from coven_rl.train.studies.plan import Plan
from coven_rl.train.studies.played import Played
from coven_rl.train.studies.workers import LocalWorkers, Workers

MOST_WORKERS = 1024
T = TypeVar("T")


class Waiting(Exception):
    """The study needs jobs that are not this sitting's to do."""


def all_of(parts: Iterable[Callable[[], T]]) -> list[T]:
    """Do independent parts. A shard does its share of each, before it waits for any."""
    done, waits = [], []
    for part in parts:
        try:
            done.append(part())
        except Waiting as waiting:
            waits.append(waiting)
    if waits:
        raise waits[0]
    return done


class Shard(NamedTuple):
    number: int  # from 1
    of: int

    @classmethod
    def read(cls, text: object) -> "Shard":
        found = re.fullmatch(r"\s*([0-9]+)\s*/\s*([0-9]+)\s*", str(text))
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise envs.InputError(f"a shard is I/N, from 1/N to N/N, not {text!r}.")
        return cls(int(found[1]), int(found[2]))


@dataclass(frozen=True)
class Sitting:
    """Where and how a study runs. Its results depend on none of this."""

    out: Source | None = None
    resume: bool = False
    workers: int | None = None
    shard: str | None = None
    ray: str | None = None
    progress: Callable[[Status], None] | None = None

    @classmethod
    def take(cls, options: dict[str, Any]) -> "Sitting":
        """Remove these from a user's keywords, leaving the game's own."""
        names = [field.name for field in fields(cls) if field.name in options]
        return cls(**{name: options.pop(name) for name in names})

    def __post_init__(self) -> None:
        if self.workers is not None:
            checked_count("workers", self.workers, MOST_WORKERS)
        if self.workers is not None and self.ray is not None:
            raise envs.InputError("give workers or ray, not both: a cluster uses all its CPUs.")
        if self.shard is not None:
            Shard.read(self.shard)
        if self.out is None and (self.shard is not None or self.resume):
            raise envs.InputError("a shard, or resuming, needs a folder: give --out.")

    def hire(self) -> Workers:
        return LocalWorkers(self.workers) if self.ray is None else RayWorkers(self.ray)

    def _tell(self, status: Status) -> None:
        if self.progress:
            self.progress(status)
        if self.out and status.fraction:
            load_page_makers()

    def conduct(
        self,
        method: Callable[["Study"], Report],
        plan: Plan,
        game: envs.Game,
        entrants: Sequence[Entrant],
    ) -> Report | None:
        """None if this is a shard, and the report must wait for others."""
        shard = Shard.read(self.shard or "1/1")
        with contextlib.ExitStack() as stack:
            workers = stack.enter_context(contextlib.closing(self.hire()))
            folder = StudyFolder(self.out or stack.enter_context(tempfile.TemporaryDirectory()))
            folder.adopt(plan, self.resume or bool(self.shard))
            journal = stack.enter_context(folder.journal(f"{shard.number}-of-{shard.of}"))
            labour = Labour(workers, journal, shard, self._tell)
            study = Study(plan, game, entrants, folder, labour)
            try:
                report = method(study)
            except Waiting:
                return None
        if self.out:
            report.save(self.out)
        return report


class Labour(NamedTuple):
    workers: Workers
    journal: Journal
    shard: Shard
    progress: Callable[[Status], None]


class Study:
    """A study's method asks this for results. Without `labour`, it has only its journals."""

    def __init__(
        self,
        plan: Plan,
        game: envs.Game,
        entrants: Sequence[Entrant],
        folder: StudyFolder,
        labour: Labour | None = None,
    ) -> None:
        self.plan, self.game, self.entrants, self.folder = plan, game, entrants, folder
        self.settings, self._labour = plan.settings, labour
        self.played: dict[object, Played] = {}
        self._records = folder.read_records()

    def play(
        self,
        stage: str,
        matchups: Sequence[Matchup],
        scenarios: int,
        seed: int | None = None,
        until: Callable[[Played], bool] | None = None,
    ) -> list[Played]:
        """Every matchup on the same scenarios. `until` is asked after each heat, in their order."""
        seed = self.plan.seed if seed is None else seed
        played = {matchup.name: Played(matchup, seed) for matchup in matchups}
        heats = [heat for matchup in matchups for heat in self._heats(matchup, scenarios, seed)]
        heats.sort(key=lambda heat: heat.scenarios.start)  # so that a map is surveyed once
        for heat, record in zip(heats, self.results(stage, heats, "games"), strict=True):
            played[heat.matchup.name].add(heat, record)
            if until and until(played[heat.matchup.name]):
                break
        self.played |= {(name, seed): each for name, each in played.items()}
        return list(played.values())

    def _heats(self, matchup: Matchup, scenarios: int, seed: int) -> Iterator[Heat]:
        size, options = matchup.heat_size, adapter_options(self.plan.options)
        for first in range(0, scenarios, size):
            yield Heat(matchup, range(first, min(first + size, scenarios)), seed, options)

    def results(self, stage: str, jobs: Sequence[Job], unit: str) -> Iterator[Record]:
        """In the jobs' order, each as soon as it is known."""
        work = self._work(stage, jobs, unit)
        for job in jobs:
            while job.key not in self._records:
                if not next(work, False):
                    missing = sum(each.size for each in jobs if each.key not in self._records)
                    raise Waiting(f'{missing:,} {unit} of the stage "{stage}"')
            yield self._records[job.key]

    def _work(self, stage: str, jobs: Sequence[Job], unit: str) -> Iterator[bool]:
        """Do our share of what is missing, pausing after each job."""
        if not self._labour:
            return
        workers, journal, shard, progress = self._labour
        ours = jobs[shard.number - 1 :: shard.of]
        missing = [job for job in ours if job.key not in self._records]
        total = sum(job.size for job in ours)
        done = total - sum(job.size for job in missing)

        def glance(running: Sequence[Job] = ()) -> None:
            begun = sum(job.size * job.fraction() for job in running)
            progress(Status(stage, (done + begun) / total, f"{done:,} of {total:,} {unit}"))

        if missing:
            glance()
            for job, record in workers.run(missing, glance):
                self._records[job.key] = journal.add(job.key, record)
                done += job.size
                glance()
                yield True
