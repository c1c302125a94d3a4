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
    """Returns the contents of the themes' colours.toml."""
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


def readable(colour: QColor, background: QColor) -> QColor:
    """Returns the nearest shade of `colour` that can be read on this background."""
    hue = colour.hslHueF()
    saturation = colour.hslSaturationF()
    lightness = colour.lightnessF()
    step = 0.02 if background.lightnessF() < 0.5 else -0.02
    while contrast(colour, background) < _READABLE and 0 <= lightness + step <= 1:
        lightness += step
        colour = QColor.fromHslF(hue, saturation, lightness)
    return colour


def contrast(first: QColor, second: QColor) -> float:
    """Returns the WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    red = _linear(colour.redF())
    green = _linear(colour.greenF())
    blue = _linear(colour.blueF())
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(channel: float) -> float:
    """Converts an sRGB channel to linear light."""
    if channel <= 0.04045:
        return channel / 12.92
    return float(((channel + 0.055) / 1.055) ** 2.4)
