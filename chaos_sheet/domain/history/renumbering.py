"""The new ids, step numbers and days of subjects that are being copied."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.history.step import StepHeader

S = TypeVar("S", bound=StepHeader)


class Renumbering:
    """Maps what is copied from `source` to its place in `target`, and notes the ties it cuts."""

    def __init__(
        self,
        source: Campaign,
        target: Campaign,
        subjects: Sequence[Subject],
        record_seqs: Iterable[int],
        same_campaign: bool,
    ) -> None:
        """With `same_campaign`, an id in `source` means the same subject in `target`."""
        self.source = source
        self.target = target
        self._same_campaign = same_campaign
        step_seqs = [step.seq for subject in subjects for step in subject.steps]
        old_seqs = sorted([*record_seqs, *step_seqs])
        self.seqs = {old: target.sequence + count for count, old in enumerate(old_seqs, start=1)}
        self.sequence = target.sequence + len(old_seqs)
        self.ids = {
            subject.id: subject_id(subject.name, self.seqs[subject.steps[0].seq])
            for subject in subjects
        }
        self.cut_ties: dict[str, None] = {}
        """An ordered set of the ties that were cut, in words."""

    def next_seq(self) -> int:
        """Returns the number for a step that is added to a copy."""
        self.sequence += 1
        return self.sequence

    def step(self, step: S) -> S:
        """Returns a step with its new number, cause and day."""
        cause = None if step.cause is None else self.seqs.get(step.cause)
        return evolve(step, seq=self.seqs[step.seq], cause=cause, day=self.day(step.day))

    def day(self, day: int) -> int:
        """Returns the day that lies as far back in the target as this one did in the source."""
        return min(day + self.target.day - self.source.day, self.target.day)

    def new_id(self, id: str) -> str | None:
        """Returns the id in the target of a subject in the source, or None if it is not there."""
        if id in self.ids:
            return self.ids[id]
        return id if self._same_campaign and id in self.target.subjects else None

    def other_end(self, subject: Subject, role: str, id: str, mutual: bool = False) -> str | None:
        """Returns the id that the copy's tie leads to. If that is None, the tie is noted as cut.

        A `mutual` tie is stored at both ends, so it survives only if both are copied.
        """
        new_id = self.ids.get(id) if mutual else self.new_id(id)
        if new_id is None and id in self.source.subjects:
            self.cut_ties[f"{subject.name}'s {role}, {self.source.subjects[id].name}."] = None
        return new_id


def subject_id(name: str, seq: int) -> str:
    """Returns an id of small letters, digits and hyphens, which needs no quotes in the file."""
    words = re.findall("[a-z0-9]+", name.lower()[:24])
    return "-".join([*words, str(seq)])
