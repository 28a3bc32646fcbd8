"""One game at the table: whose move it is, and everything that can be done to it."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Alternative, Explanation
from coven_rl.agents.table.history import History
from coven_rl.agents.table.opponents import Opponents, reasons_of
from coven_rl.agents.table.rolls import Roll
from coven_rl.agents.table.seating import (
    Seat,
    Seating,
    Sides,
    Waiting,
    spoken,
    with_names,
    with_teams,
)
from coven_rl.envs import IllegalAction, InputError, Position
from coven_rl.envs.core.seeds import derive
from coven_rl.envs.replays import Step
from coven_rl.envs.replays.file import as_json

PERSON, AGENT, DICE, NOBODY = "person", "agent", "dice", "nobody"  # who or what is awaited
WHY_NOT = {
    PERSON: "it is a person's turn to decide.",
    AGENT: "it is not your turn: the AI is deciding.",
    DICE: "the game is waiting for dice.",
    NOBODY: "this game is over, or is a replay. Take over from a step to play on.",
}

# Alternatives as bare tuples, which the garbage collector skips: each game keeps thousands.
Weighed = tuple[tuple[int, str, float | None, float | None], ...]


class Moment(NamedTuple):
    length: int  # of the history
    waiting: Waiting | None = None


class Sitting:
    """A method that raises `InputError` has changed nothing."""

    def __init__(
        self, history: History, seating: Seating, opponents: Opponents, names: Sequence[str] = ()
    ) -> None:
        self.history, self.seating, self.opponents = history, seating, opponents
        self.game, self.guide = history.game, history.game.guide()
        if seating.seats is not None:
            names = [seat.name or seat.agent or "" for seat in seating.seats]
        if len(names) != self.game.players:
            raise InputError(f"{self.game.name} has {self.game.players} seats.")
        self.sides = Sides.of(self.game, history.states[0])
        self.names = self.sides.distinct(names)
        self.side_names = self.sides.colours if self.sides.roles else self.names
        self._spoken = self.sides.roles or spoken(self.names)
        self._reasons: dict[int, tuple[int, Weighed]] = {}  # by position: what an agent chose, why
        self._agents: dict[int, Agent] = {}
        self.log: dict[int, tuple[Step, dict[str, Any]]] = {}  # by number: each step, as it is sent
        self.roll = self._next_roll(seating.waiting)

    @property
    def seats(self) -> list[Seat]:
        return self.seating.seats or []

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.agent is None]

    @property
    def places(self) -> list[int] | None:
        """Of each side, from 1, once the game is over. Sides that tie share the better place."""
        if (outcome := self.history.outcome) is None:
            return None
        outcomes = self.sides.shared(outcome)
        return [1 + sum(other > own for other in outcomes) for own in outcomes]

    @property
    def title(self) -> str:
        if not self.sides.roles:
            return " v ".join(self.names)
        return self.sides.line_up(self.seats) if self.seats else " v ".join(self.side_names)

    @property
    def awaited(self) -> str:
        if not self.seats or self.history.outcome is not None:
            return NOBODY
        if self.roll:
            return DICE
        return PERSON if self.history.state.player in self.people else AGENT

    def expect(self, awaited: str) -> None:
        if self.awaited != awaited:
            raise InputError(WHY_NOT[self.awaited])

    def words(self, text: str) -> str:
        return with_names(with_teams(text) if self.sides.roles else text, self._spoken)

    def prompt(self, number: int) -> str:
        state = self.history.position(number)
        if number == len(self.history) and self.history.forfeit is not None:
            return f"{self.names[state.player]} forfeits: {self.history.forfeit.rstrip('.')}."
        return self.words(state.prompt())

    def frozen(self) -> "Sitting":
        """A copy that later steps leave as it is."""
        twin = copy.copy(self)
        twin.history, twin._reasons = self.history.up_to(len(self.history)), dict(self._reasons)
        twin.history.forfeit = self.history.forfeit
        return twin

    def to_json(self) -> str:
        scene = self.history.scene(len(self.history))
        heading = self.words(scene.heading) if self.history.outcome is None else ""
        seating = self.seating.model_dump() | {"heading": heading or self.prompt(len(self.history))}
        seating["title"] = self.title if self.sides.roles else ""
        return as_json(self.history.file(self.names, seating))

    # What people do

    def choose(self, action: int) -> None:
        self.expect(PERSON)
        try:
            self._play(self.history.state.checked(action))
        except IllegalAction:
            raise InputError(f"that is not allowed now. {self.prompt(len(self.history))}") from None

    def enter_dice(self, typed: str) -> None:
        self.expect(DICE)
        assert self.roll
        assert self.seating.waiting
        waiting = self.seating.waiting
        self._play(waiting.action, [*waiting.faces, *self.roll.read(typed)])

    @property
    def undo_to(self) -> Moment | None:
        """Before the last thing that a person entered or, when agents play alone, the last step."""
        history, people, waiting = self.history, self.people, self.seating.waiting
        if not self.seats:
            return None
        if waiting and waiting.faces:
            return self._before_last_roll(len(history), waiting.action, waiting.faces)
        if history.forfeit is not None or (waiting and history.state.player in people):
            return Moment(len(history))
        for step in reversed(history.steps):
            if self.seating.real_dice and step.dice:
                return self._before_last_roll(step.number - 1, step.action, step.dice)
            if step.player in people or not people:
                return Moment(step.number - 1)
        return None

    def _before_last_roll(self, length: int, action: int, faces: Sequence[int]) -> Moment:
        earlier, kept = self.history.up_to(length), 0
        while (roll := earlier.roll_for(action, faces[:kept])) and kept + roll.dice < len(faces):
            kept += roll.dice
        return Moment(length, Waiting(action=action, faces=list(faces[:kept])))

    def undo(self) -> None:
        if (moment := self.undo_to) is None:
            raise InputError("there is nothing to undo.")
        self.history.cut(moment.length)
        decided = moment.length + bool(moment.waiting)
        self._reasons = {at: reason for at, reason in self._reasons.items() if at < decided}
        self._change(waiting=moment.waiting, assisted=True)

    def concede(self) -> None:
        self.expect(PERSON)
        self.history.forfeit = "conceded"
        self._change()

    def note_assistance(self) -> None:
        """It is no change to the game, so clicks that are on their way stay good."""
        if self.history.outcome is None:
            self.seating = self.seating.model_copy(update={"assisted": True})

    # What agents do

    def think(self, position: Position) -> Explanation:
        """It may take a while, and touches nothing but the agent."""
        seat, name = position.player, str(self.seats[position.player].agent)
        if name not in self.opponents.names(self.game):
            raise InputError(
                f"this table has no opponent {name!r}. Name it with --opponent when you start the "
                "table, or take over from here with another."
            )
        if seat not in self._agents:
            seed = derive(self.history.seed, f"seat {seat}")
            self._agents[seat] = self.opponents.load(name, self.game, seed)
        try:
            return reasons_of(self._agents[seat], position)
        except Exception as error:  # a user's agent may raise anything
            raise InputError(f"{self.names[seat]} could not decide: {error!r}.") from error

    def follow(self, reason: Explanation) -> None:
        self.expect(AGENT)
        number = len(self.history)
        self._play(self.history.state.checked(reason.action))
        weighed = tuple(
            (each.action, each.description, each.probability, each.value)
            for each in reason.alternatives
        )
        self._reasons[number] = reason.action, weighed  # real dice may keep it from the history

    def reason_for(self, number: int) -> Explanation | None:
        """If an agent chose after that many steps, since the game was last opened."""
        if number not in self._reasons:
            return None
        chosen, weighed = self._reasons[number]
        return Explanation(chosen, tuple(Alternative(*each) for each in weighed))

    def _play(self, action: int, faces: Sequence[int] = ()) -> None:
        real = self.seating.real_dice
        if real and self.history.roll_for(action, faces):
            self._change(waiting=Waiting(action=action, faces=list(faces)))
        else:
            self.history.play(action, faces if real else None)
            self._change(waiting=None)

    def _change(self, **changes: Any) -> None:
        changes["version"] = self.seating.version + 1
        self.seating = self.seating.model_copy(update=changes)
        self.roll = self._next_roll(self.seating.waiting)

    def _next_roll(self, waiting: Waiting | None) -> Roll | None:
        return self.history.roll_for(waiting.action, waiting.faces) if waiting else None
