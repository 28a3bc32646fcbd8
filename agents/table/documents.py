"""What the page is sent: a game, and what is known about it, as plain data."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlencode

from coven_rl.agents.explanation import TOP, Explanation
from coven_rl.agents.table import review
from coven_rl.agents.table.judges import Critic
from coven_rl.agents.table.rolls import Roll
from coven_rl.agents.table.saves import rival_of
from coven_rl.agents.table.seating import Sides
from coven_rl.agents.table.shelf import title_of
from coven_rl.agents.table.sitting import PERSON, Sitting
from coven_rl.agents.table.table import Table
from coven_rl.envs import Game, InputError, State
from coven_rl.envs.core.guide import Point
from coven_rl.envs.core.scene import Event, units_of
from coven_rl.envs.render.emblems import EMBLEMS, TINT_LETTERS
from coven_rl.envs.render.reading import captions, terrain_key, terrain_of
from coven_rl.envs.replays import Step

Document = dict[str, Any]
FEW_CELLS = 6  # of a grid, as few as these are offered as buttons too


def home(table: Table) -> Document:
    return {
        "title": title_of(table.game.name),
        "games": table.saves.listing(),
        "folder": str(table.saves.folder),
        "record": [
            {"game": title_of(env)} | standing.model_dump()
            for env, record in table.saves.records().items()
            for standing in record.values()
        ],
    }


def emblems() -> Document:
    return {
        "letters": TINT_LETTERS,
        "kinds": {kind: emblem._asdict() for kind, emblem in EMBLEMS.items()},
    }


def setup(table: Table, game: Game) -> Document:
    guide, seats, sides = game.guide(), range(game.players), Sides.of(game)
    catalogues = map(guide.catalogue, seats)
    return {
        "game": game.name,
        "title": title_of(game.name),
        "games": [[name, title_of(name)] for name in table.shelf.names()],
        "counts": list(guide.player_counts()),
        "colours": sides.colours,
        "sides": sides.of_seats,
        "roles": sides.roles,
        "settings": dict(guide.settings()),
        "opponents": opponents(table, game),
        "usual": table.opponents.usual(game),
        "catalogues": [catalogue and asdict(catalogue) for catalogue in catalogues],
        "maps": [terrain._asdict() for terrain in guide.maps()],
        "brushes": list(captions(guide.symbols()).items()),
    }


def opponents(table: Table, game: Game) -> list[Document]:
    names = table.opponents.names(game)
    return [{"name": name, "text": table.opponents.blurb(name, game)} for name in names]


def frame(sitting: Sitting, number: int) -> Document:
    """The table after some steps."""
    state, guide = sitting.history.position(number), sitting.guide
    scene = sitting.history.scene(number)
    return {
        "number": number,
        "heading": sitting.words(scene.heading),
        "prompt": sitting.prompt(number),
        "player": None if state.done else int(state.player),
        "terrain": terrain_of(scene)._asdict(),
        "objectives": guide.objectives(state),
        "wording": vars(scene.wording) | {"terrain": list(terrain_key(scene).items())},
        "cards": guide.cards(state),
        "panels": [
            vars(panel) | {"lines": list(map(sitting.words, panel.lines))} for panel in scene.panels
        ],
        "markers": [replace(marker, name=sitting.words(marker.name)) for marker in scene.markers],
        "picksAreas": scene.picks_areas,
        **{part: getattr(scene, part) for part in ("zones", "tokens", "floor", "foe")},
    }


def game(sitting: Sitting) -> Document:
    history, seating = sitting.history, sitting.seating
    deciding = sitting.awaited == PERSON
    return {
        "game": sitting.game.name,
        "version": seating.version,
        "awaited": sitting.awaited,
        "names": sitting.names,
        "title": sitting.title,
        "titles": sitting.sides.titles,
        "roles": sitting.sides.roles,
        "sides": sitting.sides.of_seats,
        "sideNames": sitting.side_names,
        "again": set_up_of(sitting),
        "seats": [seat.model_dump() for seat in sitting.seats],
        "realDice": seating.real_dice,
        "outcome": history.outcome,
        "places": sitting.places,
        "canUndo": sitting.undo_to is not None,
        "frame": frame(sitting, len(history)),
        "advice": sitting.guide.advice(history.state) if deciding else "",
        "actions": actions(sitting) if deciding else [],
        "roll": sitting.roll and awaited_roll(sitting, sitting.roll),
        "opening": [event(sitting, each) for each in history.opening],
        "steps": [logged(sitting, step) for step in history.steps],
    }


def logged(sitting: Sitting, step: Step) -> Document:
    """Worded once, or each click would take longer than the last."""
    known = sitting.log.get(step.number)
    if known is None or known[0] is not step:
        events = [event(sitting, each) for each in step.events]
        entry = {"player": int(step.player), "text": sitting.words(step.description)}
        known = sitting.log[step.number] = step, entry | {"events": events}
    return known[1]


def set_up_of(sitting: Sitting) -> str:
    """What the set-up screen's address needs, to offer a game like this one."""
    settings = {key: setting.value for key, setting in sitting.guide.settings().items()}
    return urlencode(settings) or str(sitting.game.players)


