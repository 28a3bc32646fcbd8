"""Lists, the roll-offs, edges, objectives and deployment."""

from collections import Counter

import pytest
from positions import disc, new_battle

from coven_rl import envs
from coven_rl.envs import DiceNeeded, InputError
from coven_rl.envs.core.seeds import Deal

PLAIN = "demagogue: brutal weapon + demon sword; acolyte: brutal weapon; gunner; gunner; heretic"
WITH_FAMILIAR = PLAIN.replace("demon sword", "cyber-familiar")
ONE_HANDED = ("archaic pistol", "sanctified weapon", "suppression shield", "open hand")
LOADOUTS = ["brutal weapon", "brace of pistols"] + [
    f"{first} + {second}" for at, first in enumerate(ONE_HANDED) for second in ONE_HANDED[at + 1 :]
]


def battle(dice=(6, 1), lists=PLAIN, missions="dark ritual", **options):
    return new_battle(list(dice), lists=lists, missions=missions, map="wasteland", **options)


def walls(table):
    rows = table.snapshot["map"]["terrain"]
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}


def block(columns, rows):
    return {(x, y) for x in columns for y in rows}


def deploy_all(table, initiative_dice):
    """Returns who placed each of the ten models."""
    placers = []
    for placed in range(1, 11):
        if table.step == "deploy":
            table.choose(min(table.targets(), key=lambda model: model.index))
        placers.append(table.player)
        table.choose(min(table.cells()), dice=initiative_dice if placed == 10 else ())
    return placers


@pytest.mark.parametrize(("dice", "winner"), [([5, 4], 0), ([1, 2], 1), ([3, 3, 6, 6, 2, 5], 1)])
def test_the_winner_of_a_roll_off_picks_an_edge_and_places_first(dice, winner):
    table = battle(dice)
    assert (table.step, table.player, len(table.options())) == ("edge", winner, 4)
    table.choose("south")
    assert deploy_all(table, [1, 2]) == [winner, 1 - winner] * 5


def test_a_tied_roll_off_asks_for_two_more_dice():
    with pytest.raises(DiceNeeded, match="2 more D6"):
        battle([4, 4])


@pytest.mark.parametrize(
    ("edge", "own", "opposite"),
    [
        ("south", block(range(24), range(18, 24)), block(range(24), range(6))),
        ("north", block(range(24), range(6)), block(range(24), range(18, 24))),
        ("west", block(range(6), range(24)), block(range(18, 24), range(24))),
        ("east", block(range(18, 24), range(24)), block(range(6), range(24))),
    ],
)
def test_units_deploy_on_free_cells_within_six_inches_of_opposite_edges(edge, own, opposite):
    table = battle()
    table.choose(edge)
    taken = walls(table)
    for zone in (own, opposite, own):
        table.choose(min(table.targets(), key=lambda model: model.index))
        assert table.cells() == zone - taken
        taken.add(cell := min(table.cells()))
        table.choose(cell)


@pytest.mark.parametrize(("dice", "first"), [([6, 5], 0), ([2, 2, 3, 4], 1)])
def test_a_second_roll_off_gives_the_initiative_without_a_choice(dice, first):
    table = battle()
    table.choose("south")
    deploy_all(table, dice)
    assert (table.turn, table.step, table.player) == (1, "order", first)


def test_a_familiar_deploys_with_its_bearer_and_within_six_inches_of_him():
    table = battle(lists=WITH_FAMILIAR)
    table.choose("south")
    assert len(table.targets()) == 5
    table.choose(min(table.targets(), key=lambda model: model.index))
    table.choose((0, 23))
    assert (table.player, table.subject.saved["type"]) == (0, "Familiar")
    assert table.cells() == (disc(0, 23, 7) & block(range(24), range(18, 24))) - walls(table) - {
        (0, 23)
    }


