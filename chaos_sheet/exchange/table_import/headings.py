"""What the heading of a column says that it holds."""

import re
from enum import Enum, auto

from chaos_sheet.exchange.table_import.infer_dice import mentioned, without_dice


class Says(Enum):
    ROLL = auto()
    LOW = auto()
    HIGH = auto()
    WEIGHT = auto()
    NAME = auto()
    TEXT = auto()
    STATISTIC = auto()


_WORDS = {
    Says.ROLL: "roll rolls range dice die d # no nr number total score wurf würfel tiro dado rzut "
    "jet dé tirada",
    Says.LOW: "min minimum low lowest lower from start von da od",
    Says.HIGH: "max maximum high highest upper to end bis do",
    Says.WEIGHT: "weight weights weighting chance odds probability frequency % gewicht peso waga",
    Says.NAME: "name names title result results outcome entry item ergebnis nome risultato nazwa "
    "wynik nom résultat nombre resultado",
    Says.TEXT: "text effect effects description desc detail details note notes rule rules meaning "
    "beschreibung effekt wirkung descrizione effetto opis efekt effet efecto descripción",
    Says.STATISTIC: "level lvl hd ac xp cost price rank tier year age qty quantity stufe",
}
_SAYS = {word: says for says, words in _WORDS.items() for word in words.split()}


def says(heading: str) -> Says | None:
    if len(heading) > 60:
        return None
    words = re.findall(r"[^\W\d_]+|[#%]", without_dice(heading).lower())
    meanings = [_SAYS.get(word) for word in words]
    if len(words) > 2 or not any(meanings):
        return Says.ROLL if mentioned(heading) and not words else None
    if len(words) == 1:
        return meanings[0]
    # In "Roll min" and "Die result" it is not the last word that decides.
    if Says.ROLL in meanings:
        return next((m for m in meanings if m in (Says.LOW, Says.HIGH)), Says.ROLL)
    return meanings[-1] if meanings[-1] in (Says.NAME, Says.TEXT) else None


def names_a_roll(heading: str) -> bool:
    return says(heading) is Says.ROLL or (len(heading) <= 60 and bool(mentioned(heading)))
