"""A co-operative game in progress: its outcome, its counters and its words."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from coven_rl.envs.core.layout import Bytes
from coven_rl.envs.core.scene import Place, Scene
from coven_rl.envs.core.words import counted
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.pieces import MONARCH_ROWS, MONARCHS
from coven_rl.envs.unseen.coop.scene import attack_place, scene_of
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import LEVELS
from coven_rl.envs.unseen.referee import Model
from coven_rl.envs.unseen.state import UnseenState

if TYPE_CHECKING:
    from coven_rl.envs.unseen.coop.game import UnseenCoop

OWN_COUNTERS = ("darkness_slain", "monarch_hits", "breaches_closed", "burdens_taken")
COUNTERS = ("progress", "lp", "rounds", *OWN_COUNTERS, "levels")
MONARCH_NAMES = {row: f"the {MONARCHS[colour]}" for colour, row in MONARCH_ROWS.items()}
# In the potential, of which a whole mission is 1.
OVERWHELMED_TEAM, LOST_OBJECTIVE, ONE_LP = 0.2, 0.1, 0.01


class CoopState(UnseenState[CoopWorld]):
    game: "UnseenCoop"

    def outcome(self) -> Sequence[float]:
        """A lone team that does not win has lost, even by running out of rounds."""
        winners, teams = self.world.winners, self.game.teams
        is_draw = not winners and self.world.mission.teams > 1
        return [0.0 if is_draw else 1.0 if team in winners else -1.0 for team in teams]

    def observe(self, seat: int) -> Bytes:
        return self.game.observer.observe(self.world, self.question, seat)

    def progress(self) -> float:
        world = self.world
        return 1 if world.winners else world.mission.progress(world) if world.round else 0

    def potential(self) -> Sequence[float]:
        world, teams = self.world, self.game.teams
        if world.mission.teams > 1:
            return [ONE_LP * (2 * world.lp[team] - sum(world.lp)) for team in teams]
        burdens = sum([each.burdens for each in world.wielders]) if world.round else 0
        harm = OVERWHELMED_TEAM * burdens / (world.difficulty.overwhelmed_at * len(teams))
        return [self.progress() - harm - LOST_OBJECTIVE * len(world.lost)] * len(teams)

    def counters(self) -> Mapping[str, Sequence[int]]:
        world, wielders = self.world, self.world.wielders
        return {
            "progress": [round(100 * self.progress())] * len(wielders),
            "lp": [world.lp[each.team] for each in wielders],
            "rounds": [world.round] * len(wielders),
            **{name: [getattr(each, name) for each in wielders] for name in OWN_COUNTERS},
            "levels": [len(each.levels) for each in wielders],
        }

    def scenario(self) -> Mapping[str, Any]:
        return {
            "scenario": self.world.scenario,
            "difficulty": self.game.difficulty,
            "wielders": list(self.world.line_up),
            "map": self.game.board.file.name,
        }

    def fingerprint(self) -> Any:
        return [*super().fingerprint(), [each.zone for each in self.world.wielders]]

    def result(self) -> str:
        return self.world.verdict

    def prompt(self) -> str:
        if not self.question or self.question.ask != choices.TURN:
            return super().prompt()
        who = self.world.wielders[self.player]
        tokens = {"action": who.actions, "free move": who.moves, "prayer": who.prayers}
        left = [counted(count, name) for name, count in tokens.items() if count]
        objective = self.world.mission.objective(self.world)
        return f"{who} has {', '.join(left) or 'only free actions'} left. {objective}"

    def describe(self, action: int) -> str:
        assert self.question
        choice, ask = self.game.choices[action], self.question.ask
        if ask == choices.REWARD and choice in LEVELS:
            return f"Reveal the {choice} level"
        if ask != choices.TURN:
            return super().describe(action)
        if choice in ANGELS:
            return f"Call the {choice}"
        if isinstance(choice, str):
            return choice
        verb = "attacks" if isinstance(choice, Model) else "moves to"
        return f"{self.model_name(self.player)} {verb} {self.name_of(choice)}"

    def place(self, action: int) -> Place:
        if self.question and (choice := self.game.choices[action]) in choices.ATTACKS:
            return attack_place(self.question.about["reach"].targets[choice])
        return super().place(action)

    def scene(self) -> Scene:
        return scene_of(self)

    def cell_name(self, cell: int) -> str:
        return self.world.zone_name(cell)

    def point_of(self, cell: int) -> tuple[float, float]:
        board = self.game.board
        plot = board.file.zones[board.names[cell]]
        return plot.at[0] + plot.size[0] / 2, plot.at[1] + plot.size[1] / 2

    def model_name(self, row: int) -> str:
        return MONARCH_NAMES.get(row) or self.world.wielders[row].name
