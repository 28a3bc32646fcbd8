"""A seat's observation: its facts and options here, its cells, models and Altars next door."""

from coven_rl.envs.core.agenda import next_player
from coven_rl.envs.core.board import depth, spot_in_view
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import kernel, level, widen
from coven_rl.envs.core.records import NONE, Array, Record
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_option, model_row, own_models, subject
from coven_rl.envs.coven.features import (
    CERTAIN,
    Facts,
    Observation,
    OptionRow,
    RelicFacts,
    SideFacts,
    eighths,
)
from coven_rl.envs.coven.forecast import backlash, chance, injuries_now, open_hand_risk
from coven_rl.envs.coven.missions import counters_held, in_play, quarter_of, relic_is_loose, scores
from coven_rl.envs.coven.models import is_doomed, weapon_in
from coven_rl.envs.coven.observe_altars import Altars, observe_altars
from coven_rl.envs.coven.observe_cells import (
    observe_board,
    observe_corpses,
    observe_legal_cells,
    offers_cells,
)
from coven_rl.envs.coven.observe_fights import observe_fights
from coven_rl.envs.coven.observe_models import Bearings, observe_legal_models, observe_models
from coven_rl.envs.coven.prospects import Prospects, prefetch_rows
from coven_rl.envs.coven.state import (
    FIRST_EDGE,
    FIRST_ORDER,
    FIRST_WEAPON,
    NO_GEAR,
    RITUAL,
    Battle,
    Rules,
    Step,
)

ATTACKING_STEPS = (Step.TARGET, Step.ATTACK_AGAIN, Step.SMITE, Step.MARKSMAN, Step.MARKSMAN_TARGET)


class Scratch(Record):
    prospects: Prospects
    bearings: Bearings
    altars: Altars


@kernel
def observe(battle: Battle, world: World, seat: int, seen: Observation, scratch: Scratch) -> None:
    """Fill in a zeroed observation. Only the deciding seat has its choices appraised."""
    rival = next_player(battle, seat)
    if offers_cells(battle):
        prefetch_rows(battle, world, scratch.prospects)
    observe_models(battle, world, seat, seen.models, scratch.bearings)
    observe_board(battle, world, seat, seen.cells)
    observe_corpses(battle, world, seat, seen.cells)
    observe_facts(battle, world, seat, seen.facts)
    observe_relic(battle, world, seat, seen.facts.relic)
    observe_side(battle, world, seat, rival, seen.facts.mine)
    observe_side(battle, world, rival, seat, seen.facts.theirs)
    if in_play(battle, RITUAL):
        observe_altars(battle, world, seat, seen, scratch.altars)
    observe_fights(battle, world, seat, seen.models)
    if battle.task.subject != NONE:
        seen.facts.subject = seen.models[model_row(battle, seat, subject(battle))]
    if seat != battle.player or battle.done:
        return
    seen.facts.deciding = True
    if battle.task.step in ATTACKING_STEPS:
        observe_legal_models(battle, world, seen.models)
    elif offers_cells(battle):
        observe_legal_cells(battle, world, seen.cells, scratch.prospects)
    elif battle.task.step == Step.WEAPON:
        observe_weapons(battle, world, seen.options)
    elif battle.task.step == Step.ORDER:
        observe_orders(battle, world.rules, seat, seen.options)
    elif battle.task.step == Step.EDGE:
        observe_edges(battle, world, seen.options)


@kernel
def observe_facts(battle: Battle, world: World, seat: int, facts: Facts) -> None:
    board = world.board
    observe_decision(battle, world, facts)
    facts.setting_up, facts.last_turn = battle.turn == 0, battle.turn == world.rules.turns
    facts.turns_left = world.rules.turns - battle.turn
    cells, from_view = len(battle.occupied), board.from_view[battle.sides[seat].edge]
    for seen_as, corner in enumerate((0, board.width - 1, cells - board.width, cells - 1)):
        quarter = quarter_of(board, widen(from_view[corner]))
        facts.sacrifices[seen_as] = level(battle.sacrifices[quarter])


@kernel
def observe_decision(battle: Battle, world: World, facts: Facts) -> None:
    step = battle.task.step
    if not battle.done:
        facts.decision[step] = True
    if step in (Step.MOVE, Step.ZEAL_MOVE):
        facts.open_hand_risk = eighths(open_hand_risk(battle, world, subject(battle)))
    if step in (Step.MOVE, Step.ZEAL_MOVE, Step.PUSH):
        facts.inches = battle.task.value
    if step == Step.ATTACK_AGAIN:
        facts.attacks_owed = level(battle.attacks_owed + 1)


