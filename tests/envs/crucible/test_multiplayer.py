"""Multiplayer Battles, clause by clause, as they apply to The Crucible."""

import pytest
from crucible_play import by_kind, checked_battle, scripted
from crucible_positions import CRIT, HIT, MISS, TABLE, Brawl, Squad, block, new_battle, row, within

from coven_rl import envs

GAME = "crucible_multiplayer"
SITES = [(18, 22), (30, 22), (42, 22)]
AREAS = {
    "north-west": (0, 0),
    "north-east": (40, 0),
    "south-east": (40, 32),
    "south-west": (0, 32),
    "south": (20, 32),
}
RIM = set(block(0, 0, *TABLE)) - set(block(6, 6, 48, 32))
ALTERNATING = {"whole_army_turns": False}
NEXT_TURN = [8, 1]  # the roll-off between the two who are yet to go, which the first wins


def idle(x=59, y=0):
    return [Squad("nesheph", (x, y))]


def with_objectives(dice):
    battle, placers = new_battle(dice, GAME, players=len(set(dice)), lists="nesheph; haruspex"), []
    for site in SITES:
        placers.append(battle.player)
        battle.choose(site)
    return battle, placers


@pytest.mark.parametrize("players", [3, 4, 5])
def test_each_player_has_500_points_and_factions_may_repeat(players):
    env = envs.make(GAME, players=players, lists="veilborn")
    env.reset(seed=0)
    assert env.scenario()["list_kinds"] == ["Veilborn"] * players
    with pytest.raises(envs.InputError, match="at most 500 points"):
        envs.make(GAME, players=players, lists="marshal; choir; choir: lmg")


def test_players_who_tie_the_d8_roll_off_reroll_among_themselves():
    battle = new_battle([7, 8, 7, 1, 2], GAME, players=3, lists="veilborn")
    assert battle.snapshot["war"]["picks"] == [1, 2, 0]


@pytest.mark.parametrize(
    ("dice", "order", "zones"),
    [
        ([2, 8, 5], [1, 2, 0], ["south", "north-east", "north-west"]),
        ([2, 8, 5, 7], [1, 3, 2, 0], ["south-west", "north-east", "north-west", "south-east"]),
    ],
)
def test_objectives_zones_and_deployment_follow_the_roll_off(dice, order, zones):
    battle, placers = with_objectives(dice)
    assert placers == order[:3]
    for player, zone in zip(order[:-1], zones, strict=False):
        assert battle.player == player
        battle.choose(f"the {zone} zone")
    for player, zone in zip(order, zones, strict=True):
        assert (battle.step, battle.player) == ("deploy", player)
        battle.choose(next(iter(battle.targets())))
        assert battle.cells() == set(block(*AREAS[zone], 20, 12))
        battle.choose("stays in reserve")
    assert (battle.step, battle.player) == ("place", order[0])


def test_the_lowest_of_five_has_no_zone_and_starts_in_reserve():
    battle, _ = with_objectives([5, 4, 1, 3, 2])
    battle.env.supply_dice(None)
    while not battle.round:
        assert battle.player != 2
        battle._play(min(battle.env.position().legal_actions()))
    placed = [all(unit["cells"] for unit in side["units"]) for side in battle.snapshot["sides"]]
    assert placed == [True, True, False, True, True]


@pytest.mark.parametrize(
    ("mine", "theirs", "vp"), [(0, 0, 0), (1, 0, 10), (1, 1, 5), (1, 2, 5), (2, 1, 15), (3, 0, 15)]
)
def test_the_active_player_scores_5_for_one_objective_for_two_and_for_most(mine, theirs, vp):
    holders = [Squad("haruspex", site) for site in SITES]
    own, rivals = [*idle(0), *holders[:mine]], [*idle(), *holders[mine : mine + theirs]]
    brawl = Brawl(own, rivals, idle(59, 43), objectives=SITES)
    brawl.end_turn(NEXT_TURN)
    assert (brawl.vp, brawl.momentum) == ([vp, 0, 0], [0, 0, 0])


@pytest.mark.parametrize(("damage", "vp"), [(0, 10), (1, 0)])
def test_the_highest_ct_holds_and_rivals_do_not_add_up(damage, vp):
    marshal = Squad("marshal", (30, 28), damage=damage)
    brawl = Brawl([marshal], idle(30, 16), idle(24, 22), objectives=SITES[1:2])
    brawl.end_turn(NEXT_TURN)
    assert brawl.vp == [vp, 0, 0]


