"""A character's sheet: one scrolling page, edited in place."""

from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.champions.character import Character
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.enums import Kind
from chaos_sheet.domain.games.champions.profile import Stat
from chaos_sheet.domain.games.champions.rules.creation import CATALOGUES
from chaos_sheet.domain.games.champions.sheets import looks, sums
from chaos_sheet.domain.games.champions.sheets.describe import describe
from chaos_sheet.domain.sheets.blocks import Figure, Rule
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.champions.header import Header
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import InPlaceEdit, InPlaceNotes, NotesEdit
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.messages import reporting
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.section_view import Editing, SectionView

_NOW, _START = range(2)
_ADDED = {
    "gifts": Kind.GIFT,
    "attributes": Kind.ATTRIBUTE,
    "magic": Kind.SPELL,
    "skills": Kind.SKILL,
    "trappings": Kind.TRAPPING,
}
_LEFT = ("attacks", "armour", "psychology", "special", "magic", "skills")
_RIGHT = ("gifts", "attributes", "trappings", "ties")
_TWO_COLUMNS_FROM = 640
_HOW_TO_EDIT = "Point at a number to see its sum. Double-click a number or a line to change it."


class CharacterPage(QScrollArea):
    other_opened = Signal(str)

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document, self._id = document, ""
        self.header = Header()
        self.looks = InPlaceNotes("Looks", "How he looks, to read aloud…", theme.font(italic=True))
        self.afresh = button("Compose his looks afresh", self._compose_looks, style="link")
        self.profile = FigureTable("Profile", scale=1.5, editable_rows=("Now", "Start"))
        self.sum = label(style="faint", font=theme.font(0.9, italic=True))
        self.sections = {
            "attacks": SectionView("Attacks"),
            "armour": SectionView("Armour", stat_scale=1.3),
            "psychology": SectionView("Psychology"),
            "special": SectionView("Special rules"),
            "magic": SectionView("Magic", "a spell"),
            "skills": SectionView("Skills", "a skill"),
            "gifts": SectionView("Gifts", "a gift (Name: what it does)"),
            "attributes": SectionView("Attributes", "an attribute (Name: what it does)"),
            "trappings": SectionView("Trappings", "a trapping"),
            "ties": SectionView("Rivals and kin"),
            "deeds": SectionView("Deeds"),
            "retinue": SectionView("Retinue"),
        }
        self.tags = InPlaceEdit("Tags", "+ Tags, with commas between", theme.font(0.93))
        self.public_notes = NotesEdit("Known of him", "What can be seen, or is rumoured…")
        self.notes = NotesEdit("Secret notes", "What he wants, whom he hates, how he fights…")
        self._headings = Heading("Known of him"), Heading("Secret notes")
        self._arrange()
        self._connect()

    @property
    def character(self) -> Character:
        return self._document.campaign.get(self._id, Character)

    def show_character(self, campaign: Campaign, id: str) -> None:
        """Only the desk's own campaign can be edited."""
        if id != self._id:
            self.verticalScrollBar().setValue(0)
            for listed in (self.profile, *(each.list for each in self.sections.values())):
                listed.selectionModel().clear()
        self._id, now = id, campaign is self._document.campaign
        character, sheet = campaign.get(id, Character), describe(campaign, id)
        self.header.show_character(campaign, character, sheet.subtitle, editable=now)
        start = [Figure(str(character.profile[stat]), "His starting profile") for stat in Stat]
        self.profile.figures.editable = now
        self.profile.show_figures(
            sums.LABELS, [sums.profile_figures(character.standing), start], sheet.colour
        )
        self._show_sum()
        sections = {section.id: section for section in sheet.sections}
        editing = Editing(id, partial(_wording, character)) if now else None
        for name, view in self.sections.items():
            view.show_section(sections.get(name), sheet.colour, editing)
        self._even_out()
        for heading in self._headings:
            heading.set_colour(sheet.colour)
        if _tags(self.tags.text()) != character.tags:
            self.tags.show_text(", ".join(character.tags))
        self.looks.show_text(looks.description(character))
        self.afresh.setVisible(now and character.looks is not None)
        self.public_notes.show_text(character.public_notes)
        self.notes.show_text(character.notes)
        for field in (self.tags, self.looks, self.public_notes, self.notes):
            field.setReadOnly(not now)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow, directions = self.width() < _TWO_COLUMNS_FROM, QBoxLayout.Direction
        for pair in self._pairs:
            pair.setDirection(directions.TopToBottom if narrow else directions.LeftToRight)
        self.header.sigil.setVisible(not narrow)
        self.profile.scale = 1.15 if narrow else 1.5

    def _arrange(self) -> None:
        sides = ([self.sections[name] for name in side] for side in (_LEFT, _RIGHT))
        self._sides = [column(*side, STRETCH, spacing=14) for side in sides]
        halves = row(*self._sides, spacing=26)
        both = zip(self._headings, (self.public_notes, self.notes), strict=True)
        notes = row(*(column(*pair) for pair in both), spacing=26)
        self._sides[0].insertWidget(len(_LEFT), self.sections["deeds"])
        self._pairs = halves, notes
        for pair in self._pairs:
            pair.setStretch(0, 1)
            pair.setStretch(1, 1)
        profile = column(self.profile, self.sum, spacing=3)
        top = column(self.header, self.looks, row(STRETCH, self.afresh), spacing=2)
        parts = top, profile, halves, self.sections["retinue"], notes, self.tags, STRETCH
        self.setWidget(panel(column(*parts, margin=22, spacing=12), "page"))
        self.setWidgetResizable(True)
        self.setMinimumWidth(500)

    def _even_out(self) -> None:
        """The deeds go under whichever column is shorter."""

        def height(names: tuple[str, ...]) -> int:
            shown = (self.sections[name] for name in names if not self.sections[name].isHidden())
            return sum(
                view.table.height() * view.table.isVisibleTo(view) + view.list.height() + 70
                for view in shown
            )

        deeds, side = self.sections["deeds"], self._sides[height(_RIGHT) < height(_LEFT)]
        if side.indexOf(deeds) < 0:
            for each in self._sides:
                each.removeWidget(deeds)
            side.insertWidget(side.count() - 1, deeds)

    def _connect(self) -> None:
        self.header.typed.connect(self._type)
        self.public_notes.typed.connect(partial(self._type, "public_notes"))
        self.notes.typed.connect(partial(self._type, "notes"))
        self.looks.typed.connect(
            lambda text, run: self._type("looks", looks.rewritten(self.character, text), run)
        )
        self.tags.typed.connect(lambda text, run: self._type("tags", _tags(text), run))
        self.profile.figures.edited.connect(self._set_stat)
        self.profile.selectionModel().currentChanged.connect(self._show_sum)
        for view in self.sections.values():
            view.opened.connect(self.other_opened)
            view.reworded.connect(self._reword)
            view.removed.connect(self._remove)
        for name, kind in _ADDED.items():
            self.sections[name].added.connect(partial(self._add, kind))
        self._document.library_changed.connect(self._suggest)
        self._suggest()

    def _suggest(self) -> None:
        for name, kind in _ADDED.items():
            if catalogue := self._document.library.find(CATALOGUES.get(kind, "")):
                self.sections[name].adder.suggest(entry.name for entry in catalogue.entries)

    def _show_sum(self) -> None:
        current = self.profile.currentIndex()
        why = self.profile.figures.rows[_NOW][current.column()].why if current.isValid() else ""
        self.sum.setText(" · ".join(why.splitlines()) or _HOW_TO_EDIT)

    def _type(self, field: str, value: object, run: object) -> None:
        typed: dict[str, Any] = {field: value}
        text = f"Edit {field.replace('_', ' ')}"
        self._document.edit_subject(text, evolve(self.character, **typed), (self._id, run))

    def _compose_looks(self) -> None:
        self._document.edit_subject("Compose looks afresh", evolve(self.character, looks=None))

    def _set_stat(self, row: int, column: int, value: int) -> None:
        stat, character = list(Stat)[column], self.character
        if row == _START:
            revised = evolve(character, profile={**character.profile, stat: value})
            self._document.edit_subject(f"Change starting {stat}", revised)
        else:
            self._play(f"Change {stat}", edits.Adjust(self._id, stat, value))

    def _add(self, kind: Kind, name: str, text: str) -> None:
        self._play(f"Add {name}", edits.Give(self._id, kind, name, text))

    def _reword(self, rule: Rule, name: str, text: str) -> None:
        self._play(f"Reword {name}", edits.Rewrite(self._id, rule.keys, name, text))

    def _remove(self, rule: Rule) -> None:
        self._play(f"Remove {rule.name}", edits.TakeAway(self._id, rule.keys[-1:]))

    def _play(self, text: str, edit: Command) -> None:
        with reporting(self, "That cannot be changed."):
            self._document.run(text, edit)


def _wording(character: Character, holding: int) -> str:
    held = character.standing.holdings[holding]
    return f"{held.name}: {held.text}" if held.text else held.name


def _tags(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (tag.strip(" #") for tag in typed.split(",")))))
