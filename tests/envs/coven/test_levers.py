from collections import Counter

import pytest
from random_play import DATA, random_actions, started

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal

SEEDS = range(40)


def lists_under(game, condition, seat=1):
    forced = game.levers().forced(seat, condition).game
    return [forced.set_up(Deal(seed, 0)) for seed in SEEDS]


def bare(army):
    return Counter(unit._replace(heretech=None) for unit in army)


def test_coven_offers_every_choice():
    kinds = Counter(choice.kind for choice in envs.load_game("coven").levers().choices())
    assert kinds == {
        "Unit": 3,
        "Weapon": 6,
        "Heretech": 6,
        "Order sequence": 24,
        "Order timing": 16,
        "Mission": 3,
        "First turn": 1,
    }


@pytest.mark.parametrize("designation", [None, DATA / "rust-choir.toml"])
def test_a_forced_list_is_legal_and_differs_from_its_rival_in_one_unit(designation):
    game = envs.load_game("coven", designations=designation)
    muster, plain = game.rulebook.musters[1], [game.set_up(Deal(seed, 0)) for seed in SEEDS]
    for choice in game.levers().choices():
        if choice.kind not in ("Unit", "Weapon", "Heretech"):
            continue
        pairs = (lists_under(game, each[0]) for each in (choice.taken, choice.instead))
        for usual, taken, instead in zip(plain, *pairs, strict=True):
            assert (taken.lists[0], taken.missions) == (usual.lists[0], usual.missions)
            ours, other = taken.lists[1], instead.lists[1]
            assert (muster.parse(str(ours)), muster.parse(str(other))) == (ours, other)
            assert (bare(ours) - bare(other)).total() <= 1
            if designation is None:
                parts = (game.levers().parts_of(str(army)) for army in (ours, other))
                assert next(parts).count(choice.name) == next(parts).count(choice.name) + 1


def test_a_forced_mission_leaves_the_rest_alone():
    game = envs.load_game("coven")
    for seed, forced in zip(SEEDS, lists_under(game, ("Mission", "Corpses")), strict=True):
        usual = game.set_up(Deal(seed, 0))
        assert (forced.lists, forced.missions) == (usual.lists, (usual.missions[0], "Corpses"))


@pytest.mark.parametrize("seat", [0, 1])
def test_the_first_turn_can_be_given_and_a_snapshot_remembers_it(seat):
    for seed in range(4):
        env = envs.make("coven")
        env.restore(started(seed, first_turn=seat).snapshot(), seed)
        for action in random_actions(env):
            env.step(action)
            if "Order" in env.prompt():
                break
        assert env.snapshot()["initiative"] == seat
    with pytest.raises(envs.InputError, match="seat from 0 to 1"):
        envs.make("coven", first_turn=2)


def test_variations_are_legal_and_reach_everything():
    levers, seen = envs.load_game("coven").levers(), set()
    line = levers.line_of("flagellants")
    for seed in range(300):
        line = levers.varied_list(line, seed)
        assert levers.line_of(line) == line
        seen.update(levers.parts_of(line))
    assert {choice.name for choice in levers.choices()[:15]} <= seen


def test_house_rules_can_be_laid_one_over_another():
    layers = [{"move": 4, "turns": 3, "units.gunner.hp": 5}, {"move": 5}]
    rulebook = envs.load_game("coven", rules=layers).rulebook
    assert (rulebook.core.move, rulebook.core.turns) == (5, 3)
    assert rulebook.designations[0].units["Gunner"].hp == 5
