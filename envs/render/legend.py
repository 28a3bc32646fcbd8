"""The key along the foot of the picture."""

from PIL import Image

from coven_rl.envs.core.scene import Marker, Scene
from coven_rl.envs.render.emblems import EMBLEMS
from coven_rl.envs.render.figures import Look, figure
from coven_rl.envs.render.geometry import BOARD_LEFT, FOOTER, MARGIN
from coven_rl.envs.render.ground import tile
from coven_rl.envs.render.lettering import Style, write
from coven_rl.envs.render.objectives import emblem
from coven_rl.envs.render.palette import MUTED
from coven_rl.envs.render.reading import ALTAR, OBJECTIVE, piece_kinds, takes_harm, terrain_key
from coven_rl.envs.render.sketch import stamp

ICON = 22
EMBLEM_CELLS = {ALTAR: 14, OBJECTIVE: 18}  # these are more than a cell wide
CAPTION = Style(14, MUTED)
CAPTION_GAP, ENTRY_GAP = 8, 16
LONGEST_CAPTION = 190  # pixels


def draw_legend(image: Image.Image, scene: Scene) -> None:
    x, y = BOARD_LEFT, image.height - FOOTER / 2
    for caption, icon in entries(scene):
        room = min(LONGEST_CAPTION, image.width - MARGIN - x - ICON - CAPTION_GAP)
        if room < ICON:
            return
        stamp(image, icon, (x + ICON / 2, y))
        x += ICON + CAPTION_GAP
        x += write(image, (x, y), caption, CAPTION, room=room) + ENTRY_GAP


def entries(scene: Scene) -> list[tuple[str, Image.Image]]:
    kinds, words = piece_kinds(scene), scene.wording
    states = [
        (words.leader, Look(leader=True)),
        ("Yet to act", Look(ready=True)),
        ("Active", Look(active=True)),
        (f"{words.harm.capitalize()} / {words.health}" * takes_harm(scene), Look(health=(3, 1))),
        (words.doomed, Look(doomed=True)),
        (words.carrier, Look(carrying=True)),
    ]
    return [
        *(
            (caption.capitalize(), tile(symbols[:2][-1], ICON))  # of platforms, the second
            for symbols, caption in terrain_key(scene).items()
        ),
        *((caption, figure(look, ICON)) for caption, look in states if caption),
        *((name_of(k, scene.markers), emblem(k, EMBLEM_CELLS.get(k, ICON))) for k in kinds),
    ]


def name_of(kind: str, markers: tuple[Marker, ...]) -> str:
    """The name that the markers of a kind share, such as "Relic: Demon Sword", or else the kind."""
    names = {marker.name for marker in markers if marker.kind == kind}
    return names.pop() if len(names) == 1 and kind not in EMBLEMS else kind.capitalize()
