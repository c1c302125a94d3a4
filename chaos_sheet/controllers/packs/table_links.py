"""Finds the tables that an imported row says to roll on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from attrs import evolve, fields_dict, frozen

from chaos_sheet.domain.games.registry import GENERAL, tables_of
from chaos_sheet.domain.words import searchable
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Table
from chaos_sheet.exchange.table_import.infer_dice import mentioned
from chaos_sheet.exchange.table_import.types import ImportedRow

_COUNTS = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4, "five": 5}
_COUNT = r"once|twice|thrice|(?:one|two|three|four|five|[1-9]|\d?d\d\d?) (?:more )?times?"
_ROLL = re.compile(
    rf"\b(?P<verb>re-?roll|roll)\b(?P<how>(?: again| more| (?:{_COUNT}))*)"
    r"(?P<on>(?: an? )?(?: ?\d?d(?:\d+|%))? (?:on|from) )?"
)
_AFTER_NAME = re.compile(rf"[\"'”]?(?: (?:sub-?)?table| chart| below| above| again| (?:{_COUNT}))*")
_WORD = re.compile(r"[^\W_]+")
_CONDITION = re.compile(
    r"\b(?:if|when|whenever|unless|until|after|each|every|per|or|may|can|not|never|otherwise"
    r"|on (?:an? )?(?:\d+|roll|\d?d\d+|hit|miss|fail\w*|success)"
    r"|higher|lower|better|worse|best|worst|choose|pick|either)\b"
)
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)")
_IGNORING = re.compile(r"\b(?:ignor|re-?roll|disregard).*")
_SPEAKS_OF_TABLE = re.compile(r"\b(?:roll|see)\b[^.]{0,60}\btable\b|\broll(?: \S+){0,2} on\b", re.I)
_THIS_TABLE = ("this", "same", "this same")
_MOST_ROLLS = 20
_LONGEST_NAME = 200
_LONGEST_SENTENCE = 300


@frozen
class Target:
    """A table that a link can lead to."""

    id: str
    name: str
    times: Dice | None = None
    """The dice for how often to roll on it, as in "Roll D3 times on …"."""


class LinkTargets:
    """The tables that the rows of one game's imported tables can roll on, by name.

    Of tables that share a name, the first is taken: those imported together, then the game's, then
    those of no game. A table of no game can also roll on any game's.
    """

    def __init__(
        self, library: Library, game: str, imported: Iterable[tuple[Target, Sequence[str]]]
    ) -> None:
        """`imported` has each table of the import, with the other names that it goes by."""
        self.library = library
        self._by_name: dict[str, Target] = {}
        for target, other_names in imported:
            for name in (target.name, *other_names):
                self._by_name.setdefault(_key(name), target)
        files = [
            *library.in_folder(game),
            *(library if game == GENERAL else library.in_folder(GENERAL)),
        ]
        for file in files:
            if isinstance(file, Table):
                self._by_name.setdefault(_key(file.name), Target(file.id, file.name))
        self._by_name.pop("", None)

    def find(self, name: str) -> Target | None:
        return self._by_name.get(_key(name))


def roll_effect(game: str) -> type[RollOn] | None:
    """Returns the game's effect for a further roll, or None if its tables make none."""
    kinds = tables_of(game).vocabulary.effects
    return next((kind for kind in kinds if issubclass(kind, RollOn)), None)


def effect_for(roll_on: type[RollOn], link: Target) -> RollOn:
    fields: dict[str, Any] = {"times": link.times} if link.times else {}
    return roll_on(table=link.id, **fields)


def _takes_dice(id: str) -> bool:
    roll_on = roll_effect(id)
    return roll_on is not None and "times" in fields_dict(roll_on)


def links_of(row: ImportedRow, own: Target, targets: LinkTargets) -> list[Target]:
    """Returns a table for each roll that a row of the table `own` is sure to make."""
    if row.effects:
        return list(_rolls_in(row.effects, own, targets))
    marked: list[Target] = []
    for link in row.links:
        target = targets.find(link.target)
        if target and not _is_under_condition(link.label, f"{row.name}. {row.text}"):
            marked += [target] * link.times
    # A name such as "Roll twice" only sums up what the text says in full.
    said = list(_rolls_in(row.text, own, targets))
    if not said and not row.name.endswith("…"):
        said = list(_rolls_in(row.name, own, targets))
    said_ids = {target.id for target in said}
    return said + [target for target in marked if target.id not in said_ids]


