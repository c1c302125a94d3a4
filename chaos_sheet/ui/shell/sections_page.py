"""A sheet drawn straight from its sections, with the game's own controls at the top."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.domain.sheets import blocks
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.sheet_page import SheetPage, two_halves
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, row
from chaos_sheet.ui.widgets.fields import InPlaceEdit, NotesEdit
from chaos_sheet.ui.widgets.painted import SigilView
from chaos_sheet.ui.widgets.section_view import SectionView

_NOT_SHOWN = (blocks.BOXES, blocks.KNOWN, blocks.SECRET)
"""Boxes are only for filling in on paper, and the notes have editors of their own."""

# The room taken by a section's heading and by the space around a rule, in characters.
_SECTION_OVERHEAD = 100
_RULE_OVERHEAD = 25


class SectionsPage(SheetPage):
    """A general-purpose sheet page: a header, the game's controls, the sections and the notes."""

    def __init__(self, document: CampaignDocument, controls: QWidget) -> None:
        super().__init__(
            document,
            NotesEdit(blocks.KNOWN, "What can be seen, or is rumoured…"),
            NotesEdit(blocks.SECRET, "For your eyes alone…"),
        )
        self._controls = controls
        self.sigil = SigilView(96)
        self.name = InPlaceEdit("Name", font=theme.font(2.6, blackletter=True))
        self.subtitle = label(font=theme.font(1.1, italic=True))
        self.standing = label(style="faint")
        self.sections: dict[tuple[str, int], SectionView] = {}
        """Keyed by the section's id and which occurrence of that id it is, counting from 1."""
        self._wide = column(spacing=12)
        self._halves = [column(STRETCH, spacing=14) for _ in range(2)]
        self._arrange()
        self.name.typed.connect(partial(self.store_typed, "name"))

    def show_sheet(self, selection: Selection, sheet: blocks.Sheet) -> None:
        self.sigil.show_sigil(sheet.sigil, sheet.colour)
        self.name.show_text(selection.campaign.subjects[self.subject_id].name)
        self.name.setReadOnly(not selection.editable)
        self.subtitle.setText(sheet.subtitle)
        self.standing.setText(" · ".join(sheet.standing))
        self._controls.setEnabled(selection.editable)
        self._show_sections(sheet)

    def _arrange(self) -> None:
        under_the_name = row(5, column(self.subtitle, self.standing, spacing=0))
        top = row(self.sigil, column(self.name, under_the_name, STRETCH, spacing=0), spacing=16)
        self.set_parts(top, self._controls, self._wide, two_halves(*self._halves), self.notes_row())

    def _show_sections(self, sheet: blocks.Sheet) -> None:
        """Lays out the sections, reusing their views. A narrow one goes in the shorter column."""
        shown = [section for section in sheet.sections if section.topic not in _NOT_SHOWN]
        unused = dict(self.sections)
        occurrences = Counter[str]()
        column_lengths = [0, 0]
        for section in shown:
            occurrences[section.id] += 1
            key = (section.id, occurrences[section.id])
            if key in unused:
                del unused[key]
            else:
                is_stat_line = isinstance(section.blocks[0], blocks.StatLine)
                self.sections[key] = SectionView(
                    section.title or section.id, stat_scale=1.5 if is_stat_line else None
                )
            view = self.sections[key]
            for layout in (self._wide, *self._halves):
                layout.removeWidget(view)
            if section.wide:
                self._wide.addWidget(view)
            else:
                shorter_side = column_lengths.index(min(column_lengths))
                half = self._halves[shorter_side]
                before_stretch = half.count() - 1
                half.insertWidget(before_stretch, view)
                column_lengths[shorter_side] += _estimated_length(section)
            view.show_section(section, sheet.colour, None)
        for view in unused.values():
            view.hide()


def _estimated_length(section: blocks.Section) -> int:
    """Returns an estimate of the room that a section takes, in characters."""
    length = _SECTION_OVERHEAD
    for block in section.blocks:
        if isinstance(block, blocks.RuleList):
            length += sum(len(rule.line) + _RULE_OVERHEAD for rule in block.rules)
    return length
