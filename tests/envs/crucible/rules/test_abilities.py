"""Faction abilities, Veil Shroud and Madness, and how modifiers to hit add up."""

import pytest
from crucible_positions import CRIT, HIT, MISS, Field, Squad, block, row

HYMN, ZEAL, SURGE, GEOMETRY = "Purifying Hymn", "Fanatical Zeal", "Veil Surge", "Shrouded Geometry"
RICH = {"momentum": (8, 8)}


def abilities(field):
    return {name for name in (HYMN, ZEAL, SURGE, GEOMETRY) if field.offers(name)}


@pytest.mark.parametrize(
    ("unit", "momentum", "offered"),
    [
        ("marshal", 3, {HYMN}),
        ("marshal", 2, set()),
        ("cannoneer", 3, set()),  # the Command anchor is gone
        ("nesheph", 3, {SURGE, GEOMETRY}),
        ("nesheph", 2, set()),
        ("haruspex", 3, {GEOMETRY}),  # and so is the Command conduit
    ],
)
def test_an_ability_needs_its_faction_3_mp_and_for_two_the_commander(unit, momentum, offered):
    field = Field([Squad(unit, (20, 20))], [Squad("marshal", (0, 0))], momentum=(momentum, 8))
    assert abilities(field) == offered


@pytest.mark.parametrize("moves", [0, 1, 2])
def test_an_ability_comes_before_or_after_any_action_for_3_mp_once_a_round(moves):
    marshal, cannoneer = Squad("marshal", (20, 20)), Squad("cannoneer", (30, 30))
    field = Field([marshal, cannoneer], [nesheph := Squad("nesheph", (0, 0))], **RICH)
    field.activate(marshal)
    for step in range(moves):
        field.choose((21 + step, 20))
    field.choose(HYMN)
    assert field.momentum == [5, 8]
    if moves < 2:
        assert (field.subject, field.actions, abilities(field)) == (marshal, 2 - moves, set())
        field.skip()
    field.rest(nesheph)
    assert (field.subject, abilities(field)) == (cannoneer, set())
    field.end_round()
    field.choose("Activate first")
    field.activate(cannoneer)
    assert abilities(field) == {HYMN}


def test_the_hymn_gives_the_marshal_himself_plus_1_until_the_round_ends():
    field = Field([Squad("marshal", (20, 20))], [nesheph := Squad("nesheph", (20, 10))], **RICH)
    field.choose(HYMN)
    assert field.needs(nesheph, 4) == 3
    field.end_round()
    field.choose("Activate first")
    assert field.needs(nesheph, 4) == 4


def test_the_hymn_is_measured_for_each_model_when_it_attacks():
    choir, nesheph = Squad("dirge choir", *row(27, 20, 3)), Squad("nesheph", (27, 10))
    field = Field([Squad("marshal", (20, 20)), choir], [nesheph], triggered=([HYMN], []))
    field.activate(choir)
    assert [field.needs(nesheph, 6, die) for die in (0, 3)] == [4, 5]
    field.choose((33, 20))
    assert [field.needs(nesheph, 6, die) for die in (0, 3)] == [5, 5]


def test_the_hymn_helps_in_melee_and_helps_no_enemy():
    marshal, nesheph = Squad("marshal", (20, 20)), Squad("nesheph", (20, 19))
    field = Field([marshal], [nesheph], triggered=([HYMN], []))
    assert field.needs(nesheph, 1) == 5
    field.skip()
    assert field.needs(marshal, 4) == 4


def test_the_hymn_ends_when_the_marshal_dies():
    marshal, nesheph = Squad("marshal", (20, 20), damage=5), Squad("nesheph", (20, 10))
    south = [marshal, Squad("cannoneer", (21, 20))]
    field = Field(south, [nesheph], triggered=([HYMN], []), player=1)
    field.attack(marshal, [HIT, MISS, MISS, MISS])
    field.skip()
    assert field.needs(nesheph, 2) == 4


def charge(unit="dirge choir", start=(20, 15), **options):
    target = Squad("haruspex", (20, 10))
    return Field([Squad(unit, start)], [target], **RICH, **options), target


@pytest.mark.parametrize(
    ("start", "end", "charging"),
    [((20, 15), (20, 12), True), ((20, 15), (21, 12), False), ((20, 12), (20, 11), False)],
)
def test_a_unit_charges_by_a_move_from_unengaged_to_within_1(start, end, charging):
    field, target = charge(start=start)
    assert not field.offers(ZEAL)
    field.choose(end)
    assert field.offers(ZEAL) == charging
    assert not charging or field.needs(target, 3) == 5, "charging has no bonus of its own"


def test_zeal_gives_plus_1_strength_for_the_rest_of_the_activation_with_no_marshal():
    field, target = charge()
    field.choose((20, 12))
    field.choose(ZEAL)
    assert (field.needs(target, 3), field.momentum) == (4, [5, 8])
    field.end_round()
    field.choose("Activate first")
    assert (field.needs(target, 3), field.offers(ZEAL)) == (5, False)


def test_zeal_counts_for_unarmed_melee_but_not_for_shooting():
    rules = {"actions": 3, "models.Haruspex.toughness": 3, "models.Canticle Cannoneer.strength": 3}
    field, target = charge("cannoneer", rules=rules)
    field.choose((20, 12))
    field.choose(ZEAL)
    assert field.needs(target, 1) == 5
    field.choose((20, 15))
    assert field.needs(target, 2) == 5


def test_nobody_can_go_to_ground():
    field, target = charge("marshal")
    field.choose(target, [MISS] * 4)
    assert field.player == 0
    field.skip()
    field.skip()
    assert field.options() == {"End the activation", f"{GEOMETRY} (3 MP)"}


