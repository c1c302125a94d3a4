from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

"""Working in the table workshop."""

IRON_HIDE = '{ do = "add", stat = "T", amount = 1 }'


def table_text(dice, **rows):
    listed = (
        f'[[rows]]\nid = "{name.lower()}"\nname = "{name}"\nroll = "{span}"\n'
        for name, span in rows.items()
    )
    return f'name = "Mine"\ndice = "{dice}"\n' + "".join(listed)


class WorkshopDriver:
    def __init__(self, app, id):
        self.app = app
        app.menus.tables.trigger()
        self.screen, self.commands = app.window.tables.screen, app.window.tables
        self.screen.open(id)
        self.editor, self.grid = self.screen.editor, self.screen.editor.grid

    @property
    def file(self):
        return self.editor.file

    def column(self, title):
        entries = self.grid.entries
        return [
            entries.index(n, entries.columns.index(title)).data() for n in range(entries.rowCount())
        ]

    def start_typing(self, row, title, text):
        self.app.edit_cell(self.grid, row, self.grid.entries.columns.index(title))
        self.app.focus.selectAll()
        self.app.type(text)

    def set(self, row, title, text):
        self.start_typing(row, title, text)
        self.app.enter()

    def click_cell(self, row, title, modifier=Qt.KeyboardModifier.NoModifier):
        index = self.grid.entries.index(row, self.grid.entries.columns.index(title))
        self.grid.scrollTo(index)
        self.grid.setFocus()
        point = self.grid.visualRect(index).center()
        self.app.qtbot.mouseClick(self.grid.viewport(), Qt.MouseButton.LeftButton, modifier, point)

    def copy(self):
        self.app.press(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
        return QGuiApplication.clipboard().text()

    def paste(self, row, title, text=None):
        """Pastes `text` as if from a spreadsheet, or else whatever was last copied."""
        if text is not None:
            QGuiApplication.clipboard().setText(text)
        self.click_cell(row, title)
        self.app.press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)

    def tab(self, panel):
        self.editor.tabs.setCurrentWidget(panel)
        return panel


def reward_with(app, typed):
    app.menus.campaign.trigger()
    app.champions.champion.reward.trigger()
    app.enter(typed)
    app.click(app.dialog.play_out)
    app.click(app.dialog.finish)
