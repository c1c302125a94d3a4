"""Recognises what a column holds from its heading."""

import re
from enum import Enum, auto

from chaos_sheet.exchange.table_import.infer_dice import mentioned, without_dice


class HeadingKind(Enum):
    """What a heading says that its column holds."""

    ROLL = auto()
    LOW = auto()
    HIGH = auto()
    WEIGHT = auto()
    NAME = auto()
    TEXT = auto()
    STATISTIC = auto()


_WORDS = {
    HeadingKind.ROLL: "roll rolls range dice die d # no nr number total score wurf würfel tiro "
    "dado rzut jet dé tirada",
    HeadingKind.LOW: "min minimum low lowest lower from start von da od",
    HeadingKind.HIGH: "max maximum high highest upper to end bis do",
    HeadingKind.WEIGHT: "weight weights weighting chance odds probability frequency % "
    "gewicht peso waga",
    HeadingKind.NAME: "name names title result results outcome entry item ergebnis nome "
    "risultato nazwa wynik nom résultat nombre resultado",
    HeadingKind.TEXT: "text effect effects description desc detail details note notes rule "
    "rules meaning beschreibung effekt wirkung descrizione effetto opis efekt effet efecto "
    "descripción",
    HeadingKind.STATISTIC: "level lvl hd ac xp cost price rank tier year age qty quantity stufe",
}
_KIND_OF_WORD = {word: kind for kind, words in _WORDS.items() for word in words.split()}


def heading_kind(heading: str) -> HeadingKind | None:
    """Returns what the heading names, or None if it is not a known heading."""
    if len(heading) > 60:
        return None
    words = re.findall(r"[^\W\d_]+|[#%]", without_dice(heading).lower())
    kinds = [_KIND_OF_WORD.get(word) for word in words]
    if len(words) > 2 or not any(kinds):
        is_only_dice = mentioned(heading) and not words
        return HeadingKind.ROLL if is_only_dice else None
    if len(words) == 1:
        return kinds[0]
    # In "Roll min" and "Die result" it is not the last word that decides.
    if HeadingKind.ROLL in kinds:
        for kind in kinds:
            if kind in (HeadingKind.LOW, HeadingKind.HIGH):
                return kind
        return HeadingKind.ROLL
    return kinds[-1] if kinds[-1] in (HeadingKind.NAME, HeadingKind.TEXT) else None


def names_a_roll(heading: str) -> bool:
    """Returns whether the heading is a word for a roll, or mentions dice."""
    return heading_kind(heading) is HeadingKind.ROLL or (
        len(heading) <= 60 and bool(mentioned(heading))
    )
