"""Looking back on a game: how the dice fell, and which decisions cost the most."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from coven_rl.agents.search.budget import Reals
from coven_rl.agents.table.history import Estimate, History
from coven_rl.agents.table.judges import Critic, Judge, bank_of
from coven_rl.envs import State
from coven_rl.envs.core.bank import Bank, Ints
from coven_rl.envs.core.compiled import CompiledGame
from coven_rl.envs.core.guide import Guide
from coven_rl.envs.replays import Step

ROLLS_FOR_TALLIES, ROLLS_FOR_SWINGS = 1024, 32  # of each step that had dice
PLAIN_ROLLS = 2**14  # in all, if the rules are not compiled
SCREENING_TRIALS, CONFIRMING_TRIALS = 8, 96
SHORTLIST, MOST_SHOWN = 8, 3
STANDARD_ERRORS = 2  # that a cost must exceed
LEAST_COST = 0.01


class Tally(NamedTuple):
    title: str
    actual: int
    expected: float


class Luck(NamedTuple):
    """One player's. Swings are in expected score."""

    tallies: list[Tally]
    swing: float
    best: tuple[int, float] | None  # a step's number, and its swing
    worst: tuple[int, float] | None


class Mistake(NamedTuple):
    step: Step
    better: str
    cost: float  # in expected score


def estimates_of(history: History, judge: Judge) -> list[Estimate]:
    """For every position. A game that is watched asks at each step, so none is judged twice."""
    states = dict(enumerate(history.states))
    known = {
        at: row for at, (state, row) in dict(history.judged).items() if states.get(at) is state
    }
    if new := {at: state for at, state in states.items() if at not in known}:
        scores = judge.scores(list(new.values())).round(3).tolist()
        headings = (state.scene().heading for state in new.values())
        known.update(zip(new, map(Estimate, scores, headings), strict=True))
        history.judged.update({at: (state, known[at]) for at, state in new.items()})
    return [known[at] for at in states]


def luck_of(history: History, judge: Judge) -> list[Luck]:
    """Each step that rolled dice is set against what the same action brings with other dice."""
    guide, players = history.game.guide(), history.game.players
    rolled, titles = [step for step in history.steps if step.dice], guide.tallies()
    totals = history.state.counters()
    actual = np.reshape([totals[name] for name in titles], (len(titles), players))
    expected = actual.astype(float)
    swings, rolls = np.zeros((len(rolled), players)), rolls_for(history, len(rolled))
    for index, step in enumerate(rolled):
        before, after = history.states[step.number - 1 : step.number + 1]
        others = replayed(before, step, rolls)
        some = [after, *map(others.state, range(ROLLS_FOR_SWINGS))]
        scores = judge.scores(some)
        swings[index] = scores[0] - scores[1:].mean(axis=0)
        own = bank_of([after])
        if any(guide.keeping(state) is not None for state in some):
            let_dice_stand(guide, own, 1)
            let_dice_stand(guide, others, rolls)
        counters, came = others.counters(), own.counters()
        for row, name in enumerate(titles):
            expected[row] += counters[name].mean(axis=0) - came[name][0]
    return [
        Luck(
            list(
                map(Tally, titles.values(), map(int, actual[:, seat]), expected[:, seat].tolist())
            ),
            float(swings[:, seat].sum()),
            *(greatest(rolled, swings[:, seat], sign) for sign in (1, -1)),
        )
        for seat in range(players)
    ]


def rolls_for(history: History, steps: int) -> int:
    """The more steps there are, the more their errors cancel."""
    if isinstance(history.game, CompiledGame):
        return ROLLS_FOR_TALLIES
    return min(ROLLS_FOR_TALLIES, max(ROLLS_FOR_SWINGS, PLAIN_ROLLS // max(steps, 1)))


def replayed(state: State, step: Step, rolls: int) -> Bank:
    """Each step gets dice of its own, or all would err the same way."""
    rows = np.arange(rolls)
    samples = bank_of([state]).sample(np.zeros_like(rows), step.number * rolls + rows)
    samples.play(rows, np.full_like(rows, step.action))
    return samples


def let_dice_stand(guide: Guide, bank: Bank, size: int) -> None:
    """Dice that may be rerolled do nothing until a later step, which would hide their luck."""
    actions = {row: guide.keeping(bank.state(row)) for row in range(size)}
    if pending := {row: action for row, action in actions.items() if action is not None}:
        bank.play(np.array(list(pending)), np.array(list(pending.values())))


def greatest(steps: list[Step], swings: Reals, sign: int) -> tuple[int, float] | None:
    if not steps or (sign * swings).max() < LEAST_COST:
        return None
    index = int((sign * swings).argmax())
    return steps[index].number, float(swings[index])


def joined(team: Sequence[Luck]) -> Luck:
    """Teammates share their swings, and pool their tallies."""
    tallies = [
        Tally(own[0].title, sum(each.actual for each in own), sum(each.expected for each in own))
        for own in zip(*(luck.tallies for luck in team), strict=True)
    ]
    return team[0]._replace(tallies=tallies)


def costliest(history: History, judge: Critic, sides: Iterable[Collection[int]]) -> list[Mistake]:
    """Each side is given as those of its seats that are to be judged."""
    return [mistake for seats in sides for mistake in mistakes_of(history, judge, seats)]


def mistakes_of(history: History, judge: Critic, seats: Collection[int]) -> list[Mistake]:
    """A few trials make a shortlist. Fresh ones measure it, or noise would pass for mistakes."""
    steps = [step for step in history.steps if step.player in seats]
    before = {step.number: history.states[step.number - 1] for step in steps}
    better = dict(zip(before, judge.favourites([*before.values()]) if steps else [], strict=True))
    disputed = [step for step in steps if step.action != better[step.number]]
    if not disputed:
        return []

    def costs(some: list[Step], seeds: Ints) -> Reals:
        states = [before[step.number] for step in some]
        instead = judge.trials(states, [better[step.number] for step in some], seeds)
        return instead - judge.trials(states, [step.action for step in some], seeds)

    screened = costs(disputed, np.arange(SCREENING_TRIALS)).mean(axis=1)
    shortlist = [disputed[index] for index in np.argsort(-screened)[:SHORTLIST]]
    confirmed = costs(shortlist, SCREENING_TRIALS + np.arange(CONFIRMING_TRIALS))
    errors = confirmed.std(axis=1, ddof=1) / np.sqrt(CONFIRMING_TRIALS)
    found = [
        Mistake(step, before[step.number].describe(better[step.number]), float(cost))
        for step, cost, error in zip(shortlist, confirmed.mean(axis=1), errors, strict=True)
        if cost > max(STANDARD_ERRORS * error, LEAST_COST)
    ]
    return sorted(found, key=lambda mistake: -mistake.cost)[:MOST_SHOWN]
