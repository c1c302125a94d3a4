"""Finding the story tables, and what is wrong with their rows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from chaos_sheet.domain.free_rolls import ALTERNATIVES
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.games.champions.slots import SLOT, faults_in_slots, slots_in, words_of
from chaos_sheet.domain.games.champions.story.lines import StoryPart
from chaos_sheet.domain.games.champions.story.templates import HOOK_SLOTS, NEEDS_BY_ID, Need, Slot
from chaos_sheet.engine.check import Problem
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Row, Table

_PREFIX = f"{GAME}/story-"
STORY_TABLES = f"{_PREFIX}*"
"""A pattern of the ids of all the story tables."""
GENERAL = "general"
DETAIL = "detail"
_SLOTS = tuple(Slot)
_NEEDS = frozenset(Need)


def story_table_id(owner: str, topic: str) -> str:
    """Returns the id of a story table. Its `owner` is a god's id, GENERAL or DETAIL."""
    return f"{_PREFIX}{owner}-{topic}"


def is_story_table(id: str) -> bool:
    return id.startswith(_PREFIX)


def find_story_table(library: Library, owner: str, topic: str) -> Table | None:
    """Returns a story table, or None if there is none. One that is unreadable raises RuleError."""
    id = story_table_id(owner, topic)
    if library.find(id) is None and id not in library.unreadable:
        return None
    return library.table(id)


def story_problems(library: Library) -> Iterator[Problem]:
    for file in library.in_folder(GAME):
        if isinstance(file, Table) and is_story_table(file.id):
            for row, text_faults in zip(file.entries, _faults_in_texts(file), strict=True):
                for fault in (*text_faults, *_faults_in_needs(library, row)):
                    yield Problem(file.id, row.id, f"{fault} The row is never rolled.", file.file)
        elif isinstance(file, Table):
            for row in file.entries:
                if row.needs:
                    yield Problem(file.id, row.id, "only a story table heeds needs.", file.file)


@lru_cache(maxsize=512)
def _faults_in_texts(table: Table) -> Sequence[Sequence[str]]:
    """Cached, as the workshop checks every table after each change to one of them."""
    return [list(faults_in_text(row)) for row in table.entries]


def faults_in_text(row: Row) -> Iterator[str]:
    text = words_of(row)
    yield from faults_in_slots(text, _SLOTS)
    if not row.home.endswith(f"-{StoryPart.HOOK}"):
        for slot in sorted(slots_in(text) & HOOK_SLOTS):
            yield f"only a hook may name {{{slot}}}."
    plain = ALTERNATIVES.sub("", SLOT.sub("", text))
    if set(plain) & set("[|]") or set(SLOT.sub("", text)) & set("{}"):
        yield "a bracket is astray. Write a slot like {god}, and alternatives like [this|that]."
    if row.text and set(row.name) & set("{}[]"):
        yield "a row's name may have no slots or alternatives."


def _faults_in_needs(library: Library, row: Row) -> Iterator[str]:
    for need in row.needs:
        kind, _, id = need.partition(":")
        if kind in NEEDS_BY_ID:
            refs = (f"{home}/{id}" for home in NEEDS_BY_ID[kind])
            if not any(library.find_entry(ref, Entry) for ref in refs):
                yield f'needs "{need}", but there is no {kind} with the id "{id}".'
        elif need not in _NEEDS:
            known = ", ".join([*Need, *(f"{known_kind}:ID" for known_kind in NEEDS_BY_ID)])
            yield f'"{need}" is no need. The needs are {known}.'