def test_at_the_rounds_end_objectives_give_mp_but_no_vp_and_abilities_wear_off():
    triggered = (["Shrouded Geometry"], [], [])
    armies = idle(*SITES[0]), idle(), idle(0, 0)
    brawl = Brawl(*armies, turns=(0, 1, 2), objectives=SITES, triggered=triggered)
    assert brawl.snapshot["sides"][0]["triggered"]
    brawl.end_turn([1, 2, 3])
    assert (brawl.round, brawl.vp, brawl.momentum) == (3, [0, 0, 0], [1, 0, 0])
    assert not brawl.snapshot["sides"][0]["triggered"]


@pytest.mark.parametrize(
    ("target", "dice", "vp"),
    [
        (("marshal", 1), [HIT, MISS, MISS, MISS], 2),
        (("marshal", 1), [HIT, HIT, MISS, MISS], 3),
        (("nesheph", 1), [CRIT] * 4, 3),  # no overkill
        (("dirge choir", 5), [HIT] * 3 + [MISS], 6),  # rounded up for each model
    ],
)
def test_half_a_vp_for_each_ct_really_lost(target, dice, vp):
    victim = Squad(target[0], *row(20, 10, target[1]))
    brawl = Brawl([Squad("marshal", (20, 20))], [victim], idle())
    brawl.attack(victim, dice)
    brawl.end_turn(NEXT_TURN)
    assert brawl.vp == [vp, 0, 0]


def test_the_wounds_of_a_model_that_has_returned_are_rounded_anew():
    nesheph, victim = Squad("nesheph", (10, 20)), Squad("haruspex", (10, 22), damage=3)
    brawl = Brawl([nesheph], idle(), [victim], turns=(1,))
    brawl.skip()
    brawl.choose("Player 0", [HIT, MISS, MISS, MISS, 1, 8])
    brawl.choose("Player 2")
    brawl.choose(victim)
    brawl.choose((0, 20))
    brawl.end_turn()
    brawl.attack(victim, [CRIT, MISS, MISS, MISS])
    brawl.end_turn([8, 1, 2])
    assert brawl.vp[0] == 1 + 2


def test_wounds_score_at_most_10_at_a_time():
    choir = Squad("dirge choir: lmg + flamer", *row(20, 10, 7))
    brawl = Brawl([Squad("marshal", (20, 20))], [choir], idle(), rules={"actions": 3})
    for _ in range(2):
        brawl.attack(choir, [CRIT] * 4)
    brawl.end_turn(NEXT_TURN)
    assert (choir.destroyed, brawl.vp) == (True, [10, 0, 0])


@pytest.mark.parametrize(("before", "after"), [(0, 1), (8, 8)])
def test_a_whole_army_acts_and_the_next_roll_offs_winner_names_who_gains_1_mp(before, after):
    army = [*idle(0), Squad("haruspex", (5, 0)), Squad("haruspex", (9, 0))]
    brawl = Brawl(army, idle(), idle(59, 43), idle(0, 43), momentum=(0, 0, 0, before))
    for squad in army[:2]:
        brawl.rest(squad)
    assert brawl.subject is army[2]
    brawl.skip([3, 8, 8, 5, 4])
    assert brawl.player == 2
    assert brawl.options() == {f"Player {seat} takes the next turn" for seat in (1, 2, 3)}
    brawl.choose("Player 3")
    assert (brawl.player, brawl.momentum) == (3, [0, 0, 0, after])


def test_the_switch_for_alternating_units():
    armies = [[*idle(x), Squad("haruspex", (x, 3))] for x in (0, 30, 59)]
    brawl = Brawl(*armies, turns=(2, 0, 1), rules=ALTERNATING)
    players = []
    for _ in range(5):
        players.append(brawl.player)
        brawl.rest(min(brawl.targets(), key=repr) if brawl.step == "activate" else brawl.subject)
    assert players == [2, 0, 1, 2, 0]


def test_most_vp_after_round_5_wins_and_ties_share_their_places():
    armies = idle(0), idle(), idle(59, 43), idle(0, 43)
    brawl = Brawl(*armies, turns=(0, 1, 2, 3), round=5, vp=(7, 30, 7, 2))
    brawl.end_turn()
    assert (brawl.step, list(brawl.env.rewards.values())) == ("over", [0, 1, 0, -1])


