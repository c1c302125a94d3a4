"""A character's sheet: one scrolling page, edited in place."""

from functools import partial

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.games.champions.rules.catalogues import CATALOGUES
from chaos_sheet.domain.games.champions.sheets import describe, looks, retinue
from chaos_sheet.domain.sheets.blocks import Rule, Sheet
from chaos_sheet.domain.wfrp import sums
from chaos_sheet.domain.wfrp.by_name import find_by_name
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.champions.attacks_view import AttacksView
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.games.champions.fight.danger_note import DangerNote
from chaos_sheet.ui.games.champions.header import Header
from chaos_sheet.ui.games.champions.story_view import StoryView
from chaos_sheet.ui.shell.sheet_page import SheetPage, two_halves
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.fields import InPlaceEdit, InPlaceNotes, NotesEdit
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.lower_parts import LowerPart, LowerParts
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.section_view import Editing, SectionView

_START_ROW = 1
"""The row of the profile table that is under Now."""

_KIND_ADDED_BY_SECTION = {
    "gifts": Kind.GIFT,
    "attributes": Kind.ATTRIBUTE,
    "magic": Kind.SPELL,
    "skills": Kind.SKILL,
    "trappings": Kind.TRAPPING,
}
"""The kind of holding that typing into each section adds."""
_LEFT_SECTIONS = ("armour", "psychology", "special", "magic", "skills")
_RIGHT_SECTIONS = ("gifts", "attributes", "trappings", "ties")
_MIN_TWO_COLUMN_WIDTH = 640
_SECTION_EXTRA_HEIGHT = 70
"""Roughly the pixels that a section's heading, its "+ Add" line and the gaps take."""
_HOW_TO_EDIT = "Point at a number to see its sum. Double-click a number or a line to change it."


