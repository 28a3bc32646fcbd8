"""Orders. Fury and Faith last the turn; Smite and Zeal happen once."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.dice import mean, total
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.coven.agenda import offer_model, offer_option
from coven_rl.envs.coven.attacks import injure, roll_attack, to_injure
from coven_rl.envs.coven.models import is_friend, on_board
from coven_rl.envs.coven.state import (
    FIRST_ORDER,
    Battle,
    Happened,
    Model,
    Order,
    Purpose,
    Rules,
    Step,
)


@kernel
def call_for_orders(battle: Battle, rules: Rules, players: int) -> None:
    for turn in range(players):
        player = (battle.initiative + turn) % players
        proclaim(battle, rules, player, NONE)
        then(battle, Step.ORDER, player, NONE, NONE)
        if rules.orders_resolve_when_chosen:
            then(battle, Step.RESOLVE_ORDER, player, NONE, NONE)
    if not rules.orders_resolve_when_chosen:
        for turn in range(players):
            then(battle, Step.RESOLVE_ORDER, (battle.initiative + turn) % players, NONE, NONE)


@kernel
def offer_orders(battle: Battle, rules: Rules) -> None:
    for order in range(rules.doctrines[battle.player].order_count):
        if not battle.sides[battle.player].used_orders[order]:
            offer_option(battle, FIRST_ORDER + order)


@kernel
def choose_order(battle: Battle, world: World, order: int) -> None:
    battle.sides[battle.player].used_orders[order] = True
    proclaim(battle, world.rules, battle.player, order)
    note(world.log, Happened.ORDER, battle.player, order)


@kernel
def proclaim(battle: Battle, rules: Rules, player: int, order: int) -> None:
    """Put an Order, or NONE, in force."""
    side = battle.sides[player]
    side.order, side.attack_dice, side.ignore_on = order, 0, 0
    if order != NONE:
        side.attack_dice = order_of(battle, rules, player).attack_dice
        side.ignore_on = order_of(battle, rules, player).ignore_on


@kernel
def order_of(battle: Battle, rules: Rules, player: int) -> Order:
    return rules.doctrines[player].orders[battle.sides[player].order]


@kernel
def resolve_order(battle: Battle, rules: Rules, player: int) -> None:
    if battle.sides[player].order == NONE:
        return
    order = order_of(battle, rules, player)
    if mean(order.smite_dice) > 0:
        then(battle, Step.SMITE, player, NONE, NONE)
    if mean(order.move) > 0:
        then(battle, Step.ZEAL, player, NONE, 0)


@kernel
def offer_smite_targets(battle: Battle) -> None:
    for model in battle.models:
        if on_board(model):
            offer_model(battle, model)


@kernel
def smite(battle: Battle, world: World, target: Model) -> None:
    """No model makes this Attack, so it has no cover, Leader, Crit effect or theft."""
    player = battle.player
    note(world.log, Happened.SMITE, target.index, player)
    number = order_of(battle, world.rules, player).smite_dice
    dice = total(world.dice, world.log, number, Purpose.ATTACK_DICE)
    dice += battle.sides[player].attack_dice
    hits, _, _ = roll_attack(world, dice, to_injure(world.rules, target, False, 0), 0)
    injure(battle, world, player, target, hits)


@kernel
def zeal(battle: Battle, world: World, player: int, unit: int) -> None:
    """Roll for one unit and move its models; then on to the next unit."""
    inches = NONE
    for model in battle.models:
        if is_friend(player, model) and model.unit == unit:
            if inches == NONE:
                number = order_of(battle, world.rules, player).move
                inches = total(world.dice, world.log, number, Purpose.ZEAL)
            then(battle, Step.ZEAL_MOVE, player, model.index, inches)
    if unit + 1 < battle.sides[player].units:
        then(battle, Step.ZEAL, player, NONE, unit + 1)
