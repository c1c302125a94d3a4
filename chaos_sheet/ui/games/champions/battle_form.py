"""The dialog that records a battle and the conduct of every champion in it."""

from collections.abc import Iterator
from string import ascii_uppercase

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign, Side
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import Battle
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.fights.ending import Ending
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.rules.battles import earnings
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.wfrp.fight.record import PARTY, SIDE_NAMES
from chaos_sheet.domain.wfrp.profile import format_number
from chaos_sheet.ui.games.champions.conduct_form import ConductForm
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import STRETCH, label, panel, row
from chaos_sheet.ui.widgets.date_field import DateField
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.wizard.wizard import open_wizard

_OTHER_FOES = "others"
"""Stands in place of a side's letter when foes who are not in the campaign win."""


def combatants(campaign: Campaign) -> Iterator[ChaosCharacter]:
    """Yields every champion and person who is not dead, including those in another's retinue."""
    for subject in campaign.all_under(None):
        if not isinstance(subject, ChaosCharacter):
            continue
        if (subject.is_champion or subject.is_person) and subject.state.fate is not Fate.DEAD:
            yield subject


class BattleForm(Dialog):
    """A dialog in which the GM ticks the champions who fought, and fills in a form for each.

    Given the `ending` of a fight, it starts filled in from that.
    """

    def __init__(
        self, parent: QWidget, document: CampaignDocument, ending: Ending | None = None
    ) -> None:
        super().__init__(parent, "Record a battle", "&Record and roll…")
        self._document = document
        self._ending = ending
        campaign = document.campaign
        sides = ending.sides if ending else {}
        # Those who were in the fight come first, and their foes before the party.
        self._champions = sorted(combatants(campaign), key=lambda one: -sides.get(one.id, -1))
        self.forms: dict[str, ConductForm] = {}
        """The forms by champion id. One is kept if he is unticked, in case that was a mistake."""
        self._fought: list[str] = []
        """The ids of the ticked champions, in the order in which they were ticked."""
        self.day = DateField("Day", campaign.calendar, campaign.day)
        self.place = QLineEdit()
        self.foes = QLineEdit()
        self.account = QLineEdit()
        for field, prompt in (
            (self.place, "Place"),
            (self.foes, "Other foes, who have no sheets"),
            (self.account, "How it went, for the chronicle"),
        ):
            field.setPlaceholderText(prompt)
            field.setAccessibleName(prompt)
        self.winner = combo("Winner")
        self.list = RichList("Champions", gap=5, keeps_current=True)
        self.list.setObjectName("framed")
        self.list.setFixedWidth(pane_width(320))
        self._form_stack = QStackedWidget()
        hint = label("Tick each who fought.", "faint", wrap=False)
        self._form_stack.addWidget(panel(row(STRETCH, hint, STRETCH), "card"))
        top_row = row(self.day, self.place, self.account)
        top_row.setStretch(0, 0)
        top_row.setStretch(1, 1)
        top_row.setStretch(2, 2)
        bottom_row = row(self.foes, self.winner)
        bottom_row.setStretch(0, 1)
        bottom_row.setStretch(1, 1)
        self.arrange(top_row, row(self.list, self._form_stack, spacing=12), bottom_row)
        # Enter after typing the place must not record a form that is half filled in.
        self.ok.setDefault(False)
        self.ok.setObjectName("primary")
        self.resize(1120, 660)
        self.list.items.toggled.connect(self._toggle)
        self.list.selectionModel().currentChanged.connect(self._show_current_form)
        self.foes.textChanged.connect(self._update)
        self.winner.currentIndexChanged.connect(self._update)
        self._update()
        if ending is not None:
            self._fill_in(ending)

    def battle(self) -> Battle:
        """Returns the command that records the battle as it is now filled in."""
        winner = self.winner.currentData()
        sides = [
            Side(self._side_name(letter, ids), ids, won=letter == winner)
            for letter, ids in self._sides().items()
        ]
        foes = self.foes.text().strip()
        if foes or len(sides) == 1:
            sides.append(Side(foes or "Other foes", won=winner == _OTHER_FOES))
        return Battle(
            day=self.day.value(),
            place=self.place.text().strip(),
            text=self.account.text().strip(),
            sides=tuple(sides),
            conduct={id: self.forms[id].conduct(winner) for id in self._fought},
            ending=self._ending,
        )

    def confirm(self) -> None:
        """Opens the wizard. This form stays behind it, so cancelling loses nothing typed here."""
        open_wizard(self, self._document, "Record battle", self.battle(), then=self.accept)

    def _fill_in(self, ending: Ending) -> None:
        for index, champion in enumerate(self._champions):
            if champion.id in ending.sides:
                self._toggle(index, True)
                letter = ascii_uppercase[ending.sides[champion.id]]
                self.forms[champion.id].fill_in(letter, ending.conduct[champion.id])
        self.list.setCurrentIndex(self.list.items.index(0, 0))
        self.account.setText(ending.account)
        self.account.setCursorPosition(0)
        if ending.winner is not None:
            letter = ascii_uppercase[ending.winner]
            winner = letter if letter in self._sides() else _OTHER_FOES
            self.winner.setCurrentIndex(max(0, self.winner.findData(winner)))
        self.place.setFocus()

    def _side_name(self, letter: str, ids: tuple[str, ...]) -> str:
        campaign = self._document.campaign
        is_party = all(campaign.get(id, ChaosCharacter).is_player for id in ids)
        return SIDE_NAMES[PARTY] if is_party else f"Side {letter}"

    def _sides(self) -> dict[str, tuple[str, ...]]:
        """Returns the ids of the champions on each side, by the side's letter."""
        sides: dict[str, tuple[str, ...]] = {}
        for id in self._fought:
            letter = self.forms[id].side.currentData()
            sides[letter] = (*sides.get(letter, ()), id)
        return sides

    def _toggle(self, index: int, fought: bool) -> None:
        champion = self._champions[index]
        if champion.id not in self.forms:
            form = ConductForm(self._document.campaign, champion, self._default_side(champion))
            self.forms[champion.id] = form
            form.changed.connect(self._update)
            self._form_stack.addWidget(form)
        self._fought = [id for id in self._fought if id != champion.id]
        if fought:
            self._fought.append(champion.id)
        self.list.setCurrentIndex(self.list.items.index(index, 0))
        self._update()

    def _default_side(self, champion: ChaosCharacter) -> str:
        """Returns his leader's side or the party's, if ticked, or else the first unused letter."""
        sides = self._sides()
        for letter, ids in sides.items():
            if champion.owner in ids:
                return letter
        for letter, ids in sides.items():
            if champion.is_player and self._side_name(letter, ids) == SIDE_NAMES[PARTY]:
                return letter
        unused_letters = (letter for letter in ascii_uppercase if letter not in sides)
        return next(unused_letters, "A")

    def _show_current_form(self) -> None:
        index = self.list.currentIndex()
        id = self._champions[index.row()].id if index.isValid() else ""
        if id in self._fought:
            self._form_stack.setCurrentWidget(self.forms[id])
        else:
            # The first page is the hint.
            self._form_stack.setCurrentIndex(0)

    def _update(self) -> None:
        refill(self.winner, self._winner_choices())
        self.list.show_items([self._list_item(champion) for champion in self._champions])
        self.ok.setEnabled(bool(self._fought or self._ending))
        self._show_current_form()

    def _winner_choices(self) -> list[tuple[str, str]]:
        """Returns the text and the data of each item for the winner box."""
        subjects = self._document.campaign.subjects
        sides = self._sides()
        choices = [("Nobody won", "")]
        for letter, ids in sides.items():
            names = ", ".join(subjects[id].name for id in ids)
            choices.append((f"Won by side {letter}: {names}", letter))
        foes = self.foes.text().strip()
        if foes or len(sides) == 1:
            choices.append((f"Won by {foes or 'other foes'}", _OTHER_FOES))
        return choices

    def _list_item(self, champion: ChaosCharacter) -> RichItem:
        fought = champion.id in self._fought
        if fought:
            caption = line(self._update_earnings(champion), TextStyle.ACCENT)
        else:
            caption = line(titles.rank(champion), TextStyle.FAINT)
        return RichItem((line(champion.full_name, TextStyle.NAME), caption), ticked=fought)

    def _update_earnings(self, champion: ChaosCharacter) -> str:
        """Shows on his form what he has earned, and returns a summary of it for the list."""
        form = self.forms[champion.id]
        conduct = form.conduct(self.winner.currentData())
        most_rewards = house_rules(self._document.campaign).rewards_a_battle
        earned = earnings(champion.god, conduct, champion.state.partial_reward, most_rewards)
        account = list(earned.account) if champion.can_be_rewarded else []
        hurts = self._ending.hurts.get(champion.id) if self._ending else None
        if hurts and not conduct.slain:
            account.append(f"Carries away: {', '.join(hurt.injury.name for hurt in hurts)}.")
        form.show_account(account)
        if conduct.slain:
            result = "slain"
        elif champion.is_person:
            result = "fought"
        elif not champion.can_be_rewarded:
            result = "no rewards"
        else:
            result = f"{earned.rolls} to roll"
            if earned.held:
                result += f", holds {format_number(earned.held)}"
        return f"Side {form.side.currentData()}: {result}"
