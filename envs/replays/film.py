"""What each frame of a replay's GIF shows, and for how long."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from coven_rl.envs.core.scene import Event, Scene
from coven_rl.envs.render.gif import Shot

if TYPE_CHECKING:
    from coven_rl.envs.replays.replay import Replay

STEP_MS, DICE_MS, LAST_MS = 400, 1400, 5000


def shots_of(replay: "Replay") -> Iterator[Shot]:
    """The start, the table after each decision, and the result."""
    names = [replay.label(seat) for seat in range(len(replay.players))]
    state = replay.state_after(0)
    scene = named(state.scene(), names)
    yield Shot(scene, caption(state.events()), DICE_MS)
    for step in replay.play_on(state):
        before, scene = scene, named(state.scene(), names)
        prompt = f"{step.number}. {step.description}"
        shown = replace(looking_back(scene, before), prompt=prompt)
        yield Shot(shown, caption(step.events), DICE_MS if step.dice else STEP_MS)
    panels = tuple(replace(panel, deciding=False) for panel in scene.panels)
    yield Shot(replace(scene, prompt=replay.result(), panels=panels), "", LAST_MS)


def named(scene: Scene, names: Sequence[str]) -> Scene:
    if len(scene.panels) != len(names):
        return scene
    pairs = zip(scene.panels, names, strict=True)
    return replace(scene, panels=tuple(replace(panel, name=name) for panel, name in pairs))


def looking_back(scene: Scene, before: Scene) -> Scene:
    """A scene picks out whoever decides next, but a frame is about the decision just made."""
    active = {token.id for token in before.tokens if token.active}
    deciding = {seat for seat, panel in enumerate(before.panels) if panel.deciding}
    panels = (replace(panel, deciding=seat in deciding) for seat, panel in enumerate(scene.panels))
    tokens = (replace(token, active=token.id in active) for token in scene.tokens)
    return replace(scene, panels=tuple(panels), tokens=tuple(tokens))


def caption(events: Iterable[Event]) -> str:
    return " ".join(f"{event.text.rstrip('.')}." for event in events if event.text)
