"""The note on a sheet that says how dangerous its character is."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.play.threats import Threat
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.threat import Matchup
from chaos_sheet.errors import UserError
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser, threat_in_words
from chaos_sheet.ui.games.champions.fight.dangers import danger_items
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.widgets.basics import button, column
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList


class DangerNote(QWidget):
    """Hidden until `ask` is pressed, and again when another character is shown."""

    def __init__(self, adviser: ThreatAdviser) -> None:
        super().__init__()
        self._adviser = adviser
        self._shown: tuple[Campaign, ChaosCharacter] | None = None
        self._asked_id = ""
        self._threats: dict[str, Threat] = {}
        self._dangers: list[RichItem] = []
        self.ask = button("How dangerous?", self._toggle, style="link")
        self._heading = Heading()
        self.list = RichList("How dangerous", fitted=True)
        self.setLayout(column(self._heading, self.list, spacing=3))
        self.hide()
        adviser.threats.changed.connect(self._show_threats)

    def show_character(self, campaign: Campaign, character: ChaosCharacter) -> None:
        self._shown = (campaign, character)
        can_be_weighed = encounter.can_fight(character) and not character.is_player
        self.ask.setVisible(can_be_weighed)
        if character.id != self._asked_id or not can_be_weighed:
            self._asked_id = ""
        self.setVisible(bool(self._asked_id))
        if self._asked_id:
            self._heading.set_text(f"Against {self._adviser.party_name()}")
            self._heading.set_colour(character.god.colour)
            self._weigh(campaign, character)
            self._show_threats()

    def _toggle(self) -> None:
        if self._shown is not None:
            campaign, character = self._shown
            self._asked_id = "" if self._asked_id else character.id
            self.show_character(campaign, character)

    def _weigh(self, campaign: Campaign, character: ChaosCharacter) -> None:
        retinue = encounter.retinue_for_a_fight(campaign, character.id)
        matchups = {}
        refusals = []
        try:
            party = self._adviser.party()
            matchups["Alone"] = Matchup(party, encounter.models_of([character]))
            if retinue:
                everyone = encounter.models_of([character, *retinue])
                matchups[f"With the retinue of {len(everyone) - 1}"] = Matchup(party, everyone)
        except UserError as error:
            refusals.append(RichItem((line(str(error), TextStyle.ASIDE),)))
        self._dangers = refusals
        if matchups:
            *_, largest = matchups.values()
            self._dangers += danger_items(largest)
        threats = self._adviser.threats.ask(list(matchups.values()))
        self._threats = dict(zip(matchups, threats, strict=True))

    def _show_threats(self) -> None:
        if not self._asked_id:
            return
        self._adviser.threats.resume(self._threats.values())
        items = []
        for caption, threat in self._threats.items():
            runs = ((f"{caption}: ", TextStyle.NAME), (threat_in_words(threat), TextStyle.BODY))
            items.append(RichItem((RichLine(runs),)))
        self.list.show_items(items + self._dangers, self._heading.gods_colour)
