"""Range, the roll to hit, weapons, and where damage goes."""

import pytest
from crucible_positions import CRIT, HIT, MISS, Field, Squad, row

FULL_CHOIR = "dirge choir: autocannon + grenades"
GUNNER, PURIFIER = "dirge choir: autocannon", "dirge choir: grenades"
# A Marshal who can take any Attack, with a Toughness to suit.
DUMMY = {"models.Cardinal-Marshal.ct": 20}


def facing(unit, inches, rules=DUMMY):
    """The leader of a unit, so far from a Marshal."""
    target = Squad("marshal", (11 + inches, 10))
    return Field([Squad(unit, (10, 10))], [target], rules=rules), target


@pytest.mark.parametrize(
    ("unit", "inches", "dice", "needs", "damage"),
    [
        ("marshal", 18, 4, 4, 3),
        ("dirge choir: lmg", 18, 3, 4, 2),
        (GUNNER, 24, 3, 4, 2),
        (PURIFIER, 12, 3, 4, 2),
        ("dirge choir: flamer", 8, 3, 4, 2),
        ("cannoneer", 24, 2, 4, 3),
        ("nesheph", 18, 4, 4, 2),
        ("haruspex", 12, 3, 5, 2),
    ],
)
def test_each_gun_is_a_plain_weapon_at_its_bearers_profile(unit, inches, dice, needs, damage):
    field, target = facing(unit, inches)
    assert field.needs(target, dice) == needs
    assert field.outcome_of(target, [HIT] * dice) == dice * damage
    assert not facing(unit, inches + 1)[0].targets()


@pytest.mark.parametrize(
    ("unit", "dice", "needs", "damage"),
    [
        ("dirge choir", 3, 5, 1),  # the Sergeant's flail
        ("prognosticators", 3, 5, 1),
        ("haruspex", 3, 5, 2),
        ("nesheph", 4, 4, 2),  # Veil Rip
        *((unarmed, 1, 6, 1) for unarmed in ("marshal", "cannoneer", GUNNER, PURIFIER)),
    ],
)
def test_only_melee_weapons_use_the_profile_and_the_rest_have_one_die_at_s2(
    unit, dice, needs, damage
):
    field, target = facing(unit, 1)
    assert field.needs(target, dice) == needs
    assert field.outcome_of(target, [HIT] * dice) == dice * damage


@pytest.mark.parametrize(("toughness", "needs"), [(1, 4), (2, 5), (3, 6)])
def test_the_unarmed_strength_is_2(toughness, needs):
    field, target = facing("cannoneer", 0, {"models.Cardinal-Marshal.toughness": toughness})
    assert field.needs(target, 1) == needs


@pytest.mark.parametrize("unit", ["dirge choir", "prognosticators"])
def test_the_sergeant_and_the_prognosticators_have_no_gun(unit):
    assert not facing(unit, 2)[0].targets()


@pytest.mark.parametrize(
    ("toughness", "damage"),
    [
        (1, [0, 0, 0, 3, 3, 3, 3, 4]),
        (4, [0, 0, 0, 3, 3, 3, 3, 4]),
        (5, [0, 0, 0, 0, 3, 3, 3, 4]),
        (6, [0, 0, 0, 0, 0, 3, 3, 4]),
        (12, [0, 0, 0, 0, 0, 3, 3, 4]),
    ],
)
def test_s5_hits_by_the_table_with_no_other_roll_and_a_crit_adds_1(toughness, damage):
    field, target = facing("cannoneer", 10, {"models.Cardinal-Marshal.toughness": toughness})
    assert [field.outcome_of(target, [face, 1]) for face in range(1, 9)] == damage


def test_melee_reaches_1_inch_and_is_judged_for_each_model():
    marshal = Squad("marshal", (20, 18))
    horde = Squad("prognosticators", (18, 18), (19, 19), (20, 20), (21, 20), (22, 19))
    Field([horde], [marshal]).attack(marshal, [MISS] * 9)


