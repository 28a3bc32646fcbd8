"""What the page sends with its requests."""

from typing import Annotated

from pydantic import ConfigDict, Field, StrictInt

from coven_rl.agents.table.seating import Seat
from coven_rl.envs.core.schema import Schema

Text = Annotated[str, Field(max_length=10_000)]


class Body(Schema):
    model_config = ConfigDict(defer_build=False)  # or FastAPI's use of it gives a warning


class NewGame(Body):
    seats: list[Seat]
    lists: list[Text] | None = None
    missions: list[Text | None] | None = None
    terrain: list[Text] | None = None
    real_dice: bool = False
    rolled: list[StrictInt] = []  # the real dice of the opening, so far
    typed: Text | None = None  # the next of them


class TakeOver(Body):
    number: StrictInt
    seats: list[Seat]
    real_dice: bool = False


class ListText(Body):
    seat: StrictInt
    text: Text


class MapRows(Body):
    rows: list[Text]


class Visit(Body):
    tab: Text
    insist: bool = False  # even if another tab is playing


class Click(Body):
    tab: Text
    version: StrictInt


class Choice(Click):
    action: StrictInt


class Dice(Click):
    typed: Text
