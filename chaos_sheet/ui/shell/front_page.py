"""The campaign's front page, which shows where things stand."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QScrollArea

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.world_edits import WorldEdits
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.front_page.describe import PLANS, front_page, game_pages
from chaos_sheet.domain.front_page.parts import Item
from chaos_sheet.domain.front_page.places import rolled_places
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.formatted_notes import FormattedNotes
from chaos_sheet.ui.shell.front_page_part import PartView
from chaos_sheet.ui.shell.game_plugin import GamePlugin, View
from chaos_sheet.ui.shell.places_view import roll_places
from chaos_sheet.ui.shell.plugins import Plugins
from chaos_sheet.ui.shell.sheet_page import two_halves
from chaos_sheet.ui.shell.view_titles import CHRONICLE, PLACES
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import NotesEdit
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.painted import Heading

_LEAST_PLANS_HEIGHT = 64
_MOST_NEWS = 4
_FIRST_PLACES = 6
"""How many places are rolled for a campaign that has none."""


class FrontPageView(View):
    """The news, fates, places, hooks and rumours of the campaign, and the GM's plans."""

    print_layout = "Game night"
    keeps_subject = False
    print_wanted = Signal()

    def __init__(self, document: CampaignDocument, plugins: Plugins) -> None:
        super().__init__()
        self._document = document
        self._plugins = plugins
        self._edits = WorldEdits(document)
        self._campaign_shown: Campaign | None = None
        self.date = label(font=theme.font(2.2, blackletter=True), wrap=False)
        self.meanwhile = button("Meanwhile…", self._let_time_pass, "hourglass")
        self.meanwhile.setToolTip("Roll for what the rivals do between games")
        self.print = button("Print game night…", self.print_wanted.emit, "printer")
        self.to_fight = button("Go to the fight", self._go_to_fight, "swords")
        self.under_way = label(style="faint")
        self.under_way.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.plans = NotesEdit(PLANS, "What you mean to run next. For your eyes alone…")
        self.plans.grow_with_text(_LEAST_PLANS_HEIGHT)
        FormattedNotes(self.plans, document).link_followed.connect(self.subject_wanted)
        self._make_parts()
        self._arrange()
        self.fit_text()
        self.plans.typed.connect(self._edits.write_plans)
        self.plans.keep_cursor_in_view(self._scroller)
        self.parts["hooks"].ticked.connect(self._tick_hook)
        self.parts["rumours"].ticked.connect(self._tick_rumour)
        for view in self.parts.values():
            view.opened.connect(self.subject_wanted)

    def fit_text(self) -> None:
        self.under_way.setMinimumWidth(scaled(130))

    def refresh(self) -> None:
        campaign = self._document.campaign
        if campaign is self._campaign_shown:
            return
        self._campaign_shown = campaign
        page = front_page(campaign)
        self.date.setText(page.date)
        self.under_way.setText(page.under_way)
        self.to_fight.setVisible(bool(page.under_way))
        parts = {part.id: part for part in page.parts}
        for id, view in self.parts.items():
            view.setVisible(id in parts)
            if id in parts:
                view.show_part(parts[id])
        self.played.setVisible(bool(parts["news"].items))
        more_news = len(parts["news"].items) - _MOST_NEWS
        self.chronicle.setText(f"{more_news} more" if more_news > 0 else "Chronicle")
        has_places = bool(campaign.world.places)
        self.roll.setVisible(not has_places and rolled_places(campaign, 1) is not None)
        self.places.setText("Places" if has_places else "Name your own")
        moving_plugins = list(self._moving_plugins())
        self.meanwhile.setVisible(bool(moving_plugins))
        self.meanwhile.setEnabled(any(plugin.meanwhile.isEnabled() for plugin in moving_plugins))
        self.show_plans()

    def show_plans(self) -> None:
        self.plans.show_text(self._document.campaign.next_game.plans)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            for view in self.parts.values():
                view.start_afresh()

    def _make_parts(self) -> None:
        show_chronicle = partial(self.view_wanted.emit, CHRONICLE)
        self.chronicle = button("Chronicle", show_chronicle, style="link")
        self.chronicle.setToolTip("Read it all in the chronicle")
        self.played = button("Mark as played", self._edits.mark_game_played, style="link")
        self.played.setToolTip("Say that a game has been played, and start the news afresh")
        roll = partial(roll_places, self, self._document, _FIRST_PLACES)
        self.roll = button("Roll some", roll, style="link")
        self.places = button("", partial(self.view_wanted.emit, PLACES), style="link")
        self.parts = {
            "news": PartView(_MOST_NEWS, [self.played, self.chronicle], unfolds=False),
            "fates": PartView(3),
            "standings": PartView(6),
            "places": PartView(4, [self.roll, self.places]),
            "hooks": PartView(2),
            "rumours": PartView(2),
        }

    def _arrange(self) -> None:
        parts = self.parts
        today = row(self.date, self.under_way)
        today.setStretch(1, 1)
        top = FoldingRow(today, row(STRETCH, self.to_fight, self.meanwhile, self.print))
        plans = column(Heading(PLANS), self.plans, spacing=6)
        left = column(parts["news"], parts["rumours"], parts["places"], STRETCH)
        right = column(plans, parts["hooks"], parts["fates"], parts["standings"], STRETCH)
        page = column(top, two_halves(left, right))
        page.setContentsMargins(22, 14, 22, 14)
        self._scroller = QScrollArea()
        self._scroller.setWidget(panel(page, "page"))
        self._scroller.setWidgetResizable(True)
        self.setLayout(column(self._scroller))

    def _moving_plugins(self) -> Iterator[GamePlugin]:
        """Yields the plugin of each game in the campaign whose world moves between games."""
        for game_id, game in game_pages(self._document.campaign).items():
            if game.moves_between_games:
                yield self._plugins[game_id]

    def _let_time_pass(self) -> None:
        next(self._moving_plugins()).meanwhile.trigger()

    def _go_to_fight(self) -> None:
        campaign = self._document.campaign
        games = game_pages(campaign)
        game_id = next(id for id, game in games.items() if game.under_way(campaign))
        self._plugins[game_id].fight.trigger()

    def _tick_hook(self, hook: Item, used: bool) -> None:
        self._edits.tick_hook(hook.rule.leads_to, hook.key, used)

    def _tick_rumour(self, rumour: Item, told: bool) -> None:
        self._edits.tick_rumour(rumour.rule.keys[0], told)
