"""What the table tells people, against what the engine then does."""

import itertools
import random
from collections import Counter

import pytest
from positions import Model, Table

from coven_rl import envs
from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.guide import CLEAR, COVERED, HIDDEN, Wishes
from coven_rl.envs.core.records import NONE
from coven_rl.envs.coven.agenda import subject
from coven_rl.envs.coven.describe import PROMPTS
from coven_rl.envs.coven.guide import ADVICE
from coven_rl.envs.coven.previews import Previewer

GAME = envs.load_game("coven")
GUIDE = GAME.guide()
LINE = "demagogue: brutal weapon + demon sword; gunner; gunner; heretic; heretic"
TRIALS = 1500


def state_of(table):
    return GAME.restore(table.env.snapshot(), seed=0)


def preview(table, choice):
    return GUIDE.preview(state_of(table), table.action(choice))


def positions(games):
    for seed in range(games):
        state, rng = GAME.new_state(seed), random.Random(seed)
        while not state.done:
            action = rng.choice(state.legal_actions())
            yield state, action
            state.apply(action)


def test_odds_count_the_injuries_that_the_target_has_already():
    acolyte = Model("acolyte: archaic pistol + suppression shield", 10, 20)
    gunner = Model("gunner", 10, 10, injuries=2)
    table = Table([acolyte], [gunner])
    table.stand(acolyte)
    (pistol,) = preview(table, gunner).chances
    assert (pistol.name, pistol.enough) == ("Archaic Pistol", 1)
    assert pistol.distribution == (1 / 4, 1 / 2, 1 / 4)
    assert pistol.lines == ("2 dice, injuring on 4+", "1.00 Injuries on average; 75.0% to doom it")


def test_a_target_has_odds_for_each_weapon_that_reaches_it():
    acolyte = Model("acolyte: sanctified weapon + open hand", 10, 11, injuries=1)
    gunner = Model("gunner", 10, 10)
    table = Table([acolyte], [gunner])
    table.stand(acolyte)
    dice = {way.name: way.lines[0].split(",")[0] for way in preview(table, gunner).chances}
    assert dice == {"Improvised": "2 dice", "Sanctified Weapon": "4 dice", "Open Hand": "5 dice"}


def test_a_chain_that_has_begun_counts_the_attacks_still_owed():
    acolyte, target = Model("acolyte: brace of pistols", 10, 20), Model("demagogue", 10, 10)
    table = Table([acolyte], [target])
    table.stand(acolyte)
    fresh = preview(table, target).chances[0]
    table.choose(target, dice=[6, 6])
    owed_two = preview(table, target).chances[0]
    assert fresh.distribution[0] == pytest.approx((4 / 6) ** 2)
    assert owed_two.distribution[0] == pytest.approx((4 / 6) ** 4)


def test_previewed_odds_are_what_the_engine_deals_in_real_positions():
    checked = Counter()
    for state, action in positions(games=6):
        ways, step = GUIDE.preview(state, action).chances, state.narrator.step.name
        if len(ways) != 1 or "Attacks on average" in str(ways[0].lines) or checked[step] >= 4:
            continue
        dealt = Counter(first_injuries(state, action, seed) for seed in range(TRIALS))
        for count, chance in enumerate(ways[0].distribution):
            assert dealt[count] / TRIALS == pytest.approx(chance, abs=0.055), state.describe(action)
        checked[step] += 1
    assert {"SMITE", "TARGET", "MARKSMAN", "WEAPON"} <= set(checked)


def first_injuries(state, action, seed):
    """To the target of the first Attack that an action leads to."""
    sample = state.sample(seed)
    sample.apply(action)
    first, *rest = itertools.dropwhile(lambda e: e.kind not in ("attack", "smite"), sample.events())
    target = first.place.token if first.target is None else first.target
    own = itertools.takewhile(lambda event: event.kind not in ("attack", "smite"), rest)
    return sum(e.amount for e in own if e.kind == "injury" and e.place.token == target)


