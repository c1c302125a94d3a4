"""The page on which the GM ticks who is in the fight."""

from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.play.fights import FightController
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.tree_parts import in_tree_order
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY, SIDE_NAMES
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.games.champions.fight.threat_panel import ThreatPanel
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList

_REFUSED = "They cannot all be in the fight."


class SetupPage(QWidget):
    """A list of everyone who could fight, beside the threat. Ticking a leader shows his retinue."""

    def __init__(self, fights: FightController, adviser: ThreatAdviser) -> None:
        super().__init__()
        self._fights = fights
        self.characters: list[ChaosCharacter] = []
        self.list = RichList("Who is there", gap=3, keeps_current=True)
        self.list.setObjectName("framed")
        self.how_many = spin("How many are there", 0, 1, 0)
        self.how_many.setKeyboardTracking(False)
        self.how_many.setMinimumWidth(70)
        self.side = combo("Side", ((name, side) for side, name in SIDE_NAMES.items()))
        self.panel = ThreatPanel(fights.document, adviser)
        controls = row(
            label("How many", wrap=False), self.how_many, 8, label("Side"), self.side, STRETCH
        )
        halves = row(column(self.list, controls), self.panel, spacing=18)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(halves)
        self.setFocusProxy(self.list)
        self.list.items.toggled.connect(self._tick)
        self.list.selectionModel().currentChanged.connect(self._show_current)
        self.how_many.valueChanged.connect(self._set_number)
        self.side.activated.connect(self._set_side)

    @property
    def current(self) -> ChaosCharacter | None:
        row_number = self.list.currentIndex().row()
        return self.characters[row_number] if 0 <= row_number < len(self.characters) else None

    def refresh(self) -> None:
        current_id = self.current.id if self.current else ""
        self.characters = list(self._offered())
        numbers = encounter.numbers_in(self._fights.fight)
        sides = self._sides()
        items = []
        for character in self.characters:
            is_ticked = numbers[character.id] > 0
            if not encounter.can_fight(character):
                # A dead leader's box stands for his retinue.
                family = self._fights.document.campaign.family(character.id)
                is_ticked = any(numbers[member.id] for member in family)
            line = _line(character, numbers[character.id], sides.get(character.id))
            items.append(RichItem((line,), ticked=is_ticked))
        self.list.show_items(items)
        self.select(current_id)
        self.panel.refresh()

    def select(self, id: str) -> None:
        """Highlights a character, or else the first."""
        rows = (row for row, character in enumerate(self.characters) if character.id == id)
        self.list.setCurrentIndex(self.list.items.index(next(rows, 0), 0))
        self._show_current()

    def _offered(self) -> Iterator[ChaosCharacter]:
        """Yields the party and then the others, with the retinue of any warband that is there."""
        campaign = self._fights.document.campaign
        there = encounter.numbers_in(self._fights.fight)
        leaders = [
            subject for subject in in_tree_order(campaign) if isinstance(subject, ChaosCharacter)
        ]
        warbands_there = {owner.id for id in there for owner in campaign.with_owners(id)}
        for leader in sorted(leaders, key=lambda leader: not leader.is_player):
            family = [
                campaign.get(member.id, ChaosCharacter) for member in campaign.family(leader.id)
            ]
            if leader.id in warbands_there:
                yield leader
                for follower in family[1:]:
                    if there[follower.id] or encounter.can_fight(follower):
                        yield follower
            elif any(map(encounter.can_fight, family)):
                yield leader

    def _sides(self) -> dict[str, int]:
        return {combatant.subject: combatant.side for combatant in self._fights.fight.combatants}

    def _show_current(self) -> None:
        character = self.current
        there = encounter.numbers_in(self._fights.fight)[character.id] if character else 0
        self.how_many.setEnabled(character is not None)
        self.side.setEnabled(there > 0)
        if character is None:
            self.panel.offer_warband_of(None)
            return
        with QSignalBlocker(self.how_many):
            self.how_many.setMaximum(
                max(there, character.state.count if encounter.can_fight(character) else 0)
            )
            self.how_many.setValue(there)
        self.side.setCurrentIndex(self.side.findData(self._sides().get(character.id)))
        campaign = self._fights.document.campaign
        *_, top = campaign.with_owners(character.id)
        leader = campaign.get(top.id, ChaosCharacter)
        can_lead = encounter.can_fight(leader) and not leader.is_player
        self.panel.offer_warband_of(leader if can_lead else None)

    def _tick(self, row_number: int, is_there: bool) -> None:
        with report_user_errors(self, _REFUSED):
            self._fights.tick(self.characters[row_number], is_there)

    def _set_number(self, number: int) -> None:
        if character := self.current:
            with report_user_errors(self, _REFUSED):
                self._fights.set_numbers(
                    f"Bring {number} of {character.name}", {character.id: number}
                )
        self._show_current()

    def _set_side(self) -> None:
        if character := self.current:
            self._fights.change_side(character, self.side.currentData())


def _line(character: ChaosCharacter, there: int, side: int | None) -> RichLine:
    is_follower = character.owner is not None
    name = titles.counted_name(character)
    runs = [(f"{name}  ", TextStyle.BODY if is_follower else TextStyle.NAME)]
    if 0 < there < character.state.count:
        runs.append((f"{there} of  ", TextStyle.ACCENT))
    runs.append((f"{titles.rank(character)}  ", TextStyle.FAINT))
    if side == PARTY and not character.is_player:
        runs.append(("with the party", TextStyle.ACCENT))
    elif side == FOES and character.is_player:
        runs.append(("against the party", TextStyle.ACCENT))
    return RichLine(tuple(runs), indented=is_follower)
