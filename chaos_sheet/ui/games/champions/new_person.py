"""The dialogs that add player characters and plain NPCs: by a form, or from stat blocks."""

from collections.abc import Iterator
from random import Random

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.people import AddPeople, NewPerson
from chaos_sheet.domain.games.champions.enums import Person
from chaos_sheet.domain.games.champions.fights.encounter import party
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.sheets import retinue, titles
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.wfrp.armour import armour_in_brief
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.entries import Career
from chaos_sheet.domain.wfrp.enums import Experience, Kind, Sex
from chaos_sheet.domain.wfrp.fight.record import MOST_COMBATANTS
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.stat_blocks.people import people_from, without_figures
from chaos_sheet.exchange.stat_blocks.read import read_text
from chaos_sheet.ui.games.champions.origin_fields import CareerFields, chosen_sex, sex_box
from chaos_sheet.ui.games.champions.profile_fields import FROM_CREATURE, TYPED, ProfileFields
from chaos_sheet.ui.models.rich_items import (
    RichItem,
    RichLine,
    TextStyle,
    figures_line,
    line,
    rule_lines,
)
from chaos_sheet.ui.shell.sheet_page import two_halves
from chaos_sheet.ui.widgets.basics import column, label
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, paired_form
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList

_MILLISECONDS_OF_PAUSE = 150
_EXAMPLE = """Otto Brandt
M WS BS S T W I A Dex Ld Int Cl WP Fel
4 51 35 4 4 10 45 2 30 35 30 40 35 30
Skills: Dodge Blow, Strike Mighty Blow
Trappings: Hand weapon, Mail shirt"""


class NewPersonDialog(Dialog):
    """A form for someone who is typed in, rolled by race and career, or taken from a creature."""

    def __init__(
        self, parent: QWidget, document: CampaignDocument, preferences: Preferences
    ) -> None:
        library = document.library
        careers = library.entries(table_ids.CAREERS, Career)
        super().__init__(parent, "A player character or NPC", "&Add")
        self._document = document
        self.kind = _kind_box("A player character", "An NPC")
        self.count = spin("How many", 1, MOST_COMBATANTS, 1, "How many: ")
        self.name = QLineEdit()
        self.name.setPlaceholderText("Any name")
        self.sex = sex_box()
        self.profile_fields = ProfileFields(self, library)
        self.careers = CareerFields(careers, preferences)
        experience = self.careers.experience
        experience.setCurrentIndex(experience.findData(Experience.SEASONED.value))
        form = paired_form(
            ("&Name", (self.name, self.sex)),
            ("&Is", (self.kind, self.count)),
            ("&Profile", (self.profile_fields.start, self.profile_fields.creature)),
            ("&Experience", (experience, self.careers.wizard)),
            ("&Career", self.careers.path),
        )
        self.profile_fields.add_typed_rows(form)
        self.arrange(form)
        self.setMinimumWidth(780)
        self.profile_fields.changed.connect(self._update_fields)
        self.kind.currentIndexChanged.connect(self._update_fields)
        self.profile_fields.start.setCurrentIndex(TYPED)

    def confirm(self) -> None:
        origin = Origin(
            name=self.name.text().strip(),
            sex=chosen_sex(self.sex),
            careers=self.careers.names(),
            experience=self.careers.grade(),
            wizard_level=self.careers.wizard.currentData(),
        )
        count = self.count.value() if self.count.isEnabled() else 1
        person = NewPerson(
            self.profile_fields.fill_in(origin), Person(self.kind.currentData()), count
        )
        with report_user_errors(self, "Nobody could be added."):
            self._document.run(f"Add {origin.name or 'someone'}", AddPeople([person]))
            self.accept()

    def _update_fields(self) -> None:
        self.count.setEnabled(self.kind.currentData() == Person.NPC)
        # A creature is taken as it is, unless a career is named.
        is_creature = self.profile_fields.start.currentIndex() == FROM_CREATURE
        self.careers.set_typed(self.profile_fields.is_typed or is_creature)