def test_exposure_agrees_with_the_rule_of_cover_asked_cell_by_cell():
    found = Counter()
    for state, _ in itertools.islice(positions(games=2), 0, None, 3):
        exposure, asker = GUIDE.exposure(state), Previewer(state)
        for action, view in exposure.items():
            mover = subject(asker.battle)
            mover.cell = chosen_cell(asker.battle, asker.world, action)
            assert mover.cell != NONE
            views = {asker.view(enemy, mover) for enemy in asker.enemies_of(mover)}
            assert view == next(best for best in (CLEAR, COVERED, HIDDEN) if best in views)
            found[view] += 1
    assert set(found) == {CLEAR, COVERED, HIDDEN}


def test_a_cell_tells_of_sight_cover_and_reactions():
    mover, gunner = Model("heretic", 10, 20), Model("gunner", 10, 5)
    table = Table([mover], [gunner], terrain={"+": [(10, 16)], "#": [(13, 18)]})
    table.activate(mover)
    behind_crate, behind_wall = preview(table, (10, 17)), preview(table, (13, 19))
    assert behind_crate.lines == (
        "Sees in the open: Gunner 1.",
        "Has cover from: Gunner 1.",
        "Moving may draw one shot from: Gunner 1.",
    )
    assert behind_wall.lines[0] == "No enemy is in sight."
    assert "Moving" not in str(preview(table, (10, 20)).lines)
    field = GUIDE.field_of_view(state_of(table), (10.5, 5.5))
    assert [field[y * 24 + x] for x, y in [(10, 17), (13, 19), (5, 5)]] == [COVERED, HIDDEN, CLEAR]


def test_looking_changes_nothing():
    for state, action in positions(games=1):
        before = state.slot.tobytes()
        assert GUIDE.advice(state)
        GUIDE.preview(state, action), GUIDE.exposure(state), GUIDE.objectives(state)
        assert {token.id for token in state.scene().tokens} <= {c.id for c in GUIDE.cards(state)}
        assert state.slot.tobytes() == before
    assert set(ADVICE) == set(PROMPTS)


def test_the_catalogue_follows_house_rules():
    rules = {"equipment.brutal weapon.weapon.dice": "D6+1", "units.gunner.hp": 5}
    catalogue = envs.load_game("coven", rules=rules).guide().catalogue(0)
    assert catalogue.items[0].text == "Melee, D6+1 dice."
    assert catalogue.units[2].text.startswith("Defense 4, 5 HP.")


@pytest.mark.parametrize(
    "text",
    [
        LINE.upper(),
        LINE.replace("; ", "\r\n").replace(" ", "\u00a0"),
        f"\ufeff# Mine\nunits = {LINE.split('; ')}",
        f"units = \u201c{LINE}\u201d",
    ],
)
def test_a_list_may_be_pasted_as_people_have_it(text):
    draft = GUIDE.draft(0, text)
    assert (draft.line, draft.problem) == (LINE, None)


def test_an_illegal_list_is_read_as_far_as_it_goes():
    draft = GUIDE.draft(0, "gunner; heretic: cursed tome")
    assert [(p.type, p.extra) for p in draft.picks] == [("Gunner", ""), ("Heretic", "Cursed Tome")]
    assert draft.problem == "a list has exactly 5 units; this has 2."


def test_wishes_fix_the_scenario():
    foundry = next(terrain for terrain in GUIDE.maps() if terrain.name == "Foundry")
    game = GUIDE.game_for(Wishes([LINE, "summoners"], ["corpses", "dark ritual"], foundry.rows))
    scenario = game.new_state(5).scenario()
    assert (scenario["lists"][0], scenario["map"]) == (LINE, "Foundry")
    assert scenario["missions"] == ["Corpses", "Dark Ritual"]
    assert "cursed tome" in scenario["lists"][1]
