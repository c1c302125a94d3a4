"""How a god's champions fare on the tables as they now are."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.simulation import Simulation
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.career_odds import Careers, share_of
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.wfrp.profile import FULL_NAMES, Stat
from chaos_sheet.errors import UserError
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.charts import Chart, Value
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.painted import Heading

_COUNTS = (2_000, 10_000, 50_000)
_BIN = 3
_BINS = 15
_INVITATION = "Plays whole careers on the tables and house rules in use, with nothing refused."


class CareersView(View):
    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._running: Simulation | None = None
        self.careers: Careers | None = None
        self._colour: str | None = None
        self.god = combo("God")
        self.count = combo("Careers", ((f"{n:,} careers", n) for n in _COUNTS))
        self.stat = combo(
            "Characteristic", ((name, stat.value) for stat, name in FULL_NAMES.items())
        )
        self.stat.setCurrentIndex(list(Stat).index(Stat.S))
        self.start = button("Simulate", self._start_or_stop, style="primary")
        self.progress = QProgressBar()
        self.summary = label(_INVITATION, "faint")
        self.progress.setAccessibleName("Progress")
        self.progress.setTextVisible(False)
        self.progress.hide()
        self.fates = Chart("How careers end", unit="%")
        self.lengths = Chart("How long they last", "Rewards after the opening pair", unit="%")
        self.growth = Chart(
            "How the profile grows", "Rewards, for those still champions", joined=True
        )
        self._headings = [
            Heading(chart.accessibleName()) for chart in (self.fates, self.growth, self.lengths)
        ]
        ends, grows, lasts = self._headings
        pair = row(column(ends, self.fates), column(row(grows, self.stat), self.growth), spacing=26)
        pair.setStretch(0, 1)
        pair.setStretch(1, 1)
        controls = row(self.god, self.count, self.start, self.progress, STRETCH)
        layout = column(
            Heading("Careers", 2.4), controls, self.summary, pair, lasts, self.lengths, margin=22
        )
        layout.setStretch(3, 1)
        layout.setStretch(5, 1)
        self.setLayout(layout)
        self._timer = QTimer(self)
        self._timer.setInterval(80)
        self._timer.timeout.connect(self._poll)
        self.stat.currentIndexChanged.connect(self._show_growth)
        document.library_changed.connect(self._forget)

    def refresh(self) -> None:
        gods = self._document.library.find(table_ids.GODS)
        refill(self.god, ((god.name, god.id) for god in (gods.entries if gods else ())))
        self.start.setEnabled(gods is not None)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._stop()

    def _start_or_stop(self) -> None:
        if self._running is not None:
            self._stop()
            return
        document = self._document
        god = self.god.currentData()
        self._forget()
        self._colour = document.library.entry(f"{table_ids.GODS}/{god}", God).colour
        self._running = Simulation(
            document.library, document.campaign, god, self.count.currentData(), document.random
        )
        self.start.setText("Cancel")
        self.progress.setValue(0)
        self.progress.show()
        self._timer.start()

    def _stop(self) -> None:
        if self._running is not None:
            self._running.stop()
        self._running = None
        self._timer.stop()
        self.start.setText("Simulate")
        self.progress.hide()

    def _forget(self) -> None:
        """Figures for tables that have since changed would mislead."""
        self._stop()
        self.careers = None
        self.summary.setText(_INVITATION)
        for chart in (self.fates, self.lengths, self.growth):
            chart.show_values((), None)

    def _poll(self) -> None:
        assert self._running is not None
        self.progress.setValue(round(100 * self._running.progress))
        if self._running.is_over:
            try:
                self._show(self._running.result())
            except UserError as error:
                self.summary.setText(f"The tables cannot play a career through. {error}")
            self._stop()

    def _show(self, careers: Careers) -> None:
        self.careers = careers
        mean = careers.mean_length
        self.summary.setText(
            f"{careers.count:,} careers, of {mean.value:.1f} ± {mean.margin:.1f} rewards on "
            f"average. Half end by {careers.length_at(0.5)}, and 19 in 20 by "
            f"{careers.length_at(0.95)}. Margins hold 19 times in 20."
        )
        for heading in self._headings:
            heading.set_colour(self._colour)
        fates = [
            Value(
                fate.replace("-", " ").title(),
                100 * s.value,
                100 * s.margin,
                f"{s.value:.1%} ± {s.margin:.1%}",
            )
            for fate, s in careers.fates.items()
        ]
        self.fates.show_values(fates, self._colour)
        self.lengths.show_values(
            [_length(careers, number) for number in range(_BINS)], self._colour
        )
        self._show_growth()

    def _show_growth(self) -> None:
        points = self.careers.growth if self.careers else ()
        means = [(point.rewards, point.profile[self.stat.currentData()]) for point in points]
        values = [Value(str(n), mean.value, mean.margin, f"{mean.value:.1f}") for n, mean in means]
        self.growth.show_values(values, self._colour)


def _length(careers: Careers, number: int) -> Value:
    hits = sum(
        n for length, n in careers.lengths.items() if min(length // _BIN, _BINS - 1) == number
    )
    share = share_of(hits, careers.count)
    low = number * _BIN
    return Value(
        f"{low}+" if number == _BINS - 1 else f"{low}–{low + _BIN - 1}",
        100 * share.value,
        100 * share.margin,
    )
