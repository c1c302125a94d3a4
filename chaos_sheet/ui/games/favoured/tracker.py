"""The controls for a game in progress."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.favoured import rules
from chaos_sheet.domain.games.favoured.forest_map import PATH_WIDTH
from chaos_sheet.domain.games.favoured.history import latest_lines
from chaos_sheet.domain.games.favoured.series import TURNS, Series
from chaos_sheet.domain.games.warbands.entries import Mark
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.favoured.challenge_panel import ChallengePanel
from chaos_sheet.ui.games.favoured.forest_view import ForestView
from chaos_sheet.ui.games.favoured.hero_panel import HeroPanel
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.folding_row import FoldingRow

RunCommand = Callable[[str, Command], None]
"""Runs a command, given the title of its undo step."""


class Tracker(QWidget):
    """The controls for the current game of a series: its turn, woods, heroes and score.

    A challenge takes the place of the woods and the heroes until it ends.
    """

    def __init__(
        self, document: CampaignDocument, run_command: RunCommand, next_game: Callable[[], object]
    ) -> None:
        super().__init__()
        self._run_command = run_command
        self.id = ""
        self.turn = label(font=theme.font(1.3, bold=True), wrap=False)
        self.own_dice = QCheckBox("I roll my own dice")
        self.next_turn = button(
            "Next turn", lambda: run_command("Next turn", rules.NextTurn(self.id)), "hourglass"
        )
        self.next_game = button("Next game…", next_game, style="primary")
        self.forest = ForestView()
        self.heroes = [HeroPanel(side) for side in range(2)]
        self.challenge = ChallengePanel(document)
        self.latest = label()
        """What has just happened."""
        self.verdict = label()
        self.score = button("Score the game", self._score, "scale")
        self._arrange()
        self.own_dice.toggled.connect(self.challenge.set_types_dice)
        self.forest.search_wanted.connect(self._search)
        self.challenge.command_wanted.connect(run_command)
        for hero_panel in self.heroes:
            hero_panel.command_wanted.connect(run_command)

    def show_series(self, series: Series, marks: Sequence[Mark]) -> None:
        self.id = series.id
        clash = series.clash
        if clash.outcome:
            progress = "is scored"
        elif clash.must_end:
            progress = "is over"
        else:
            progress = f"· turn {clash.turn} of {TURNS}"
        self.turn.setText(f"Game {clash.number} {progress}")
        # Hiding or disabling the focused widget would hand the focus on, and scroll the page.
        is_swapping = self.challenge.isHidden() == bool(clash.challenge)
        focused = self.window().focusWidget()
        takes_focus = self.forest.isAncestorOf(focused) or (
            is_swapping and self.isAncestorOf(focused)
        )
        if takes_focus:
            self.turn.setFocus()
        self.own_dice.setVisible(not clash.outcome)
        self.next_turn.setVisible(not clash.outcome)
        self.next_turn.setEnabled(not rules.why_not_next_turn(clash))
        self.next_game.setVisible(bool(clash.outcome))
        for part in (self._table, self._scoring):
            part.setVisible(not rules.why_not_play(clash))
        self.challenge.setVisible(clash.challenge is not None)
        if clash.challenge:
            hero = clash.heroes[clash.challenge.side]
            self.challenge.show_challenge(series.id, hero, clash.challenge)
            if takes_focus:
                self.challenge.fight.setFocus()
        self.forest.show_clash(clash)
        for hero_panel in self.heroes:
            hero_panel.show_hero(series, marks)
        self.latest.setText("\n".join(latest_lines(series)))
        # The page's header already gives the outcome.
        self.latest.setVisible(self.latest.text() not in ("", clash.outcome))
        self.verdict.setText(f"As it stands: {rules.outcome(clash, self._points)}")

    @property
    def _points(self) -> tuple[int, int]:
        return self.heroes[0].points.value(), self.heroes[1].points.value()

    def _arrange(self) -> None:
        hint = label(
            f'Click a wood with no enemy in it to search it. Paths are {PATH_WIDTH}" wide.', "faint"
        )
        hint.setFixedWidth(self.forest.width())
        forest = column(self.forest, hint, STRETCH, spacing=4)
        heroes = column(*self.heroes, STRETCH, spacing=6)
        self._table = FoldingRow(row(forest, STRETCH, spacing=0), heroes, widest=1, spacing=12)
        self._scoring = panel(row(self.verdict, self.score))
        header = FoldingRow(self.turn, row(STRETCH, self.own_dice, self.next_turn, self.next_game))
        self.setLayout(column(header, self._table, self.challenge, self.latest, self._scoring))
        self.challenge.hide()
        self.verdict.setMinimumWidth(260)
        self.fit_text()

    def fit_text(self) -> None:
        self.score.setMaximumWidth(self.score.sizeHint().width() + 20)

    def _search(self, side: int, wood: int) -> None:
        self.forest.woods[wood - 1].setFocus()
        self._run_command("Search a wood", rules.Search(self.id, side, wood))

    def _score(self) -> None:
        for hero in self.heroes:
            hero.points.interpretText()
        self._run_command("Score the game", rules.Score(self.id, self._points))
