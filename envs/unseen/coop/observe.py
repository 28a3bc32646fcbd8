"""What a seat observes, as bytes in the order of `features.py`.

For speed, a zone or an option has its row only while it is among the choices.
"""

import functools
from collections.abc import Mapping, Sequence

from coven_rl.envs.core.layout import Bytes, Layout, Rows
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.coop import features, pieces
from coven_rl.envs.unseen.coop.board import MOST_ZONES
from coven_rl.envs.unseen.coop.choices import ASKS
from coven_rl.envs.unseen.coop.features import CERTAIN
from coven_rl.envs.unseen.coop.missions import MISSIONS
from coven_rl.envs.unseen.coop.outlook import Outlook, Row
from coven_rl.envs.unseen.coop.pieces import OFF_THE_BOARD, CoopWielder, Monarch
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.memo import Bounded, Memo
from coven_rl.envs.unseen.referee import Question
from coven_rl.envs.unseen.rows import as_array, one_hot
from coven_rl.envs.unseen.sheet import WEAPON_TYPES

MISSION_FLAGS, ASK_FLAGS = one_hot(list(MISSIONS)), one_hot([ask.name for ask in ASKS])
MONARCH_FLAGS = one_hot(list(pieces.MONARCHS))
NO_WIELDER = bytes(len(features.WIELDER))
NO_MONARCH = bytes(len(features.MODEL) - len(features.PLACE) - len(features.WIELDER))


def fitted(bounds: Mapping[str, int], *values: int) -> bytes:
    """Each within its bound, and then 0 for any that are left out."""
    return bytes(map(min, values, bounds.values())).ljust(len(bounds), b"\0")


def rows_of(bounds: Mapping[str, int]) -> Memo[bytes]:
    """The same values recur, and looking them up is quicker than fitting them."""
    return Memo(functools.partial(fitted, bounds))


SCORE, PROSPECTS = rows_of(features.SCORE), rows_of(features.PROSPECTS)
PLACE, STANDING = rows_of(features.PLACE), rows_of(features.PLACE | features.STANDING)
MONARCH = rows_of(features.MONARCH_STATE)
CELL, OPTION = rows_of(features.CELL), rows_of(features.OPTION)


class Observer:
    def __init__(self, options: Sequence[str]) -> None:
        self.layout = layout = Layout(
            facts=features.FACTS,
            cells=Rows(MOST_ZONES, features.CELL),
            models=Rows(features.MODELS, features.MODEL),
            options=Rows(len(options), features.OPTION),
        )
        self.facts = slice(len(features.FACTS))
        self.models = spans(self.facts.stop, layout.models)
        self.options = dict(zip(options, spans(self.models[-1].stop, layout.options), strict=True))
        self.cells = spans(self.options[options[-1]].stop, layout.cells)
        self._conditions: Bounded[bytes] = Bounded()

    def observe(self, world: CoopWorld, question: Question | None, seat: int) -> Bytes:
        me, observed = world.wielders[seat], bytearray(self.cells[-1].stop)
        outlook = Outlook(world, me, question if question and question.seat == seat else None)
        for it in world.wielders:
            condition = self.condition(world, it)
            if it is me:
                observed[self.facts] = facts(outlook, question) + condition
            if it.zone != OFF_THE_BOARD:
                observed[self.models[it.seat]] = (
                    STANDING[outlook.wielder(it)] + condition + NO_MONARCH
                )
        for monarch in world.monarchs:
            observed[self.models[monarch.row]] = monarch_row(outlook, monarch)
        for choice in outlook.choices:
            if type(choice) is int:
                observed[self.cells[choice]] = CELL[outlook.zone(choice)]
            elif type(choice) is str:
                observed[self.options[choice]] = OPTION[outlook.option(choice)]
        return as_array(observed)

    def condition(self, world: CoopWorld, it: CoopWielder) -> bytes:
        key = (
            it.main_hand,
            it.alternate_hand,
            it.armor,
            it.angels,
            it.carried,
            it.favours,
            it.levels,
            it.afflictions,
            it.burdens,
            world.difficulty.overwhelmed_at,  # for difficulties share an observer
        )
        kept = self._conditions
        return kept.get(key) or kept.keep(key, fitted(features.CONDITION, *condition_of(world, it)))


def spans(first: int, rows: Rows) -> list[slice]:
    """Of each row in the flat observation."""
    width = len(rows.features)
    return [slice(first + row * width, first + (row + 1) * width) for row in range(rows.count)]


def facts(outlook: Outlook, question: Question | None) -> bytes:
    world, me = outlook.world, outlook.me
    stage = world.status == 2, world.difficulty.spawns_first, world.deep_darkness, outlook.is_bound
    score = (
        world.round - world.began,
        int(CERTAIN * world.mission.progress(world)) if world.round else 0,
        len(world.breaches),
        len(world.strongholds),
        len(world.found),
        len(world.lost),
        len(world.waiting),
        world.lp[me.team],
        sum(world.lp) - world.lp[me.team],
    )
    prospects = me.actions, me.prayers, me.moves, outlook.to_goal, len(world.stack(me.zone))
    asked = ASK_FLAGS[question.ask.name if question else ""]
    return MISSION_FLAGS[world.title] + asked + bytes(stage) + SCORE[score] + PROSPECTS[prospects]


def condition_of(world: CoopWorld, it: CoopWielder) -> Row:
    kit, spare = world.rulebook.kit(it), max(world.difficulty.overwhelmed_at - it.burdens, 0)
    return (
        *(it.burdens, spare, not spare),
        *(each in it.afflictions for each in pieces.AFFLICTIONS),
        *(max(0, *kit.light[0].values()), kit.faith + kit.strike, len(it.carried)),
        *((not it.main_hand) + (not it.alternate_hand), len(it.levels)),
        *(angel in it.angels for angel in ANGELS),
    )


def monarch_row(outlook: Outlook, it: Monarch) -> bytes:
    place = PLACE[outlook.distances[it.zone], len(outlook.world.stack(it.zone))]
    marks = [each in it.marks for each in WEAPON_TYPES]
    state = MONARCH[*marks, it.has_captive, *outlook.monarch(it)]
    return place + NO_WIELDER + MONARCH_FLAGS[it.colour] + state
