"""Victory points and rewards, played through Coven."""

import pytest
from brawls import CENTRE, EAST, GAME, NORTH, SOUTH, WEST, Brawl, idlers
from positions import Model

from coven_rl import envs

ROLL_OFF = [1, 2]


def on(*cells, **condition):
    return [Model("acolyte", *cell, **condition) for cell in cells]


@pytest.mark.parametrize(
    ("own", "rival", "vp"),
    [
        ([], [], 0),
        ([NORTH], [SOUTH], 5),
        ([NORTH], [], 10),
        ([NORTH, EAST], [SOUTH, WEST], 10),
        ([NORTH, EAST], [SOUTH], 15),
        ([NORTH, EAST, CENTRE], [SOUTH, WEST], 15),
    ],
)
def test_objective_vp_add_up_and_only_the_active_player_scores(own, rival, vp):
    table = Brawl([*on(*own), *idlers(0, 0)], idlers(0, 35), on(*rival))
    table.end_player_turn(ROLL_OFF)
    assert table.vp == [vp, 0, 0] == list(table.env.counters()["objective_vp"])


def test_holding_more_means_more_than_each_rival_and_not_than_all_together():
    table = Brawl(on(NORTH, EAST), on(SOUTH), on(WEST))
    table.end_player_turn(ROLL_OFF)
    assert table.vp[0] == 15


def test_a_house_rule_changes_the_vp():
    rules = {"objective_vp": [1, 2, 4], "most_objectives_vp": 9}
    table = Brawl(on(NORTH, EAST, CENTRE), on(SOUTH), on(WEST), rules=rules)
    table.end_player_turn(ROLL_OFF)
    assert table.vp[0] == 1 + 2 + 4 + 9
    assert "1 VP for holding 1" in table.env.game.guide().objectives(table.state())[0].text


def brute(x, y):
    return Model("acolyte: brutal weapon", x, y)


def hits(count):
    return [6] * count + [1] * (6 - count)


@pytest.mark.parametrize(("wounds", "vp"), [(0, 0), (1, 1), (2, 1), (3, 2), (5, 3)])
def test_wounds_score_half_a_vp_each_rounded_up(wounds, vp):
    attacker, victim = brute(4, 4), Model("demagogue", 4, 5)
    table = Brawl([attacker, *idlers(0, 35)], [victim], idlers(30, 0))
    table.stand(attacker)
    table.attack(victim, "Brutal Weapon", dice=hits(wounds))
    table.end_player_turn(ROLL_OFF)
    assert table.vp == [vp, 0, 0] == list(table.env.counters()["wound_vp"])


@pytest.mark.parametrize(("spread", "vp"), [(False, 1), (True, 2)])
def test_wounds_are_rounded_for_each_model_and_not_for_each_attack(spread, vp):
    attackers, victims = [brute(4, 4), brute(5, 4)], on((4, 5), (5, 5))
    table = Brawl([*attackers, *idlers(0, 35)], victims, idlers(30, 0))
    for attacker, victim in zip(attackers, (victims[0], victims[spread]), strict=True):
        table.stand(attacker)
        table.attack(victim, "Brutal Weapon", dice=hits(1))
    table.end_player_turn(ROLL_OFF)
    assert table.vp[0] == vp


def test_overkill_and_self_harm_score_nothing():
    attacker = Model("acolyte: brutal weapon + demon sword", 4, 4)
    victim = Model("demagogue", 4, 5, injuries=4)
    table = Brawl([attacker, *idlers(0, 35)], [victim], idlers(30, 0))
    table.stand(attacker)
    table.attack(victim, "Brutal Weapon", dice=[6] * 7 + [1, 1])
    table.end_player_turn(ROLL_OFF)
    assert (victim.injuries, attacker.injuries, table.vp[0]) == (11, 2, 1)


def test_wounds_score_at_most_ten_in_one_scoring_and_the_rest_is_lost():
    attackers = [brute(4 + 6 * place, 2) for place in range(4)]
    victims = [Model("demagogue", 4 + 6 * place, 3) for place in range(4)]
    table = Brawl([*attackers, *idlers(0, 35)], victims[:2], victims[2:])
    for attacker, victim in zip(attackers, victims, strict=True):
        table.stand(attacker)
        table.attack(victim, "Brutal Weapon", dice=hits(6))
    table.end_player_turn(ROLL_OFF)
    assert (table.vp[0], table.war["seats"][0]["wounds"]) == (10, [])


def test_wounds_dealt_in_a_rivals_turn_wait_for_their_players_own():
    victim, attacker = Model("demagogue", 4, 4, ready=False), brute(4, 5)
    table = Brawl([victim], [attacker], idlers(30, 0))
    table.skip()
    table.attack(victim, "Brutal Weapon", dice=[*hits(3), *ROLL_OFF])
    assert table.vp == [0, 0, 0]
    table.name(1)
    table.end_player_turn()
    assert table.vp == [0, 2, 0]


@pytest.mark.parametrize(
    ("vp", "rewards", "words"),
    [
        ([9, 30, 20], [-1, 1, 0], "Player 1 wins, 30 to 20 to 9."),
        ([5, 6, 8, 7], [-1, -1 / 3, 1, 1 / 3], "Player 2 wins"),
        ([8, 8, 2, 1], [2 / 3, 2 / 3, -1 / 3, -1], "Players 0 and 1 share first place"),
        ([3, 3, 3, 9, 0], [0, 0, 0, 1, -1], "Player 3 wins"),
        ([4, 4, 4], [0, 0, 0], "Players 0, 1 and 2 share first place"),
    ],
)
def test_rewards_follow_finishing_place_and_ties_share(vp, rewards, words):
    seats = range(len(vp))
    table = Brawl(*(idlers(0, 4 * seat) for seat in seats), turns=list(seats), round=5, vp=vp)
    table.end_player_turn()
    assert list(table.env.rewards.values()) == pytest.approx(rewards)
    assert table.env.prompt().startswith(words)


def test_a_forfeit_is_last_place_and_the_others_share_the_rest():
    assert envs.load_game(GAME, players=5).forfeit(2) == [0.25, 0.25, -1, 0.25, 0.25]


def test_the_potential_is_the_lead_with_what_is_due_and_adds_up_to_zero():
    table = Brawl(on(NORTH, (0, 0)), idlers(0, 35), idlers(30, 0), vp=[0, 10, 40])
    assert table.state().potential() == pytest.approx([-0.6, -0.6, 1.2])
