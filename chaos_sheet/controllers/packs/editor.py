"""The editor of the GM's packs. Every change can be undone, and is written a moment later."""

from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path

from attrs import evolve, frozen
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.autosave import PackAutosave
from chaos_sheet.controllers.packs.installed import (
    FIRST_PACK,
    InstalledPack,
    InstalledPacks,
    PackKind,
    overlay,
)
from chaos_sheet.controllers.packs.known_campaigns import packs_of_other_campaigns
from chaos_sheet.controllers.undo import UndoStep
from chaos_sheet.domain.campaign import CampaignPacks
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry, Table
from chaos_sheet.file_names import file_stem
from chaos_sheet.storage.pack_archives import SUFFIX, read_archive
from chaos_sheet.storage.paths import own_packs_folder

PACK_SUFFIX = SUFFIX


@frozen
class Hidden:
    """A table or a catalogue's entry that a pack would take the place of."""

    name: str
    pack: InstalledPack | None
    """The pack in use that it is in. None for a shipped one."""


@frozen
class _PacksState:
    """The value that an undo step holds from before or after a change."""

    installed: InstalledPacks
    chosen: CampaignPacks
    about: str
    """The id of the table that a change was about, if any."""


class PackEditor(QObject):
    """Changes the GM's packs, and the open campaign's list of them.

    Packs lie in a stack above the shipped tables, and a higher pack's file hides a lower one's.
    Tables are edited only in packs that the open campaign uses, and never in the shipped one.

    Each change is one step on `undo_stack`. It reaches the document's library at once, and
    `autosave` writes it to disk a moment later. That stack is separate from the document's, and is
    cleared when another campaign is opened or another program changes the packs.

    Use it only on the UI thread. The worker thread of `autosave` gets only immutable values.
    """

    changed = Signal(str)
    """Emitted after a change, an undo or a redo, with the id of the table concerned, or ""."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__(document)
        self.document = document
        self.undo_stack = QUndoStack(self)
        self.autosave = PackAutosave(document, self)
        self._at_start = document.installed
        self._other_campaigns: dict[Path, tuple[str, ...]] | None = None
        document.replaced.connect(self.undo_stack.clear)
        for signal in (document.replaced, document.saved):
            signal.connect(self.forget_other_campaigns)

    @property
    def library(self) -> Library:
        return self.document.library

    @property
    def chosen(self) -> CampaignPacks:
        """Returns the open campaign's choice of packs."""
        return self.document.campaign.packs

    @property
    def in_use(self) -> list[InstalledPack]:
        """Returns the packs that lie over the shipped one, from the bottom up."""
        return self.document.installed.in_use(self.chosen)

    def original_library(self) -> Library:
        """Returns the tables that "Was" compares with.

        Those are the shipped ones, and the GM's own additions as they were when the app was opened.
        """
        at_start = self._at_start.in_use(self.chosen)
        return self.document.installed.as_shipped((*self.in_use, *at_start))

    @property
    def edit_pack(self) -> InstalledPack:
        """Returns the pack that takes this campaign's edits.

        If there is none, it returns a new pack, which is not stored until the first edit.
        """
        installed = self.document.installed
        if installed.named:
            return installed.named[-1]
        if pack := installed.own_with_key(self.chosen.edits_go_to):
            return pack
        first = self.blank_pack(FIRST_PACK, PackKind.OWN)
        if first.key == first.name == FIRST_PACK:
            return first
        # The GM has that pack and does without it here, so these edits are not meant for all.
        name = self.document.campaign.name
        if not name and self.document.file:
            name = self.document.file.path.stem
        return self.blank_pack(f"Tables for {name or 'one campaign'}", PackKind.ONE_CAMPAIGN)

    def destination(self, id: str) -> InstalledPack:
        """Returns the pack that an edit to this file goes to.

        That is the edit pack, unless one above it has the file and would hide the edit.
        """
        edit_pack = self.edit_pack
        holder = self.holder(id)
        in_use = self.in_use
        if holder and edit_pack in in_use and in_use.index(holder) > in_use.index(edit_pack):
            return holder
        return edit_pack

    def campaigns_sharing(self, pack: InstalledPack) -> list[Path]:
        """Returns the files of the other known campaigns that use a pack."""
        others = self._packs_of_other_campaigns()
        return [path for path, used in others.items() if pack.is_own and pack.key in used]

    def forget_other_campaigns(self) -> None:
        """Drops the cached list of other campaigns' packs, so that their files are read again."""
        self._other_campaigns = None

    def holder(self, id: str) -> InstalledPack | None:
        """Returns the topmost of the GM's packs in use that has this file, if any does."""
        return next((pack for pack in reversed(self.in_use) if pack.has(id)), None)

    def beneath(self, id: str) -> Catalogue | None:
        """Returns the file as it would be without the GM's topmost version."""
        return self._beneath_pack(self.holder(id), id)

    def can_edit_heading(self, file: Catalogue) -> bool:
        """Returns whether its name and text can change. A catalogue keeps its lowest version's."""
        if isinstance(file, Table):
            return True
        return self._beneath_pack(self.destination(file.id), file.id) is None

    def put(self, text: str, files: Iterable[Catalogue], merge_key: object = None) -> None:
        """Makes these the files in use, as an undo step named `text`.

        A pack stores a file only if it differs from what lies beneath. Consecutive changes with
        the same `merge_key` share one undo step.
        """
        installed = self.document.installed
        chosen = self.chosen
        last_id = ""
        for file in files:
            holder = self.holder(file.id)
            last_id = file.id
            if holder:
                holder.check_readable(file.id)
            pack = self.destination(file.id)
            to_store = overlay(file, self._beneath_pack(pack, file.id))
            if to_store is None and file.id not in pack.files:
                continue
            if pack not in self.in_use:
                chosen = evolve(chosen.with_pack(pack.key), edits_go_to=pack.key)
            # An earlier file in this loop may already have changed the pack.
            latest_pack = installed.at(pack.folder) or pack
            installed = installed.with_pack(latest_pack.with_file(file.id, to_store))
        self.commit(text, installed, chosen, last_id, merge_key)

    def restore(self, id: str) -> None:
        """Removes the GM's topmost version of a file. A table that is wholly his own is deleted."""
        holder = self.holder(id)
        if holder and id in holder.files:
            verb = "Restore" if self.beneath(id) else "Delete"
            installed = self.document.installed.with_pack(holder.with_file(id, None))
            self.commit(f"{verb} {holder.files[id].name}", installed, self.chosen, id)

    def new_pack(self, name: str, one_campaign: bool = False) -> None:
        """Makes an empty pack, above the others, that takes this campaign's edits."""
        kind = PackKind.ONE_CAMPAIGN if one_campaign else PackKind.OWN
        pack = self.blank_pack(name, kind)
        chosen = evolve(self.chosen.with_pack(pack.key), edits_go_to=pack.key)
        self.commit(f"Make the pack {pack.name}", self.document.installed.with_pack(pack), chosen)

    def read_shared_pack(self, path: Path, missing: str = "") -> InstalledPack:
        """Returns the pack in a shared file, ready for `use`. It may stand in for a missing one."""
        name = missing or path.stem
        pack = self.blank_pack(name, PackKind.RECEIVED, may_be_listed=True)
        for file in read_archive(path):
            pack = pack.with_file(file.id, file)
        return pack

    def hidden_by(self, pack: InstalledPack) -> list[Hidden]:
        """Returns all that is in use now and would differ with this pack above the others."""
        hidden = []
        for id, file in pack.files.items():
            in_use = self.library.find(id)
            if in_use is None:
                continue
            if isinstance(file, Table) or isinstance(in_use, Table):
                if overlay(file, in_use) is not None:
                    hidden.append(Hidden(in_use.name, self.holder(id)))
                continue
            for entry in in_use.entries:
                if entry.id in file.removed or file.by_id.get(entry.id, entry) != entry:
                    name = f"{in_use.name}: {entry.name}"
                    hidden.append(Hidden(name, self._holder_of_entry(entry)))
        return hidden

    def use(self, pack: InstalledPack, on_top: bool = False) -> None:
        """Adds a pack to this campaign, above the others or beneath them. A new one is stored."""
        chosen = self.chosen
        if pack.key not in chosen.used:
            chosen = chosen.with_pack(pack.key, None if on_top else 0)
        is_own_first_pack = pack.key == FIRST_PACK and pack.kind is not PackKind.RECEIVED
        if is_own_first_pack and not chosen.edits_go_to:
            chosen = evolve(chosen, edits_go_to=pack.key)
        self.commit(f"Use the pack {pack.name}", self.document.installed.with_pack(pack), chosen)

    def stop_using(self, key: str) -> None:
        """Takes a pack off this campaign's list. It stays installed."""
        chosen = self.chosen.without(key)
        self.commit(f"Do without the pack {self._name_of(key)}", self.document.installed, chosen)

    def move(self, key: str, position: int) -> None:
        """Moves a pack within this campaign's list, in which position 0 is the bottom."""
        chosen = self.chosen.with_pack(key, position)
        self.commit(f"Move the pack {self._name_of(key)}", self.document.installed, chosen)

    def send_edits_to(self, key: str) -> None:
        chosen = evolve(self.chosen, edits_go_to=key)
        self.commit(f"Send edits to {self._name_of(key)}", self.document.installed, chosen)

    def blank_pack(self, name: str, kind: PackKind, may_be_listed: bool = False) -> InstalledPack:
        """Returns an empty pack that is not yet stored, with a number after a name that is taken.

        Unless `may_be_listed`, a name that any known campaign lists counts as taken too: a new
        pack in the folder of a missing one would join that campaign.
        """
        packs = self.document.installed.packs
        keys = {pack.key for pack in packs}
        listed: set[str] = set()
        if not may_be_listed:
            listed.update(self.chosen.used, *self._packs_of_other_campaigns().values())
        folder = own_packs_folder() / _free_name(name, keys | listed)
        names = {pack.name for pack in packs} | (listed - keys)
        return InstalledPack(folder, kind=kind).called(_free_name(name, names))

    def reread(self) -> bool:
        """Reads the packs again if another program has changed them, and returns whether it did.

        The undo history is then cleared, because an undo would overwrite those changes.
        """
        installed = self.autosave.reread()
        if installed is None:
            return False
        self.undo_stack.clear()
        self.document.set_packs(installed, self.chosen)
        self.changed.emit("")
        return True

    def commit(
        self,
        text: str,
        installed: InstalledPacks,
        chosen: CampaignPacks,
        id: str = "",
        merge_key: object = None,
    ) -> None:
        """Applies a change as an undo step, unless nothing differs."""
        if installed is not self.document.installed or chosen != self.chosen:
            before = _PacksState(self.document.installed, self.chosen, id)
            after = _PacksState(installed, chosen, id)
            self.undo_stack.push(UndoStep(text, self._apply, before, after, merge_key))

    def _beneath_pack(self, pack: InstalledPack | None, id: str) -> Catalogue | None:
        return self.document.installed.library(self.chosen, below=pack).find(id)

    def _name_of(self, key: str) -> str:
        pack = self.document.installed.own_with_key(key)
        return pack.name if pack else key

    def _holder_of_entry(self, entry: Entry) -> InstalledPack | None:
        for pack in reversed(self.in_use):
            if entry.home in pack.files and entry.id in pack.files[entry.home].by_id:
                return pack
        return None

    def _packs_of_other_campaigns(self) -> dict[Path, tuple[str, ...]]:
        if self._other_campaigns is None:
            self._other_campaigns = packs_of_other_campaigns(self.document.file)
        return self._other_campaigns

    def _apply(self, state: _PacksState) -> None:
        self.document.set_packs(state.installed, state.chosen)
        self.autosave.save_soon()
        self.changed.emit(state.about)


def _free_name(name: str, taken: Iterable[str]) -> str:
    """Returns a name that is fit for a folder, with a number after it if it is taken."""
    folded = {other.casefold() for other in taken}
    stem = file_stem(name)
    candidates = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in folded)
