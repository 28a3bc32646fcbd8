"""The tactician's answer to each kind of question."""

from collections.abc import Callable, Sequence
from typing import Any

from coven_rl.agents.unseen.coop.equipment import equipping, gain
from coven_rl.agents.unseen.coop.tactician import angels
from coven_rl.agents.unseen.coop.tactician.missions import plan_for
from coven_rl.agents.unseen.coop.tactician.turn import Turn
from coven_rl.agents.unseen.script import UnseenScript
from coven_rl.envs.unseen.armory import ITEM, SLOT
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.game import UnseenCoop
from coven_rl.envs.unseen.coop.pieces import OFF_THE_BOARD, CoopWielder
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.referee import Choice, Question
from coven_rl.envs.unseen.world import DECLINE

AT_ONCE, NEVER = 100.0, -1000.0  # for what costs no action
LAST_THING = 0.01  # above ending the turn, and below all else that is
SPARE_PRAYERS = {choices.REINFORCEMENT: 3, choices.DISCERNMENT: 2, choices.MIRACLE: 1}
BOOSTS = {"actions": 3.0, "light": 1.2, "moves": 1.3, "faith": 1.0, "strike": 1.0, "trust": 0.7}
REWARDS = {
    choices.DRAW_ANGEL: 0.9,
    choices.LOSE_BURDEN: 0.8,
    choices.LOSE_AFFLICTION: 0.6,
    choices.DRAW_ITEM: 0.5,
}
FULL_ARMORY = 3  # spare items, beyond which more are unlikely to help


class Tactician(UnseenScript[CoopWorld]):
    """Plans a turn at a time: it keeps with its team, shoots from afar and rescues the fallen."""

    game_type = UnseenCoop

    def worths(self, world: CoopWorld, question: Question) -> Sequence[float]:
        """From -1 to 0. AT_ONCE and NEVER would drown the rest, in a hint or for a pupil."""
        worths = weighed(world, question)
        best = max(worths)
        return [(each - best) / (1 + best - each) for each in worths]


def weighed(world: CoopWorld, question: Question) -> list[float]:
    me = world.wielders[question.seat]
    if question.ask in (ITEM, SLOT):
        return [equipping(world, me, question, choice) for choice in question.choices]
    if question.ask not in PLANNED or me.zone == OFF_THE_BOARD or world.done:
        return [unplanned(world, me, question, choice) for choice in question.choices]
    turn, worth = Turn(plan_for(world, me)), PLANNED[question.ask]
    return [worth(turn, question, choice) for choice in question.choices]


def in_a_turn(turn: Turn, question: Question, choice: Choice) -> float:
    me = turn.me
    if isinstance(choice, int):
        return turn.going(choice, me.zone, me.actions, me.moves)
    if choice == choices.END_TURN:
        return turn.staying(me.zone, 0)
    if choice in choices.PRAYERS:
        return praying(turn, str(choice))
    if choice in ANGELS:
        return AT_ONCE if angels.best_use(turn, str(choice)) >= angels.WORTH_KEEPING else NEVER
    if choice == choices.LANTERN:
        return AT_ONCE if angels.blinding(turn, me.zone) >= angels.LANTERN_WORTH_KEEPING else NEVER
    if choice == choices.BUY_ANGEL:
        return AT_ONCE
    return turn.acting(choice, can_move=int in map(type, question.choices))


def praying(turn: Turn, prayer: str) -> float:
    """It heals at once, unless someone nearby is worse off. A spare prayer waits till last."""
    me = turn.me
    worths = turn.prayers(me.zone)
    if worth := worths.get(prayer):
        near = turn.plan.walks.within(me.zone, me.actions + me.moves)
        elsewhere = max(max(turn.prayers(zone).values()) for zone, _ in near)
        if worth >= elsewhere:
            return AT_ONCE + worth
        return turn.staying(me.zone, 0) + LAST_THING * (1 + worth)
    rank = SPARE_PRAYERS.get(prayer, NEVER)
    if prayer == choices.DISCERNMENT and len(me.armory) >= FULL_ARMORY:
        rank = 0
    return turn.staying(me.zone, 0) + LAST_THING * rank / len(choices.PRAYERS)


def unplanned(world: CoopWorld, me: CoopWielder, question: Question, choice: Choice) -> float:
    if choice == DECLINE:
        return NEVER
    if question.ask == choices.GUARD:
        return gain(world, me, str(choice), world.cards.items[str(choice)].slots)
    if question.ask == choices.REWARD and choice in world.sheet.levels:
        level = world.sheet.levels[str(choice)]
        return sum(worth * int(getattr(level, boost)) for boost, worth in BOOSTS.items())
    if isinstance(choice, int):
        return by_company(world, me, question, choice)
    return REWARDS.get(str(choice), 0)


def by_company(world: CoopWorld, me: CoopWielder, question: Question, zone: int) -> float:
    """A wielder goes near the others, and an enemy far from them."""
    if question.ask == choices.CLAIM:
        return world.rulebook.darkness[world.stack(zone)[-1]].lp
    distances = world.mission.walks(world).distances[zone]
    apart = sum(distances[each.zone] for each in world.on_the_board if each.team == me.team)
    return apart if question.ask == choices.ENEMY_ZONE else -apart - len(world.stack(zone))


def target(turn: Turn, question: Question, zone: int) -> float:
    return turn.plan.attack(question.about["targets"][zone], turn.me.zone)


def weapon(turn: Turn, question: Question, kind: str) -> float:
    return turn.plan.attack_with(question.about["target"], turn.me.zone, kind)


def patient(turn: Turn, question: Question, model: Any) -> float:
    wielder = turn.world.wielders[model.row]
    need = turn.curing(wielder) if question.about["of"] == choices.CURE else turn.healing(wielder)
    is_ours, is_waiting = wielder in turn.plan.team, wielder.seat in turn.world.waiting
    return need * is_ours + LAST_THING * is_waiting


def landing(turn: Turn, question: Question, zone: int) -> float:
    passenger = turn.world.wielders[question.about["passenger"]]
    return angels.landing(turn, turn.world.wielders_in(passenger.zone), zone)


PLANNED: dict[object, Callable[[Turn, Question, Any], float]] = {
    choices.TURN: in_a_turn,
    choices.TARGET: target,
    choices.WEAPON: weapon,
    choices.PATIENT: patient,
    choices.LANDING: landing,
    choices.ANGEL: lambda turn, _, angel: angels.best_use(turn, angel),
    choices.ANGEL_ZONE: lambda turn, asked, zone: angels.calling(turn, asked.about["angel"], zone),
    choices.LANTERN_ZONE: lambda turn, _, zone: angels.blinding(turn, zone),
}
