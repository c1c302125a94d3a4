"""How a game's pages plug into the window."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.draft import Command
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue
from chaos_sheet.ui.shell.sections_page import SectionsPage
from chaos_sheet.ui.shell.sheet_page import SheetPage
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.widgets.messages import reporting
from chaos_sheet.ui.wizard.wizard import open_wizard


class GamePlugin(QObject):
    game: ClassVar[str]
    has_companions: ClassVar[bool] = False
    """Its plays make some things aside, which the wizard can offer to show."""
    subject_wanted = Signal(str)
    tables_wanted = Signal()
    portrait_wanted = Signal()

    page: SheetPage
    starters: Sequence[QAction]
    """Each starts something new. Its `PluginInfo` names them for the New menu."""
    quick: QMenu | None = None
    """Short cuts, on an arrow beside the first starter."""
    menus: Sequence[QMenu] = ()
    tools: Sequence[QAction] = ()
    """On the toolbar while one of its subjects is on show."""
    views: Mapping[str, "View"] = {}
    """Pages about the whole campaign, by title."""
    subject_actions: Sequence[QAction] = ()
    """For the tree's own menu, where those that are enabled are shown."""
    table_actions: Sequence[QAction] = ()
    """For the Tables menu."""
    step_actions: Sequence[QAction] = ()
    """For the step that is highlighted in the history."""

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.preferences = preferences
        self.pack_editor = pack_editor
        self.document = pack_editor.document

    def show_selection(self, selection: Selection) -> None:
        """The selection has no subject if another game's is on show."""
        raise NotImplementedError

    def table_pages(self) -> dict[str, "View"]:
        """Pages for the workshop, by title. Asked for once, when that is first opened."""
        return {}

    def show_step(self, seq: int | None) -> None:
        """For its `step_actions`."""

    def sheet_page(self, controls: QWidget) -> SectionsPage:
        page = SectionsPage(self.document, controls)
        page.sigil.clicked.connect(self.portrait_wanted)
        return page

    def ask_for_tables(
        self, title: str, failure: str, tables: Callable[[Library, str], Iterable[Catalogue]]
    ) -> None:
        """Ask for a name, make the tables that bear it, and show them in the workshop."""
        box = QLineEdit()

        def make() -> None:
            name = box.text().strip() or title
            with reporting(self.window, failure):
                self.pack_editor.put(f"Add {name}", tables(self.pack_editor.library, name))
                self.tables_wanted.emit()

        ask_for(self.window, title, "Make it", [("Name", box)], make)

    def walk(self, title: str, command: Command) -> None:
        open_wizard(self.window, self.document, title, command, companions=self.has_companions)


class View(QWidget):
    """A page about the whole campaign, shown in place of a sheet."""

    subject_wanted = Signal(str)
    step_wanted = Signal(int)
    """Straight after, for a step in that subject's history."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def refresh(self) -> None:
        raise NotImplementedError
