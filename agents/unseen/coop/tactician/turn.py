"""Looking ahead through one turn: where to walk, and what to do on arriving."""

from coven_rl.agents.unseen.coop.equipment import best_gain
from coven_rl.agents.unseen.coop.tactician.plan import Plan
from coven_rl.envs.unseen.coop import choices, odds
from coven_rl.envs.unseen.coop.pieces import SHACKLED, SICK, WEBBED, CoopWielder
from coven_rl.envs.unseen.coop.prayers import remedy
from coven_rl.envs.unseen.coop.targets import targets_of
from coven_rl.envs.unseen.referee import Choice

CURES = {SHACKLED: 6.0, WEBBED: 2.5, SICK: 1.1}
HEALING = (12.0, 4.0, 2.0, 1.0)  # by how many more burdens the patient can take
REVEALING, A_BOOST = 3.0, 2.0
REPEATED = 0.7  # of an attack's worth, for making it again: the first may have done the job
A_STEP = 0.02  # so that it never walks for nothing


class Turn:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.world, self.me = plan, plan.world, plan.me
        self._deeds: dict[int, dict[Choice, float]] = {}

    def as_if_in(self, zone: int) -> CoopWielder:
        ghost = self.me.clone()
        ghost.zone, ghost.was_sent = zone, self.me.was_sent and zone == self.me.zone
        return ghost

    def deeds(self, zone: int) -> dict[Choice, float]:
        """The worth of each action that could be taken there, but for moving."""
        if zone not in self._deeds:
            self._deeds[zone] = self._list_deeds(self.as_if_in(zone))
        return self._deeds[zone]

    def _list_deeds(self, me: CoopWielder) -> dict[Choice, float]:
        world, plan = self.world, self.plan
        deeds: dict[Choice, float] = {choices.CURE: max(map(self.curing, self.company(me.zone)))}
        for target in targets_of(world, me, world.mission.binds(world, me)):
            worth = plan.attack(target, me.zone)
            deeds[target.choice] = max(worth, deeds.get(target.choice, worth))
        for name, task in world.mission.tasks.items():
            if task.is_possible(world, me):
                deeds[name] = plan.task(name, me.zone)
        if me.zone == self.me.zone and me.armory:
            deeds[choices.ARMORY] = A_BOOST * best_gain(world, me)
        return deeds

    def company(self, zone: int) -> list[CoopWielder]:
        return [self.me, *(each for each in self.plan.allies if each.zone == zone)]

    def curing(self, patient: CoopWielder) -> float:
        return max(map(CURES.__getitem__, patient.afflictions), default=0)

    def healing(self, patient: CoopWielder) -> float:
        spare = max(self.world.difficulty.overwhelmed_at - patient.burdens, 0)
        return HEALING[min(spare, len(HEALING) - 1)] * bool(patient.burdens)

    def prayers(self, zone: int) -> dict[str, float]:
        """The worth of those that depend on where it stands."""
        worths = {choices.REVEAL: REVEALING * self.plan.would_reveal(zone)}
        for patient in self.company(zone):
            prayer = remedy(self.world, patient)
            worths[prayer] = max(self.healing(patient), worths.get(prayer, 0))
        return {
            name: each * odds.prayer_chance(self.world, self.me, name)
            for name, each in worths.items()
        }

    def staying(self, zone: int, actions: int) -> float:
        """The worth of spending the rest of the turn there."""
        worth = self.plan.standing(zone)
        if self.me.prayers:
            worth += max(self.prayers(zone).values())
        if actions:
            best = max(self.deeds(zone).values())
            worth += max(best, 0) * (1 + REPEATED * (actions - 1))
        return worth

    def going(self, zone: int, origin: int, actions: int, moves: int) -> float:
        """The best that can come of a move to that zone."""
        actions, moves = (actions, moves - 1) if moves else (actions - 1, 0)
        best = self.staying(zone, actions)
        if actions + moves and not self.world.mission.binds(self.world, self.as_if_in(zone)):
            for there in self.plan.walks.neighbours[zone]:
                if there != origin:
                    best = max(best, self.going(there, zone, actions, moves))
        return best - self.plan.toll(zone) - A_STEP

    def acting(self, deed: Choice, can_move: bool) -> float:
        """The best that can come of an action here, with a move afterwards if that is better."""
        me = self.me
        actions = me.actions - 1
        best = self.staying(me.zone, 0) + REPEATED * actions * max(*self.deeds(me.zone).values(), 0)
        if can_move and actions + me.moves:
            onward = self.plan.walks.neighbours[me.zone]
            best = max([best, *(self.going(zone, me.zone, actions, me.moves) for zone in onward)])
        worth = self.deeds(me.zone).get(deed, 0)
        return best + worth if worth > 0 else self.staying(me.zone, 0) + worth - A_STEP
