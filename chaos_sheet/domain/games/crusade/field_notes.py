"""The editor's notes on the fields of this game's effects and entries."""

from chaos_sheet.domain.field_notes import FieldNotes, Note
from chaos_sheet.domain.games.crusade import effects, entries

_POOL = Note("A pool, with O for a red die and o for a white one: OOo+1.")
_GOD = Note("The power that a warband must be aligned with to have it.")
_SHOT = {
    "name": Note("What the attack is called."),
    "dice": _POOL,
    "graze": Note("What a graze does."),
    "fail": Note("What happens when it fails."),
    "text": Note("A few words for its notes."),
}

NOTES: FieldNotes = {
    effects.Add: {
        "stat": Note("The figure that changes."),
        "by": Note("What is added. A minus takes away."),
    },
    effects.AddDice: {"dice": _POOL, "to": Note("The roll that the dice are added to.")},
    effects.Armour: {"value": Note("The armour that the model then has.")},
    effects.Gait: {"dice": _POOL},
    effects.Keyword: {"word": Note("The keyword. The catalogue of codes may explain it.")},
    effects.Attack: _SHOT,
    effects.ExtraPips: {
        "when": Note("The occasion, as the tracker offers it."),
        "pips": Note("How many extra pips it earns."),
    },
    effects.Discount: {
        "on": Note("What becomes cheaper for a warband with this mark."),
        "by": Note("How much less Favor it costs."),
    },
    entries.Ware: {
        "god": _GOD,
        "needs": Note("What its holder must already have.", rare=True),
        "excludes": Note("What it cannot be held with.", rare=True),
    },
    entries.Shot: _SHOT,
    entries.Body: {"guns": Note("The ranged attacks that it comes with.")},
    entries.Grenade: {"god": _GOD},
    entries.Design: {
        "base": Note("The profile that the daemon starts from."),
        "advances": Note("What is added to its base."),
        "flaws": Note("Its weaknesses. Most of the players must approve of each."),
        "weapons": Note("Up to four that take no hand, such as Spikes and Chains."),
        "reward": Note("A reward that it comes with."),
        "printed": Note("Figures that replace those worked out from its parts.", rare=True),
    },
    entries.Printed: {
        "move": Note("Its move, as printed."),
        "armour": Note("Its armour, as printed."),
        "hits": Note("Its hits, as printed."),
        "melee": _POOL,
    },
}
