"""Writing a data set in Minari's HDF5 layout.

Minari writes the metadata. The episodes are written here, because it reads compressed arrays but
cannot write them.
"""

import contextlib
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import h5py
import minari
import numpy as np
from gymnasium import spaces
from minari.dataset.minari_dataset import DATASET_ID_RE
from minari.dataset.minari_storage import MinariStorage
from minari.storage import get_dataset_path

from coven_rl import envs
from coven_rl.envs.core.files import Source, expanded, partial_of, writing
from coven_rl.train.episodes import Episode

DATA, EPISODES = "data", "main_data.hdf5"
HDF5_VERSION = "v110"  # has smaller indexes than the default, and attributes of any size
GZIP_LEVEL = 4


def free_folder(root: Source | None, dataset_id: str) -> Path:
    """Where a new data set goes. Without a `root`, that is among Minari's own."""
    parts = DATASET_ID_RE.fullmatch(dataset_id)
    if not (parts and parts["version"]):
        raise envs.InputError(
            f"a Minari id is like my-games-v0 or coven/my-games-v0, and not {dataset_id!r}."
        )
    with writing(Path(dataset_id)):
        folder = (get_dataset_path() if root is None else expanded(root)) / dataset_id
    if os.path.lexists(folder):
        raise envs.InputError(f"{folder} already exists. Give another id, or delete it.")
    return Path(folder).absolute()  # Minari cannot measure a data set by a relative path


def write_dataset(
    folder: Path,
    layout: envs.Layout,
    form: str,
    episodes: Iterable[Episode],
    metadata: Mapping[str, Any],
) -> MinariStorage:
    """Minari knows a data set by its id in `metadata`, which is therefore written last."""
    with partial_folder(folder) as partial:
        with writing(folder):
            spaces_of_game = layout.space(form), spaces.Discrete(layout.actions)
            storage = MinariStorage.new(partial / DATA, *spaces_of_game, jpeg_encoding=False)
            file = h5py.File(partial / DATA / EPISODES, "w", libver=HDF5_VERSION, track_order=True)
        count = steps = 0
        with file:
            for episode in episodes:
                with writing(folder):
                    write_episode(file, count, episode, layout.shaped(episode.observations, form))
                count, steps = count + 1, steps + len(episode.actions)
        with writing(folder):
            totals = {"total_episodes": count, "total_steps": steps}
            stamp = {"dataset_size": storage.get_size(), "minari_version": minari.__version__}
            storage.update_metadata({**totals, **stamp, **metadata})
    return MinariStorage.read(folder / DATA)


@contextlib.contextmanager
def partial_folder(folder: Path) -> Iterator[Path]:
    """Hidden until it is whole. Renaming fails, and spoils nothing, if the name has been taken."""
    partial = partial_of(folder)
    try:
        with writing(folder):
            partial.mkdir(parents=True)
        yield partial
        with writing(folder):
            for path in (partial / DATA).iterdir():
                with path.open("r+b") as file:
                    os.fsync(file.fileno())
            partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def write_episode(file: h5py.File, number: int, episode: Episode, observations: Any) -> None:
    steps = len(episode.actions)
    group, last = file.create_group(f"episode_{number}"), np.arange(steps) == steps - 1
    group.attrs.update({"id": number, "total_steps": steps, **episode.metadata})
    group.update(
        actions=episode.actions,
        rewards=episode.rewards,
        terminations=last & (not episode.truncated),
        truncations=last & episode.truncated,
    )
    compress(group, {"observations": observations, "infos": {"action_mask": episode.masks}})


def compress(group: h5py.Group, arrays: Mapping[str, Any]) -> None:
    """As one chunk each, since an observation is much like the one before."""
    for name, array in arrays.items():
        if isinstance(array, Mapping):
            compress(group.create_group(name), array)
        else:
            group.create_dataset(name, data=array, chunks=array.shape, compression=GZIP_LEVEL)
