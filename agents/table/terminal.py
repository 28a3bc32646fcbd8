"""The same table in a terminal, with nothing but lines of text, so that it works over SSH."""

import contextlib
import functools
import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from coven_rl.agents.table import documents, words
from coven_rl.agents.table.hall import Hall, Room
from coven_rl.agents.table.seating import Seat, Sides
from coven_rl.agents.table.sitting import AGENT, DICE, NOBODY, PERSON, Sitting
from coven_rl.agents.table.table import Table
from coven_rl.envs import Game, InputError, Position
from coven_rl.envs.core.files import Source, write_atomically
from coven_rl.envs.core.names import unknown
from coven_rl.envs.render.text import printable

HELP = """\
2            Take the choice with that number.
12 5         Pick the cell in column 12, row 5.
look 12 5    What a model would see there, and what would see it.
board        The board again. With a number, as it stood after that step.
cards        The objectives, and every model's profile and equipment.
log          Every step so far, with its dice.
hint         What the strongest AI would do now.
why          The AI's reasons for its last decision, or with a number for that step.
undo         Take back your last decision, or your last roll of real dice.
from 40      Play on, as a new game, from after that step.
save FILE    Write the game to a file, which `coven play FILE` opens.
concede      Give the game up.
quit         Leave. The game is already saved."""
CELL = re.compile(r"\(?\s*(\d{1,3})[\s,;]+(\d{1,3})\s*\)?")
NOTHING_TO_TELL = "There is nothing more to know about that."
DICE_ADVICE = "Type the faces, or nothing to have them rolled."


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def seats_for(
    game: Game, seat: int, own: str | None, teammate: str | None, rivals: Sequence[str | None]
) -> list[Seat]:
    """Each is an agent's name, or None for a person. The last rival fills any other sides."""
    if seat not in range(game.players):
        raise InputError(f"--seat is from 0 to {game.players - 1}, not {seat}.")
    sides = Sides.of(game)
    count, side = len(sides.members), sides.of_seats[seat]
    if rivals and count == 1:
        raise InputError("this game has no seat for an opponent. For your team, use --teammate.")
    if len(rivals) >= count:
        places = "teams" if sides.roles else "seats"
        raise InputError(f"there are {len(rivals)} opponents for {count} {places}.")
    others = [rivals[min(index, len(rivals) - 1)] for index in range(count - 1)]
    agents = [*others[:side], teammate, *others[side:]]
    return [Seat(agent=own if n == seat else agents[each]) for n, each in enumerate(sides.of_seats)]


def play(table: Table, seats: Sequence[Seat], file: Source | None, real_dice: bool) -> None:
    hall = Hall(table)
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        if file is not None:
            room = hall.open_file(file)
        else:
            dice = opening_dice(table) if real_dice else None
            room = hall.add(table.start(table.game, seats, dice))
        Terminal(hall, room, seats, real_dice).run()


def opening_dice(table: Table) -> list[int]:
    faces: list[int] = []
    while roll := table.opening_roll(table.game, faces):
        try:
            faces += roll.read(input(f"{roll} {DICE_ADVICE} > "))
        except InputError as error:
            say([f"Sorry: {error}"])
    return faces


