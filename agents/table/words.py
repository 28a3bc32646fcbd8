"""The table in plain text, for a terminal."""

import itertools
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace

from coven_rl.agents.explanation import TOP, Explanation
from coven_rl.agents.table import documents
from coven_rl.agents.table.sitting import Sitting
from coven_rl.agents.table.table import Table
from coven_rl.envs.core.game import DUEL
from coven_rl.envs.core.guide import CLEAR, COVERED, HIDDEN, Card
from coven_rl.envs.core.scene import FOE, Event, Wording
from coven_rl.envs.render.text import as_text

NARROWEST = 80  # columns
CELL_MARKS = {None: "o", CLEAR: "o", COVERED: "c", HIDDEN: "h"}
CELL_LEGEND = "You may pick: o any such cell"
COVER_LEGEND = "   c in cover from every enemy   h hidden from them all"
UNCOSTED = "Decisions are costed only in a game that has a trained champion."


def board(sitting: Sitting, number: int, offered: Iterable[documents.Document] = ()) -> list[str]:
    scene = sitting.history.position(number).scene()
    panels = zip(scene.panels, sitting.side_names, strict=False)
    named = (replace(p, name=name, lines=tuple(map(sitting.words, p.lines))) for p, name in panels)
    scene = replace(scene, heading=sitting.words(scene.heading), prompt="", panels=tuple(named))
    markers = (replace(marker, name=sitting.words(marker.name)) for marker in scene.markers)
    scene = replace(scene, markers=tuple(markers))
    columns = max(shutil.get_terminal_size().columns, NARROWEST)
    marks = {each["point"]: CELL_MARKS[each["exposure"]] for each in offered if each["point"]}
    if scene.picks_areas:
        marks = {}  # whole areas are among the numbered choices
    legend = CELL_LEGEND if scene.floor else CELL_LEGEND + COVER_LEGEND
    return [*as_text(scene, marks, columns).splitlines(), *([legend] if marks else [])]


def events(sitting: Sitting, happened: Iterable[Event]) -> Iterator[str]:
    return (f"      {sitting.words(event.text)}" for event in happened if event.text)


def step(sitting: Sitting, number: int) -> Iterator[str]:
    played = sitting.history.steps[number - 1]
    name, text = sitting.names[played.player], sitting.words(played.description)
    is_named = bool(sitting.sides.roles) and text.startswith(f"{name} ")
    yield f"{number:>4}. {text if is_named else f'{name}: {text}'}"
    yield from events(sitting, played.events)


def preview(sitting: Sitting, action: int) -> Iterator[str]:
    found = sitting.guide.preview(sitting.history.state, action)
    yield from map(sitting.words, found.lines)
    yield from (f"{way.name}: {'; '.join(way.lines + way.outcomes)}." for way in found.chances)


def cards(sitting: Sitting) -> Iterator[str]:
    state = sitting.history.state
    yield from (f"{term.name}: {term.text}" for term in sitting.guide.objectives(state))
    scene = state.scene()
    standing = {token.id for token in scene.tokens}
    for card in sitting.guide.cards(state):
        first, *rest = card_lines(card, scene.wording)
        away = "" if card.id in standing else f" [{card.absence.lower()}]"
        owner = "" if card.owner == FOE else f"{sitting.side_names[card.owner]}'s "
        yield from (f"{owner}{first.rstrip()}{away}", *rest)


def card_lines(card: Card, wording: Wording) -> Iterator[str]:
    """Models that are alike are told once."""
    harm = f"{wording.harm} {card.injuries}/{card.hp}" * bool(card.hp)
    facts = ", ".join(filter(None, [card.profile, harm, *(each.name for each in card.conditions)]))
    yield f"{card.name}{': ' * bool(facts)}{facts}. {card.abilities}"
    yield from (f"    {term.name}: {term.text}" for term in (*card.equipment, *card.powers))
    for _, run in itertools.groupby(card.models, lambda m: replace(m, id=0, name="", label="")):
        model, *alike = run
        model = replace(model, name=f"{model.name} and {len(alike)} more") if alike else model
        yield from (f"    {line}" for line in card_lines(model, wording))


def places(sitting: Sitting) -> Iterator[str]:
    """Where there are more than two sides."""
    if len(found := sitting.places or []) > DUEL:
        for place, name in sorted(zip(found, sitting.side_names, strict=True)):
            yield f"{place:>4}. {name}"


def reasons(sitting: Sitting, name: str, reason: Explanation) -> list[str]:
    best = [
        a for rank, a in enumerate(reason.alternatives) if rank < TOP or a.action == reason.action
    ]
    lines = str(replace(reason, alternatives=tuple(best))).splitlines()
    return [f"As {name} sees it (> is its choice):", *map(sitting.words, lines)]


def summary(table: Table, sitting: Sitting) -> Iterator[str]:
    found = documents.summary(table, sitting)
    yield from places(sitting)
    yield f"Luck, and costly decisions, as judged by {found['by']}. A win is 100 points."
    for name, luck in zip(sitting.side_names, found["luck"], strict=True):
        tallies = (
            f"{t['title']} {t['actual']} (expected {t['expected']:.1f})" for t in luck["tallies"]
        )
        yield f"  {name}: {'; '.join([f'the dice gave {points(luck)}', *tallies])}."
    for each in found["mistakes"]:
        yield f"  Step {each['number']} cost {100 * each['cost']:.0f} points: {each['text']}."
        yield f"      Better: {each['better']}."
    if not found["mistakes"]:
        yield f"  {'No decision was clearly costly.' if found['foresees'] else UNCOSTED}"
    if found["record"]:
        yield found["record"]


def points(luck: documents.Document) -> str:
    return f"{100 * luck['swing']:+.0f} points"
