"""Joining the format's steps to a game's own: which rule each step belongs to."""

from collections.abc import Callable
from typing import Any, NamedTuple

from coven_rl.envs.core.agenda import Steps, chosen_cell, then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.multiplayer import deployment, rounds, scoring
from coven_rl.envs.multiplayer.choices import (
    chosen_option,
    chosen_player,
    chosen_unit,
    offer_players,
)
from coven_rl.envs.multiplayer.roll_call import find_holders
from coven_rl.envs.multiplayer.state import (
    DECISIONS,
    FIRST_CODE,
    FIRST_ZONE,
    Battle,
    Happened,
    Step,
    join,
)

Rule = Callable[[Any, World], None]
RuleFor = Callable[[Any, World, int], None]  # a unit or a player
RuleWith = Callable[[Any, World, int, int], None]


@kernel
def no_reactions(battle: Battle, world: World, rival: int, unit: int) -> None:
    pass


class Hooks(NamedTuple):
    """A game's kernels. Each takes its state and the world, and may schedule its own steps.

    The game also sets a unit's `fought` when it makes a melee attack, and honours `barred`.
    """

    roll_call: Rule  # reports every unit, model and objective; see `roll_call.py`
    prepare: Rule  # between the roll-off that fills `war.picks` and the choice of zones
    offer_places: RuleFor  # the cells where a unit fits on `war.ground`
    place: RuleWith  # a unit on a cell, or for NONE in reserve; it is then no longer ready
    start_round: RuleFor  # given the winner of its first roll-off
    start_turn: RuleWith  # readies a player's units, reserves too, and gives command points
    activate: RuleFor  # a unit on the board
    arrive: RuleFor  # the rest of the activation of a unit that has just entered
    fight: RuleFor  # a unit's free melee attack
    end_round: Rule
    intervene: RuleWith = no_reactions  # a rival's reactions to a unit, if it schedules INTERVENE


def bind(hooks: Hooks, game: Steps) -> Steps:
    """The rules of the format and the game together. The game says what is left to chance."""
    take_stock = stock_by(hooks)
    offer_own, resolve_own, carry_out_own = offers_by(hooks), resolver_by(hooks), doer_by(hooks)
    is_games_decision, offer_games, resolve_games, carry_out_games, is_left_to_chance = game

    @kernel
    def is_decision(battle: Battle) -> bool:
        if battle.task.step < FIRST_CODE:
            return is_games_decision(battle)
        return battle.task.step < FIRST_CODE + DECISIONS

    @kernel
    def offer_choices(battle: Battle, world: World) -> None:
        if battle.task.step < FIRST_CODE:
            offer_games(battle, world)
        else:
            offer_own(battle, world)

    @kernel
    def resolve(battle: Battle, world: World, action: int) -> None:
        if battle.task.step < FIRST_CODE:
            resolve_games(battle, world, action)
        else:
            resolve_own(battle, world, action)
        take_stock(battle, world)
        if battle.task.step == Step.ENTER:
            deployment.bar_if_near(battle, world, battle.task.subject)
            take_stock(battle, world)  # so that the game learns of it

    @kernel
    def carry_out(battle: Battle, world: World) -> None:
        if battle.task.step < FIRST_CODE:
            carry_out_games(battle, world)
        else:
            carry_out_own(battle, world)
        take_stock(battle, world)

    return Steps(is_decision, offer_choices, resolve, carry_out, is_left_to_chance)


def stock_by(hooks: Hooks) -> Rule:
    """Brings the format's record up to date. A restored state needs it before it is played."""
    roll_call = hooks.roll_call

    @kernel
    def take_stock(battle: Battle, world: World) -> None:
        roll_call(battle, world)
        find_holders(battle.war)

    return take_stock


def offers_by(hooks: Hooks) -> Rule:
    offer_places = hooks.offer_places

    @kernel
    def offer_own(battle: Battle, world: World) -> None:
        step, rules = battle.task.step, world.rules.war
        if step == Step.ZONE:
            deployment.offer_zones(battle, rules)
        elif step in (Step.DEPLOY, Step.ACTIVATE):
            deployment.offer_ready_units(battle)
        elif step in (Step.PLACE, Step.ENTER):
            deployment.chart_ground(battle, world)
            offer_places(battle, world, battle.task.subject)
            deployment.offer_reserve(battle, rules)
        elif step == Step.NEXT_PLAYER:
            offer_players(battle, rules, rounds.yet_to_go(battle.war, rules))
        elif step == Step.INTERVENE:
            offer_players(battle, rules, battle.task.value)
        elif step == Step.FIGHT_ORDER:
            rounds.offer_fight_order(battle, rules)
        elif step == Step.FIGHTER:
            rounds.offer_fighters(battle, rules)

    return offer_own


