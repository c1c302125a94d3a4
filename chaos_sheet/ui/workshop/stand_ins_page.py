"""The page that lists the stand-ins, for a GM who is putting his own books in their place."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.domain.games.registry import MAIN_GAME, games_in
from chaos_sheet.domain.stand_ins import StandIn, stand_ins
from chaos_sheet.engine.library import Library
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.painted import Heading

_ABOUT = (
    "The rules cite tables that they do not contain, so these rows are invented here. "
    "Those that this campaign holds come first."
)


class StandInsPage(View):
    """The house rows of the campaign's games, with who holds each and whether it is replaced."""

    row_wanted = Signal(str, str)
    """Emitted with the ids of a file and of an entry in it, to be edited."""
    import_wanted = Signal(str)
    """Emitted with the id of a file, to be imported over."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._found: list[StandIn] = []
        self.file = combo("Which table")
        self.file.setMinimumContentsLength(30)
        self.file.setMaxVisibleItems(20)
        self.hides_done = QCheckBox("&Hide those replaced")
        self.count = label(wrap=False)
        self.table = LineTable("Stand-ins", ["Stand-in", "Table", "Now", "Held by"])
        self.text = label(style="faint")
        self.fit_text()
        self.replace = button("&Replace it", self._replace, style="primary")
        self.import_ = button("Paste or import &over its table…", self._import, "file-up")
        self.setLayout(
            column(
                Heading("Stand-ins", 2.2),
                label(_ABOUT),
                FoldingRow(row(self.file, STRETCH), row(self.hides_done, STRETCH, self.count), 1),
                self.table,
                self.text,
                row(STRETCH, self.import_, self.replace),
                margin=14,
            )
        )
        self.file.activated.connect(self._show_lines)
        self.hides_done.toggled.connect(self._show_lines)
        self.table.chosen.connect(self._show_chosen)
        self.table.activated.connect(self._replace)

    def fit_text(self) -> None:
        self.text.setMinimumHeight(2 * self.text.fontMetrics().lineSpacing())

    def refresh(self) -> None:
        document = self._pack_editor.document
        shipped = Library([document.installed.shipped])
        games = games_in(document.campaign) or [MAIN_GAME]
        files = [file for game in games for file in shipped.in_folder(game)]
        self._found = stand_ins(files, document.library, document.campaign)
        choices = [("Every table", "")]
        for file in sorted(files, key=lambda file: file.name):
            if own := [stand_in for stand_in in self._found if stand_in.file is file]:
                choices.append((f"{file.name} ({_replaced_count(own)})", file.id))
        refill(self.file, choices)
        held = [stand_in for stand_in in self._found if stand_in.holders]
        of_held = f"{_replaced_count(held)} that this campaign holds; " if held else ""
        self.count.setText(f"Replaced: {of_held}{_replaced_count(self._found)} in all")
        self._show_lines()

    def _show_lines(self) -> None:
        lines = [
            _line(stand_in)
            for stand_in in self._found
            if self.file.currentData() in ("", stand_in.file.id)
            and not (stand_in.is_replaced and self.hides_done.isChecked())
        ]
        self.table.show_lines(lines)
        self._show_chosen()

    def _show_chosen(self) -> None:
        stand_in: StandIn | None = self.table.value
        self.replace.setEnabled(stand_in is not None and stand_in.now is not None)
        self.import_.setEnabled(stand_in is not None)
        self.text.setText((stand_in.now or stand_in.entry).text if stand_in else "")

    def _replace(self) -> None:
        if self.replace.isEnabled():
            self.row_wanted.emit(self.table.value.file.id, self.table.value.entry.id)

    def _import(self) -> None:
        self.import_wanted.emit(self.table.value.file.id)


def _replaced_count(some: list[StandIn]) -> str:
    """Returns how many are replaced, as in "3 of 40"."""
    return f"{sum(stand_in.is_replaced for stand_in in some):,} of {len(some):,}"


def _line(stand_in: StandIn) -> TableLine:
    now = "stand-in"
    if stand_in.is_replaced:
        now = stand_in.now.source_in_words if stand_in.now else "taken out"
    cells = (stand_in.entry.name, stand_in.file.name, now, ", ".join(stand_in.holders))
    return TableLine(stand_in, cells, faint=stand_in.is_replaced)
