"""Looking over the battlefield for one model, so that each cell is then quick to judge."""

from coven_rl.agents.coven.tactician.outlook import (
    Foe,
    Outlook,
    can_charge,
    can_reach,
    moves_left,
    to_doom,
)
from coven_rl.agents.coven.tactician.targets import (
    attack_worth,
    grip_worth,
    pressure,
    push_worth,
)
from coven_rl.agents.coven.tactician.worth import relic_worth, search_worth
from coven_rl.envs.core.board import COVER_THERE, SIGHT, column_and_row, within
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import byte, kernel, widen
from coven_rl.envs.core.records import NONE, Array, Byte
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.attacks import can_attack, to_injure
from coven_rl.envs.coven.forecast import injuries_from_afar, marksman_injuries, open_hand_risk
from coven_rl.envs.coven.missions import in_play
from coven_rl.envs.coven.models import is_enemy, is_friend, on_board, weapon_in
from coven_rl.envs.coven.state import CORPSES, MOST_CORPSES, RELIC, SLOTS, Battle, Model, Step

HIDDEN, OBSCURED, EXPOSED = range(3)


@kernel
def survey(battle: Battle, world: World, outlook: Outlook, model: Model) -> None:
    rules, weights = world.rules, outlook.weights
    outlook.moves = moves_left(battle, rules, model)
    if battle.task.step == Step.SUMMON:  # the bearer stands in for what it summons
        outlook.moves += rules.summons_act_at_once
    outlook.caution = weights.before_acting if model.ready else 1.0
    if battle.turn == 0:
        outlook.caution = weights.deploying
    outlook.toll = weights.toll * toll(battle, world, model)
    outlook.relic, outlook.search = relic_worth(battle, rules), search_worth(battle, rules)
    outlook.relic_lure = outlook.relic * relic_lure(battle, outlook, model)
    list_friends(battle, outlook, model)
    list_corpses(battle, world, outlook, model)
    outlook.foe_count = 0
    for enemy in battle.models:
        if is_enemy(battle, model.owner, enemy):
            foe = outlook.foes[outlook.foe_count]
            size_up_target(battle, world, outlook, model, enemy, foe)
            size_up_threat(battle, world, outlook, model, enemy, foe)
            outlook.foe_count += 1


@kernel
def toll(battle: Battle, world: World, mover: Model) -> float:
    """The mean Injuries from Open Hand and Relentless Marksman, if the model leaves its cell."""
    step, sniped = battle.task.step, 0.0
    if step == Step.MOVE and not battle.marksman_offered:
        for gunner in battle.models:
            shoots = gunner.traits.marksman_dice and is_enemy(battle, mover.owner, gunner)
            if shoots and can_attack(battle, world, gunner, mover, True):
                sniped = max(sniped, marksman_injuries(battle, world, gunner, mover))
    moving = step in (Step.MOVE, Step.ZEAL_MOVE)
    return sniped + open_hand_risk(battle, world, mover) if moving else 0.0


@kernel
def relic_lure(battle: Battle, outlook: Outlook, model: Model) -> float:
    weights, carrier = outlook.weights, battle.relic.carrier
    if not in_play(battle, RELIC) or carrier == model.index:
        return 0.0
    fitness = 1 + weights.sturdy_seeker * to_doom(model)
    if carrier == NONE or to_doom(battle.models[carrier]) == 0:
        return fitness * weights.loose_relic
    friendly = battle.models[carrier].owner == model.owner
    return fitness * (weights.escort if friendly else weights.chase)


@kernel
def list_friends(battle: Battle, outlook: Outlook, model: Model) -> None:
    outlook.friend_count, outlook.leader = 0, NONE
    for friend in battle.models:
        if is_friend(model.owner, friend) and friend.index != model.index:
            if friend.traits.leader:
                outlook.leader = friend.cell
            if to_doom(friend):
                outlook.friends[outlook.friend_count] = friend.cell
                outlook.friend_count += 1


@kernel
def list_corpses(battle: Battle, world: World, outlook: Outlook, model: Model) -> None:
    """The doomed count too, while there is a turn left to search them in."""
    outlook.corpse_count = 0
    for corpse in range(battle.corpse_count):
        list_corpse(battle, world, outlook, model, widen(battle.corpses[corpse]), True)
    if in_play(battle, CORPSES) and battle.turn < world.rules.turns:
        for other in battle.models:
            if on_board(other) and to_doom(other) == 0 and outlook.corpse_count < MOST_CORPSES:
                list_corpse(battle, world, outlook, model, other.cell, False)