def resolver_by(hooks: Hooks) -> RuleFor:
    place, activate, arrive = hooks.place, hooks.activate, hooks.arrive
    fight, intervene = hooks.fight, hooks.intervene

    @kernel
    def set_up(battle: Battle, world: World, unit: int, cell: int) -> None:
        place(battle, world, unit, cell)
        if cell == NONE:
            note(world.log, Happened.RESERVE, unit, NONE)
        elif battle.task.step == Step.ENTER and battle.task.value == NONE:
            arrive(battle, world, unit)

    @kernel
    def resolve_own(battle: Battle, world: World, action: int) -> None:
        war, rules, task, player = battle.war, world.rules.war, battle.task, battle.player
        unit, named = chosen_unit(battle, action), chosen_player(battle, rules, action)
        if task.step == Step.ZONE:
            deployment.choose_zone(battle, world, chosen_option(rules, action) - FIRST_ZONE)
        elif task.step == Step.DEPLOY:
            then(battle, Step.PLACE, player, unit, NONE)
            then(battle, Step.NEXT_DEPLOYMENT, player, NONE, task.value + 1)
        elif task.step in (Step.PLACE, Step.ENTER):
            set_up(battle, world, task.subject, chosen_cell(battle, world, action))
        elif task.step == Step.NEXT_PLAYER:
            rounds.name_next_player(battle, rules, named)
        elif task.step == Step.ACTIVATE:
            war.active = player
            if war.units[unit].placed:
                activate(battle, world, unit)
            else:
                then(battle, Step.ENTER, player, unit, NONE)
            then(battle, Step.NEXT_ACTIVATION, player, NONE, task.value + 1)
        elif task.step == Step.INTERVENE:
            intervene(battle, world, named, task.subject)
            then(battle, Step.INTERVENE, player, task.subject, task.value & ~(1 << named))
        elif task.step == Step.FIGHT_ORDER:
            join(war.fighters, named)
            then(battle, Step.FIGHT_ORDER, player, NONE, NONE)
        elif task.step == Step.FIGHTER:
            war.units[unit].fought = True
            note(world.log, Happened.FIGHT, unit, NONE)
            fight(battle, world, unit)
            then(battle, Step.NEXT_FIGHTER, player, NONE, task.value + 1)

    return resolve_own


def doer_by(hooks: Hooks) -> Rule:
    prepare, start_round = hooks.prepare, hooks.start_round
    start_turn, end_round = hooks.start_turn, hooks.end_round

    @kernel
    def play_round(battle: Battle, world: World) -> None:
        rounds.start_round(battle.war, world)
        winner = rounds.roll_for_turn(battle.war, world)
        start_round(battle, world, winner)
        then(battle, Step.NEXT_PLAYER, winner, NONE, NONE)
        then(battle, Step.END_ROUND, winner, NONE, NONE)

    @kernel
    def carry_out_own(battle: Battle, world: World) -> None:
        war, rules, task, player = battle.war, world.rules.war, battle.task, battle.player
        if task.step == Step.ZONE_ROLL_OFF:
            deployment.roll_for_zones(war, world)
            prepare(battle, world)
            deployment.call_for_deployment(battle, rules)
        elif task.step == Step.NEXT_DEPLOYMENT:
            rounds.alternate(battle, Step.DEPLOY, war.picks, task.value)
        elif task.step == Step.START_ROUND and war.battle_round < rules.rounds:
            play_round(battle, world)
        elif task.step == Step.START_ROUND:
            battle.done = True
        elif task.step == Step.TURN_ROLL_OFF:
            then(battle, Step.NEXT_PLAYER, rounds.roll_for_turn(war, world), NONE, NONE)
        elif task.step == Step.START_TURN:
            rounds.start_turn(war, world, player)
            start_turn(battle, world, player, rules.command_points)
        elif task.step == Step.NEXT_ACTIVATION:
            rounds.next_activation(battle, rules, task.value)
        elif task.step == Step.START_FIGHT:
            rounds.start_fight(battle, rules, player)
        elif task.step == Step.NEXT_FIGHTER:
            rounds.alternate(battle, Step.FIGHTER, war.fighters, task.value)
        elif task.step == Step.SCORE:
            scoring.score(war, world, player)
        elif task.step == Step.END_ROUND:
            end_round(battle, world)
            then(battle, Step.START_ROUND, player, NONE, NONE)

    return carry_out_own
