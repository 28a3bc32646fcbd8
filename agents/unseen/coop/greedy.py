"""The simplest sensible wielder."""

from collections.abc import Sequence

from coven_rl.agents.unseen.coop.equipment import equipping
from coven_rl.agents.unseen.script import UnseenScript
from coven_rl.envs.unseen.armory import ITEM, SLOT
from coven_rl.envs.unseen.cards import GUARDIAN, WARRIOR
from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.game import UnseenCoop
from coven_rl.envs.unseen.coop.outlook import Outlook
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.referee import Choice, Model, Question
from coven_rl.envs.unseen.world import DECLINE

NEVER, NOTHING, SPARE, STEP, OBJECTIVE, FIRST_AID = -1.0, 0.0, 1.0, 2.0, 3.0, 4.0
WORTHS = {
    **dict.fromkeys((choices.HEALING, choices.REJUVENATION, choices.CURE, GUARDIAN), FIRST_AID),
    **dict.fromkeys((*choices.TASKS, choices.REVEAL, choices.STRONGHOLD), OBJECTIVE),
    **dict.fromkeys((choices.DISCERNMENT, choices.BUY_ANGEL, WARRIOR), SPARE),
    choices.END_TURN: NOTHING,
}


class Greedy(UnseenScript[CoopWorld]):
    """Heals, or else works at the nearest objective, or else walks to it. It fears nothing."""

    game_type = UnseenCoop

    def worths(self, world: CoopWorld, question: Question) -> Sequence[float]:
        me = world.wielders[question.seat]
        if question.ask in (ITEM, SLOT):
            return [equipping(world, me, question, choice) for choice in question.choices]
        outlook = Outlook(world, me, question)
        worth = in_a_turn if question.ask == choices.TURN else otherwise
        return [worth(outlook, choice) for choice in question.choices]


def in_a_turn(outlook: Outlook, choice: Choice) -> float:
    assert outlook.reach
    if isinstance(choice, int):
        return STEP if outlook.walks.to_nearest(choice, outlook.goals) < outlook.to_goal else NEVER
    if isinstance(choice, str) and choice in WORTHS:
        return WORTHS[choice]
    targets = outlook.reach.targets.get(choice)
    if not targets:
        return NEVER
    if monarch := targets[0].monarch:
        telling = outlook.world.mission.weapons_that_tell(outlook.world, outlook.me, monarch)
        if targets[0].weapons.keys().isdisjoint(telling):
            return SPARE if outlook.is_bound else NEVER
    return OBJECTIVE if any(each.zone in outlook.goals for each in targets) else SPARE


def otherwise(outlook: Outlook, choice: Choice) -> float:
    """The zone nearest its goal, the most burdened wielder, or a weapon that tells."""
    world, about = outlook.world, outlook.about
    if isinstance(choice, int):
        return -outlook.walks.to_nearest(choice, outlook.goals)
    if isinstance(choice, Model):
        return sum(each.burdens for each in world.wielders if each.seat == choice.row)
    if "target" in about and (monarch := about["target"].monarch):
        return choice in world.mission.weapons_that_tell(world, outlook.me, monarch)
    return NEVER if choice == DECLINE else NOTHING
