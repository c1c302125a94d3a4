"""Sentences for what someone did and suffered in a battle, read from the notes of his step."""

import re
from collections.abc import Mapping

from chaos_sheet.domain.games.champions.sheets.step_summaries import gain_name
from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.games.champions.telling.naming import (
    ToldStep,
    ops_of,
    times_over,
)
from chaos_sheet.domain.games.champions.world.outsiders import MEANWHILE
from chaos_sheet.domain.phrases import listed, number_word
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.operations import Gain
from chaos_sheet.domain.words import plural_of

_CREDIT = re.compile(r"(?P<deed>.+?)( ×(?P<times>\d+))?: -?[\d/½¼¾⅓⅔ ]+\.")
_VICTIM = re.compile(r"an? (?P<noun>enemy|ally|wizard|follower|champion|\w+$)")
_FORFEIT = "All forfeit: "
_AWARD = "The GM's award"
_PLAIN_KILL = "Kill an enemy"
_PAST_TENSES = {"Kill": "killed", "Slay": "slew", "Give": "gave"}


def is_account(note: str) -> bool:
    """Returns whether a note belongs to the sum of what a battle earned."""
    is_credit = _CREDIT.fullmatch(note) is not None
    return is_credit or note == "Slain." or note.startswith((_FORFEIT, "Rewards earned"))


def conduct(event: ToldStep) -> list[str]:
    """Returns what he did and suffered, as clauses that follow his name or a pronoun."""
    character, step = event
    victories = {deed.name for deed in character.god.deeds if deed.victory}
    deeds = {}
    offences = []
    for note in step.notes:
        credit = _CREDIT.fullmatch(note)
        if note.startswith(_FORFEIT):
            taboo = note.removeprefix(_FORFEIT).removesuffix(".")
            offences.append(f"forfeited {character.god.name}'s favour {_by_doing(taboo)}")
        elif credit and credit["deed"] not in (*victories, _AWARD, "Rewards earned"):
            deeds[credit["deed"]] = int(credit["times"] or 1)
    if step.occasion == MEANWHILE:
        # The event has told of his shame in its own words.
        offences = []
    clauses = [_deeds(deeds) if _are_news(deeds, step) else "", *offences, _injuries(step)]
    return [clause for clause in clauses if clause]


def _are_news(times_by_name: Mapping[str, int], step: Step) -> bool:
    """Returns whether deeds are more than one plain kill, or than any against outsiders."""
    if not all(name.startswith(_PLAIN_KILL) for name in times_by_name):
        return True
    return step.occasion != MEANWHILE and sum(times_by_name.values()) > 1


def _deeds(times_by_name: Mapping[str, int]) -> str:
    """Returns deeds as one clause, such as "killed three enemies and a wizard"."""
    objects_by_verb: dict[str, list[str]] = {}
    for name, times in times_by_name.items():
        verb, _, rest = name.removesuffix(", not a follower").partition(" ")
        if verb in _PAST_TENSES:
            objects_by_verb.setdefault(_PAST_TENSES[verb], []).append(_repeated(rest, times))
        else:
            objects_by_verb.setdefault("did the deed", []).append(_repeated(f"“{name}”", times))
    return listed([f"{verb} {listed(objects)}" for verb, objects in objects_by_verb.items()])


def _repeated(words: str, times: int) -> str:
    if times == 1:
        return words
    if victim := _VICTIM.match(words):
        noun = victim["noun"]
        plural = noun if noun.endswith("i") else plural_of(noun)
        return f"{number_word(times)} {plural}{words[victim.end() :]}"
    return f"{words} {times_over(times)}"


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
