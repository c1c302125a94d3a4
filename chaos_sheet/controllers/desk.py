"""The open campaign. Every change to it passes through here and can be undone."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

from attrs import evolve
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from chaos_sheet.controllers.campaign_file import CampaignFile
from chaos_sheet.controllers.rolling import Outcome, Wish, play_through, play_until_met
from chaos_sheet.controllers.shelf import Shelf
from chaos_sheet.controllers.vault import Backup, Occasion
from chaos_sheet.domain.campaign import Campaign, Record, Subject
from chaos_sheet.domain.draft import Draft, Play
from chaos_sheet.domain.game import Dragged, Move, Outdated
from chaos_sheet.domain.games import GAMES, game_of
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.storage.campaigns import Progress, read_campaign
from chaos_sheet.storage.transcript import Transcript

NEW_DATE = "Change the date"


class Desk(QObject):
    changed = Signal(str)
    """With the id of the subject that the change was about, if any."""
    replaced = Signal()
    """Another campaign is open."""
    saved = Signal()
    status_changed = Signal()
    library_changed = Signal()

    def __init__(self, shelf: Shelf, random: Random | None = None) -> None:
        super().__init__()
        self.shelf = shelf
        self.library = shelf.library()
        self.random = random or Random()
        self.campaign = Campaign()
        self.file: CampaignFile | None = None
        self.transcript = Transcript()
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.status_changed)

    @property
    def unsaved(self) -> bool:
        return not self.undo_stack.isClean()

    def new(self) -> None:
        self._replace(Campaign(), None, Transcript())

    def open(self, path: Path, told: Progress = float, as_copy: bool = False) -> None:
        """Saving a copy will ask for a name, so the original is never written."""
        file = CampaignFile(path)
        with _uncollected():
            campaign = file.load(told)
        self._replace(campaign, None if as_copy else file, file.transcript)

    def restore(self, backup: Backup, told: Progress = float) -> None:
        """Unsaved work goes back to its own file. Anything else opens as a copy."""
        label, file = backup.label, None
        with _uncollected():
            campaign, transcript = read_campaign(backup.path, backup.read(), told)
        if label.origin and label.occasion == Occasion.UNSAVED:
            file = CampaignFile(Path(label.origin), transcript, label.digest)
        self._replace(campaign, file, transcript, is_saved=False)

    def save(self, path: Path | None = None) -> None:
        """To its own file; or else to `path`, over whatever is there."""
        if path is not None:
            file = CampaignFile(path, self.transcript)
            file.save_over(self.campaign)
            self.file = file
        elif self.file is not None:
            self.file.save(self.campaign)
        self.undo_stack.setClean()
        self.saved.emit()
        self.status_changed.emit()

    def commit(self, text: str, outcome: Outcome, typing: str = "") -> None:
        """One undo step. A run of changes that are `typing` in the same field makes just one."""
        if outcome.campaign != self.campaign:
            self.undo_stack.push(_Change(self, text, outcome, typing))

    def play(self, text: str, piece: Play) -> None:
        self.commit(text, play_through(piece, self.campaign, self.library, Seeded(self.random)))

    def play_until_met(self, text: str, wish: Wish, after_failure: Callable[[], object]) -> None:
        dice = Seeded(self.random)
        self.commit(text, play_until_met(wish, self.campaign, self.library, dice, after_failure))

    def revise(self, text: str, subject: Subject, typing: bool = False) -> None:
        outcome = Outcome(self.campaign.with_subjects(subject), subject.id)
        self.commit(text, outcome, f"{text} {subject.id}" if typing else "")

    def delete(self, id: str) -> None:
        text, gone = f"Delete {self.campaign.subjects[id].name}", self.campaign.family(id)
        self.commit(text, Outcome(self.campaign.without(each.id for each in gone), id))

    def copy(self, text: str, sources: Iterable[Outcome]) -> None:
        """Add a copy of each subject, with its followers, from another campaign or another time."""
        campaign, id = self.campaign, ""
        for source in sources:
            game = game_of(source.campaign.subjects[source.subject])
            campaign, id = game.copy(campaign, source.campaign, source.subject)
        self.commit(text, Outcome(campaign, id))

    def drop(self, dragged: Dragged, target: str | None) -> Move | str:
        """What that drop would do, or why it cannot be done."""
        subject = self.campaign.subjects.get(dragged.subject)
        if subject is None:
            return "That comes from another campaign."
        if target and game_of(self.campaign.subjects[target]) is not game_of(subject):
            return "They belong to different games."
        return game_of(subject).drop(self.campaign, dragged, target)

    def rename(self, name: str) -> None:
        self.commit("Rename campaign", Outcome(evolve(self.campaign, name=name), ""), "campaign")

    def dawn(self, day: int) -> Play:
        """Going back just after going on is a correction, and unmakes what fell due."""
        stack = self.undo_stack
        while day < self.campaign.day and stack.canUndo() and stack.undoText() == NEW_DATE:
            stack.undo()

        def dawn(draft: Draft) -> Procedure[str]:
            draft.base = evolve(draft.base, day=day)
            for game in GAMES.values():
                yield from game.new_day(draft) if game.new_day else ()
            return next(iter(draft.writers), "")

        return dawn

    def add_record(self, text: str, about: tuple[str, ...]) -> None:
        campaign, seq = self.campaign, self.campaign.sequence + 1
        record = Record(seq=seq, day=campaign.day, text=text, about=about)
        written = evolve(campaign, sequence=seq, records=(*campaign.records, record))
        self.commit("Add an entry", Outcome(written, ""))

    def replace_record(self, old: Record, new: Record | None) -> None:
        records = (new if record is old else record for record in self.campaign.records)
        changed = evolve(self.campaign, records=tuple(filter(None, records)))
        self.commit("Edit an entry" if new else "Delete an entry", Outcome(changed, ""))

    def set_shelf(self, shelf: Shelf) -> None:
        self.shelf, self.library = shelf, shelf.library(self.campaign.packs_off)
        self.library_changed.emit()

    def use_pack(self, name: str, used: bool) -> None:
        off = tuple(sorted({*self.campaign.packs_off, name} - ({name} if used else set())))
        self.commit(
            f"Turn {name} {'on' if used else 'off'}",
            Outcome(evolve(self.campaign, packs_off=off), ""),
        )

    def outdated(self, subjects: Iterable[Subject]) -> list[Outdated]:
        return [each for s in subjects for each in game_of(s).outdated(s, self.library)]

    def settle(self, updated: Sequence[Outdated], kept: Sequence[Outdated]) -> None:
        """Bring some sheets up to date with the tables, and leave others as they are."""

        def settle(draft: Draft) -> Procedure[str]:
            for game in GAMES.values():
                own = (
                    [o for o in each if game_of(draft.base.subjects[o.subject]) is game]
                    for each in (updated, kept)
                )
                yield from game.settle(*own)(draft)
            return ""

        self.play("Update from the tables", settle)

    def _take(self, campaign: Campaign) -> None:
        packs_changed = campaign.packs_off != self.campaign.packs_off
        self.campaign = campaign
        if packs_changed:
            self.set_shelf(self.shelf)

    def _show(self, campaign: Campaign, subject: str) -> None:
        self._take(campaign)
        self.changed.emit(subject)

    def _replace(
        self,
        campaign: Campaign,
        file: CampaignFile | None,
        transcript: Transcript,
        is_saved: bool = True,
    ) -> None:
        self.file, self.transcript = file, transcript
        self._take(campaign)
        self.undo_stack.clear()
        if not is_saved:
            self.undo_stack.resetClean()
        self.replaced.emit()
        self.status_changed.emit()


@contextmanager
def _uncollected() -> Iterator[None]:
    """A campaign has no cycles, and the collector would stall for seconds walking a large one."""
    gc.unfreeze()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class _Change(QUndoCommand):
    """Holds the campaign before and after, so that redo never rolls again."""

    def __init__(self, desk: Desk, text: str, outcome: Outcome, typing: str) -> None:
        # The text goes into a menu, where a lone ampersand marks a shortcut.
        super().__init__(text.replace("&", "&&"))
        self._show, self._before, self._after = desk._show, desk.campaign, outcome
        self._typing = typing

    def id(self) -> int:
        return 1 if self._typing else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _Change) and other._typing == self._typing):
            return False
        self._after = other._after
        self.setObsolete(self._after.campaign == self._before)
        return True

    def redo(self) -> None:
        self._show(self._after.campaign, self._after.subject)

    def undo(self) -> None:
        self._show(self._before, self._after.subject)
