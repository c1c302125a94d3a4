"""The editor's notes on the fields of this game's effects and entries."""

from chaos_sheet.domain.field_notes import FieldNotes, Note
from chaos_sheet.domain.games.citadel import effects, entries
from chaos_sheet.domain.games.citadel.enums import Creed

_HALVED = Note("The die is halved, rounding up.")

NOTES: FieldNotes = {
    Creed: {
        "alignment": Note("Heroes of this alignment."),
        "classes": Note("Heroes of these classes, with commas between."),
    },
    effects.Fight: {
        "monster": Note("What the hero must fight."),
        "combat": Note("The kind of combat."),
        "up_to": Note("On a higher D6 it is the other kind of combat."),
    },
    effects.Trial: {
        "stat": Note("What is tested."),
        "prize": Note("What passing the test wins."),
        "easier_for": Note("The sort of hero who also passes on a tie.", rare=True),
    },
    effects.Gate: {"word": Note("An Item with this word in its name passes the gate.")},
    effects.Fortune: {
        "gold": Note("The Gold that the hero gains. A minus takes some away."),
        "wounds": Note("The Wounds that the hero takes."),
        "prize": Note("An Item or Spell that the hero gains."),
    },
    effects.Blast: {"halved": _HALVED},
    effects.Mutate: {"table": Note("The table of mutations to roll on.")},
    effects.Raise: {"stat": Note("What is 1 higher for the combat.")},
    effects.Save: {"on": Note("It saves on this or more on 2D6.")},
    effects.ExtraWound: {
        "on": Note("It deals the Wound on this or more on a D6."),
        "sure_for": Note("The sort of hero who needs no roll.", rare=True),
    },
    effects.Heal: {
        "halved": _HALVED,
        "word": Note("It works only at a location with this word in its name."),
    },
    entries.Ware: {"combat": Note("The only kind of combat that it works in, if not both.")},
    entries.Monster: {"prize": Note("The Item or Spell for beating it.")},
    entries.ReadyHero: {
        "alignment": Note("Which side the hero is on."),
        "wares": Note("What the hero starts with."),
    },
    entries.Location: {
        "encounters": Note("The table that is rolled on there."),
        "favours": Note("The sort of hero that the place favours."),
        "boosts": Note("What is 1 higher while a favoured hero's turn lasts."),
    },
    entries.Offer: {
        "location": Note("Whose shop sells it."),
        "ware": Note("What is sold, unless it is healing."),
        "favours": Note("The sort of hero who pays the favoured price.", rare=True),
    },
}
