"""Light and dark, fonts and icons."""

from functools import cache, lru_cache
from string import Template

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


def apply_theme(choice: str, styled: bool = True) -> None:
    """The style sheet can wait: widgets are built three times as fast without one."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() is Qt.ColorScheme.Dark
    theme = colours()[choice if choice != "system" else "dark" if system_is_dark else "light"]
    palette = QPalette(QColor(theme["field"]), QColor(theme["window"]))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(theme[name]))
    for role in _ROLES["ink"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours()["icon"]))
    folder = RESOURCES / "themes"
    template = Template((folder / "window.qss").read_text("utf-8"))
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setFont(font())
    app.setPalette(palette)
    colour.cache_clear()
    if styled:
        app.setStyleSheet(
            template.substitute(theme, icon=colours()["icon"], folder=folder.as_posix())
        )


@cache
def colour(name: str) -> QColor:
    """Returns a colour of the theme in use. It is shared, so copy it before changing it."""
    return QApplication.palette().color(_ROLES[name][0])


def accent(gods_colour: str | None) -> QColor:
    """A god's colour, in a shade that reads in this theme; with None, the app's own."""
    # A highlighted row is the ground with the least contrast.
    if gods_colour is None:
        return colour("accent")
    return _readable(gods_colour, colour("selected").name())


@lru_cache(maxsize=64)
def _readable(shade: str, ground: str) -> QColor:
    return readable(QColor(shade), QColor(ground))


@cache
def font(
    scale: float = 1, blackletter: bool = False, bold: bool = False, italic: bool = False
) -> QFont:
    face = typeface(blackletter, bold, italic)
    face.setPixelSize(round(_TEXT_PIXELS * scale))
    return face


@cache
def icon(name: str) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_text("utf-8")
    renderer = QSvgRenderer(QByteArray(drawing.replace("currentColor", colours()["icon"]).encode()))
    pixmap = _blank()
    with QPainter(pixmap) as painter:
        renderer.render(painter)
    return QIcon(pixmap)


@lru_cache(maxsize=64)
def sigil_icon(sigil: Sigil, shade: str) -> QIcon:
    pixmap = _blank()
    with QPainter(pixmap) as painter:
        draw_sigil(painter, sigil, QRectF(pixmap.rect()), QColor(shade))
    drawn = QIcon(pixmap)
    drawn.addPixmap(pixmap, QIcon.Mode.Selected)
    return drawn


def _blank() -> QPixmap:
    pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
