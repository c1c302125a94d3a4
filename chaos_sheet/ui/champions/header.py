"""The top of a sheet: who he is, and how near his fate."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.eye import ATTRIBUTES_FOR_SPAWN, GIFTS_FOR_DAEMONHOOD, verdict
from chaos_sheet.domain.champions.sheets import titles
from chaos_sheet.domain.champions.terms import Fate, Role
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    Accented,
    InPlaceEdit,
    SigilView,
    column,
    label,
    painting,
    panel,
    row,
)

_PIP = 15
_FORECAST_STYLES: dict[Fate | None, str] = {Fate.SPAWN: "doomed", Fate.DAEMON_PRINCE: "destined"}


class Header(QWidget):
    typed = Signal(str, str)
    """A field of the character, and its new text."""

    def __init__(self) -> None:
        super().__init__()
        self.sigil = SigilView(116)
        self.name = InPlaceEdit("Name", font=theme.font(2.9, blackletter=True))
        self.epithet = InPlaceEdit("Epithet", "epithet", theme.font(2.1, blackletter=True))
        self.rank = label(font=theme.font(1.1, italic=True), wrap=False)
        self.career = InPlaceEdit("Former career", "of no trade", theme.font(1.1, italic=True))
        self.rewards = label(style="faint", wrap=False)
        self.rewards.setToolTip("His mark and first attribute, plus the rewards rolled since")
        self.gifts, self.attributes = _Pips(GIFTS_FOR_DAEMONHOOD), _Pips(ATTRIBUTES_FOR_SPAWN)
        self.forecast = label(wrap=False)
        self.forecast.setToolTip(
            f"{ATTRIBUTES_FOR_SPAWN} attributes make Spawn. "
            f"Failing that, {GIFTS_FOR_DAEMONHOOD} gifts make a Daemon Prince."
        )
        self._gift_count, self._attribute_count = label(wrap=False), label(wrap=False)
        gifts, attributes = (self._gift_count, self.gifts), (self._attribute_count, self.attributes)
        self._tallies = panel(row(*gifts, 12, *attributes, 12, self.rewards, STRETCH, spacing=6))
        names = row(self.name, self.epithet, spacing=0)
        names.setStretch(1, 1)
        standing = row(
            5,
            column(
                row(self.rank, self.career, spacing=0), 4, self._tallies, self.forecast, spacing=0
            ),
            spacing=0,
        )
        self.setLayout(row(self.sigil, column(names, standing, STRETCH, spacing=0), spacing=16))
        self.rank.setMinimumWidth(1)
        self._fields = {"name": self.name, "epithet": self.epithet, "career": self.career}
        for field, edit in self._fields.items():
            edit.textEdited.connect(lambda text, field=field: self.typed.emit(field, text))

    def show_character(self, character: Character, subtitle: str) -> None:
        standing, colour = character.standing, character.god.colour
        self.sigil.show_sigil(titles.sigil(character), colour)
        for field, edit in self._fields.items():
            edit.show_text(getattr(character, field))
        wanted = self.name.fontMetrics().horizontalAdvance(character.name or "Name") + 16
        self.name.setMaximumWidth(wanted)
        self.name.setMinimumWidth(min(wanted, 400))
        is_champion = character.role is Role.CHAMPION
        self.career.setVisible(is_champion)
        self.rank.setText(
            subtitle.removesuffix(character.career).rstrip() if is_champion else subtitle
        )
        self._tallies.setVisible(is_champion)
        self.rewards.setText(titles.rewards(character))
        self._gift_count.setText(f"Gifts {standing.gifts}")
        self._attribute_count.setText(f"Attributes {standing.attributes}")
        self.gifts.show_count(standing.gifts, colour)
        self.attributes.show_count(standing.attributes, colour)
        self.forecast.setVisible(titles.can_be_rewarded(character))
        self.forecast.setText(titles.forecast(character))
        self.forecast.setObjectName(_FORECAST_STYLES.get(verdict(standing), ""))
        self.forecast.style().polish(self.forecast)


class _Pips(Accented):
    def __init__(self, total: int) -> None:
        super().__init__()
        self._total, self._count = total, 0
        self.setFixedSize(total * _PIP, _PIP)

    def show_count(self, count: int, gods_colour: str) -> None:
        self._count = count
        self.set_colour(gods_colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        shade = theme.accent(self.gods_colour)
        with painting(self) as painter:
            painter.setPen(QPen(shade, 1.2))
            for pip in range(self._total):
                painter.setBrush(shade if pip < self._count else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QPointF((pip + 0.5) * _PIP, _PIP / 2), 5, 5)