class Terminal:
    def __init__(self, hall: Hall, room: Room, seats: Sequence[Seat], real_dice: bool) -> None:
        """`seats` and `real_dice` are for taking over a replay."""
        self.table, self.hall, self.room = hall.table, hall, room
        self.seats, self.real_dice = seats, real_dice
        self.offered: list[documents.Document] = []
        self.written: set[Path] = set()  # the only files that `save` may replace
        self.commands: dict[str, Callable[[str], Iterable[str]]] = {
            "help": lambda _: HELP.splitlines(),
            "look": self.look,
            "board": lambda text: words.board(self.sitting, self.number_in(text), self.cells(text)),
            "cards": lambda _: words.cards(self.sitting),
            "log": self.log,
            "hint": self.hint,
            "why": self.why,
            "undo": lambda _: self.change(Sitting.undo),
            "from": self.take_over,
            "save": self.save,
            "concede": lambda _: self.change(Sitting.concede),
            "quit": self.quit,
        }

    @property
    def sitting(self) -> Sitting:
        return self.room.sitting

    def run(self) -> None:
        say(
            [
                "Type help for the commands.",
                *words.events(self.sitting, self.sitting.history.opening),
            ]
        )
        try:
            self.attempt(self.next_request)
            while True:
                self.attempt(lambda: self.obey(input("> ").strip()))
        finally:
            kept = f"To go on: coven play --terminal {self.hall.saves.path(self.room.id)}"
            say(["", f"Not saved: {self.room.unsaved}" if self.room.unsaved else kept])

    def attempt(self, act: Callable[[], Iterable[str]]) -> None:
        try:
            say(act())
        except InputError as error:
            say([f"Sorry: {error}"])

    def obey(self, typed: str) -> Iterable[str]:
        word, _, rest = typed.partition(" ")
        if word.lower() in self.commands:
            return self.commands[word.lower()](rest.strip())
        if word.isalpha() and not (self.sitting.roll and self.sitting.roll.tints):
            raise unknown("command", word, self.commands)
        if self.sitting.awaited == DICE:
            return self.change(lambda sitting: sitting.enter_dice(typed))
        self.sitting.expect(PERSON)
        action = self.action_in(typed)
        return self.change(lambda sitting: sitting.choose(action))

    def change(self, how: Callable[[Sitting], None]) -> Iterator[str]:
        return self.next_request(list(self.record(how)))

    def record(self, how: Callable[[Sitting], None]) -> Iterator[str]:
        before = len(self.sitting.history)
        how(self.sitting)
        self.hall.save(self.room)
        if len(self.sitting.history) > before:
            yield from words.step(self.sitting, before + 1)
        if self.room.unsaved:
            yield f"Not saved: {self.room.unsaved} Use save FILE."

    def next_request(self, news: Sequence[str] = ()) -> Iterator[str]:
        """Say what a person is needed for. The news follows the board, to stay on the screen."""
        sitting, self.offered = self.sitting, []
        if sitting.people:
            news = [*news, *self.agents_play()]
        else:
            yield from itertools.chain(news, self.agents_play())
            news = []
        if sitting.roll and sitting.seating.waiting:
            yield from news
            yield sitting.words(sitting.history.state.describe(sitting.seating.waiting.action))
            yield from words.events(sitting, sitting.roll.so_far)
            yield f"{sitting.roll} {DICE_ADVICE}"
            return
        self.offered = documents.actions(sitting) if sitting.awaited == PERSON else []
        yield from ["", *words.board(sitting, len(sitting.history), self.offered), ""]
        yield from [*news, ""] if news else []
        yield sitting.prompt(len(sitting.history))
        yield from self.ending() if sitting.awaited == NOBODY else self.choices()

    def agents_play(self) -> Iterator[str]:
        while self.sitting.awaited == AGENT:
            reason = self.sitting.think(Position(self.sitting.history.state))
            yield from self.record(functools.partial(Sitting.follow, reason=reason))

    def ending(self) -> Iterator[str]:
        if self.sitting.history.outcome is not None:
            yield from words.summary(self.table, self.sitting)
        steps = len(self.sitting.history)
        yield f"There are {steps} steps. Try log, board N, why N, from N or quit."

    @property
    def numbered(self) -> list[documents.Document]:
        return [each for each in self.offered if "text" in each]

    def cells(self, step: str) -> list[documents.Document]:
        return [] if step else self.offered

    def choices(self) -> Iterator[str]:
        state, guide = self.sitting.history.state, self.sitting.guide
        yield from filter(None, [guide.advice(state)])
        for number, each in enumerate(self.numbered, start=1):
            yield f"{number:>3}  {each['text']}"
            yield from (f"       {line}" for line in words.preview(self.sitting, each["action"]))
        if len(self.numbered) < len(self.offered):
            yield "Type a cell as its column and row, such as 12 5."

    def action_in(self, typed: str) -> int:
        if cell := CELL.fullmatch(typed):
            point = int(cell[1]) + 0.5, int(cell[2]) + 0.5
            if found := [each for each in self.offered if each["point"] == point]:
                return int(found[0]["action"])
            raise InputError(f"({cell[1]}, {cell[2]}) is not one of the cells that you may pick.")
        if typed in map(str, range(1, len(self.numbered) + 1)):
            return int(self.numbered[int(typed) - 1]["action"])
        raise InputError(f"{typed!r:.40} is not one of the choices. Type help for the commands.")

    def number_in(self, text: str) -> int:
        if text and not re.fullmatch("[0-9]{1,9}", text):
            raise InputError(f"a step is a number, not {text!r:.40}.")
        return int(text) if text else len(self.sitting.history)

    # The commands

    def look(self, text: str) -> Iterable[str]:
        return list(words.preview(self.sitting, self.action_in(text))) or [NOTHING_TO_TELL]

    def log(self, _: str) -> Iterator[str]:
        yield from words.events(self.sitting, self.sitting.history.opening)
        for step in self.sitting.history.steps:
            yield from words.step(self.sitting, step.number)

    def hint(self, text: str) -> Iterable[str]:
        advice = self.table.hint(self.sitting, self.number_in(text))
        self.sitting.note_assistance()
        self.hall.save(self.room)
        return words.reasons(self.sitting, *advice)

    def why(self, text: str) -> Iterable[str]:
        steps = self.sitting.history.steps
        latest = max((s.number for s in steps if s.player not in self.sitting.people), default=0)
        if (number := self.number_in(text) if text else latest) not in range(1, len(steps) + 1):
            raise InputError("there is no such step." if text else "no agent has decided yet.")
        return words.reasons(self.sitting, *self.table.why(self.sitting, number - 1))

    def take_over(self, text: str) -> Iterator[str]:
        if not text:
            raise InputError("say after which step to play on, as in: from 40")
        own = self.sitting
        seats, real_dice = own.seats if own.people else self.seats, own.seating.real_dice
        branch = self.table.take_over(own, self.number_in(text), seats, real_dice or self.real_dice)
        self.room = self.hall.add(branch)
        return self.next_request(["This is a new game, which does not count for your record."])

    def save(self, text: str) -> list[str]:
        path = Path(text.strip("\"'"))
        if path.suffix.lower() != ".json":
            raise InputError("give a file name that ends in .json, as in: save battle.json")
        if os.path.lexists(os.path.expanduser(path)) and path not in self.written:  # noqa: PTH111
            raise InputError(f"{path} exists already. Choose another name.")
        write_atomically(path, self.sitting.to_json().encode())
        self.written.add(path)
        return [f"Saved as {path}."]

    def quit(self, _: str) -> list[str]:
        raise EOFError
