"""What a seat observes, as bytes in the order of `features.py`.

For speed, a zone or an option has its row only while it is among the choices.
"""

from collections.abc import Sequence

import numpy as np

from coven_rl.envs.core.layout import Bytes, Layout, Rows
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.coop import features, pieces
from coven_rl.envs.unseen.coop.board import MOST_ZONES
from coven_rl.envs.unseen.coop.choices import ASKS
from coven_rl.envs.unseen.coop.features import CERTAIN
from coven_rl.envs.unseen.coop.missions import MISSIONS
from coven_rl.envs.unseen.coop.outlook import Outlook
from coven_rl.envs.unseen.coop.pieces import OFF_THE_BOARD, CoopWielder, Monarch
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.referee import Question
from coven_rl.envs.unseen.sheet import WEAPON_TYPES

MOST_BYTE = 255
MOST_REMEMBERED = 10_000


def one_hot(names: Sequence[str]) -> dict[str | None, bytes]:
    return {name: bytes(name == each for each in names) for name in (*names, None)}


MISSION_FLAGS, ASK_FLAGS = one_hot(list(MISSIONS)), one_hot([ask.name for ask in ASKS])
MONARCH_FLAGS = one_hot(list(pieces.MONARCHS))
NO_WIELDER = bytes(len(features.WIELDER))


class Observer:
    def __init__(self, options: Sequence[str]) -> None:
        self.layout = layout = Layout(
            facts=features.FACTS,
            cells=Rows(MOST_ZONES, features.CELL),
            models=Rows(features.MODELS, features.MODEL),
            options=Rows(len(options), features.OPTION),
        )
        self.model_starts = starts(len(features.FACTS), layout.models)
        *option_starts, cells_start = starts(self.model_starts[-1], layout.options)
        self.option_starts = dict(zip(options, option_starts, strict=True))
        self.cell_starts = starts(cells_start, layout.cells)
        self._conditions: dict[object, bytes] = {}

    def observe(self, world: CoopWorld, question: Question | None, seat: int) -> Bytes:
        me = world.wielders[seat]
        outlook = Outlook(world, me, question if question and question.seat == seat else None)
        rows = {0: facts(outlook, question) + self.condition(world, me)}
        for each in world.wielders:
            if each.zone != OFF_THE_BOARD:
                rows[self.model_starts[each.seat]] = self.wielder_row(outlook, each)
        for monarch in world.monarchs:
            rows[self.model_starts[monarch.row]] = monarch_row(outlook, monarch)
        for choice in outlook.choices:
            if type(choice) is int:
                rows[self.cell_starts[choice]] = bytes(outlook.zone(choice))
            elif type(choice) is str:
                rows[self.option_starts[choice]] = bytes(outlook.option(choice))
        observed = bytearray(self.cell_starts[-1])
        for start, row in rows.items():
            observed[start : start + len(row)] = row
        return np.minimum(np.frombuffer(observed, np.uint8), self.layout.flat_bounds)

    def wielder_row(self, outlook: Outlook, it: CoopWielder) -> bytes:
        world, me = outlook.world, outlook.me
        place = outlook.distances[it.zone], len(world.stacks.get(it.zone, ()))
        who = True, it is me, it.team != me.team, it.seat in world.waiting
        return bytes(place + who) + self.condition(world, it)

    def condition(self, world: CoopWorld, it: CoopWielder) -> bytes:
        items = it.main_hand, it.alternate_hand, it.armor, it.angels, len(it.carried)
        load = it.burdens, world.difficulty.overwhelmed_at  # difficulties share an observer
        key = items, load, it.favours, it.levels, it.afflictions
        if (row := self._conditions.get(key)) is None:
            if len(self._conditions) >= MOST_REMEMBERED:
                self._conditions.clear()
            row = self._conditions[key] = condition_row(world, it)
        return row


def starts(first: int, rows: Rows) -> list[int]:
    """Of each row in the flat observation, and of whatever follows the last."""
    return [first + row * len(rows.features) for row in range(rows.count + 1)]


def facts(outlook: Outlook, question: Question | None) -> bytes:
    world, me = outlook.world, outlook.me
    situation = (
        *(world.status == 2, world.difficulty.spawns_first, world.deep_darkness, outlook.is_bound),
        min(world.round - world.began, MOST_BYTE),
        int(CERTAIN * world.mission.progress(world)) if world.round else 0,
        *(len(world.breaches), len(world.strongholds), len(world.found), len(world.lost)),
        len(world.waiting),
        min(world.lp[me.team], MOST_BYTE),
        min(sum(world.lp) - world.lp[me.team], MOST_BYTE),
        *(me.actions, me.prayers, me.moves, outlook.to_goal, len(world.stacks.get(me.zone, ()))),
    )
    asked = ASK_FLAGS[question.ask.name if question else None]
    return MISSION_FLAGS[world.title] + asked + bytes(situation)


def condition_row(world: CoopWorld, it: CoopWielder) -> bytes:
    kit, spare = world.rulebook.kit(it), max(world.difficulty.overwhelmed_at - it.burdens, 0)
    light = min(max(0, *kit.light[0].values()), features.FEW)
    return bytes(
        [
            *(it.burdens, spare, not spare),
            *(each in it.afflictions for each in pieces.AFFLICTIONS),
            *(light, min(kit.faith + kit.strike, features.FEW), len(it.carried)),
            *((not it.main_hand) + (not it.alternate_hand), len(it.levels)),
            *(angel in it.angels for angel in ANGELS),
        ]
    )


def monarch_row(outlook: Outlook, it: Monarch) -> bytes:
    place = outlook.distances[it.zone], len(outlook.world.stacks.get(it.zone, ()))
    marks = [each in it.marks for each in WEAPON_TYPES]
    state = bytes((*marks, it.has_captive, *outlook.monarch(it)))
    return bytes(place) + NO_WIELDER + MONARCH_FLAGS[it.colour] + state
