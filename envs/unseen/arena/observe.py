"""What a seat observes. Rows are built as bytes, in the order of `features.py`, for speed."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from coven_rl.envs.core.layout import Bytes, Layout
from coven_rl.envs.unseen.arena import features
from coven_rl.envs.unseen.arena.attacks import Attack
from coven_rl.envs.unseen.arena.board import Board
from coven_rl.envs.unseen.arena.features import FAR, FEW, FORMS, MANY
from coven_rl.envs.unseen.arena.gifts import KINDS
from coven_rl.envs.unseen.arena.modes import MODES
from coven_rl.envs.unseen.arena.observe_cells import MOST_REMEMBERED, Planes
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder
from coven_rl.envs.unseen.arena.standing import goals_of
from coven_rl.envs.unseen.arena.targeting import reach
from coven_rl.envs.unseen.arena.vocabulary import ASKS
from coven_rl.envs.unseen.cards import GUARDIAN, SOARING, WARRIOR, Cards, Item
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.referee import Question

EMPTY_ROW = bytes(len(features.MODEL))
MOST_BYTE = 255


def one_hot(names: Sequence[str]) -> dict[str | None, bytes]:
    return {name: bytes(name == each for each in names) for name in (*names, None)}


MODE_FLAGS, ASK_FLAGS = one_hot(list(MODES)), one_hot([ask.name for ask in ASKS])


def item_row(item: Item | None) -> bytes:
    if item is None:
        return bytes(len(features.ITEM))
    return bytes(
        [*(item.form == f for f in FORMS), item.light, item.faith, item.strike, item.distance]
    )


class Observer:
    """It remembers the parts of observations that seldom change."""

    def __init__(self, layout: Layout, board: Board, cards: Cards, options: Sequence[str]) -> None:
        self.layout, self.planes = layout, Planes(board)
        self.items = {name: item_row(cards.items.get(name or "")) for name in (*options, None)}
        padding = bytes(len(features.OPTION) - len(features.ITEM))
        self.other_options = b"".join(
            self.items[name] + padding for name in options[len(COLOURS) :]
        )
        self.blank_colours = bytes(len(COLOURS) * len(features.OPTION))
        self.blank_cells = bytes(layout.cells.count * len(features.CELL))
        self._kits: dict[tuple[Any, ...], bytes] = {}

    def observe(self, arena: Arena, question: Question | None, seat: int) -> Bytes:
        me, about = arena.wielders[seat], question.about if question else {}
        subject = about.get("moved") or about.get("target") or me
        by_team = {each.team: each for each in arena.wielders if each.in_play}
        team_goals = {team: goals_of(arena, each) for team, each in by_team.items()}
        goals = [team_goals.get(each.team, ()) for each in arena.wielders]
        rows = [self.model_row(arena, each, me, subject, goals) for each in arena.wielders]
        choices = question.choices if question else ()
        has_cells = int in map(type, choices)
        parts = [
            self.facts(arena, question, me, goals),
            rows[seat],
            *rows,
            EMPTY_ROW * (self.layout.models.count - len(rows)),
            self.colour_rows(arena, me)
            if choices and choices[0] in COLOURS
            else self.blank_colours,
            self.other_options,
            self.cell_rows(arena, about.get("moved", me), goals, rows)
            if has_cells
            else self.blank_cells,
        ]
        return np.minimum(np.frombuffer(b"".join(parts), np.uint8), self.layout.flat_bounds)

    def facts(
        self, arena: Arena, question: Question | None, me: Wielder, goals: Sequence[tuple[int, ...]]
    ) -> bytes:
        about = question.about if question else {}
        teams = [team_row(arena, team, goals) for team in range(len(arena.teams))]
        ours = teams.pop(me.team)
        situation = (
            *(arena.elimination, arena.playing == me.team, arena.leader == me.team),
            arena.prize.zone != NOWHERE,
            min(arena.round, MOST_BYTE),
            sum([each.waiting for each in arena.wielders]),
            shortfall(about.get("attack")),
            *ours,
            *max(teams),
        )
        asked = ASK_FLAGS[question.ask.name if question else None]
        return (
            MODE_FLAGS[arena.mode_title] + asked + bytes(situation) + self.items[about.get("item")]
        )

    def model_row(
        self,
        arena: Arena,
        it: Wielder,
        me: Wielder,
        subject: Wielder,
        goals: Sequence[tuple[int, ...]],
    ) -> bytes:
        if it.zone == NOWHERE:
            return EMPTY_ROW
        distance = arena.board.distance[it.zone]
        to_goal = nearest(distance, goals[it.seat])
        situation = (
            *(it is me, it.team != me.team, arena.active == it.seat, it.waiting),
            *(it.frozen, len(it.protectors), arena.is_opposed(it)),
            *(arena.prize.carrier == it.seat, to_goal == 0, it.zone == arena.board.well),
            *(not arena.cards.lanterns.isdisjoint(it.armory), it is subject),
            *(SOARING in it.angels, GUARDIAN in it.angels, WARRIOR in it.angels),
            *(it.actions, it.prayers, min(len(it.armory), FEW)),
            to_goal,
            distance[me.zone] if me.zone != NOWHERE else FAR,
            to_goal if it.team == me.team else nearest(distance, goals[me.seat]),
        )
        return bytes(situation) + self.kit(arena, it)

    def kit(self, arena: Arena, it: Wielder) -> bytes:
        key = it.display, it.levels, it.main_hand, it.alternate_hand, it.armor
        if key not in self._kits:
            if len(self._kits) > MOST_REMEMBERED:
                self._kits.clear()
            kinds = set(map(type, arena.gifts(it)))
            weapons = [item for item in map(arena.item, it.equipped) if item and item.type]
            furthest = max((reach(arena, it, item) for item in weapons), default=0)
            hands = self.items[it.main_hand] + self.items[it.alternate_hand]
            rest = bytes([bool(it.armor), len(it.levels), min(furthest, FEW)])
            self._kits[key] = bytes(kind in kinds for kind in KINDS) + hands + rest
        return self._kits[key]

    def cell_rows(
        self,
        arena: Arena,
        subject: Wielder,
        goals: Sequence[tuple[int, ...]],
        rows: Sequence[bytes],
    ) -> bytes:
        pairs = zip(arena.wielders, rows, strict=True)
        reaches = [NOWHERE if each.frozen else row[-1] for each, row in pairs]  # it comes last
        return self.planes.rows(arena, subject, goals, reaches)

    def colour_rows(self, arena: Arena, me: Wielder) -> bytes:
        us, them, rows = arena.members(me.team), arena.opponents(me), []
        for colour, chamber in arena.board.chambers.items():
            distance = arena.board.distance[chamber]
            row = (
                sum(colour not in each.levels for each in us),
                colour in arena.teams[me.team].pages,
                any(colour in arena.teams[each.team].pages for each in them),
                *(nearest(distance, [each.zone for each in side]) for side in (us, them)),
            )
            rows.append(self.items[None] + bytes(row))
        return b"".join(rows)


def nearest(distance: Sequence[int], zones: Sequence[int]) -> int:
    return min(map(distance.__getitem__, zones)) if zones else FAR


def team_row(arena: Arena, team: int, goals: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    members, distance = arena.members(team), arena.board.distance
    return (
        min(round(MANY * arena.mode.progress(arena, team)), MANY),
        min(arena.teams[team].score, MANY),
        len(members),
        min([FAR, *[nearest(distance[each.zone], goals[each.seat]) for each in members]]),
    )


def shortfall(attack: Attack | None) -> int:
    return abs(attack.strength - attack.guard_strength) if attack else 0
