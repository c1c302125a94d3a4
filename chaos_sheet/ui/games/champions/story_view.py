"""The Story section of a champion's sheet, where each line is rolled, locked or typed over."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.story import commands
from chaos_sheet.domain.games.champions.story.lines import CAPTIONS, Story, StoryLine, StoryPart
from chaos_sheet.domain.games.champions.story.telling import told
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, add_local_action, button, column, label, row
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.system_keys import key_name
from chaos_sheet.ui.widgets.unfinished_text import after_typing

_PARTS = tuple(StoryPart)
_BUTTON_SIZE = 23
_ICON_SIZE = 15
_BUTTONS_A_LINE = 3
_KEYS = "On a line: R rolls, L locks, P makes public, {enter} types over."


class StoryView(QWidget):
    """The seven lines of a story. Each change to them is an undo step."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._champion_id = ""
        self._story = Story()
        self._is_editable = False
        self.heading = Heading("Story")
        self.list = _LineList()
        self.buttons: dict[StoryPart, LineButtons] = {}
        """Made when a story is first shown."""
        self.roll_all = button("", self._roll_all, style="link")
        keys = _KEYS.format(enter=key_name("Enter"))
        self._keys = label(keys, "faint", theme.font(0.9, italic=True), wrap=False)
        self._keys.setMinimumWidth(1)
        foot = FoldingRow(row(self.roll_all, STRETCH), self._keys)
        self.setLayout(column(self.heading, self.list, foot, spacing=3))
        self._roll_line = self._add_action("Roll again", "R", self._roll)
        self._lock_line = self._add_action("Lock", "L", self._lock_or_unlock)
        self._publish_line = self._add_action("Make public", "P", self._publish_or_hide)
        self._add_action("Type over", "", self._start_typing)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.activated.connect(lambda index: self._start_typing(_PARTS[index.row()]))
        self.list.items.edited.connect(self._type_over)
        self.list.selectionModel().currentChanged.connect(self._update_actions)

    def show_story(self, campaign: Campaign, champion: ChaosCharacter, editable: bool) -> None:
        self._champion_id = champion.id
        self._story = told(campaign, champion)
        self._is_editable = editable
        has_story = bool(self._story.lines)
        self.setVisible(has_story or (champion.is_champion and editable))
        self.heading.set_colour(champion.god.colour)
        self.heading.setVisible(has_story)
        self.list.setVisible(has_story)
        self._keys.setVisible(has_story and editable)
        self.roll_all.setVisible(editable)
        self.roll_all.setEnabled(not commands.why_no_story(campaign, champion))
        self.roll_all.setText("Roll the unlocked lines again" if has_story else "+ Roll a story")
        if has_story:
            self._show_lines(champion)

    @property
    def _champion(self) -> ChaosCharacter:
        return self._document.campaign.get(self._champion_id, ChaosCharacter)

    def _show_lines(self, champion: ChaosCharacter) -> None:
        if not self.buttons:
            self._make_buttons()
        items = []
        for part in _PARTS:
            line = self._story.line_or_blank(part)
            caption = champion.pronouns.reword(CAPTIONS[part])
            words = (line.text, TextStyle.BODY) if line.text else ("Nothing yet.", TextStyle.FAINT)
            runs = ((f"{caption}: ", TextStyle.NAME), words)
            editable_as = line.text if self._is_editable else None
            items.append(RichItem((RichLine(runs),), editable_as=editable_as))
            self.buttons[part].show_line(line, self._is_editable)
        self.list.show_items(items, champion.god.colour)
        self._update_actions()

    def _make_buttons(self) -> None:
        for part in _PARTS:
            buttons = LineButtons(self.list, part)
            buttons.roll.clicked.connect(after_typing(partial(self._roll, part)))
            buttons.lock.clicked.connect(after_typing(partial(self._lock_or_unlock, part)))
            buttons.public.clicked.connect(after_typing(partial(self._publish_or_hide, part)))
            self.buttons[part] = buttons
        self.list.beside_rows = list(self.buttons.values())

    def _add_action(self, text: str, key: str, run: Callable[[StoryPart], None]) -> QAction:
        """Adds a command for the current line to the list's menu."""
        return add_local_action(
            self.list, text, lambda: run(_PARTS[self.list.currentIndex().row()]), key
        )

    def _update_actions(self) -> None:
        current = self.list.currentIndex()
        for command in self.list.actions():
            command.setEnabled(self._is_editable and current.isValid())
        if current.isValid():
            line = self._story.line_or_blank(_PARTS[current.row()])
            self._roll_line.setEnabled(self._is_editable and not line.locked)
            self._lock_line.setText("Unlock" if line.locked else "Lock")
            self._publish_line.setText("Make secret" if line.public else "Make public")

    def _roll_all(self) -> None:
        self._run("Roll the story", commands.RollStory(self._champion_id))

    def _roll(self, part: StoryPart) -> None:
        self._run(f"Roll the {part} again", commands.RollStory(self._champion_id, (part,)))

    def _run(self, text: str, command: commands.RollStory) -> None:
        with report_user_errors(self, "The story cannot be rolled."):
            self._document.run(text, command)

    def _lock_or_unlock(self, part: StoryPart) -> None:
        locked = not self._champion.story.line_or_blank(part).locked
        story = commands.with_lock(self._document.campaign, self._champion, part, locked)
        self._store(f"Lock the {part}" if locked else f"Unlock the {part}", story)

    def _publish_or_hide(self, part: StoryPart) -> None:
        public = not self._champion.story.line_or_blank(part).public
        story = commands.with_secrecy(self._champion, part, public)
        self._store(f"Make the {part} {'public' if public else 'secret'}", story)

    def _start_typing(self, part: StoryPart) -> None:
        is_typing = self.list.state() is RichList.State.EditingState
        if self._is_editable and not is_typing:
            self.list.edit(self.list.items.index(_PARTS.index(part), 0))

    def _type_over(self, line_number: int, text: str) -> None:
        part = _PARTS[line_number]
        story = commands.typed_over(self._document.campaign, self._champion, part, text)
        self._store(f"Edit the {part}", story)

    def _store(self, text: str, story: Story) -> None:
        self._document.edit_subject(text, evolve(self._champion, story=story))


