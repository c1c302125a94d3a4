"""The dialog that shows a daemon once it is saved."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.flaws import APPROVAL, idle_flaws
from chaos_sheet.domain.games.crusade.sheets.roster import daemon_fighter, price_breakdown
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.crusade.common import FighterView
from chaos_sheet.ui.models.rich_items import RichItem, rule_lines
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.verdicts import show_faults

_WHERE = "It is saved in your tables, under Daemons. Any warband can learn it, with Knowledge."


class DaemonDialog(Dialog):
    """A saved daemon's cost, profile and rules, for the GM to show to the players."""

    def __init__(self, parent: QWidget, daemon: Daemon) -> None:
        super().__init__(parent, daemon.name, "Close", can_cancel=False)
        self.cost = label(f"Summoning cost: {daemon.written_cost}", font=theme.font(1.4, bold=True))
        breakdown = price_breakdown(daemon)
        if daemon.design.cost:
            breakdown = f"The cost is your own. Its parts: {breakdown}"
        self.view = FighterView()
        fighter = daemon_fighter(daemon)
        self.view.show_fighter(fighter)
        self.rules = RichList("Its rules")
        rules = [rule for listed in fighter.lists.values() for rule in listed]
        self.rules.show_items([RichItem(rule_lines(rule)) for rule in rules], None)
        self.faults = label()
        faults = [*daemon.broken_rules(), *idle_flaws(daemon)]
        show_faults(self.faults, faults, APPROVAL if daemon.flaws else "")
        self.arrange(
            self.cost, label(breakdown), self.view, self.rules, self.faults, label(_WHERE, "faint")
        )
        self.resize(700, 580)
        self.ok.setFocus()
