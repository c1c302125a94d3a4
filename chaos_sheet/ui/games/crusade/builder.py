"""The dialog for spending Favor and Tribute, which checks every gate and limit."""

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.crusade import market
from chaos_sheet.domain.games.crusade.band import Band, Price, Purchase, format_amount
from chaos_sheet.domain.games.crusade.between_games import SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.limits import broken_rules, rules_broken_by
from chaos_sheet.domain.games.crusade.sheets.roster import fighter, summary
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.models.base import tooltip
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
        self.band = self._original
        self._original_name = crusade.name if crusade else ""
        self.name = QLineEdit(self._original_name)
        self.model_name = QLineEdit()
        self.catalogues = LineTable("Lists", [""])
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
        self.catalogues.show_lines(
            [TableLine(id, [document.library.catalogue(id).name]) for id in market.CATALOGUES]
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
        self.catalogues.setFixedWidth(165)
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
        roster_panel.setFixedWidth(420)
        body = row(self.catalogues, offers_column, roster_panel, spacing=12)
        self.arrange(body, self.faults, beside_buttons=[self.roll, 12, self.purse])
        self.resize(1240, 680)

    def _buy_if_allowed(self) -> None:
        """Buys the offer unless it breaks a rule, which only "Buy anyway" may do."""
        if not self.buy.isEnabled():
            return
        locks = rules_broken_by(self._document.library, self.band, self.offers.value)
        if not locks:
            self._buy()

    def _buy(self) -> None:
        offer: Purchase = self.offers.value
        select = offer.id if offer.holder or offer.is_model else None
        self._show(market.buy(self.band, offer), select)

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
            f"of {band.troops_required} required"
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
        lines = []
        with report_user_errors(self, _CATALOGUE_ERROR):
            for offer in market.offers(library, self.band, self.catalogues.value, self.model):
                locks = rules_broken_by(library, self.band, offer)
                shortfall = market.why_unbuyable(self.band, offer)
                obstacle = f"Locked. {locks[0]}" if locks else shortfall
                description = f"{obstacle} · {summary(offer)}" if obstacle else summary(offer)
                cells = (offer.label, _short_price(offer.paid), description)
                lines.append(TableLine(offer, cells, faint=bool(obstacle)))
        self.offers.show_lines(lines)
        self._show_offer()

    def _show_offer(self) -> None:
        offer: Purchase | None = self.offers.value
        locks = rules_broken_by(self._document.library, self.band, offer) if offer else []
        shortfall = market.why_unbuyable(self.band, offer) if offer else ""
        self.about.setText(f"{offer.label}: {summary(offer)}" if offer else "")
        holder = self.band.titles[offer.holder] if offer and offer.holder else ""
        obstacles = list(locks)
        if shortfall:
            obstacles.append(shortfall)
        show_faults(self.lock, obstacles, f"For {holder}." if holder else "")
        self.buy.setText("&Buy anyway" if locks else "&Buy")
        self.buy.setEnabled(bool(offer and not shortfall))


def _roster_lines(band: Band) -> list[TableLine]:
    """Returns a line for each model with his kit under it, and then the kit that all share."""
    names = band.titles
    lines = []
    for model in band.models:
        title = names[model.id]
        if model.name:
            title += f" ({model.ware.name})"
        lines.append(TableLine(model, (title, _short_price(model.paid)), strong=True))
        for item in band.kit(model):
            lines.append(TableLine(item, (f"      {item.label}", _short_price(item.paid))))
    for item in band.kit(None):
        lines.append(TableLine(item, (f"For all: {item.label}", _short_price(item.paid))))
    return lines


def _short_price(price: Price) -> str:
    """Returns a price in brief, such as "3 F 1 T" or "Free"."""
    parts = []
    if price.favor:
        parts.append(f"{format_amount(price.favor)} F")
    if price.tribute:
        parts.append(f"{format_amount(price.tribute)} T")
    return " ".join(parts) or "Free"
