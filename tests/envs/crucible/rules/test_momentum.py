"""Gaining Momentum, and spending it on rerolls, Scour and Death Ground."""

import pytest
from crucible_positions import CRIT, HIT, MISS, Field, Squad, new_battle, row

FULL_CHOIR = "dirge choir: autocannon + grenades"
TOUGH = {"models.Nesheph.ct": 20, "models.Cardinal-Marshal.ct": 20}


def volley(momentum, unit="marshal", models=1, **options):
    target = Squad("nesheph", (20, 10))
    south = [Squad(unit, *row(18, 20, models))]
    return Field(south, [target], momentum=(momentum, 8), rules=TOUGH, **options), target


def faces(field):
    return field.snapshot["attack"]["faces"]


def test_momentum_starts_at_0():
    assert new_battle([2, 1]).momentum == [0, 0]


@pytest.mark.parametrize(("before", "after"), [(0, 3), (5, 8), (7, 8)])
def test_each_model_removed_gives_1_mp_at_once_up_to_8(before, after):
    horde = Squad("prognosticators", *row(20, 10, 10))
    field = Field([Squad("marshal", (20, 20))], [horde], momentum=(before, 0))
    field.attack(horde, [HIT, HIT, CRIT, MISS])
    assert field.momentum == [after, 0]


def test_momentum_never_expires_and_objectives_stop_at_8():
    field, _ = volley(3, objectives=[(20, 10)])
    for _ in range(3):
        field.end_round()
    assert field.momentum == [3, 8]


@pytest.mark.parametrize(("crits", "gained"), [((4, 0), 0), ((2, 3), 1), ((5, 0), 1), ((5, 5), 1)])
def test_five_crits_in_one_activation_give_1_mp_once(crits, gained):
    marshal = Squad("marshal", (20, 10))
    field = Field(
        [Squad("dirge choir", *row(20, 20, 3))], [marshal], rules=TOUGH | {"crit_damage": 0}
    )
    for count in crits:
        field.attack(marshal, [CRIT] * count + [MISS] * (6 - count))
    assert field.momentum == [gained, 0]


def test_crits_do_not_carry_over_to_another_activation():
    field, target = volley(0, "dirge choir", 3)
    field.attack(target, [CRIT] * 4 + [MISS] * 2)
    field.end_round()
    field.choose("Activate first")
    field.attack(target, [CRIT] + [MISS] * 5)
    assert field.momentum[0] == 0


def test_crits_are_counted_after_rerolls():
    field, target = volley(1, "dirge choir", 3)
    field.choose(target, [CRIT] * 4 + [MISS] * 2)
    field.choose("Reroll the Rifleman's 2", [CRIT])
    assert (field.momentum[0], target.damage) == (1, 10)


def test_with_no_momentum_there_is_no_reroll():
    field, target = volley(0)
    field.choose(target, [1, 1, HIT, 1])
    assert (field.step, target.damage) == ("action", 3)


def test_1_mp_rerolls_one_die_and_none_is_rerolled_twice():
    field, target = volley(4)
    field.choose(target, [CRIT, 3, HIT, CRIT])
    assert (field.player, target.damage) == (0, 0)
    field.choose("Reroll the Cardinal-Marshal's 3", [1])
    assert (faces(field), field.momentum) == ([CRIT, 1, HIT, CRIT], [3, 8])
    assert not field.offers("all 1s")
    field.choose("Reroll the Cardinal-Marshal's 7", [MISS])
    assert (field.step, field.momentum, target.damage) == ("action", [2, 8], 8)


def test_a_reroll_names_a_kind_of_model():
    field, target = volley(2, "dirge choir: autocannon", 3)
    field.choose(target, [HIT, 4, HIT, HIT, 3, HIT])
    assert field.offers("Rifleman's 4, which needs 5+")
    field.choose("Heavy Gunner's 3, which needs 4+", [4])
    assert faces(field) == [HIT, 4, HIT, HIT, 4, HIT]


def test_2_mp_rerolls_all_the_1s_of_one_attack_once():
    field, target = volley(8)
    field.choose(target, [1, MISS, 1, 1])
    field.choose("Reroll all 1s: 3 dice", [HIT, 1, CRIT])
    assert (faces(field), field.momentum[0]) == ([HIT, MISS, 1, CRIT], 6)
    assert not field.offers("all 1s")
    field.choose("Keep the dice")
    field.choose(target, [1, MISS, MISS, MISS])
    assert (target.damage, field.offers("Reroll all 1s: 1 die")) == (7, True)


