"""Every number is data, and a sheet that makes no sense is refused."""

import pytest
from crucible_positions import CRIT, HIT, MISS, Field, Squad, disc
from random_play import advance, started

from coven_rl import envs

WARDENS = """
rounds = 3

[factions.Wardens]
commander = "Castellan"
abilities = ["veil surge", "purifying hymn"]

[units.Castellan]
faction = "Wardens"
points = 400
models = ["Rifleman", "Castellan"]

[models.Castellan]
move = 3
toughness = 6
attacks = 2
strength = 6
ct = 9
damage = 4
melee = "Maul"
"""


def test_a_file_can_add_a_faction_and_a_snapshot_carries_it(tmp_path):
    (path := tmp_path / "wardens.toml").write_text(WARDENS)
    env, twin = started(0, "crucible", rules=path, lists="castellan"), envs.make("crucible")
    assert env.scenario()["list_kinds"] == ["Wardens"] * 2
    assert env.game.rules_digest != twin.game.rules_digest
    twin.restore(env.snapshot(), seed=0)
    ended = advance(twin, 1000).snapshot()
    assert (ended["done"], ended["round"]) == (True, 3)


def test_a_profile_and_the_core_numbers_can_be_changed():
    rules = {"models": {"cardinal marshal": {"move": 2, "attacks": 2}}, "crit_damage": 0}
    rules |= {"models.Cardinal-Marshal.guns.rifle.range": 30, "kill_momentum": 4}
    nesheph = Squad("nesheph", (40, 10))
    field = Field([Squad("marshal", (10, 10))], [nesheph], rules=rules)
    assert field.cells() == disc((10, 10), 2) - {(10, 10)}
    field.attack(nesheph, [CRIT, MISS])
    assert nesheph.damage == 3
    field.attack(nesheph, [HIT, MISS])
    assert field.momentum == [4, 0]


def test_the_die_can_be_changed():
    nesheph = Squad("nesheph", (10, 20))
    field = Field([Squad("cannoneer", (10, 10))], [nesheph], rules={"die": 6, "crit": 6})
    assert field.outcome_of(nesheph, [6, 1]) == 4
    with pytest.raises(envs.InputError, match="a D6 cannot show 7"):
        field.attack(nesheph, [7, 1])


def test_layers_are_laid_in_order_and_the_points_option_wins():
    layers = [{"rounds": 2, "actions": 3, "points": 900}, {"rounds": 4}]
    sheet = envs.load_game("crucible", rules=layers, points=300).rulebook.sheet
    assert (sheet.rounds, sheet.actions, sheet.points) == (4, 3, 300)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"round": 3}, "Did you mean 'rounds'"),
        ({"actions": 0}, "actions"),
        ({"repeat_attacks": "sometimes"}, "repeat_attacks"),
        ({"objectives": 6}, "objectives"),
        ({"die": 6}, "a D6 cannot roll the 8"),
        ({"deployment_depth": 19}, "zones overlap"),
        ({"large_pieces": [3, 2]}, "the least and then the most"),
        ({"models.Haruspex.attacks": 11}, "attacks"),
        ({"models.Haruspx.move": 3}, "Haruspx"),
        ({"units.Haruspex.models": ["Harpy"]}, "unknown model 'Harpy'"),
        ({"units.Haruspex.models": ["Haruspex"] * 11}, "at most 10 models"),
        ({"units.Haruspex.models": ["Purifier"]}, "only an attachment has a choice of guns"),
        ({"units.Haruspex.faction": "Orks"}, "unknown faction 'Orks'"),
        ({"factions.Veilborn.commander": "Cardinal-Marshal"}, "of another faction"),
        ({"factions.Veilborn.abilities": ["Benediction"]}, "unknown ability 'Benediction'"),
    ],
)
def test_a_house_rule_that_makes_no_sense_is_refused(rules, complaint):
    with pytest.raises(envs.InputError, match=complaint):
        envs.make("crucible", rules=rules)
