"""An arm of a balance study is one agent, on both sides, under one set of rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from coven_rl import envs
from coven_rl.envs.core.levers import Condition
from coven_rl.train.scenarios import team_numbers
from coven_rl.train.studies.entrants import Entrant
from coven_rl.train.studies.matchups import Matchup, Seating, teams_of


@dataclass(frozen=True)
class Arm:
    name: tuple[str, ...]  # empty for the agent and the rules as they were given
    game: envs.Game
    entrant: Entrant

    def stage(self, work: str) -> str:
        return f"{work} ({', '.join(self.name)})" if self.name else work

    def _seating(self, game: envs.Game, team: int, forced: Sequence[int] = ()) -> Seating:
        return Seating(game, [self.entrant] * len(teams_of(game)), [team], forced)

    def unforced(self) -> Matchup:
        """With two teams, one seating tells of both."""
        teams = teams_of(self.game)
        tested = teams if len(teams) > 2 else teams[:1]
        return Matchup(
            (*self.name, "unforced"), [self._seating(self.game, each) for each in tested]
        )

    def forcing(self, condition: Condition) -> Matchup:
        levers, seatings = self.game.levers(), []
        for team in teams_of(self.game):
            game, actions = levers.forced(team_numbers(self.game).tolist().index(team), condition)
            seatings.append(self._seating(game, team, actions))
        return Matchup((*self.name, *condition), seatings)

    def fielding(self, line: str, against: str | None) -> Matchup:
        """One list against another, or against random ones."""
        seatings = []
        for team in teams_of(self.game):
            lists = [line if each == team else against for each in team_numbers(self.game)]
            seatings.append(self._seating(self.game.with_scenario(lists=lists), team))
        return Matchup((*self.name, line, against or "random lists"), seatings)