class PasteDialog(Dialog):
    """A box to paste stat blocks into, beside the people that they are read as."""

    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "People from stat blocks", "&Add them")
        self._document = document
        self._people: list[NewPerson] = []
        self.text = QPlainTextEdit()
        self.text.setAccessibleName("Stat blocks")
        self.text.setPlaceholderText(f"Paste one or more stat blocks, such as:\n\n{_EXAMPLE}")
        self.text.setTabChangesFocus(True)
        self.kind = _kind_box("They are player characters", "They are NPCs")
        self.kind.setMinimumContentsLength(20)
        self.kind.setCurrentIndex(1 if any(party(document.campaign)) else 0)
        self.preview = RichList("How they were read", gap=8)
        self.preview.setObjectName("framed")
        self.problem = label(style="warning")
        self.arrange(
            two_halves(self.text, column(self.problem, self.preview)), beside_buttons=(self.kind,)
        )
        self.resize(1220, 620)
        self._typing_pause = QTimer(self)
        self._typing_pause.setSingleShot(True)
        self._typing_pause.setInterval(_MILLISECONDS_OF_PAUSE)
        self._typing_pause.timeout.connect(self._read)
        self.kind.currentIndexChanged.connect(self._read)
        self.text.textChanged.connect(self._typing_pause.start)
        self._read()

    def confirm(self) -> None:
        self._read()
        if self._people:
            self._document.run("Add people from stat blocks", AddPeople(self._people))
            self.accept()

    def _read(self) -> None:
        text = self.text.toPlainText()
        library = self._document.library
        self._people = []
        characters: list[ChaosCharacter] = []
        problem = ""
        try:
            if text.strip():
                people = people_from(read_text(text), Person(self.kind.currentData()), library)
                outcome = run_unattended(AddPeople(people), Campaign(), library, Seeded(Random(0)))
                characters = outcome.campaign.every(ChaosCharacter)
                self._people = people
        except UserError as error:
            problem = str(error)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        pairs = zip(characters, self._people, strict=True)
        self.preview.show_items([RichItem(tuple(_as_read(*pair))) for pair in pairs])
        self.ok.setEnabled(bool(self._people))


def _kind_box(player_text: str, npc_text: str) -> QComboBox:
    return combo(
        "Player or NPC", ((player_text, Person.PLAYER.value), (npc_text, Person.NPC.value))
    )


def _as_read(character: ChaosCharacter, person: NewPerson) -> Iterator[RichLine]:
    """Yields the lines that show what a stat block came to, and what of it was not used."""
    state = character.state
    facts = [titles.kind_of(character, state.count), character.career]
    if character.sex is Sex.FEMALE:
        facts.append("female")
    what = ", ".join(fact for fact in facts if fact)
    yield RichLine(((f"{character.name}  ", TextStyle.NAME), (what, TextStyle.FAINT)))
    yield figures_line((stat.value, str(value)) for stat, value in character.profile.items())
    lists = {
        "Attacks": retinue.attacks_line(state),
        "Armour": armour_in_brief(state),
        "Special rules": ", ".join(trait.name for trait in Body(state).traits()),
        "Skills": ", ".join(skill.name for skill in state.of_kind(Kind.SKILL)),
        "Trappings": ", ".join(trapping.name for trapping in state.of_kind(Kind.TRAPPING)),
        "Spells": ", ".join(spell.name for spell in state.of_kind(Kind.SPELL)),
        "Magic points": str(state.magic_points or ""),
    }
    for name, text in lists.items():
        if text:
            yield from rule_lines(Rule(name, text))
    if unknown := without_figures(character):
        yield line(f"Kept by name, with no figures: {', '.join(unknown)}", TextStyle.FAINT)
    for unused in person.unused:
        yield line(f"Not used, but kept in the notes: {unused}", TextStyle.ACCENT)
