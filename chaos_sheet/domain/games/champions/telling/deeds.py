"""Sentences for what someone did and suffered in a battle, read from the notes of his step."""

import re

from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.games.champions.telling.naming import Event, gain_name, ops_of
from chaos_sheet.domain.phrases import listed, number_word
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.operations import Gain

_CREDIT = re.compile(r"(?P<deed>.+?)( ×(?P<times>\d+))?: -?[\d/½¼¾⅓⅔ ]+\.")
_FORFEIT = "All forfeit: "
_AWARD = "The GM's award"
_PAST_TENSES = {"Kill": "killed", "Slay": "slew", "Give": "gave"}


def is_account(note: str) -> bool:
    """Returns whether a note belongs to the sum of what a battle earned."""
    is_credit = _CREDIT.fullmatch(note) is not None
    return is_credit or note == "Slain." or note.startswith((_FORFEIT, "Rewards earned"))


def conduct(event: Event) -> list[str]:
    """Returns what he did and suffered, as clauses that follow his name or a pronoun."""
    character, step = event
    victories = {deed.name for deed in character.god.deeds if deed.victory}
    deeds = []
    offences = []
    for note in step.notes:
        credit = _CREDIT.fullmatch(note)
        if note.startswith(_FORFEIT):
            taboo = note.removeprefix(_FORFEIT).removesuffix(".")
            offences.append(f"forfeited {character.god.name}'s favour {_by_doing(taboo)}")
        elif credit and credit["deed"] not in (*victories, _AWARD, "Rewards earned"):
            deeds.append(_deed(credit["deed"], int(credit["times"] or 1)))
    clauses = [listed(deeds), *offences, _injuries(step)]
    return [clause for clause in clauses if clause]


def _deed(name: str, times: int) -> str:
    verb, _, rest = name.partition(" ")
    if verb not in _PAST_TENSES:
        done = f"did the deed “{name}”"
    else:
        done = f"{_PAST_TENSES[verb]} {rest}".replace(", not a follower", "")
    if times == 1:
        return done
    return f"{done} ({'twice' if times == 2 else f'{number_word(times)} times'})"


def _by_doing(taboo: str) -> str:
    if taboo.partition(" ")[0].endswith("ing"):
        return f"by {taboo[0].lower()}{taboo[1:]}"
    return f"({taboo})"


def _injuries(step: Step) -> str:
    gains = [gain for gain in ops_of(step, Gain) if gain.kind is Kind.INJURY]
    lasting = [
        gain_name(gain).lower()
        for gain in gains
        if not any(isinstance(effect, Injury) and effect.wounds for effect in gain.lasting)
    ]
    if lasting:
        return f"came away badly hurt ({', '.join(lasting)})"
    return "came away wounded" if gains else ""
