"""One section of a sheet, on the screen."""

from collections.abc import Callable, Sequence

from attrs import frozen
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLayout, QWidget

from chaos_sheet.domain.game import Dragged
from chaos_sheet.domain.sheets import blocks
from chaos_sheet.domain.sheets.notes import on_one_line
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import RichItem, rule_lines
from chaos_sheet.ui.widgets.basics import add_local_action, column, label, row
from chaos_sheet.ui.widgets.fields import EntryLine
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.painted import DiagramView, Heading
from chaos_sheet.ui.widgets.rich_list import RichList


@frozen
class Editing:
    """What a section needs for its rules to be edited and dragged."""

    subject: str
    """The id of the subject whose sheet it is."""
    wording: Callable[[int], str]
    """Returns the text to edit, given a rule's key."""


class SectionView(QWidget):
    """A widget for one section of a sheet. Its rules are edited in place, as "Name: what it does".

    `adds` names what the GM can add to it. Without that, it has no line for adding.
    """

    added = Signal(str, str)
    """The name and text of a new rule."""
    reworded = Signal(object, str, str)
    """A rule, and its new name and text."""
    removed = Signal(object)
    """The rule to remove."""
    opened = Signal(str)
    """The id of another subject that the section names, when the GM opens him."""

    def __init__(self, title: str, adds: str = "", stat_scale: float | None = None) -> None:
        super().__init__()
        self._title = title
        self._adds = adds
        self._rules: list[blocks.Rule] = []
        self._member_by_row: Sequence[blocks.Member] = ()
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
        self.hint = label(style="faint", font=theme.font(0.93, italic=True))
        self.hint.hide()
        parts = self.heading, self.words, row(self.map), self.list, self.adder, self.hint
        self._column = column(*parts, spacing=3)
        self.setLayout(self._column)
        self.list.activated.connect(self._open_rule)
        self.list.setDragDropMode(RichList.DragDropMode.DragOnly)
        self.adder.entered.connect(self._add)
        self.list.items.edited.connect(self._reword)
        self._add_edit_actions()

    @property
    def current(self) -> blocks.Rule | None:
        index = self.list.currentIndex()
        return self._rules[index.row()] if index.isValid() else None

    def show_section(
        self, section: blocks.Section | None, gods_colour: str | None, editing: Editing | None
    ) -> None:
        """Shows a section. Without `editing` it is read-only."""
        can_add = bool(self._adds and editing)
        self.setVisible(section is not None or can_add)
        self.adder.setVisible(can_add)
        self.hint.hide()
        self.heading.set_text(section.title if section else self._title)
        self.heading.set_colour(gods_colour)
        self.heading.setVisible(bool(self.heading.text))
        section_blocks = section.blocks if section else ()
        diagrams = (block for block in section_blocks if isinstance(block, blocks.Diagram))
        self.map.show_diagram(next(diagrams, None), gods_colour)
        self._rules = []
        self._member_by_row = ()
        paragraphs = []
        columns: Sequence[str] = ()
        rows: Sequence[Sequence[blocks.Figure]] = ()
        for block in section_blocks:
            match block:
                case blocks.RuleList() | blocks.NameList():
                    self._rules += block.rules
                case blocks.Paragraph():
                    paragraphs.append(block.text)
                case blocks.Note():
                    paragraphs.append(on_one_line(block.text))
                case blocks.Grid():
                    columns = block.columns
                    rows = block.rows
                case blocks.StatLine():
                    columns = block.labels
                    rows = _stat_line_rows(block)
                case blocks.Roster():
                    columns = ("", *block.labels)
                    rows, self._member_by_row = _roster_rows(block)
        if rows:
            self.ensure_table().show_figures(columns, rows, gods_colour)
        if self.table:
            self.table.setVisible(bool(rows))
        self.list.setVisible(bool(self._rules))
        self.list.show_items([_rule_item(rule, editing) for rule in self._rules], gods_colour)
        self.words.setVisible(bool(paragraphs))
        self.words.setText(" ".join(paragraphs))
        self._enable_edit_actions()

    def add_at_foot(self, layout: QLayout) -> None:
        self._column.addLayout(layout)

    def show_hint(self, text: str) -> None:
        """Shows a line under the section, until the section is next shown."""
        self.hint.setText(text)
        self.hint.setVisible(bool(text))

    @property
    def content_height(self) -> int:
        """The height of its figures and its rules, which is known before the page is laid out."""
        if self.table and not self.table.isHidden():
            return self.table.height() + self.list.height()
        return self.list.height()

    def ensure_table(self) -> FigureTable:
        """Returns the section's table of figures, making it if need be."""
        if self.table is None:
            self.table = FigureTable(self._title, self._stat_scale)
            self.table.activated.connect(self._open_member)
            self._column.insertWidget(1, self.table)
        return self.table

    def _add_edit_actions(self) -> None:
        add_local_action(self.list, "Reword", lambda: self.list.edit(self.list.currentIndex()))
        add_local_action(
            self.list, "Remove", self._remove, QKeySequence.StandardKey.Delete, "trash-2"
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.selectionModel().currentChanged.connect(self._enable_edit_actions)

    def _enable_edit_actions(self) -> None:
        flags = self.list.items.flags(self.list.currentIndex())
        is_editable = bool(flags & Qt.ItemFlag.ItemIsEditable)
        for edit_action in self.list.actions():
            edit_action.setEnabled(is_editable)

    def _add(self, typed: str) -> None:
        name, text = _split_name_and_text(typed)
        self.added.emit(name, text)

    def _reword(self, row: int, typed: str) -> None:
        rule = self._rules[row]
        name, text = _split_name_and_text(typed)
        # The name that it has may have a colon of its own.
        if f"{typed}:".startswith(f"{rule.name}:"):
            name = rule.name
            text = typed[len(name) + 1 :].strip()
        if name:
            self.reworded.emit(rule, name, text)

    def _remove(self) -> None:
        self.removed.emit(self.current)

    def _open_rule(self) -> None:
        if self.current and self.current.leads_to:
            self.opened.emit(self.current.leads_to)

    def _open_member(self, index: QModelIndex) -> None:
        if self._member_by_row:
            self.opened.emit(self._member_by_row[index.row()].id)


def _rule_item(rule: blocks.Rule, editing: Editing | None) -> RichItem:
    if not (editing and rule.keys):
        return RichItem(rule_lines(rule), rule.why)
    dragged = Dragged(editing.subject, rule.keys)
    return RichItem(rule_lines(rule), rule.why, editing.wording(rule.keys[0]), dragged=dragged)


def _stat_line_rows(stat_line: blocks.StatLine) -> list[Sequence[blocks.Figure]]:
    rows: list[Sequence[blocks.Figure]] = [stat_line.figures]
    if stat_line.captions:
        rows.append(tuple(map(blocks.Figure, stat_line.captions)))
    return rows


def _roster_rows(
    roster: blocks.Roster,
) -> tuple[list[Sequence[blocks.Figure]], list[blocks.Member]]:
    """Returns a roster's rows, and the member whom each row is about.

    A member has a row of figures, and a second row for his digest if he has one.
    """
    rows: list[Sequence[blocks.Figure]] = []
    member_by_row = []
    for member in roster.members:
        rows.append((blocks.Figure(member.name), *member.figures))
        member_by_row.append(member)
        if member.digest:
            rows.append((blocks.Figure("\n".join(member.digest)),))
            member_by_row.append(member)
    return rows, member_by_row


def _split_name_and_text(typed: str) -> tuple[str, str]:
    """Returns the two parts of "Name: text". With nothing before the colon, it is all name."""
    name, _, text = typed.partition(":")
    if not name.strip():
        return typed.strip(), ""
    return name.strip(), text.strip()
