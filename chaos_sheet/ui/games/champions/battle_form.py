"""One form for a battle and every champion in it."""

from collections.abc import Iterator
from string import ascii_uppercase

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import LAST_DAY, Campaign, Side
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import Battle
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.rules.battles import earnings
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.wfrp.profile import write_number
from chaos_sheet.ui.games.champions.conduct_form import ConductForm
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line
from chaos_sheet.ui.widgets.basics import STRETCH, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, refill, spin
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.wizard.wizard import open_wizard

_OTHERS = "others"


def combatants(campaign: Campaign) -> Iterator[ChaosCharacter]:
    for each in campaign.all_under(None):
        if (
            isinstance(each, ChaosCharacter)
            and each.is_champion
            and each.state.fate is not Fate.DEAD
        ):
            yield each


class BattleForm(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "Record a battle", "&Record and roll…")
        self._document = document
        campaign = document.campaign
        self._everyone = list(combatants(campaign))
        self.forms: dict[str, ConductForm] = {}
        """Kept if he is unticked, in case that was a slip."""
        self._fought: list[str] = []
        self.day = spin("Day", 1, LAST_DAY, campaign.day, "Day ")
        self.place = QLineEdit()
        self.foes = QLineEdit()
        self.account = QLineEdit()
        for field, words in (
            (self.place, "Place"),
            (self.foes, "Other foes, such as the player characters"),
            (self.account, "How it went, for the chronicle"),
        ):
            field.setPlaceholderText(words)
            field.setAccessibleName(words)
        self.winner = combo("Winner")
        self.list = RichList("Champions", gap=5, keeps_current=True)
        self.list.setObjectName("framed")
        self.list.setFixedWidth(320)
        self._forms = QStackedWidget()
        hint = label("Tick each champion who fought.", "faint", wrap=False)
        self._forms.addWidget(panel(row(STRETCH, hint, STRETCH), "card"))
        where = row(self.day, self.place, self.account)
        who = row(self.foes, self.winner)
        for layout, stretches in ((where, (0, 1, 2)), (who, (1, 1))):
            for number, stretch in enumerate(stretches):
                layout.setStretch(number, stretch)
        self.arrange(where, row(self.list, self._forms, spacing=12), who)
        # Enter after typing the place must not record a form that is half filled in.
        self.ok.setDefault(False)
        self.ok.setObjectName("primary")
        self.resize(1120, 660)
        self.list.items.toggled.connect(self._toggle)
        self.list.selectionModel().currentChanged.connect(self._show_form)
        self.foes.textChanged.connect(self._update)
        self.winner.currentIndexChanged.connect(self._update)
        self._update()

    def battle(self) -> Battle:
        winner = self.winner.currentData()
        sides = [Side(f"Side {side}", ids, side == winner) for side, ids in self._sides().items()]
        if (foes := self.foes.text().strip()) or len(sides) == 1:
            sides.append(Side(foes or "Other foes", won=winner == _OTHERS))
        return Battle(
            day=self.day.value(),
            place=self.place.text().strip(),
            text=self.account.text().strip(),
            sides=tuple(sides),
            conduct={id: self.forms[id].conduct(winner) for id in self._fought},
        )

    def confirm(self) -> None:
        """The form stays behind the wizard, so that cancelling that loses nothing typed here."""
        open_wizard(self, self._document, "Record battle", self.battle(), then=self.accept)

    def _sides(self) -> dict[str, tuple[str, ...]]:
        sides: dict[str, tuple[str, ...]] = {}
        for id in self._fought:
            side = self.forms[id].side.currentData()
            sides[side] = (*sides.get(side, ()), id)
        return sides

    def _toggle(self, number: int, fought: bool) -> None:
        champion = self._everyone[number]
        if champion.id not in self.forms:
            leader = self.forms.get(champion.owner or "")
            free = (side for side in ascii_uppercase if side not in self._sides())
            side = leader.side.currentData() if leader else next(free, "A")
            form = self.forms[champion.id] = ConductForm(self._document.campaign, champion, side)
            form.changed.connect(self._update)
            self._forms.addWidget(form)
        self._fought = [id for id in self._fought if id != champion.id] + [champion.id] * fought
        self.list.setCurrentIndex(self.list.items.index(number, 0))
        self._update()

    def _show_form(self) -> None:
        index = self.list.currentIndex()
        id = self._everyone[index.row()].id if index.isValid() else ""
        self._forms.setCurrentWidget(
            self.forms[id] if id in self._fought else self._forms.widget(0)
        )

    def _update(self) -> None:
        subjects = self._document.campaign.subjects
        sides = self._sides()
        choices = [
            (f"Won by side {s}: {', '.join(subjects[id].name for id in ids)}", s)
            for s, ids in sides.items()
        ]
        if (foes := self.foes.text().strip()) or len(sides) == 1:
            choices.append((f"Won by {foes or 'other foes'}", _OTHERS))
        refill(self.winner, [("Nobody won", ""), *choices])
        self.list.show_items([self._item(each) for each in self._everyone])
        self.ok.setEnabled(bool(self._fought))
        self._show_form()

    def _item(self, champion: ChaosCharacter) -> RichItem:
        fought = champion.id in self._fought
        told = titles.rank(champion)
        if fought:
            form = self.forms[champion.id]
            conduct = form.conduct(self.winner.currentData())
            most = house_rules(self._document.campaign).rewards_a_battle
            earned = earnings(champion.god, conduct, champion.state.held_part, most)
            held = f", holds {write_number(earned.held)}" if earned.held else ""
            result = f"{earned.rolls} to roll{held}" if champion.can_be_rewarded else "no rewards"
            told = f"Side {form.side.currentData()}: {'slain' if conduct.slain else result}"
            form.show_account(earned.account if champion.can_be_rewarded else ())
        lines = (
            line(champion.full_name, TextStyle.NAME),
            line(told, TextStyle.ACCENT if fought else TextStyle.FAINT),
        )
        return RichItem(lines, ticked=fought)
