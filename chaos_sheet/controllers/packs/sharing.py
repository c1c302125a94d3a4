"""Sharing some or all of a pack as one file, with or without the text of the GM's book."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from attrs import evolve, frozen

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack
from chaos_sheet.controllers.packs.parts import Part, files_of, needed_by
from chaos_sheet.engine.tables import Catalogue, Entry, Source
from chaos_sheet.errors import UserError
from chaos_sheet.storage.pack_archives import write_archive

E = TypeVar("E", bound=Entry)
_MOST_WORDS_IN_A_NAME = 5


@frozen
class SharePlan:
    """What would go into a shared file."""

    parts: Sequence[Part]
    left_out: Sequence[Part]
    """The book's versions of what is shipped. The friend's own, or the shipped ones, will do."""
    with_book_text: bool

    def write(self, path: Path) -> None:
        files = files_of(self.parts)
        if not self.with_book_text:
            files = [_without_book_text(file) for file in files]
        write_archive(files, path)


def plan_share(
    pack_editor: PackEditor, pack: InstalledPack, chosen: Sequence[Part], with_book_text: bool
) -> SharePlan:
    """Returns the plan for sharing these parts of a pack, with all that they need of the GM's."""
    packs = pack_editor.in_use
    if pack not in packs:
        packs.append(pack)
    wanted = [*chosen, *needed_by(chosen, packs)]
    if with_book_text:
        return SharePlan(wanted, (), with_book_text)
    shipped = pack_editor.document.installed.shipped
    targets = {reference.target for part in wanted for reference in part.references()}
    left_out = [part for part in wanted if _shipped_will_do(part, shipped, targets)]
    left_out_refs = {part.ref for part in left_out}
    # What only a left-out part refers to is no longer needed.
    kept = [part for part in chosen if part.ref not in left_out_refs]
    needed = needed_by(kept, packs, skipping=left_out_refs)
    return SharePlan([*kept, *needed], left_out, with_book_text)


def check_can_be_shared(pack: InstalledPack) -> None:
    for id in pack.unreadable:
        pack.check_readable(id)
    if not pack.files:
        raise UserError(f"There are no tables in {pack.name} yet.")


def _shipped_will_do(part: Part, shipped: InstalledPack, targets: set[str]) -> bool:
    """Returns whether a part is the book's version of something shipped, and can be left out.

    It cannot if one of `targets` is a row that only the book's version has.
    """
    if not (part.is_from_book and part.is_in(shipped)):
        return False
    shipped_entries = shipped.files[part.file.id].by_id
    return all(entry.id in shipped_entries for entry in part.entries if entry.ref in targets)


def _without_book_text(file: Catalogue) -> Catalogue:
    if file.source is Source.MY_BOOK:
        file = evolve(file, text="")
    return evolve(file, entries=[_entry_without_book_text(entry) for entry in file.entries])


def _entry_without_book_text(entry: E) -> E:
    """Returns an entry with a pointer to the book for its text. Its figures and effects stay."""
    if entry.source is not Source.MY_BOOK:
        return entry
    text = f"See the book, page {entry.page}." if entry.page else "See the book."
    # A table of one column has each whole result for its name.
    is_a_sentence = len(entry.name.split()) > _MOST_WORDS_IN_A_NAME
    name = "From the book" if is_a_sentence else entry.name
    return evolve(entry, name=name, text=text, looks="", other_looks=())
