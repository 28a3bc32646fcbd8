"""Multiplayer Coven as a network, a person at the table and a balance study see it."""

import pytest
from brawls import CENTRE, EAST, GAME, NORTH, Brawl, idlers, new_brawl, reserve
from positions import Model

from coven_rl import envs
from coven_rl.envs.core.guide import Wishes


def facts(table, seat):
    seen = table.env.observe(f"player_{seat}")["observation"]
    return dict(zip(table.env.game.layout.facts, seen["facts"].tolist(), strict=True))


def row(table, choice):
    """The features of a legal action."""
    layout, action = table.env.game.layout, table.action(choice)
    seen = table.env.observe(table.env.agent_selection)["observation"]
    for part in ("cells", "models", "options"):
        rows = getattr(layout, part)
        if action < rows.count:
            return dict(zip(rows.features, seen[part][action].tolist(), strict=True))
        action -= rows.count
    raise AssertionError


def test_owners_are_relative_cells_absolute_and_empty_seats_zero():
    table = Brawl(idlers(0, 0), idlers(3, 9), idlers(6, 20), vp=[7, 8, 9])
    known, models = facts(table, 1), table.env.observe("player_1")["observation"]["models"]
    assert [known[f"war.seats.{later}.vp"] for later in range(5)] == [8, 9, 0, 0, 7]
    assert models[::10, :2].tolist() == [[4, 10], [7, 21], [0, 0], [0, 0], [1, 1]]
    assert not models[20:40].any()
    assert not any(value for name, value in known.items() if ".seats.2." in name)


def test_a_cells_row_says_what_standing_there_does_to_an_objective():
    mover, friend = Model("acolyte", 21, 15), Model("acolyte", 15, 21)
    table = Brawl([mover, friend], [Model("acolyte", *EAST)], [Model("acolyte", *CENTRE)])
    table.activate(mover)
    names = ("objective", "stake.takes", "stake.denies", "stake.vp", "short", "helpers")
    assert [row(table, NORTH)[name] for name in names] == [1, 1, 0, 5, 0, 0]
    assert [row(table, (18, 17))[name] for name in names] == [1, 0, 1, 0, 1, 1]
    assert [row(table, (21, 14))[name] for name in names] == [0] * 6


def test_a_cells_row_and_its_preview_show_the_entry_limit():
    table = Brawl([reserve("gunner")], [Model("acolyte", 3, 15)], idlers(30, 30))
    clear, near = row(table, (3, 4)), row(table, (3, 5))
    assert (clear["barred"], near["barred"], near["attack"]) == (0, 1, 0)
    assert clear["attack"] == 8  # two dice at 4+
    guide, state = table.env.game.guide(), table.state()
    lines = [guide.preview(state, table.action((3, y))).lines[0] for y in (4, 5)]
    assert ["may not shoot or charge" in line for line in lines] == [False, True]
    assert table.action("stays in reserve") not in guide.exposure(state)


def test_a_targets_row_knows_that_every_other_wound_scores():
    gunners, targets = (
        [Model("gunner", 0, y) for y in (0, 4)],
        [Model("acolyte", 9, y) for y in (0, 4)],
    )
    table = Brawl(gunners, targets[:1], targets[1:])
    table.stand(gunners[0])
    table.attack(targets[0], dice=[6, 1])
    table.stand(gunners[1])
    seen = [(row(table, each)["half_paid"], row(table, each)["wound_vp"]) for each in targets]
    assert seen == [(1, 2), (0, 6)]  # in eighths: two hits of two, and at least one


def test_an_option_that_names_a_player_or_a_zone_has_facts_about_it():
    table = Brawl(idlers(0, 0), idlers(*NORTH), idlers(0, 20), vp=[0, 5, 30])
    table.end_player_turn(dice=[1, 2])
    other, own = row(table, "Player 1"), row(table, "Player 2")
    assert (other["war.rivalry.behind"], other["war.objective_vp"]) == (15, 10)
    assert (own["war.myself"], own["war.rivalry.first"], other["war.myself"]) == (1, 1, 0)
    table = new_brawl([3, 2, 1], players=3, map="crossroads")
    south, corner = row(table, "south"), row(table, "north-west")
    assert (south["war.near_objective"], corner["war.near_objective"]) == (40, 32)


def test_the_guide_has_words_for_zones_objectives_and_reserves():
    table = new_brawl([3, 2, 1], players=3)
    guide, state = table.env.game.guide(), table.state()
    zone = guide.preview(state, table.action("south")).zone
    assert (zone.owner, zone.x, zone.y) == (0, 14, 28)
    assert "highest roll" in guide.advice(state)
    assert [term.name for term in guide.objectives(state)] == ["Objectives", "Wounds"]
    table = Brawl([*idlers(0, 0), reserve("gunner")], idlers(0, 9), idlers(0, 20))
    assert "Reserve: Gunner 1" in table.env.scene().panels[0].lines
    assert len(guide.cards(table.state())) == len(table.env.scene().tokens) + 1


def test_the_table_sets_a_game_up_without_missions():
    guide = envs.load_game(GAME, players=5).guide()
    wishes = guide.suggestion(3)
    assert (len(wishes.lists), wishes.missions, guide.catalogue(4).missions) == (5, None, ())
    assert guide.game_for(wishes).new_state(9).scenario()["lists"] == list(wishes.lists)
    assert [terrain.name for terrain in guide.maps()] == ["Crossroads"]
    with pytest.raises(envs.InputError, match="no Missions"):
        guide.game_for(Wishes(missions=["Corpses"]))


def test_a_study_can_force_a_place_in_the_roll_off_and_a_sequence_of_orders():
    levers = envs.load_game(GAME, map="crossroads", setup="auto").levers()
    choices = {(choice.kind, choice.name): choice for choice in levers.choices()}
    assert not {"Mission", "First turn"} & {kind for kind, _ in choices}
    forced = levers.forced(1, *choices["Zone pick", "Third"].taken)
    assert forced.game.new_state(0).snapshot()["war"]["picks"] == [3, 0, 1, 2]
    forced = levers.forced(1, *choices["Order sequence", "Zeal, Fury, Smite, Faith"].taken)
    state = forced.game.new_state(0)
    words = [state.describe(action) for action in forced.actions]
    assert words == ["Order Zeal", "Order Fury", "Order Smite", "Order Faith"]
