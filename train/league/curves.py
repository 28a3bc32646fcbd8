"""A run's learning curves, as TensorBoard reads them."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from stable_baselines3.common.logger import KVWriter
from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.record_writer import RecordWriter

from coven_rl.envs.core.files import writing

FILE_VERSION = "brain.Event:2"


class Curves(KVWriter):
    """SB3's own writes from a thread, which meets a full disk with a traceback."""

    def __init__(self, folder: Path, steps: int) -> None:
        """A restart has TensorBoard drop what a killed sitting logged after these `steps`."""
        self._path = folder / f"events.out.tfevents.{time.time():.6f}"
        with writing(folder):
            folder.mkdir(exist_ok=True)
        restart = SessionLog(status=SessionLog.START)
        self._append([Event(file_version=FILE_VERSION), Event(step=steps + 1, session_log=restart)])

    def write(
        self, key_values: dict[str, Any], key_excluded: dict[str, tuple[str, ...]], step: int = 0
    ) -> None:
        values = [
            Summary.Value(tag=name, simple_value=float(value))
            for name, value in key_values.items()
            if "tensorboard" not in key_excluded[name]
        ]
        self._append([Event(step=step, summary=Summary(value=values))])

    def _append(self, events: Iterable[Event]) -> None:
        with writing(self._path), self._path.open("ab") as file:
            for event in events:
                event.wall_time = time.time()
                RecordWriter(file).write(event.SerializeToString())
