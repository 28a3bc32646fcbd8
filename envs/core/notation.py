"""A rule sheet's numbers, which may be dice (6, "D3" or "2D6+1"), and putting them in records."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, PlainSerializer, PlainValidator

from coven_rl.envs.core.errors import InputError

MOST_ROLLED = 40
PATTERN = re.compile(r"(?P<count>\d{0,3})d(?P<sides>\d{1,3})(?:\+(?P<plus>\d{1,3}))?")


class Amount(NamedTuple):
    """The Python form of a `Roll` record."""

    rolled: int = 0
    sides: int = 0
    plus: int = 0

    @property
    def most(self) -> int:
        return self.rolled * self.sides + self.plus

    def __str__(self) -> str:
        if not self.rolled:
            return str(self.plus)
        dice = f"{self.rolled if self.rolled > 1 else ''}D{self.sides}"
        return f"{dice}+{self.plus}" if self.plus else dice


def parse_amount(value: object) -> Amount:
    text = "".join(str(value).lower().split())
    if re.fullmatch(r"\d{1,3}", text):
        amount = Amount(plus=int(text))
    elif (match := PATTERN.fullmatch(text)) and int(match["sides"]) > 0:
        amount = Amount(int(match["count"] or 1), int(match["sides"]), int(match["plus"] or 0))
    else:
        raise InputError(f'expected a whole number, or dice such as "2D6+1", not {value!r}.')
    if amount.most > MOST_ROLLED:
        raise InputError(f"{amount} is over the limit of {MOST_ROLLED}.")
    return amount


Rolled = Annotated[Amount, PlainValidator(parse_amount), PlainSerializer(str)]


def fill(record: Any, spec: BaseModel, **coded: Any) -> None:
    """Copy the fields that a record and a table of the sheet have in common."""
    for name, value in (dict(spec) | coded).items():
        if name in record.dtype.names:
            record[name] = tuple(value) if isinstance(value, Amount) else value
