"""The play area of the Chaos Citadel: both sides, the account of the turn, and the choices."""

from collections.abc import Callable
from itertools import groupby

from attrs import evolve
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.citadel import shop
from chaos_sheet.domain.games.citadel.autoplay import AutoTurn
from chaos_sheet.domain.games.citadel.enums import Stat
from chaos_sheet.domain.games.citadel.fighting import FightOn, Strike
from chaos_sheet.domain.games.citadel.house_rules import house_rules
from chaos_sheet.domain.games.citadel.sheets import traits
from chaos_sheet.domain.games.citadel.table_ids import GAME
from chaos_sheet.domain.games.citadel.visit import Adventure, Phase, VisitStep
from chaos_sheet.domain.words import tally
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.citadel.choice_grid import ChoiceButton, ChoiceGrid
from chaos_sheet.ui.games.citadel.choices import Choice, pause_of
from chaos_sheet.ui.games.citadel.side_card import SideCard
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, row
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.wizard.dice_entry import DiceEntry

_ACCOUNT_HEIGHT = 184
_ACCOUNT_HEIGHT_IN_SHOP = 112
_FREE_ONCE_TIP = "For this campaign. The page sets no limit on free healing and Spells."


class PlayArea(QWidget):
    """The widget in which an adventure is played, with a button for each choice."""

    def __init__(self, document: CampaignDocument, new_hero: Callable[[], object]) -> None:
        super().__init__()
        self._document = document
        self._adventure: Adventure | None = None
        self._turn_and_phase = ""
        self._fights_on = False
        """Whether the round whose dice are being typed leads straight to the next."""
        self.title = label(font=theme.font(1.3, bold=True))
        self.hero = SideCard()
        self.monster = SideCard()
        self.account = RichList("The account", gap=1)
        self.dice = DiceEntry(document)
        self._ways = ChoiceGrid(self._choose, per_row=4)
        self._wares = ChoiceGrid(self._choose, per_row=1)
        self._extras = ChoiceGrid(self._choose, per_row=3)
        self.footnote = label(style="faint", font=theme.font(0.9))
        self.own_dice = QCheckBox("I roll my own dice")
        self.free_once = QCheckBox("Free once a turn (house rule)")
        self.free_once.setToolTip(tooltip(_FREE_ONCE_TIP) or "")
        self.auto = button("Play the turn for me", self._autoplay, "fast-forward", "link")
        self.again = button("A new hero…", new_hero, style="primary")
        self._top = QGridLayout()
        self._arrange()
        self.fit_text()
        self.free_once.clicked.connect(self._switch_free_offers)
        self.own_dice.toggled.connect(self.dice.cancel)
        self.dice.asked.connect(self._show_question)
        self.dice.cancelled.connect(self._show_choices_again)
        self.dice.finished.connect(self._go_on_after_dice)

    @property
    def ways(self) -> list[ChoiceButton]:
        return self._ways.buttons

    def fit_text(self) -> None:
        self.title.setMinimumWidth(scaled(170))

    def show_selection(self, selection: Selection) -> None:
        """Shows the selected adventure. Dice typed for an unfinished roll are dropped."""
        self._adventure = selection.subject_as(Adventure)
        adventure = self._adventure
        if adventure is None:
            self.dice.drop()
            return
        focused = self.window().focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        if had_focus:
            # Hiding a focused button would pass the focus on, and scroll the page after it.
            focused.clearFocus()
        self.dice.drop()
        visit = adventure.visit
        rules = house_rules(selection.campaign)
        pause = pause_of(adventure, self._document.library, rules)
        turn_and_phase = f"{visit.turn} {visit.phase}"
        is_same_phase = turn_and_phase == self._turn_and_phase
        self._turn_and_phase = turn_and_phase
        is_in_shop = visit.phase is Phase.SHOP
        is_over = visit.phase is Phase.FALLEN

        self.title.setText(pause.title)
        self._show_sides(adventure)
        self._place_account(is_in_shop)
        self._ways.show_choices(pause.ways, turn_and_phase)
        self._ways.mark_default(not is_in_shop)
        self._wares.show_choices(pause.wares, turn_and_phase)
        self._extras.show_choices(pause.extras, turn_and_phase)
        self._extras.setEnabled(True)
        self.footnote.setText(pause.footnote)
        self.footnote.setVisible(bool(pause.footnote))
        prices = [shop.own_price(visit.hero, offer) for offer in shop.offers(adventure)]
        self.free_once.setVisible(is_in_shop and 0 in prices)
        self.free_once.setChecked(rules.free_once_a_turn)
        self.again.setVisible(is_over)
        self.own_dice.setVisible(not is_over)
        self.auto.setVisible(not is_over)
        self._show_account()

        if had_focus:
            if is_same_phase and focused.isEnabled() and focused.isVisibleTo(self):
                focused.setFocus()
            else:
                self.take_focus()

    def take_focus(self) -> None:
        """Focuses the default choice, so that Enter continues the game.

        The shop and a hero's fall have none, or one Enter too many would skip them.
        """
        if self._adventure and self._adventure.visit.phase not in (Phase.SHOP, Phase.FALLEN):
            self.ways[0].setFocus()
        else:
            self.account.setFocus()

    def _arrange(self) -> None:
        self._top.setSpacing(8)
        self._top.addWidget(self.hero, 0, 0)
        self._top.addWidget(self.monster, 0, 1)
        self._top.setColumnStretch(0, 1)
        self._top.setColumnStretch(1, 1)
        header = FoldingRow(self.title, row(STRETCH, self.free_once, self.auto))
        choices = (self._ways, self.dice, self._wares, self.footnote, self._extras)
        footer = row(self.again, self.own_dice, STRETCH)
        self.setLayout(column(header, self._top, *choices, footer))

    def _place_account(self, is_in_shop: bool) -> None:
        """Puts the account under the cards or, to leave room for the wares, beside the hero's."""
        self._top.removeWidget(self.account)
        if is_in_shop:
            self._top.addWidget(self.account, 0, 1)
            self.account.setFixedHeight(_ACCOUNT_HEIGHT_IN_SHOP)
        else:
            self._top.addWidget(self.account, 1, 0, 1, 2)
            self.account.setFixedHeight(_ACCOUNT_HEIGHT)

    def _show_sides(self, adventure: Adventure) -> None:
        visit = adventure.visit
        bout = visit.bout
        stats = [bout.combat.stat] if bout else [Stat.ARMS, Stat.MAGIC]
        ratings = " ".join(f"{stat.title()} {visit.rating(stat)}." for stat in stats)
        facts = f"{ratings} Gold: {visit.hero.gold}."
        held = tally(holding.name for holding in (*visit.hero.items, *visit.hero.spells))
        if held:
            facts += f" {held}."
        vitae = visit.rating(Stat.VITAE)
        self.hero.show_side(adventure.name, visit.hero.wounds, vitae, facts, visit.location.colour)
        self.monster.setVisible(bout is not None)
        if bout:
            stat = bout.combat.stat
            facts = f"{stat.title()} {bout.rating(stat)}. {traits(adventure, bout.monster)}"
            self.monster.show_side(
                bout.monster.name, bout.wounds, bout.rating(Stat.VITAE), facts, None
            )

    def _show_account(self) -> None:
        """Shows a line for each step of the turn, and for any whose dice are being typed."""
        assert self._adventure is not None
        steps: list[VisitStep | HistoryItem] = [*self._adventure.this_turn, *self.dice.steps()]
        items = []
        for occasion, alike in groupby(steps, key=lambda step: step.occasion):
            notes = " ".join(note for step in alike for note in step.notes)
            heading = f"{occasion}: " if notes else f"{occasion}."
            runs = ((heading, TextStyle.ACCENT), (notes, TextStyle.BODY))
            items.append(RichItem((RichLine(runs),)))
        self.account.show_items(items, self._adventure.visit.location.colour)
        self.account.scrollToBottom()

    def _choose(self, choice: Choice) -> None:
        # What follows the colon is a price or a chance, which does not belong in the undo title.
        title = choice.text.partition(":")[0]
        self._fights_on = isinstance(choice.command, FightOn)
        with report_user_errors(self):
            if not self.own_dice.isChecked():
                self._document.run(title, choice.command)
            elif self._fights_on:
                self._ask_for_round()
            else:
                self.dice.start(title, choice.command)

    def _ask_for_round(self) -> None:
        """Asks for one round's dice. Each round is kept as it ends, so stopping loses none."""
        assert self._adventure is not None
        self.dice.start("Fight on", Strike(self._adventure.id))

    def _go_on_after_dice(self) -> None:
        bout = self._adventure.visit.bout if self._adventure else None
        # A monster that has only just come may first have a Spell cast at it.
        if self._fights_on and bout and (bout.rounds or bout.wounds):
            self._ask_for_round()

    def _show_question(self) -> None:
        self._ways.hide()
        self._extras.setEnabled(False)
        self._show_account()

    def _show_choices_again(self, had_focus: bool) -> None:
        self._ways.show()
        self._extras.setEnabled(True)
        self._show_account()
        if had_focus:
            self.take_focus()

    def _switch_free_offers(self, is_limited: bool) -> None:
        assert self._adventure is not None
        campaign = self._document.campaign
        rules = evolve(house_rules(campaign), free_once_a_turn=is_limited)
        outcome = Outcome(campaign.with_house_rules(GAME, rules), self._adventure.id)
        self._document.commit("Change house rules", outcome)

    def _autoplay(self) -> None:
        assert self._adventure is not None
        with report_user_errors(self):
            self._document.run("Play a turn", AutoTurn(self._adventure.id))