def event(sitting: Sitting, happened: Event) -> Document:
    return {**vars(happened), "place": vars(happened.place), "text": sitting.words(happened.text)}


def roll(needed: Roll) -> Document:
    return {"text": str(needed), "dice": needed.dice, "sides": needed.sides, "tints": needed.tints}


def awaited_roll(sitting: Sitting, needed: Roll) -> Document:
    assert sitting.seating.waiting
    return roll(needed) | {
        "action": sitting.words(sitting.history.state.describe(sitting.seating.waiting.action)),
        "events": [event(sitting, each) for each in needed.so_far],
    }


def actions(sitting: Sitting) -> list[Document]:
    """Those with text are buttons. A Move has too many cells, so only staying put is one."""
    state, passes = sitting.history.state, sitting.guide.passes()
    legal = sorted(state.legal_actions(), key=lambda action: action in passes)
    places = {int(action): state.place(action) for action in legal}
    cells = sum(place.point is not None for place in places.values())
    scene = sitting.history.scene(len(sitting.history))
    are_few = scene.picks_areas if scene.floor else cells <= FEW_CELLS
    standing = {(first.x, first.y) for first, *_ in units_of(scene.tokens) if first.active}
    exposure = sitting.guide.exposure(state)
    return [
        {"action": action, **vars(place), "exposure": exposure.get(action)}
        | (
            {"text": sitting.words(state.describe(action))}
            if place.point is None or are_few or place.point in standing
            else {}
        )
        for action, place in places.items()
    ]


def preview(sitting: Sitting, state: State, action: int) -> Document:
    found = sitting.guide.preview(state, state.checked(action))
    seen = found.viewpoint and sitting.guide.field_of_view(state, found.viewpoint)
    text, *lines = map(sitting.words, [state.describe(action), *found.lines])
    return asdict(found) | {"text": text, "lines": lines, "field": seen or None}


def field_of_view(sitting: Sitting, number: int, point: Point) -> Sequence[str]:
    state = sitting.history.position(number)
    terrain = terrain_of(state.scene())
    if not (0 <= point[0] < terrain.width and 0 <= point[1] < terrain.height):
        raise InputError(f"{point} is off the board.")
    return sitting.guide.field_of_view(state, point)


def reasons(sitting: Sitting, number: int, name: str, reason: Explanation) -> Document:
    state, steps = sitting.history.position(number), sitting.history.steps
    played = steps[number].action if number < len(steps) else None
    return {
        "by": name,
        "number": number,
        "action": reason.action,
        "played": played,
        "alternatives": [
            {**vars(each), **vars(state.place(each.action))}
            | {"description": sitting.words(each.description)}
            | {"listed": rank < TOP or each.action in (reason.action, played)}
            for rank, each in enumerate(reason.alternatives)
        ],
    }


def estimates(table: Table, sitting: Sitting) -> Document:
    judge, history = table.judge(sitting), sitting.history
    found = review.estimates_of(history, judge)
    scores = [each.scores for each in found]
    if history.outcome is not None:
        scores[-1] = [(outcome + 1) / 2 for outcome in history.outcome]  # it may be a forfeit's
    return {
        "by": judge.name,
        "foresees": isinstance(judge, Critic),
        "scores": list(map(sitting.sides.shared, scores)),
        "headings": [each.heading for each in found],
    }


def summary(table: Table, sitting: Sitting) -> Document:
    """The mistakes are the people's or, if no person played, everyone's."""
    judge, history, members = table.judge(sitting), sitting.history, sitting.sides.members
    judged = [set(seats) & set(sitting.people or seats) for seats in members]
    mistakes = review.costliest(history, judge, judged) if isinstance(judge, Critic) else []
    by_seat = review.luck_of(history, judge)
    standing = table.saves.record(sitting.game.id).get(rival_of(sitting) or "")
    return {
        "by": judge.name,
        "foresees": isinstance(judge, Critic),
        "record": standing and str(standing),
        "counts": sitting.seating.counts,
        "luck": [
            luck._asdict() | {"tallies": [tally._asdict() for tally in luck.tallies]}
            for luck in (review.joined([by_seat[seat] for seat in seats]) for seats in members)
        ],
        "mistakes": [
            {
                "number": mistake.step.number,
                "player": int(mistake.step.player),
                "text": sitting.words(mistake.step.description),
                "better": sitting.words(mistake.better),
                "cost": mistake.cost,
            }
            for mistake in mistakes
        ],
    }
