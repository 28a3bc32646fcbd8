"""Polygons about the origin, with y pointing down."""

import math

from coven_rl.envs.core.scene import FOE, Point


def ring_of(corners: int, radius: float, centre: Point = (0, 0)) -> list[Point]:
    """The corners of a regular polygon that points up."""
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(centre[0] + radius * math.sin(a), centre[1] - radius * math.cos(a)) for a in angles]


def star_of(points: int, outer: float, inner: float) -> list[Point]:
    tips, dips = ring_of(2 * points, outer), ring_of(2 * points, inner)
    return [(dips if corner % 2 else tips)[corner] for corner in range(2 * points)]


def box_of(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def mirrored(*half: Point) -> list[Point]:
    """From one half, top to bottom."""
    return [*half, *((-x, y) for x, y in reversed(half))]


def rounded_square(radius: float) -> list[Point]:
    return [
        (math.copysign(abs(x) ** 0.45, x) * radius, math.copysign(abs(y) ** 0.45, y) * radius)
        for x, y in ring_of(48, 1)
    ]


BASES = (ring_of(48, 1), rounded_square(0.94), ring_of(6, 1.1), ring_of(4, 1.25), ring_of(5, 1.14))
FOE_BASE = star_of(8, 1.15, 0.8)


def base_of(side: int) -> list[Point]:
    """With radius 1. Each side has its own, so that they differ without colour."""
    return FOE_BASE if side == FOE else BASES[side % len(BASES)]