class CharacterPage(SheetPage):
    """The sheet of a champion or a follower."""

    def __init__(self, document: CampaignDocument, adviser: ThreatAdviser) -> None:
        super().__init__(
            document,
            NotesEdit("What is known", "What can be seen, or is rumoured…"),
            NotesEdit("Secret notes", "What only you know…"),
        )
        self.header = Header()
        self.looks = InPlaceNotes("Looks", "A description, to read aloud…", theme.font(italic=True))
        self.afresh = button("Compose the looks afresh", self._compose_looks, style="link")
        self.profile = FigureTable("Profile", scale=1.5, editable_rows=("Now", "Start"))
        self.sum = label(style="faint", font=theme.font(0.9, italic=True))
        self.danger = DangerNote(adviser)
        self.danger.ask.clicked.connect(self._scroll_to_danger, Qt.ConnectionType.QueuedConnection)
        self.attacks = AttacksView(self.danger.ask)
        self.story = StoryView(document)
        self.sections = {
            "attacks": self.attacks,
            "armour": SectionView("Armour", stat_scale=1.3),
            "injuries": SectionView("Injuries"),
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
        self.lower_parts = LowerParts(self)
        self._arrange()
        self._connect()

    @property
    def character(self) -> ChaosCharacter:
        return self.document.campaign.get(self.subject_id, ChaosCharacter)

    def reset_view(self) -> None:
        super().reset_view()
        lists = (section.list for section in self.sections.values())
        for view in (self.profile, self.story.list, *lists):
            view.selectionModel().clear()

    def describe(self, campaign: Campaign, subject: Subject) -> Sheet:
        # The lower parts of the page are described when they are filled.
        return describe.top_of_sheet(campaign, campaign.get(subject.id, ChaosCharacter))

    def show_sheet(self, selection: Selection, sheet: Sheet) -> None:
        campaign = selection.campaign
        id = self.subject_id
        character = campaign.get(id, ChaosCharacter)
        self.header.show_character(campaign, character, sheet.subtitle, editable=selection.editable)
        start = [sums.starting_figure(character, stat) for stat in Stat]
        self.profile.figures.editable = selection.editable
        self.profile.show_figures(
            sums.LABELS, [sums.profile_figures(character.state), start], sheet.colour
        )
        self._show_sum()
        editing = Editing(id, partial(_wording, character)) if selection.editable else None
        self._show_sections(("injuries", "attacks"), sheet, editing)
        self.danger.show_character(campaign, character)
        self.attacks.show_character(character, selection.editable)
        # Text that already means these tags is left alone, so that typing is not disturbed.
        if _parse_tags(self.tags.text()) != character.tags:
            self.tags.show_text(", ".join(character.tags))
        self.looks.show_text(looks.description(character))
        self.afresh.setVisible(selection.editable and character.looks is not None)
        for field in (self.tags, self.looks):
            field.setReadOnly(not selection.editable)
        show_story = partial(self.story.show_story, campaign, character, selection.editable)
        show_columns = partial(self._show_columns, campaign, character, editing)
        show_retinue = partial(self._show_retinue, campaign, character)
        self.lower_parts.show(
            [
                LowerPart(lambda: self.attacks.geometry().bottom(), show_story),
                LowerPart(lambda: self._halves.geometry().top(), show_columns),
                LowerPart(lambda: self._halves.geometry().bottom(), show_retinue),
            ]
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow = self.width() < _MIN_TWO_COLUMN_WIDTH
        directions = QBoxLayout.Direction
        for layout in self._two_column_layouts:
            layout.setDirection(directions.TopToBottom if narrow else directions.LeftToRight)
        self.header.sigil.setVisible(not narrow)
        self.profile.set_scale(1.15 if narrow else 1.5)
        self.lower_parts.fill_those_in_view()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.lower_parts.fill_those_in_view()

    def _show_sections(self, names: tuple[str, ...], sheet: Sheet, editing: Editing | None) -> None:
        sections = {section.id: section for section in sheet.sections}
        for name in names:
            self.sections[name].show_section(sections.get(name), sheet.colour, editing)

    def _show_columns(
        self, campaign: Campaign, character: ChaosCharacter, editing: Editing | None
    ) -> None:
        sheet = describe.without_retinue(campaign, character)
        self._show_sections((*_LEFT_SECTIONS, *_RIGHT_SECTIONS, "deeds"), sheet, editing)
        self._place_deeds()

    def _show_retinue(self, campaign: Campaign, character: ChaosCharacter) -> None:
        followers = retinue.living_followers(campaign, character.id)
        section = retinue.retinue(campaign, character, followers)
        self.sections["retinue"].show_section(section, character.god.colour, None)

    def _arrange(self) -> None:
        left_views = [self.sections[name] for name in _LEFT_SECTIONS]
        right_views = [self.sections[name] for name in _RIGHT_SECTIONS]
        self._left_column = column(*left_views, STRETCH, spacing=14)
        self._right_column = column(*right_views, STRETCH, spacing=14)
        self._left_column.insertWidget(len(_LEFT_SECTIONS), self.sections["deeds"])
        self._halves = two_halves(self._left_column, self._right_column)
        notes = self.notes_row()
        self._two_column_layouts = (self._halves, notes)
        profile = column(self.profile, self.sum, spacing=3)
        top = column(self.header, self.looks, row(STRETCH, self.afresh), spacing=2)
        self.set_parts(
            top,
            profile,
            self.sections["injuries"],
            self.attacks,
            self.danger,
            self.story,
            self._halves,
            self.sections["retinue"],
            notes,
            self.tags,
        )

    def _scroll_to_danger(self) -> None:
        if self.danger.isVisible():
            self.verticalScrollBar().setValue(self.attacks.y())

    def _place_deeds(self) -> None:
        """Moves the deeds to the foot of whichever column is shorter."""
        if self._height_of(_RIGHT_SECTIONS) < self._height_of(_LEFT_SECTIONS):
            shorter = self._right_column
        else:
            shorter = self._left_column
        deeds = self.sections["deeds"]
        if shorter.indexOf(deeds) < 0:
            self._left_column.removeWidget(deeds)
            self._right_column.removeWidget(deeds)
            before_stretch = shorter.count() - 1
            shorter.insertWidget(before_stretch, deeds)

    def _height_of(self, section_names: tuple[str, ...]) -> int:
        """Returns roughly how many pixels those of the sections that are shown take up."""
        height = 0
        for name in section_names:
            view = self.sections[name]
            if not view.isHidden():
                height += view.content_height + _SECTION_EXTRA_HEIGHT
        return height

    def _connect(self) -> None:
        self.header.typed.connect(self.store_typed)
        self.looks.typed.connect(
            lambda text, run: self.store_typed("looks", looks.rewritten(self.character, text), run)
        )
        self.tags.typed.connect(lambda text, run: self.store_typed("tags", _parse_tags(text), run))
        self.profile.figures.edited.connect(self._set_stat)
        self.profile.selectionModel().currentChanged.connect(self._show_sum)
        for view in self.sections.values():
            view.opened.connect(self.other_opened)
            view.reworded.connect(self._reword)
            view.removed.connect(self._remove)
        for name, kind in _KIND_ADDED_BY_SECTION.items():
            self.sections[name].added.connect(partial(self._add, kind))
            self.sections[name].adder.suggest(partial(self._catalogue_names, kind))
        self.attacks.edit_wanted.connect(self._run_edit)

    def _catalogue_names(self, kind: Kind) -> list[str]:
        catalogue = self.document.library.find(CATALOGUES.get(kind, ""))
        return [entry.name for entry in catalogue.entries] if catalogue else []

    def _show_sum(self) -> None:
        """Shows how the current characteristic adds up, or else how to edit the sheet."""
        current = self.profile.currentIndex()
        explanation = ""
        if current.isValid():
            explanation = self.profile.figures.rows[current.row()][current.column()].why
        self.sum.setText(" · ".join(explanation.splitlines()) or _HOW_TO_EDIT)

    def _compose_looks(self) -> None:
        self.document.edit_subject("Compose looks afresh", evolve(self.character, looks=None))

    def _set_stat(self, row: int, column: int, value: int) -> None:
        stat = list(Stat)[column]
        character = self.character
        if row == _START_ROW:
            revised = evolve(character, profile={**character.profile, stat: value})
            self.document.edit_subject(f"Change starting {stat}", revised)
        else:
            self._run_edit(f"Change {stat}", edits.Adjust(self.subject_id, stat, value))

    def _add(self, kind: Kind, name: str, text: str) -> None:
        self._run_edit(f"Add {name}", edits.Give(self.subject_id, kind, name, text))
        if kind is Kind.TRAPPING:
            self.sections["trappings"].show_hint(_how_it_was_read(self.character, name))

    def _reword(self, rule: Rule, name: str, text: str) -> None:
        self._run_edit(f"Reword {name}", edits.Rewrite(self.subject_id, rule.keys, name, text))

    def _remove(self, rule: Rule) -> None:
        # A line may stand for several holdings, of which only the last is removed.
        self._run_edit(f"Remove {rule.name}", edits.TakeAway(self.subject_id, rule.keys[-1:]))

    def _run_edit(self, text: str, edit: Command) -> None:
        with report_user_errors(self, "That cannot be changed."):
            self.document.run(text, edit)


def _wording(character: ChaosCharacter, key: int) -> str:
    """Returns a holding's name and text as they are offered for editing."""
    holding = character.state.holdings[key]
    return f"{holding.name}: {holding.text}" if holding.text else holding.name


def _how_it_was_read(character: ChaosCharacter, name: str) -> str:
    """Returns a hint about the trapping just added, unless it is in the catalogue by that name."""
    trappings = character.state.of_kind(Kind.TRAPPING)
    rule = trappings[-1].rule if trappings else None
    if rule is None:
        return f"If {name} is a weapon, give it figures with + Add an attack."
    if find_by_name([rule], name):
        return ""
    return f"{name} has the figures of: {rule.name}."


def _parse_tags(typed: str) -> tuple[str, ...]:
    """Returns the tags typed between commas, in order, without blanks or repeats."""
    tags = []
    for part in typed.split(","):
        tag = part.strip(" #")
        if tag and tag not in tags:
            tags.append(tag)
    return tuple(tags)
