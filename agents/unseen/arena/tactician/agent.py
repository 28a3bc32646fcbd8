"""How the tactician answers each kind of question."""

from collections.abc import Callable, Sequence
from typing import Any

from coven_rl.agents.unseen.arena.tactician import cards, deeds
from coven_rl.agents.unseen.arena.tactician.outlook import Outlook
from coven_rl.agents.unseen.script import UnseenScript
from coven_rl.envs.unseen import armory
from coven_rl.envs.unseen.arena import angels, combat, refinement, targeting, turns
from coven_rl.envs.unseen.arena.board import SPOTS
from coven_rl.envs.unseen.arena.deeds import deed_named, open_deeds
from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.arena.gifts import follow_ups, manoeuvres, reactions, rerolls, support
from coven_rl.envs.unseen.arena.modes import storm_of_pages
from coven_rl.envs.unseen.arena.movement import JUMP, PLACE
from coven_rl.envs.unseen.arena.pieces import Arena
from coven_rl.envs.unseen.referee import Ask, Model, Question
from coven_rl.envs.unseen.world import DECLINE

About = Any  # a question's
PASSING = (turns.END_TURN, DECLINE)
NEEDLESS = -0.5


class Tactician(UnseenScript[Arena]):
    """Shares out the objectives, uses every Gift, and fights where the odds are worth it."""

    game_type = UnseenArena

    def worths(self, world: Arena, question: Question) -> Sequence[float]:
        outlook = Outlook(world, world.wielders[question.seat])
        answer, about = ANSWERS.get(question.ask, agreeing), question.about
        if moved := about.get("moved"):
            outlook = Outlook(world, moved)
            about = {**about, "is_ours": moved.team == world.wielders[question.seat].team}
        return [
            0.0 if each in PASSING else answer(outlook, each, about) for each in question.choices
        ]


def agreeing(outlook: Outlook, choice: Any, about: About) -> float:
    return 1.0


def acting(outlook: Outlook, choice: Any, about: About) -> float:
    arena, me = outlook.arena, outlook.me
    if isinstance(choice, int):
        return outlook.moving(choice)
    if deed := deed_named(arena, me, choice):
        return deeds.worth_of(outlook, deed)
    if isinstance(choice, Model) and (ally := arena.wielders[choice.row]).team == me.team:
        if ally.waiting:  # it will know better in its own turn
            return NEEDLESS
        theirs = Outlook(arena, ally)
        return max(acting(theirs, name, about) for name in open_deeds(arena, ally, own_turn=False))
    return outlook.attacking(choice)


def standing(outlook: Outlook, spot: int, about: About) -> float:
    """The outlook is that of whoever is moved."""
    worth = outlook.gain(spot // SPOTS) + outlook.footing(spot)
    return worth if about.get("is_ours", True) else -worth


def going_next(outlook: Outlook, choice: Model, about: About) -> float:
    """The nearest to its goal, since what it achieves may change the others'."""
    return -Outlook(outlook.arena, outlook.arena.wielders[choice.row]).here


def helping(outlook: Outlook, choice: Model, about: About) -> float:
    return float(outlook.arena.prize.carrier == choice.row)


def arming(outlook: Outlook, hand: str, about: About) -> float:
    weapon = next(
        each for each in targeting.weapons_of(outlook.arena, outlook.me) if each.hand == hand
    )
    return outlook.attacking_with(about["target"], weapon)


def stealing(outlook: Outlook, colour: str, about: About) -> float:
    """One that we lack, and that they must go far to replace."""
    arena = outlook.arena
    distance = arena.board.distance[arena.board.chambers[colour]]
    is_new = colour not in arena.teams[outlook.me.team].pages
    return 1 + 4 * is_new + min(distance[each.zone] for each in outlook.opponents) / 2


def levelling(outlook: Outlook, colour: str, about: About) -> float:
    return sum(colour not in each.levels for each in outlook.arena.members(outlook.me.team))


def recolouring(outlook: Outlook, choice: str, about: About) -> float:
    board, colour = outlook.arena.board, about["colour"]
    usual = sum(map(outlook.cost, board.colours)) / len(board.colours)
    return outlook.cost(board.chambers[colour]) - usual + (colour in outlook.me.levels) / 2


def covering(outlook: Outlook, choice: str, about: About) -> float:
    return outlook.loss(about["ally"]) - outlook.loss(outlook.me) / 2


ANSWERS: dict[Ask, Callable[[Outlook, Any, About], float]] = {
    **dict.fromkeys((turns.TURN, turns.OFF_TURN, support.LENT, follow_ups.FREE_PRAYER), acting),
    **dict.fromkeys((PLACE, JUMP, manoeuvres.PUSH), standing),
    turns.NEXT: going_next,
    manoeuvres.ALLY: helping,
    targeting.WEAPON: arming,
    targeting.TARGET: lambda outlook, target, _: outlook.attacking(target),
    combat.STRIKE_BACK: lambda outlook, target, _: outlook.attacking(target, provokes=False),
    reactions.COVER: covering,
    rerolls.RECOLOUR: recolouring,
    storm_of_pages.STEAL: stealing,
    refinement.LEVEL: levelling,
    armory.ITEM: lambda outlook, name, about: (
        cards.using(outlook.arena, outlook.me, name, about["allies"], about["free"]) - deeds.LITTLE
    ),
    armory.SLOT: lambda outlook, place, about: cards.placing(
        outlook.arena, outlook.me, outlook.arena.cards.items[about["item"]], place
    ),
    angels.ANGEL: lambda outlook, kind, _: cards.best_call(outlook, kind),
    angels.ANGEL_ZONE: lambda outlook, spot, about: cards.calling(
        outlook, about["card"], spot // SPOTS
    ),
    angels.CARRY: lambda outlook, choice, _: cards.flying(outlook),
    angels.FLIGHT: lambda outlook, spot, _: outlook.gain(spot // SPOTS),
    angels.LANTERN_ZONE: lambda outlook, spot, _: cards.freezing(outlook, spot // SPOTS),
}
