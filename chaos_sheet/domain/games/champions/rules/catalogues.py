"""Taking entries from the catalogues: by the name that the GM typed, or by chance."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.apply_effects import receive
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.wfrp.by_name import find_general, find_trapping
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Reword
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option
from chaos_sheet.engine.tables import Entry, RuleError

EntryT = TypeVar("EntryT", bound=Entry)
CATALOGUES = {
    Kind.SKILL: table_ids.SKILLS,
    Kind.TRAPPING: table_ids.TRAPPINGS,
    Kind.SPELL: table_ids.SPELLS,
}
_cached_option = lru_cache(maxsize=1024)(Option)
"""Every character is offered the same careers and spells, by the dozen."""


def receive_by_name(
    writer: CharacterWriter, kind: Kind, name: str, text: str = ""
) -> Procedure[None]:
    """Gives him something by name, with the figures of the catalogue's entry if it has one.

    A skill or a spell whose `text` differs from the entry's is the GM's own.
    """
    entries = writer.library.entries(CATALOGUES[kind], Entry) if kind in CATALOGUES else []
    is_trapping = kind is Kind.TRAPPING
    entry = find_trapping(entries, name) if is_trapping else find_general(entries, name)
    if entry is None or not (is_trapping or text in ("", entry.text)):
        writer.gain(kind, name=name, text=text)
        return
    context = yield from receive(writer, entry)
    is_as_in_catalogue = name.casefold() == entry.name.casefold() and text in ("", entry.text)
    if not is_as_in_catalogue and context.holding is not None:
        writer.do(Reword(context.holding, name, text or entry.text))


def draw_entry(
    prompt: str, likely: Sequence[EntryT], purpose: str, others: Sequence[EntryT] = ()
) -> Procedure[EntryT]:
    """Draws one of the `likely` entries. The GM may pick one of the `others` instead."""
    if not likely:
        raise RuleError(f"The catalogues offer nothing for: {prompt}.")
    by_id = {entry.id: entry for entry in (*likely, *others)}
    options = [_cached_option(entry.id, entry.name, entry.text) for entry in by_id.values()]
    drawn_id = yield from ask(Draw(prompt, options, purpose, among=len(likely)))
    return by_id[drawn_id]
