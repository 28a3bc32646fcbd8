"""What a seat observes. Rows are built as bytes, in the order of `features.py`, for speed."""

import functools
from collections.abc import Sequence

import numpy as np

from coven_rl.envs.core.layout import Bytes, Layout
from coven_rl.envs.unseen.arena import features
from coven_rl.envs.unseen.arena.attacks import Attack
from coven_rl.envs.unseen.arena.bearings import Bearing, bearing, fields_of_fire
from coven_rl.envs.unseen.arena.board import Board
from coven_rl.envs.unseen.arena.features import FAR, FEW, FORMS, LATE, MANY
from coven_rl.envs.unseen.arena.gifts import KINDS
from coven_rl.envs.unseen.arena.modes import MODES
from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder
from coven_rl.envs.unseen.arena.standing import goals_of, share_of
from coven_rl.envs.unseen.arena.targeting import reach
from coven_rl.envs.unseen.arena.vocabulary import ASKS
from coven_rl.envs.unseen.cards import ANGELS, Cards, Item
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.memo import Bounded, Memo
from coven_rl.envs.unseen.referee import Ask, Question
from coven_rl.envs.unseen.rows import BYTE, as_array, one_hot

EMPTY_ROW = bytes(len(features.MODEL))
TO_GOAL, REACH = map(list(features.MODEL).index, ("to_goal", "reach"))
GAME_OVER = Question(0, Ask("", ""), [""], {})


MODE_FLAGS, ASK_FLAGS = one_hot(list(MODES)), one_hot([ask.name for ask in ASKS])


def item_row(item: Item | None) -> bytes:
    if item is None:
        return bytes(len(features.ITEM))
    numbers = (min(each, FEW) for each in (item.light, item.faith, item.strike, item.distance))
    return bytes([*(item.form == form for form in FORMS), *numbers])