def speaks_of_table(row: ImportedRow) -> bool:
    return bool(row.links or _SPEAKS_OF_TABLE.search(f"{row.name}. {row.text}. {row.effects}"))


def is_only_a_link(name: str, text: str, links: Sequence[Target]) -> bool:
    """Returns whether a row is no result in itself, and only leads to others."""
    if _ROLL.match(searchable(name)):
        return True
    return any(_key(name) == _key(link.name) for link in links) and not text


def _rolls_in(text: str, own: Target, targets: LinkTargets) -> Iterator[Target]:
    """Yields a table for each "Roll on …" or "Roll again" that is under no condition."""
    for line in searchable(text).splitlines():
        for roll in islice(_ROLL.finditer(line), _MOST_ROLLS):
            if roll["on"]:
                tables, rest = _named_tables(line[roll.end() :], own, targets)
            elif roll["how"] or roll["verb"] != "roll":
                tables = [own]
                rest = line[roll.end() :]
            else:
                continue
            trailing = _AFTER_NAME.match(rest)
            assert trailing is not None
            before = _SENTENCE_END.split(line[: roll.start()][-_LONGEST_SENTENCE:])[-1]
            after = _SENTENCE_END.split(rest[trailing.end() :][:_LONGEST_SENTENCE])[0]
            if not _is_certain(before, after, names_table=bool(roll["on"])):
                continue
            how_often = roll["how"] + trailing[0]
            dice = mentioned(how_often)
            if not dice:
                yield from tables * _count(how_often)
            elif _takes_dice(own.id):
                yield from (evolve(table, times=dice[0]) for table in tables)


def _named_tables(words: str, own: Target, targets: LinkTargets) -> tuple[list[Target], str]:
    """Returns the tables that the words start with, joined by "and", and the words left over."""
    found = None
    for word in _WORD.finditer(words[:_LONGEST_NAME]):
        name = words[: word.end()]
        target = own if _key(name) in _THIS_TABLE else targets.find(name)
        if target:
            found = target, words[word.end() :].removeprefix(")")
    if found is None:
        return [], words
    target, rest = found
    if joint := re.match(r"(?:,? and|,) (?:on )?", rest):
        others, left_over = _named_tables(rest[joint.end() : _LONGEST_SENTENCE], own, targets)
        if others:
            return [target, *others], left_over
    return [target], rest


def _is_certain(before: str, after: str, names_table: bool) -> bool:
    """Returns whether the rest of its sentence leaves a roll as a plain order to the GM."""
    starts_clause = re.search(r"(?:^|[,;:(–—-]|\bthen|\band)$", before.strip())
    # "Roll twice for damage" is not about a table, and "Roll on Gifts of Khorne" not about Gifts.
    ends_clause = re.match(r"\s*(?:$|[,;:()–—-]|(?:and|then|ignoring)\b)", after)
    gives_purpose = names_table and re.match(r" (?:for|to|instead)\b", after)
    has_condition = _CONDITION.search(f"{before} {_IGNORING.sub('', after)}")
    return bool(starts_clause and (ends_clause or gives_purpose) and not has_condition)


def _is_under_condition(label: str, words: str) -> bool:
    """Returns whether the sentence that holds a link's label makes it depend on something."""
    before, _, after = words.rpartition(label)
    sentence = f"{_SENTENCE_END.split(before)[-1]} {_SENTENCE_END.split(after)[0]}"
    return bool(_CONDITION.search(searchable(sentence)))


def _count(words: str) -> int:
    for word in words.split():
        if word.isdecimal() or word in _COUNTS:
            return _COUNTS.get(word) or int(word)
    return 1


def _key(name: str) -> str:
    """Returns a table's name without its case, accents, punctuation, "the" or "table"."""
    words = " ".join(_WORD.findall(searchable(name).replace("'", "")))
    return words.removeprefix("the ").removesuffix(" table")
