"""Checking data that users write, with forgiving keys and errors that name the cause."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import spelling


class Schema(BaseModel):
    """A table of settings. Keys ignore case and spacing; an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        fields = cls.model_fields
        respelt = {
            key if key in fields else spelling("key", key, fields): value
            for key, value in data.items()
        }
        if len(respelt) < len(data):
            raise InputError("a key is given twice, in different spellings.")
        return respelt

    @classmethod
    def read(cls, data: Any) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise InputError(explain(error)) from None


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "value_error":
        cause = str(first["ctx"]["error"])
    elif first["type"] == "missing":
        cause = "this key is required."
    else:
        cause = f"{first['msg']}, not {first['input']!r:.60}."
    where = ".".join(map(str, first["loc"]))
    return f"{where}: {cause}" if where else cause


def check_format(what: str, version: object, newest: int) -> None:
    """Refuse a file that a later release wrote."""
    if version not in range(1, newest + 1):
        raise InputError(
            f"this {what} has format {version!r}, and this release reads up to {newest}. "
            "Upgrade coven-rl."
        )
