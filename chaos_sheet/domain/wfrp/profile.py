"""The fourteen characteristics."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from math import floor

Number = int | Fraction


class Stat(StrEnum):
    """A characteristic, by its short name."""

    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    DEX = "Dex"
    LD = "Ld"
    INT = "Int"
    CL = "Cl"
    WP = "WP"
    FEL = "Fel"


STATS = tuple(Stat)
"""The characteristics as a tuple, which is far quicker to iterate over than the enum."""
FULL_NAMES = {
    Stat.M: "Movement",
    Stat.WS: "Weapon Skill",
    Stat.BS: "Ballistic Skill",
    Stat.S: "Strength",
    Stat.T: "Toughness",
    Stat.W: "Wounds",
    Stat.I: "Initiative",
    Stat.A: "Attacks",
    Stat.DEX: "Dexterity",
    Stat.LD: "Leadership",
    Stat.INT: "Intelligence",
    Stat.CL: "Cool",
    Stat.WP: "Will Power",
    Stat.FEL: "Fellowship",
}
BODILY = frozenset({Stat.S, Stat.T, Stat.W})
"""The characteristics that stop at 1 rather than 0."""
PERSONAL = frozenset({Stat.LD, Stat.INT, Stat.CL, Stat.WP})
"""A drop to 0 in one of these makes Spawn."""
PERCENTILE = frozenset(Stat) - BODILY - {Stat.M, Stat.A}
CAPS = {Stat.S: 10, Stat.T: 10} | dict.fromkeys(PERCENTILE, 100)

_FRACTION_GLYPHS: dict[Number, str] = {
    Fraction(1, 2): "½",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}

Profile = Mapping[Stat, int]


def check_complete(_owner: object, _field: object, profile: Mapping[Stat, object]) -> None:
    """Raises ValueError if a profile lacks a characteristic. It is an attrs validator."""
    missing = [stat for stat in STATS if stat not in profile]
    if missing:
        raise ValueError(f"the profile lacks {', '.join(missing)}")


def format_number(number: Number) -> str:
    """Returns a number as a sheet shows it, such as 3½, 2¼ or 1.33."""
    if isinstance(number, int):
        return str(number)
    whole, part = divmod(abs(number), 1)
    sign = "-" if number < 0 else ""
    if glyph := _FRACTION_GLYPHS.get(part):
        return f"{sign}{whole or ''}{glyph}"
    if part:
        return f"{sign}{whole}.{floor(part * 100):02d}"
    return f"{sign}{whole}"


def format_signed(number: Number) -> str:
    return format_number(number) if number < 0 else f"+{format_number(number)}"