class LineButtons:
    """The buttons beside one line. They are parts of the list, which has keys for the same."""

    def __init__(self, parent: QWidget, part: StoryPart) -> None:
        self.roll = _small_button(parent, f"Roll the {part} again")
        self.roll.setIcon(theme.icon("rotate-cw"))
        self.lock = _small_button(parent, f"Lock the {part}")
        self.public = _small_button(parent, f"Make the {part} public")
        self.lock.setCheckable(True)
        self.public.setCheckable(True)

    def place(self, right: int, top: int) -> None:
        for places_from_right, tool in enumerate((self.public, self.lock, self.roll), start=1):
            tool.move(right - places_from_right * _BUTTON_SIZE, top)

    def show_line(self, line: StoryLine, editable: bool) -> None:
        self.roll.setEnabled(editable and not line.locked)
        self.lock.setEnabled(editable)
        self.public.setEnabled(editable)
        self.roll.setToolTip("Unlock it first" if line.locked else "Roll this line again (R)")
        self.lock.setChecked(line.locked)
        self.lock.setIcon(theme.icon("lock" if line.locked else "lock-open"))
        self.lock.setToolTip("Locked. Unlock it (L)" if line.locked else "Keep it as it is (L)")
        self.public.setChecked(line.public)
        self.public.setIcon(theme.icon("eye" if line.public else "eye-off"))
        self.public.setToolTip(
            "On the players' sheet. Make it secret (P)"
            if line.public
            else "Secret. Put it on the players' sheet (P)"
        )


class _LineList(RichList):
    """A list with buttons in the margin beside each row."""

    def __init__(self) -> None:
        self.beside_rows: list[LineButtons] = []
        super().__init__("Story", fitted=True, gap=2)
        self.setViewportMargins(0, 0, _BUTTONS_A_LINE * _BUTTON_SIZE + 4, 0)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        top = 0
        for line_number, buttons in enumerate(self.beside_rows):
            buttons.place(self.width(), top + 1)
            top += self.row_sizes.get(line_number, QSize(0, 0)).height()


def _small_button(parent: QWidget, name: str) -> QToolButton:
    tool = QToolButton(parent)
    tool.setObjectName("small")
    tool.setAccessibleName(name)
    tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    tool.setFixedSize(_BUTTON_SIZE, _BUTTON_SIZE)
    tool.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
    tool.show()
    return tool
