import pytest
from random_play import started

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal

DEALS = [Deal(seed, 0) for seed in range(20)]


def test_the_crucible_offers_every_choice():
    offered = {}
    for choice in envs.load_game("crucible").levers().choices():
        offered.setdefault(choice.kind, set()).add(choice.name)
    assert offered == {
        "Faction": {"Red Choir", "Veilborn"},
        "Unit": {"Dirge Choir", "Canticle Cannoneer", "Prognosticators", "Haruspex"},
        "Attachment": {"LMG", "Autocannon", "Flamer", "Grenades"},
        "Initiative": {"Winning it"},
    }


@pytest.mark.parametrize("points", [500, 750])
def test_a_forced_army_is_legal_has_or_lacks_its_part_and_leaves_the_rest_alone(points):
    game = envs.load_game("crucible", points=points)
    levers, muster = game.levers(), game.rulebook.muster
    for choice in (each for each in levers.choices() if each.kind != "Initiative"):
        for (condition,), has in ((choice.taken, True), (choice.instead, False)):
            forced = levers.forced(1, condition).game
            for deal in DEALS:
                (theirs, ours), terrain, _ = forced.set_up(deal)
                assert (theirs, terrain) == (game.set_up(deal).lists[0], game.set_up(deal).terrain)
                assert muster.parse(str(ours)) == ours
                parts = [*levers.parts_of(str(ours)), muster.faction_of(ours[0])]
                assert (choice.name in parts) == has
                assert choice.kind != "Attachment" or "Dirge Choir" in parts


@pytest.mark.parametrize("seat", [0, 1])
def test_the_first_initiative_can_be_given_and_a_snapshot_remembers_it(seat):
    levers = envs.load_game("crucible").levers()
    (won,), (lost,) = levers.choices()[-1].taken, levers.choices()[-1].instead
    for seed in range(4):
        env = envs.make("crucible")
        forced = levers.forced(seat, won) if seed % 2 else levers.forced(1 - seat, lost)
        env.restore(started(seed, forced.game).snapshot(), seed)
        while not env.snapshot()["round"]:
            env.step(env.position().legal_actions()[0])
        assert env.agent_selection == f"player_{seat}"


@pytest.mark.parametrize("name", ["red choir", "veilborn"])
def test_variations_are_legal_and_reach_everything_of_the_faction(name):
    levers, seen = envs.load_game("crucible").levers(), set()
    line = levers.line_of(name)
    for seed in range(200):
        line = levers.varied_list(line, seed)
        assert levers.line_of(line) == line
        seen.update(levers.parts_of(line))
    assert len(seen) == {"red choir": 7, "veilborn": 3}[name]
