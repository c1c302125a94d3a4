"""Spending Favor and Tribute, with every gate and limit checked on the way."""

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import market
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase, written
from chaos_sheet.domain.games.crusade.between_games import SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.limits import against, broken_rules
from chaos_sheet.domain.games.crusade.sheets.roster import fighter, summary
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.messages import reporting
from chaos_sheet.ui.widgets.verdicts import show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard

_FAILED = "A catalogue needs mending."


class Builder(GuardedDialog):
    def __init__(
        self, parent: QWidget, document: CampaignDocument, crusade: Crusade | None
    ) -> None:
        self._verb = "Done" if crusade else "Found it"
        super().__init__(parent, "Spend Favor and Tribute" if crusade else "Found a warband", "")
        self._document = document
        self._id = crusade.id if crusade else ""
        self.band = self._first = crusade.band if crusade else market.NEW_BAND
        self.name = QLineEdit(crusade.name if crusade else "")
        self.model_name = QLineEdit()
        self.stalls = LineTable("Lists", [""])
        self.offers = LineTable("On offer", ["Name", "Price", "What it is, or what unlocks it"])
        self.roster = LineTable("The warband", ["", ""], widest=0)
        self.view = FighterView()
        self.about = label()
        self.lock = label()
        self.faults = label()
        self.purse = label(font=theme.font(1.1, bold=True), wrap=False)
        self.buy = button("", self._buy, "plus")
        self.remove = button("", self._remove, "trash-2")
        self.roll = button(
            "&Roll the rest" if crusade else "&Roll a legal warband", self._roll, "dices"
        )
        self._arrange()
        self.stalls.show_lines(
            [TableLine(id, [document.library.catalogue(id).name]) for id in market.STALLS]
        )
        self.stalls.chosen.connect(self._open_stall)
        self.offers.chosen.connect(self._show_offer)
        self.offers.activated.connect(self._buy_if_open)
        self.roster.chosen.connect(self._show_model)
        self.model_name.textEdited.connect(self._rename)
        self._show(self.band)

    @property
    def is_changed(self) -> bool:
        return self.band != self._first

    @property
    def model(self) -> Purchase | None:
        """The highlighted one, or the holder of the highlighted kit."""
        chosen: Purchase | None = self.roster.value
        if chosen and chosen.holder:
            return self.band[chosen.holder]
        return chosen if chosen and chosen.is_model else None

    def confirm(self) -> None:
        command = SaveCrusadeRoster(self.band, self.name.text().strip(), self._id)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    def _arrange(self) -> None:
        for box, name in ((self.name, "The warband's name"), (self.model_name, "The model's name")):
            box.setAccessibleName(name)
        self.name.setPlaceholderText("The warband's name; rolled if left empty")
        self.stalls.setFixedWidth(165)
        for words, height in ((self.about, 42), (self.lock, 22), (self.faults, 40)):
            words.setMinimumHeight(height)
            words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.view.setMinimumHeight(125)
        self.view.facts.setAlignment(Qt.AlignmentFlag.AlignTop)
        told = row(column(self.about, self.lock, spacing=0), column(self.buy, STRETCH))
        told.setStretch(0, 1)
        listed = column(self.name, self.roster, row(self.model_name, self.remove), self.view)
        offered = column(self.offers, told)
        listed.setStretch(1, 1)
        offered.setStretch(0, 1)
        own = panel(listed)
        own.setFixedWidth(420)
        body = row(self.stalls, offered, own, spacing=12)
        self.arrange(body, self.faults, beside_buttons=[self.roll, 12, self.purse])
        self.resize(1240, 680)

    def _buy_if_open(self) -> None:
        """Breaking a rule takes the button that says so."""
        if self.buy.isEnabled() and not against(
            self._document.library, self.band, self.offers.value
        ):
            self._buy()

    def _buy(self) -> None:
        offer: Purchase = self.offers.value
        self._show(
            market.buy(self.band, offer), offer.id if offer.holder or offer.is_model else None
        )

    def _remove(self) -> None:
        chosen: Purchase = self.roster.value
        self._show(market.give_up(self.band, chosen, self._first.standing.bought), chosen.holder)

    def _rename(self, name: str) -> None:
        if model := self.model:
            self._show(self.band.with_purchase(evolve(model, name=name)))

    def _roll(self) -> None:
        with reporting(self, _FAILED):
            start = self.band if self._id else self._first
            self._show(market.roll_purchases(self._document.library, start, self._document.random))

    def _show(self, band: Band, select: int | None = None) -> None:
        self.band = band
        names = band.titles
        lines = []
        for model in band.models:
            kind = f" ({model.ware.name})" * bool(model.name)
            lines.append(
                TableLine(model, (names[model.id] + kind, _short(model.paid)), strong=True)
            )
            lines += (TableLine(e, (f"      {e.label}", _short(e.paid))) for e in band.kit(model))
        lines += (
            TableLine(each, (f"For all: {each.label}", _short(each.paid)))
            for each in band.kit(None)
        )
        self.roster.show_lines(lines, lambda each: each.id == select)
        favor = written(band.purse.favor)
        tribute = written(band.purse.tribute)
        self.purse.setText(
            f"Left: {favor} Favor, {tribute} Tribute · Troops: {band.troops}, "
            f"of {band.troops_required} required"
        )
        old = broken_rules(self._document.library, self._first)
        faults = broken_rules(self._document.library, band)
        fine = "Every rule is kept." if lines else "Double-click a champion to hire him."
        show_faults(self.faults, faults, fine)
        self.ok.setText(f"{self._verb} anyway" if set(faults) - set(old) else self._verb)
        self.ok.setEnabled(bool(band.models or self._id))
        self._show_model()

    def _show_model(self) -> None:
        model = self.model
        chosen = self.roster.value
        settled = self._first.standing.bought
        refunded = chosen is None or market.refund_with_kit(self.band, chosen, settled) != Price()
        kept = market.against_giving_up(self.band, chosen, settled) if chosen else ""
        self.remove.setToolTip(tooltip(kept) or "")
        self.remove.setText("Re&move" if refunded else "Re&move, for nothing")
        self.remove.setEnabled(chosen is not None and not kept)
        self.model_name.setEnabled(model is not None)
        self.model_name.setPlaceholderText(f"A name for this {model.ware.name}" if model else "")
        if self.model_name.text() != (name := model.name if model else ""):
            self.model_name.setText(name)
        for part in (self.view.stats, self.view.facts):
            part.setVisible(model is not None)
        if model:
            self.view.show_fighter(fighter(self.band, model))
        self._list_offers()

    def _open_stall(self) -> None:
        self.offers.show_lines([])
        self._list_offers()

    def _list_offers(self) -> None:
        library = self._document.library
        lines = []
        with reporting(self, _FAILED):
            for offer in market.offers(library, self.band, self.stalls.value, self.model):
                locks = against(library, self.band, offer)
                beyond = market.beyond_reach(self.band, offer)
                why = f"Locked. {locks[0]}" if locks else beyond
                said = f"{why} · {summary(offer)}" if why else summary(offer)
                shut = bool(why)
                lines.append(TableLine(offer, (offer.label, _short(offer.paid), said), faint=shut))
        self.offers.show_lines(lines)
        self._show_offer()

    def _show_offer(self) -> None:
        offer: Purchase | None = self.offers.value
        locks = against(self._document.library, self.band, offer) if offer else []
        beyond = market.beyond_reach(self.band, offer) if offer else ""
        self.about.setText(f"{offer.label}: {summary(offer)}" if offer else "")
        holder = self.band.titles[offer.holder] if offer and offer.holder else ""
        show_faults(self.lock, [*locks, *filter(None, [beyond])], holder and f"For {holder}.")
        self.buy.setText("&Buy anyway" if locks else "&Buy")
        self.buy.setEnabled(bool(offer and not beyond))


def _short(price: Price) -> str:
    amounts = (price.favor, "F"), (price.tribute, "T")
    return " ".join(f"{written(amount)} {unit}" for amount, unit in amounts if amount) or "Free"
