"""The co-operative game behind the Game interface."""

from typing import Any

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.house_rules import HouseRules
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.options import checked_split
from coven_rl.envs.core.snapshots import require
from coven_rl.envs.unseen.cards import Cards
from coven_rl.envs.unseen.coop import features, rounds
from coven_rl.envs.unseen.coop.board import MOST_ZONES, MapFile, board_of
from coven_rl.envs.unseen.coop.choices import OPTIONS
from coven_rl.envs.unseen.coop.guide import CoopGuide
from coven_rl.envs.unseen.coop.mission import Mission
from coven_rl.envs.unseen.coop.missions import MISSIONS, mission_named
from coven_rl.envs.unseen.coop.observe import Observer
from coven_rl.envs.unseen.coop.pieces import MOST_WIELDERS, OFF_THE_BOARD, CoopWielder
from coven_rl.envs.unseen.coop.rulebook import Rulebook
from coven_rl.envs.unseen.coop.sheet import DATA, FEWEST_IN_A_TEAM, CoopSheet
from coven_rl.envs.unseen.coop.state import COUNTERS, CoopState
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.game import UnseenGame
from coven_rl.envs.unseen.line_ups import line_up, numbered, wanted_wielders
from coven_rl.envs.unseen.referee import Question
from coven_rl.envs.unseen.sheet import load_map, load_sheet
from coven_rl.envs.unseen.world import Deck


class UnseenCoop(UnseenGame[CoopWorld]):
    """Wielders against the Darkness. docs/unseen-coop.md describes the options."""

    name = "unseen_coop"
    counter_names = COUNTERS
    team_counters, game_counters = ("lp",), ("progress", "rounds")
    scenario_options = ("scenario", "difficulty", "wielders", "split")
    world_type, state_type = CoopWorld, CoopState
    sheet: CoopSheet

    def __init__(
        self,
        scenario: str = "Campaign",
        difficulty: str = "Normal",
        team_size: int | None = None,
        wielders: Any = None,
        map: Any = None,
        rules: HouseRules = None,
        split: str = "train",
    ) -> None:
        self.sheet = load_sheet(CoopSheet, DATA / "rules.toml", rules)
        self.cards = Cards(self.sheet)
        self.rulebook = Rulebook(self.sheet, self.cards)
        self.map = load_map(MapFile, map, DATA / "maps")
        self.board = board_of(self.map.model_dump_json())
        self.favours = {each.name: each.favours for each in self.sheet.wielders}
        mission = mission_named(scenario)
        self.team_size = self._checked_team_size(team_size, mission)
        self.players = self.team_size * mission.teams
        self.choose(scenario, difficulty, wielders, split)
        self.observer = Observer(self.number_choices(MOST_ZONES, features.MODELS, OPTIONS))
        self.layout = self.observer.layout

    def _checked_team_size(self, size: Any, mission: Mission) -> int:
        """By default, the usual team is shared out among the mission's teams."""
        if size is None:
            return max(self.sheet.team_size // mission.teams, FEWEST_IN_A_TEAM)
        most = MOST_WIELDERS // mission.teams
        if isinstance(size, float) or size not in range(FEWEST_IN_A_TEAM, most + 1):
            limits = f"{FEWEST_IN_A_TEAM} to {most} wielders"
            raise InputError(f"team_size: in {mission.title} a team has {limits}, not {size!r}.")
        return int(size)

    def choose(self, scenario: object, difficulty: object, wielders: Any, split: object) -> None:
        mission = mission_named(scenario)
        if mission.teams * self.team_size != self.players:
            raise InputError(f"scenario: {mission.title} has other teams. Make a new environment.")
        self.scenario = mission.title
        self.difficulty = spelling("difficulty", difficulty, self.sheet.difficulties)
        self.wielders = wanted_wielders(wielders, self.players, list(self.favours))
        self.split = checked_split(split)

    def options(self) -> dict[str, Any]:
        chosen = {name: getattr(self, name) for name in ("team_size", *self.scenario_options)}
        return {**chosen, "wielders": list(self.wielders), **self.content()}

    def set_up(self, seed: int) -> CoopWorld:
        names = line_up(self.wielders, self.teams, list(self.favours), seed, self.split)
        return CoopWorld(
            scenario=self.scenario,
            title=self.scenario,
            line_up=tuple(names),
            wielders=list(map(self._wielder, range(self.players), names, numbered(names))),
            lp=(0,) * len(set(self.teams)),
            darkness=Deck(self.rulebook.darkness_deck),
            discernment=Deck(self.cards.discernment),
            heavens_armies=Deck(self.cards.heavens_armies),
        )

    def _wielder(self, seat: int, card: str, name: str) -> CoopWielder:
        team, favours = self.teams[seat], self.favours[card]
        return CoopWielder(seat=seat, team=team, name=name, favours=favours, zone=OFF_THE_BOARD)

    def attach(self, world: CoopWorld) -> CoopWorld:
        seated = [(each.seat, each.team) for each in world.wielders] == list(enumerate(self.teams))
        require(seated, "its wielders sit in other seats.")
        require(world.scenario == self.scenario, "its world is of another scenario.")
        titles = MISSIONS[self.scenario].titles()
        require(world.title in titles, f"{world.title!r} is no part of {self.scenario}.")
        world.sheet, world.rulebook, world.board = self.sheet, self.rulebook, self.board
        world.difficulty = self.sheet.difficulties[self.difficulty]
        world.mission = MISSIONS[world.title]
        return super().attach(world)

    def step(self, world: CoopWorld) -> None:
        rounds.step(world)

    def opening(self, world: CoopWorld) -> Question | None:
        return rounds.opening(world)

    def guide(self) -> CoopGuide:
        return CoopGuide(self)
