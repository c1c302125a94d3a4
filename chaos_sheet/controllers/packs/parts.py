"""The parts of a pack that can be moved or shared one by one, and what each of them needs."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from chaos_sheet.controllers.packs.installed import InstalledPack
from chaos_sheet.engine.tables import Catalogue, Entry, Reference, Source, Table


@frozen
class Part:
    """A whole table, or one entry of a catalogue, as one pack has it.

    With no `entry`, a catalogue's part is its list of the entries that it removes.
    """

    pack: InstalledPack
    file: Catalogue
    entry_id: str = ""

    @property
    def entry(self) -> Entry | None:
        return self.file.by_id.get(self.entry_id)

    @property
    def ref(self) -> str:
        return self.entry.ref if self.entry else self.file.id

    @property
    def entries(self) -> Sequence[Entry]:
        if isinstance(self.file, Table):
            return self.file.entries
        return [self.entry] if self.entry else []

    @property
    def name(self) -> str:
        """Returns its name, without that of its catalogue."""
        if self.entry:
            return self.entry.name
        if isinstance(self.file, Table):
            return self.file.name
        return f"{len(self.file.removed)} removed" if self.file.removed else "No entries"

    @property
    def full_name(self) -> str:
        return self.name if isinstance(self.file, Table) else f"{self.file.name}: {self.name}"

    @property
    def has_book_text(self) -> bool:
        """Returns whether any of it is from the GM's book."""
        if isinstance(self.file, Table) and self.file.source is Source.MY_BOOK:
            return True
        return any(entry.source is Source.MY_BOOK for entry in self.entries)

    @property
    def is_from_book(self) -> bool:
        """Returns whether it has the book's text, and no row that is the GM's own work."""
        return self.has_book_text and all(entry.source is not Source.MINE for entry in self.entries)

    def references(self) -> Iterator[Reference]:
        for entry in self.entries:
            yield from entry.references()

    def is_in(self, pack: InstalledPack) -> bool:
        """Returns whether a pack has its own version of this table or entry."""
        file = pack.files.get(self.file.id)
        if file is None:
            return False
        return isinstance(file, Table) or self.entry_id in file.by_id


def parts_of(pack: InstalledPack, file: Catalogue) -> list[Part]:
    """Returns the parts of one of a pack's files."""
    if isinstance(file, Table):
        return [Part(pack, file)]
    parts = [Part(pack, file, entry.id) for entry in file.entries]
    if file.removed or not parts:
        parts.append(Part(pack, file))
    return parts


def needed_by(
    chosen: Sequence[Part], packs: Sequence[InstalledPack], skipping: Iterable[str] = ()
) -> list[Part]:
    """Returns the other parts that these refer to, directly or through one another.

    Each is taken from the last of `packs` that has it. What none of them has is not followed,
    and nor are the refs in `skipping`.
    """
    seen = {part.ref for part in chosen}.union(skipping)
    waiting = deque(chosen)
    needed = []
    while waiting:
        for reference in waiting.popleft().references():
            part = _find(reference, packs)
            if part is not None and part.ref not in seen:
                seen.add(part.ref)
                needed.append(part)
                waiting.append(part)
    return needed


def _find(reference: Reference, packs: Sequence[InstalledPack]) -> Part | None:
    if reference.kind is None:
        file_id = reference.target
        entry_id = ""
    else:
        file_id, _, entry_id = reference.target.rpartition("/")
    for pack in reversed(packs):
        file = pack.files.get(file_id)
        if isinstance(file, Table):
            return Part(pack, file)
        if file is not None and entry_id in file.by_id:
            return Part(pack, file, entry_id)
    return None


def files_of(parts: Iterable[Part]) -> list[Catalogue]:
    """Returns the files that hold these parts and no others."""
    by_file = defaultdict(list)
    for part in parts:
        by_file[part.file.id].append(part)
    files = []
    for same_file in by_file.values():
        file = same_file[0].file
        if not isinstance(file, Table):
            entries = [part.entry for part in same_file if part.entry]
            removals = (part.file.removed for part in same_file if part.entry is None)
            file = evolve(file, entries=entries, removed=next(removals, ()))
        files.append(file)
    return files
