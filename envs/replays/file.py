"""The replay file and its checks. Every later release must read what docs/replays.md describes."""

import hashlib
import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, StrictInt, field_serializer, field_validator

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import parse_json, spelt_out
from coven_rl.envs.core.game import State
from coven_rl.envs.core.schema import Schema, Versioned

KIND: Literal["replay"] = "replay"
CHECK_BYTES, DIGEST_BYTES = 3, 8
MOST_EXACT = 2**53  # JavaScript and jq round larger numbers
COMPACT = (",", ":")
Seed = Annotated[int, Field(ge=0)]
Text = Annotated[str, AfterValidator(spelt_out)]


class SavedStep(NamedTuple):
    action: int
    check: str
    dice: list[int] | None = None  # if they were supplied


class Start(Schema):
    seed: Seed
    map_seed: Seed
    dice: list[StrictInt] | None = None
    check: str
    digest: str
    options: dict[str, Any] | None  # None if they cannot make the game again
    snapshot: dict[str, Any] | None = None

    @field_serializer("seed", "map_seed")
    def _exactly(self, seed: int) -> int | str:
        return seed if seed < MOST_EXACT else str(seed)

    def digested(self) -> str:
        """Covers the rule data that a game never happens to use, which no check would."""
        return hashed([self.seed, self.map_seed, self.options, self.snapshot], DIGEST_BYTES)


class End(Schema):
    steps: Annotated[int, Field(ge=0)]
    outcome: list[float] | None  # None if the game is unfinished
    forfeit: Text | None = None


class ReplayFile(Versioned):
    kind: Literal["replay"] = KIND
    env: str
    players: list[Text]
    start: Start
    steps: list[SavedStep]
    end: End
    table: dict[str, Any] | None = None  # who sits where, if `coven play` saved it

    @field_validator("steps", mode="before")
    @classmethod
    def _read_steps(cls, steps: Any) -> Any:
        if not isinstance(steps, list):
            return steps
        return [read_step(number, step) for number, step in enumerate(steps, start=1)]

    @field_serializer("steps")
    def _briefly(self, steps: list[SavedStep]) -> list[list[Any]]:
        return [[part for part in step if part is not None] for step in steps]


def read_step(number: int, step: object) -> SavedStep:
    match step:
        case [int(action), str(check)] | [int(action), str(check), None]:
            return SavedStep(action, check)
        case [int(action), str(check), list(dice)] if all(type(face) is int for face in dice):
            return SavedStep(action, check, dice)
    raise InputError(
        f"step {number} should be an action, a check and any supplied dice, not {step!r:.60}."
    )


def parse(text: str) -> ReplayFile:
    try:
        data = parse_json(text)
    except InputError as error:
        begun = text.lstrip().startswith("{")
        cause = "it is cut short or damaged" if begun else "it is not a replay"
        raise InputError(f"{cause}, for {error}") from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise InputError(f'it is not a replay, for it lacks "kind": "{KIND}".')
    return ReplayFile.read(data)


def as_json(file: ReplayFile) -> str:
    """A line for each key, in ASCII, which no editor's choice of encoding can change."""
    entries = file.model_dump(exclude={"table"} if file.table is None else None).items()
    lines = (f'"{key}": {json.dumps(value, separators=COMPACT)}' for key, value in entries)
    return "{\n" + ",\n".join(lines) + "\n}\n"


def dice_of(state: State) -> list[int]:
    """The faces rolled in the last step."""
    return [int(face) for event in state.events() for face in event.dice]


def check_of(state: State, number: int, action: int | None, supplied: Sequence[int] | None) -> str:
    """Of a step that has just been played. The start is step 0, and has no action."""
    facts = [number, action, supplied, dice_of(state), state.player, bool(state.done)]
    return hashed([*facts, state.fingerprint()], CHECK_BYTES)


def hashed(data: object, size: int) -> str:
    """The same after a JSON tool has sorted the keys, or written 1.0 as 1."""
    text = json.dumps(data, default=lambda value: value.tolist())  # NumPy's numbers and arrays
    plain = json.loads(text, parse_float=whole_if_possible)
    canonical = json.dumps(plain, sort_keys=True, separators=COMPACT)
    return hashlib.blake2b(canonical.encode(), digest_size=size).hexdigest()


def whole_if_possible(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
