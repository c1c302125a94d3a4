"""All the tables in use: packs laid one over another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, reduce
from typing import Protocol, TypeVar

from attrs import evolve, field, frozen

from chaos_sheet.engine.tables import Catalogue, Effect, Entry, Row, RuleError, Table

E = TypeVar("E", bound=Entry)


@frozen(kw_only=True)
class Vocabulary:
    """What one game's table files may say."""

    effects: tuple[type[Effect], ...]
    entry_types: Mapping[str, type[Entry]]
    """The catalogues whose entries have keys of their own, by a pattern of their ids."""
    gives: tuple[str, ...] = ()
    """The values allowed for `gives`. If empty, the editor hides `limit` and `looks` too."""
    usually_gives: Mapping[str, str] = field(factory=dict)
    """The default `gives`, by a pattern of file ids."""
    tags: tuple[str, ...] = ()
    tables_with_needs: str = ""
    """A pattern of the ids of the tables whose rows may have `needs`."""

    def takes_needs(self, file_id: str) -> bool:
        return fnmatchcase(file_id, self.tables_with_needs)

    def default_gives(self, file_id: str) -> str | None:
        """Returns what the rows of this file give when it does not say."""
        for pattern, gives in self.usually_gives.items():
            if fnmatchcase(file_id, pattern):
                return gives
        return None

    def entry_type(self, file_id: str, rolled: bool) -> type[Entry]:
        """Returns the class of the entries in this file."""
        if rolled:
            return Row
        for pattern, kind in self.entry_types.items():
            if fnmatchcase(file_id, pattern):
                return kind
        return Entry


class PackContents(Protocol):
    """What a library needs of a pack."""

    @property
    def by_id(self) -> Mapping[str, Catalogue]:
        """The files. A pack may put off reading each until it is asked for."""

    @property
    def unreadable(self) -> Mapping[str, str]: ...


@frozen
class Pack:
    """A pack whose files are all in memory."""

    files: Sequence[Catalogue]
    unreadable: Mapping[str, str] = field(factory=dict)
    """Why each unreadable file could not be read, by the id that it would have had."""

    @cached_property
    def by_id(self) -> Mapping[str, Catalogue]:
        return {file.id: file for file in self.files}


class _PackError(RuleError):
    """The error for a table or entry, `wanted`, whose absence a pack explains."""

    def __init__(self, pack: str, wanted: str) -> None:
        super().__init__(pack, wanted)
        self.pack = pack
        self._wanted = wanted


class PackOff(_PackError):
    """The error for a table or entry that is in an installed pack which is not in use."""

    def __str__(self) -> str:
        return f'{self._wanted} is in the pack "{self.pack}", which is not in use.'


class PackMissing(_PackError):
    """The error for a table or entry that no pack has, while a pack in use is not installed."""

    def __str__(self) -> str:
        return f'The pack "{self.pack}" is missing, and no other has "{self._wanted}".'