@kernel
def list_corpse(
    battle: Battle, world: World, outlook: Outlook, model: Model, cell: int, searchable: bool
) -> None:
    weights, rules, rivals = outlook.weights, world.rules, 1.0
    for other in battle.models:
        survives = on_board(other) and other.index != model.index and to_doom(other) > 0
        if survives and can_reach(world, cell, other.cell, rules.interact_range):
            friendly = other.owner == model.owner
            rivals += weights.corpse_crowding if friendly else weights.corpse_contest
    lure = outlook.corpses[outlook.corpse_count]
    lure.cell, lure.searchable = cell, searchable
    lure.worth = outlook.search * (1.0 if searchable else weights.corpse_to_be) / rivals
    outlook.corpse_count += 1


@kernel
def size_up_target(
    battle: Battle, world: World, outlook: Outlook, model: Model, enemy: Model, foe: Foe
) -> None:
    rules, support = world.rules, pressure(battle, world, enemy, model.index)
    for led in range(2):
        for covered in range(2):
            needed = to_injure(rules, enemy, covered == 1, led * rules.leader_bonus)
            blow, shot = best_attacks(battle, world, outlook, model, enemy, needed, support)
            foe.blow[led][covered], foe.shot[led][covered] = blow, shot
    foe.push = push_worth(battle, world, outlook, enemy) if mean(model.traits.push) > 0 else 0.0
    foe.grip = grip_worth(battle, world, outlook, model, enemy)
    foe.screen_count = 0
    for other in battle.models:
        third = on_board(other) and other.index != model.index and other.index != enemy.index
        if third and within(world.board, enemy.cell, other.cell, rules.cover_range):
            foe.screens[foe.screen_count] = other.cell
            foe.screen_count += 1


@kernel
def best_attacks(
    battle: Battle,
    world: World,
    outlook: Outlook,
    model: Model,
    enemy: Model,
    needed: int,
    support: float,
) -> tuple[float, float]:
    """The worth of a model's best Melee and best Ranged Attack, wherever the two stand."""
    blow = shot = 0.0
    for slot in range(SLOTS):
        weapon = weapon_in(world.rules, model, slot)
        if weapon.usable and (weapon.ranged or slot == model.melee):
            worth = attack_worth(battle, world, outlook, model, weapon, enemy, needed, support)
            if weapon.ranged:
                shot = max(shot, worth)
            else:
                blow = max(blow, worth)
    return blow, shot


@kernel
def size_up_threat(
    battle: Battle, world: World, outlook: Outlook, model: Model, enemy: Model, foe: Foe
) -> None:
    rules, weights = world.rules, outlook.weights
    foe.cell, foe.ready, foe.marksman = enemy.cell, enemy.ready, enemy.traits.marksman_dice > 0
    foe.lasting = to_doom(enemy) > 0 and battle.turn < rules.turns
    foe.orator = enemy.ready and mean(enemy.traits.push) > 0
    targets = 1.0
    if battle.relic.carrier != model.index:  # nothing distracts from the carrier
        for friend in range(outlook.friend_count):
            targets += weights.decoy * can_charge(world, enemy.cell, outlook.friends[friend])
    blow, _ = injuries_from_afar(battle, rules, enemy, enemy.melee, model)
    bare, covered = injuries_from_afar(battle, rules, enemy, enemy.ranged, model)
    foe.charge = weights.charge * blow / targets
    foe.fire[0], foe.fire[1] = weights.fire * bare / targets, weights.fire * covered / targets
    foe.reaction = injuries_from_afar(battle, rules, enemy, enemy.reaction, model)[0]
    if bare and (foe.ready or foe.lasting):
        find_vantage(world, foe)


@kernel
def find_vantage(world: World, foe: Foe) -> None:
    """A few cells stand for all that it could Move to: the farthest towards each compass point."""
    for cell in range(len(foe.vantage)):
        foe.vantage[cell] = HIDDEN
    for east in range(-1, 2):
        for south in range(-1, 2):
            look_from(foe.vantage, world.board.links[farthest(world, foe.cell, east, south)])


@kernel
def farthest(world: World, start: int, east: int, south: int) -> int:
    board = world.board
    column, row = column_and_row(board, start)
    for inches in range(world.rules.move, 0, -1):
        x, y = column + east * inches, row + south * inches
        cell: int = y * board.width + x
        inside = 0 <= x < board.width and 0 <= y < board.height
        if inside and board.paths[start][cell] <= world.rules.move:
            return cell
    return start


@kernel
def look_from(vantage: Array[Byte], links: Array[Byte]) -> None:
    for cell in range(len(vantage)):
        view = byte(OBSCURED) if links[cell] & COVER_THERE else byte(EXPOSED)
        vantage[cell] = max(vantage[cell], view if links[cell] & SIGHT else byte(HIDDEN))
