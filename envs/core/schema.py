"""Checking data that users write, with forgiving keys and errors that name the cause."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import find, spelling

NUMBERS: dict[Any, str] = {int: "a whole number", float: "a number"}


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
        hint = cls.model_fields[str(info.field_name)].annotation
        if isinstance(value, bool) and (number := number_in(hint)):
            raise InputError(f"expected {number}, not {value}.")
        return value

    @classmethod
    def read(cls, data: Any) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise InputError(explain(error)) from None


def number_in(hint: Any) -> str | None:
    """What kind of number a field takes, even if it is bounded or optional."""
    inner = get_args(hint)
    return number_in(inner[0]) if inner else NUMBERS.get(hint)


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
        version = data.get(find("format", data), 1) if isinstance(data, Mapping) else 1
        if type(version) is not int or version < 1:
            raise InputError(f"format is a number such as 1, without quotes, not {version!r}.")
        if version > cls.newest_format:
            raise InputError(
                f"its format is {version!r}, and this release reads up to {cls.newest_format}. "
                "Upgrade coven-rl."
            )
        return data
