"""Who's Counting?: two teams clear the street, and the one with more LP wins."""

from collections.abc import Sequence

from coven_rl.envs.unseen.cards import GUARDIAN
from coven_rl.envs.unseen.coop import guarding, monarchs
from coven_rl.envs.unseen.coop.choices import CLAIM, DRAW_ANGEL, NEXT, START
from coven_rl.envs.unseen.coop.darkness import add_lp, slay
from coven_rl.envs.unseen.coop.mission import Mission
from coven_rl.envs.unseen.coop.movement import place
from coven_rl.envs.unseen.coop.pieces import Angel, CoopWielder, Monarch
from coven_rl.envs.unseen.coop.rewards import choose_reward, draw_event, refine
from coven_rl.envs.unseen.coop.turns import forfeit_turns
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS, WHITE
from coven_rl.envs.unseen.world import DECLINE


class WhosCounting(Mission):
    title = "Who's Counting?"
    teams = 2
    sells_angels = passes_leadership = False
    holds_one_angel = True
    is_challenged = Mission.has_beaten_enough

    def set_up(self, world: CoopWorld) -> None:
        world.cleansed = COLOURS
        self.activate_breaches(world)
        leader, starts = world.wielders[world.leader], [world.board.start, world.board.rival_start]
        chosen = world.choose(leader, START, dict.fromkeys(starts))
        starts.remove(chosen)
        for wielder in world.wielders:
            place(world, wielder, chosen if wielder.team == leader.team else starts[0])

    def objective(self, world: CoopWorld) -> str:
        return (
            f"Close breaches, and defeat the Monarchs: {len(COLOURS) - len(world.defeated)} to go."
        )

    def goals(self, world: CoopWorld, wielder: CoopWielder) -> Sequence[int]:
        lurking = [world.board.buildings[colour].dark_zone for colour in world.unmet]
        return [monarch.zone for monarch in world.monarchs] + lurking

    def progress(self, world: CoopWorld) -> float:
        beaten = len(world.defeated) + sum(map(monarchs.share_beaten, world.monarchs))
        return beaten / len(COLOURS)

    # Teams.

    def turn_order(self, world: CoopWorld) -> tuple[int, ...]:
        first = world.wielders[world.leader].team
        return tuple(each.seat for each in sorted(world.wielders, key=lambda e: e.team != first))

    def next_to_go(self, world: CoopWorld) -> CoopWielder:
        first = super().next_to_go(world)
        return world.pick(
            first, NEXT, [e for e in world.team(first.team) if e.seat in world.waiting]
        )

    def review(self, world: CoopWorld) -> None:
        for team in range(self.teams):
            if guarding.is_beaten(world, world.team(team), share=0):
                self.respawn(world, team)
        self.raise_the_stakes(world)

    def respawn(self, world: CoopWorld, team: int) -> None:
        forfeit_turns(world, world.team(team))
        add_lp(world, team, -world.sheet.missions.respawn_lp)
        room = world.board.buildings[world.roll_colour(f"where team {team} respawns")].exit
        for wielder in world.team(team):
            guarding.restore(wielder)
            place(world, wielder, room, "respawns and comes")
        world.angels += (Angel(GUARDIAN, room),)

    def on_heal(self, world: CoopWorld, healer: CoopWielder, patient: CoopWielder) -> None:
        if patient.team != healer.team:
            offers: list[int | str] = [*sorted(world.stacks), DECLINE]
            if isinstance(zone := world.choose(healer, CLAIM, offers), int):
                slay(world, healer, zone)

    def has_darkness(self, world: CoopWorld) -> bool:
        """Discards are never shuffled back."""
        return bool(world.darkness.cards)

    # Scoring.

    def on_breach_closed(self, world: CoopWorld, by: CoopWielder, colour: str) -> None:
        choose_reward(world, by, [DRAW_ANGEL] if colour in by.levels else COLOURS)
        if colour in world.unmet:
            monarchs.summon(world, colour, world.board.buildings[colour].dark_zone)
        draw_event(world, by)

    def on_monarch_defeated(self, world: CoopWorld, by: CoopWielder, monarch: Monarch) -> None:
        add_lp(world, by.team, world.sheet.missions.monarch_lp)
        if len(world.defeated) == len(COLOURS):
            self.count_up(world)
            return
        for wielder in world.team(by.team):
            if monarch.colour in wielder.levels:
                choose_reward(world, wielder, [WHITE, DRAW_ANGEL])
            else:
                refine(world, wielder, monarch.colour)

    def count_up(self, world: CoopWorld) -> None:
        most, least = max(world.lp), min(world.lp)
        if most == least:
            world.finish(f"The teams draw, with {most} LP each.")
        else:
            winner = world.lp.index(most)
            world.finish(f"Team {winner} wins, by {most} LP to {least}.", winner)
