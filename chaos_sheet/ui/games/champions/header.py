"""The top of a sheet: who he is, and how near his fate."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.fields import InPlaceEdit
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.painted import Accented, SigilView, painting

_PIP_SIZE = 15
_MOST_PIPS = 10
_FORECAST_STYLES: dict[Fate | None, str] = {Fate.SPAWN: "doomed", Fate.DAEMON_PRINCE: "destined"}


class Header(QWidget):
    """A character's sigil, name and rank, and a champion's counts of gifts and attributes."""

    typed = Signal(str, str, object)
    """Emitted with the name of a field, its new text, and the key of that run of typing."""

    def __init__(self) -> None:
        super().__init__()
        self.sigil = SigilView(116)
        self.sigil.setToolTip("Click, or drop or paste a picture, to add a portrait")
        self.sigil.setCursor(Qt.CursorShape.PointingHandCursor)
        self.name = InPlaceEdit("Name", font=theme.font(2.9, blackletter=True))
        self.epithet = InPlaceEdit("Epithet", "epithet", theme.font(2.1, blackletter=True))
        self.rank = label(font=theme.font(1.1, italic=True), wrap=False)
        self.career = InPlaceEdit("Former career", "of no trade", theme.font(1.1, italic=True))
        self.rewards = label(style="faint", wrap=False)
        self.rewards.setToolTip("The mark and the first attribute count as two more")
        self.gifts = _Pips()
        self.attributes = _Pips()
        self.forecast = label(wrap=False)
        self._gift_count = label(wrap=False)
        self._attribute_count = label(wrap=False)
        gifts = (self._gift_count, self.gifts)
        attributes = (self._attribute_count, self.attributes)
        self._tallies = panel(row(*gifts, 12, *attributes, STRETCH, spacing=6))
        names = row(self.name, self.epithet, STRETCH, spacing=0)
        names.setStretch(0, 1000)
        names.setStretch(1, 100)
        rank_row = FoldingRow(self.rank, self.career, widest=1, spacing=0)
        outlook = FoldingRow(self.forecast, self.rewards, widest=1, spacing=14)
        details = column(rank_row, 4, self._tallies, outlook, spacing=0)
        indented_details = row(5, details, spacing=0)
        beside_sigil = column(names, indented_details, STRETCH, spacing=0)
        self.setLayout(row(self.sigil, beside_sigil, spacing=16))
        for shrinkable_label in (self.rank, self.rewards):
            shrinkable_label.setMinimumWidth(1)
        self._career_field = "career"
        self.name.typed.connect(partial(self.typed.emit, "name"))
        self.epithet.typed.connect(partial(self.typed.emit, "epithet"))
        self.career.typed.connect(lambda text, run: self.typed.emit(self._career_field, text, run))

    def fit_text(self) -> None:
        name_width = self.name.fontMetrics().horizontalAdvance(self.name.text() or "Name") + 16
        self.name.setMaximumWidth(name_width)
        self.name.setMinimumWidth(min(name_width, 330))
        career_width = self.career.fontMetrics().horizontalAdvance(self.career.text()) + 16
        self.career.setMinimumWidth(min(career_width, 300))

    def show_character(
        self, campaign: Campaign, character: ChaosCharacter, subtitle: str, editable: bool
    ) -> None:
        rules = house_rules(campaign)
        state = character.state
        colour = character.god.colour
        self.sigil.show_sigil(titles.sigil(character), colour)
        self._career_field = "past" if len(character.careers) > 1 else "career"
        for edit, text in (
            (self.name, character.name),
            (self.epithet, character.epithet),
            (self.career, character.former_life),
        ):
            edit.show_text(text)
            edit.setReadOnly(not editable)
        self.fit_text()
        is_champion = character.is_champion
        has_no_leader = character.owner is None
        self.epithet.setVisible(is_champion or bool(character.epithet))
        shows_career = has_no_leader and not (character.is_person and state.count > 1)
        self.career.setVisible(shows_career)
        if shows_career:
            # His career is shown in a field of its own, just after the rank.
            self.rank.setText(subtitle.removesuffix(character.former_life).rstrip())
        else:
            self.rank.setText(subtitle)
        self._tallies.setVisible(is_champion)
        self.rewards.setText(titles.rewards(character) if is_champion else "")
        self._gift_count.setText(f"Gifts {state.gifts}")
        self._attribute_count.setText(f"Attributes {state.attributes}")
        self.gifts.show_count(state.gifts, rules.gifts_for_prince, colour)
        self.attributes.show_count(state.attributes, rules.attributes_for_spawn, colour)
        self.forecast.setText(titles.forecast(campaign, character))
        self.forecast.setVisible(bool(self.forecast.text()))
        self.forecast.setToolTip(
            f"{rules.attributes_for_spawn} attributes make Spawn. "
            f"Failing that, {rules.gifts_for_prince} gifts make a Daemon Prince."
        )
        verdict = rules.verdict(state) if character.can_be_rewarded else None
        style = _FORECAST_STYLES.get(verdict, "")
        if style != self.forecast.objectName():
            self.forecast.setObjectName(style)
            # Qt applies the style sheet for a new object name only when it is asked to.
            self.forecast.style().polish(self.forecast)


class _Pips(Accented):
    """A row of `total` circles, of which the first `count` are filled."""

    _total = 0
    _count = 0

    def show_count(self, count: int, total: int, gods_colour: str) -> None:
        self._count = count
        self._total = min(total, _MOST_PIPS)
        self.setFixedSize(self._total * _PIP_SIZE, _PIP_SIZE)
        self.set_colour(gods_colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        shade = theme.accent(self.gods_colour)
        with painting(self) as painter:
            painter.setPen(QPen(shade, 1.2))
            for pip in range(self._total):
                painter.setBrush(shade if pip < self._count else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QPointF((pip + 0.5) * _PIP_SIZE, _PIP_SIZE / 2), 5, 5)
