"""An arm of a balance study is one agent, in every seat, under one set of rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from coven_rl import envs
from coven_rl.envs.core.levers import Condition
from coven_rl.train.scenarios import team_numbers
from coven_rl.train.studies.entrants import Entrant
from coven_rl.train.studies.matchups import Matchup, Seating, both_ways, is_a_duel, teams_of


@dataclass(frozen=True)
class Arm:
    name: tuple[str, ...]  # empty for the agent and the rules as they were given
    game: envs.Game
    entrant: Entrant

    def stage(self, work: str) -> str:
        return f"{work} ({', '.join(self.name)})" if self.name else work

    def _seating(self, game: envs.Game, teams: list[int], forced: Sequence[int] = ()) -> Seating:
        return Seating(game, [self.entrant] * len(teams_of(game)), teams, forced)

    def unforced(self) -> Matchup:
        """One seating tells of every team."""
        return Matchup((*self.name, "unforced"), [self._seating(self.game, [0])])

    def forcing(self, condition: Condition) -> Matchup:
        levers, seatings = self.game.levers(), []
        for team in teams_of(self.game):
            game, actions = levers.forced(team_numbers(self.game).tolist().index(team), condition)
            seatings.append(self._seating(game, [team], actions))
        return Matchup((*self.name, *condition), seatings)

    def fielding(self, line: str, against: str | None) -> Matchup:
        """One list alone, against another or against random ones in every other team."""
        seatings = self._fielded(line, against, [[team] for team in teams_of(self.game)])
        return Matchup((*self.name, line, against or "random lists"), seatings)

    def meeting(self, line: str, against: str) -> Matchup:
        """Among more than two teams each is alone in turn, so that their scores add up to 1."""
        name = (*self.name, line, against, *(() if is_a_duel(self.game) else ("both ways",)))
        return Matchup(name, self._fielded(line, against, both_ways(self.game)))

    def _fielded(self, line: str, against: str | None, held: list[list[int]]) -> list[Seating]:
        seatings = []
        for teams in held:
            lists = [line if each in teams else against for each in team_numbers(self.game)]
            seatings.append(self._seating(self.game.with_scenario(lists=lists), teams))
        return seatings
