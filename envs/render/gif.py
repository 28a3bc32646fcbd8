"""Captioned scenes as an animated GIF."""

import io
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from coven_rl.envs.core.scene import Scene
from coven_rl.envs.render.geometry import BOARD_LEFT, MARGIN, Size, frame_size
from coven_rl.envs.render.lettering import ELLIPSIS, Style, write
from coven_rl.envs.render.palette import PAGE
from coven_rl.envs.render.picture import as_picture

SCALE = 0.75  # of a picture; the smallest lettering can still be read
CAPTION, CAPTION_LINES, LINE_HEIGHT = Style(20), 3, 26
LETTER_WIDTH = 9.5  # a little over the mean, at the caption's size
PALETTE_SAMPLES = 8
COLOURS = 255  # the last entry is left to mark the pixels that a frame does not change


class Shot(NamedTuple):
    scene: Scene
    caption: str
    milliseconds: int


def as_gif(shots: Sequence[Shot]) -> bytes:
    """Frames share a palette, so that nothing flickers and each holds only what has changed."""
    size = frame_size(shots[0].scene)
    samples = shots[:: -max(1, len(shots) // PALETTE_SAMPLES)]
    palette = palette_of([frame(shot, size) for shot in samples])
    frames = (frame(s, size).quantize(palette=palette, dither=Image.Dither.NONE) for s in shots)
    durations, file = [shot.milliseconds for shot in shots], io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return file.getvalue()


def frame(shot: Shot, size: Size) -> Image.Image:
    width, height = size
    image = Image.new("RGB", (width, height + CAPTION_LINES * LINE_HEIGHT + MARGIN // 2), PAGE)
    image.paste(as_picture(shot.scene, size))
    room = width - BOARD_LEFT - MARGIN
    letters = int(room / LETTER_WIDTH)
    lines = textwrap.wrap(shot.caption, letters, max_lines=CAPTION_LINES, placeholder=ELLIPSIS)
    for index, line in enumerate(lines):
        write(image, (BOARD_LEFT, height + (index + 0.5) * LINE_HEIGHT), line, CAPTION, room=room)
    scaled = round(SCALE * image.width), round(SCALE * image.height)
    return image.resize(scaled, Image.Resampling.HAMMING)


def palette_of(frames: Sequence[Image.Image]) -> Image.Image:
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for index, each in enumerate(frames):
        sheet.paste(each, (0, index * height))
    return sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE)
