"""A character's sheet: one scrolling page, edited in place."""

from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.domain.champions import edits
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.rules.creation import CATALOGUES
from chaos_sheet.domain.champions.sheets import sums
from chaos_sheet.domain.champions.sheets.describe import describe
from chaos_sheet.domain.champions.terms import Kind
from chaos_sheet.domain.draft import Play
from chaos_sheet.domain.sheet import Figure, Rule
from chaos_sheet.ui import theme
from chaos_sheet.ui.champions.header import Header
from chaos_sheet.ui.widgets.basics import STRETCH, Heading, column, label, panel, row
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.messages import reporting
from chaos_sheet.ui.widgets.section_view import SectionView

_NOW, _START = range(2)
_ADDED = {
    "gifts": Kind.GIFT,
    "attributes": Kind.ATTRIBUTE,
    "magic": Kind.SPELL,
    "skills": Kind.SKILL,
    "trappings": Kind.TRAPPING,
}
_HOW_TO_EDIT = "Point at a number to see its sum. Double-click a number or a line to change it."


class CharacterPage(QScrollArea):
    follower_opened = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._id = desk, ""
        self.header = Header()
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
            "deeds": SectionView("Deeds"),
            "retinue": SectionView("Retinue"),
        }
        self.notes, self._notes_heading = QPlainTextEdit(), Heading("Notes")
        self._arrange()
        self._connect()

    @property
    def character(self) -> Character:
        return self._desk.campaign.get(self._id, Character)

    def show_character(self, id: str) -> None:
        if id != self._id:
            self.verticalScrollBar().setValue(0)
            self.profile.selectionModel().clear()
        self._id = id
        character, sheet = self.character, describe(self._desk.campaign, id)
        self.header.show_character(character, sheet.subtitle)
        start = [Figure(str(character.profile[stat]), "His starting profile") for stat in Stat]
        self.profile.show_figures(
            sums.LABELS, [sums.profile_figures(character.standing), start], sheet.colour
        )
        self._show_sum()
        sections = {section.id: section for section in sheet.sections}
        for name, view in self.sections.items():
            view.show_section(sections.get(name), sheet.colour, self._wording)
        self._notes_heading.set_colour(sheet.colour)
        if self.notes.toPlainText() != character.notes:
            with QSignalBlocker(self.notes):
                self.notes.setPlainText(character.notes)

    def _arrange(self) -> None:
        *narrow, retinue = self.sections.values()
        halves = row(
            *(column(*part, STRETCH, spacing=14) for part in (narrow[:6], narrow[6:])), spacing=26
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("What he wants, whom he hates, how he fights…")
        self.notes.setTabChangesFocus(True)
        self.notes.setFixedHeight(130)
        profile, notes = (
            column(self.profile, self.sum, spacing=3),
            column(self._notes_heading, self.notes),
        )
        parts = self.header, profile, halves, retinue, notes, STRETCH
        self.setWidget(panel(column(*parts, margin=22, spacing=12), "page"))
        self.setWidgetResizable(True)

    def _connect(self) -> None:
        self.header.typed.connect(self._type)
        self.notes.textChanged.connect(lambda: self._type("notes", self.notes.toPlainText()))
        self.profile.figures.edited.connect(self._set_stat)
        self.profile.selectionModel().currentChanged.connect(self._show_sum)
        self.sections["retinue"].member_opened.connect(self.follower_opened)
        for view in self.sections.values():
            view.reworded.connect(self._reword)
            view.removed.connect(self._remove)
        catalogues = {file.id: file for file in self._desk.library}
        for name, kind in _ADDED.items():
            self.sections[name].added.connect(partial(self._add, kind))
            if catalogue := catalogues.get(CATALOGUES.get(kind, "")):
                self.sections[name].suggest(entry.name for entry in catalogue.entries)

    def _show_sum(self) -> None:
        current = self.profile.currentIndex()
        why = self.profile.figures.rows[_NOW][current.column()].why if current.isValid() else ""
        self.sum.setText(" · ".join(why.splitlines()) or _HOW_TO_EDIT)

    def _wording(self, holding: int) -> str:
        held = self.character.standing.holdings[holding]
        return f"{held.name}: {held.text}" if held.text else held.name

    def _type(self, field: str, text: str) -> None:
        typed: dict[str, Any] = {field: text}
        self._desk.revise(f"Edit {field}", evolve(self.character, **typed), typing=True)

    def _set_stat(self, row: int, column: int, value: int) -> None:
        stat, character = list(Stat)[column], self.character
        if row == _START:
            revised = evolve(character, profile={**character.profile, stat: value})
            self._desk.revise(f"Change starting {stat}", revised)
        else:
            self._play(f"Change {stat}", edits.Adjust(self._id, stat, value))

    def _add(self, kind: Kind, name: str, text: str) -> None:
        self._play(f"Add {name}", edits.Give(self._id, kind, name, text))

    def _reword(self, rule: Rule, name: str, text: str) -> None:
        self._play(f"Reword {name}", edits.Rewrite(self._id, rule.keys, name, text))

    def _remove(self, rule: Rule) -> None:
        self._play(f"Remove {rule.name}", edits.TakeAway(self._id, rule.keys[-1:]))

    def _play(self, text: str, edit: Play) -> None:
        with reporting(self, "That cannot be changed."):
            self._desk.play(text, edit)
