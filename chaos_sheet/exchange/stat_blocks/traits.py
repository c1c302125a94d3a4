"""Finding the catalogue's traits in a stat block's special rules.

Only plain statements count. Anything negated, conditional or about someone else is left unused.
"""

import re
from collections.abc import Sequence

from chaos_sheet.engine.tables import Entry

_CONDITION = re.compile(r"\b(?:if|unless|when|while|only|except|until|once|after|during)\b")
_NEGATION = re.compile(r"\b(?:not?|none|never|cannot|nor|neither)\b|n['’]t\b")
_BETWEEN_CLAUSES = re.compile(r"(?:,|\band\b|\bbut\b|&)(?![^(]*\))")
_OPENING_WORDS = {"he", "she", "it", "they", "the", "these", "is", "are", "also", "all", "can"}
_VERB = re.compile(r"(causes?|immune to|subject to|suffers? from|prone to|has|have)(?: all)? ")
# Two of the verbs are a part of the trait's name.
_IN_THE_NAME = {"cause": "causes ", "causes": "causes ", "immune to": "immune to "}
_OTHER_WORDS = {
    r"^regenerates?(?: wounds)?\b": "regeneration",
    r"^(?:flies|fly)\b": "flight",
    r"^psycholog\w+(?: (?:rules|effects|tests))?": "psychology",
}
_QUALIFIER = re.compile(r"$| ?[(:]| (?:\d|[-–—] |(?:in|against|towards|as|like|to \d)\b)")


def traits_in(sentence: str, title: str, traits: Sequence[Entry]) -> tuple[list[Entry], bool]:
    """Returns the traits that a sentence gives, and whether that is all that it says.

    `title` is the block's, whose words may be the subject of the sentence.
    """
    sentence = " ".join(sentence.casefold().split()).strip(".;")
    if _CONDITION.search(sentence):
        return [], False
    own_words = re.findall(r"[^\W\d]+", title.casefold())
    opening_words = {*_OPENING_WORDS, *own_words, *(f"{word}s" for word in own_words)}
    found = []
    is_all = True
    # The verb carries on through a list. None stands for one that is unknown or negated.
    verb: str | None = ""
    for clause in filter(str.strip, _BETWEEN_CLAUSES.split(sentence)):
        words = clause.split()
        while len(words) > 1 and words[0] in opening_words:
            del words[0]
        clause = " ".join(words)
        if _NEGATION.search(clause):
            verb = None
        elif match := _VERB.match(clause):
            verb = _IN_THE_NAME.get(match[1], "")
            clause = clause[match.end() :]
        elif re.match(r"regenerates?\b|flies\b", clause):
            verb = ""
        said = "" if verb is None else verb + _in_catalogues_words(clause)
        trait = next((trait for trait in traits if _is_named(trait, said)), None)
        if trait:
            found.append(trait)
        elif verb == "" and len(words) > 1:
            verb = None
        is_all = is_all and trait is not None and said == trait.name.casefold()
    return found, is_all


def _in_catalogues_words(clause: str) -> str:
    for pattern, word in _OTHER_WORDS.items():
        clause = re.sub(pattern, word, clause)
    return clause


def _is_named(trait: Entry, said: str) -> bool:
    name = trait.name.casefold()
    return said.startswith(name) and _QUALIFIER.match(said, len(name)) is not None
