"""The fonts and colours that the page and the window share."""

from functools import cache
from typing import Any

import tomli
from PySide6.QtGui import QColor, QFont, QFontDatabase

from chaos_sheet.bundled import RESOURCES

SERIF = "Literata"
BLACKLETTER = "Grenze Gotisch"
_READABLE = 4.5
"""WCAG's least contrast for text."""


@cache
def colours() -> dict[str, Any]:
    return tomli.loads((RESOURCES / "themes" / "colours.toml").read_text("utf-8"))


@cache
def load_fonts() -> None:
    for path in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


def typeface(blackletter: bool = False, bold: bool = False, italic: bool = False) -> QFont:
    load_fonts()
    # The blackletter has no Greek or Cyrillic.
    font = QFont([BLACKLETTER, SERIF] if blackletter else [SERIF])
    font.setBold(bold)
    font.setItalic(italic)
    return font


def readable(colour: QColor, ground: QColor) -> QColor:
    """The nearest shade of a god's colour that can be read on this ground."""
    hue = colour.hslHueF()
    saturation = colour.hslSaturationF()
    lightness = colour.lightnessF()
    step = 0.02 if ground.lightnessF() < 0.5 else -0.02
    while contrast(colour, ground) < _READABLE and 0 <= lightness + step <= 1:
        lightness += step
        colour = QColor.fromHslF(hue, saturation, lightness)
    return colour


def contrast(one: QColor, other: QColor) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    channels = colour.redF(), colour.greenF(), colour.blueF()
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
