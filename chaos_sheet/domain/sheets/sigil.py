"""A sigil drawn from a seed, a sacred number and a count of mutations."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import cos, pi, sin, tau
from random import Random
from zlib import crc32

from attrs import field, frozen

Point = tuple[float, float]
_MOST_THORNS = 18


@frozen
class Stroke:
    """A line through some points, or a filled shape."""

    points: tuple[Point, ...]
    width: float = 0.0
    """0 fills the shape instead."""


@frozen
class Portrait:
    """A square picture, shown round."""

    jpeg: bytes = field(repr=False)


@frozen
class Sigil:
    """An emblem inside a circle of radius 1. The same three numbers always draw the same one."""

    seed: int
    rays: int
    """With none, it is a plain coat of arms, for someone who serves no Chaos god."""
    thorns: int
    portrait: Portrait | None = None
    """If there is one, it is shown instead of the drawn sigil."""

    def strokes(self) -> list[Stroke]:
        random = Random(self.seed)
        if not self.rays:
            return [Stroke(_SHIELD, 0.07), *(Stroke(band, 0.16) for band in random.choice(_BANDS))]
        # Thorns come last, so that a new mutation adds one and leaves the rest as it was.
        return [*self._rays(random), *_rings(random), *_rune(random), *self._thorns(random)]

    def _rays(self, random: Random) -> Iterator[Stroke]:
        barbed = random.random() < 0.5
        girth = 0.07 + 0.05 * random.random()
        outline = [(0.6, girth), (1.0, 0.0)]
        if barbed:
            outline = [(0.6, 0.03), (0.8, 0.03), (0.75, girth + 0.03), (1.0, 0.0)]
        outline += [(out, -across) for out, across in reversed(outline[:-1])]
        for ray in range(self.rays):
            yield Stroke(_turned(outline, tau * ray / self.rays))

    def _thorns(self, random: Random) -> Iterator[Stroke]:
        gaps = sorted(range(self.rays), key=lambda _: random.random())
        for thorn in range(min(self.thorns, _MOST_THORNS, 2 * self.rays)):
            angle = tau * (gaps[thorn % self.rays] + 0.5) / self.rays
            if thorn < self.rays:
                bend = 0.2 * (random.random() - 0.5)
                shape = [(0.6, -0.05), (0.71, bend / 4 - 0.02), (0.8, bend), (0.6, 0.05)]
                yield Stroke(_turned(shape, angle))
            else:
                [centre] = _turned([(0.9, 0.0)], angle)
                yield Stroke(_circle(centre, 0.04))


def sigil_for(words: str) -> Sigil:
    """Returns a sigil for something that has none of its own, such as a table or a campaign."""
    return Sigil(crc32(words.encode(errors="replace")), rays=8, thorns=0)


def _rings(random: Random) -> Iterator[Stroke]:
    yield Stroke(_circle((0, 0), 0.6), 0.06)
    if random.random() < 0.6:
        yield Stroke(_circle((0, 0), 0.52), 0.015)


def _rune(random: Random) -> Iterator[Stroke]:
    """Yields the strokes of a staff with mirrored arms at its head, waist and foot."""
    yield Stroke(((0, -0.3), (0, 0.4)), 0.06)
    for arms in (_HEADS, _WAISTS, _FEET):
        arm = arms[int(random.random() * len(arms))]
        yield Stroke(arm, 0.055)
        yield Stroke(tuple((-x, y) for x, y in arm), 0.055)


def _turned(shape: Sequence[Point], angle: float) -> tuple[Point, ...]:
    """Returns the (x, y) of (outwards, across) points, turned clockwise from straight up."""
    sine = sin(angle)
    cosine = cos(angle)
    return tuple(
        (out * sine + across * cosine, across * sine - out * cosine) for out, across in shape
    )


@cache
def _circle(
    centre: Point, radius: float, start: float = 0, sweep: float = tau
) -> tuple[Point, ...]:
    """Returns points along a circle, or along an arc that starts clockwise from the top."""
    sides = max(8, round(10 * sweep * radius**0.5))
    angles = (start + sweep * corner / sides for corner in range(sides + 1))
    x, y = centre
    return tuple((x + radius * sin(angle), y - radius * cos(angle)) for angle in angles)


_HEADS = (
    ((0, -0.14), (0.22, -0.35)),
    ((0, -0.42), (0.2, -0.2)),
    ((0, -0.16), (0.2, -0.16), (0.2, -0.36)),
    ((0, -0.42), (0.13, -0.28), (0, -0.14)),
    _circle((0, -0.36), 0.2, pi / 2, pi / 2),
    _circle((0, -0.3), 0.11, 0, pi),
)
_WAISTS = (
    ((0, 0), (0.36, 0)),
    ((0, 0), (0.34, 0), (0.34, -0.14)),
    ((0, 0.06), (0.18, -0.05), (0.37, 0.08)),
    ((0.16, 0), (0.28, -0.1), (0.4, 0), (0.28, 0.1), (0.16, 0), (0, 0)),
    _circle((0.29, 0), 0.075),
    _circle((0.15, 0), 0.22, pi / 4, pi / 2),
)
_FEET = (
    ((0, 0.16), (0.22, 0.35)),
    ((0, 0.42), (0.2, 0.21)),
    ((0, 0.24), (0.17, 0.24)),
    ((0, 0.16), (0.2, 0.34), (0, 0.34)),
    _circle((0, 0.38), 0.2, 0, pi / 2),
    _circle((0, 0.2), 0.2, pi / 2, pi / 2),
)
_HALF_SHIELD = ((0.62, -0.7), (0.62, 0.05), (0.57, 0.3), (0.44, 0.52), (0.24, 0.71), (0, 0.85))
_SHIELD = (*_HALF_SHIELD, *((-x, y) for x, y in reversed(_HALF_SHIELD)), _HALF_SHIELD[0])
_BANDS = (
    (((-0.38, 0.2), (0, -0.25), (0.38, 0.2)),),
    (((-0.4, -0.48), (0.28, 0.36)),),
    (((0, -0.48), (0, 0.56)), ((-0.4, -0.12), (0.4, -0.12))),
    (((-0.38, -0.46), (0.28, 0.34)), ((0.38, -0.46), (-0.28, 0.34))),
    (((-0.4, -0.36), (0.4, -0.36)), ((-0.38, 0.06), (0.38, 0.06))),
    (((-0.2, -0.48), (-0.2, 0.4)), ((0.2, -0.48), (0.2, 0.4))),
    (((-0.38, -0.46), (0, -0.05), (0.38, -0.46)), ((0, -0.05), (0, 0.56))),
    (_circle((0, -0.08), 0.28),),
)
