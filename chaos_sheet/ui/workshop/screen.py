"""The workshop: the browser, and beside it whatever is chosen there."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QSplitter, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.table_folders import TableFolders
from chaos_sheet.domain.games.registry import MAIN_GAME
from chaos_sheet.domain.table_check import problems
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import STRETCH, Part, column, label, panel
from chaos_sheet.ui.widgets.page_stack import PageStack
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.workshop.browser import Browser
from chaos_sheet.ui.workshop.file_editor import FileEditor
from chaos_sheet.ui.workshop.stand_ins_page import StandInsPage

_FIRST_TABLE = f"{MAIN_GAME}/rewards"
_UNREADABLE_HINT = (
    "Rolls that need this file stop until it is mended or removed. Nothing else is affected."
)


class WorkshopScreen(QSplitter):
    """The browser, beside the editor of the selected file or one of the games' `pages`."""

    shown = Signal()
    """A file or page has been shown, or shown again after a change."""
    dropped = Signal(object)
    """The `QMimeData` of a file or text to import."""

    def __init__(
        self,
        pack_editor: PackEditor,
        folders: TableFolders,
        pages: Mapping[str, View],
        footer: Part,
    ) -> None:
        super().__init__()
        self._pack_editor = pack_editor
        self._checked_library: Library | None = None
        self.stand_ins = StandInsPage(pack_editor)
        self.pages = {**pages, "Stand-ins": self.stand_ins}
        self.browser = Browser(pack_editor, folders, self.pages)
        self.editor = FileEditor(pack_editor)
        self.reason = label(style="warning")
        self._unreadable_page = panel(
            column(
                Heading("This file cannot be read", 2.2),
                self.reason,
                label(_UNREADABLE_HINT, "faint"),
                STRETCH,
                margin=22,
            ),
            "page",
        )
        self._stack = PageStack()
        for page in (self.editor, self._unreadable_page, *self.pages.values()):
            self._stack.addWidget(page)
        self.addWidget(panel(column(self.browser, footer, spacing=0)))
        self.addWidget(self._stack)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self.setSizes([245, 1035])
        self.setAcceptDrops(True)
        self.browser.chosen.connect(self._show_chosen)
        self.stand_ins.row_wanted.connect(self._edit_row)
        for view in self.pages.values():
            view.subject_wanted.connect(self.open)
        pack_editor.changed.connect(self._follow_change)

    @property
    def file(self) -> Catalogue | None:
        """The selected table or catalogue. None if a page or an unreadable file is selected."""
        return self._pack_editor.library.find(self.browser.selected)

    def open(self, id: str = "") -> None:
        """Refreshes the screen, and selects `id`.

        If there is no such file or page, it keeps the selection, or else selects the main table.
        """
        library = self._pack_editor.library
        if library is not self._checked_library:
            self._problems = problems(library)
            self._checked_library = library
        known_ids = {*self.pages, *library.unreadable, *(file.id for file in library)}
        wanted = next(
            candidate
            for candidate in (id, self.browser.selected, _FIRST_TABLE)
            if candidate in known_ids
        )
        self.browser.refresh({problem.file for problem in self._problems}, wanted)
        self._show_chosen()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self.dropped.emit(event.mimeData())

    def _follow_change(self, id: str) -> None:
        """Shows the file that has changed, unless the change was made from a page."""
        self.open("" if self.browser.selected in self.pages and self.isVisible() else id)

    def _edit_row(self, file_id: str, entry_id: str) -> None:
        self.open(file_id)
        self.editor.grid.choose(list(self.editor.file.by_id).index(entry_id))
        self.editor.grid.setFocus()

    def _show_chosen(self) -> None:
        chosen = self.browser.selected
        file = self.file
        page: QWidget = self._unreadable_page
        if chosen in self.pages:
            page = self.pages[chosen]
            self.pages[chosen].refresh()
        elif file is not None:
            page = self.editor
            self.editor.show_file(file, self._problems)
        else:
            self.reason.setText(self._pack_editor.library.unreadable[chosen])
        self._stack.setCurrentWidget(page)
        self.shown.emit()
