"""Putting one entry into a table or a catalogue."""

from attrs import evolve

from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry


def home_with(library: Library, entry: Entry) -> Catalogue:
    """Returns the entry's file, with it in place of the one with its id, or else at the end."""
    file = library.catalogue(entry.home)
    return evolve(file, entries=list({**file.by_id, entry.id: entry}.values()))
