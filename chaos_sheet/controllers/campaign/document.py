"""The open campaign. Every change to it passes through here and can be undone."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random

from attrs import evolve
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from chaos_sheet.controllers.campaign.change import change_between
from chaos_sheet.controllers.garbage_collection import exempt_from_garbage_collection
from chaos_sheet.controllers.packs.installed import InstalledPacks
from chaos_sheet.controllers.play.unattended import (
    CommandWithGoal,
    Outcome,
    run_unattended,
    run_until_goal_met,
)
from chaos_sheet.controllers.undo import UndoStep, step_to_merge_with
from chaos_sheet.domain.campaign import (
    Campaign,
    CampaignPacks,
    ChronicleEntry,
    Subject,
    new_campaign,
)
from chaos_sheet.domain.dates import Calendar
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.registry import GAMES, game_of, games_in
from chaos_sheet.domain.history.copying import copy_between_campaigns, copy_within_campaign
from chaos_sheet.domain.history.rule_updates import (
    Outdated,
    outdated,
    ungrouped,
    with_decisions,
    with_followers_grouped,
)
from chaos_sheet.domain.note_links import with_links_kept
from chaos_sheet.domain.set_date import SetDate
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.storage.backups import Backup, Reason
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.campaign_reader import Progress, read_campaign
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.comments import Line, commented_lines
from chaos_sheet.storage.packs import format_1_packs
from chaos_sheet.storage.upgrades.format_1_declined import with_declined_recognised


class CampaignDocument(QObject):
    """The open campaign, with its file, its library of tables and its undo history.

    `campaign` is immutable: a change replaces it with a new value. Others read it but never assign
    it. Every edit ends in `commit`, which makes one undo step and emits `changed`, so a command
    that raises leaves the campaign as it was. The exception is the list of packs, which changes
    through `set_packs` and is undone by `PackEditor`.

    A method's `text` is the name of its undo step, and `file` is None until there is a file to
    save to.

    Use it only on the UI thread. A `campaign` value taken from it may be given to another thread.
    Give it a parent, or delete it: PySide can crash if the garbage collector frees an undo stack.
    """

    changed = Signal(object)
    """Emitted with a `CampaignChange` after an edit, an undo or a redo."""
    replaced = Signal()
    """Emitted when another campaign has taken the place of the open one."""
    saved = Signal()
    status_changed = Signal()
    """Emitted when `unsaved` or `file` may have changed."""
    library_changed = Signal()
    """Emitted when `library` has been replaced."""

    def __init__(self, installed: InstalledPacks, random: Random | None = None) -> None:
        super().__init__()
        self.installed = installed
        self.campaign = new_campaign(installed.for_new_campaign())
        self.library = installed.library(self.campaign.packs)
        self.random = random or Random()
        self._saved_packs = self.campaign.packs
        self.file: CampaignFile | None = None
        self.restored_name = ""
        """If the campaign came from a backup, its name or else that of its file."""
        self._restored_comments: Sequence[Line] = ()
        """The GM's comments in that backup, until there is a file to hold them."""
        self.campaign_writer = CampaignWriter()
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.status_changed)

    @property
    def unsaved(self) -> bool:
        """Returns whether there are edits to save, or a list of packs that the file lacks."""
        packs_differ = self.file is not None and self.campaign.packs != self._saved_packs
        return packs_differ or not self.undo_stack.isClean()

    @property
    def title(self) -> str:
        """What to call the open campaign in the title bar."""
        if self.file is not None:
            return self.file.path.name
        return f"{self.restored_name} (restored)" if self.restored_name else "New campaign"

    def new(self) -> None:
        """Replaces the open campaign with an empty one."""
        self._replace(new_campaign(self.installed.for_new_campaign()), None, CampaignWriter())

    def open(self, path: Path, on_progress: Progress | None = None) -> None:
        """Opens a campaign file. `on_progress` is called with the fraction read, from 0 to 1."""
        file = CampaignFile(path)
        with exempt_from_garbage_collection():
            campaign = file.load(on_progress)
            self._replace(campaign, file, file.campaign_writer)

    def open_example(self, path: Path) -> None:
        """Opens an example as a new campaign with no file, so the original is never written."""
        file = CampaignFile(path)
        campaign = evolve(file.load(), packs=self.installed.for_new_campaign())
        self._replace(campaign, None, file.campaign_writer)

    def restore(self, backup: Backup, on_progress: Progress | None = None) -> None:
        """Opens a backup as unsaved work.

        A recovery file stays tied to the campaign file that it came from. Any other backup opens
        as a copy with no file.
        """
        label = backup.label
        file = None
        raw = backup.read()
        with exempt_from_garbage_collection():
            loaded = read_campaign(backup.path, raw, on_progress, format_1_packs())
        if label.origin and label.reason is Reason.UNSAVED:
            file = CampaignFile(Path(label.origin), loaded.campaign_writer, label.digest)
        name = loaded.campaign.name or Path(label.origin).stem
        self._replace(
            loaded.campaign, file, loaded.campaign_writer, is_saved=False, restored_name=name
        )
        self._restored_comments = commented_lines(raw)

    def save(self, path: Path | None = None) -> None:
        """Saves the campaign to its own file, or to `path`, which then becomes its file.

        Whatever is at `path` is overwritten.
        """
        if path is not None:
            file = CampaignFile(path, self.campaign_writer)
            file.save_over(
                self.campaign, self.file.comments if self.file else self._restored_comments
            )
            self.file = file
        elif self.file is not None:
            self.file.save(self.campaign)
        self._saved_packs = self.campaign.packs
        self.undo_stack.setClean()
        self.saved.emit()
        self.status_changed.emit()

    def commit(self, text: str, outcome: Outcome, merge_key: object = None) -> None:
        """Makes the outcome's campaign the open one, as an undo step, unless nothing differs.

        Consecutive changes with the same `merge_key` share one undo step.
        """
        if outcome.campaign != self.campaign:
            typing_step = step_to_merge_with(self.undo_stack, merge_key)
            start = typing_step.before.campaign if typing_step else None
            linked = with_links_kept(self.campaign, outcome.campaign, start)
            outcome = evolve(outcome, campaign=linked)
            before = Outcome(self.campaign, outcome.subject)
            self.undo_stack.push(UndoStep(text, self._apply, before, outcome, merge_key))

    def run(self, text: str, command: Command) -> None:
        """Runs a command with the dice answering its questions, and commits the outcome."""
        outcome = run_unattended(command, self.campaign, self.library, Seeded(self.random))
        self.commit(text, outcome)

    def run_until_goal_met(
        self, text: str, command: CommandWithGoal, after_failure: Callable[[], object]
    ) -> None:
        """Runs a command until an attempt meets its goal, and commits only that attempt."""
        dice = Seeded(self.random)
        outcome = run_until_goal_met(command, self.campaign, self.library, dice, after_failure)
        self.commit(text, outcome)

    def edit_subject(self, text: str, subject: Subject, merge_key: object = None) -> None:
        """Puts this subject in place of the one with the same id."""
        self.commit(text, Outcome(self.campaign.with_subjects(subject), subject.id), merge_key)

    def delete(self, id: str) -> None:
        """Deletes a subject and its followers."""
        text = f"Delete {self.campaign.subjects[id].name}"
        family = self.campaign.family(id)
        remaining = self.campaign.without(member.id for member in family)
        self.commit(text, Outcome(remaining, id))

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
        """Returns the command for a drag and drop, without running it, or why it is refused."""
        subject = self.campaign.subjects.get(dragged.subject)
        if subject is None:
            return "That comes from another campaign."
        if target and game_of(self.campaign.subjects[target]) is not game_of(subject):
            return "They belong to different games."
        return game_of(subject).history.drop(self.campaign, dragged, target)

    def rename(self, name: str, merge_key: object = None) -> None:
        self.commit("Rename campaign", Outcome(evolve(self.campaign, name=name), ""), merge_key)

    def set_calendar(self, calendar: Calendar) -> None:
        self.commit("Change the calendar", Outcome(self.campaign.with_calendar(calendar), ""))

    def date_command(self, day: int) -> Command:
        """Returns the command that moves the date, without running it.

        Moving the date back just after moving it forward is a correction. The command then starts
        from the campaign as it was before those moves, which undoes what fell due in them.
        """
        start_from: Campaign | None = None
        for index in reversed(range(self.undo_stack.index())):
            step = self.undo_stack.command(index)
            if not isinstance(step, UndoStep) or not isinstance(step.after.command, SetDate):
                break
            day_after_step = (start_from or self.campaign).day
            if day >= day_after_step:
                break
            start_from = step.before.campaign
        return SetDate(day, start_from)

    def add_record(self, text: str, about: tuple[str, ...], day: int | None = None) -> None:
        """Adds a chronicle entry about these subjects' ids. With no `day`, it is dated today."""
        campaign = self.campaign
        sequence = campaign.sequence + 1
        record = ChronicleEntry(seq=sequence, day=day or campaign.day, text=text, about=about)
        changed = evolve(campaign, sequence=sequence, records=(*campaign.records, record))
        self.commit("Add an entry", Outcome(changed, ""))

    def replace_record(self, old: ChronicleEntry, new: ChronicleEntry | None) -> None:
        """Replaces a chronicle entry, or deletes it if `new` is None."""
        records = (new if record.seq == old.seq else record for record in self.campaign.records)
        changed = evolve(self.campaign, records=tuple(filter(None, records)))
        self.commit("Edit an entry" if new else "Delete an entry", Outcome(changed, ""))

    def set_packs(self, installed: InstalledPacks, chosen: CampaignPacks) -> None:
        """Sets the installed packs and the campaign's choice of them, and rebuilds the library.

        This makes no undo step: `PackEditor` has its own history for these changes.
        """
        if chosen != self.campaign.packs:
            self.campaign = evolve(self.campaign, packs=chosen)
        self.installed = installed
        self.library = installed.library(chosen)
        self.library_changed.emit()
        self.status_changed.emit()

    def outdated(self, subjects: Iterable[Subject], declined_too: bool = False) -> list[Outdated]:
        """Returns the places where these subjects' sheets differ from the current tables."""
        changes = []
        for subject in subjects:
            for change in outdated(subject, self.library):
                if declined_too or not change.declined:
                    changes.append(change)
        return with_followers_grouped(self.campaign, changes)

    def apply_rule_updates(self, updated: Sequence[Outdated], kept: Sequence[Outdated]) -> None:
        """Brings `updated` into line with the tables, and records that `kept` were declined."""
        updated = ungrouped(updated)
        kept = ungrouped(kept)

        def update_sheets(draft: Draft) -> Procedure[str]:
            draft.rebase(with_decisions(draft.base, updated, kept))
            subjects = draft.base.subjects
            for game_id in games_in(draft.base):
                game = GAMES[game_id]
                changes = [
                    change for change in updated if game_of(subjects[change.subject]) is game
                ]
                yield from game.history.update_rules(draft, changes)
            return ""

        self.run("Update from the tables", update_sheets)

    def _apply(self, outcome: Outcome) -> None:
        """Makes an undo step's campaign the open one, but keeps the current list of packs."""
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
        restored_name: str = "",
    ) -> None:
        """Opens another campaign, and clears the undo history."""
        self.file = file
        self.restored_name = restored_name
        self._restored_comments = ()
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