class Library:
    """The tables in use. Each file is layered from the packs when it is first asked for."""

    def __init__(
        self,
        packs: Iterable[PackContents],
        packs_off: Mapping[str, PackContents] | None = None,
        packs_missing: Sequence[str] = (),
    ) -> None:
        """`packs_off` and `packs_missing` give no tables. They only explain why one is absent."""
        self._packs_off = packs_off or {}
        self.packs_missing = packs_missing
        self._packs = list(packs)
        self._layered: dict[str, Catalogue] = {}
        self._entries: dict[str, Entry] = {}
        """The entries that have been asked for, by ref."""
        self.unreadable: dict[str, str] = {}
        for pack in self._packs:
            self.unreadable |= pack.unreadable
            # A table replaces the whole of what lies beneath it, readable or not.
            for id in self.unreadable.keys() & pack.by_id.keys():
                if isinstance(pack.by_id[id], Table):
                    del self.unreadable[id]

    def __iter__(self) -> Iterator[Catalogue]:
        """Iterates over every game's files, which reads them all. `in_folder` reads fewer."""
        return self._files_from("")

    def in_folder(self, folder: str) -> Iterator[Catalogue]:
        return self._files_from(f"{folder}/")

    def find(self, id: str) -> Catalogue | None:
        """Returns a table or catalogue, or None if it is absent or unreadable."""
        if id in self._layered:
            return self._layered[id]
        versions = [pack.by_id[id] for pack in self._packs if id in pack.by_id]
        if id in self.unreadable or not versions:
            return None
        self._layered[id] = reduce(_laid_over, versions)
        return self._layered[id]

    def catalogue(self, id: str) -> Catalogue:
        """Returns a table or catalogue. Raises RuleError if it is absent or unreadable."""
        if (file := self.find(id)) is not None:
            return file
        # Falling back to the file beneath would roll on rules that the GM has replaced.
        if id in self.unreadable:
            raise RuleError(self.unreadable[id])
        raise self.why_absent(id) or RuleError(f'There is no table "{id}".')

    def table(self, id: str) -> Table:
        table = self._layered.get(id) or self.catalogue(id)
        if not isinstance(table, Table):
            raise RuleError(f'"{id}" is a catalogue, not a table that is rolled on.')
        return table

    def entries(self, id: str, kind: type[E]) -> list[E]:
        return [entry for entry in self.catalogue(id).entries if isinstance(entry, kind)]

    def entry(self, ref: str, kind: type[E]) -> E:
        """Returns the entry for a ref, which is "file id/entry id". Raises RuleError if none."""
        entry = self._entries.get(ref)
        if entry is None:
            entry = self._look_up(ref)
            self._entries[ref] = entry
        if not isinstance(entry, kind):
            raise RuleError(f'"{ref}" is not a {kind.__name__.lower()}.')
        return entry

    def _look_up(self, ref: str) -> Entry:
        file_id, _, id = ref.rpartition("/")
        if not file_id:
            raise RuleError(f"\"{ref}\" should be a table's id, a slash and a row's id.")
        entry = self.catalogue(file_id).by_id.get(id)
        if entry is None:
            raise self.why_absent(file_id, id) or RuleError(f'There is no "{id}" in {file_id}.')
        return entry

    def find_entry(self, ref: str, kind: type[E]) -> E | None:
        try:
            return self.entry(ref, kind)
        except RuleError:
            return None

    def why_absent(self, file_id: str, entry_id: str = "") -> PackOff | PackMissing | None:
        """Returns the pack to blame for the lack of a file, or of an entry in it, if any is."""
        for name, pack in self._packs_off.items():
            file = pack.by_id.get(file_id)
            if file is not None and not entry_id:
                return PackOff(name, file.name)
            if file is not None and entry_id in file.by_id:
                return PackOff(name, file.by_id[entry_id].name)
        if self.packs_missing:
            return PackMissing(self.packs_missing[-1], f"{file_id}/{entry_id}".removesuffix("/"))
        return None

    def ids_in_packs_off(self) -> set[str]:
        """Returns the ids of the files in the installed packs that are not in use."""
        ids: set[str] = set()
        for pack in self._packs_off.values():
            ids.update(pack.by_id, pack.unreadable)
        return ids

    def name_of(self, ref: str) -> str:
        entry = self.find_entry(ref, Entry)
        return entry.name if entry else f"{ref} (missing)"

    def file_of(self, entry: Entry) -> str:
        """Returns the path of the file that an entry in use was read from."""
        versions = (pack.by_id.get(entry.home) for pack in reversed(self._packs))
        return next(file.file for file in versions if file and entry.id in file.by_id)

    def _files_from(self, prefix: str) -> Iterator[Catalogue]:
        ids = {id for pack in self._packs for id in pack.by_id if id.startswith(prefix)}
        return filter(None, map(self.find, sorted(ids)))


def _laid_over(beneath: Catalogue, file: Catalogue) -> Catalogue:
    """Returns the result of laying one version of a file over another.

    A table replaces the whole file. A catalogue replaces, adds and removes single entries.
    """
    if isinstance(file, Table) or isinstance(beneath, Table):
        return file
    merged = {**beneath.by_id, **file.by_id}.values()
    return evolve(beneath, entries=[entry for entry in merged if entry.id not in file.removed])
