"""Telling a plain change to a row's holder from one that is conditional or someone else's.

It errs towards "not plain": a change that is missed can be added by hand, but one that is wrongly
made permanent goes unnoticed.
"""

import re
from collections.abc import Sequence

from chaos_sheet.domain.adjustments.vocabulary import Mention

_MASK = "\0"
_SENTENCE = re.compile(r"[^.!?\n]+")
_CLAUSE_BREAK = re.compile(
    rf"[,;:()\[\]—]| [-–] |\b(?:and|but|giving|granting|gaining|adding|for(?= {_MASK}))\b"
)
_HOLDER = (
    r"he|she|it|you|the[ ](?:champion|mutant|creature|character|model|hero|holder|bearer|wearer)"
)
_PLAIN_CLAUSE = re.compile(
    rf"""(?:\W|\b(?:{_HOLDER}|his|her|its|your|him|a|an|of|to|with|also|now
    |(?:gain|get|take|suffer|lose|add|give|grant|receive|cause|confer)s?|has|have|is
    |bonus|penalty|extra|effect|permanent(?:ly)?|for[ ](?:good|ever)
    |everywhere|all[ ]over|(?:on|to)[ ](?:all|every)[ ]locations?)\b)*""",
    re.VERBOSE,
)
_OTHERS = re.compile(
    r"""\b(?:(?:opponent|foe|victim|target|follower|friend|attacker|onlooker|viewer|other|unit
    |mount|steed|hound|minion|companion|servant|rider|comrade)s?|enem(?:y|ies)|all(?:y|ies)
    |retinue|warband|troops|men|any(?:one|body)|every(?:one|body)|some(?:one|body)|whoever|who
    |those|they|them|their|nearby|within|inflicts?|struck|bitten|touche[sd]|wounded)\b""",
    re.VERBOSE,
)
_CONDITION = re.compile(
    r"""\b(?:if|unless|when(?:ever)?|while|whilst|until|only|during|against|vs|versus|per|each
    |once|otherwise|either|or|may|can|instead|temporar(?:y|ily)|lasts?|lasting|chance|spend|pay|fail\w*
    |turns?(?![ ](?:in)?to\b)|(?:round|minute|hour|day|battle|combat|test)s?)\b""",
    re.VERBOSE,
)
_CIRCUMSTANCE = re.compile(
    r"\s*(?:at|in|on|by|for|under|after|before|near|without|mounted|outdoors|indoors|charging|flying)\b"
)
_STATE_OF_BEING = re.compile(r"\s*\w+(?:ed|ing)\s*")
"""A clause such as "Frenzied", in "Frenzied, he has +1 A"."""
_TIME_OR_PLACE = re.compile(
    r"\b(?:(?:at|by) (?:night|day|dusk|dawn)|in (?:the )?(?:dark|sun|day|moon|water|melee)\w*)\b"
)
_QUALIFIES_PREVIOUS_SENTENCE = re.compile(
    r"\W*(?:but )?(?:only|this|these|that|it (?:lasts|works|applies)|lasts|applies|until|while)\b"
)


def plain_mentions(text: str, mentions: Sequence[Mention], name_length: int = 0) -> list[Mention]:
    """Returns those that state a permanent, unconditional change to the holder.

    The text may begin with the row's name, in which no word but the first few is a condition.
    """
    masked = _masked(text, mentions, name_length)
    return [
        mention
        for mention in mentions
        if not _is_qualified(masked, mention.place[0]) and _has_only_plain_words(masked, mention)
    ]


def qualified_mentions(text: str, mentions: Sequence[Mention], name_length: int) -> list[Mention]:
    """Returns those that the text puts under a condition, or gives to someone else."""
    masked = _masked(text, mentions, name_length)
    return [mention for mention in mentions if _is_qualified(masked, mention.place[0])]


def _masked(text: str, mentions: Sequence[Mention], name_length: int) -> str:
    """Returns the text in small letters, with the mentions and an ordinary name blanked out."""
    # Lowering a few letters, such as "İ", lengthens the text, which would shift every place.
    masked = text.lower() if len(text.lower()) == len(text) else text
    for mention in mentions:
        start, end = mention.place
        masked = masked[:start] + _MASK * (end - start) + masked[end:]
    if _MASK not in masked[:name_length] and not _names_a_circumstance(masked[:name_length]):
        masked = " " * name_length + masked[name_length:]
    return masked


def _names_a_circumstance(name: str) -> bool:
    """Returns whether a row's name qualifies its text, as "At night" or "Followers" does."""
    is_phrase = re.match(r"(?:at|in|on|by|under|if|when|while|against|vs) ", name)
    bare_noun = re.sub(r"^(?:his|the|all) |\W+$", "", name)
    return bool(is_phrase or _OTHERS.fullmatch(bare_noun))


def _sentence_at(masked: str, place: int) -> re.Match[str]:
    return next(sentence for sentence in _SENTENCE.finditer(masked) if sentence.end() > place)


def _is_qualified(masked: str, place: int) -> bool:
    """Returns whether the mention at this place is conditional, or is about someone else."""
    sentence = _sentence_at(masked, place)
    if _has_qualifying_word(sentence[0]) or _QUALIFIES_PREVIOUS_SENTENCE.match(
        masked, sentence.end()
    ):
        return True
    earlier = masked[: sentence.start()]
    holder = re.search(rf"\b(?:{_HOLDER})\b", masked[sentence.start() : place])
    if holder is None and _has_qualifying_word(earlier):
        return True
    # After "He grows a tail", "it" is the tail.
    if holder and holder[0] == "it" and re.search(r"\b(?:he|his|she|her|you|your)\b", earlier):
        return True
    clauses = _CLAUSE_BREAK.split(sentence[0])
    if holder and _STATE_OF_BEING.fullmatch(clauses[0]):
        return True
    return any(
        _CIRCUMSTANCE.match(clause) and not _PLAIN_CLAUSE.fullmatch(clause) for clause in clauses
    )


def _has_qualifying_word(text: str) -> bool:
    return any(pattern.search(text) for pattern in (_OTHERS, _CONDITION, _TIME_OR_PLACE))


def _has_only_plain_words(masked: str, mention: Mention) -> bool:
    """Returns whether the mention's clause says nothing but that someone gains it."""
    sentence = _sentence_at(masked, mention.place[0])
    place = mention.place[0] - sentence.start()
    before = _CLAUSE_BREAK.split(sentence[0][: place + 1])[-1]
    after = _CLAUSE_BREAK.split(sentence[0][place + 1 :])[0]
    return _PLAIN_CLAUSE.fullmatch(before + after) is not None
