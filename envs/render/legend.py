"""The key along the foot of the picture."""

from PIL import Image

from coven_rl.envs.core.scene import Marker
from coven_rl.envs.core.terrain import COVER, PLATFORMS, WALL
from coven_rl.envs.render.figures import Look, figure
from coven_rl.envs.render.geometry import BOARD_LEFT, FOOTER, MARGIN
from coven_rl.envs.render.ground import tile
from coven_rl.envs.render.lettering import Style, write
from coven_rl.envs.render.objectives import emblem
from coven_rl.envs.render.palette import MUTED
from coven_rl.envs.render.reading import ALTAR
from coven_rl.envs.render.sketch import stamp

ICON = 22
ALTAR_CELL = 14  # an altar is nearly two cells wide
CAPTION = Style(14, MUTED)
CAPTION_GAP, ENTRY_GAP = 8, 16
LONGEST_CAPTION = 190  # pixels
TERRAIN = {"Wall": WALL, "Low cover": COVER, "Platform": PLATFORMS[1]}
STATES = {
    "Leader": Look(leader=True),
    "Yet to act": Look(ready=True),
    "Active": Look(active=True),
    "Injuries / HP": Look(health=(3, 1)),
    "Doomed": Look(doomed=True),
    "Carrier": Look(carrying=True),
}


def draw_legend(image: Image.Image, markers: tuple[Marker, ...]) -> None:
    x, y = BOARD_LEFT, image.height - FOOTER / 2
    for caption, icon in entries(markers):
        room = min(LONGEST_CAPTION, image.width - MARGIN - x - ICON - CAPTION_GAP)
        if room < ICON:
            return
        stamp(image, icon, (x + ICON / 2, y))
        x += ICON + CAPTION_GAP
        x += write(image, (x, y), caption, CAPTION, room=room) + ENTRY_GAP


def entries(markers: tuple[Marker, ...]) -> list[tuple[str, Image.Image]]:
    kinds = sorted({marker.kind for marker in markers})
    return [
        *((caption, tile(symbol, ICON)) for caption, symbol in TERRAIN.items()),
        *((caption, figure(look, ICON)) for caption, look in STATES.items()),
        *(
            (name_of(kind, markers), emblem(kind, ALTAR_CELL if kind == ALTAR else ICON))
            for kind in kinds
        ),
    ]


def name_of(kind: str, markers: tuple[Marker, ...]) -> str:
    """The name that the markers of a kind share, such as "Relic: Demon Sword", or else the kind."""
    names = {marker.name for marker in markers if marker.kind == kind}
    return names.pop() if len(names) == 1 else kind.capitalize()
