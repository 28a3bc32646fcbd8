"""The agenda of a compiled game: how rules schedule what comes next, and offer choices.

Each rule schedules the steps that follow it, so a reaction or a reroll is just one more step.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from coven_rl.envs.core.dice import draw
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE, Array, Record
from coven_rl.envs.core.world import World


class Task(Record):
    """A step on the agenda, with what it needs to remember."""

    step: int
    player: int
    subject: int  # a model or a unit, as the game has it
    value: int  # whatever else the step says


class Contest(Protocol):
    """The fields of a state that the agenda works with."""

    player: int
    done: bool
    task: Task
    agenda_count: int
    agenda: Array[Task]  # a stack: the next task is last
    legal_count: int
    legal: Array[int]

    @property
    def sides(self) -> Array[Any]:
        """Each has the `edge` that it sees the board from."""

    @property
    def occupied(self) -> Array[int]:
        """By cell."""


class Steps(NamedTuple):
    """A game's rules, as kernels that each look at the current `task`."""

    is_decision: Callable[[Any], bool]
    offer_choices: Callable[[Any, World], None]  # rolls no dice, and changes nothing else
    resolve: Callable[[Any, World, int], None]  # does what was decided
    carry_out: Callable[[Any, World], None]  # does a step that needs no decision
    is_left_to_chance: Callable[[Any, World], bool]  # a decision that is drawn by lot


def play_by(steps: Steps) -> Callable[[Any, World, int], None]:
    is_decision, offer_choices, resolve, carry_out, is_left_to_chance = steps

    @kernel
    def play(battle: Contest, world: World, action: int) -> None:
        """Play a legal action, or NONE, and carry on until somebody has a real choice."""
        while not battle.done:
            older = battle.agenda_count
            if action != NONE:
                resolve(battle, world, action)
                commit(battle, older)
                action = NONE
                continue
            battle.agenda_count = older = older - 1
            battle.task = battle.agenda[older]
            battle.player, battle.legal_count = battle.task.player, 0
            if not is_decision(battle):
                carry_out(battle, world)
                commit(battle, older)
                continue
            offer_choices(battle, world)
            if battle.legal_count == 1:
                action = widen(battle.legal[0])
            elif battle.legal_count and is_left_to_chance(battle, world):
                action = widen(battle.legal[draw(world.dice, battle.legal_count)])
            elif battle.legal_count:
                return

    return play


@kernel
def then(battle: Contest, step: int, player: int, subject: int, value: int) -> None:
    """Schedule a step. Those that one rule schedules run in order, before any older ones."""
    task = battle.agenda[battle.agenda_count]
    task.step, task.player, task.subject, task.value = step, player, subject, value
    battle.agenda_count += 1


@kernel
def commit(battle: Contest, older: int) -> None:
    """Turn over the newly scheduled tasks, so that the first of them is on top of the stack."""
    for offset in range((battle.agenda_count - older) // 2):
        low, high = battle.agenda[older + offset], battle.agenda[battle.agenda_count - 1 - offset]
        low.step, high.step = high.step, low.step
        low.player, high.player = high.player, low.player
        low.subject, high.subject = high.subject, low.subject
        low.value, high.value = high.value, low.value


@kernel
def next_player(battle: Contest, player: int) -> int:
    return (player + 1) % len(battle.sides)


@kernel
def offer(battle: Contest, action: int) -> None:
    battle.legal[battle.legal_count] = action
    battle.legal_count += 1


@kernel
def offer_cell(battle: Contest, world: World, cell: int) -> None:
    """Actions name cells as the deciding player sees them, from their own edge."""
    offer(battle, widen(world.board.to_view[battle.sides[battle.player].edge][cell]))


@kernel
def chosen_cell(battle: Contest, world: World, action: int) -> int:
    """The cell that an action names, or NONE."""
    if action >= len(battle.occupied):
        return NONE
    return widen(world.board.from_view[battle.sides[battle.player].edge][action])
