"""The builder's list of the models chosen so far."""

from collections.abc import Collection

from PySide6.QtCore import QSignalBlocker, Signal

from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft
from chaos_sheet.domain.games.warbands.sheets.roster import counted, role
from chaos_sheet.domain.words import count
from chaos_sheet.engine.tables import Source
from chaos_sheet.ui.games.warbands.pick_list import starred
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.widgets.rich_list import RichList


class RosterList(RichList):
    """A draft's models, with one row for each character and each group of like followers."""

    chosen = Signal()
    """Emitted when the GM highlights another row."""

    def __init__(self) -> None:
        super().__init__("Roster", keeps_current=True)
        self.setObjectName("framed")
        self._groups: list[list[Model]] = []
        self.selectionModel().currentRowChanged.connect(self.chosen)

    @property
    def group(self) -> list[Model]:
        """Returns the models of the highlighted row."""
        index = self.currentIndex()
        return self._groups[index.row()] if index.isValid() else []

    def show_roster(self, roster: RosterDraft, ids: Collection[int]) -> None:
        """Shows the roster. It highlights the row of the models `ids`, or else keeps its place."""
        self._groups = roster.groups
        current_row = max(0, min(self.currentIndex().row(), len(self._groups) - 1))
        for row, group in enumerate(self._groups):
            if any(model.id in ids for model in group):
                current_row = row
        with QSignalBlocker(self):
            self.show_items([_group_item(roster, group) for group in self._groups])
            self.setCurrentIndex(self.items.index(current_row, 0))
        self.scrollTo(self.currentIndex())


def _group_item(roster: RosterDraft, group: list[Model]) -> RichItem:
    model = group[0]
    points = count(sum(member.worth for member in group), "point")
    if len(group) > 1:
        points += f", {model.worth} each"
    runs = [(counted(model, len(group)), TextStyle.NAME)]
    if roster.before.models and roster.earlier(model) is None:
        runs.append(("  New", TextStyle.ACCENT))
    runs.append((f"  {role(model)} · {points}", TextStyle.FAINT))
    lines = [RichLine(tuple(runs))]
    belongings = [model.mark.name] if model.mark else []
    belongings += [gift.title for gift in model.gifts]
    for gear in (*model.bought, *model.items):
        belongings.append(starred(gear.name, gear.source is Source.HOUSE))
    if belongings:
        lines.append(line(", ".join(belongings), TextStyle.BODY, indented=True))
    return RichItem(tuple(lines))