def test_a_destroyed_unit_may_return_whole_in_its_owners_next_turn_but_survivors_stay_few():
    choir, few = Squad("dirge choir: lmg + flamer", (20, 10)), Squad("dirge choir", (50, 20))
    brawl = Brawl([Squad("marshal", (20, 20))], [choir, few], idle(), turns=(2, 0))
    brawl.attack(choir, [CRIT, MISS, MISS, MISS])
    brawl.end_turn()
    brawl.choose(choir)
    assert brawl.offers("stays in reserve")
    brawl.choose((2, 40))
    assert (len(choir.cells), choir.damage, len(few.cells)) == (7, 0, 1)
    assert set(choir.cells) <= RIM


def entering(unit="nesheph", **options):
    arrival, enemy = Squad(unit), Squad("marshal", (30, 4))
    return Brawl([arrival], [enemy], idle(59, 43), **options), arrival, enemy


def test_a_reserve_enters_within_6_of_any_edge_over_1_from_enemies_for_one_action():
    brawl, arrival, _ = entering(round=1)
    enemies = (30, 4), (59, 43)
    assert brawl.cells() == {cell for cell in RIM if not any(within(cell, e, 1) for e in enemies)}
    brawl.choose((0, 20))
    assert (brawl.subject, brawl.actions) == (arrival, 1)


@pytest.mark.parametrize(("x", "free"), [(20, False), (19, True)])
def test_a_unit_that_enters_within_9_may_neither_shoot_nor_move_into_melee(x, free):
    brawl, _, enemy = entering()
    brawl.choose((x, 4))
    assert (brawl.targets() == {enemy}) == ((28, 4) in brawl.cells()) == free
    assert (27, 4) in brawl.cells()


def test_that_ban_holds_against_veil_surge_and_ends_with_the_turn():
    brawl, _, enemy = entering(turns=(1, 2, 0), momentum=(3, 0, 0))
    brawl.choose((22, 4))
    brawl.choose("Veil Surge")
    assert (brawl.step, brawl.targets(), (28, 4) in brawl.cells()) == ("surge_action", set(), False)
    brawl.end_turn([8, 1, 2])
    brawl.choose("Player 0")
    assert brawl.targets() == {enemy}


def test_no_follower_of_a_banned_unit_reaches_melee():
    brawl, horde, _ = entering("prognosticators")
    brawl.choose((24, 4))
    brawl.choose((27, 4), NEXT_TURN)
    assert not any(within(cell, (30, 4), 1) for cell in horde.cells)


def test_a_banned_unit_that_is_charged_still_fights():
    arrival, enemy = Squad("nesheph"), Squad("marshal", (30, 4))
    brawl = Brawl([arrival], [enemy], idle(59, 43), turns=(0, 1, 2), rules=ALTERNATING)
    brawl.choose((25, 4))
    brawl.skip()
    brawl.choose((26, 4))
    brawl.skip()
    brawl.skip()
    assert brawl.step == "fight_order"
    assert any("Player 0" in option for option in brawl.options())


def test_a_unit_with_no_room_where_it_is_told_to_enter_takes_the_nearest():
    horde, rules = Squad("prognosticators"), {"entry_depth": 1}
    guards = [Squad("haruspex", (59, y)) for y in (30, 38)]
    brawl = Brawl([horde], guards, idle(30, 20), rules=rules)
    brawl.choose((59, 34))
    assert len(horde.cells) == 10
    assert within(horde.cells[-1], (59, 34), 7)


def test_entering_counts_as_moving_for_braced():
    choir, enemy = Squad("dirge choir: autocannon"), Squad("nesheph", (25, 20))
    brawl = Brawl(
        [choir], [enemy], idle(), terrain={"%": block(23, 18, 6, 6)}, rules={"actions": 3}
    )
    brawl.choose((0, 20))
    assert brawl.needs(enemy, 3) == 5


@pytest.mark.parametrize(("round", "exempt"), [(1, True), (2, False)])
def test_in_round_1_the_fifth_player_must_enter_and_ignores_the_limit(round, exempt):
    enemy, others = Squad("marshal", (30, 4)), [idle(x, 43) for x in (0, 30, 59)]
    brawl = Brawl([enemy], *others, [Squad("nesheph")], turns=(4,), round=round)
    assert brawl.offers("stays in reserve") != exempt
    brawl.choose((25, 4))
    assert (brawl.targets() == {enemy}) == ((28, 4) in brawl.cells()) == exempt


