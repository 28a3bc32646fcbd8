"""The simplest sensible wielder."""

from collections.abc import Sequence

from coven_rl.agents.unseen.script import UnseenScript
from coven_rl.envs.unseen.arena.board import SPOTS
from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.prayers import Discernment
from coven_rl.envs.unseen.arena.standing import goals_of
from coven_rl.envs.unseen.arena.targeting import STRUCTURE
from coven_rl.envs.unseen.arena.turns import END_TURN
from coven_rl.envs.unseen.arena.vocabulary import OBJECTIVES
from coven_rl.envs.unseen.armory import ALTERNATE_HAND, ARMOR_SLOT, ITEM, MAIN_HAND, SLOT
from coven_rl.envs.unseen.referee import Choice, Model, Question
from coven_rl.envs.unseen.world import DECLINE

OBJECTIVE, PRAYER, STEP, ATTACK, NOTHING, NEVER = 4.0, 3.0, 1.0, 0.5, 0.0, -1.0
OPTIONS = {STRUCTURE: OBJECTIVE, Discernment.name: PRAYER, END_TURN: NOTHING, DECLINE: NEVER}
OPTIONS |= {deed.name: OBJECTIVE for deed in OBJECTIVES}


class Greedy(UnseenScript[Arena]):
    """Takes an objective, or else walks to the nearest, or else attacks. It chooses no Gift."""

    game_type = UnseenArena

    def worths(self, world: Arena, question: Question) -> Sequence[float]:
        me = world.wielders[question.seat]
        if question.ask in (ITEM, SLOT):
            return [equipping(world, me, question, choice) for choice in question.choices]
        goals, distance = goals_of(world, me.team), world.board.distance
        left = [min((row[goal] for goal in goals), default=0) for row in distance]
        usual = NEVER if END_TURN in question.choices else NOTHING

        def worth(choice: Choice) -> float:
            if isinstance(choice, Model):
                return ATTACK if world.wielders[choice.row].team != me.team else usual
            if isinstance(choice, str):
                return OPTIONS.get(choice, usual)
            return STEP if left[choice // SPOTS] < left[me.zone] else 2 * NEVER

        return list(map(worth, question.choices))


def equipping(arena: Arena, me: Wielder, question: Question, choice: Choice) -> float:
    """The first weapon that it draws, and any shield or armor."""
    item = arena.cards.items.get(question.about.get("item") or str(choice))
    if item is None:
        return NOTHING
    held = arena.item(me.main_hand)
    if item.type:
        slot, is_wanted = MAIN_HAND, held is None or item.light > held.light
    elif "armor" in item.slots:
        slot, is_wanted = ARMOR_SLOT, me.armor is None
    else:
        slot, is_wanted = ALTERNATE_HAND, bool(item.slots) and me.alternate_hand is None
    return STEP if is_wanted and (question.ask == ITEM or choice == slot) else NEVER
