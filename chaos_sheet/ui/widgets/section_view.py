"""One section of a sheet, on the screen."""

from collections.abc import Callable, Sequence

from attrs import frozen
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.game import Dragged
from chaos_sheet.domain.sheets import blocks as blocks
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, rule_lines
from chaos_sheet.ui.widgets.basics import action, column, label, row
from chaos_sheet.ui.widgets.fields import EntryLine
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.painted import DiagramView, Heading
from chaos_sheet.ui.widgets.rich_list import RichList


@frozen
class Editing:
    subject: str
    wording: Callable[[int], str]
    """The words to edit, for a rule's key."""


class SectionView(QWidget):
    """Its rules are edited in place, as "Name: what it does"."""

    added = Signal(str, str)
    reworded = Signal(object, str, str)
    removed = Signal(object)
    opened = Signal(str)
    """Another subject that the section names."""

    def __init__(self, title: str, adds: str = "", stat_scale: float | None = None) -> None:
        super().__init__()
        self._title = title
        self._adds = adds
        self._rules: list[blocks.Rule] = []
        self._members: Sequence[blocks.Member] = ()
        self.heading = Heading(title)
        self._stat_scale = stat_scale
        self.table: FigureTable | None = None
        """Made when it is first needed, as most sections never have figures."""
        self.list = RichList(title, fitted=True)
        self.words = label(style="faint", font=theme.font(0.93, italic=True))
        self.map = DiagramView(220)
        self.adder = EntryLine(f"Add {adds}")
        self.adder.setObjectName("inplace")
        self.adder.setPlaceholderText(f"+ Add {adds}")
        self.adder.setFont(theme.font(0.93))
        if not adds:
            self.adder.hide()
        parts = self.heading, self.words, row(self.map), self.list, self.adder
        self._column = column(*parts, spacing=3)
        self.setLayout(self._column)
        self.list.activated.connect(self._open_rule)
        self.list.setDragDropMode(RichList.DragDropMode.DragOnly)
        self.adder.entered.connect(self._add)
        self.list.items.edited.connect(self._reword)
        self._offer_editing()

    @property
    def current(self) -> blocks.Rule | None:
        index = self.list.currentIndex()
        return self._rules[index.row()] if index.isValid() else None

    def show_section(
        self, section: blocks.Section | None, gods_colour: str | None, editing: Editing | None
    ) -> None:
        """Without `editing` it is only to be read."""
        self.setVisible(section is not None or bool(self._adds and editing))
        self.adder.setVisible(bool(self._adds and editing))
        self.heading.set_text(section.title if section else self._title)
        self.heading.set_colour(gods_colour)
        self.heading.setVisible(bool(self.heading.text))
        maps = (b for b in (section.blocks if section else ()) if isinstance(b, blocks.Diagram))
        self.map.show_diagram(next(maps, None), gods_colour)
        self._rules = []
        self._members = ()
        words = []
        columns: Sequence[str] = ()
        rows: Sequence[Sequence[blocks.Figure]] = ()
        for block in section.blocks if section else ():
            match block:
                case blocks.RuleList() | blocks.NameList():
                    self._rules += block.rules
                case blocks.Paragraph():
                    words.append(block.text)
                case blocks.Grid():
                    columns = block.columns
                    rows = block.rows
                case blocks.StatLine():
                    captions = [tuple(map(blocks.Figure, block.captions))] if block.captions else []
                    columns = block.labels
                    rows = [block.figures, *captions]
                case blocks.Roster():
                    self._members = [each for each in block.members for _ in _member_rows(each)]
                    columns = ("", *block.labels)
                    rows = [each for member in block.members for each in _member_rows(member)]
        if rows:
            self._made_table().show_figures(columns, rows, gods_colour)
        if self.table:
            self.table.setVisible(bool(rows))
        self.list.setVisible(bool(self._rules))
        self.list.show_items([_item(rule, editing) for rule in self._rules], gods_colour)
        self.words.setVisible(bool(words))
        self.words.setText(" ".join(words))
        self._enable_editing()

    @property
    def content_height(self) -> int:
        """The height of its figures and its rules, which is known before the page is laid out."""
        if self.table and not self.table.isHidden():
            return self.table.height() + self.list.height()
        return self.list.height()

    def _made_table(self) -> FigureTable:
        if self.table is None:
            self.table = FigureTable(self._title, self._stat_scale)
            self.table.activated.connect(self._open_member)
            self._column.insertWidget(1, self.table)
        return self.table

    def _offer_editing(self) -> None:
        edit = action(self.list, "Reword", lambda: self.list.edit(self.list.currentIndex()))
        remove = action(
            self.list, "Remove", self._remove, QKeySequence.StandardKey.Delete, "trash-2"
        )
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.list.addActions([edit, remove])
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.selectionModel().currentChanged.connect(self._enable_editing)

    def _enable_editing(self) -> None:
        current = self.list.currentIndex()
        for each in self.list.actions():
            each.setEnabled(bool(self.list.items.flags(current) & Qt.ItemFlag.ItemIsEditable))

    def _add(self, typed: str) -> None:
        self.added.emit(*_split(typed))

    def _reword(self, row: int, typed: str) -> None:
        name, text = _split(typed)
        if name:
            self.reworded.emit(self._rules[row], name, text)

    def _remove(self) -> None:
        self.removed.emit(self.current)

    def _open_rule(self) -> None:
        if self.current and self.current.leads_to:
            self.opened.emit(self.current.leads_to)

    def _open_member(self, index: QModelIndex) -> None:
        if self._members:
            self.opened.emit(self._members[index.row()].id)


def _item(rule: blocks.Rule, editing: Editing | None) -> RichItem:
    if not (editing and rule.keys):
        return RichItem(rule_lines(rule), rule.why)
    dragged = Dragged(editing.subject, rule.keys)
    return RichItem(rule_lines(rule), rule.why, editing.wording(rule.keys[0]), dragged=dragged)


def _member_rows(member: blocks.Member) -> list[Sequence[blocks.Figure]]:
    digest = (blocks.Figure("\n".join(member.digest)),)
    return [(blocks.Figure(member.name), *member.figures), *[digest] * bool(member.digest)]


def _split(typed: str) -> tuple[str, str]:
    name, _, text = typed.partition(":")
    return (name.strip(), text.strip()) if name.strip() else (typed.strip(), "")