class Observer:
    """It remembers the parts of observations that seldom change."""

    def __init__(self, layout: Layout, board: Board, cards: Cards, options: Sequence[str]) -> None:
        self.layout, self.fields = layout, fields_of_fire(board)
        self.bearings = Memo(functools.partial(bearing, board))
        self.items = {name: item_row(cards.items.get(name or "")) for name in (*options, None)}
        padding = bytes(len(features.OPTION) - len(features.ITEM))
        self.other_options = b"".join(
            self.items[name] + padding for name in options[len(COLOURS) :]
        )
        self.blank_colours = bytes(len(COLOURS) * len(features.OPTION))
        self.blank_cells = bytes(layout.cells.count * len(features.CELL))
        self._kits: Bounded[bytes] = Bounded()

    def observe(self, arena: Arena, question: Question | None, seat: int) -> Bytes:
        _, ask, choices, about = question or GAME_OVER
        me = arena.wielders[seat]
        moved = about.get("moved", me)
        goals = [goals_of(arena, team) for team in range(len(arena.teams))]
        rows = self.model_rows(arena, me, about.get("target") or moved, goals)
        parts = (
            MODE_FLAGS[arena.mode_title],
            ASK_FLAGS[ask.name],
            situation(arena, me, about.get("attack"), rows),
            self.items[about.get("item")],
            rows[seat],
            *rows,
            EMPTY_ROW * (self.layout.models.count - len(rows)),
            self.colour_rows(arena, me) if choices[0] in COLOURS else self.blank_colours,
            self.other_options,
            self.cell_rows(arena, moved, goals, rows)
            if int in map(type, choices)
            else self.blank_cells,
        )
        return as_array(bytearray().join(parts))

    def model_rows(
        self, arena: Arena, me: Wielder, subject: Wielder, goals: Sequence[tuple[int, ...]]
    ) -> list[bytes]:
        bearings = [self.bearings[each] for each in goals]
        to_me, to_my_goal = self.bearing_of(me).nearest, bearings[me.team].nearest
        active, carrier, well = arena.active, arena.prize.carrier, arena.board.well
        rows = []
        for it in arena.wielders:
            if (zone := it.zone) == NOWHERE:
                rows.append(EMPTY_ROW)
                continue
            nearest, jump_saves, from_chambers = bearings[it.team][:3]
            row = (
                it is me,
                it.team != me.team,
                active == it.seat,
                it.waiting,
                it.frozen > 0,
                it.protectors != (),
                arena.is_opposed(it),
                carrier == it.seat,
                nearest[zone] == 0,
                zone == well,
                it is subject,
                it.actions if it.actions < FEW else FEW,
                it.prayers if it.prayers < FEW else FEW,
                nearest[zone],
                to_me[zone],
                to_my_goal[zone],
                from_chambers,
                jump_saves[zone],
            )
            rows.append(bytes(row) + self.kit(arena, it))
        return rows

    def bearing_of(self, wielder: Wielder) -> Bearing:
        return self.bearings[() if wielder.zone == NOWHERE else (wielder.zone,)]

    def kit(self, arena: Arena, it: Wielder) -> bytes:
        key = it.display, it.levels, it.main_hand, it.alternate_hand, it.armor, it.armory, it.angels
        return self._kits.get(key) or self._kits.keep(key, self.new_kit(arena, it))

    def new_kit(self, arena: Arena, it: Wielder) -> bytes:
        kinds = set(map(type, arena.gifts(it)))
        weapons = [item for item in map(arena.item, it.equipped) if item and item.type]
        furthest = max((reach(arena, it, item) for item in weapons), default=0)
        rest = (
            *(bool(it.armor), len(it.levels), min(furthest, FEW), min(len(it.armory), FEW)),
            not arena.cards.lanterns.isdisjoint(it.armory),
            *(angel in it.angels for angel in ANGELS),
        )
        hands = self.items[it.main_hand] + self.items[it.alternate_hand]
        return bytes(map(kinds.__contains__, KINDS)) + hands + bytes(rest)

    def cell_rows(
        self,
        arena: Arena,
        subject: Wielder,
        goals: Sequence[tuple[int, ...]],
        rows: Sequence[bytes],
    ) -> memoryview:
        """They are filled in only when a spot can be chosen."""
        bearings, start = self.bearings, arena.teams[subject.team].start
        allies, opponents = arena.allies(subject), arena.opponents(subject)
        ours = bearings[goals[subject.team]]
        theirs = bearings[goals[opponents[0].team] if opponents else ()]
        own = share_of(arena, subject, goals[subject.team])
        planes = (
            ours.nearest_spots,
            ours.mean_spots,
            bearings[own].nearest_spots,
            theirs.nearest_spots,
            self.bearing_of(subject).nearest_spots,
            bearings[tuple([each.zone for each in allies])].nearest_spots,
            bearings[tuple([each.zone for each in opponents])].nearest_spots,
            bearings[arena.board.well,].nearest_spots,
            bearings[() if start == NOWHERE else (start,)].nearest_spots,
            ours.inside_spots,
            theirs.inside_spots,
            *self.head_counts(subject, allies, opponents, rows),
        )
        spots = len(planes[0])
        return np.ndarray((spots, len(planes)), BYTE, b"".join(planes), 0, (1, spots)).copy().data

    def head_counts(
        self,
        subject: Wielder,
        allies: list[Wielder],
        opponents: list[Wielder],
        rows: Sequence[bytes],
    ) -> list[bytes]:
        """Of allies, opponents, targets and threats. Only walls block these lines of sight."""
        in_zone, in_reach = self.fields[0], self.fields[rows[subject.seat][REACH]]
        friends, foes, targets, threats = sum([in_zone[each.spot] for each in allies]), 0, 0, 0
        for each in opponents:
            targets += 0 if subject.frozen else in_reach[each.spot]
            if not each.frozen:
                foes += in_zone[each.spot]
                threats += self.fields[rows[each.seat][REACH]][each.spot]
        return [count.to_bytes(len(in_zone)) for count in (friends, foes, targets, threats)]

    def colour_rows(self, arena: Arena, me: Wielder) -> bytes:
        us, them, rows = arena.members(me.team), arena.opponents(me), []
        to_us, to_them = (self.bearings[tuple(e.zone for e in side)].nearest for side in (us, them))
        for colour, chamber in arena.board.chambers.items():
            row = (
                sum(colour not in each.levels for each in us),
                colour in arena.teams[me.team].pages,
                any(colour in arena.teams[each.team].pages for each in them),
                to_us[chamber],
                to_them[chamber],
            )
            rows.append(self.items[None] + bytes(row))
        return b"".join(rows)


def situation(arena: Arena, me: Wielder, attack: Attack | None, rows: Sequence[bytes]) -> bytes:
    waiting, teams = 0, []
    for index, team in enumerate(arena.teams):
        progress, standing, to_goal = round(MANY * arena.mode.progress(arena, index)), 0, FAR
        for each in arena.wielders:
            if each.team == index and each.zone != NOWHERE:
                standing += 1
                waiting += each.waiting
                way = rows[each.seat][TO_GOAL]
                to_goal = way if way < to_goal else to_goal
        teams.append((progress if progress < MANY else MANY, team.score, standing, to_goal))
    facts = (
        arena.elimination,
        arena.playing == me.team,
        arena.leader == me.team,
        arena.prize.zone != NOWHERE,
        arena.round if arena.round < LATE else LATE,
        waiting,
        min(abs(attack.strength - attack.guard_strength), MANY) if attack else 0,
    )
    ours = teams.pop(me.team)
    return bytes(facts + ours + max(teams))