def test_rerolling_all_1s_needs_2_mp():
    field, target = volley(1)
    field.choose(target, [1] * 4)
    assert (field.step, field.offers("all 1s")) == ("reroll", False)


def test_scour_buys_the_purifier_one_die_before_rolling_in_each_action():
    field, target = volley(2, FULL_CHOIR, 2)
    for left in (1, 0):
        field.choose(target)
        field.choose("Scour (1 MP)", [MISS] * 6 + [HIT])
        assert field.momentum[0] == left
        if left:
            field.choose("Keep the dice")
    assert target.damage == 4


@pytest.mark.parametrize(("momentum", "y", "dice"), [(0, 20, 6), (1, 28, 3)])
def test_scour_needs_1_mp_and_a_purifier_who_takes_part(momentum, y, dice):
    target = Squad("nesheph", (20, 10))
    field = Field([Squad(FULL_CHOIR, *row(20, y, 2))], [target], momentum=(momentum, 0))
    field.choose(target, [MISS] * dice)


def wounded(momentum=(5, 2), marshal_damage=5, ally_at=(27, 20)):
    marshal = Squad("marshal", (20, 20), damage=marshal_damage)
    ally = Squad("cannoneer", ally_at, damage=2)
    field = Field([marshal, ally], [Squad("nesheph", (20, 15), damage=1)], momentum=momentum)
    field.activate(marshal)
    return field, marshal, ally


@pytest.mark.parametrize(
    ("momentum", "offered"), [((3, 0), True), ((8, 5), True), ((8, 6), False), ((0, 3), False)]
)
def test_death_ground_needs_a_lead_of_3(momentum, offered):
    assert wounded(momentum)[0].offers("Death Ground") == offered


@pytest.mark.parametrize(
    ("dice", "left"),
    [([5, 5, 1, 2], (5, 2)), ([6, 7, 5, 1], (3, 2)), ([8, 6, 1, 1], (3, 1)), ([8] * 4, (1, 0))],
)
def test_death_ground_spends_all_and_rolls_t_dice_and_an_8_also_heals_an_ally(dice, left):
    field, marshal, ally = wounded()
    field.choose("Death Ground", dice)
    assert (marshal.damage, ally.damage) == left
    assert (field.momentum, field.actions) == ([0, 2], 2)


def test_death_ground_heals_no_ally_beyond_6_and_never_overheals():
    field, marshal, ally = wounded(marshal_damage=1, ally_at=(27, 21))
    field.choose("Death Ground", [8] * 4)
    assert (marshal.damage, ally.damage) == (0, 2)


def test_death_ground_is_offered_only_where_it_could_heal():
    assert wounded(marshal_damage=0)[0].offers("Death Ground")
    assert not wounded(marshal_damage=0, ally_at=(28, 20))[0].offers("Death Ground")


def test_death_ground_is_only_at_the_start_of_an_activation():
    field, *_ = wounded()
    field.choose((20, 21))
    assert not field.offers("Death Ground")


def test_the_player_picks_the_ally_for_each_8():
    marshal = Squad("marshal", (20, 20))
    allies = [Squad("cannoneer", (x, 20), damage=3) for x in (18, 22)]
    field = Field([marshal, *allies], [Squad("nesheph", (0, 0))], momentum=(3, 0))
    field.activate(marshal)
    field.choose("Death Ground", [8, 8, 8, 7])
    for pick in (0, 1, 1):
        assert field.targets() == set(allies)
        field.choose(allies[pick])
    assert [ally.damage for ally in allies] == [2, 1]


@pytest.mark.parametrize(
    ("model", "dice", "left"), [("Sergeant", [6, 8, 1], 0), ("Purifier", [6, 8, 1, 1], 1)]
)
def test_death_ground_rolls_the_chosen_models_t_and_revives_nobody(model, dice, left):
    choir = Squad(FULL_CHOIR, *row(20, 20, 3), damage=2)
    field = Field([choir], [Squad("nesheph", (0, 0))], momentum=(3, 0))
    field.choose(f"Death Ground for {model}", dice)
    assert (len(choir.cells), choir.damage) == (3, left)
