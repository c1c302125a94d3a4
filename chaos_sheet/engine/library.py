"""All the tables in use: packs laid one over another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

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
    """Without any, a game's rows have no `gives`, `limit` or `looks` to edit."""
    usually_gives: Mapping[str, str] = field(factory=dict)
    """For files that do not say, by a pattern of their ids."""
    tags: tuple[str, ...] = ()

    def default_gives(self, home: str) -> str | None:
        return next((g for ids, g in self.usually_gives.items() if fnmatchcase(home, ids)), None)

    def entry_type(self, home: str, rolled: bool) -> type[Entry]:
        own = (kind for ids, kind in self.entry_types.items() if fnmatchcase(home, ids))
        return Row if rolled else next(own, Entry)


@frozen
class Pack:
    files: Sequence[Catalogue]
    unreadable: Mapping[str, str] = field(factory=dict)
    """Why, by the id that the file would have had."""


class PackOff(RuleError):
    """What is wanted is in a pack that the GM has, but that is not in use."""

    def __init__(self, pack: str, wanted: str) -> None:
        super().__init__(pack, wanted)
        self.pack = pack
        self._wanted = wanted

    def __str__(self) -> str:
        return f'{self._wanted} is in the pack "{self.pack}", which is not in use.'


class PackMissing(RuleError):
    """What is wanted is in no pack here, and a pack that should be in use is not installed."""

    def __init__(self, pack: str, wanted: str) -> None:
        super().__init__(pack, wanted)
        self.pack = pack
        self._wanted = wanted

    def __str__(self) -> str:
        return f'The pack "{self.pack}" is missing, and no other has "{self._wanted}".'


class Library:
    def __init__(
        self,
        packs: Iterable[Pack],
        packs_off: Mapping[str, Pack] | None = None,
        packs_missing: Sequence[str] = (),
    ) -> None:
        """The packs that are off or missing serve only to say where something absent may be."""
        self._packs_off = packs_off or {}
        self.packs_missing = packs_missing
        self._files: dict[str, Catalogue] = {}
        self.unreadable: dict[str, str] = {}
        self._file_of_entry: dict[str, str] = {}
        for pack in packs:
            self.unreadable |= pack.unreadable
            for file in pack.files:
                self._lay(file)

    def __iter__(self) -> Iterator[Catalogue]:
        return (file for id, file in sorted(self._files.items()) if id not in self.unreadable)

    def find(self, id: str) -> Catalogue | None:
        return None if id in self.unreadable else self._files.get(id)

    def catalogue(self, id: str) -> Catalogue:
        # Falling back to the file beneath would roll on rules that the GM has replaced.
        if id in self.unreadable:
            raise RuleError(self.unreadable[id])
        if id not in self._files:
            raise self.why_absent(id) or RuleError(f'There is no table "{id}".')
        return self._files[id]

    def table(self, id: str) -> Table:
        table = self.catalogue(id)
        if not isinstance(table, Table):
            raise RuleError(f'"{id}" is a catalogue, not a table that is rolled on.')
        return table

    def entries(self, id: str, kind: type[E]) -> list[E]:
        return [entry for entry in self.catalogue(id).entries if isinstance(entry, kind)]

    def entry(self, ref: str, kind: type[E]) -> E:
        home, _, id = ref.rpartition("/")
        if not home:
            raise RuleError(f"\"{ref}\" should be a table's id, a slash and a row's id.")
        entry = self.catalogue(home).by_id.get(id)
        if entry is None:
            raise self.why_absent(home, id) or RuleError(f'There is no "{id}" in {home}.')
        if not isinstance(entry, kind):
            raise RuleError(f'"{ref}" is not a {kind.__name__.lower()}.')
        return entry

    def find_entry(self, ref: str, kind: type[E]) -> E | None:
        try:
            return self.entry(ref, kind)
        except RuleError:
            return None

    def why_absent(self, file_id: str, entry_id: str = "") -> PackOff | PackMissing | None:
        """Returns the pack to blame for the lack of a file, or of an entry in it, if any is."""
        for name, pack in self._packs_off.items():
            for file in pack.files:
                if file.id == file_id and not entry_id:
                    return PackOff(name, file.name)
                if file.id == file_id and entry_id in file.by_id:
                    return PackOff(name, file.by_id[entry_id].name)
        if self.packs_missing:
            return PackMissing(self.packs_missing[-1], f"{file_id}/{entry_id}".removesuffix("/"))
        return None

    def name_of(self, ref: str) -> str:
        entry = self.find_entry(ref, Entry)
        return entry.name if entry else f"{ref} (missing)"

    def file_of(self, entry: Entry) -> str:
        return self._file_of_entry[entry.ref]

    def _lay(self, file: Catalogue) -> None:
        self._file_of_entry |= {entry.ref: file.file for entry in file.entries}
        beneath = self._files.get(file.id)
        if isinstance(file, Table):
            self.unreadable.pop(file.id, None)
        elif beneath is not None and not isinstance(beneath, Table):
            merged = {**beneath.by_id, **file.by_id}.values()
            file = evolve(beneath, entries=[each for each in merged if each.id not in file.removed])
        self._files[file.id] = file
