"""The field for a game's opponent."""

from PySide6.QtWidgets import QComboBox

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.ui.widgets.fields import combo


def opponent_box(campaign: Campaign, crusade: Crusade) -> QComboBox:
    """Returns a box that takes any name, and offers the other warbands and past opponents."""
    names = [other.name for other in campaign.every(Crusade) if other.id != crusade.id]
    names.extend(record.opponent for record in crusade.records if record.opponent)
    box = combo("Opponent", [(name, name) for name in dict.fromkeys(names)])
    box.setEditable(True)
    field = box.lineEdit()
    assert field is not None
    field.setPlaceholderText("Any name, or none")
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setCurrentIndex(-1)
    fight = crusade.band.fight
    box.setEditText(fight.opponent if fight else "")
    return box