@pytest.mark.parametrize("count", [1, 2, 3])
def test_players_alternate_placing_d3_corpses_between_the_zones(count):
    table = battle([1, 6], missions="corpses")
    table.choose("west", dice=[count])
    for placed in range(count):
        assert (table.step, table.player) == ("place_corpse", (1 + placed) % 2)
        assert table.cells() == block(range(6, 18), range(24)) - walls(table)
        table.choose((12, 0))
    assert (table.step, table.player, table.corpses) == ("deploy", 1, [(12, 0)] * count)


def test_an_altar_stands_at_the_centre_of_each_quarter():
    altars = [(marker.kind, marker.x, marker.y) for marker in battle().env.scene().markers]
    assert altars == [("altar", 6, 6), ("altar", 18, 6), ("altar", 6, 18), ("altar", 18, 18)]


RELICS = (
    "Auto-chirurgeon",
    "Cursed Tome",
    "Cyber-familiar",
    "Demon Sword",
    "Energy Cannon",
    "Subspace Oubliette",
)


@pytest.mark.parametrize(("face", "heretech"), list(enumerate(RELICS, start=1)))
def test_one_die_picks_the_relic_even_if_both_players_drew_its_mission(face, heretech):
    table = battle(missions="heretech relic")
    table.choose("south", dice=[face])
    assert table.snapshot["relic"]["heretech"] == heretech


@pytest.mark.parametrize(("edge", "along", "across"), [("north", 0, 1), ("east", 1, 0)])
def test_the_relic_lies_at_a_random_point_of_the_centreline(edge, along, across):
    spots = []
    for seed in range(8):
        table = battle(missions="heretech relic", seed=seed)
        table.choose(edge, dice=[1])
        spots.append(table.snapshot["relic"]["spot"])
    assert {spot[across] for spot in spots} == {12}
    assert len({spot[along] for spot in spots}) > 3


def test_two_different_missions_are_both_set_up():
    table = battle(missions=["heretech relic", "corpses"])
    table.choose("south", dice=[1, 4])
    table.choose((0, 12))
    assert (table.corpses, table.snapshot["relic"]["heretech"]) == ([(0, 12)], "Demon Sword")


def test_each_player_draws_a_mission_independently():
    game = envs.load_game("coven", map="wasteland", lists=PLAIN)
    pairs = Counter(game.set_up(Deal(seed, seed)).missions for seed in range(1800))
    assert len(pairs) == 9
    assert all(150 < count < 250 for count in pairs.values())


@pytest.mark.parametrize("loadout", LOADOUTS)
def test_demagogues_and_acolytes_share_eight_loadouts(loadout):
    army = f"demagogue: {loadout} + energy cannon" + f"; acolyte: {loadout}" * 4
    assert battle(lists=army).env.scenario()["lists"] == [army, army]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("; heretic", "", "exactly 5 units"),
        ("heretic", "heretic; heretic", "exactly 5 units"),
        ("demagogue", "acolyte", "exactly 1 of the Demagogue"),
        ("acolyte", "demagogue", "exactly 1 of the Demagogue"),
        ("heretic", "gunner", "at most 2 of the Gunner"),
        ("gunner", "heretic", "at most 2 of the Heretic"),
        ("heretic", "familiar", "0 of the Familiar"),
        (" + demon sword", "", "exactly one piece"),
        ("heretic", "heretic: cursed tome", "exactly one piece"),
        ("heretic", "heretic: open hand", "no choice of equipment"),
        ("brutal weapon", "open hand", "2 hands"),
        ("brutal weapon", "brutal weapon + open hand", "2 hands"),
        ("brutal weapon", "suppression shield + suppression shield", "different items"),
    ],
)
def test_an_illegal_list_is_refused(old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        envs.make("coven", lists=PLAIN.replace(old, new))


def test_the_number_of_legal_lists():
    assert len(set(envs.load_game("coven").all_lists())) == 137_136
    assert len(envs.load_game("coven", rules={"list.heretech": False}).all_lists()) == 5_560
