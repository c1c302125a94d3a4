"""The page that simulates many careers, to show how a god's champions fare on the tables."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QScrollArea

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.career_comparison import CareerComparison, Series
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.career_odds import Careers, share_of
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.wfrp.profile import FULL_NAMES, Stat
from chaos_sheet.errors import UserError
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.shell.sheet_page import two_halves
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.charts import Chart, ChartPoint
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.painted import Heading

_CAREER_COUNTS = (2_000, 10_000, 50_000)
_BIN_WIDTH = 3
"""How many lengths of career each bar of the histogram covers."""
_BIN_COUNT = 15
_INTRODUCTION = "Plays whole careers on the tables and house rules in use, with nothing refused."
_SHIPPED = "the shipped tables"
"""A choice beside the gods' ids, none of which has a space in it."""


class CareersView(View):
    """Charts of how simulated careers end, how long they last, and how the profile grows."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._simulation: CareerComparison | None = None
        self.careers: Careers | None = None
        self.compared: Careers | None = None
        self._colour: str | None = None
        self.god = combo("God")
        self.against = combo("Compared with")
        self.against.setMinimumContentsLength(22)
        self.count = combo("Careers", ((f"{count:,} careers", count) for count in _CAREER_COUNTS))
        self.stat = combo(
            "Characteristic", ((name, stat.value) for stat, name in FULL_NAMES.items())
        )
        self.stat.setCurrentIndex(list(Stat).index(Stat.S))
        self.start = button("Simulate", self._start_or_stop, style="primary")
        self.progress = QProgressBar()
        self.summary = label(_INTRODUCTION, "faint")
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
        fates_heading, growth_heading, lengths_heading = self._headings
        fates_column = column(fates_heading, self.fates)
        growth_column = column(row(growth_heading, self.stat), self.growth)
        upper_charts = two_halves(fates_column, growth_column)
        controls = FoldingRow(
            row(self.god, self.against),
            row(self.count, self.start, self.progress, STRETCH),
            widest=1,
        )
        layout = column(
            Heading("Careers", 2.4),
            controls,
            self.summary,
            upper_charts,
            lengths_heading,
            self.lengths,
            margin=22,
        )
        layout.setStretch(3, 1)
        layout.setStretch(5, 1)
        scroller = QScrollArea()
        scroller.setWidgetResizable(True)
        scroller.setWidget(panel(layout, "page"))
        self.setLayout(column(scroller))
        self._timer = QTimer(self)
        self._timer.setInterval(80)
        self._timer.timeout.connect(self._poll)
        self.stat.currentIndexChanged.connect(self._show_growth)
        document.library_changed.connect(self._clear_results)

    def refresh(self) -> None:
        gods = self._document.library.find(table_ids.GODS)
        entries = gods.entries if gods else ()
        refill(self.god, ((god.name, god.id) for god in entries))
        choices = [("Alone", ""), ("Against the shipped tables", _SHIPPED)]
        choices += [(f"Against {god.name}", god.id) for god in entries]
        refill(self.against, choices)
        self.start.setEnabled(gods is not None)

    def hideEvent(self, event: QHideEvent) -> None:
        # A spontaneous event means that the window was minimised, not that the page was left.
        if not event.spontaneous():
            self._stop()

    def _start_or_stop(self) -> None:
        if self._simulation is not None:
            self._stop()
            return
        document = self._document
        god_id = self.god.currentData()
        self._clear_results()
        self._colour = document.library.entry(f"{table_ids.GODS}/{god_id}", God).colour
        self._simulation = CareerComparison(
            self._chosen_series(), document.campaign, self.count.currentData(), document.random
        )
        self.start.setText("Cancel")
        self.progress.setValue(0)
        self.progress.show()
        self._timer.start()

    def _chosen_series(self) -> list[Series]:
        library = self._document.library
        god = self.god.currentText()
        against = self.against.currentData()
        if against == _SHIPPED:
            installed = self._document.installed
            shipped = installed.as_shipped(installed.in_use(self._document.campaign.packs))
            return [
                Series(f"{god} on your tables", library, self.god.currentData()),
                Series(f"{god} on the shipped tables", shipped, self.god.currentData()),
            ]
        series = [Series(god, library, self.god.currentData())]
        if against:
            series.append(Series(library.name_of(f"{table_ids.GODS}/{against}"), library, against))
        return series

    def _stop(self) -> None:
        if self._simulation is not None:
            self._simulation.stop()
        self._simulation = None
        self._timer.stop()
        self.start.setText("Simulate")
        self.progress.hide()

    def _clear_results(self) -> None:
        """Stops and empties the charts: figures for tables that have changed would mislead."""
        self._stop()
        self.careers = None
        self.compared = None
        self.summary.setText(_INTRODUCTION)
        for chart in (self.fates, self.lengths, self.growth):
            chart.show_values((), None)

    def _poll(self) -> None:
        """Updates the progress bar, and shows the results once the simulation is over."""
        simulation = self._simulation
        assert simulation is not None
        try:
            simulation.advance()
        except UserError as error:
            name = simulation.current.name
            self.summary.setText(f"The tables cannot play a career through for {name}. {error}")
            self._stop()
            return
        self.progress.setValue(round(100 * simulation.progress))
        if simulation.is_over:
            self._show_results(simulation)
            self._stop()

    def _show_results(self, simulation: CareerComparison) -> None:
        careers, *others = simulation.results
        self.careers = careers
        self.compared = others[0] if others else None
        summary = f"{_lengths_in_words(careers)} Margins hold 19 times in 20."
        if self.compared:
            first, second = simulation.series
            summary = (
                f"Solid, {first.name}: {_lengths_in_words(careers)}\n"
                f"Outlined, {second.name}: {_lengths_in_words(self.compared)}"
            )
        self.summary.setText(summary)
        for heading in self._headings:
            heading.set_colour(self._colour)
        self.fates.show_values(_fate_bars(careers), self._colour, _fate_bars(self.compared))
        self.lengths.show_values(_length_bars(careers), self._colour, _length_bars(self.compared))
        self._show_growth()

    def _show_growth(self) -> None:
        stat = self.stat.currentData()
        compared = _growth_points(self.compared, stat)
        self.growth.show_values(_growth_points(self.careers, stat), self._colour, compared)


def _lengths_in_words(careers: Careers) -> str:
    mean = careers.mean_length
    return (
        f"{careers.count:,} careers, of {mean.value:.1f} ± {mean.margin:.1f} rewards on average. "
        f"Half end by {careers.length_at(0.5)}, and 19 in 20 by {careers.length_at(0.95)}."
    )


def _fate_bars(careers: Careers | None) -> list[ChartPoint]:
    if careers is None:
        return []
    bars = []
    for fate, share in careers.fates.items():
        name = fate.replace("-", " ").title()
        caption = f"{100 * share.value:.1f} ± {share.margin:.1%}"
        bars.append(ChartPoint(name, 100 * share.value, 100 * share.margin, caption))
    return bars


def _growth_points(careers: Careers | None, stat: str) -> list[ChartPoint]:
    if careers is None:
        return []
    points = []
    for growth in careers.growth:
        mean = growth.profile[stat]
        points.append(ChartPoint(str(growth.rewards), mean.value, mean.margin, f"{mean.value:.1f}"))
    return points


def _length_bars(careers: Careers | None) -> list[ChartPoint]:
    if careers is None:
        return []
    return [_length_bar(careers, bin_index) for bin_index in range(_BIN_COUNT)]


def _length_bar(careers: Careers, bin_index: int) -> ChartPoint:
    """Returns one bar of the histogram of lengths. The last takes all longer careers too."""
    last_bin = _BIN_COUNT - 1
    careers_in_bin = 0
    for length, count in careers.lengths.items():
        if min(length // _BIN_WIDTH, last_bin) == bin_index:
            careers_in_bin += count
    share = share_of(careers_in_bin, careers.count)
    shortest = bin_index * _BIN_WIDTH
    longest = shortest + _BIN_WIDTH - 1
    name = f"{shortest}+" if bin_index == last_bin else f"{shortest}–{longest}"
    return ChartPoint(name, 100 * share.value, 100 * share.margin)
