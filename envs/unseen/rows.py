"""What both games' observers build their rows of bytes with."""

from collections.abc import Sequence

import numpy as np

from coven_rl.envs.core.layout import Bytes

BYTE = np.dtype(np.uint8)


def as_array(observed: bytearray) -> Bytes:
    return np.ndarray(len(observed), BYTE, observed)


def one_hot(names: Sequence[str]) -> dict[str, bytes]:
    """A row of flags for each name, and a blank one for none."""
    return {name: bytes(name == each for each in names) for name in (*names, "")}
