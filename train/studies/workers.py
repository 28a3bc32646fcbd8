"""Doing jobs in this process, or in a pool of others."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ThreadPoolExecutor, wait
from multiprocessing.connection import Connection

import cloudpickle
import loky

from coven_rl.envs import InputError
from coven_rl.train.studies.jobs import Job, Record

Done = Generator[tuple[Job, Record], None, None]
Glance = Callable[[Sequence[Job]], None]  # is shown the jobs in hand, now and then
ATTEMPTS = 4  # at a job whose worker dies
JOBS_A_WORKER = 2  # in hand, so that none waits for its next
GLANCE_SECONDS = 1.0
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
DIED = (
    f"a worker died {ATTEMPTS} times over the same work. Memory may have run out, or an agent may "
    "crash Python. What was finished is kept."
)


class Workers(ABC):
    @abstractmethod
    def room(self) -> int:
        """How many jobs can run at once."""

    @abstractmethod
    def submit(self, job: Job) -> Future[Record]: ...

    @abstractmethod
    def close(self) -> None:
        """Abandon whatever is still running."""

    def result(self, future: Future[Record]) -> Record | None:
        """None if its worker died, and it should be tried again."""
        return future.result()

    def run(self, jobs: Sequence[Job], glance: Glance) -> Done:
        """Jobs begin in their order, and come back as they end."""
        waiting, deaths = deque(jobs), Counter[str]()
        running: dict[Future[Record], Job] = {}
        while waiting or running:
            while waiting and len(running) < JOBS_A_WORKER * self.room():
                running[self.submit(waiting[0])] = waiting[0]
                waiting.popleft()
            glance(list(running.values()))
            for future in wait(running, GLANCE_SECONDS, FIRST_COMPLETED).done:
                job = running.pop(future)
                if (record := self.result(future)) is not None:
                    yield job, record
                    continue
                deaths[job.key] += 1
                if deaths[job.key] == ATTEMPTS:
                    raise InputError(DIED)
                waiting.appendleft(job)


class LocalWorkers(Workers):
    """Loky's processes, unlike multiprocessing's, do not run the user's script again.

    A process takes seconds to start, so for light jobs a thread of this one stands in for one.
    """

    def __init__(self, count: int | None) -> None:
        self._most, self._count = count or loky.cpu_count(), 0
        self._pool: loky.ProcessPoolExecutor | None = None
        self._thread: ThreadPoolExecutor | None = None
        self._stands_in = False
        self._in_hand: list[Future[Record]] = []  # the thread's
        self._lifeline = multiprocessing.Pipe(duplex=False)  # workers get only its first end

    def room(self) -> int:
        return self._count + self._stands_in

    def run(self, jobs: Sequence[Job], glance: Glance) -> Done:
        if self._most == 1 and not any(job.needs_own_process for job in jobs):
            return ((job, job.run()) for job in jobs)
        wanted = min(self._most, len(jobs))
        if (count := wanted - all(job.is_light for job in jobs)) > self._count:
            self._close_pool()
            self._count = count
        self._stands_in = self._count < wanted
        return super().run(jobs, glance)

    def submit(self, job: Job) -> Future[Record]:
        self._in_hand = [future for future in self._in_hand if not future.done()]
        is_free = self._stands_in and len(self._in_hand) < JOBS_A_WORKER
        if is_free and (self._pool or not self._count):  # let the processes get started first
            return self._keep(job)
        if self._pool:
            try:
                return self._send(job)
            except BrokenExecutor:
                self._close_pool()
        self._pool = loky.ProcessPoolExecutor(
            self._count, initializer=settle_in, initargs=self._lifeline[:1], env=ONE_THREAD
        )
        return self._send(job)

    def _keep(self, job: Job) -> Future[Record]:
        """The thread gets a copy, since the original's game is being packed for the others."""
        self._thread = self._thread or ThreadPoolExecutor(1, "worker")
        self._in_hand.append(self._thread.submit(cloudpickle.loads(packed(job)).run))
        return self._in_hand[-1]

    def _send(self, job: Job) -> Future[Record]:
        assert self._pool
        future: Future[Record] = self._pool.submit(do, packed(job))
        return future

    def result(self, future: Future[Record]) -> Record | None:
        return None if isinstance(future.exception(), BrokenExecutor) else future.result()

    def close(self) -> None:
        self._close_pool()
        if self._thread:
            self._thread.shutdown(cancel_futures=True)
            self._thread = None

    def _close_pool(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool = None


def settle_in(lifeline: Connection) -> None:
    """Ctrl-C is the study's to handle, and standard output is kept for its results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(target=die_with_study, args=[lifeline], daemon=True).start()


def die_with_study(lifeline: Connection) -> None:
    """The pipe closes if the study is killed. Training on would keep its run from being resumed."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


def packed(job: Job) -> bytes:
    """Here and now, so that what cannot be sent raises its own error."""
    return bytes(cloudpickle.dumps(job))


def do(parcel: bytes) -> Record:
    warnings.filterwarnings("ignore", module="coven_rl")  # the study has given these notices
    job: Job = cloudpickle.loads(parcel)
    return job.run()
