"""Any journaled subject's sheet, as one scrolling page with the game's own controls at the top."""

from collections import Counter
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QScrollArea, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.snapshots import SnapshotSubject
from chaos_sheet.domain.sheets import blocks as blocks
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.fields import InPlaceEdit, NotesEdit
from chaos_sheet.ui.widgets.painted import Heading, SigilView
from chaos_sheet.ui.widgets.section_view import SectionView

_NOT_SHOWN = (blocks.BOXES, blocks.KNOWN, blocks.SECRET)
"""Boxes are for a pencil, and the notes have editors of their own."""


class SheetPage(QScrollArea):
    def __init__(self, document: CampaignDocument, controls: QWidget) -> None:
        super().__init__()
        self._document, self._id, self._controls = document, "", controls
        self.sigil = SigilView(96)
        self.name = InPlaceEdit("Name", font=theme.font(2.6, blackletter=True))
        self.subtitle, self.standing = (
            label(font=theme.font(1.1, italic=True)),
            label(style="faint"),
        )
        self.sections: dict[tuple[str, int], SectionView] = {}
        self.notes = {
            "public_notes": NotesEdit(blocks.KNOWN, "What can be seen, or is rumoured…"),
            "notes": NotesEdit(blocks.SECRET, "For your eyes alone…"),
        }
        self._headings = [Heading(each.accessibleName()) for each in self.notes.values()]
        self._wide, self._halves = (
            column(spacing=12),
            [column(STRETCH, spacing=14) for _ in range(2)],
        )
        self._arrange()
        self.name.typed.connect(partial(self._type, "name"))
        for key, notes in self.notes.items():
            notes.typed.connect(partial(self._type, key))

    def show_subject(self, campaign: Campaign, id: str) -> None:
        """Only the desk's own campaign can be edited."""
        if id != self._id:
            self.verticalScrollBar().setValue(0)
        self._id, now = id, campaign is self._document.campaign
        subject = campaign.get(id, SnapshotSubject)
        sheet = game_of(subject).sheet(campaign, id, blocks.SheetPurpose.SHEET)
        self.sigil.show_sigil(sheet.sigil, sheet.colour)
        self.name.show_text(subject.name)
        self.name.setReadOnly(not now)
        self.subtitle.setText(sheet.subtitle)
        self.standing.setText(" · ".join(sheet.standing))
        self._controls.setEnabled(now)
        self._show_sections(sheet)
        for (key, notes), heading in zip(self.notes.items(), self._headings, strict=True):
            notes.show_text(getattr(subject, key))
            notes.setReadOnly(not now)
            heading.set_colour(sheet.colour)

    def _arrange(self) -> None:
        words = column(
            self.name, row(5, column(self.subtitle, self.standing, spacing=0)), STRETCH, spacing=0
        )
        notes = zip(self._headings, self.notes.values(), strict=True)
        pairs = row(*self._halves, spacing=26), row(*(column(*each) for each in notes), spacing=26)
        for pair in pairs:
            pair.setStretch(0, 1)
            pair.setStretch(1, 1)
        parts = row(self.sigil, words, spacing=16), self._controls, self._wide, *pairs, STRETCH
        self.setWidget(panel(column(*parts, margin=22, spacing=12), "page"))
        self.setWidgetResizable(True)
        self.setMinimumWidth(500)

    def _show_sections(self, sheet: blocks.Sheet) -> None:
        shown = [each for each in sheet.sections if each.topic not in _NOT_SHOWN]
        unused, seen, lengths = dict(self.sections), Counter[str](), [0, 0]
        for section in shown:
            seen[section.id] += 1
            key = section.id, seen[section.id]
            if unused.pop(key, None) is None:
                is_line = isinstance(section.blocks[0], blocks.StatLine)
                self.sections[key] = SectionView(
                    section.title or section.id, stat_scale=1.5 if is_line else None
                )
            view = self.sections[key]
            for layout in (self._wide, *self._halves):
                layout.removeWidget(view)
            if section.wide:
                self._wide.addWidget(view)
            else:
                side = lengths.index(min(lengths))
                self._halves[side].insertWidget(self._halves[side].count() - 1, view)
                lengths[side] += _length(section)
            view.show_section(section, sheet.colour, None)
        for view in unused.values():
            view.hide()

    def _type(self, key: str, text: str, run: object) -> None:
        typed: dict[str, Any] = {key: text}
        subject = evolve(self._document.campaign.subjects[self._id], **typed)
        self._document.edit_subject(f"Edit {key.replace('_', ' ')}", subject, (self._id, run))


def _length(section: blocks.Section) -> int:
    """Roughly, in letters."""
    rules = (
        rule
        for block in section.blocks
        if isinstance(block, blocks.RuleList)
        for rule in block.rules
    )
    return 100 + sum(len(rule.line) + 25 for rule in rules)
