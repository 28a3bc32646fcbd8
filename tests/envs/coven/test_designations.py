"""A second Designation, and reading house rules."""

import shutil

import pytest
from random_play import DATA, advance, checked_game, outcome_of, started, transcript

from coven_rl import envs

CHOIR = DATA / "rust-choir.toml"
CHOIR_LIST = "cantor: bell + organ gun + rat king; bellringer: censer; hulk" + "; penitent" * 3


def digest(**options):
    return envs.load_game("coven", **options).rules_digest


@pytest.mark.parametrize(
    ("seed", "seat", "missions"),
    [
        (0, 0, ["scavenge", "heretech relic"]),
        (1, 1, ["corpses", "the great bell"]),
        (2, 1, ["dark ritual", "requiem"]),
        (3, 0, ["the great bell", "heretech relic"]),
    ],
)
def test_a_second_designation_plays_whole_games_against_terra_28(seed, seat, missions):
    designations = [CHOIR, "terra 28"] if seat == 0 else ["Terra-28", str(CHOIR)]
    rules = {"deployment_depth": 10}
    env = envs.make("coven", designations=designations, missions=missions, rules=rules)
    assert {"order", "target"} <= checked_game(env, seed)
    assert [line.count(";") + 1 for line in env.scenario()["lists"]] == [6 - seat, 5 + seat]
    assert set(env.snapshot()["sides"][seat]["used_orders"]) == {"Crescendo", "Procession", "Toll"}
    assert env.game.layout == envs.load_game("coven").layout


def test_it_plays_in_a_batch_with_snapshots_that_a_plain_env_restores():
    batch = envs.make_batch("coven", 32, 0, designations=[CHOIR, "Terra-28"], observation="flat")
    env, missions = envs.make("coven", observation="flat"), set()
    batch.reset()
    for step in range(400):
        view, row = batch.step(batch.random_actions()), step % 32
        if step % 25 == 0:
            env.restore(view.position(row).snapshot(), seed=0)
            assert (env.last()[0]["observation"] == view.observation[row]).all()
        for game in view.finished.values():
            assert game.outcome == outcome_of(game.counters["vp"])
            missions.add(game.scenario["missions"][0])
    assert missions == {"Scavenge", "Requiem", "The Great Bell"}


def test_a_snapshots_rules_last_only_until_the_next_reset():
    env = envs.make("coven")
    env.restore(advance(started(designations=CHOIR, rules={"turns": 2}), 40).snapshot())
    assert "Cantor" in "\n".join(transcript(env))
    assert env.snapshot()["turn"] == 2
    env.reset(seed=0)
    assert env.snapshot() == started(0).snapshot()


def test_a_list_file_brings_its_designation(tmp_path):
    shutil.copy(CHOIR, tmp_path)
    path = tmp_path / "horde.toml"
    path.write_text(f'designation = "rust-choir.toml"\nunits = "{CHOIR_LIST}"')
    assert started(lists=["summoners", path]).scenario()["lists"][1].startswith("cantor: hand bell")
    with pytest.raises(envs.InputError, match="for Rust Choir; the seat plays Terra-28"):
        envs.make("coven").set_scenario(lists=path)


def test_its_lists_obey_its_own_limits():
    with pytest.raises(envs.InputError, match="at most 1 of the Hulk"):
        digest(designations=CHOIR, lists=CHOIR_LIST.replace("penitent", "hulk"))
    with pytest.raises(envs.InputError, match="unknown Mission 'corpses'"):
        digest(designations=CHOIR, missions="corpses")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("injured_dice", "injury_dice", "units.Penitent.*Did you mean 'injured_dice'"),
        ('["Clapper"]', '["Claper"]', "Did you mean 'Clapper'"),
        ('companion = "Rat"', 'companion = "Mouse"', "unknown unit 'Mouse'"),
        ('"2D3"', '"2W3"', "equipment.Clapper.weapon.dice.*'2W3'"),
        ("hp = 7", "hp = 0", "units.Hulk.hp"),
        ("hp = 7", "", "units.Hulk.hp: this key is required"),
        ("hp = 7", "hp = true", "units.Hulk.hp"),
        ("units = 6", "units = 11", "no list of 11 units"),
        ("units.Hulk", "units.CANTOR", "used twice"),
        ('also = ["Bell"]', 'also = ["Censer"]', "'Censer' is used twice"),
        ("Scrap Plate", "Nuts & Bolts", "'Nuts & Bolts' cannot be a name"),
        ('kind = "ritual"', 'kind = "race"', "unknown kind of Mission 'race'"),
    ],
)
def test_a_bad_designation_names_the_file_and_the_entry(tmp_path, old, new, complaint):
    path = tmp_path / "mine.toml"
    path.write_text(CHOIR.read_text().replace(old, new))
    with pytest.raises(envs.InputError, match=f"mine.toml.*{complaint}"):
        digest(designations=path)


def test_house_rules_mean_the_same_in_every_form(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text("Move = 4\n[Units.GUNNER]\nHP = 5\n", encoding="utf-16", newline="\r\n")
    forms = [path, {"move": 4, "units.gunner.hp": 5}, {"MOVE": 4, "units": {"Gunner": {"hp": 5}}}]
    digests = {digest(rules=rules) for rules in forms}
    assert len(digests) == 1
    assert digest() not in digests
    assert digest() == digest(rules={}) == digest(rules={"move": 6})


def test_a_house_rule_applies_in_the_designation_that_has_the_entry():
    rules = {"units.hulk.hp": 9, "units.gunner.hp": 1}
    game = envs.load_game("coven", designations=[CHOIR, "Terra-28"], rules=rules)
    choir, terra = game.rulebook.designations
    assert (choir.units["Hulk"].hp, terra.units["Gunner"].hp) == (9, 1)
    assert "Gunner" not in choir.units


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"moove": 4}, "unknown key 'moove'. Did you mean 'move'"),
        ({"units.guner.hp": 4}, "Did you mean 'Gunner'"),
        ({"units.gunner.defence": 4}, "Did you mean 'defense'"),
        ({"equipment.blaster.weapon.die": 4}, "Did you mean 'dice'"),
        ({"list.size": 4}, "unknown key 'size'"),
        ({"units": 4}, "units must be a table"),
        ({"move": -1}, "move: .*not -1"),
        ({"move": 4.5}, "move: .*not 4.5"),
        ({"move": True}, "move: .*not True"),
        ({"move": 4, "Move": 5}, "given twice"),
        ({"units": {"gunner": {"hp": 4}, "Gunner": {"HP": 5}}}, "given twice"),
        ({"repeat_attacks": "twice"}, "unknown setting 'twice'"),
        ({"deployment_depth": 12}, "no ground between"),
        ({"most_models": 4}, "most_models is 4"),
    ],
    ids=str,
)
def test_a_bad_house_rule_is_named(rules, complaint):
    with pytest.raises(envs.InputError, match=complaint):
        digest(rules=rules)
