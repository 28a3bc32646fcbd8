"""The tactician's weights, which change as the battle goes on."""

from pathlib import Path

import numpy as np

from coven_rl.envs.core.files import read_toml
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.records import Record, dtype_of

TUNED = Path(__file__).with_name("weights.toml")
STAGES = 4  # the last three turns, and all that comes before them


class Weights(Record):
    """`weights.toml` explains them."""

    # Worth
    life: float
    life_with_corpses: float
    life_with_altars: float
    life_with_relic: float
    melee_die: float
    ranged_die: float
    repeating_die: float
    summoning_die: float
    leader: float
    last_survivor: float
    hit_point: float
    carrier: float
    holder: float
    corpse_ground: float
    enemy_ground: float
    own_ground: float
    sacrifice: float

    # Targets
    wound: float
    follow_up: float
    provocation: float
    summon: float
    backlash: float
    theft: float
    doomed_theft: float
    push: float
    push_holder: float
    push_carrier: float
    push_melee_die: float
    open_hand: float

    # Objectives
    horizon: float
    first_move: float
    second_move: float
    out_of_reach: float
    search: float
    corpse: float
    more_corpses: float
    corpse_to_be: float
    corpse_crowding: float
    corpse_contest: float
    own_corpse: float
    altar: float
    altar_in_reach: float
    bare_altar: float
    likely_sacrifice: float
    reliance: float
    final_reliance: float
    pick_up: float
    loose_relic: float
    chase: float
    escort: float
    sturdy_seeker: float
    dropped_relic: float

    # Positions
    attack: float
    hunt: float
    hunt_at_once: float
    line_of_fire: float
    company: float
    aura: float
    distance: float
    shooter_distance: float
    carrier_distance: float
    carrier_company: float
    centre: float
    teleport: float

    # Dangers
    charge: float
    fire: float
    moving_fire: float
    decoy: float
    marksman: float
    held: float
    toll: float
    next_turn: float
    fear: float
    forfeit: float
    shove: float
    scratch: float
    robbery: float
    later_robbery: float
    taker_caution: float
    before_acting: float
    deploying: float

    # Activation
    first_to_strike: float
    first_to_catch: float
    first_to_shoot: float
    first_in_reach: float
    first_to_search: float
    first_to_contest: float
    first_to_pick_up: float
    first_to_steal: float
    first_carrier: float
    first_hunted_carrier: float
    first_doomed: float
    first_threatened: float
    first_engaged: float
    first_holder: float
    first_orator: float
    first_worth: float

    # Orders
    fury: float
    fury_attacker: float
    fury_into_faith: float
    faith: float
    faith_peril: float
    faith_answer: float
    faith_carrier: float
    smite: float
    smite_harm: float
    smite_into_faith: float
    smite_carrier: float
    smite_relic: float
    zeal_corpses: float
    zeal_altars: float
    zeal_loose_relic: float
    zeal_own_relic: float
    zeal_lost_relic: float
    zeal_stranded: float

    # Setup
    edge_terrain: float
    corpse_depth: float
    corpse_flank: float
    deploy_worth: float


def load_weights() -> Records:
    """A record for each stage."""
    stages, table = np.zeros(STAGES, dtype_of(Weights)), read_toml(TUNED)
    for name in Weights.__annotations__:
        stages[name] = table[name]
    return stages
