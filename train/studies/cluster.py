"""Doing jobs on a Ray cluster that somebody else has started."""

import logging
import os
import socket
import sys
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

from coven_rl.envs import InputError
from coven_rl.envs.core.extras import require
from coven_rl.train.studies.jobs import Job, Record
from coven_rl.train.studies.workers import Workers, do, packed

AUTO = "auto"
CONNECTING_SECONDS = 5


class RayWorkers(Workers):
    """A job takes one CPU. A program that is already connected to Ray stays so."""

    def __init__(self, address: str) -> None:
        require("ray", "a cluster", "ray")
        if address.strip() != AUTO:
            check_listening(address.strip())
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        import ray

        self._ray: Any = ray
        self._is_ours = not ray.is_initialized()
        if self._is_ours:
            self._connect(address.strip())
        self._task = self._ray.remote(num_cpus=1, max_retries=0)(do_on_node)
        self._running: dict[Future[Record], Any] = {}

    def _connect(self, address: str) -> None:
        try:
            self._ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except ConnectionError:
            raise InputError(f"there is no Ray cluster at {address!r}.") from None

    def room(self) -> int:
        return max(int(self._ray.cluster_resources().get("CPU", 0)), 1)

    def submit(self, job: Job) -> Future[Record]:
        task = self._task.remote(packed(job), os.getcwd())  # noqa: PTH109
        future: Future[Record] = task.future()
        self._running[future] = task
        return future

    def result(self, future: Future[Record]) -> Record | None:
        del self._running[future]
        error, errors = future.exception(), self._ray.exceptions
        if isinstance(error, errors.RayTaskError):
            raise error.cause if isinstance(error.cause, InputError) else error
        return None if isinstance(error, errors.RayError) else future.result()

    def close(self) -> None:
        for task in self._running.values():
            self._ray.cancel(task, force=True)
        self._running.clear()
        if self._is_ours:
            self._ray.shutdown()


def check_listening(address: str) -> None:
    """Ray itself would try for minutes, and for some addresses would start a cluster."""
    try:
        place = urlsplit(address if "://" in address else f"//{address}")
        if not (place.hostname and place.port):
            raise ValueError
        socket.create_connection((place.hostname, place.port), CONNECTING_SECONDS).close()
    except ValueError:
        raise InputError(f"a Ray address is HOST:PORT or {AUTO}, not {address!r}.") from None
    except OSError as error:
        raise InputError(f"there is no Ray cluster at {address}: {error}.") from None


def do_on_node(parcel: bytes, folder: str) -> Record:
    """A node that shares the study's working folder finds "module:Class" there."""
    if folder not in sys.path:
        sys.path.append(folder)
    return do(parcel)
