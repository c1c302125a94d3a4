"""The open campaign. Every change to it passes through here and can be undone."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

from attrs import evolve
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from chaos_sheet.controllers.campaign.change import change_between
from chaos_sheet.controllers.packs.installed import InstalledPacks
from chaos_sheet.controllers.play.unattended import (
    CommandWithGoal,
    Outcome,
    run_unattended,
    run_until_goal_met,
)
from chaos_sheet.controllers.undo import UndoStep
from chaos_sheet.domain.calendar import SetDate
from chaos_sheet.domain.campaign import Campaign, CampaignPacks, ChronicleEntry, Subject
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.registry import GAMES, game_of, games_in
from chaos_sheet.domain.history.copying import copy_between_campaigns, copy_within_campaign
from chaos_sheet.domain.history.rule_updates import Outdated, outdated, with_decisions
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.storage.backups import Backup, Reason
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.campaign_reader import Progress, read_campaign
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.packs import format_1_packs
from chaos_sheet.storage.upgrades.format_1_declined import with_declined_recognised


class CampaignDocument(QObject):
    """The open campaign, its file and its undo history. It is used only on the UI thread."""

    changed = Signal(object)
    """With a `CampaignChange`."""
    replaced = Signal()
    """Another campaign is open."""
    saved = Signal()
    status_changed = Signal()
    library_changed = Signal()

    def __init__(self, installed: InstalledPacks, random: Random | None = None) -> None:
        super().__init__()
        self.installed = installed
        self.campaign = Campaign(packs=installed.for_new_campaign())
        self.library = installed.library(self.campaign.packs)
        self.random = random or Random()
        self._saved_packs = self.campaign.packs
        self.file: CampaignFile | None = None
        self.campaign_writer = CampaignWriter()
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.status_changed)

    @property
    def unsaved(self) -> bool:
        packs_differ = self.file is not None and self.campaign.packs != self._saved_packs
        return packs_differ or not self.undo_stack.isClean()

    def new(self) -> None:
        self._replace(Campaign(packs=self.installed.for_new_campaign()), None, CampaignWriter())

    def open(self, path: Path, told: Progress = float) -> None:
        file = CampaignFile(path)
        with _uncollected():
            campaign = file.load(told)
        self._replace(campaign, file, file.campaign_writer)

    def open_example(self, path: Path) -> None:
        """Opens it as a new campaign, so that the original is never written."""
        file = CampaignFile(path)
        campaign = evolve(file.load(), packs=self.installed.for_new_campaign())
        self._replace(campaign, None, file.campaign_writer)

    def restore(self, backup: Backup, told: Progress = float) -> None:
        """Unsaved work goes back to its own file. Anything else opens as a copy."""
        label = backup.label
        file = None
        with _uncollected():
            loaded = read_campaign(backup.path, backup.read(), told, format_1_packs())
        if label.origin and label.reason is Reason.UNSAVED:
            file = CampaignFile(Path(label.origin), loaded.campaign_writer, label.digest)
        self._replace(loaded.campaign, file, loaded.campaign_writer, is_saved=False)

    def save(self, path: Path | None = None) -> None:
        """To its own file; or else to `path`, over whatever is there."""
        if path is not None:
            file = CampaignFile(path, self.campaign_writer)
            file.save_over(self.campaign)
            self.file = file
        elif self.file is not None:
            self.file.save(self.campaign)
        self._saved_packs = self.campaign.packs
        self.undo_stack.setClean()
        self.saved.emit()
        self.status_changed.emit()

    def commit(self, text: str, outcome: Outcome, merge_key: object = None) -> None:
        """Makes one undo step. Changes in a row that have the same `merge_key` make just one."""
        if outcome.campaign != self.campaign:
            before = Outcome(self.campaign, outcome.subject)
            self.undo_stack.push(UndoStep(text, self._show, before, outcome, merge_key))

    def run(self, text: str, command: Command) -> None:
        self.commit(text, run_unattended(command, self.campaign, self.library, Seeded(self.random)))

    def run_until_goal_met(
        self, text: str, wish: CommandWithGoal, after_failure: Callable[[], object]
    ) -> None:
        dice = Seeded(self.random)
        self.commit(
            text, run_until_goal_met(wish, self.campaign, self.library, dice, after_failure)
        )

    def edit_subject(self, text: str, subject: Subject, merge_key: object = None) -> None:
        self.commit(text, Outcome(self.campaign.with_subjects(subject), subject.id), merge_key)

    def delete(self, id: str) -> None:
        text = f"Delete {self.campaign.subjects[id].name}"
        gone = self.campaign.family(id)
        self.commit(text, Outcome(self.campaign.without(each.id for each in gone), id))

    def copy(self, text: str, sources: Iterable[Outcome]) -> None:
        """Adds a copy of each subject, with its followers, from a version of this campaign."""
        outcome = Outcome(self.campaign, "")
        for source in sources:
            copied = copy_within_campaign(outcome.campaign, source.campaign, source.subject)
            outcome = Outcome(copied.campaign, copied.ids[0])
        self.commit(text, outcome)

    def import_from(self, source: Campaign, ids: Sequence[str]) -> Sequence[str]:
        """Adds copies of another campaign's subjects. Returns what could not come, in words."""
        copied = copy_between_campaigns(self.campaign, source, ids)
        self.commit("Import warbands", Outcome(copied.campaign, copied.ids[-1]))
        return copied.left_behind

    def drop(self, dragged: Dragged, target: str | None) -> DropCommand | str:
        """What that drop would do, or why it cannot be done."""
        subject = self.campaign.subjects.get(dragged.subject)
        if subject is None:
            return "That comes from another campaign."
        if target and game_of(self.campaign.subjects[target]) is not game_of(subject):
            return "They belong to different games."
        return game_of(subject).history.drop(self.campaign, dragged, target)

    def rename(self, name: str, merge_key: object = None) -> None:
        self.commit("Rename campaign", Outcome(evolve(self.campaign, name=name), ""), merge_key)

    def set_date(self, day: int) -> Command:
        """Returns the command that moves the date. Making it changes nothing.

        Going back just after going on is a correction, and unmakes what fell due.
        """
        start_from = None
        for index in reversed(range(self.undo_stack.index())):
            step = self.undo_stack.command(index)
            moved_the_date = isinstance(step, UndoStep) and isinstance(step.after.play, SetDate)
            if not moved_the_date or day >= (start_from or self.campaign).day:
                break
            assert isinstance(step, UndoStep)
            start_from = step.before.campaign
        return SetDate(day, start_from)

    def add_record(self, text: str, about: tuple[str, ...]) -> None:
        campaign = self.campaign
        seq = self.campaign.sequence + 1
        record = ChronicleEntry(seq=seq, day=campaign.day, text=text, about=about)
        written = evolve(campaign, sequence=seq, records=(*campaign.records, record))
        self.commit("Add an entry", Outcome(written, ""))

    def replace_record(self, old: ChronicleEntry, new: ChronicleEntry | None) -> None:
        records = (new if record is old else record for record in self.campaign.records)
        changed = evolve(self.campaign, records=tuple(filter(None, records)))
        self.commit("Edit an entry" if new else "Delete an entry", Outcome(changed, ""))

    def set_packs(self, installed: InstalledPacks, chosen: CampaignPacks) -> None:
        """The workshop's undo covers this. The campaign's own undo leaves its packs alone."""
        if chosen != self.campaign.packs:
            self.campaign = evolve(self.campaign, packs=chosen)
        self.installed = installed
        self.library = installed.library(chosen)
        self.library_changed.emit()
        self.status_changed.emit()

    def outdated(self, subjects: Iterable[Subject], declined_too: bool = False) -> list[Outdated]:
        changes = (change for subject in subjects for change in outdated(subject, self.library))
        return [change for change in changes if declined_too or not change.declined]

    def apply_rule_updates(self, updated: Sequence[Outdated], kept: Sequence[Outdated]) -> None:
        """Bring some sheets up to date with the tables, and leave others as they are."""

        def settle(draft: Draft) -> Procedure[str]:
            draft.rebase(with_decisions(draft.base, updated, kept))
            subjects = draft.base.subjects
            for game in map(GAMES.__getitem__, games_in(draft.base)):
                own = [change for change in updated if game_of(subjects[change.subject]) is game]
                yield from game.history.update_rules(draft, own)
            return ""

        self.run("Update from the tables", settle)

    def _show(self, outcome: Outcome) -> None:
        before = self.campaign
        self.campaign = outcome.campaign
        if self.campaign.packs != before.packs:
            self.campaign = evolve(self.campaign, packs=before.packs)
        self.changed.emit(change_between(before, self.campaign, outcome.subject))

    def _replace(
        self,
        campaign: Campaign,
        file: CampaignFile | None,
        campaign_writer: CampaignWriter,
        is_saved: bool = True,
    ) -> None:
        self.file = file
        self.campaign_writer = campaign_writer
        packs_differ = campaign.packs != self.campaign.packs
        if packs_differ:
            self.library = self.installed.library(campaign.packs)
        self.campaign = with_declined_recognised(campaign, self.library)
        self._saved_packs = campaign.packs
        self.undo_stack.clear()
        # Clearing a stack that is empty leaves it as clean or unclean as it was.
        if is_saved:
            self.undo_stack.setClean()
        else:
            self.undo_stack.resetClean()
        self.replaced.emit()
        if packs_differ:
            self.library_changed.emit()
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
