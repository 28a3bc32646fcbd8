"""What the table tells people about The Crucible, against what the rules then do."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from coven_rl import envs
from coven_rl.envs.core.guide import CLEAR, COVERED, HIDDEN, Wishes
from coven_rl.envs.crucible.guide import ADVICE
from coven_rl.envs.crucible.state import DECISIONS

GAME = envs.load_game("crucible", lists=["red-choir", "veilborn"])
GUIDE = GAME.guide()
CHOIR = "cardinal-marshal; dirge choir: autocannon + grenades"
OPEN = ["." * 48] * 36
SAMPLES = 1500


def positions(game=GAME, seeds=(0, 1)):
    """Each with its next action. The armies close in and attack, as random ones seldom do."""
    for seed in seeds:
        state, rng = game.new_state(seed), random.Random(seed)
        while not state.done:
            some = rng.sample(list(state.legal_actions()), min(12, len(state.legal_actions())))
            places = {action: state.place(action) for action in state.legal_actions()}
            others = [action for action, place in places.items() if not place.point]
            attacks = [action for action in others if places[action].token is not None]
            if seed % 2:  # nobody shoots, so that it comes to blows
                attacks = [action for action in attacks if "Shoot" not in state.describe(action)]
            if cells := [action for action in some if places[action].point]:
                nearest = min(
                    cells, key=lambda a: np.hypot(*np.subtract(places[a].point, (24, 18)))
                )
                others = attacks or [nearest]
            yield state.copy(), (action := rng.choice(others))
            state.apply(action)


def keeping_the_dice(state, action, seed):
    sample = state.sample(seed)
    sample.apply(action)
    events = list(sample.events())
    while any(word in sample.prompt() for word in ("reroll, or keep", "Scour with")):
        (keep,) = (a for a in sample.legal_actions() if sample.describe(a)[:4] in ("Keep", "Do n"))
        sample.apply(keep)
        events += sample.events()
    return events


def test_the_odds_shown_are_those_of_play():
    untested = {"Shoot Damage", "Shoot Models removed", "Fight Models removed", "Reroll Damage"}
    for state, action in positions(seeds=range(8)):
        for way in GUIDE.preview(state, action).chances:
            kind = f"{state.describe(action).split()[0]} {way.measure}"
            if kind not in untested or max(way.distribution) > 0.8:
                continue
            untested.remove(kind)
            found = Counter(
                sum(
                    event.amount if way.measure == "Damage" else 1
                    for event in keeping_the_dice(state, action, seed)
                    if event.kind == ("injury" if way.measure == "Damage" else "slain")
                )
                for seed in range(SAMPLES)
            )
            shares = [found[count] / SAMPLES for count in range(len(way.distribution))]
            assert shares == pytest.approx(way.distribution, abs=0.04), kind
        if not untested:
            return
    pytest.fail(f"no game had {untested}")


def test_a_unit_forms_up_where_it_was_shown_and_can_attack_whom_it_was_told():
    targets_told = 0
    for state, action in positions():
        if not (preview := GUIDE.preview(state, action)).formation:
            continue
        moving = ", 2 actions left" in state.prompt()
        state.apply(action)
        stand = {token.id: (token.x, token.y) for token in state.scene().tokens}
        assert all(stand[each.id] == (each.x, each.y) for each in preview.formation)
        if moving:
            attacks = [state.describe(a) for a in state.legal_actions() if state.place(a).token]
            offered = {text.split("'s ")[1].split(" with ")[0] for text in attacks}
            told = [x for x in preview.lines if x.startswith(("Could shoot", "Is in melee"))]
            assert offered <= {name for x in told for name in x[:-1].split(": ")[1].split(", ")}
            targets_told += len(offered)
    assert targets_told > 10


def test_large_terrain_hides_and_scatter_covers():
    rows = [*OPEN[:10], *["." * 10 + "%" * 6 + "." * 32] * 6, *OPEN[16:]]
    rows[20] = "." * 3 + "+" + "." * 44
    state = GUIDE.game_for(Wishes(terrain=rows)).new_state(0)
    field = GUIDE.field_of_view(state, (3.5, 12.5))
    expected = {(20, 12): HIDDEN, (12, 12): COVERED, (3, 21): COVERED, (3, 18): CLEAR}
    assert {(x, y): field[48 * y + x] for x, y in expected} == expected


def test_exposure_is_the_best_of_the_enemies_fields_of_view():
    found = Counter()
    for state, _ in itertools.islice(positions(), 0, None, 9):
        enemies = [token for token in state.scene().tokens if token.owner != state.player]
        fields = [GUIDE.field_of_view(state, (token.x, token.y)) for token in enemies]
        for action, view in GUIDE.exposure(state).items():
            x, y = map(int, state.place(action).point)
            views = {field[48 * y + x] for field in fields}
            assert view == next(best for best in (CLEAR, COVERED, HIDDEN) if best in views)
            found[view] += 1
    assert set(found) == {CLEAR, COVERED, HIDDEN}


@pytest.mark.parametrize("game", [GAME, envs.load_game("crucible_multiplayer", players=5)])
def test_looking_changes_nothing_and_every_unit_has_a_card(game):
    guide = game.guide()
    for state, chosen in positions(game, seeds=[3]):
        before, cards = state.slot.tobytes(), {card.id: card for card in guide.cards(state)}
        assert guide.advice(state)
        guide.exposure(state), guide.objectives(state)
        for action in {chosen, *state.legal_actions()[-2:]}:
            guide.preview(state, action)
            assert state.place(action).token in (None, *cards)
        for unit, count in Counter(token.unit for token in state.scene().tokens).items():
            assert count == max(len(cards[unit].models), 1)
        assert state.slot.tobytes() == before
    assert set(ADVICE) == set(range(DECISIONS))


def test_every_choice_of_the_catalogue_is_read_back_at_its_cost():
    catalogue = GUIDE.catalogue(0)
    for unit in catalogue.units:
        for loadout, cost in zip(unit.loadouts or [""], unit.costs, strict=True):
            draft = GUIDE.draft(0, f"{unit.name}: {loadout}")
            assert (draft.picks[0].loadout, draft.points) == (loadout, cost)
    assert {term.name: GUIDE.draft(0, term.text).points for term in catalogue.lists} == {
        "red-choir": 470,
        "veilborn": 490,
    }


def test_an_army_over_its_points_is_still_read_and_counted():
    draft = GUIDE.draft(0, f"{CHOIR}; cannoneer")
    assert (len(draft.picks), draft.points) == (3, 600)
    assert draft.problem == "an army has at most 500 points; this has 600."
    larger = envs.load_game("crucible", points=600).guide()
    assert (larger.catalogue(0).points, larger.draft(0, draft.line).problem) == (600, None)


def test_wishes_fix_the_scenario_and_a_wall_is_refused():
    state = GUIDE.game_for(Wishes(["veilborn", CHOIR], None, OPEN)).new_state(3)
    assert state.scenario()["list_kinds"] == ["Veilborn", "Red Choir"]
    assert list(state.scene().terrain.rows) == OPEN
    with pytest.raises(envs.InputError, match="a wall, which this game has no rules for"):
        GUIDE.checked_terrain(["#" + OPEN[0][1:], *OPEN[1:]])
