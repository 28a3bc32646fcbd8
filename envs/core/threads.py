"""Threads that help the calling one with compiled loops, which release the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Self

FEWEST_ROWS_A_THREAD = 32  # below this, waking a thread costs more than it saves


class Helpers:
    def __init__(self, threads: int) -> None:
        self.threads = threads  # with the caller's own
        self._pool: ThreadPoolExecutor | None = None
        self._process = 0  # a fork leaves the pool's threads behind
        self._jobs: list[Future[None]] = []

    def wanted_for(self, rows: int) -> int:
        return max(min(self.threads, rows // FEWEST_ROWS_A_THREAD) - 1, 0)

    def begin(self, work: Callable[..., None], *arguments: Any) -> None:
        if not self._pool or self._process != os.getpid():
            self._pool, self._process = ThreadPoolExecutor(self.threads - 1), os.getpid()
        self._jobs.append(self._pool.submit(work, *arguments))

    def keep_busy(self, helpers: int, work: Callable[[], None]) -> None:
        """Start `work` on as many of the helpers as are idle."""
        for _ in range(helpers - sum(not job.done() for job in self._jobs)):
            self.begin(work)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """No work outlasts the block that began it."""
        jobs, self._jobs = self._jobs, []
        try:
            for job in jobs:
                job.result()
        except BaseException:  # a job's own, or Ctrl-C
            wait(jobs)
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Helpers, (self.threads,)
