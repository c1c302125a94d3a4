"""What an editor says about a field, beyond what follows from its name and type."""

from collections.abc import Mapping

from attrs import field, frozen

from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Entry, Refers


@frozen
class Note:
    """The explanation of one field, and how a form shows it."""

    explanation: str
    caption: str = ""
    """Its label, if the game's caption for its key does not suit this class."""
    rare: bool = False
    """Whether a form folds it away while it has no value."""
    long: bool = False
    """Whether it needs a box of several lines."""
    suggested: object = None
    """The value that a blank form starts with. Unlike a default, it is written to the file."""
    choices: Mapping[str, str] = field(factory=dict)
    """The words for its choices, by value."""
    refers: Refers | None = None
    """What to offer for it, if its class does not say."""


FieldNotes = Mapping[type, Mapping[str, Note]]
"""Notes by class and key. They also serve subclasses. An effect's fields are shown in this order."""

COMMON_NOTES: FieldNotes = {
    Entry: {
        "name": Note("What the sheet calls it."),
        "text": Note("What the sheet prints, so that it can be played as written.", long=True),
        "source": Note(
            "Where it comes from. A stand-in was invented for something that the rules only cite.",
            choices={"rules": "The rules", "house": "House (a stand-in)"},
        ),
        "page": Note("Where it is in your book."),
        "effects": Note(
            "What it does, in order. Double-click one to change it; Delete removes it."
        ),
        "looks": Note('What can be seen of it, to follow "with": a pair of horns.'),
        "other_looks": Note("Other ways to say its looks. Each holder gets one.", rare=True),
        "limit": Note("Someone who already holds it this many times rolls again.", rare=True),
        "tags": Note("Labels that the rules act on.", rare=True),
    },
    RollOn: {"table": Note("The table to roll on.")},
}
