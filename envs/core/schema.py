"""Checking data that users write, with forgiving keys and errors that name the cause."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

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

    @field_validator("*", mode="before")
    @classmethod
    def _a_switch_is_no_number(cls, value: Any, info: ValidationInfo) -> Any:
        """Pydantic would read `heal = true` as 1."""
        if isinstance(value, bool) and cls.model_fields[str(info.field_name)].annotation is int:
            raise InputError(f"expected a whole number, not {value}.")
        return value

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
    where = ".".join(str(part) for part in first["loc"] if part != "[key]")  # pydantic's marker
    return f"{where}: {cause}" if where else cause


class Versioned(Schema):
    """The top table of a file. One from a later release is refused before its keys are read."""

    newest_format: ClassVar[int] = 1
    format: int = 1

    @model_validator(mode="before")
    @classmethod
    def _format_is_known(cls, data: Any) -> Any:
        version = data.get("format", 1) if isinstance(data, Mapping) else 1
        if type(version) is not int or version < 1:
            raise InputError(f"format is a whole number from 1, without quotes, not {version!r}.")
        if version > cls.newest_format:
            raise InputError(
                f"its format is {version!r}, and this release reads up to {cls.newest_format}. "
                "Upgrade coven-rl."
            )
        return data
