"""The editor's notes on the fields of this game's effects and entries."""

from chaos_sheet.domain.field_notes import FieldNotes, Note
from chaos_sheet.domain.games.favoured import effects
from chaos_sheet.domain.games.warbands import field_notes as warbands

NOTES: FieldNotes = {
    **warbands.NOTES,
    effects.Guardian: {
        "creature": Note("What he must fight."),
        "champion": Note("The guardian is the champion of its unit."),
    },
    effects.FindItem: {"item": Note("What he finds.")},
}
