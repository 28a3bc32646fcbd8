"""Starting, opening and keeping games. The browser and the terminal both come here."""

from collections.abc import Mapping, Sequence

from coven_rl.agents.explanation import Explanation
from coven_rl.agents.loading import AgentSource
from coven_rl.agents.table.history import History
from coven_rl.agents.table.judges import Judge, judge_for
from coven_rl.agents.table.opponents import Opponents, reasons_of
from coven_rl.agents.table.rolls import Roll
from coven_rl.agents.table.saves import Saves
from coven_rl.agents.table.seating import Seat, Seating
from coven_rl.agents.table.shelf import Shelf
from coven_rl.agents.table.sitting import Sitting
from coven_rl.envs import DiceNeeded, Game, InputError, Position, Replay
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.files import Source
from coven_rl.envs.core.seeds import Deal, checked_seed, derive
from coven_rl.envs.replays.file import ReplayFile, parse
from coven_rl.envs.replays.journal import seat_name
from coven_rl.envs.replays.playback import game_for


class Table:
    def __init__(
        self,
        game: Game,
        opponents: Mapping[str, AgentSource],
        saves: Source | None = None,
        seed: int | None = None,
    ) -> None:
        self.game, self.shelf = game, Shelf(game)
        self._seed, self._started = checked_seed(seed), 0
        self.opponents, self.saves = Opponents(game, opponents), Saves(saves)

    @property
    def next_seed(self) -> int:
        """The first game is that of the table's own seed."""
        return derive(self._seed, f"game {self._started}") if self._started else self._seed

    def opening_roll(self, game: Game, faces: Sequence[int]) -> Roll | None:
        """The next real dice that are needed before a game's first decision."""
        try:
            game.deal(Deal(self.next_seed, self.next_seed), list(faces))
        except DiceNeeded as needed:
            return Roll.of(needed, game)
        return None

    def start(
        self, game: Game, seats: Sequence[Seat], dice: Sequence[int] | None = None
    ) -> Sitting:
        """With `dice` for its opening, all of the game's dice are real."""
        history = History.begin(game, self.next_seed, dice)
        sitting = self._seated(history, seats, real_dice=dice is not None)
        self._started += 1
        return sitting

    def take_over(
        self, source: Sitting, number: int, seats: Sequence[Seat], real_dice: bool = False
    ) -> Sitting:
        history = source.history.up_to(number)
        if history.state.done:
            raise InputError("the game is over at this step. Take over from an earlier one.")
        return self._seated(history, seats, real_dice=real_dice, counts=False)

    def _seated(self, history: History, seats: Sequence[Seat], **seating: bool) -> Sitting:
        game, checked = history.game, []
        for seat in seats:
            agent = seat.agent and self.opponents.spelling(seat.agent, game)
            if agent:
                self.opponents.check(agent, game)
            checked.append(Seat(name=seat.name, agent=agent or None))
        return Sitting(history, Seating.read({"seats": checked, **seating}), self.opponents)

    def open(self, text: str) -> Sitting:
        """A replay or a saved game."""
        file = parse(text)
        history = History(Replay(self._game_of(file), file))
        with located("table"):
            seating = Seating.read(file.table or {})
            names = [name * (name != seat_name(seat)) for seat, name in enumerate(file.players)]
            return Sitting(history, seating, self.opponents, names)

    def take_in(self, text: str) -> Sitting:
        """A game from elsewhere. If it has ended, its result is not this table's to record."""
        sitting = self.open(text)
        if sitting.history.outcome is not None:
            sitting.seating = sitting.seating.model_copy(update={"counts": False})
        return sitting

    def _game_of(self, file: ReplayFile) -> Game:
        """The table's own game need not be registered."""
        return game_for(file, self.game if file.env == self.game.id else None)

    def judge(self, sitting: Sitting) -> Judge:
        return judge_for(sitting.game, self.opponents)

    def hint(self, sitting: Sitting, number: int) -> tuple[str, Explanation]:
        """Who advises, and what, in the position after some steps."""
        return self._ask(self.judge(sitting).adviser, sitting, number)

    def why(self, sitting: Sitting, number: int) -> tuple[str, Explanation]:
        """Whose reasons they are, and the reasons, for the choice made after some steps.

        Reasons are not saved, so in a game that was opened again the agent is asked again.
        """
        seat = sitting.history.position(number).player
        agent = sitting.seats[seat].agent if sitting.seats else sitting.names[seat]
        if agent not in self.opponents.names(sitting.game):
            return self.hint(sitting, number)
        assert agent
        if reason := sitting.reason_for(number):
            return agent, reason
        return self._ask(agent, sitting, number)

    def _ask(self, name: str, sitting: Sitting, number: int) -> tuple[str, Explanation]:
        agent = self.opponents.load(name, sitting.game, seed=number)
        return name, reasons_of(agent, Position(sitting.history.position(number)))
