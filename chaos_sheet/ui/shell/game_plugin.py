"""The base classes through which a game's pages and commands plug into the window."""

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
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.wizard.wizard import open_wizard


class GamePlugin(QObject):
    """The base class of a game's interface: its sheet page, menus, actions and views.

    A subclass sets `game`, `page` and `starters`, and implements `show_selection`.
    """

    game: ClassVar[str]
    has_companions: ClassVar[bool] = False
    """Whether its commands roll up companions, which the wizard then offers to roll by hand."""
    subject_wanted = Signal(str)
    view_wanted = Signal(str)
    """Emitted with the title of one of its `views`."""
    tables_wanted = Signal()
    portrait_wanted = Signal()

    page: SheetPage
    starters: Sequence[QAction]
    """Actions that each create something new. Its `PluginInfo` names them for the New menu."""
    quick: QMenu | None = None
    """A menu of short cuts, opened by an arrow beside the first starter."""
    menus: Sequence[QMenu] = ()
    tools: Sequence[QAction] = ()
    """Actions shown on the toolbar while one of the game's subjects is on show."""
    views: Mapping[str, "View"] = {}
    """Pages about the whole campaign, by title."""
    subject_actions: Sequence[QAction] = ()
    """Actions for the tree's context menu, which shows those that are enabled."""
    table_actions: Sequence[QAction] = ()
    """Actions for the Tables menu."""
    step_actions: Sequence[QAction] = ()
    """Actions on the step that is highlighted in the history."""
    meanwhile: QAction
    """The action that lets time pass. Set it if the game's front page `moves_between_games`."""
    fight: QAction
    """The action that shows the fight. Set it if the game's front page tells of one `under_way`."""

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.preferences = preferences
        self.pack_editor = pack_editor
        self.document = pack_editor.document

    def show_selection(self, selection: Selection) -> None:
        """Updates the page and actions. The selection has no subject if another game's is shown."""
        raise NotImplementedError

    def table_pages(self) -> dict[str, "View"]:
        """Returns pages for the workshop, by title. Called once, when that is first opened."""
        return {}

    def show_step(self, seq: int | None) -> None:
        """Updates `step_actions` for the step highlighted in the history, or for none."""

    def sheet_page(self, controls: QWidget) -> SectionsPage:
        """Returns a new general-purpose sheet page, with these controls under its header."""
        page = SectionsPage(self.document, controls)
        page.sigil.clicked.connect(self.portrait_wanted)
        page.other_opened.connect(self.subject_wanted)
        return page

    def ask_for_tables(
        self, title: str, failure: str, tables: Callable[[Library, str], Iterable[Catalogue]]
    ) -> None:
        """Asks for a name, makes tables with that name, and shows them in the workshop."""
        name_field = QLineEdit()

        def add_tables() -> None:
            name = name_field.text().strip() or title
            with report_user_errors(self.window, failure):
                self.pack_editor.put(f"Add {name}", tables(self.pack_editor.library, name))
                self.tables_wanted.emit()

        ask_for(self.window, title, "Make it", [("Name", name_field)], add_tables)

    def run_in_wizard(self, title: str, command: Command) -> None:
        """Runs a command through the wizard."""
        open_wizard(self.window, self.document, title, command, companions=self.has_companions)


class View(QWidget):
    """A page about the whole campaign, shown in place of a sheet."""

    has_button: ClassVar[bool] = True
    """Whether a button under the tree opens it. If not, its game has a command that does."""
    keeps_subject: ClassVar[bool] = True
    """Whether the subject in the tree stays chosen, for commands to act on, while it is on show."""
    print_layout: ClassVar[str] = ""
    """The name of the layout that Print starts with while it is on show, if not the usual."""
    subject_wanted = Signal(str)
    """Emitted with the id of a subject or a place."""
    view_wanted = Signal(str)
    """Emitted with the title of another view."""
    step_wanted = Signal(int)
    """Emitted straight after `subject_wanted`, with the `seq` of a step in his history."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def refresh(self) -> None:
        """Updates the page from the campaign as it now is."""
        raise NotImplementedError
