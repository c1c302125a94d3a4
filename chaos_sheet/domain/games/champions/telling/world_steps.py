"""Sentences for the steps in which places change hands, and grudges and schemes move on."""

import re

from chaos_sheet.domain.games.champions.telling.naming import ToldStep

_RETOLD = {
    r"Takes (.+)\.": "{name} took {0}.",
    r"Loses (.+), which goes free\.": "{name} lost {0}.",
    r"Inherits (.+) from .+\.": "{name} inherited {0}.",
    r"(.+) goes free\.": "{0} was rid of {name}.",
    r"(.+) go free\.": "{0} were rid of {name}.",
    r"The grudge against (.+) is settled\.": "{name}'s score with {0} was settled.",
    r"Begins a new scheme(.*)": "{name} began a new scheme{0}",
    r"Achieves the scheme(.*)": "{name} achieved the scheme{0}",
    r"The scheme (.+)": "{name}'s scheme {0}",
}
"""By the pattern of a step's note."""
_GRUDGE = re.compile(r"Bears a grudge against (.+), for (.+)\.")
_GRUDGES = (
    "{name} swore revenge on {0} for {1}.",
    "{name} would not forgive {0} for {1}.",
    "{name} meant to make {0} pay for {1}.",
)


def world_sentence(event: ToldStep) -> str:
    character, step = event
    note = " ".join(step.notes)
    if grudge := _GRUDGE.fullmatch(note):
        return _GRUDGES[step.seq % len(_GRUDGES)].format(*grudge.groups(), name=character.name)
    for pattern, form in _RETOLD.items():
        if match := re.fullmatch(pattern, note):
            return form.format(*match.groups(), name=character.name)
    return f"{character.name}: {note}"
