"""Models that join in mid-battle: the Cursed Tome's Heretics, and a Relic's familiar."""

from coven_rl.envs.core.agenda import offer_cell
from coven_rl.envs.core.board import within
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import subject
from coven_rl.envs.coven.models import is_free, is_friend, new_unit, put, raise_model, vacancy
from coven_rl.envs.coven.state import PROFILE_SLOT, Battle, Rules, Step


@kernel
def arriving(battle: Battle, rules: Rules) -> int:
    """The profile that the gear in the task's slot brings."""
    gear = rules.gear[subject(battle).gear[battle.task.value]]
    return gear.weapon.crit_summons if battle.task.step == Step.SUMMON else gear.companion


@kernel
def can_summon(battle: Battle, rules: Rules, player: int, profile: int) -> bool:
    fielded = 0
    for model in battle.models:
        fielded += is_friend(player, model) and model.gear[PROFILE_SLOT] == profile
    if rules.summons_obey_list_limits and fielded >= rules.gear[profile].most:
        return False
    return vacancy(battle, rules, player) != NONE


@kernel
def offer_arrivals(battle: Battle, world: World) -> None:
    """With no room the model is lost."""
    bearer, rules = subject(battle), world.rules
    if battle.task.step == Step.SUMMON:
        allowed = can_summon(battle, rules, bearer.owner, arriving(battle, rules))
    else:
        allowed = vacancy(battle, rules, bearer.owner) != NONE
    for cell in range(len(battle.occupied) if allowed else 0):
        near = within(world.board, bearer.cell, cell, rules.summon_range)
        if near and is_free(battle, world, cell):
            offer_cell(battle, world, cell)


@kernel
def bring_in(battle: Battle, world: World, cell: int) -> None:
    """A summoned model is a new unit; a companion joins the bearer's, already activated."""
    bearer, joins = subject(battle), battle.task.step == Step.COMPANION
    unit = bearer.unit if joins else new_unit(battle, bearer.owner)
    model = raise_model(battle, world.rules, bearer.owner, arriving(battle, world.rules), unit)
    model.companion = joins
    model.ready = world.rules.summons_act_at_once and not joins
    put(battle, world, model, cell)
