"""The dialog for spending Favor and Tribute, which checks every gate and limit."""

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import market
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase, format_amount
from chaos_sheet.domain.games.crusade.between_games import SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.domain.games.crusade.sheets.price_list import LISTS, Offer, price_list, short_price
from chaos_sheet.domain.games.crusade.sheets.roster import fighter
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.text_size import pane_width, scaled
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.verdicts import show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard

_CATALOGUE_ERROR = "A catalogue needs mending."


class Builder(GuardedDialog):
    """A dialog that buys for a crusade's warband, or founds one if `crusade` is None."""

    def __init__(
        self, parent: QWidget, document: CampaignDocument, crusade: Crusade | None
    ) -> None:
        self._verb = "Done" if crusade else "Found it"
        super().__init__(parent, "Spend Favor and Tribute" if crusade else "Found a warband", "")
        self._document = document
        self._id = crusade.id if crusade else ""
        self._original = crusade.band if crusade else market.NEW_BAND
        self._aid = crusade.aid if crusade else ()
        self.band = self._original
        self._original_name = crusade.name if crusade else ""
        self.name = QLineEdit(self._original_name)
        self.model_name = QLineEdit()
        self.catalogues = LineTable("Lists", [""])
        self.offers = LineTable("On offer", ["Name", "Price", "What it is", ""], widest=2)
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
        self.catalogues.show_lines(
            [TableLine(id, [document.library.catalogue(id).name]) for id in LISTS]
        )
        self.catalogues.chosen.connect(self._change_list)
        self.offers.chosen.connect(self._show_offer)
        self.offers.activated.connect(self._buy_if_allowed)
        self.roster.chosen.connect(self._show_model)
        self.model_name.textEdited.connect(self._rename)
        self._show(self.band)

    @property
    def is_changed(self) -> bool:
        return self.band != self._original or self.name.text() != self._original_name

    @property
    def model(self) -> Purchase | None:
        """Returns the highlighted model, or the holder of the highlighted kit."""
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
        self.name.setAccessibleName("The warband's name")
        self.model_name.setAccessibleName("The model's name")
        self.name.setPlaceholderText("The warband's name; rolled if left empty")
        self.catalogues.setFixedWidth(scaled(165))
        for message, height in ((self.about, 42), (self.lock, 22), (self.faults, 40)):
            message.setMinimumHeight(height)
            message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.view.setMinimumHeight(125)
        self.view.facts.setAlignment(Qt.AlignmentFlag.AlignTop)
        offer_details = row(column(self.about, self.lock, spacing=0), column(self.buy, STRETCH))
        offer_details.setStretch(0, 1)
        roster_column = column(self.name, self.roster, row(self.model_name, self.remove), self.view)
        offers_column = column(self.offers, offer_details)
        roster_column.setStretch(1, 1)
        offers_column.setStretch(0, 1)
        roster_panel = panel(roster_column)
        roster_panel.setFixedWidth(pane_width(420))
        body = row(self.catalogues, offers_column, roster_panel, spacing=12)
        self.arrange(body, self.faults, beside_buttons=[self.roll, 12, self.purse])
        self.resize(1240, 680)

    def _buy_if_allowed(self) -> None:
        """Buys the offer unless it breaks a rule, which only "Buy anyway" may do."""
        if self.buy.isEnabled() and not self.offers.value.locks:
            self._buy()

    def _buy(self) -> None:
        offer: Offer = self.offers.value
        band = self.band
        for purchase in offer.purchases:
            band = market.buy(band, purchase)
        last = offer.purchases[-1]
        self._show(band, last.id if last.holder or last.is_model else None)

    def _remove(self) -> None:
        chosen: Purchase = self.roster.value
        self._show(market.give_up(self.band, chosen, self._original.standing.bought), chosen.holder)

    def _rename(self, name: str) -> None:
        if model := self.model:
            self._show(self.band.with_purchase(evolve(model, name=name)))

    def _roll(self) -> None:
        with report_user_errors(self, _CATALOGUE_ERROR):
            start = self.band if self._id else self._original
            self._show(market.roll_purchases(self._document.library, start, self._document.random))

    def _show(self, band: Band, select: int | None = None) -> None:
        """Makes `band` the current draft, highlighting the purchase whose id is `select`."""
        self.band = band
        lines = _roster_lines(band)
        self.roster.show_lines(lines, lambda purchase: purchase.id == select)
        favor = format_amount(band.purse.favor)
        tribute = format_amount(band.purse.tribute)
        self.purse.setText(
            f"Left: {favor} Favor, {tribute} Tribute · Troops: {band.troops}, "
            f"of {band.troops_required} required · Rations: {band.rations}"
        )
        old_faults = broken_rules(self._document.library, self._original)
        faults = broken_rules(self._document.library, band)
        hint = "Every rule is kept." if lines else "Double-click a champion to hire him."
        show_faults(self.faults, faults, hint)
        new_faults = set(faults) - set(old_faults)
        self.ok.setText(f"{self._verb} anyway" if new_faults else self._verb)
        self.ok.setEnabled(bool(band.models or self._id))
        self._show_model()

    def _show_model(self) -> None:
        model = self.model
        chosen = self.roster.value
        bought_earlier = self._original.standing.bought
        has_refund = (
            chosen is None or market.refund_with_kit(self.band, chosen, bought_earlier) != Price()
        )
        obstacle = market.why_not_give_up(self.band, chosen, bought_earlier) if chosen else ""
        self.remove.setToolTip(tooltip(obstacle) or "")
        self.remove.setText("Re&move" if has_refund else "Re&move, for nothing")
        self.remove.setEnabled(chosen is not None and not obstacle)
        self.model_name.setEnabled(model is not None)
        self.model_name.setPlaceholderText(f"A name for this {model.ware.name}" if model else "")
        name = model.name if model else ""
        if self.model_name.text() != name:
            self.model_name.setText(name)
        for part in (self.view.stats, self.view.facts):
            part.setVisible(model is not None)
        if model:
            self.view.show_fighter(fighter(self.band, model))
        self._list_offers()

    def _change_list(self) -> None:
        self.offers.show_lines([])
        self._list_offers()

    def _list_offers(self) -> None:
        library = self._document.library
        offers = []
        with report_user_errors(self, _CATALOGUE_ERROR):
            offers = price_list(library, self.band, self.catalogues.value, self.model, self._aid)
        self.offers.show_lines([_offer_line(offer) for offer in offers])
        self._show_offer()

    def _show_offer(self) -> None:
        offer: Offer | None = self.offers.value
        self.buy.setEnabled(bool(offer and not offer.shortfall))
        if offer is None:
            self.about.clear()
            show_faults(self.lock, [])
            self.buy.setText("&Buy")
            return
        self.about.setText(f"{offer.name}: {offer.summary}")
        obstacles = list(offer.locks)
        if offer.shortfall:
            obstacles.append(offer.shortfall)
        show_faults(self.lock, obstacles, offer.remark)
        self.buy.setText(f"&{offer.verb} anyway" if offer.locks else f"&{offer.verb}")


def _offer_line(offer: Offer) -> TableLine:
    """Returns an offer's row. Its figures come first, so that an obstacle never hides them."""
    obstacle = offer.locks[0] if offer.locks else offer.shortfall
    description = f"{offer.summary} · {obstacle}" if obstacle else offer.summary
    cells = (offer.name, offer.price, description, "Locked" if offer.locks else "")
    return TableLine(offer, cells, faint=bool(obstacle))


def _roster_lines(band: Band) -> list[TableLine]:
    """Returns a line for each model with his kit under it, and then the kit that all share."""
    names = band.titles
    lines = []
    for model in band.models:
        title = names[model.id]
        if model.name:
            title += f" ({model.ware.name})"
        lines.append(TableLine(model, (title, short_price(model.paid)), strong=True))
        for item in band.kit(model):
            lines.append(TableLine(item, (f"      {item.label}", short_price(item.paid))))
    for item in band.kit(None):
        lines.append(TableLine(item, (f"For all: {item.label}", short_price(item.paid))))
    return lines
