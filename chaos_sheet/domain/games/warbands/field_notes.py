"""The editor's notes on the fields of this game's effects and entries."""

from chaos_sheet.domain.field_notes import FieldNotes, Note
from chaos_sheet.domain.games.warbands import effects, entries

_PRICE = Note("What it costs.")

NOTES: FieldNotes = {
    effects.Add: {
        "stat": Note("The characteristic that changes."),
        "amount": Note("What is added. A minus takes away."),
    },
    effects.AddOne: {"stats": Note("He adds 1 to whichever of these he chooses.")},
    effects.Save: {"amount": Note("How many points better the armour save becomes.")},
    effects.Ward: {
        "amount": Note("1 is a ward of 6+, 2 of 5+, and so on."),
        "stacks": Note("It betters a ward that he already has."),
    },
    effects.RunProcedure: {"name": Note("One of the game's own rules.", "Rule")},
    entries.Beast: {"troop": Note("Its troop type.")},
    entries.Wargear: {"slot": Note("What kind of equipment it is.")},
    entries.Mark: {
        "opposed": Note("The mark of the god who is this one's enemy."),
        "uneasy": Note("The mark that this one mixes badly with."),
        "mount": Note("The mount that this god gives."),
        "lore": Note("The table of this god's spells."),
    },
    entries.Scenario: {
        "contest": Note("The scenario whose rules decide who wins."),
        "seize_ground": Note("Ground that is held scores victory points."),
    },
    entries.Unit: {
        "slot": Note("Its place in the army book."),
        "kit": Note("The wargear that it comes with."),
        "rules": Note("Its special rules."),
        "options": Note("The wargear that it may buy, with prices."),
        "marks": Note("The marks that it may buy, with prices."),
        "mark": Note("The mark that it always bears.", rare=True),
        "steed": Note("What it always rides.", rare=True),
        "champion": Note("The upgrade to a champion, if the unit has one.", rare=True),
    },
    entries.GearPrice: {"gear": Note("What may be bought."), "points": _PRICE},
    entries.MarkPrice: {"mark": Note("The mark that may be bought."), "points": _PRICE},
    entries.UnitChampion: {
        "name": Note("What the unit's champion is called."),
        "points": _PRICE,
        "stat": Note("The characteristic that he has 1 more of."),
    },
}