@kernel
def observe_relic(battle: Battle, world: World, seat: int, facts: RelicFacts) -> None:
    gear = world.rules.gear[battle.relic.gear]
    if relic_is_loose(battle):
        facts.x, facts.y = spot_in_view(world.board, battle.sides[seat].edge, battle.relic.spot)
    facts.loose, facts.weapon = relic_is_loose(battle), gear.weapon.usable
    facts.companion = gear.companion != NO_GEAR and not battle.relic.claimed
    facts.heals, facts.teleports = gear.traits.heal, gear.traits.teleport_on
    facts.melee_dice, facts.ranged_dice = gear.traits.melee_dice, gear.traits.ranged_dice


@kernel
def observe_side(battle: Battle, world: World, player: int, rival: int, facts: SideFacts) -> None:
    side, rules = battle.sides[player], world.rules
    facts.vp, facts.lead = level(side.vp), level(max(side.vp - battle.sides[rival].vp, 0))
    facts.initiative = battle.initiative == player
    facts.finished_first = battle.first_finished == player
    alive = ready = doomed = 0
    for index in own_models(battle, player):
        model = battle.models[index]
        alive, ready = alive + model.alive, ready + model.ready
        doomed += model.alive & is_doomed(model)
    facts.models, facts.ready, facts.doomed = alive, ready, doomed
    carrier = battle.relic.carrier
    facts.has_relic = carrier != NONE and battle.models[carrier].owner == player
    for kind in range(len(facts.scores)):
        facts.scores[kind] = scores(battle, rules, player, kind)
    facts.altar_vp = level(counters_held(battle, world, player))
    for corpse in range(battle.corpse_count):
        rows_in = depth(world.board, side.edge, widen(battle.corpses[corpse]))
        facts.corpses += 2 * rows_in <= world.board.height
    facts.attack_dice, facts.ignored = side.attack_dice, share_ignored(rules, side.ignore_on)
    observe_orders_left(battle, rules, player, facts)


@kernel
def observe_orders_left(battle: Battle, rules: Rules, player: int, facts: SideFacts) -> None:
    side = battle.sides[player]
    fury = faith = smite = zeal = False
    for index in range(rules.doctrines[player].order_count):
        order, unused = rules.doctrines[player].orders[index], side.used_orders[index] == 0
        fury |= unused & (order.attack_dice > 0)
        faith |= unused & (order.ignore_on > 0)
        smite |= unused & (order.smite_dice.count + order.smite_dice.plus > 0)
        zeal |= unused & (order.move.count + order.move.plus > 0)
    facts.fury_left, facts.faith_left, facts.smite_left, facts.zeal_left = fury, faith, smite, zeal


@kernel
def share_ignored(rules: Rules, ignore_on: int) -> int:
    return level(CERTAIN * chance(rules, ignore_on)) if ignore_on else 0


@kernel
def observe_orders(battle: Battle, rules: Rules, seat: int, rows: Array[OptionRow]) -> None:
    for index in range(rules.doctrines[seat].order_count):
        if not battle.sides[seat].used_orders[index]:
            order, row = rules.doctrines[seat].orders[index], rows[FIRST_ORDER + index]
            row.attack_dice, row.ignored = order.attack_dice, share_ignored(rules, order.ignore_on)
            row.smite_dice, row.move = level(mean(order.smite_dice)), level(mean(order.move))


@kernel
def observe_weapons(battle: Battle, world: World, rows: Array[OptionRow]) -> None:
    attacker, target = subject(battle), battle.models[battle.task.value]
    for choice in range(battle.legal_count):
        option = chosen_option(battle, widen(battle.legal[choice]))
        row, slot = rows[option], option - FIRST_WEAPON
        weapon = weapon_in(world.rules, attacker, slot)
        row.damage = eighths(injuries_now(battle, world, attacker, slot, target))
        row.ranged, row.summons = weapon.ranged, weapon.crit_summons != NO_GEAR
        row.backlash = eighths(backlash(battle, world.rules, attacker, weapon))


@kernel
def observe_edges(battle: Battle, world: World, rows: Array[OptionRow]) -> None:
    board = world.board
    for choice in range(battle.legal_count):
        option, pieces = chosen_option(battle, widen(battle.legal[choice])), 0
        for piece in range(board.terrain_count):
            pieces += 2 * board.terrain[option - FIRST_EDGE][piece] >= len(board.wall)
        rows[option].terrain = level(pieces)
