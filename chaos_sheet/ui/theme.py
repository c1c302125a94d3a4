"""The light and dark themes, and the interface's fonts and icons."""

from collections.abc import Callable
from functools import cache, lru_cache
from string import Template
from typing import Protocol, TypeVar

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.printing.fonts_and_colours import colours, readable, typeface
from chaos_sheet.printing.sigil import draw_sigil

THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
APP_SIGIL = Sigil(seed=4, rays=8, thorns=8)
_TEXT_PIXELS = 14
_ICON_PIXELS = 128
_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window,),
    "page": (_Role.Light,),
    "field": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "stripe": (_Role.AlternateBase,),
    "ink": (
        _Role.WindowText,
        _Role.Text,
        _Role.ButtonText,
        _Role.ToolTipText,
        _Role.HighlightedText,
    ),
    "faint": (_Role.PlaceholderText,),
    "line": (_Role.Mid, _Role.Dark),
    "selected": (_Role.Highlight,),
    "accent": (_Role.Link, _Role.Accent),
    "warning": (_Role.BrightText,),
}


_text_pixels = _TEXT_PIXELS
_text_cache_clearers: list[Callable[[], None]] = []


class _Cached(Protocol):
    def cache_clear(self) -> None: ...


_CachedT = TypeVar("_CachedT", bound=_Cached)


def depends_on_text_size(cached: _CachedT) -> _CachedT:
    """Marks a cached function, so that its cache is emptied when the text changes size."""
    _text_cache_clearers.append(cached.cache_clear)
    return cached


def set_text_size(percent: int) -> int:
    """Sets the size of the fonts made from now on, and returns by how many pixels they grow."""
    global _text_pixels
    growth = round(_TEXT_PIXELS * percent / 100) - _text_pixels
    _text_pixels += growth
    for clear in _text_cache_clearers:
        clear()
    return growth


def text_scale() -> float:
    return _text_pixels / _TEXT_PIXELS


def apply_theme(choice: str, styled: bool = True) -> None:
    """Applies one of `THEMES` to the whole application.

    With `styled` false the style sheet is left for a later call, because widgets are built three
    times as fast without one.
    """
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() is Qt.ColorScheme.Dark
    theme_name = choice
    if choice == "system":
        theme_name = "dark" if system_is_dark else "light"
    theme = colours()[theme_name]
    palette = QPalette(QColor(theme["field"]), QColor(theme["window"]))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(theme[name]))
    for role in _ROLES["ink"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours()["icon"]))
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setFont(font())
    app.setPalette(palette)
    colour.cache_clear()
    if styled:
        folder = RESOURCES / "themes"
        template = Template((folder / "window.qss").read_text("utf-8"))
        app.setStyleSheet(
            template.substitute(theme, icon=colours()["icon"], folder=folder.as_posix())
        )


@cache
def colour(name: str) -> QColor:
    """Returns a colour of the theme in use. It is shared, so copy it before changing it."""
    return QApplication.palette().color(_ROLES[name][0])


def accent(gods_colour: str | None) -> QColor:
    """Returns a god's colour in a shade readable in this theme, or the app's accent for None."""
    if gods_colour is None:
        return colour("accent")
    # A highlighted row is the background with the least contrast.
    return _readable(gods_colour, colour("selected").name())


@lru_cache(maxsize=64)
def _readable(shade: str, background: str) -> QColor:
    return readable(QColor(shade), QColor(background))


@depends_on_text_size
@cache
def font(
    scale: float = 1, blackletter: bool = False, bold: bool = False, italic: bool = False
) -> QFont:
    """Returns a font at `scale` times the normal size. It is shared: copy it to change it."""
    face = typeface(blackletter, bold, italic)
    # Every font grows by as many pixels as body text. In proportion, headings would fill a screen.
    face.setPixelSize(round(_TEXT_PIXELS * scale) + _text_pixels - _TEXT_PIXELS)
    return face


@cache
def icon(name: str) -> QIcon:
    """Returns the bundled SVG icon of this name, drawn in the icon colour."""
    svg = (RESOURCES / "icons" / f"{name}.svg").read_text("utf-8")
    renderer = QSvgRenderer(QByteArray(svg.replace("currentColor", colours()["icon"]).encode()))
    pixmap = _blank_pixmap()
    with QPainter(pixmap) as painter:
        renderer.render(painter)
    return QIcon(pixmap)


@lru_cache(maxsize=64)
def sigil_icon(sigil: Sigil, shade: str) -> QIcon:
    pixmap = _blank_pixmap()
    with QPainter(pixmap) as painter:
        draw_sigil(painter, sigil, QRectF(pixmap.rect()), QColor(shade))
    untinted_icon = QIcon(pixmap)
    # Qt tints a selected icon unless it is given a picture for that mode.
    untinted_icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return untinted_icon


def _blank_pixmap() -> QPixmap:
    pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