def veiled(**options):
    nesheph, marshal = Squad("nesheph", (20, 20)), Squad("marshal", (20, 10))
    spent, fresh = Squad("haruspex", (22, 20), ready=False), Squad("haruspex", (11, 20))
    south = [nesheph, spent, fresh, Squad("haruspex", (29, 21))]
    field = Field(south, [marshal], **RICH, **options)
    field.activate(nesheph)
    return field, nesheph, spent, fresh, marshal


def test_surge_picks_any_unit_within_8_of_nesheph_activated_or_not():
    field, nesheph, spent, fresh, _ = veiled()
    field.choose(SURGE)
    assert (field.targets(), field.options()) == ({nesheph, spent, fresh}, set())


def test_surge_gives_one_action_now_and_uses_up_no_activation():
    field, nesheph, _, fresh, _ = veiled()
    field.choose(SURGE)
    field.choose(fresh)
    field.choose((11, 13))
    assert (field.subject, field.actions, fresh.cells) == (nesheph, 2, [(11, 13)])
    assert (fresh.ready, abilities(field)) == (True, {GEOMETRY})


@pytest.mark.parametrize(("rules", "attacks"), [({}, 2), ({"repeat_attacks": False}, 1)])
def test_surge_gives_nesheph_a_further_attack(rules, attacks):
    field, nesheph, *_, marshal = veiled(rules=rules)
    for _ in range(attacks):
        field.attack(marshal, [MISS] * 4)
    assert not field.targets()
    field.choose(SURGE)
    field.choose(nesheph)
    field.attack(marshal, [HIT, MISS, MISS, MISS])
    assert marshal.damage == 2


@pytest.mark.parametrize(("inches", "needs"), [(12, 4), (13, 5)])
def test_geometry_gives_minus_1_beyond_12_from_the_shooter_until_the_round_ends(inches, needs):
    haruspex, marshal = Squad("haruspex", (20, 19 - inches)), Squad("marshal", (20, 20))
    field = Field([haruspex], [marshal], momentum=(3, 0))
    field.choose(GEOMETRY)
    field.skip()
    assert field.needs(haruspex, 4) == needs
    field.end_round([1, 8])
    field.choose("Activate first")
    assert field.needs(haruspex, 4) == 4


def test_geometry_does_not_shelter_the_enemy():
    marshal = Squad("marshal", (20, 5))
    field = Field([Squad("nesheph", (20, 20))], [marshal], triggered=([GEOMETRY], []))
    assert field.needs(marshal, 4) == 4


@pytest.mark.parametrize(
    ("unit", "inches", "needs"),
    [("prognosticators", 18, 4), ("prognosticators", 19, 5), ("haruspex", 19, 4)],
)
def test_veil_shroud_gives_minus_1_against_prognosticators_beyond_18(unit, inches, needs):
    target = Squad(unit, (11 + inches, 10))
    assert Field([Squad("cannoneer", (10, 10))], [target]).needs(target, 2) == needs


@pytest.mark.parametrize(("sung", "needs"), [([], 7), ([HYMN], 6)])
def test_modifiers_add_together(sung, needs):
    cannoneer, horde = Squad("cannoneer", (10, 10)), Squad("prognosticators", (32, 10))
    south, terrain = [cannoneer, Squad("marshal", (10, 12))], {"%": block(30, 8, 6, 6)}
    field = Field(south, [horde], terrain=terrain, triggered=(sung, [GEOMETRY]))
    field.activate(cannoneer)
    assert field.needs(horde, 2) == needs


@pytest.mark.parametrize(
    ("triggered", "damage"),
    [(([HYMN], []), [0, 3, 3, 3, 3, 3, 3, 4]), (([], [GEOMETRY]), [0, 0, 0, 0, 0, 0, 0, 4])],
)
def test_a_natural_1_always_misses_and_only_a_natural_8_always_hits_and_crits(triggered, damage):
    nesheph, rules = Squad("nesheph", (20, 5)), {"hymn_bonus": 9, "geometry_penalty": 9}
    field = Field([Squad("marshal", (20, 20))], [nesheph], rules=rules, triggered=triggered)
    assert [field.outcome_of(nesheph, [face, 1, 1, 1]) for face in range(1, 9)] == damage


@pytest.mark.parametrize("y", [11, 20], ids=["blade", "veil tear"])
@pytest.mark.parametrize(("face", "actions"), [(HIT, 2), (CRIT, 1)])
def test_a_haruspexs_crits_take_one_action_from_the_next_activation_only(y, face, actions):
    marshal, rules = Squad("marshal", (20, 10)), {"models.Cardinal-Marshal.ct": 20}
    field = Field([Squad("haruspex", (20, y))], [marshal], rules=rules)
    for _ in range(2):
        field.attack(marshal, [face, face, MISS])
    assert (field.subject, field.actions) == (marshal, actions)
    field.end_round([1, 8])
    field.choose("Activate first")
    assert (field.subject, field.actions) == (marshal, 2)


@pytest.mark.parametrize(("unit", "dice", "actions"), [("haruspex", 3, 1), ("nesheph", 4, 2)])
def test_madness_lasts_into_the_next_round_and_is_the_haruspexs_alone(unit, dice, actions):
    marshal = Squad("marshal", (20, 10), ready=False)
    field = Field([Squad(unit, (20, 20))], [marshal])
    field.attack(marshal, [CRIT] + [MISS] * (dice - 1))
    field.end_round([1, 8])
    field.choose("Activate first")
    assert (field.subject, field.actions) == (marshal, actions)
