"""What the scenes of both games share."""

from collections.abc import Iterable

from coven_rl.envs.core.scene import Badge, Face
from coven_rl.envs.core.terrain import OPEN, Terrain
from coven_rl.envs.core.words import counted
from coven_rl.envs.unseen.dice import COLOURED, COLOURS
from coven_rl.envs.unseen.referee import Rolled
from coven_rl.envs.unseen.world import Wielder


def blank(name: str, width: int, height: int) -> Terrain:
    """The board under a floor plan."""
    return Terrain(name, (OPEN * width,) * height)


def label_of(wielder: Wielder) -> str:
    """Namesakes keep their numbers."""
    name = wielder.name
    return name[0] + name[-1] if name[-1].isdigit() else name[:2]


def levels_of(wielder: Wielder) -> tuple[Badge, ...]:
    return badges("level", wielder.levels)


def badges(kind: str, colours: Iterable[str], noun: str = "") -> tuple[Badge, ...]:
    return tuple(Badge(kind, f"{colour} {noun or kind}", colour) for colour in colours)


def gear_of(wielder: Wielder) -> tuple[str, ...]:
    return (*wielder.equipped, *wielder.angels)


def tokens_left(wielder: Wielder) -> str:
    return f"{counted(wielder.actions, 'action')}, {counted(wielder.prayers, 'prayer')}"


def faces_of(roll: Rolled) -> tuple[Face, ...]:
    tints = (
        COLOURS[face - 1] if die == COLOURED else "" for die, face in zip(*roll[1:], strict=True)
    )
    return tuple(
        Face(tint or die.name, die.sides, tint) for die, tint in zip(roll.dice, tints, strict=True)
    )
