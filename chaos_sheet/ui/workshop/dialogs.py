"""Packs, and who a change affects."""

from collections.abc import Iterable
from pathlib import Path

from attrs import evolve
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.shelf import ShelvedPack
from chaos_sheet.controllers.workshop import PACK_SUFFIX, Workshop
from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.differences import Difference, held_changes
from chaos_sheet.domain.game import Outdated
from chaos_sheet.domain.games import game_of
from chaos_sheet.ui.models.passages import Passage, Voice, line
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import STRETCH, button, label, row
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.forms import Dialog, ask_for, form
from chaos_sheet.ui.widgets.messages import reporting
from chaos_sheet.ui.widgets.passage_list import PassageList
from chaos_sheet.ui.workshop.panels import difference_passage

_PACKS = f"Shared packs (*{PACK_SUFFIX})"


class PacksDialog(Dialog):
    def __init__(self, parent: QWidget, workshop: Workshop, folder: Path) -> None:
        super().__init__(parent, "Packs", "Close", can_cancel=False)
        self._workshop, self._folder = workshop, folder
        self.list = PassageList("Packs", gap=6, keeps_current=True)
        self.list.setObjectName("framed")
        self.target = combo("New tables and copies go into")
        self.new, self.add = (
            button("&New pack…", self._new, "plus"),
            button("&Add a shared pack…", self._add, "file-up"),
        )
        self.share = button("&Share as a file…", self._share, "package")
        hint = label(
            "Ticked packs are on in this campaign. A lower one lies over those above it.", "faint"
        )
        self.arrange(
            hint,
            self.list,
            row(self.new, self.add, self.share, STRETCH),
            form((self.target.accessibleName(), self.target)),
        )
        self.resize(720, 520)
        self.list.passages.toggled.connect(self._use)
        self.list.selectionModel().currentChanged.connect(self._enable)
        self.target.activated.connect(
            lambda: workshop.choose_target(Path(self.target.currentData()))
        )
        self._show()

    def _show(self) -> None:
        in_use, target = self._workshop.in_use, self._workshop.target
        self._packs = self._workshop.desk.shelf.packs
        self.list.show_passages([_pack_passage(pack, pack in in_use) for pack in self._packs])
        refill(
            self.target,
            (
                (folder.name, str(folder))
                for folder in dict.fromkeys([*(p.folder for p in in_use), target])
            ),
        )
        self.target.setCurrentIndex(self.target.findData(str(target)))
        self._enable()

    def _enable(self) -> None:
        self.share.setEnabled(self.list.currentIndex().isValid())

    def _use(self, number: int, used: bool) -> None:
        self._workshop.desk.use_pack(self._packs[number].name, used)
        self._show()

    def _new(self) -> None:
        def make() -> None:
            self._workshop.add_pack(name.text())
            self._show()

        name = QLineEdit()
        ask_for(self, "A new pack", "Make it", [("Name", name)], make)

    def _add(self) -> None:
        if path := choosers.choose_file(self, "Add a shared pack", self._folder, _PACKS):
            with reporting(self, "That pack cannot be added."):
                self._workshop.add_shared_pack(path)
            self._show()

    def _share(self) -> None:
        pack = self._packs[self.list.currentIndex().row()]
        if path := choosers.choose_file(
            self, "Share a pack", self._folder / f"{pack.name}{PACK_SUFFIX}", _PACKS, PACK_SUFFIX
        ):
            with reporting(self, "The pack was not shared."):
                self._workshop.share(pack, path)


def _pack_passage(pack: ShelvedPack, used: bool) -> Passage:
    names = ", ".join(sorted(file.name for file in pack.files.values())) or "Empty"
    lines = [line(pack.name, Voice.NAME), line(names, Voice.FAINT)]
    lines += [
        line(f"Cannot be read: {reason}", Voice.ACCENT) for reason in pack.unreadable.values()
    ]
    return Passage(tuple(lines), str(pack.folder), ticked=used if pack.is_own else None)


class AffectedDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, subjects: Iterable[Subject]) -> None:
        super().__init__(parent, "Who does this affect?", "&Update those ticked, keep the rest")
        self._desk, self._outdated = desk, desk.outdated(subjects)
        self._ticked: set[int] = set()
        self.list = PassageList("Changed rows", gap=6)
        self.list.setObjectName("framed")
        self.all = button("Tick &all", self._tick_all)
        hint = (
            "Their sheets stay as they are unless you update them."
            if self._outdated
            else "Nobody holds a row that has changed."
        )
        self.arrange(label(hint, "faint"), self.list, beside_buttons=[self.all])
        self.resize(860, 560)
        self.list.passages.toggled.connect(self._toggle)
        self._show()

    def confirm(self) -> None:
        updated = [each for n, each in enumerate(self._outdated) if n in self._ticked]
        kept = [each for n, each in enumerate(self._outdated) if n not in self._ticked]
        with reporting(self, "The sheets were not updated."):
            self._desk.settle(updated, kept)
            self.accept()

    def _toggle(self, number: int, _ticked: bool) -> None:
        self._ticked ^= {number}
        self._show()

    def _tick_all(self) -> None:
        self._ticked = {number for number, each in enumerate(self._outdated) if each.new}
        self._show()

    def _show(self) -> None:
        self.list.show_passages(
            [self._passage(each, n in self._ticked) for n, each in enumerate(self._outdated)]
        )
        self.ok.setEnabled(bool(self._outdated))
        self.all.setEnabled(any(each.new for each in self._outdated))

    def _passage(self, outdated: Outdated, ticked: bool) -> Passage:
        campaign = self._desk.campaign
        subject, *leaders = campaign.line_of(outdated.subject)
        who = game_of(subject).listing(campaign, subject.id).title + (
            f" (with {leaders[-1].name})" if leaders else ""
        )
        before, after = held_changes(outdated, self._desk.library)
        passage = difference_passage(Difference(f"{who}: {outdated.old.name}", before, after))
        return evolve(passage, ticked=ticked if outdated.new else None)