def test_range_is_judged_for_each_shooter_to_the_targets_nearest_model():
    horde = Squad("prognosticators", *row(31, 10, 10))
    field = Field([Squad("dirge choir", *row(10, 10, 5))], [horde])
    field.attack(horde, [HIT] * 6)  # of the Riflemen at 10 to 13, the last two are within 18
    assert horde.cells == row(34, 10, 7)


@pytest.mark.parametrize(
    ("unit", "ct"),
    [
        ("marshal", 6),
        ("dirge choir", 3),
        (GUNNER, 3),
        (PURIFIER, 4),
        ("cannoneer", 4),
        ("nesheph", 5),
        ("prognosticators", 2),
        ("haruspex", 4),
    ],
)
def test_a_model_is_removed_at_once_when_its_damage_reaches_its_ct(unit, ct):
    target = Squad(unit, (20, 11), damage=ct - 2)
    field = Field([Squad("marshal", (20, 10))], [target], rules={"actions": 3})
    field.attack(target, [HIT])
    assert target.damage == ct - 1
    field.attack(target, [HIT])
    assert (target.destroyed, target.ready) == (True, False)
    assert (20, 11) in field.cells()


def test_hits_land_in_rolled_order_and_what_is_left_over_is_lost():
    def after(dice):
        horde = Squad("prognosticators", *row(20, 10, 10))
        Field([Squad("dirge choir", (20, 20), (21, 20))], [horde]).attack(horde, dice)
        return len(horde.cells), horde.damage

    assert after([HIT, CRIT, HIT]) == (9, 1)
    assert after([CRIT, HIT, HIT]) == after([HIT, HIT, CRIT]) == (8, 0)


def test_damage_goes_to_the_wounded_then_riflemen_sergeant_gunner_and_purifier():
    choir = Squad(FULL_CHOIR, *row(20, 10, 7), damage=2)
    field = Field([Squad("nesheph", (20, 20))], [choir], rules={"models.Nesheph.attacks": 7})
    field.attack(choir, [HIT] + [CRIT] * 6)
    removed = [event.text for event in field.env.events() if event.kind == "slain"]
    names = [*(f"Rifleman {number}" for number in range(1, 5)), "Sergeant", "Heavy Gunner"]
    assert removed == [f"Player 1's {name} is removed" for name in names]
    assert (choir.cells, choir.damage) == ([(26, 10)], 3)


@pytest.mark.parametrize(("models", "needs"), [(7, 4), (3, 4), (2, 5), (1, 5)])
def test_a_unit_has_its_majority_toughness_and_the_highest_on_a_tie(models, needs):
    choir = Squad(FULL_CHOIR, *row(20, 10, models))
    assert Field([Squad("haruspex", (20, 20))], [choir]).needs(choir, 3) == needs


def test_toughness_is_fixed_for_the_action():
    choir = Squad(FULL_CHOIR, *row(20, 10, 3), damage=2)
    field = Field([Squad("haruspex", (20, 20))], [choir])
    field.attack(choir, [4, 4, MISS])
    assert (len(choir.cells), choir.damage) == (2, 2)
    assert field.needs(choir, 3) == 5


def test_an_attack_has_one_target_and_no_blast():
    one, other = Squad("haruspex", (20, 10)), Squad("haruspex", (21, 10))
    field = Field([Squad("dirge choir: flamer", (20, 14))], [one, other])
    field.attack(one, [CRIT] * 3)
    assert (one.destroyed, other.damage) == (True, 0)
    assert field.env.counters() == {"vp": [0, 0], "damage": [4, 0], "slain": [0, 1]}


def test_benediction_does_nothing_to_friend_or_enemy():
    marshal, nesheph = Squad("marshal", (20, 14)), Squad("nesheph", (20, 10))
    field = Field([marshal, Squad("cannoneer", (21, 13))], [nesheph])
    field.activate(marshal)
    assert field.needs(nesheph, 4) == 4
    field.skip()
    assert field.needs(marshal, 4) == 4
