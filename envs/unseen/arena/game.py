"""The Sword Drill Arena behind the Game interface."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.house_rules import HouseRules
from coven_rl.envs.core.layout import Bytes, Layout, Rows
from coven_rl.envs.core.names import fold, spelling
from coven_rl.envs.core.options import checked_split
from coven_rl.envs.core.scene import Scene
from coven_rl.envs.core.seeds import draws, pick
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.arena import features, turns
from coven_rl.envs.unseen.arena.angels import ZONE_ASKS
from coven_rl.envs.unseen.arena.board import SPOT_OFFSETS, SPOTS, surveyed
from coven_rl.envs.unseen.arena.guide import ArenaGuide
from coven_rl.envs.unseen.arena.maps import ArenaMap
from coven_rl.envs.unseen.arena.modes import MODES
from coven_rl.envs.unseen.arena.observe import Observer
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Prize, Team, Wielder
from coven_rl.envs.unseen.arena.rulebook import Rulebook
from coven_rl.envs.unseen.arena.scene import PITCH, scene_of
from coven_rl.envs.unseen.arena.sheet import MOST_WIELDERS, ArenaSheet
from coven_rl.envs.unseen.arena.standing import leads
from coven_rl.envs.unseen.arena.targeting import STRUCTURE
from coven_rl.envs.unseen.arena.vocabulary import OPTIONS
from coven_rl.envs.unseen.cards import Cards
from coven_rl.envs.unseen.game import UnseenGame
from coven_rl.envs.unseen.line_ups import line_up, numbered, wanted_wielders
from coven_rl.envs.unseen.referee import Model, Question
from coven_rl.envs.unseen.sheet import load_map, load_sheet
from coven_rl.envs.unseen.state import UnseenState
from coven_rl.envs.unseen.world import Deck

DATA = Path(__file__).parent / "data"


class ArenaState(UnseenState[Arena]):
    game: "UnseenArena"

    def outcome(self) -> Sequence[float]:
        """Whatever the winners gain, the other teams share as a loss."""
        winner, losers = self.world.winner, len(self.world.teams) - 1
        if winner is None:
            return [0.0] * self.game.players
        return [1.0 if team == winner else -1 / losers for team in self.game.teams]

    def observe(self, seat: int) -> Bytes:
        return self.game.observer.observe(self.world, self.question, seat)

    def potential(self) -> Sequence[float]:
        by_team = leads(self.world)
        return [by_team[team] for team in self.game.teams]

    def counters(self) -> Mapping[str, Sequence[int]]:
        wielders = self.world.wielders
        return {
            "score": [self.world.teams[each.team].score for each in wielders],
            "dispersals": [each.dispersals for each in wielders],
            "dispersed": [each.dispersed for each in wielders],
            "levels": [len(each.levels) for each in wielders],
        }

    def scenario(self) -> Mapping[str, Any]:
        names = [each.display for each in self.world.wielders]
        return {"mode": self.world.mode_title, "wielders": names, "map": self.game.board.map.name}

    def fingerprint(self) -> Any:
        return [*super().fingerprint(), [each.spot for each in self.world.wielders]]

    def result(self) -> str:
        if self.world.winner is None:
            return f"Nobody has won in {self.world.round} rounds."
        return f"Team {self.world.winner} wins {self.world.mode_title}."

    def describe(self, action: int) -> str:
        assert self.question
        choice, who = self.game.choices[action], self.world.wielders[self.player]
        if choice == STRUCTURE:
            return f"{who} attacks {self.world.mode.structure}"
        if self.question.ask.answer != "{choice}" or isinstance(choice, str):
            return super().describe(action)
        if isinstance(choice, Model):
            other = self.world.wielders[choice.row]
            if self.question.ask == turns.TURN and other.team == who.team:
                return f"Let {other} pray, or take a free action"
            return str(other) if other.team == who.team else f"{who} attacks {other}"
        return f"{who} moves to {self.cell_name(choice)}"

    def cell_name(self, cell: int) -> str:
        is_whole_zone = self.question and self.question.ask in ZONE_ASKS
        board = self.game.board
        return board.zone_name(cell // SPOTS) if is_whole_zone else board.spot_name(cell)

    def point_of(self, cell: int) -> tuple[float, float]:
        (column, row), (x, y) = self.game.board.squares[cell // SPOTS], SPOT_OFFSETS[cell % SPOTS]
        return PITCH * column + 1 + x / 2, PITCH * row + 1 + y / 2

    def model_name(self, row: int) -> str:
        return self.world.wielders[row].name

    def scene(self) -> Scene:
        return scene_of(self)


class UnseenArena(UnseenGame[Arena]):
    """Team against team. docs/unseen-arena.md describes the options."""

    name = "unseen_arena"
    counter_names = ("score", "dispersals", "dispersed", "levels")
    team_counters = ("score",)
    scenario_options = ("mode", "wielders", "split")
    world_type, state_type = Arena, ArenaState
    sheet: ArenaSheet

    def __init__(
        self,
        mode: str | None = None,
        teams: int | None = None,
        team_size: int | None = None,
        wielders: Any = None,
        map: Any = None,
        rules: HouseRules = None,
        split: str = "train",
    ) -> None:
        sheet = load_sheet(ArenaSheet, DATA / "rules.toml", rules)
        sizes = {"teams": teams, "team_size": team_size}
        seated = ArenaSheet.read(dict(sheet) | {k: v for k, v in sizes.items() if v is not None})
        self.sheet, self.cards, self.rulebook = sheet, Cards(sheet), Rulebook(sheet)
        self.team_count, self.team_size = seated.teams, seated.team_size
        self.players = self.team_count * self.team_size
        self.map = load_map(ArenaMap, map, DATA / "maps")
        self.board = surveyed(self.map.model_dump_json())
        with located("map" if map is None or isinstance(map, Mapping) else map):
            require(self.team_count <= len(self.board.starts), "zones: three teams need an S3.")
        self.choose(mode, wielders, split)
        self.named_options = self.number_choices(len(self.board.points), MOST_WIELDERS, OPTIONS)
        self.layout = Layout(
            facts=features.FACTS,
            cells=Rows(len(self.board.points), features.CELL),
            models=Rows(MOST_WIELDERS, features.MODEL),
            options=Rows(len(self.named_options), features.OPTION),
        )
        self.observer = Observer(self.layout, self.board, self.cards, self.named_options)

    def choose(self, mode: object, wielders: Any, split: object) -> None:
        possible = [title for title, each in MODES.items() if self.team_count <= each.most_teams]
        self.mode = (
            None if mode is None or fold(mode) == "random" else spelling("mode", mode, MODES)
        )
        if self.mode and self.mode not in possible:
            raise InputError(f"teams: {self.mode} is for two teams. Three can play {possible[0]}.")
        self._modes = [self.mode] if self.mode else possible
        self.wielders = wanted_wielders(wielders, self.players, list(self.rulebook.displays))
        self.split = checked_split(split)

    def options(self) -> dict[str, Any]:
        sizes = {"teams": self.team_count, "team_size": self.team_size}
        scenario = {"mode": self.mode, "wielders": list(self.wielders), "split": self.split}
        return {**sizes, **scenario, **self.content()}

    def set_up(self, seed: int) -> Arena:
        names = line_up(self.wielders, self.teams, list(self.rulebook.displays), seed, self.split)
        return Arena(
            discernment=Deck(self.cards.discernment),
            heavens_armies=Deck(self.cards.heavens_armies),
            mode_title=pick(draws(seed, "mode"), self._modes),
            wielders=list(map(self._wielder, range(self.players), names, numbered(names))),
            teams=[Team() for _ in range(self.team_count)],
            prize=Prize(),
        )

    def _wielder(self, seat: int, display: str, name: str) -> Wielder:
        weapon = self.rulebook.weapons[display]
        team = self.teams[seat]
        return Wielder(
            seat=seat, team=team, name=name, display=display, zone=NOWHERE, main_hand=weapon
        )

    def attach(self, world: Arena) -> Arena:
        seated = [(each.seat, each.team) for each in world.wielders] == list(enumerate(self.teams))
        require(seated and len(world.teams) == self.team_count, "its wielders sit in other seats.")
        require(world.mode_title in MODES, f"unknown mode {world.mode_title!r}.")
        world.rules, world.board, world.mode = self.rulebook, self.board, MODES[world.mode_title]
        return super().attach(world)

    def step(self, world: Arena) -> None:
        turns.step(world)

    def opening(self, world: Arena) -> Question | None:
        return turns.opening(world)

    def guide(self) -> ArenaGuide:
        return ArenaGuide(self)
