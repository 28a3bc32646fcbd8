"""Files of tensors with a JSON header. Nothing in them is unpickled, and none names code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
from torch import Tensor

from coven_rl.envs import InputError
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source, parse_json, reading, write_atomically

HEADER_KEY = "coven-rl"
ZIP_MAGIC = b"PK\x03\x04"


def write_tensors(path: Source, tensors: Mapping[str, Tensor], header: Mapping[str, Any]) -> None:
    # Copies, because safetensors refuses tensors that share memory.
    copies = {name: tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}
    write_atomically(path, safetensors.torch.save(copies, {HEADER_KEY: json.dumps(header)}))


def read_tensors(path: Path) -> tuple[dict[str, Tensor], Any]:
    with reading(path) as file:
        if file.read(len(ZIP_MAGIC)) == ZIP_MAGIC:
            raise InputError(
                f"{path} is a zip of pickles, as SB3 saves, which can run code when opened. "
                "If you trust it, load it yourself and call agents.from_sb3(model).save(path)."
            )
        try:
            with safetensors.safe_open(path, "pt") as opened:
                if (text := (opened.metadata() or {}).get(HEADER_KEY)) is None:
                    raise InputError(f"{path} was not written by coven-rl.")
                tensors = {name: opened.get_tensor(name).clone() for name in opened.keys()}  # noqa: SIM118
        except safetensors.SafetensorError:
            raise InputError(f"{path} is cut short, or is not a safetensors file.") from None
    with located(f"{path}: its header"):
        return tensors, parse_json(text)


def prefixed(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {f"{prefix}/{name}": tensor for name, tensor in tensors.items()}


def under(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    start = f"{prefix}/"
    return {
        name.removeprefix(start): each for name, each in tensors.items() if name.startswith(start)
    }