def scrum(**options):
    """Player 0's two Haruspexes and player 2's Nesheph are all engaged with player 1's Marshal."""
    ours = [Squad("haruspex", (20, 18)), Squad("haruspex", (18, 20))]
    marshal, nesheph = Squad("marshal", (20, 20)), Squad("nesheph", (22, 20))
    return Brawl(ours, [marshal], [nesheph], **options), ours, marshal, nesheph


def test_the_active_player_orders_the_fight_and_units_take_turns_once_each():
    brawl, ours, marshal, nesheph = scrum()
    for squad in ours:
        brawl.rest(squad)
    assert (brawl.step, brawl.player) == ("fight_order", 0)
    brawl.choose("Player 0")
    brawl.choose("Player 2")
    brawl.choose(ours[1], [HIT, MISS, MISS, HIT, MISS, MISS, MISS])
    assert (brawl.player, brawl.targets(), brawl.options()) == (1, {*ours, nesheph}, set())
    brawl.choose(nesheph, [HIT] + [MISS] * 3 + NEXT_TURN)
    assert (marshal.damage, nesheph.damage, brawl.vp) == (4, 1, [1, 0, 0])
    brawl.choose("Player 1")
    brawl.choose((20, 25))
    brawl.end_turn()
    assert brawl.vp == [1, 1, 0], "wounds in another's turn score at the end of one's own"


def test_a_unit_that_is_removed_in_the_fight_does_not_strike_back():
    brawl, ours, marshal, _ = scrum()
    for squad in ours:
        brawl.rest(squad)
    brawl.choose("Player 2")
    brawl.choose("Player 1", [CRIT, CRIT, MISS, MISS, *NEXT_TURN])
    assert (marshal.destroyed, brawl.momentum) == (True, [0, 0, 1])


def duel(**options):
    nesheph, marshal = Squad("nesheph", (20, 18)), Squad("marshal", (20, 20))
    return Brawl([nesheph], [marshal], idle(), **options), marshal


@pytest.mark.parametrize("surging", [False, True])
def test_melee_in_a_units_own_activation_takes_the_place_of_its_fight(surging):
    brawl, marshal = duel(momentum=(3 * surging, 0, 0))
    if surging:
        brawl.choose("Veil Surge")
    brawl.attack(marshal, [MISS] * 4)
    brawl.skip([MISS, *NEXT_TURN])  # the Marshal's one die


def test_melee_by_veil_surge_in_another_units_activation_leaves_the_fight():
    haruspex, marshal = Squad("haruspex", (20, 18), ready=False), Squad("marshal", (20, 20))
    brawl = Brawl([*idle(20, 12), haruspex], [marshal], idle(), momentum=(3, 0, 0))
    brawl.choose("Veil Surge")
    brawl.choose(haruspex)
    brawl.attack(marshal, [MISS] * 3)
    brawl.skip()
    brawl.choose("Player 0", [MISS] * 4 + NEXT_TURN)


def test_the_switch_for_no_fight_step():
    brawl, _ = duel(rules={"fight_step": False})
    brawl.skip(NEXT_TURN)


@pytest.mark.parametrize(("momentum", "offered"), [((5, 2, 2), True), ((5, 0, 3), False)])
def test_death_ground_needs_a_lead_of_3_over_every_rival(momentum, offered):
    marshal = Squad("marshal", (20, 20), damage=1)
    assert Brawl([marshal], idle(), idle(0), momentum=momentum).offers("Death Ground") == offered


def test_every_other_player_is_an_enemy():
    others = [idle(x, 10) for x in (14, 18, 22, 26)]
    assert Brawl([Squad("marshal", (20, 20))], *others).targets() == {each[0] for each in others}


@pytest.mark.parametrize("rule", ["deployment_depth", "control_vp"])
def test_a_house_rule_that_the_format_replaces_is_refused(rule):
    with pytest.raises(envs.InputError, match=f"{rule} has no effect"):
        envs.make(GAME, rules={rule: 3})


@pytest.mark.parametrize(
    ("players", "script", "rules"),
    [(3, None, {"whole_army_turns": False}), (4, "greedy", {}), (5, "tactician", {"rounds": 3})],
)
def test_whole_battles_keep_the_invariants(players, script, rules):
    env = envs.make(GAME, players=players, rules=rules)
    *_, end = checked_battle(env, 0, scripted(script, GAME) if script else by_kind)
    assert end["done"]
    assert any(env.counters()["wound_vp"])
